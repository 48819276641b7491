/* Scans. The IR's own runs along the last axis, so one along another becomes other operations. */
#include "fusion/lower/folds.h"

#include "fusion/ir/recast.h"
#include "fusion/lang/types.h"

enum {
    SCAN_RUN = 64,    /* The most terms that one of a running total's levels adds up. */
    SHORTEST_ROW = 5, /* Shorter ones are quicker as channels. */
    SHORTEST_CUT_COLUMN = 16384,
    MOST_CUT_COLUMNS = 400,
    MOST_CHANNELS = 15,
};

typedef struct {
    const FbExpr *expr;
    int rank;
    FbValues array, neutral, column; /* `column` has the indices along the other axes. */
} ColumnScan;

static FbValues shape_of(const ColumnScan *scan) {
    return fb_slice(scan->array, 0, scan->rank);
}

static bool has_few_long_columns(const ColumnScan *scan) {
    FbExtents shape;
    if (scan->rank == FB_MAX_RANK || !fb_constant_extents(scan->array.at, scan->rank, &shape))
        return false;
    double length = (double)shape.at[scan->expr->index];
    return length >= SHORTEST_CUT_COLUMN &&
           fb_estimate_count(scan->array.at, scan->rank) <= length * MOST_CUT_COLUMNS;
}

static FbValues combined(FbLowering *l, const ColumnScan *scan, FbValues left, FbValues right) {
    return fb_lower_own_block(l, scan->expr->blocks, fb_joined(l, left, right));
}

/* Scans in runs of `step` elements, so that rounding errors stay small. Returns the total. */
static FbValues scan_runs(FbLowering *l, const ColumnScan *scan, FbValues before, FbValue *begin,
                          FbValue *length, int64_t step) {
    FbBuilder *b = l->b;
    int axis = scan->expr->index;
    FbValues params = fb_loop(b, fb_int(b, 0), length, step, scan->neutral)->regions[0]->params;
    FbValues total = fb_slice(params, 1, scan->neutral.count);
    FbValue *first = fb_binary(b, begin, FB_ADD, params.at[0]);
    if (step > 1) {
        FbValue *own_length = fb_with(b, fb_binary(b, length, FB_SUB, params.at[0]), FB_MIN, step);
        FbValues own = scan_runs(l, scan, before.count ? combined(l, scan, before, total) : total, first,
                                 own_length, step / SCAN_RUN);
        return fb_end_loop(b, fb_bool(b, true), combined(l, scan, total, own));
    }
    FbValues indices = fb_with_axis(l, scan->column, axis, fb_assume(b, first, scan->array.at[axis], 0, 0));
    total = combined(l, scan, total, fb_elements_at(l, scan->array, scan->rank, indices.at));
    FbValues scanned = before.count ? combined(l, scan, before, total) : total;
    for (int i = 0; i < scanned.count; i++)
        fb_put(b, i, scan->array.at, scan->rank, indices.at, scanned.at[i]);
    return fb_end_loop(b, fb_bool(b, true), total);
}

/* Enters the block of an update that fills an array like the scan's. */
static FbNode *begin_filling(FbLowering *l, const ColumnScan *scan, FbValues domain) {
    FbValue *count = fb_product(l->b, scan->array.at, scan->rank);
    FbNode *node = fb_begin_operation(l, FB_NODE_UPDATE, domain);
    FB_EACH (FbValue, neutral, scan->neutral) {
        fb_values_append(l->b, &node->operands, &count, 1);
        node->regroups |= fb_is_float(neutral->type);
    }
    return node;
}

static FbValues finish_filling(FbLowering *l, const ColumnScan *scan, FbNode *node) {
    fb_leave(l->b);
    FB_EACH (FbValue, neutral, scan->neutral)
        fb_node_add_result(l->b, node, neutral->type, true);
    fb_append(l->b, node);
    return node->results;
}

/* Each element of the domain walks down one column. */
static FbValues scan_whole_columns(FbLowering *l, ColumnScan scan) {
    FbValue *length = scan.array.at[scan.expr->index];
    FbNode *node = begin_filling(l, &scan, fb_without_axis(l, shape_of(&scan), scan.expr->index));
    int64_t step = 1;
    while (node->regroups && step * SCAN_RUN < length->greatest && step < SCAN_RUN * SCAN_RUN)
        step *= SCAN_RUN;
    scan.column = node->regions[0]->params;
    scan_runs(l, &scan, (FbValues){0}, fb_int(l->b, 0), length, step);
    return finish_filling(l, &scan, node);
}

/* The scan's shape, with so many segments in place of its rows. */
static FbValues shape_of_segments(FbLowering *l, const ColumnScan *scan, int64_t count) {
    int axis = scan->expr->index;
    return fb_with_axis(l, fb_without_axis(l, shape_of(scan), axis), axis, fb_int(l->b, count));
}

/* Gives an array with the totals of so many whole segments. */
static FbValues total_segments(FbLowering *l, const ColumnScan *scan, int64_t count) {
    FbBuilder *b = l->b;
    int axis = scan->expr->index;
    FbValues shape = shape_of_segments(l, scan, count);
    FbNode *node =
        fb_begin_operation(l, FB_NODE_REDUCE, fb_with_axis(l, shape, axis + 1, fb_int(b, SCAN_RUN)));
    node->fold = (FbFolding){axis + 1, FB_REDUCE_BLOCK};
    FbValues own = node->regions[0]->params, indices = fb_without_axis(l, own, axis + 1);
    indices.at[axis] = fb_binary(b, fb_with(b, own.at[axis], FB_MUL, SCAN_RUN), FB_ADD, own.at[axis + 1]);
    FbValues element = fb_elements_at(l, scan->array, scan->rank, indices.at);
    return fb_joined(l, shape,
                     fb_finish_fold(l, scan->expr, node, element, (FbValues[]){scan->array, scan->neutral}));
}

/* A few long columns are too little to share out. So they are cut into segments, each of which starts from a
 * scan of the totals of those before it. */
static FbValues scan_columns(FbLowering *l, ColumnScan scan) {
    FbBuilder *b = l->b;
    int axis = scan.expr->index;
    FbValue *length = scan.array.at[axis];
    if (!has_few_long_columns(&scan))
        return scan_whole_columns(l, scan);
    int64_t count = (length->number.i + SCAN_RUN - 1) / SCAN_RUN;
    ColumnScan of_totals = scan;
    of_totals.array = total_segments(l, &scan, count - 1);
    FbValues totals = fb_joined(l, shape_of(&of_totals), scan_columns(l, of_totals));

    FbNode *node = begin_filling(l, &scan, shape_of_segments(l, &scan, count));
    FbValue *segment = node->regions[0]->params.at[axis], *first = fb_with(b, segment, FB_MUL, SCAN_RUN);
    scan.column = fb_without_axis(l, node->regions[0]->params, axis);
    FbValue *previous = fb_with(b, fb_with(b, segment, FB_SUB, 1), FB_MAX, 0);
    FbValues before = fb_elements_at(l, totals, scan.rank, fb_with_axis(l, scan.column, axis, previous).at);
    for (int i = 0; i < before.count; i++)
        before.at[i] = fb_where(b, fb_with(b, segment, FB_GT, 0), before.at[i], scan.neutral.at[i]);
    scan_runs(l, &scan, before, first, fb_with(b, fb_binary(b, length, FB_SUB, first), FB_MIN, SCAN_RUN), 1);
    return finish_filling(l, &scan, node);
}

/* The array is seen in that shape. */
static FbValues scan_columns_of(FbLowering *l, const FbExpr *expr, const FbValues *operands, FbValues shape) {
    ColumnScan scan = {expr, shape.count, fb_joined(l, shape, fb_columns_in(expr->type, operands[0])),
                       .neutral = operands[1]};
    return fb_joined(l, fb_slice(operands[0], 0, expr->type->rank), scan_columns(l, scan));
}

/* A few channels along the last axes are scanned side by side, as a tuple, and a map interleaves them again.
 */
static FbValues scan_channels(FbLowering *l, const FbExpr *expr, const FbValues *operands) {
    FbBuilder *b = l->b;
    int rank = expr->type->rank, outer = expr->index + 1, width = operands[1].count;
    FbValue *const *inner = operands[0].at + outer;
    FbValues domain = fb_slice(operands[0], 0, outer), element = {0}, totals = {0};
    FbNode *node = fb_begin_operation(l, FB_NODE_SCAN, domain);
    node->fold = (FbFolding){expr->index, FB_REDUCE_BLOCK};
    for (int channel = 0; channel < fb_product(b, inner, rank - outer)->number.i; channel++) {
        FbValues indices = fb_joined(l, node->regions[0]->params, fb_slice(operands[0], outer, rank - outer));
        fb_unflatten(b, fb_int(b, channel), inner, rank - outer, indices.at + outer);
        element = fb_joined(l, element, fb_elements_at(l, operands[0], rank, indices.at));
        fb_values_append(b, &node->operands, operands[1].at, width);
    }
    FbValues both = fb_enter_combiner(l, node, element);
    for (int first = 0; first < element.count; first += width) {
        FbValues own =
            fb_joined(l, fb_slice(both, first, width), fb_slice(both, element.count + first, width));
        totals = fb_joined(l, totals, fb_lower_own_block(l, expr->blocks, own));
    }
    fb_leave_with(l, totals);
    FbValues scanned = fb_joined(l, domain, fb_finish_operation(l, node));

    b->place = expr->place;
    node = fb_begin_operation(l, FB_NODE_MAP, fb_slice(operands[0], 0, rank));
    FbValue **indices = node->regions[0]->params.at, *channel = fb_int(b, 0);
    for (int axis = outer; axis < rank; axis++)
        channel = fb_binary(b, fb_binary(b, channel, FB_MUL, operands[0].at[axis]), FB_ADD, indices[axis]);
    FbValues all = fb_elements_at(l, scanned, outer, indices), own = fb_values(b, all.at, width);
    for (int i = width; i < all.count; i++)
        own.at[i % width] = fb_where(b, fb_with(b, channel, FB_EQ, i / width), all.at[i], own.at[i % width]);
    return fb_finish_map(l, expr, node, own);
}

/* Failing the other ways, the axis is moved to the end and back. */
FbValues fb_lower_scan(FbLowering *l, const FbExpr *expr, const FbValues *operands) {
    int rank = expr->type->rank, axis = expr->index, last = rank - 1;
    FbValues shape = fb_slice(operands[0], 0, rank);
    FbValue *const *later = operands[0].at + axis + 1;
    /* Constant axes after the scanned one are walked as one, which fills the lanes better. */
    bool is_joined = fb_constant_extents(later, last - axis, &(FbExtents){0});
    double row = is_joined ? fb_estimate_count(later, last - axis) : fb_estimate(operands[0].at[last]);
    if (row >= SHORTEST_ROW)
        return scan_columns_of(l, expr, operands,
                               is_joined ? fb_joined(l, fb_slice(shape, 0, axis + 1),
                                                     fb_one(l, fb_product(l->b, later, last - axis)))
                                         : shape);
    if (is_joined && row > 1 && row * operands[1].count <= MOST_CHANNELS)
        return scan_channels(l, expr, operands);
    FbValues moved = fb_with_axis(l, fb_without_axis(l, shape, axis), last, operands[0].at[axis]);
    FbNode *node = fb_begin_operation(l, FB_NODE_SCAN, moved);
    node->fold = (FbFolding){last, FB_REDUCE_BLOCK};
    FbValues indices = node->regions[0]->params;
    indices = fb_with_axis(l, fb_slice(indices, 0, last), axis, indices.at[last]);
    FbValues scanned = fb_joined(
        l, moved, fb_finish_fold(l, expr, node, fb_elements_at(l, operands[0], rank, indices.at), operands));
    if (axis == last)
        return scanned;
    node = fb_begin_operation(l, FB_NODE_MAP, shape);
    indices = node->regions[0]->params;
    indices = fb_with_axis(l, fb_without_axis(l, indices, axis), last, indices.at[axis]);
    return fb_finish_map(l, expr, node, fb_elements_at(l, scanned, rank, indices.at));
}
