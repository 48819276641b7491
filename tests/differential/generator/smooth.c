/* Code with approximate functions. It takes [1, 2] into itself, and magnifies no error by much. */
#include "tests/differential/generator/generator.h"

#include <math.h>

static Text as_smooth(Generator *g, const Value *value) {
    if (value->type->kind == SMOOTH)
        return value->text;
    return TEXT(g, "(%s(random(1, %s)) + 1)", g->smooth.name, convert(g, value, &g->scalars[FB_I32]));
}

static double magnitude(FbPrimitive primitive, double argument) {
    FbNumber operands[] = {{.f = argument}, {.f = 2}}, result;
    if (fb_primitives[primitive].rule == FB_RULE_SCALE)
        operands[1].i = 1;
    fb_primitive_apply(primitive, FB_F64, operands, &result);
    return fabs(result.f);
}

static Text approximate(Generator *g, Text argument, Text other) {
    FbPrimitive primitive;
    do {
        primitive = between(g, 0, FB_PRIMITIVE_COUNT - 1);
    } while (fb_primitives[primitive].rule != FB_RULE_MATH && fb_primitives[primitive].rule != FB_RULE_SCALE);
    const FbPrimitiveInfo *info = &fb_primitives[primitive];
    /* Away from poles, and from the ends of domains. */
    bool is_centred = primitive == FB_TAN || isnan(magnitude(primitive, 2));
    double shift = is_centred ? -1.5 : 1;
    int range = (int)ceil(2 * MAX(magnitude(primitive, 1 + shift), magnitude(primitive, 2 + shift)));
    Text second = info->rule == FB_RULE_SCALE ? expand(g, &g->smooth, 0, ", i32($b)")
                  : info->arity == 2          ? TEXT(g, ", %s", other)
                                              : "";
    return TEXT(g, "(%s(%s %s%s) / %d + 1.5)", info->spelling, argument, is_centred ? "- 1.5" : "+ 1", second,
                range + (primitive == FB_ATAN2));
}

static bool is_smooth_scalar(const Value *value, const Value *like) {
    (void)like;
    return !value->shape.rank && value->type->kind == SMOOTH;
}

static Text mean_of(Generator *g, Values sources) {
    if (sources.count < 2)
        return typed_span(g, &g->smooth,
                          sources.count ? as_smooth(g, sources.at[0]) : plain_literal(g, &g->smooth));
    int half = sources.count / 2;
    Text first = mean_of(g, (Values){sources.at, half, 0});
    Text second = mean_of(g, (Values){sources.at + half, sources.count - half, 0});
    Text form = ONE_OF(g, Text, "((%s + %s) / 2)", "(0.4 * %s + 0.6 * %s)", "((%s / %s + 1) / 1.5)");
    return typed_span(g, &g->smooth, TEXT(g, form, first, second));
}

Text smooth_blend(Generator *g, Values sources) {
    Text text = mean_of(g, sources);
    const Value *nearby = find_value(g, is_smooth_scalar, NULL);
    Text other = nearby ? nearby->text : plain_literal(g, &g->smooth);
    if (chance(g, 70))
        text = typed_span(g, &g->smooth, approximate(g, text, other));
    if (chance(g, 20))
        text = typed_span(g, &g->smooth,
                          expand(g, &g->smooth, 1, TEXT(g, "(if $b { %s } else { %s })", text, other)));
    return text;
}
