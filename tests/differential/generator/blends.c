/* The bodies of blocks. Free expressions soon forget their operands, so a body is a weighted sum of its
 * sources with one free term. */
#include "tests/differential/generator/generator.h"

static void add_source(Generator *g, Values *sources, Value *value) {
    for (int i = 0; value->type->kind == TUPLE && i < value->type->count; i++)
        add_source(g, sources, scalar_value(g, TEXT(g, "%s.%d", value->text, i), value->type->parts[i]));
    if (value->type->kind != TUPLE)
        FB_PUSH(g->arena, *sources, value);
}

/* The moduli divide one another, and the greatest weight can make a sum overflow. */
static Text remainder_of(Generator *g, const Type *type, Values terms) {
    Text text = ONE_OF(g, Text, "0", "5", "1000");
    FB_EACH (Value, source, terms) {
        Text term = TEXT(g, chance(g, 50) ? "(%s & 1023)" : "%s", convert(g, source, type));
        Text sign = chance(g, 85) ? "+" : "-";
        text =
            TEXT(g, "%s%s", text,
                 optional(g, TEXT(g, " %s %s * %s", sign, term, ONE_OF(g, Text, "1", "7", "13", "40009"))));
    }
    return TEXT(g, "((%s) %% %s)", text, ONE_OF(g, Text, "251", "251", "251", "502", "65511"));
}

static Text sum_of(Generator *g, const Type *type, Values sources, int depth) {
    Values terms = {0};
    FB_EACH (Value, source, sources)
        add_source(g, &terms, source);
    if (g->is_modular && !is_float(type) && terms.count)
        return remainder_of(g, type, terms);
    Text text = NULL;
    FB_EACH (Value, source, terms) {
        Text term = convert(g, source, type);
        Text weight = is_float(type) ? ONE_OF(g, Text, " * 0.3", " * 0.5", " * 0.7", " / 3")
                                     : ONE_OF(g, Text, "", " * 7", " * 11", " * 13");
        term = typed_span(g, type, TEXT(g, "%s%s", term, optional(g, weight)));
        text = text ? typed_span(g, type, TEXT(g, "%s %s %s", text, ONE_OF(g, Text, "+", "+", "-"), term))
                    : term;
    }
    if (!text)
        return expression(g, type, depth);
    if (!depth)
        return text;
    Text extra = expand(g, type, depth, is_float(type) && chance(g, 90) ? "clamp($v, -50, 50)" : "$v");
    return TEXT(g, "%s%s", text, optional(g, TEXT(g, " + %s", extra)));
}

static Values one_of(Generator *g, Values sources) {
    return sources.count ? (Values){sources.at + between(g, 0, sources.count - 1), 1, 0} : sources;
}

static Text blend_at_depth(Generator *g, const Type *type, Values sources, int depth) {
    Text text = "";
    if (type->kind == SMOOTH)
        return smooth_blend(g, sources);
    if (type->kind == TUPLE) {
        for (int i = 0; i < type->count; i++)
            text = comma(g, text,
                         blend_at_depth(g, type->parts[i], i ? one_of(g, sources) : sources, depth / 2));
        return construct(g, type, text);
    }
    if (type->kind == VARIANT) {
        Text tag = fresh_name(g, "t"), choice = sum_of(g, &g->scalars[FB_U32], sources, 0);
        for (int k = 1; k < type->count; k++)
            text = TEXT(g, "%sif %s == %d { %s } else ", text, tag, k,
                        blend_at_depth(g, type->parts[k], one_of(g, sources), 0));
        Text last = blend_at_depth(g, type->parts[0], one_of(g, sources), 0);
        text = *text ? TEXT(g, "%s{ %s }", text, last) : last;
        return typed_span(
            g, type, statements(g, type, TEXT(g, "let %s = (%s) %% %d; %s", tag, choice, type->count, text)));
    }
    const Type *wide = widened(g, type);
    text = sum_of(g, wide, sources, depth);
    if (is_bool(type))
        return typed_span(g, type, TEXT(g, "((%s) %% 3 %s 0)", text, ONE_OF(g, Text, "==", "!=")));
    return typed_span(g, type, TEXT(g, "%s(%s)", wide == type ? "" : type->name, text));
}

Text blend(Generator *g, const Type *type, Values sources) {
    return blend_at_depth(g, type, sources, ONE_OF(g, int, 0, 0, 0, 1, 1, 2, 2, 3));
}

Text blend_one(Generator *g, const Type *type, Value *source) {
    return blend_at_depth(g, type, (Values){&source, 1, 0}, 0);
}

/* Enough work that grouping by case seems to pay. */
static Text costly(Generator *g, const Type *type, Text first) {
    Text name = fresh_name(g, "x");
    return typed_span(
        g, type,
        statements(g, type,
                   TEXT(g, "var %s = %s; for _ in 0..24 { %s = %s(%s * 3 / 4 + 7 - %s / 5) }; %s", name,
                        first, name, type->name, name, name, name)));
}

Text match_cases(Generator *g, const Value *variant, const Type *type, Values others, bool is_costly) {
    int count = variant->type->count, first = between(g, 0, count - 1);
    bool has_default = count > 2 && chance(g, 25);
    Text arms = "";
    for (int arm = 0; arm < count; arm++) {
        const Type *own = variant->type->parts[(first + arm) % count];
        bool is_default = has_default && arm == count - 2;
        Values sources = {0};
        Text fields = "";
        for (int i = 0; i < own->count && !is_default; i++) {
            Value *field = scalar_value(g, fresh_name(g, "e"), own->parts[i]);
            fields = comma(g, fields, field->text);
            FB_PUSH(g->arena, sources, field);
        }
        FB_EACH (Value, other, others)
            FB_PUSH(g->arena, sources, other);
        Text body = sources.count || type->kind == SMOOTH ? blend_at_depth(g, type, sources, 0)
                                                          : plain_literal(g, type);
        arms = comma(g, arms,
                     TEXT(g, "%s => %s", is_default ? "_" : construct(g, own, fields),
                          is_costly && is_number(type) ? costly(g, type, body) : body));
        if (is_default)
            break;
    }
    return typed_span(g, type, TEXT(g, "(match %s { %s })", variant->text, arms));
}
