/* Bounds on floats, which show where a `min` or `max` need not mind NaN, or does nothing. */
#include "fusion/ir/facts.h"

#include <math.h>

FbFloatRange fb_float_range(const FbFloatRange *ranges, const FbValue *value) {
    if (!fb_is_constant(value))
        return ranges[value->id];
    return (FbFloatRange){!isnan(value->number.f), value->number.f, value->number.f};
}

/* The operation on both ends, with the device's rounding; for those that never decrease. */
static FbFloatRange at_both_ends(const FbNode *node, FbFloatRange left, FbFloatRange right) {
    FbScalar type = node->results.at[0]->type;
    FbNumber least, greatest;
    fb_primitive_apply(node->primitive, type, (FbNumber[]){{.f = left.least}, {.f = right.least}}, &least);
    fb_primitive_apply(node->primitive, type, (FbNumber[]){{.f = left.greatest}, {.f = right.greatest}},
                       &greatest);
    return (FbFloatRange){true, least.f, greatest.f};
}

/* In place of a NaN, the other operand comes out. */
static FbFloatRange extreme_range(const FbNode *node, FbFloatRange left, FbFloatRange right) {
    static const FbFloatRange any = {true, -INFINITY, INFINITY};
    if (!left.is_known && !right.is_known)
        return left;
    return at_both_ends(node, left.is_known ? left : any, right.is_known ? right : any);
}

static FbFloatRange primitive_range(const FbFloatRange *ranges, const FbNode *node) {
    FbFloatRange left = fb_float_range(ranges, node->operands.at[0]),
                 right = fb_float_range(ranges, node->operands.at[node->operands.count - 1]);
    bool is_finite = left.is_known && right.is_known &&
                     isfinite(left.greatest - left.least + right.greatest - right.least);
    switch (node->primitive) {
    case FB_MIN:
    case FB_MAX:
        return extreme_range(node, left, right);
    case FB_DIV:
        return is_finite && left.least >= 0 && right.least > 0
                   ? at_both_ends(node, left, (FbFloatRange){true, right.greatest, right.least})
                   : (FbFloatRange){0};
    case FB_MUL:
        is_finite &= left.least >= 0 && right.least >= 0;
        G_GNUC_FALLTHROUGH;
    case FB_ADD:
    case FB_FLOOR:
    case FB_CEIL:
    case FB_ROUND:
    case FB_TRUNC:
        return is_finite ? at_both_ends(node, left, right) : (FbFloatRange){0};
    default:
        return (FbFloatRange){0};
    }
}

/* Those of up to 16 bits are exact as floats, and the others may round up. */
static FbFloatRange converted_range(FbScalar integer) {
    int bits = 8 * (int)fb_scalar_size(integer) - fb_is_signed(integer);
    return (FbFloatRange){true, fb_is_signed(integer) ? -ldexp(1, bits) : 0, ldexp(1, bits) - (bits <= 16)};
}

static bool find_range(FbNode *node, void *data) {
    FbFloatRange *ranges = data;
    const FbValue *result = node->results.count ? node->results.at[0] : NULL;
    if (!result || !fb_is_float(result->type))
        return false;
    if (node->kind == FB_NODE_PRIMITIVE)
        ranges[result->id] = primitive_range(ranges, node);
    else if (node->kind == FB_NODE_CONVERT && !fb_is_float(node->operands.at[0]->type))
        ranges[result->id] = converted_range(node->operands.at[0]->type);
    return false;
}

FbFloatRange *fb_find_float_ranges(const FbFunction *kernel) {
    FbFloatRange *ranges = g_new0(FbFloatRange, kernel->value_count);
    fb_find_node(kernel->body, find_range, ranges);
    return ranges;
}

const FbValue *fb_without_idle_extremes(const FbFloatRange *ranges, const FbValue *value) {
    const FbNode *node = value->node;
    if (!fb_is_from(value, FB_NODE_PRIMITIVE) || (node->primitive != FB_MIN && node->primitive != FB_MAX))
        return value;
    FbFloatRange left = fb_float_range(ranges, node->operands.at[0]),
                 right = fb_float_range(ranges, node->operands.at[1]);
    bool is_idle = left.is_known && right.is_known &&
                   (node->primitive == FB_MIN ? left.greatest <= right.least : left.least >= right.greatest);
    return is_idle ? fb_without_idle_extremes(ranges, node->operands.at[0]) : value;
}
