/* The loop in which several rows and levels of a CPU's tile go from left to right together, a vector at each
 * *trip*. The rows share most of what they read. The levels find their newest rows in the first cache, and
 * their loads, arithmetic and stores overlap. */
#include "fusion/forms/tile_walk.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/schedule/tiles.h"

typedef struct {
    FbTileWalk *tile;
    int shallowest;
    FbValue *step;
    FbValue *can_share; /* False at a step where some row is missing, or near an edge. */
    FbValue *column;    /* The shallowest level's, at the trip in hand. */
} SharedLoop;

/* ---- Rows ---- */

/* How far the first of a step's rows must keep from the array's ends for none of them to be near an edge. */
static FbMargins row_margins(const FbKernelBuilder *k, const FbTileWalk *tile) {
    FbMargins reach = fb_borders_of_level(k->layout, tile->level, 0);
    int widest = MAX(reach.low, reach.high);
    return (FbMargins){widest, widest + k->schedule->rows - 1};
}

/* Several rows go together only where no edge is near, so that they share what they read. */
static FbValue *can_share_rows(FbKernelBuilder *k, const FbTileWalk *tile, FbValue *step) {
    FbBuilder *b = k->b;
    FbValue *first_exists, *last_exists, *row = fb_row_at_step(k, tile, 0, step, &first_exists);
    if (k->schedule->rows == 1)
        return first_exists;
    fb_row_at_step(k, tile, 0, fb_with(b, step, FB_ADD, k->schedule->rows - 1), &last_exists);
    return fb_binary(b, fb_binary(b, first_exists, FB_AND, last_exists), FB_AND,
                     fb_is_within(k, row, 0, row_margins(k, tile)));
}

/* One vector in each of the step's rows of the level in hand. */
static void visit_rows(FbKernelBuilder *k, const SharedLoop *loop, FbPosition at) {
    FbBuilder *b = k->b;
    FbTileWalk *tile = loop->tile;
    int rows = k->schedule->rows;
    FbMargins ends = row_margins(k, tile);
    FbValue *exists, *row = fb_row_at_step(k, tile, 0, loop->step, &exists);
    if (rows > 1)
        fb_set_index(&at, 0, row = fb_assume(b, row, k->extents[0], ends.low, ends.high));
    else
        fb_set_tile_index(k, tile, &at, 0, row);
    fb_prefetch_sources(k, tile->level, &at, rows);
    for (int offset = 0; offset < rows; offset++) {
        if (offset)
            fb_set_index(&at, 0, fb_with(b, row, FB_ADD, offset));
        fb_fold_add(k, fb_fold_of_level(tile), fb_compute_level(k, &at, tile));
    }
}

/* ---- Columns ---- */

/* How far the level in hand works ahead of the shallowest: a lead for each between, and on to where its own
 * vectors start. */
static int lead_of_level(const FbKernelBuilder *k, const SharedLoop *loop) {
    int lead = 0;
    for (int level = loop->shallowest + 1; level <= loop->tile->level; level++) {
        int wider = fb_halo_of(k, level, 1).low - fb_halo_of(k, loop->shallowest, 1).low;
        lead = fb_round_up(lead + k->schedule->tiling.lead + wider, k->lanes) - wider;
    }
    return lead;
}

static FbValue *column_of_level(FbKernelBuilder *k, const SharedLoop *loop) {
    return fb_exact(k->b, loop->column, FB_ADD, fb_int(k->b, lead_of_level(k, loop)));
}

static FbColumnRange columns_of_level(FbKernelBuilder *k, const FbTileWalk *tile) {
    FbValue *length, *begin = fb_stretch_of_level(k, tile, 1, &length);
    return (FbColumnRange){begin, fb_binary(k->b, begin, FB_ADD, length)};
}

static FbColumnRange common_columns(FbBuilder *b, FbColumnRange first, FbColumnRange second) {
    return (FbColumnRange){fb_binary(b, first.from, FB_MAX, second.from),
                           fb_binary(b, first.to, FB_MIN, second.to)};
}

/* The trips, by their columns, at which the level's vector is whole, and keeps so far from the array's ends.
 */
static FbColumnRange trips_within(FbKernelBuilder *k, const SharedLoop *loop, const FbMargins *sides) {
    FbBuilder *b = k->b;
    FbColumnRange own = columns_of_level(k, loop->tile);
    if (sides)
        own = common_columns(
            b, own, (FbColumnRange){fb_int(b, sides->low), fb_with(b, k->extents[1], FB_SUB, sides->high)});
    int lead = lead_of_level(k, loop);
    return (FbColumnRange){fb_with(b, own.from, FB_SUB, lead),
                           fb_with(b, own.to, FB_SUB, lead + k->lanes - 1)};
}

/* As one comparison, of which all else is known before the loop. */
static FbBranch if_among(FbKernelBuilder *k, const SharedLoop *loop, FbColumnRange trips) {
    FbBuilder *b = k->b;
    FbValue *count = fb_with(b, fb_binary(b, trips.to, FB_SUB, trips.from), FB_MAX, 0);
    return fb_if(b, fb_inside(b, fb_binary(b, loop->column, FB_SUB, trips.from),
                              fb_where(b, loop->can_share, count, fb_int(b, 0))));
}

/* ---- Trips ---- */

static FbMargins sides_of(const FbKernelBuilder *k, const SharedLoop *loop) {
    return fb_borders_of_level(k->layout, loop->tile->level, 1);
}

/* Without `sides`, the vector may lie in a halo that wraps. */
static void visit_whole_vector(FbKernelBuilder *k, const SharedLoop *loop, const FbMargins *sides) {
    FbValue *place = fb_exact(k->b, column_of_level(k, loop), FB_ADD, fb_lane(k));
    FbPosition at = {0};
    if (sides)
        fb_set_index(&at, 1, fb_assume(k->b, place, k->extents[1], sides->low, sides->high));
    else
        fb_set_tile_index(k, loop->tile, &at, 1, place);
    visit_rows(k, loop, at);
}

/* What is left of a vector, or the whole rows of a step that cannot share. */
static void walk_rows_alone(FbKernelBuilder *k, const SharedLoop *loop) {
    FbBuilder *b = k->b;
    FbValue *column = column_of_level(k, loop);
    FbColumnRange own = columns_of_level(k, loop->tile);
    FbColumnRange window = common_columns(
        b, own,
        (FbColumnRange){fb_where(b, loop->can_share, column, own.from),
                        fb_where(b, loop->can_share, fb_with(b, column, FB_ADD, k->lanes), own.to)});
    FbBranch has_any = fb_if(b, fb_binary(b, window.from, FB_LT, window.to));
    loop->tile->window = &window;
    fb_walk_level(k, loop->tile, loop->step);
    loop->tile->window = NULL;
    fb_end_if(b, &has_any);
}

/* Leaves open the arm for all other trips. */
static FbBranch try_whole_vector(FbKernelBuilder *k, const SharedLoop *loop, bool is_worth_trying,
                                 const FbMargins *sides) {
    FbBranch branch =
        is_worth_trying ? if_among(k, loop, trips_within(k, loop, sides)) : fb_if(k->b, fb_bool(k->b, false));
    if (is_worth_trying)
        visit_whole_vector(k, loop, sides);
    fb_else(k->b, &branch);
    return branch;
}

/* Near the ends of the rows, each level takes the quickest of three ways that it can. In a halo that wraps,
 * the second would gather what it loads from memory. */
static void take_outer_trip(FbKernelBuilder *k, const SharedLoop *loop, bool may_be_interior) {
    FbBuilder *b = k->b;
    static const FbMargins none;
    int level = loop->tile->level;
    FbMargins sides = sides_of(k, loop);
    const FbMargins *array =
        fb_wrapping_halo(k->schedule, level, 1) && !fb_loads_at_level(k->layout, level) ? NULL : &none;
    FbBranch is_interior = try_whole_vector(k, loop, may_be_interior, &sides);
    FbBranch is_whole = try_whole_vector(k, loop, sides.low || sides.high || !array, array);
    walk_rows_alone(k, loop);
    fb_end_if(b, &is_whole);
    fb_end_if(b, &is_interior);
}

/* A step whose rows cannot share has a single trip. */
void fb_walk_together(FbKernelBuilder *k, FbTileWalk *tile, FbValue *step, int deepest, int shallowest) {
    FbBuilder *b = k->b;
    SharedLoop loop = {tile, shallowest, step, .can_share = fb_bool(b, true)};
    FbColumnRange all = {k->origin[1], fb_int(b, INT32_MIN)},
                  inner = {fb_int(b, INT32_MIN), fb_int(b, INT32_MAX)};
    for (int level = shallowest; level <= deepest; level++) {
        fb_enter_level(k, tile, level);
        loop.can_share = fb_binary(b, loop.can_share, FB_AND, can_share_rows(k, tile, step));
        int lead = lead_of_level(k, &loop);
        all.from = fb_with(b, k->origin[1], FB_SUB, lead + fb_halo_of(k, level, 1).low);
        all.to = fb_binary(b, all.to, FB_MAX, fb_with(b, columns_of_level(k, tile).to, FB_SUB, lead));
        FbMargins sides = sides_of(k, &loop);
        inner = common_columns(b, inner, trips_within(k, &loop, &sides));
    }
    loop.column =
        fb_for(b, all.from, fb_where(b, loop.can_share, all.to, fb_with(b, all.from, FB_ADD, 1)), k->lanes);
    FbBranch is_inner = if_among(k, &loop, inner);
    is_inner.node->is_hot_path = true;
    for (int level = deepest; level >= shallowest; level--) {
        fb_enter_level(k, tile, level);
        FbMargins sides = sides_of(k, &loop);
        visit_whole_vector(k, &loop, &sides);
    }
    fb_else(b, &is_inner);
    for (int level = deepest; level >= shallowest; level--) {
        fb_enter_level(k, tile, level);
        take_outer_trip(k, &loop, deepest > shallowest);
    }
    fb_end_if(b, &is_inner);
    fb_end_for(b);
}
