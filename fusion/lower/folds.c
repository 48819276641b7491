/* Reductions, and the combining block that scans have too. */
#include "fusion/lower/folds.h"

#include "fusion/ir/recast.h"
#include "fusion/lang/types.h"

#include <math.h>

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

FbValues fb_enter_combiner(FbLowering *l, FbNode *node, FbValues element) {
    fb_leave_with(l, element);
    FbRegion *combiner = fb_enter(l->b, node, 1);
    for (int i = 0; i < 2 * element.count; i++)
        fb_add_param(l->b, element.at[i % element.count]->type, false);
    return combiner->params;
}

FbValues fb_finish_fold(FbLowering *l, const FbExpr *expr, FbNode *node, FbValues element,
                        const FbValues *operands) {
    FbBuilder *b = l->b;
    bool has_block = fb_reduces_by_block(expr->reduction);
    if (!has_block)
        element = fb_one(l, fb_convert(b, element.at[0], fb_type_element(expr->type)->scalar));
    FbValues neutral =
        has_block ? operands[1] : fb_one(l, neutral_number(b, expr->reduction, element.at[0]->type));
    fb_values_append(b, &node->operands, neutral.at, neutral.count);
    FbValues both = fb_enter_combiner(l, node, element);
    fb_leave_with(l, has_block ? fb_lower_own_block(l, &expr->blocks[0], both)
                               : fb_one(l, combine_numbers(b, expr->reduction, both.at[0], both.at[1])));
    FbValues columns = fb_finish_operation(l, node);
    b->place = expr->place;
    return columns;
}

FbValues fb_without_axis(FbLowering *l, FbValues values, int axis) {
    return fb_joined(l, fb_slice(values, 0, axis), fb_slice(values, axis + 1, values.count - axis - 1));
}

FbValues fb_with_axis(FbLowering *l, FbValues values, int axis, FbValue *value) {
    return fb_joined(l, fb_joined(l, fb_slice(values, 0, axis), fb_one(l, value)),
                     fb_slice(values, axis, values.count - axis));
}

FbValues fb_lower_reduction(FbLowering *l, const FbExpr *expr, const FbValues *operands) {
    const FbExpr *array = expr->operands[0];
    FbValues shape = fb_slice(operands[0], 0, array->type->rank);
    FbValues kept = expr->index < 0 ? (FbValues){0} : fb_without_axis(l, shape, expr->index);
    bool has_no_array = array->kind == FB_EXPR_ELEMENTS;
    /* Otherwise, only an array without elements can have more rows than the limit. */
    if (kept.count > 1 && (has_no_array || operands[0].at[expr->index]->least <= 0))
        fb_checked_extents(l, kept);
    FbNode *node = fb_begin_operation(l, FB_NODE_REDUCE, shape);
    node->fold = (FbFolding){expr->index, expr->reduction};
    FbValues indices = node->regions[0]->params;
    FbValues element = has_no_array ? fb_lower_own_block(l, array->blocks, indices)
                                    : fb_elements_at(l, operands[0], shape.count, indices.at);
    FbValues columns = fb_finish_fold(l, expr, node, element, operands);
    for (int i = 0; !kept.count && i < columns.count; i++)
        columns.at[i] = fb_element(l->b, columns.at[i], NULL, 0, NULL);
    return fb_joined(l, kept, columns);
}
