/* Stencil chains on overlapped tiles in scratch memory; schedule/tiles.h says how the levels roll along the
 * first axis. */
#include "fusion/schedule/tiles.h"
#include "fusion/forms/forms.h"
#include "fusion/forms/tile_walk.h"
#include "fusion/forms/totals.h"
#include "fusion/schedule/rings.h"

/* Enters the loop of steps along an axis, which starts early for the halos. */
static FbValue *enter_steps(FbKernelBuilder *k, const FbTileWalk *tile, int axis) {
    int warm_up = 0;
    for (int level = 0; level < k->layout->levels.count; level++)
        warm_up = MAX(warm_up, fb_halo_of(k, level, axis).low + fb_halo_of(k, level, axis).high);
    return fb_for(k->b, fb_int(k->b, -fb_round_up(warm_up, k->schedule->rows)), tile->lengths[axis],
                  k->schedule->rows);
}

/* With three axes, the levels take turns at each row of their planes. A row is then still in the first cache
 * for the next level, and memory is never idle for long. */
static void walk_planes_together(FbKernelBuilder *k, FbTileWalk *tile, FbValue *step) {
    FbValue *steps[] = {step, enter_steps(k, tile, 1)};
    for (int level = k->layout->levels.count - 1; level >= 0; level--) {
        fb_enter_level(k, tile, level);
        FbValue *exists[2], *places[2];
        for (int axis = 0; axis < 2; axis++)
            places[axis] = fb_row_at_step(k, tile, axis, steps[axis], &exists[axis]);
        FbBranch branch = fb_if(k->b, fb_binary(k->b, exists[0], FB_AND, exists[1]));
        FbSpan span = {0};
        for (int axis = 0; axis < 2; axis++)
            fb_set_tile_index(k, tile, &span.at, axis, places[axis]);
        fb_walk_tile_row(k, tile, &span, 2);
        fb_end_if(k->b, &branch);
    }
    fb_end_for(k->b);
}

static void walk_step(FbKernelBuilder *k, FbTileWalk *tile, FbValue *step) {
    int deepest = k->layout->levels.count - 1;
    if (k->schedule->overlap && k->layout->rank == 3)
        walk_planes_together(k, tile, step);
    else if (k->schedule->overlap)
        fb_walk_together(k, tile, step, deepest, 0);
    for (int level = deepest; !k->schedule->overlap && level >= 0; level--) {
        fb_enter_level(k, tile, level);
        if (k->schedule->rows > 1)
            fb_walk_together(k, tile, step, level, level);
        else
            fb_walk_level(k, tile, step);
        fb_barrier(k);
    }
}

/* A tile with one axis does not roll. */
static void walk_line(FbKernelBuilder *k, FbTileWalk *tile) {
    for (int level = k->layout->levels.count - 1; level >= 0; level--) {
        fb_enter_level(k, tile, level);
        fb_walk_tile_row(k, tile, &(FbSpan){0}, 0);
        if (level)
            fb_barrier(k);
    }
}

static int64_t elements_of_step(const FbKernelSchedule *s) {
    double count = s->rows * FB_MOST_PLANES;
    for (int axis = s->layout->rank > 1; axis < s->layout->rank; axis++)
        count *= (double)s->tiling.lengths[axis];
    return (int64_t)MIN(count, INT32_MAX);
}

/* Gives the thread's totals. */
static FbValues roll(FbKernelBuilder *k, FbTileWalk *tile, const FbMonoid *totals) {
    /* Each step's reductions start afresh, or a sum would run too long to stay accurate. */
    tile->totals = fb_fold_start(k, *totals, elements_of_step(k->schedule));
    FbFold so_far = fb_fold_start(k, *totals, INT64_MAX);
    bool rolls = k->layout->rank > 1;
    if (rolls)
        walk_step(k, tile, enter_steps(k, tile, 0));
    else
        walk_line(k, tile);
    fb_fold_add(k, &so_far, fb_fold_take(k, &tile->totals));
    if (rolls)
        fb_end_for(k->b);
    return fb_fold_finish(k, &so_far);
}

static void make_rings(FbKernelBuilder *k) {
    const FbLayout *layout = k->layout;
    const FbRing *rings = k->schedule->tiling.rings;
    for (int i = 0; i < layout->parts.count; i++)
        if (fb_is_held(&layout->parts.at[i]) && rings[i].owner == i)
            fb_make_scratch(k, &layout->parts.at[i], (int64_t)fb_ring_elements(k->schedule, i));
    for (int i = 0; i < layout->parts.count; i++)
        k->scratch[i] = k->scratch[rings[i].owner];
}

void fb_generate_tiles(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbValue *counts[FB_MAX_RANK];
    FbTotals totals =
        fb_start_with_totals(k, generator, schedule, fb_count_tiles(generator->host, schedule, counts));
    k->updates_in_place = true;
    FbTileWalk tile = {0};
    fb_place_tile(k, counts, tile.lengths);
    make_rings(k);
    fb_finish_with_totals(k, &totals, roll(k, &tile, &totals.monoid), "tiles");
}
