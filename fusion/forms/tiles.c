/* Stencil chains on overlapped tiles in scratch memory; schedule/tiles.h says how the levels roll along the
 * first axis. */
#include "fusion/schedule/tiles.h"
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/folds.h"
#include "fusion/kernel/prefetch.h"

typedef struct {
    FbValue *lengths[FB_MAX_RANK]; /* Of this work-group's tile, which the array's end may cut short. */
    FbFold totals;                 /* Of the step in hand. */
    int level;                     /* The one in hand. */
    FbValue *shared_from, *shared_length; /* The stretch that several levels or rows have done together. */
    FbBranch is_sharing;
} Tile;

static FbValues compute_level(FbKernelBuilder *k, const FbPosition *at, void *data) {
    const Tile *tile = data;
    if (!tile->level)
        return fb_visit_roots(k, &tile->totals.monoid, at, 1);
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (fb_is_held(part) && part->level == tile->level)
            fb_fill_scratch(k, part, at);
    }
    return (FbValues){0};
}

static const FbFold *fold_of_level(const Tile *tile) {
    static const FbFold none;
    return tile->level ? &none : &tile->totals;
}

/* Walks and edge tests go by the kernel's extents, which so become those of the level in hand. */
static void enter_level(FbKernelBuilder *k, Tile *tile, int level) {
    FbValue *const *extents = k->layout->levels.at[level].extents;
    tile->level = level;
    for (int axis = 0; axis < k->layout->rank; axis++)
        k->extents[axis] = fb_import(k, (extents ? extents : k->layout->extents)[axis]);
}

static FbMargins halo_of(const FbKernelBuilder *k, int level, int axis) {
    return k->schedule->tiling.halos[level].along[axis];
}

/* The level's stretch of an axis: tile and halo, cut to the array unless the halo wraps. */
static FbValue *stretch(FbKernelBuilder *k, const Tile *tile, int axis, FbValue **length) {
    FbBuilder *b = k->b;
    FbMargins halo = halo_of(k, tile->level, axis);
    FbValue *before = fb_int(b, halo.low), *after = fb_int(b, halo.high);
    if (!k->layout->wraps[axis]) {
        FbValue *rest = fb_binary(b, fb_binary(b, k->extents[axis], FB_SUB, k->origin[axis]), FB_SUB,
                                  tile->lengths[axis]);
        before = halo.low ? fb_binary(b, before, FB_MIN, k->origin[axis]) : before;
        after = halo.high ? fb_binary(b, after, FB_MIN, rest) : after;
    }
    *length = fb_binary(b, fb_binary(b, before, FB_ADD, tile->lengths[axis]), FB_ADD, after);
    return fb_binary(b, k->origin[axis], FB_SUB, before);
}

static void set_index(FbKernelBuilder *k, const Tile *tile, FbPosition *at, int axis, FbValue *place) {
    int halo = fb_wrapping_halo(k->schedule, tile->level, axis);
    at->index[axis] = halo ? fb_wrap_index(k, place, k->extents[axis], halo)
                           : fb_assume(k->b, place, k->extents[axis], 0, 0);
    at->in_tile[axis] = halo ? place : at->index[axis];
}

/* One row of the level. The teams share out the last of the axes between the first and the walked one. */
static void walk_row(FbKernelBuilder *k, Tile *tile, FbSpan *span, int axis) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    FbValue *length, *begin = stretch(k, tile, axis, &length);
    if (axis == last) {
        span->begin = begin;
        span->length = length;
        span->level = tile->level;
        if (tile->shared_from) {
            FbValue *is_before = fb_with(b, fb_for(b, fb_int(b, 0), fb_int(b, 2), 1), FB_EQ, 0);
            span->begin =
                fb_where(b, is_before, begin, fb_binary(b, tile->shared_from, FB_ADD, tile->shared_length));
            span->length =
                fb_binary(b, fb_where(b, is_before, tile->shared_from, fb_binary(b, begin, FB_ADD, length)),
                          FB_SUB, span->begin);
        }
        fb_fold_walk(k, span, fold_of_level(tile), compute_level, tile);
        if (tile->shared_from)
            fb_end_for(b);
        return;
    }
    bool is_shared = axis == last - 1;
    FbValue *offset = fb_for(b, is_shared ? k->team : fb_int(b, 0), length,
                             is_shared ? k->schedule->threads / k->schedule->team : 1);
    set_index(k, tile, &span->at, axis, fb_binary(b, begin, FB_ADD, offset));
    walk_row(k, tile, span, axis + 1);
    fb_end_for(b);
}

/* The index along the axis that the level computes at this step; `exists` receives whether there is one. */
static FbValue *row_at(FbKernelBuilder *k, const Tile *tile, int axis, FbValue *step, FbValue **exists) {
    FbBuilder *b = k->b;
    FbValue *length, *begin = stretch(k, tile, axis, &length);
    FbValue *row =
        fb_binary(b, k->origin[axis], FB_ADD, fb_with(b, step, FB_ADD, halo_of(k, tile->level, axis).high));
    *exists = fb_inside(b, fb_binary(b, row, FB_SUB, begin), length);
    return row;
}

/* Sets aside the whole vectors of a stretch that keep the margins from the array's ends, if `condition`
 * holds. */
static void share_stretch(FbKernelBuilder *k, Tile *tile, FbValue *begin, FbValue *length, int low, int high,
                          FbValue *condition) {
    FbBuilder *b = k->b;
    FbValue *skipped = fb_whole_vectors(k, fb_binary(b, fb_int(b, low + k->lanes - 1), FB_SUB, begin));
    skipped = fb_binary(b, skipped, FB_MIN, fb_whole_vectors(k, length));
    FbValue *limit =
        fb_binary(b, length, FB_MIN, fb_binary(b, fb_with(b, k->extents[1], FB_SUB, high), FB_SUB, begin));
    tile->shared_from = fb_binary(b, begin, FB_ADD, skipped);
    tile->shared_length =
        fb_where(b, condition, fb_whole_vectors(k, fb_binary(b, limit, FB_SUB, skipped)), fb_int(b, 0));
}

/* The branch keeps what is computed outside the loop from rows that do not exist. */
static FbPosition enter_shared_stretch(FbKernelBuilder *k, Tile *tile, int low, int high) {
    FbBuilder *b = k->b;
    tile->is_sharing = fb_if(b, fb_with(b, tile->shared_length, FB_GT, 0));
    k->outside_loop = b->region;
    FbValue *first =
        fb_exact(b, tile->shared_from, FB_ADD, fb_for(b, fb_int(b, 0), tile->shared_length, k->lanes));
    FbPosition at = {0};
    at.index[1] = at.in_tile[1] =
        fb_assume(b, fb_exact(b, first, FB_ADD, fb_lane(k)), k->extents[1], low, high);
    return at;
}

static void leave_shared_stretch(FbKernelBuilder *k, Tile *tile) {
    fb_end_for(k->b);
    fb_end_if(k->b, &tile->is_sharing);
    k->outside_loop = NULL;
}

static void visit_shared(FbKernelBuilder *k, Tile *tile, const FbPosition *at) {
    fb_fold_add(k, fold_of_level(tile), compute_level(k, at, tile));
}

/* All levels in one loop, over the whole vectors that are interior to each, so that loads, arithmetic and
 * stores overlap. */
static void walk_together(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    FbValue *all_exist = fb_bool(b, true), *exists;
    int low = 0, high = 0;
    for (int level = layout->levels.count - 1; level >= 0; level--) {
        enter_level(k, tile, level);
        row_at(k, tile, 0, step, &exists);
        all_exist = fb_binary(b, all_exist, FB_AND, exists);
        low = MAX(low, layout->levels.at[tile->level].margins[1].low);
        high = MAX(high, layout->levels.at[tile->level].margins[1].high);
    }
    share_stretch(k, tile, k->origin[1], tile->lengths[1], low, high, all_exist);
    FbPosition at = enter_shared_stretch(k, tile, low, high);
    for (int level = layout->levels.count - 1; level >= 0; level--) {
        enter_level(k, tile, level);
        set_index(k, tile, &at, 0, row_at(k, tile, 0, step, &exists));
        fb_prefetch_sources(k, tile->level, &at, 1);
        visit_shared(k, tile, &at);
    }
    leave_shared_stretch(k, tile);
}

/* Several rows of one level in one loop, where no edge is near, so that they share what they read. */
static void walk_rows_together(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    const FbMargins *margins = layout->levels.at[tile->level].margins;
    int above = MAX(margins[0].low, margins[0].high), below = above + k->schedule->rows - 1;
    FbValue *first_exists, *last_exists, *row = row_at(k, tile, 0, step, &first_exists);
    row_at(k, tile, 0, fb_with(b, step, FB_ADD, k->schedule->rows - 1), &last_exists);
    FbValue *is_inside = fb_binary(b, fb_with(b, row, FB_GE, above), FB_AND,
                                   fb_binary(b, row, FB_LT, fb_with(b, k->extents[0], FB_SUB, below)));
    FbValue *length, *begin = stretch(k, tile, 1, &length);
    share_stretch(k, tile, begin, length, margins[1].low, margins[1].high,
                  fb_binary(b, fb_binary(b, first_exists, FB_AND, last_exists), FB_AND, is_inside));
    FbPosition at = enter_shared_stretch(k, tile, margins[1].low, margins[1].high);
    row = at.index[0] = fb_assume(b, row, k->extents[0], above, below);
    fb_prefetch_sources(k, tile->level, &at, k->schedule->rows);
    for (int offset = 0; offset < k->schedule->rows; offset++) {
        fb_set_index(&at, 0, fb_with(b, row, FB_ADD, offset));
        visit_shared(k, tile, &at);
    }
    leave_shared_stretch(k, tile);
}

static void walk_level(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    int rows = k->schedule->rows;
    if (rows > 1) {
        walk_rows_together(k, tile, step);
        step = fb_binary(b, step, FB_ADD, fb_for(b, fb_int(b, 0), fb_int(b, rows), 1));
    }
    FbValue *exists, *row = row_at(k, tile, 0, step, &exists);
    FbBranch branch = fb_if(b, exists);
    FbSpan span = {0};
    set_index(k, tile, &span.at, 0, row);
    walk_row(k, tile, &span, 1);
    fb_end_if(b, &branch);
    if (rows > 1)
        fb_end_for(b);
}

/* Enters the loop of steps along an axis, which starts early for the halos. */
static FbValue *enter_steps(FbKernelBuilder *k, const Tile *tile, int axis) {
    int warm_up = 0;
    for (int level = 0; level < k->layout->levels.count; level++)
        warm_up = MAX(warm_up, halo_of(k, level, axis).low + halo_of(k, level, axis).high);
    return fb_for(k->b, fb_int(k->b, -warm_up), tile->lengths[axis], k->schedule->rows);
}

/* With three axes, the levels take turns at each row of their planes. A row is then still in the first cache
 * for the next level, and memory is never idle for long. */
static void walk_planes_together(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbValue *steps[] = {step, enter_steps(k, tile, 1)};
    for (int level = k->layout->levels.count - 1; level >= 0; level--) {
        enter_level(k, tile, level);
        FbValue *exists[2], *places[2];
        for (int axis = 0; axis < 2; axis++)
            places[axis] = row_at(k, tile, axis, steps[axis], &exists[axis]);
        FbBranch branch = fb_if(k->b, fb_binary(k->b, exists[0], FB_AND, exists[1]));
        FbSpan span = {0};
        for (int axis = 0; axis < 2; axis++)
            set_index(k, tile, &span.at, axis, places[axis]);
        walk_row(k, tile, &span, 2);
        fb_end_if(k->b, &branch);
    }
    fb_end_for(k->b);
}

static void walk_levels(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    if (k->schedule->overlap)
        walk_together(k, tile, step);
    for (int level = k->layout->levels.count - 1; level >= 0; level--) {
        enter_level(k, tile, level);
        if (step)
            walk_level(k, tile, step);
        else
            walk_row(k, tile, &(FbSpan){0}, 0);
        if (step || tile->level)
            fb_barrier(k);
    }
}

/* Gives the thread's totals. */
static FbValues roll(FbKernelBuilder *k, Tile *tile, const FbMonoid *totals) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    /* Each step's reductions start afresh, or a sum would run too long to stay accurate. */
    tile->totals = fb_fold_start(k, *totals);
    FbFold so_far = fb_fold_start(k, *totals);
    FbValue *step = layout->rank > 1 ? enter_steps(k, tile, 0) : NULL;
    (k->schedule->overlap && layout->rank == 3 ? walk_planes_together : walk_levels)(k, tile, step);
    fb_fold_add(k, &so_far, fb_get(k, tile->totals.cells));
    fb_set(k, tile->totals.cells, totals->neutral);
    if (step)
        fb_end_for(b);
    return fb_fold_finish(k, &so_far);
}

static void make_rings(FbKernelBuilder *k) {
    const FbLayout *layout = k->layout;
    const FbTiling *tiling = &k->schedule->tiling;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        if (!fb_is_held(part))
            continue;
        int64_t count = tiling->ring_rows[i];
        for (int axis = layout->rank > 1; axis < layout->rank; axis++)
            count *= tiling->lengths[axis] + halo_of(k, part->level, axis).low +
                     halo_of(k, part->level, axis).high;
        fb_make_scratch(k, part, count);
    }
}

void fb_generate_tiles(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbValue *counts[FB_MAX_RANK];
    FbTotals totals =
        fb_start_with_totals(k, generator, schedule, fb_count_tiles(generator->host, schedule, counts));
    k->updates_in_place = true;
    Tile tile = {0};
    fb_place_tile(k, counts, tile.lengths);
    make_rings(k);
    fb_finish_with_totals(k, &totals, roll(k, &tile, &totals.monoid), "tiles");
}
