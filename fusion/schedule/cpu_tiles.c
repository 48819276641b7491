/* Chooses how wide a CPU's tiles are, and which of their rows and levels share a loop. */
#include "fusion/schedule/cpu_tiles.h"

#include "fusion/schedule/memory.h"
#include "fusion/schedule/rings.h"
#include "fusion/schedule/streams.h"
#include "fusion/schedule/tiles.h"

enum {
    TILE_LENGTH = 4096, /* Memory streams well only along long rows. */
    MIDDLE_TILE_LENGTH = 64,
    WIDE_TILE = 1024,
    SHORT_ROW_VECTORS = 32,
    LONG_ROW = 2048,
    NARROWEST_TILE = 128,
    DEEP_RING = 16,
    MOST_ROWS = 8,
    MOST_FETCHED_PLANES = 3,
    ROWS_OF_ONE_VECTOR = 4,
    LIGHT_LEVEL = 24,
    LARGEST_SHARED_LOOP = 1024,
    SETTLING_COLUMNS = 16,
    LEADS_IN_A_ROW = 4,
    FEWEST_COLUMNS_A_LEVEL = 128,
    MOST_STENCILS_TO_COMPILE = 48,
};

static bool has_deep_ring(const FbKernelSchedule *s) {
    for (int i = 0; s->layout->rank == 2 && i < s->layout->parts.count; i++)
        if (s->tiling.rings[i].live_rows >= DEEP_RING)
            return true;
    return false;
}

static void shrink_rings_to(FbKernelSchedule *s, int64_t room) {
    while (s->layout->rank == 2 && fb_ring_bytes(s) > (double)room && s->tiling.lengths[1] > NARROWEST_TILE &&
           fb_shrink_tile(s))
        continue;
}

/* A mirror turns a reach to the left into one to the right. A level reads nothing that another stores in the
 * same trip. And a load that spans two stores waits until both have reached the cache, so it keeps some way
 * behind them. */
static int lead_between_levels(const FbKernelSchedule *s) {
    int reach = 0;
    for (int level = 0; level < s->layout->levels.count; level++) {
        FbMargins sides = s->layout->levels.at[level].margins[s->layout->rank - 1];
        reach = MAX(reach, MAX(sides.low, sides.high));
    }
    return reach + MAX(SETTLING_COLUMNS, s->lanes);
}

/* A shared loop takes about a tenth of a second to compile for each level. */
static bool can_afford_shared_loop(const FbLayout *layout) {
    return layout->rank == 2 && layout->parts.at[0].vertex->stencils_in_graph <= MOST_STENCILS_TO_COMPILE;
}

/* Levels that take turns leave memory idle in between. But those that share a loop are slower in their
 * leads, and it has three more copies of their code. */
static bool levels_gain_from_one_loop(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    int64_t columns_a_level = MAX(LEADS_IN_A_ROW * s->tiling.lead, FEWEST_COLUMNS_A_LEVEL);
    return can_afford_shared_loop(layout) && layout->size <= LARGEST_SHARED_LOOP &&
           s->tiling.lengths[1] >= columns_a_level * layout->levels.count;
}

static bool has_light_levels(const FbLayout *layout) {
    return layout->size <= LIGHT_LEVEL * layout->levels.count;
}

static bool reads_diagonally(const FbVertex *vertex) {
    for (int i = 0; i < vertex->reads.count; i++) {
        const FbAccess *access = fb_access(vertex->reads.at[i].node);
        if (access && access->may_leave && access->offset[0] && access->offset[1])
            return true;
    }
    return false;
}

/* With the widest vectors, a read to the side costs a shift, and rows share those of their corners. */
bool fb_tile_prefers_rows(const FbLayout *layout, const FbTarget *target) {
    bool has_corners = false;
    for (int i = 0; i < layout->parts.count; i++)
        has_corners |= reads_diagonally(layout->parts.at[i].vertex);
    return has_corners && layout->rank == 2 && target->vector_width == FB_WORDS_A_LINE &&
           !has_light_levels(layout) && layout->size <= LARGEST_SHARED_LOOP / ROWS_OF_ONE_VECTOR;
}

static bool is_near_memory_limit(const FbKernelSchedule *s) {
    return fb_arithmetic_over_traffic(s) < 1.5;
}

static bool stored_rows_collide(const FbKernelSchedule *s) {
    int elements_a_page = FB_PAGE_BYTES / sizeof(float);
    return s->bypass && s->target->core.stored_rows_collide &&
           s->layout->extents[s->layout->rank - 1]->multiple % elements_a_page == 0;
}

/* Computed, a halo that wraps grows by a vector at each level. Only a level that has finished its row can
 * copy it. */
static bool could_copy_halos(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbValue *length = layout->extents[layout->rank - 1];
    bool could = layout->rank > 1 && layout->wraps[layout->rank - 1] && fb_is_constant(length) &&
                 fb_tile_has_whole_rows(s);
    for (const FbPart *part = layout->parts.at; could && part < layout->parts.at + layout->parts.count;
         part++) {
        FbMargins halo = fb_is_held(part) ? fb_copied_halo(s, part) : (FbMargins){0};
        could = MAX(halo.low, halo.high) <= length->number.i;
    }
    return could;
}

static bool rows_share_much(const FbKernelSchedule *s) {
    bool reads_many_rows = false;
    for (int level = 0; level < s->layout->levels.count; level++) {
        FbMargins ends = s->layout->levels.at[level].margins[0];
        reads_many_rows |= ends.low + ends.high > 2;
    }
    return reads_many_rows || fb_tile_prefers_rows(s->layout, s->target);
}

/* A whole row that is walked alone has code of its own for each end, with constant masks. */
static bool is_better_row_by_row(const FbKernelSchedule *s) {
    if (s->layout->rank != 2 || !fb_is_constant(s->layout->extents[1]) || !fb_tile_has_whole_rows(s))
        return false;
    int64_t length = s->tiling.lengths[1], short_row = (int64_t)SHORT_ROW_VECTORS * s->target->vector_width;
    if (could_copy_halos(s) && length <= (rows_share_much(s) ? short_row : LONG_ROW))
        return true;
    if (rows_share_much(s))
        return false;
    return length <= short_row ||
           (s->target->core.prefers_levels_apart &&
            (length <= LONG_ROW || (has_light_levels(s->layout) && !is_near_memory_limit(s))));
}

/* Rows that are computed together share most of a stencil's loads, and take as many more registers. */
static int rows_together(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    bool reads_other_rows = false;
    for (int level = 0; level < layout->levels.count; level++) {
        FbMargins ends = layout->levels.at[level].margins[0];
        reads_other_rows |= ends.low || ends.high;
    }
    bool is_wide =
        levels_gain_from_one_loop(s) || (can_afford_shared_loop(layout) && s->tiling.lengths[1] >= WIDE_TILE);
    /* Stores that bypass the cache would leave a line half written in each row. */
    bool opens_lines = s->bypass && s->lanes < FB_WORDS_A_LINE;
    if (!reads_other_rows || !is_wide || opens_lines || has_deep_ring(s) || is_better_row_by_row(s) ||
        (stored_rows_collide(s) && is_near_memory_limit(s)))
        return 1;
    if (fb_tile_prefers_rows(layout, s->target))
        return ROWS_OF_ONE_VECTOR;
    return CLAMP(LARGEST_SHARED_LOOP / layout->size, 1, has_light_levels(layout) ? 3 : 2);
}

/* With more arrays, the hints before a row would hold it up. */
bool fb_fetches_whole_planes(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    return s->ahead && layout->kind == FB_LAYOUT_TILES && layout->rank == 3 && !s->overlap &&
           layout->sources.count <= MIN(layout->levels.count - 1, MOST_FETCHED_PLANES);
}

void fb_choose_cpu_tile(FbKernelSchedule *s) {
    int rank = s->layout->rank;
    /* Whole, aligned vectors, so that a tile away from the border needs no masks. */
    fb_find_halos(s, s->target->vector_width, s->lanes);
    fb_start_tile(s, MIDDLE_TILE_LENGTH, TILE_LENGTH);
    fb_find_rings(s);
    s->tiling.lead = lead_between_levels(s);
    /* A deep ring is read once for each of its rows, which the second cache is too slow for. */
    if (has_deep_ring(s))
        shrink_rings_to(s, fb_fast_tile_room(s));
    /* A width that the plan sets cannot shrink to make room for more rows. */
    for (s->rows = rows_together(s); s->rows > 1 && s->pins->tile[1]; s->rows--) {
        fb_find_rings(s);
        if (fb_ring_bytes(s) <= (double)fb_ring_room(s))
            break;
    }
    FB_CHOOSE(s, rows, s->rows, 1, rank == 2 ? MOST_ROWS : 1);
    if (s->rows > 1 && stored_rows_collide(s))
        FB_CHOOSE(s, bypass, 0, 0, 1);
    fb_find_rings(s);
    shrink_rings_to(s, fb_ring_room(s));
    /* With half as many registers, a shared loop gains only by keeping memory busy. */
    bool is_better_apart = (s->target->vector_width < FB_WORDS_A_LINE && !is_near_memory_limit(s)) ||
                           (rank == 3 && s->target->core.prefers_levels_apart) || is_better_row_by_row(s);
    FB_CHOOSE(s, overlap, (rank == 3 || levels_gain_from_one_loop(s)) && !is_better_apart, 0,
              rank == 2 || rank == 3);
    s->tiling.copies_halos = could_copy_halos(s) && (rank > 2 || (!s->overlap && s->rows == 1));
}
