/* Stencil chains on overlapped tiles in scratch memory; schedule/tiles.h says how the levels roll along the
 * first axis. */
#include "fusion/schedule/tiles.h"
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/folds.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/schedule/rings.h"

/* The columns of a step that several rows or levels compute in one loop. Each row walks the rest alone. */
typedef struct {
    int deepest, shallowest; /* The levels. */
    FbValue *from, *length;  /* For the shallowest. */
    FbValue *is_before;      /* Which side of it the rows are walking. */
} SharedStretch;

typedef struct {
    FbValue *lengths[FB_MAX_RANK]; /* Of this work-group's tile, which the array's end may cut short. */
    FbFold totals;                 /* Of the step in hand. */
    int level;                     /* The one in hand. */
    const SharedStretch *shared;   /* NULL if there is none. */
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

static FbValue *lead_of_level(FbKernelBuilder *k, const Tile *tile) {
    return fb_int(k->b, (int64_t)k->schedule->tiling.lead * (tile->level - tile->shared->shallowest));
}

static void keep_to_side(FbKernelBuilder *k, const Tile *tile, FbSpan *span) {
    FbBuilder *b = k->b;
    const SharedStretch *shared = tile->shared;
    FbValue *end = fb_binary(b, span->begin, FB_ADD, span->length);
    FbValue *from = fb_binary(b, shared->from, FB_ADD, lead_of_level(k, tile));
    span->begin = fb_where(b, shared->is_before, span->begin, fb_binary(b, from, FB_ADD, shared->length));
    end = fb_where(b, shared->is_before, fb_binary(b, from, FB_MIN, end), end);
    span->length = fb_with(b, fb_binary(b, end, FB_SUB, span->begin), FB_MAX, 0);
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
        if (tile->shared)
            keep_to_side(k, tile, span);
        fb_fold_walk(k, span, fold_of_level(tile), compute_level, tile);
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

/* Each of the step's rows of the level in hand, one after another. */
static void walk_level(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    int rows = k->schedule->rows;
    if (rows > 1)
        step = fb_binary(b, step, FB_ADD, fb_for(b, fb_int(b, 0), fb_int(b, rows), 1));
    FbValue *exists, *row = row_at(k, tile, 0, step, &exists);
    FbBranch branch = fb_if(b, exists);
    FbSpan span = {0};
    set_index(k, tile, &span.at, 0, row);
    walk_row(k, tile, &span, 1);
    fb_end_if(b, &branch);
    if (rows > 1)
        fb_end_for(b);
}

/* ---- Rows and levels that share a loop ---- */

/* How far the first of a step's rows must keep from the array's ends for none of them to be near an edge. */
static FbMargins row_margins(const FbKernelBuilder *k, const Tile *tile) {
    FbMargins reach = k->layout->levels.at[tile->level].margins[0];
    int widest = MAX(reach.low, reach.high);
    return (FbMargins){widest, widest + k->schedule->rows - 1};
}

/* Several rows go together only where no edge is near, so that they share what they read. */
static FbValue *can_share_rows(FbKernelBuilder *k, const Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    FbValue *first_exists, *last_exists, *row = row_at(k, tile, 0, step, &first_exists);
    if (k->schedule->rows == 1)
        return first_exists;
    row_at(k, tile, 0, fb_with(b, step, FB_ADD, k->schedule->rows - 1), &last_exists);
    FbMargins margins = row_margins(k, tile);
    FbValue *is_inside = fb_binary(b, fb_with(b, row, FB_GE, margins.low), FB_AND,
                                   fb_binary(b, row, FB_LT, fb_with(b, k->extents[0], FB_SUB, margins.high)));
    return fb_binary(b, fb_binary(b, first_exists, FB_AND, last_exists), FB_AND, is_inside);
}

/* The whole vectors that are interior to all these levels; none at a step where some of their rows cannot
 * share. */
static SharedStretch find_shared_stretch(FbKernelBuilder *k, Tile *tile, FbValue *step, int deepest,
                                         int shallowest) {
    FbBuilder *b = k->b;
    FbValue *can_share = fb_bool(b, true);
    FbMargins widest = {0};
    for (int level = deepest; level >= shallowest; level--) {
        enter_level(k, tile, level);
        can_share = fb_binary(b, can_share, FB_AND, can_share_rows(k, tile, step));
        widest = fb_wider_margins(widest, k->layout->levels.at[level].margins[1]);
    }
    FbValue *length, *begin = stretch(k, tile, 1, &length);
    FbValue *skipped = fb_whole_vectors(k, fb_binary(b, fb_int(b, widest.low + k->lanes - 1), FB_SUB, begin));
    skipped = fb_binary(b, skipped, FB_MIN, fb_whole_vectors(k, length));
    FbValue *interior = fb_binary(b, fb_with(b, k->extents[1], FB_SUB, widest.high), FB_SUB, begin);
    FbValue *limit = fb_with(b, fb_binary(b, length, FB_MIN, interior), FB_SUB,
                             (int64_t)k->schedule->tiling.lead * (deepest - shallowest));
    FbValue *whole = fb_whole_vectors(k, fb_binary(b, limit, FB_SUB, skipped));
    return (SharedStretch){deepest, shallowest, fb_binary(b, begin, FB_ADD, skipped),
                           fb_where(b, can_share, whole, fb_int(b, 0)), NULL};
}

/* One vector in each of the step's rows of the level in hand. */
static void visit_shared_rows(FbKernelBuilder *k, Tile *tile, FbValue *step, FbValue *column) {
    FbBuilder *b = k->b;
    int rows = k->schedule->rows;
    FbMargins sides = k->layout->levels.at[tile->level].margins[1], ends = row_margins(k, tile);
    FbValue *exists, *row = row_at(k, tile, 0, step, &exists);
    FbPosition at = {0};
    column = fb_exact(b, fb_exact(b, column, FB_ADD, lead_of_level(k, tile)), FB_ADD, fb_lane(k));
    fb_set_index(&at, 1, fb_assume(b, column, k->extents[1], sides.low, sides.high));
    if (rows > 1)
        fb_set_index(&at, 0, row = fb_assume(b, row, k->extents[0], ends.low, ends.high));
    else
        set_index(k, tile, &at, 0, row);
    fb_prefetch_sources(k, tile->level, &at, rows);
    for (int offset = 0; offset < rows; offset++) {
        if (offset)
            fb_set_index(&at, 0, fb_with(b, row, FB_ADD, offset));
        fb_fold_add(k, fold_of_level(tile), compute_level(k, &at, tile));
    }
}

/* The branch keeps what is computed outside the loop from rows that do not exist. */
static void walk_shared_stretch(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    FbBuilder *b = k->b;
    const SharedStretch *shared = tile->shared;
    FbBranch branch = fb_if(b, fb_binary(b, shared->is_before, FB_AND, fb_with(b, shared->length, FB_GT, 0)));
    k->outside_loop = b->region;
    FbValue *column = fb_exact(b, shared->from, FB_ADD, fb_for(b, fb_int(b, 0), shared->length, k->lanes));
    for (int level = shared->deepest; level >= shared->shallowest; level--) {
        enter_level(k, tile, level);
        visit_shared_rows(k, tile, step, column);
    }
    fb_end_for(b);
    fb_end_if(b, &branch);
    k->outside_loop = NULL;
}

/* From left to right: what lies before the shared stretch, that stretch, and what lies after it. Levels that
 * share it find their newest rows in the first cache, and their loads, arithmetic and stores overlap. */
static void walk_together(FbKernelBuilder *k, Tile *tile, FbValue *step, int deepest, int shallowest) {
    FbBuilder *b = k->b;
    SharedStretch shared = find_shared_stretch(k, tile, step, deepest, shallowest);
    shared.is_before = fb_with(b, fb_for(b, fb_int(b, 0), fb_int(b, 2), 1), FB_EQ, 0);
    tile->shared = &shared;
    for (int level = deepest; level >= shallowest; level--) {
        enter_level(k, tile, level);
        walk_level(k, tile, step);
    }
    walk_shared_stretch(k, tile, step);
    tile->shared = NULL;
    fb_end_for(b);
}

/* ---- Steps ---- */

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

static void walk_step(FbKernelBuilder *k, Tile *tile, FbValue *step) {
    int deepest = k->layout->levels.count - 1;
    if (k->schedule->overlap && k->layout->rank == 3)
        walk_planes_together(k, tile, step);
    else if (k->schedule->overlap)
        walk_together(k, tile, step, deepest, 0);
    for (int level = deepest; !k->schedule->overlap && level >= 0; level--) {
        enter_level(k, tile, level);
        if (k->schedule->rows > 1)
            walk_together(k, tile, step, level, level);
        else
            walk_level(k, tile, step);
        fb_barrier(k);
    }
}

/* A tile with one axis does not roll. */
static void walk_line(FbKernelBuilder *k, Tile *tile) {
    for (int level = k->layout->levels.count - 1; level >= 0; level--) {
        enter_level(k, tile, level);
        walk_row(k, tile, &(FbSpan){0}, 0);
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
static FbValues roll(FbKernelBuilder *k, Tile *tile, const FbMonoid *totals) {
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
    Tile tile = {0};
    fb_place_tile(k, counts, tile.lengths);
    make_rings(k);
    fb_finish_with_totals(k, &totals, roll(k, &tile, &totals.monoid), "tiles");
}
