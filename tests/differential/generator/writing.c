/* Random choices, spans, lines and the scope. */
#include "tests/differential/generator/generator.h"

int between(Generator *g, int least, int greatest) {
    return g_rand_int_range(g->random, least, greatest + 1);
}

bool chance(Generator *g, int percent) {
    return between(g, 0, 99) < percent;
}

Text fresh_name(Generator *g, Text prefix) {
    return TEXT(g, "%s%d", prefix, g->names++);
}

Text comma(Generator *g, Text list, Text item) {
    return *list ? TEXT(g, "%s, %s", list, item) : item;
}

Text span(Generator *g, Text key, Text text, Text simpler) {
    return TEXT(g, SPAN_OPEN "%s" SPAN_BODY "%s" SPAN_OR "%s" SPAN_CLOSE, key, text, simpler);
}

Text typed_span(Generator *g, const Type *type, Text text) {
    return span(g, type->kind == SMOOTH ? "smooth" : type->name, text, plain_literal(g, type));
}

Text optional(Generator *g, Text text) {
    return span(g, "optional", text, "");
}

void write_line(Generator *g, Text text) {
    g_string_append_printf(g->draft, "%*s%s\n", 4 * g->nesting, "", text);
}

void begin_optional_lines(Generator *g) {
    g_string_append(g->draft, SPAN_OPEN SPAN_BODY);
}

void end_optional_lines(Generator *g) {
    g_string_append(g->draft, SPAN_OR SPAN_CLOSE);
}

Value *scalar_value(Generator *g, Text text, const Type *type) {
    return fb_arena_copy(g->arena, &(Value){.text = text, .type = type}, sizeof(Value));
}

Value *bring_into_scope(Generator *g, Text text, const Type *type, Shape shape) {
    Value *value = scalar_value(g, text, type);
    value->shape = shape;
    FB_PUSH(g->arena, g->scope, value);
    return value;
}

Value *define(Generator *g, Text text, const Type *type, Shape shape, Value *source) {
    Text name = fresh_name(g, shape.rank ? "a" : "s"), simpler = "";
    g->arrays += source != NULL;
    if (source)
        source->is_used = true;
    if (source && source->type == type && source->shape.rank == shape.rank)
        simpler = TEXT(g, SPAN_OR "let %s = %s", name, source->text);
    if (shape.rank) {
        Text extents = extent_list(g, &shape), block = noise_block(g, type, &shape);
        simpler = TEXT(g, "%s" SPAN_OR "input %s: %s[%s] = %s" SPAN_OR "let %s = new([%s], %s)", simpler,
                       name, type->name, extents, block, name, extents, block);
    } else {
        simpler = TEXT(g, SPAN_OR "let %s = %s", name, plain_literal(g, type));
    }
    begin_optional_lines(g);
    write_line(g, TEXT(g, SPAN_OPEN SPAN_BODY "let %s = %s%s" SPAN_CLOSE, name, text, simpler));
    end_optional_lines(g);
    return bring_into_scope(g, name, type, shape);
}

Value *find_value(Generator *g, bool (*fits)(const Value *value, const Value *like), const Value *like) {
    Value *found = NULL;
    for (int i = 0; i < g->scope.count; i++)
        if (fits(g->scope.at[i], like) && (!found || chance(g, 45)))
            found = g->scope.at[i];
    return found;
}

bool is_exact_scalar(const Value *value, const Value *like) {
    return !value->shape.rank && value->type->kind != SMOOTH && (!like || like->type == value->type);
}

bool is_exact_array(const Value *value, const Value *like) {
    return value->shape.rank && value->type->kind != SMOOTH && value != like;
}

bool has_same_shape(const Value *value, const Value *like) {
    return value != like && same_shape(&value->shape, &like->shape) &&
           (value->type->kind != SMOOTH || like->type->kind == SMOOTH);
}
