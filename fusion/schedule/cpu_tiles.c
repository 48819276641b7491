/* Chooses how wide a CPU's tiles are, and which of their rows and levels share a loop. */
#include "fusion/schedule/cpu_tiles.h"

#include "fusion/schedule/memory.h"
#include "fusion/schedule/tiles.h"

enum {
    TILE_LENGTH = 4096, /* Memory streams well only along long rows. */
    LONG_ROW = 1024,
    NARROWEST_TILE = 128,
    DEEP_RING = 16,
    MOST_ROWS = 8,
    LIGHT_LEVEL = 24,
    LARGEST_SHARED_LOOP = 1024,
    SETTLING_COLUMNS = 16,
    LEADS_IN_A_ROW = 4,
};

static bool has_deep_ring(const FbKernelSchedule *s) {
    for (int i = 0; s->layout->rank == 2 && i < s->layout->parts.count; i++)
        if (s->tiling.ring_rows[i] >= DEEP_RING)
            return true;
    return false;
}

static void shrink_rings_to(FbKernelSchedule *s, int64_t room) {
    while (s->layout->rank == 2 && fb_ring_bytes(s) > (double)room && s->tiling.lengths[1] > NARROWEST_TILE &&
           fb_shrink_tile(s))
        continue;
}

/* A mirror turns a reach to the left into one to the right. And a load that spans two stores waits until both
 * have reached the cache, so it keeps some way behind them. */
static int lead_between_levels(const FbKernelSchedule *s) {
    int reach = 0;
    for (int level = 0; level < s->layout->levels.count; level++) {
        FbMargins sides = s->layout->levels.at[level].margins[s->layout->rank - 1];
        reach = MAX(reach, MAX(sides.low, sides.high));
    }
    return fb_round_up(reach + SETTLING_COLUMNS, s->lanes);
}

/* Levels that take turns leave memory idle in between. But those that share a loop walk their leads alone,
 * and it is one more copy of their code. */
static bool levels_gain_from_one_loop(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    return layout->rank == 2 && layout->size <= LARGEST_SHARED_LOOP &&
           s->tiling.lengths[1] >= (int64_t)LEADS_IN_A_ROW * s->tiling.lead * layout->levels.count;
}

/* Rows that are computed together share most of a stencil's loads, and take as many more registers. */
static int rows_together(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    bool reads_other_rows = false;
    for (int level = 0; level < layout->levels.count; level++) {
        FbMargins ends = layout->levels.at[level].margins[0];
        reads_other_rows |= ends.low || ends.high;
    }
    bool is_wide = levels_gain_from_one_loop(s) || (layout->rank == 2 && s->tiling.lengths[1] >= LONG_ROW);
    /* Stores that bypass the cache would leave a line half written in each row. */
    bool opens_lines = s->bypass && s->lanes < FB_WORDS_A_LINE;
    if (!reads_other_rows || !is_wide || opens_lines || has_deep_ring(s))
        return 1;
    int rows = layout->size <= LIGHT_LEVEL * layout->levels.count ? 3 : 2;
    return CLAMP(LARGEST_SHARED_LOOP / layout->size, 1, rows);
}

void fb_choose_cpu_tile(FbKernelSchedule *s) {
    int rank = s->layout->rank;
    /* Whole, aligned vectors, so that a tile away from the border needs no masks. */
    fb_find_halos(s, s->target->vector_width, s->lanes);
    fb_start_tile(s, TILE_LENGTH);
    fb_find_rings(s);
    s->tiling.lead = lead_between_levels(s);
    /* A deep ring is read once for each of its rows, which the second cache is too slow for. */
    if (has_deep_ring(s))
        shrink_rings_to(s, fb_fast_tile_room(s));
    /* A width that the plan sets cannot shrink to make room for more rows. */
    for (s->rows = rows_together(s); s->rows > 1 && s->pins->tile[1]; s->rows--) {
        fb_find_rings(s);
        if (fb_ring_bytes(s) <= (double)fb_tile_room(s))
            break;
    }
    FB_CHOOSE(s, rows, s->rows, 1, rank == 2 ? MOST_ROWS : 1);
    fb_find_rings(s);
    shrink_rings_to(s, fb_tile_room(s));
    FB_CHOOSE(s, overlap, rank == 3 || levels_gain_from_one_loop(s), 0, rank == 2 || rank == 3);
}
