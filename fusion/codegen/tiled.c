/* Stencil chains on overlapped tiles; plan/tiles.c says how the levels roll along the first axis. */
#include "fusion/codegen/kernel.h"

typedef struct {
    FbValue *lengths[FB_MAX_RANK]; /* Of this group's tile, which the array's end may cut short. */
    FbTotals totals;
    FbValue *shared_from, *shared_length; /* The stretch that several levels or slices have done together. */
} Tile;

static void fill_level(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active,
                       void *data) {
    (void)offset;
    (void)data;
    FbBranch branch = fb_if(k->b, active);
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (part->placement == FB_PLACE_TILE && part->level == k->level && part->uses.count)
            fb_fill_scratch(k, part, at);
    }
    fb_end_if(k->b, &branch);
}

/* The level's stretch of an axis: tile and halo, cut to the array unless the halo wraps. */
static FbValue *stretch(FbKernelBuilder *k, const Tile *tile, int axis, FbValue **length) {
    FbBuilder *b = k->b;
    const FbLevel *level = &k->layout->levels.at[k->level];
    FbValue *before = fb_int(b, level->low[axis]), *after = fb_int(b, level->high[axis]);
    if (!k->layout->wraps[axis]) {
        FbValue *rest = fb_binary(b, fb_binary(b, k->extents[axis], FB_SUB, k->origin[axis]), FB_SUB,
                                  tile->lengths[axis]);
        before = level->low[axis] ? fb_binary(b, before, FB_MIN, k->origin[axis]) : before;
        after = level->high[axis] ? fb_binary(b, after, FB_MIN, rest) : after;
    }
    *length = fb_binary(b, fb_binary(b, before, FB_ADD, tile->lengths[axis]), FB_ADD, after);
    return fb_binary(b, k->origin[axis], FB_SUB, before);
}

static void set_index(FbKernelBuilder *k, FbPosition *at, int axis, FbValue *place) {
    const FbLevel *level = &k->layout->levels.at[k->level];
    int halo = k->layout->wraps[axis] ? MAX(level->low[axis], level->high[axis]) : 0;
    at->index[axis] = halo ? fb_wrap_index(k, place, k->extents[axis], halo)
                           : fb_assume(k->b, place, k->extents[axis], 0, 0);
    at->in_tile[axis] = halo ? place : at->index[axis];
}

/* One slice of the level. The teams share out the last of the axes between the first and the walked one. */
static void walk_slice(FbKernelBuilder *k, Tile *tile, FbSpan *span, int axis) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    FbValue *length, *begin = stretch(k, tile, axis, &length);
    if (axis == last) {
        span->begin = begin;
        span->length = length;
        if (tile->shared_from) {
            FbValue *is_before = fb_with(b, fb_for(b, fb_int(b, 0), fb_int(b, 2), 1), FB_EQ, 0);
            span->begin =
                fb_where(b, is_before, begin, fb_binary(b, tile->shared_from, FB_ADD, tile->shared_length));
            span->length =
                fb_binary(b, fb_where(b, is_before, tile->shared_from, fb_binary(b, begin, FB_ADD, length)),
                          FB_SUB, span->begin);
        }
        fb_walk(k, span, k->level ? fill_level : fb_visit_roots, &tile->totals);
        if (tile->shared_from)
            fb_end_for(b);
        return;
    }
    bool is_shared = axis == last - 1;
    FbValue *offset = fb_for(b, is_shared ? k->team : fb_int(b, 0), length, is_shared ? k->teams : 1);
    set_index(k, &span->at, axis, fb_binary(b, begin, FB_ADD, offset));
    walk_slice(k, tile, span, axis + 1);
    fb_end_for(b);
}

/* The slice that the level computes at this step; `exists` receives whether there is one. */
static FbValue *slice_at(FbKernelBuilder *k, const Tile *tile, FbValue *step, FbValue **exists) {
    FbBuilder *b = k->b;
    FbValue *length, *begin = stretch(k, tile, 0, &length);
    FbValue *row =
        fb_binary(b, k->origin[0], FB_ADD, fb_with(b, step, FB_ADD, k->layout->levels.at[k->level].high[0]));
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

static FbPosition enter_shared_stretch(FbKernelBuilder *k, const Tile *tile, int low, int high) {
    FbBuilder *b = k->b;
    FbValue *first =
        fb_exact(b, tile->shared_from, FB_ADD, fb_for(b, fb_int(b, 0), tile->shared_length, k->lanes));
    FbPosition at = {0};
    at.index[1] = at.in_tile[1] =
        fb_assume(b, fb_exact(b, first, FB_ADD, fb_lane(k)), k->extents[1], low, high);
    return at;
}

static void visit_shared(FbKernelBuilder *k, Tile *tile, const FbPosition *at) {
    (k->level ? fill_level : fb_visit_roots)(k, at, NULL, fb_bool(k->b, true), &tile->totals);
}

/* All levels in one loop, over the whole vectors that are interior to each, so that loads, arithmetic and
 * stores overlap. */
static void walk_together(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    FbValue *all_exist = fb_bool(b, true), *exists;
    int low = 0, high = 0;
    for (k->level = 0; k->level < layout->levels.count; k->level++) {
        slice_at(k, tile, step, &exists);
        all_exist = fb_binary(b, all_exist, FB_AND, exists);
        low = MAX(low, layout->levels.at[k->level].low_margin);
        high = MAX(high, layout->levels.at[k->level].high_margin);
    }
    share_stretch(k, tile, k->origin[1], tile->lengths[1], low, high, all_exist);
    FbPosition at = enter_shared_stretch(k, tile, low, high);
    for (k->level = layout->levels.count - 1; k->level >= 0; k->level--) {
        set_index(k, &at, 0, slice_at(k, tile, step, &exists));
        fb_prefetch_sources(k, &at, 1);
        visit_shared(k, tile, &at);
    }
    fb_end_for(b);
}

/* Several slices of one level in one loop, where no edge is near, so that they share what they read. */
static void walk_slices_together(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    const FbLevel *level = &layout->levels.at[k->level];
    int above = level->first_margin, below = above + layout->slices - 1;
    FbValue *first_exists, *last_exists, *row = slice_at(k, tile, step, &first_exists);
    slice_at(k, tile, fb_with(b, step, FB_ADD, layout->slices - 1), &last_exists);
    FbValue *is_inside = fb_binary(b, fb_with(b, row, FB_GE, above), FB_AND,
                                   fb_binary(b, row, FB_LT, fb_with(b, k->extents[0], FB_SUB, below)));
    FbValue *length, *begin = stretch(k, tile, 1, &length);
    share_stretch(k, tile, begin, length, level->low_margin, level->high_margin,
                  fb_binary(b, fb_binary(b, first_exists, FB_AND, last_exists), FB_AND, is_inside));
    FbPosition at = enter_shared_stretch(k, tile, level->low_margin, level->high_margin);
    row = at.index[0] = fb_assume(b, row, k->extents[0], above, below);
    fb_prefetch_sources(k, &at, layout->slices);
    for (int slice = 0; slice < layout->slices; slice++) {
        at.index[0] = at.in_tile[0] = fb_with(b, row, FB_ADD, slice);
        visit_shared(k, tile, &at);
    }
    fb_end_for(b);
}

static void walk_level(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    int slices = k->layout->slices;
    if (slices > 1) {
        walk_slices_together(k, tile, step);
        step = fb_binary(b, step, FB_ADD, fb_for(b, fb_int(b, 0), fb_int(b, slices), 1));
    }
    FbValue *exists, *row = slice_at(k, tile, step, &exists);
    FbBranch branch = fb_if(b, exists);
    FbSpan span = {0};
    set_index(k, &span.at, 0, row);
    walk_slice(k, tile, &span, 1);
    fb_end_if(b, &branch);
    if (slices > 1)
        fb_end_for(b);
}

static void roll(FbKernelBuilder *k, Tile *tile) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    int warm_up = 0;
    for (int level = 0; level < layout->levels.count; level++)
        warm_up = MAX(warm_up, layout->levels.at[level].low[0] + layout->levels.at[level].high[0]);
    /* Each step's reductions start afresh, or a sum would run too long to stay accurate. */
    int count = tile->totals.folds.count;
    FbFold *folds = tile->totals.folds.at, *so_far = FB_NEW(b->function->arena, FbFold, count);
    for (int i = 0; i < count; i++)
        so_far[i] = fb_fold_start(k, folds[i].monoid);
    FbValue *step =
        layout->rank > 1 ? fb_for(b, fb_int(b, -warm_up), tile->lengths[0], layout->slices) : NULL;
    if (step && layout->is_skewed)
        walk_together(k, tile, step);
    for (k->level = layout->levels.count - 1; k->level >= 0; k->level--) {
        if (step)
            walk_level(k, tile, step);
        else
            walk_slice(k, tile, &(FbSpan){0}, 0);
        if (step || k->level)
            fb_barrier(k);
    }
    for (int i = 0; i < count; i++) {
        fb_fold_add(k, &so_far[i], fb_get(k, folds[i].cells));
        fb_set(k, folds[i].cells, folds[i].monoid.neutral);
        folds[i] = so_far[i];
    }
    if (step)
        fb_end_for(b);
}

static void make_rings(FbKernelBuilder *k) {
    const FbLayout *layout = k->layout;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        if (part->placement != FB_PLACE_TILE || !part->uses.count)
            continue;
        const FbLevel *level = &layout->levels.at[part->level];
        int64_t count = part->rows_kept;
        for (int axis = layout->rank > 1; axis < layout->rank; axis++)
            count *= layout->tile[axis] + level->low[axis] + level->high[axis];
        fb_make_scratch(k, part, count);
    }
}

void fb_generate_tiles(FbGenerator *generator, const FbLayout *layout) {
    FbKernelBuilder builder, *k = &builder;
    fb_kernel_start(k, generator, layout);
    k->updates_in_place = true;
    FbBuilder *b = k->b;
    int rank = layout->rank;
    FbValue *counts[FB_MAX_RANK], *own_counts[FB_MAX_RANK], *indices[FB_MAX_RANK];
    for (int axis = 0; axis < rank; axis++) {
        counts[axis] = fb_divide_up(k->host, layout->extents[axis], layout->tile[axis]);
        own_counts[axis] = fb_import(k, counts[axis]);
    }
    const FbLevel *deepest = &layout->levels.at[layout->levels.count - 1];
    int team_size =
        fb_team_size(k, (double)layout->tile[rank - 1] + deepest->low[rank - 1] + deepest->high[rank - 1], 1);
    FbValue *groups = fb_product(k->host, counts, rank);
    fb_kernel_shape(k, groups, team_size, rank > 2 ? fb_kernel_threads(k) / team_size : 1);

    Tile tile = {.totals = fb_totals_start(k, groups)};
    fb_unflatten(b, k->group, own_counts, rank, indices);
    for (int axis = 0; axis < rank; axis++) {
        k->origin[axis] = fb_with(b, indices[axis], FB_MUL, layout->tile[axis]);
        tile.lengths[axis] =
            fb_with(b, fb_binary(b, k->extents[axis], FB_SUB, k->origin[axis]), FB_MIN, layout->tile[axis]);
    }
    make_rings(k);
    roll(k, &tile);
    fb_totals_finish(k, &tile.totals, "tiles", 1);
}
