/* The builder's scalar nodes. Floats fold only when every operand is constant, so no bit ever changes. */
#include "fusion/ir/builder.h"
#include "fusion/ir/facts.h"
#include "fusion/ir/linear.h"

static bool is_primitive(const FbValue *value, FbPrimitive primitive) {
    return fb_is_from(value, FB_NODE_PRIMITIVE) && value->node->primitive == primitive;
}

/* A walk along several axes as one divides for the first index, of which a test needs no division. */
static FbValue *compare_dividend(FbBuilder *b, FbValue *quotient, const FbValue *bound) {
    if (quotient->type != FB_I32 || !is_primitive(quotient, FB_DIV) || !fb_is_constant(bound))
        return NULL;
    FbValue *dividend = quotient->node->operands.at[0], *divisor = quotient->node->operands.at[1];
    bool fits = dividend->least >= 0 && fb_is_constant(divisor) && divisor->number.i > 0 &&
                ABS(bound->number.i * divisor->number.i) <= INT32_MAX;
    return fits ? fb_with(b, dividend, FB_LT, bound->number.i * divisor->number.i) : NULL;
}

static FbValue *fold_comparison(FbBuilder *b, FbPrimitive primitive, FbValue *left, FbValue *right) {
    if (primitive == FB_GT || primitive == FB_GE)
        return fold_comparison(b, primitive == FB_GT ? FB_LT : FB_LE, right, left);
    bool less = fb_proves_less(left, right), greater = fb_proves_less(right, left);
    if (primitive == FB_LT)
        return less || fb_proves_at_most(right, left) ? fb_bool(b, less) : compare_dividend(b, left, right);
    if (primitive == FB_LE)
        return greater || fb_proves_at_most(left, right) ? fb_bool(b, !greater) : NULL;
    return left == right || less || greater ? fb_bool(b, (left == right) == (primitive == FB_EQ)) : NULL;
}

static FbValue *fold_sum(FbBuilder *b, FbValue *left, FbValue *right) {
    if (fb_is_number(right, 0))
        return left;
    if (fb_is_constant(right) && is_primitive(left, FB_ADD) && fb_is_constant(left->node->operands.at[1]))
        return fb_binary(b, left->node->operands.at[0], FB_ADD,
                         fb_binary(b, left->node->operands.at[1], FB_ADD, right));
    return NULL;
}

static FbValue *fold_difference(FbBuilder *b, FbValue *left, FbValue *right) {
    if (left == right)
        return fb_number(b, left->type, 0);
    if (is_primitive(left, FB_ADD) && left->node->operands.at[0] == right)
        return left->node->operands.at[1];
    return fb_is_constant(right) ? fb_binary(b, left, FB_ADD, fb_unary(b, FB_NEG, right)) : NULL;
}

static FbValue *fold_division(FbBuilder *b, FbPrimitive primitive, FbValue *left, const FbValue *right) {
    bool is_index = left->type == FB_I32 && left->cannot_wrap &&
                    (is_primitive(left, FB_ADD) || is_primitive(left, FB_MUL));
    return is_index && fb_is_constant(right) && right->number.i > 1
               ? fb_divide_sum(b, primitive, left, right->number.i)
               : NULL;
}

/* For integers and bools; a lone constant operand of a commutative primitive is on the right. */
static FbValue *fold_binary(FbBuilder *b, FbPrimitive primitive, FbValue *left, FbValue *right) {
    bool is_true = left->type == FB_BOOL && fb_is_number(right, true);
    bool is_small = left->least >= 0 && fb_proves_less(left, right);
    switch (primitive) {
    case FB_ADD:
        return fold_sum(b, left, right);
    case FB_SUB:
        return fold_difference(b, left, right);
    case FB_MUL:
        return fb_is_number(right, 1) ? left : fb_is_number(right, 0) ? right : NULL;
    case FB_DIV:
        return fb_is_number(right, 1) ? left
               : is_small             ? fb_number(b, left->type, 0)
                                      : fold_division(b, primitive, left, right);
    case FB_REM:
        return is_small                 ? left
               : fb_is_number(right, 1) ? fb_number(b, left->type, 0)
                                        : fold_division(b, primitive, left, right);
    case FB_AND:
        return is_true || left == right ? left : fb_is_number(right, 0) ? right : NULL;
    case FB_OR:
        return fb_is_number(right, 0) || left == right ? left : is_true ? right : NULL;
    case FB_MIN:
        return fb_proves_at_most(left, right) ? left : fb_proves_at_most(right, left) ? right : NULL;
    case FB_MAX:
        return fb_proves_at_most(left, right) ? right : fb_proves_at_most(right, left) ? left : NULL;
    default: {
        FbRule rule = fb_primitives[primitive].rule;
        return rule == FB_RULE_ORDER || rule == FB_RULE_EQUALITY ? fold_comparison(b, primitive, left, right)
                                                                 : NULL;
    }
    }
}

static FbValue *fold_where(FbBuilder *b, FbValue *condition, FbValue *yes, FbValue *no) {
    /* As a `min` or `max`, it folds away beside its neutral value. */
    bool is_ordered = is_primitive(condition, FB_GT) || is_primitive(condition, FB_LT);
    if (is_ordered && fb_is_integer(yes->type) && fb_operand(condition->node, 0) == yes &&
        fb_operand(condition->node, 1) == no)
        return fb_binary(b, yes, is_primitive(condition, FB_GT) ? FB_MAX : FB_MIN, no);
    if (fb_is_constant(condition) || yes == no)
        return fb_is_number(condition, false) ? no : yes;
    return yes->type == FB_BOOL && fb_is_number(yes, true) && fb_is_number(no, false) ? condition : NULL;
}

static bool commutes(FbPrimitive primitive) {
    return primitive == FB_ADD || primitive == FB_MUL || primitive == FB_AND || primitive == FB_OR;
}

FbValue *fb_primitive(FbBuilder *b, FbPrimitive primitive, FbValue *const *operands) {
    const FbPrimitiveInfo *info = &fb_primitives[primitive];
    FbValue *first = operands[0], *own[3] = {first, first, first};
    FbNumber numbers[3], result;
    bool all_constant = true;
    for (int i = 0; i < info->arity; i++) {
        g_assert(operands[i]);
        own[i] = operands[i];
        numbers[i] = own[i]->number;
        all_constant &= fb_is_constant(own[i]);
    }
    FbScalar type = own[primitive == FB_WHERE ? 2 : 0]->type;
    bool tests = info->rule == FB_RULE_ORDER || info->rule == FB_RULE_EQUALITY || info->rule == FB_RULE_TEST;
    FbScalar result_type = tests ? FB_BOOL : type;
    if (all_constant)
        return fb_primitive_apply(primitive, type, numbers, &result) ? fb_constant(b, result_type, result)
                                                                     : fb_number(b, result_type, 0);
    FbValue *folded = NULL;
    if (primitive == FB_WHERE) {
        folded = fold_where(b, own[0], own[1], own[2]);
    } else if (info->arity == 2 && !fb_is_float(type)) {
        if (commutes(primitive) && fb_is_constant(first)) {
            own[0] = own[1];
            own[1] = first;
        }
        folded = fold_binary(b, primitive, own[0], own[1]);
    } else if (primitive == FB_NOT && is_primitive(first, FB_NOT)) {
        folded = first->node->operands.at[0];
    }
    FbNode pattern = {.kind = FB_NODE_PRIMITIVE, .primitive = primitive, .operands = {own, info->arity, 0}};
    return folded ? folded : fb_shared(b, b->region, &pattern, result_type, false);
}

FbValue *fb_convert(FbBuilder *b, FbValue *value, FbScalar type) {
    if (value->type == type)
        return value;
    if (fb_is_constant(value))
        return fb_constant(b, type, fb_number_convert(value->type, type, value->number));
    if (type == FB_BOOL)
        return fb_with(b, value, FB_NE, 0);
    if (fb_is_from(value, FB_NODE_CONVERT) && value->cannot_wrap && !fb_is_float(type))
        return fb_convert(b, fb_operand(value->node, 0), type);
    return fb_shared(b, b->region, &(FbNode){.kind = FB_NODE_CONVERT, .operands = {&value, 1, 0}}, type,
                     false);
}

FbValue *fb_bitcast(FbBuilder *b, FbValue *value, FbScalar type) {
    if (!fb_is_float(value->type) && !fb_is_float(type))
        return fb_convert(b, value, type);
    if (value->type == type)
        return value;
    if (fb_is_from(value, FB_NODE_BITCAST))
        return fb_bitcast(b, fb_operand(value->node, 0), type);
    /* Only toward integers: a kernel's text cannot spell a NaN's bits. */
    if (fb_is_constant(value) && (!fb_is_float(type) || value->number.u == 0))
        return fb_constant(b, type, fb_number_bitcast(value->type, type, value->number));
    return fb_shared(b, b->region, &(FbNode){.kind = FB_NODE_BITCAST, .operands = {&value, 1, 0}}, type,
                     false);
}

FbValue *fb_table(FbBuilder *b, FbScalar type, const FbNumber *numbers, int count, FbValue *index) {
    if (fb_is_constant(index))
        return fb_constant(b, type, numbers[CLAMP(index->number.i, 0, count - 1)]);
    FbNode pattern = {.kind = FB_NODE_TABLE, .table = {numbers, count}, .operands = {&index, 1, 0}};
    return fb_shared(b, b->region, &pattern, type, false);
}
