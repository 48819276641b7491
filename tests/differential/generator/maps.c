/* Operations that keep each element in its place. */
#include "tests/differential/generator/generator.h"

static Value *write_map(Generator *g, const Type *type, Value *first, Value *second, bool matches) {
    Block block = open_block(g, &first->shape);
    const Value *element = add_element(g, &block, first);
    if (second)
        add_element(g, &block, second);
    if (chance(g, 35))
        add_indices(g, &block);
    Values others = {block.elements.at + 1, block.elements.count - 1, 0};
    Text body =
        matches ? match_cases(g, element, type, others, chance(g, 50)) : blend(g, type, block.elements);
    Text arrays = second ? comma(g, first->text, second->text) : first->text;
    return define(g, TEXT(g, "map(%s, %s)", arrays, close_block(g, &block, body)), type, first->shape, first);
}

Value *map_to(Generator *g, const Type *type, Value *first, Value *second) {
    return write_map(g, type, first, second, first->type->kind == VARIANT && chance(g, 85));
}

Value *step_map(Generator *g, Value *from) {
    const Type *type = result_type(g, from);
    return map_to(g, type, from, chance(g, 60) ? find_value(g, has_same_shape, from) : NULL);
}

static bool is_twin(const Value *value, const Value *like) {
    return value->type == like->type && same_shape(&value->shape, &like->shape);
}

Value *step_operator(Generator *g, Value *from) {
    const Type *type = from->type;
    Text a = from->text, b = find_value(g, is_twin, from)->text;
    if (type->kind == SMOOTH)
        return define(g, TEXT(g, ONE_OF(g, Text, "sqrt(%s * %s)", "exp2(log2(%s * %s) / 2)"), a, b), type,
                      from->shape, from);
    if (type->kind != SCALAR)
        return define(g, expand(g, type, 1, TEXT(g, "where($b, %s, %s)", a, b)), type, from->shape, from);
    if (is_bool(type))
        return define(g, TEXT(g, ONE_OF(g, Text, "!%s || %s", "%s ^ keep(!%s)", "%s && %s"), a, b), type,
                      from->shape, from);
    Text form = ONE_OF(g, Text, "%s * 3 + %s", "%s / $d - %s * 2", "max(%s, $v) + %s",
                       "where(%s > $v, %s, $v)", "clamp(%s, 2, 90) + abs(%s)");
    Text text = expand(g, widened(g, type), 1, TEXT(g, form, a, b));
    if (type != widened(g, type))
        text = TEXT(g, "%s(%s)", type->name, text);
    return define(g, text, type, from->shape, from);
}

Value *step_zip(Generator *g, Value *from) {
    if (from->type->kind == SMOOTH)
        return step_map(g, from);
    Value *other = find_value(g, has_same_shape, from);
    other = other ? other : map_to(g, any_scalar(g), from, NULL);
    other->is_used = true;
    return define(g, TEXT(g, "zip(%s, %s)", from->text, other->text), tuple_of(g, from->type, other->type),
                  from->shape, from);
}

Value *step_part(Generator *g, Value *from) {
    const Type *type = from->type;
    if (type->kind == VARIANT && type->parts[0]->count)
        return define(g, TEXT(g, "%s.f0", from->text), type->parts[0]->parts[0], from->shape, from);
    if (type->kind != TUPLE)
        return step_map(g, from);
    int part = between(g, 0, type->count - 1);
    return define(g, TEXT(g, "%s.%d", from->text, part), type->parts[part], from->shape, from);
}

Value *step_keep(Generator *g, Value *from) {
    return define(g, TEXT(g, "keep(%s)", from->text), from->type, from->shape, from);
}

/* The maps that job reordering is for. */
Value *step_cases(Generator *g, Value *from) {
    if (from->type->kind == SMOOTH)
        return step_map(g, from);
    Value *cases = from->type->kind == VARIANT ? from : map_to(g, g->variant, from, NULL);
    if (chance(g, 20))
        step_part(g, cases);
    Value *last = chance(g, 50) && cases != from ? from : NULL;
    for (int count = between(g, 1, 2); count; count--)
        last = write_map(g, any_exact_type(g), cases, last, true);
    return last;
}
