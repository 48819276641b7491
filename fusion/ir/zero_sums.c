/* A sum that starts from 0.0 has an addition more than its terms need. All that it does is turn -0.0 into
 * 0.0, so it can go where there is no -0.0, or where no result could show the difference. */
#include "fusion/ir/passes.h"

#include <math.h>

/* By value id; of an array, about its elements. */
typedef struct {
    bool lacks_negative_zero;
    bool shows_sign; /* Some effect may depend on which zero it is. */
    FbValue *stand_in;
} Zeros;

static bool loads_element(const FbNode *node) {
    return node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER;
}

static bool is_square(const FbNode *node) {
    return node->primitive == FB_MUL && node->operands.at[0] == node->operands.at[1];
}

/* ---- Forwards: where there is no -0.0 ---- */

static bool lacks_negative_zero(const Zeros *zeros, const FbValue *value) {
    return fb_is_constant(value) ? value->number.f != 0 || !signbit(value->number.f)
                                 : zeros[value->id].lacks_negative_zero;
}

static bool never_gives_negative_zero(const Zeros *zeros, const FbNode *node, int result) {
    FbValue *const *operands = node->operands.at;
    if (node->regions[0])
        return node->kind == FB_NODE_MAP && lacks_negative_zero(zeros, node->regions[0]->yields.at[result]);
    if (loads_element(node))
        return lacks_negative_zero(zeros, fb_operand(node, 0));
    if (node->kind == FB_NODE_CONVERT)
        return !fb_is_float(operands[0]->type);
    if (node->kind != FB_NODE_PRIMITIVE)
        return false;
    if (node->primitive == FB_ADD)
        return lacks_negative_zero(zeros, operands[0]) || lacks_negative_zero(zeros, operands[1]);
    if (node->primitive == FB_WHERE)
        return lacks_negative_zero(zeros, operands[1]) && lacks_negative_zero(zeros, operands[2]);
    return node->primitive == FB_ABS || node->primitive == FB_EXP || is_square(node);
}

static void find_negative_zeros(Zeros *zeros, const FbRegion *region) {
    FB_EACH (FbNode, node, region->nodes) {
        for (int i = 0; i < 2 && node->regions[i]; i++)
            find_negative_zeros(zeros, node->regions[i]);
        FB_EACH (FbValue, result, node->results)
            zeros[result->id].lacks_negative_zero =
                fb_is_float(result->type) && never_gives_negative_zero(zeros, node, result->position);
    }
}

/* ---- Backwards: where the sign of a zero shows ---- */

static bool shows_operands_signs(const Zeros *zeros, const FbNode *node) {
    if (loads_element(node) || node->kind == FB_NODE_CONVERT)
        return fb_is_float(node->results.at[0]->type) && zeros[node->results.at[0]->id].shows_sign;
    if (node->kind != FB_NODE_PRIMITIVE)
        return true;
    FbRule rule = fb_primitives[node->primitive].rule;
    if (rule == FB_RULE_ORDER || rule == FB_RULE_EQUALITY || is_square(node))
        return false;
    switch (node->primitive) {
    case FB_ABS:
    case FB_EXP:
        return false;
    /* These can pass the sign on only to a result that is zero too. */
    case FB_NEG:
    case FB_ADD:
    case FB_SUB:
    case FB_MUL:
    case FB_FMA:
    case FB_MIN:
    case FB_MAX:
    case FB_SQRT:
    case FB_WHERE:
        return zeros[node->results.at[0]->id].shows_sign;
    default:
        return true;
    }
}

static void find_shown_signs(Zeros *zeros, const FbRegion *region) {
    const FbNode *owner = region->owner;
    for (int i = 0; i < region->yields.count; i++)
        zeros[region->yields.at[i]->id].shows_sign |=
            !owner || owner->kind != FB_NODE_MAP || zeros[owner->results.at[i]->id].shows_sign;
    for (int index = region->nodes.count - 1; index >= 0; index--) {
        const FbNode *node = region->nodes.at[index];
        for (int i = 0; i < 2 && node->regions[i]; i++)
            find_shown_signs(zeros, node->regions[i]);
        bool shows = shows_operands_signs(zeros, node);
        FB_EACH (FbValue, operand, node->operands)
            zeros[operand->id].shows_sign |= shows;
    }
}

/* ---- Skipping the additions ---- */

static bool is_zero(const FbValue *value) {
    return fb_is_constant(value) && fb_is_float(value->type) && value->number.f == 0;
}

static void use_stand_ins(const Zeros *zeros, const FbValues *values) {
    for (int i = 0; i < values->count; i++)
        if (zeros[values->at[i]->id].stand_in)
            values->at[i] = zeros[values->at[i]->id].stand_in;
}

static void skip_additions(Zeros *zeros, const FbRegion *region) {
    FB_EACH (FbNode, node, region->nodes) {
        use_stand_ins(zeros, &node->operands);
        for (int i = 0; i < 2 && node->regions[i]; i++)
            skip_additions(zeros, node->regions[i]);
        if (!region->in_block || node->kind != FB_NODE_PRIMITIVE || node->primitive != FB_ADD ||
            !is_zero(node->operands.at[0]))
            continue;
        Zeros *sum = &zeros[node->results.at[0]->id];
        if (!sum->shows_sign || lacks_negative_zero(zeros, node->operands.at[1]))
            sum->stand_in = node->operands.at[1];
    }
    use_stand_ins(zeros, &region->yields);
}

void fb_skip_zero_sums(FbFunction *function) {
    g_autofree Zeros *zeros = g_new0(Zeros, function->value_count + 1);
    find_negative_zeros(zeros, function->body);
    find_shown_signs(zeros, function->body);
    skip_additions(zeros, function->body);
}
