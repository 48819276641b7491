/* Reductions and scans. */
#include "fusion/lower/operations.h"

#include "fusion/ir/recast.h"
#include "fusion/lang/types.h"

#include <math.h>

enum {
    SCAN_RUN = 64,       /* The most terms that one of a running total's levels adds up. */
    FEWEST_COLUMNS = 16, /* To fill a vector, if each lane scans one. */
    MOST_CHANNELS = 15,
};

static FbValue *neutral_number(FbBuilder *b, FbReduction reduction, FbScalar type) {
    if (reduction == FB_REDUCE_SUM)
        return fb_number(b, type, 0);
    return fb_constant(b, type,
                       reduction == FB_REDUCE_MIN ? fb_number_greatest(type) : fb_number_least(type));
}

/* The left operand is never NaN, since it starts from the neutral value, so one comparison skips NaN. */
static FbValue *combine_numbers(FbBuilder *b, FbReduction reduction, FbValue *left, FbValue *right) {
    if (reduction == FB_REDUCE_SUM)
        return fb_binary(b, left, FB_ADD, right);
    return fb_where(b, fb_binary(b, right, reduction == FB_REDUCE_MIN ? FB_LT : FB_GT, left), right, left);
}

/* Leaves the fold's first block with its element, and enters its second. Returns the two elements there. */
static FbValues enter_combiner(FbLowering *l, FbNode *node, FbValues element) {
    fb_leave_with(l, element);
    FbRegion *combiner = fb_enter(l->b, node, 1);
    for (int i = 0; i < 2 * element.count; i++)
        fb_add_param(l->b, element.at[i % element.count]->type, false);
    return combiner->params;
}

/* Gives the fold its element and its combining block. Returns its columns. */
static FbValues finish_fold(FbLowering *l, const FbExpr *expr, FbNode *node, FbValues element,
                            const FbValues *operands) {
    FbBuilder *b = l->b;
    bool has_block = fb_reduces_by_block(expr->reduction);
    if (!has_block)
        element = fb_one(l, fb_convert(b, element.at[0], fb_type_element(expr->type)->scalar));
    FbValues neutral =
        has_block ? operands[1] : fb_one(l, neutral_number(b, expr->reduction, element.at[0]->type));
    fb_values_append(b, &node->operands, neutral.at, neutral.count);
    FbValues both = enter_combiner(l, node, element);
    fb_leave_with(l, has_block ? fb_lower_own_block(l, &expr->blocks[0], both)
                               : fb_one(l, combine_numbers(b, expr->reduction, both.at[0], both.at[1])));
    FbValues columns = fb_finish_operation(l, node);
    b->place = expr->place;
    return columns;
}

static FbValues without_axis(FbLowering *l, FbValues values, int axis) {
    return fb_joined(l, fb_slice(values, 0, axis), fb_slice(values, axis + 1, values.count - axis - 1));
}

static FbValues with_axis(FbLowering *l, FbValues values, int axis, FbValue *value) {
    return fb_joined(l, fb_joined(l, fb_slice(values, 0, axis), fb_one(l, value)),
                     fb_slice(values, axis, values.count - axis));
}

FbValues fb_lower_reduction(FbLowering *l, const FbExpr *expr, const FbValues *operands) {
    const FbExpr *array = expr->operands[0];
    FbValues shape = fb_slice(operands[0], 0, array->type->rank);
    FbValues kept = expr->index < 0 ? (FbValues){0} : without_axis(l, shape, expr->index);
    bool has_no_array = array->kind == FB_EXPR_ELEMENTS;
    /* Otherwise, only an array without elements can have more rows than the limit. */
    if (kept.count > 1 && (has_no_array || operands[0].at[expr->index]->least <= 0))
        fb_checked_extents(l, kept);
    FbNode *node = fb_begin_operation(l, FB_NODE_REDUCE, shape);
    node->fold = (FbFolding){expr->index, expr->reduction};
    FbValues indices = node->regions[0]->params;
    FbValues element = has_no_array ? fb_lower_own_block(l, array->blocks, indices)
                                    : fb_elements_at(l, operands[0], shape.count, indices.at);
    FbValues columns = finish_fold(l, expr, node, element, operands);
    for (int i = 0; !kept.count && i < columns.count; i++)
        columns.at[i] = fb_element(l->b, columns.at[i], NULL, 0, NULL);
    return fb_joined(l, kept, columns);
}

/* ---- Scans ---- */

typedef struct {
    const FbExpr *expr;
    FbValues array, neutral, column; /* `column` has the indices along the other axes. */
} ColumnScan;

static FbValues combined(FbLowering *l, const ColumnScan *scan, FbValues left, FbValues right) {
    return fb_lower_own_block(l, scan->expr->blocks, fb_joined(l, left, right));
}

/* Scans in runs of `step` elements, so that rounding errors stay small. Returns the total. */
static FbValues scan_runs(FbLowering *l, const ColumnScan *scan, FbValues before, FbValue *begin,
                          FbValue *length, int64_t step) {
    FbBuilder *b = l->b;
    int rank = scan->column.count + 1, axis = scan->expr->index;
    FbValues params = fb_loop(b, fb_int(b, 0), length, step, scan->neutral)->regions[0]->params;
    FbValues total = fb_slice(params, 1, scan->neutral.count);
    FbValue *first = fb_binary(b, begin, FB_ADD, params.at[0]);
    if (step > 1) {
        FbValue *own_length = fb_with(b, fb_binary(b, length, FB_SUB, params.at[0]), FB_MIN, step);
        FbValues own = scan_runs(l, scan, before.count ? combined(l, scan, before, total) : total, first,
                                 own_length, step / SCAN_RUN);
        return fb_end_loop(b, fb_bool(b, true), combined(l, scan, total, own));
    }
    FbValues indices = with_axis(l, scan->column, axis, fb_assume(b, first, scan->array.at[axis], 0, 0));
    total = combined(l, scan, total, fb_elements_at(l, scan->array, rank, indices.at));
    FbValues scanned = before.count ? combined(l, scan, before, total) : total;
    for (int i = 0; i < scanned.count; i++)
        fb_put(b, i, scan->array.at, rank, indices.at, scanned.at[i]);
    return fb_end_loop(b, fb_bool(b, true), total);
}

/* Each element of the domain walks down one column of the array, which is seen in that shape. */
static FbValues scan_columns(FbLowering *l, const FbExpr *expr, const FbValues *operands, FbValues shape) {
    FbBuilder *b = l->b;
    int rank = expr->type->rank;
    FbValues array = fb_joined(l, shape, fb_slice(operands[0], rank, operands[0].count - rank));
    FbValue *count = fb_product(b, shape.at, shape.count), *length = operands[0].at[expr->index];
    FbNode *node = fb_begin_operation(l, FB_NODE_UPDATE, without_axis(l, shape, expr->index));
    FB_EACH (FbValue, neutral, operands[1]) {
        fb_values_append(b, &node->operands, &count, 1);
        node->regroups |= fb_is_float(neutral->type);
    }
    int64_t step = 1;
    while (node->regroups && step * SCAN_RUN < length->greatest && step < SCAN_RUN * SCAN_RUN)
        step *= SCAN_RUN;
    scan_runs(l, &(ColumnScan){expr, array, operands[1], node->regions[0]->params}, (FbValues){0},
              fb_int(b, 0), length, step);
    fb_leave(b);
    FB_EACH (FbValue, neutral, operands[1])
        fb_node_add_result(b, node, neutral->type, true);
    fb_append(b, node);
    return fb_joined(l, fb_slice(operands[0], 0, rank), node->results);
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
    FbValues both = enter_combiner(l, node, element);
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

/* Whether the axes after the scanned one can be walked as one, which fills the lanes better. */
static bool can_join_axes(FbValue *const *extents, int count) {
    return count > 1 && fb_constant_extents(extents, count, &(FbExtents){0}) &&
           fb_estimate_count(extents, count) >= FEWEST_COLUMNS;
}

/* A scan runs along its last axis, so another is moved there and back. */
FbValues fb_lower_scan(FbLowering *l, const FbExpr *expr, const FbValues *operands) {
    int rank = expr->type->rank, axis = expr->index, last = rank - 1;
    FbValues shape = fb_slice(operands[0], 0, rank);
    FbValue *const *later = operands[0].at + axis + 1;
    if (can_join_axes(later, last - axis))
        return scan_columns(
            l, expr, operands,
            fb_joined(l, fb_slice(shape, 0, axis + 1), fb_one(l, fb_product(l->b, later, last - axis))));
    if (axis < last && fb_estimate(operands[0].at[last]) >= FEWEST_COLUMNS)
        return scan_columns(l, expr, operands, shape);
    double channels =
        fb_constant_extents(later, last - axis, &(FbExtents){0}) ? fb_estimate_count(later, last - axis) : 0;
    if (channels > 1 && channels * operands[1].count <= MOST_CHANNELS)
        return scan_channels(l, expr, operands);
    FbValues moved = with_axis(l, without_axis(l, shape, axis), last, operands[0].at[axis]);
    FbNode *node = fb_begin_operation(l, FB_NODE_SCAN, moved);
    node->fold = (FbFolding){last, FB_REDUCE_BLOCK};
    FbValues indices = node->regions[0]->params;
    indices = with_axis(l, fb_slice(indices, 0, last), axis, indices.at[last]);
    FbValues scanned = fb_joined(
        l, moved, finish_fold(l, expr, node, fb_elements_at(l, operands[0], rank, indices.at), operands));
    if (axis == last)
        return scanned;
    node = fb_begin_operation(l, FB_NODE_MAP, shape);
    indices = node->regions[0]->params;
    indices = with_axis(l, without_axis(l, indices, axis), last, indices.at[axis]);
    return fb_finish_map(l, expr, node, fb_elements_at(l, scanned, rank, indices.at));
}
