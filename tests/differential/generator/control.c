/* Host loops, branches, functions and scalar code. */
#include "tests/differential/generator/generator.h"

/* A var, and the let that holds its value where the generator now is. */
typedef struct {
    Text name;
    Value *value;
} Variable;

typedef struct {
    int scope_count, rounds;
} Body;

static void write_optional(Generator *g, Text line) {
    begin_optional_lines(g);
    write_line(g, line);
    end_optional_lines(g);
}

static Variable declare_variable(Generator *g, Value *first) {
    Variable variable = {fresh_name(g, "u"), first};
    first->is_used = true;
    write_optional(g, TEXT(g, "var %s = %s", variable.name, first->text));
    return variable;
}

static Value *look_at(Generator *g, Variable *variable) {
    return variable->value = define(g, variable->name, variable->value->type, variable->value->shape, NULL);
}

static void assign(Generator *g, const Variable *variable, const Value *value) {
    write_optional(g, TEXT(g, "%s = %s", variable->name, value->text));
}

static Body open_body(Generator *g, Text head, int rounds) {
    Body body = {g->scope.count, g->rounds};
    /* The body alone may stand for the whole statement. */
    Text opening = TEXT(g, SPAN_OPEN "body%d" SPAN_BODY, g->nesting);
    begin_optional_lines(g);
    g_string_append(g->draft, opening);
    write_line(g, TEXT(g, "%s {", head));
    g_string_append(g->draft, opening);
    g->nesting++;
    g->rounds *= MAX(rounds, 1);
    return body;
}

static void close_body(Generator *g, const Body *body) {
    g->scope.count = body->scope_count;
    g->rounds = body->rounds;
    g->nesting--;
    g_string_append(g->draft, SPAN_CLOSE);
    write_line(g, "}");
    g_string_append(g->draft, SPAN_CLOSE);
    end_optional_lines(g);
}

/* Mostly from the data, so that the translator cannot decide it. */
static Text host_value(Generator *g, const Type *type) {
    Value *array = chance(g, 70) ? find_value(g, is_exact_array, NULL) : NULL;
    return array ? blend_one(g, type, scalar_value(g, some_element(g, array, 0), array->type))
                 : expression(g, type, 1);
}

static Body open_loop(Generator *g, const Value *from, bool is_counted) {
    int most = CLAMP(2 * MOST_ELEMENTS / most_elements(&from->shape) / g->rounds, 2, g->nesting ? 3 : 11);
    int rounds = chance(g, 5) ? between(g, 0, 1) : between(g, 2, most),
        begin = ONE_OF(g, int, 0, 0, 0, 1, -2);
    Text counter = fresh_name(g, "r"), end = span(g, "end", TEXT(g, "%d", begin + rounds),
                                                  TEXT(g, "%d" SPAN_OR "%d", begin + 1, begin + 2));
    if (chance(g, 25))
        end = TEXT(g, "%s%s", end, optional(g, TEXT(g, " - (%s & 1)", host_value(g, &g->scalars[FB_I32]))));
    const Type *type = &g->scalars[ONE_OF(g, int, FB_I32, FB_I32, FB_I32, FB_I64)];
    Body body;
    if (is_counted) {
        body = open_body(g, TEXT(g, "for %s in %s(%d)..%s", counter, type->name, begin, end), rounds);
    } else {
        Text name = fresh_name(g, "u");
        write_optional(g, TEXT(g, "var %s: %s = %d", name, type->name, begin));
        body = open_body(g, TEXT(g, "while %s < %s", name, end), rounds);
        write_line(g, TEXT(g, "let %s = %s; %s += 1", counter, name, name));
    }
    bring_into_scope(g, counter, type, (Shape){0});
    return body;
}

static void maybe_break(Generator *g, int percent) {
    if (chance(g, percent))
        write_optional(g, TEXT(g, "if %s %% 5 == 0 { break }", host_value(g, &g->scalars[FB_I32])));
}

/* The value that a round makes of `own`. `other` is the second array that the loop carries, or NULL. */
typedef Value *Round(Generator *g, Value *own, Value *other);

static Value *write_loop(Generator *g, Value *from, Round *round, int percent_counted) {
    Variable first = declare_variable(g, from), second = {0}, tally = {0};
    if (chance(g, 35))
        second = declare_variable(g, chance(g, 50) ? from : map_to(g, result_type(g, from), from, NULL));
    if (second.name && second.value->type->kind == SMOOTH && from->type->kind != SMOOTH)
        second.name = NULL;
    if (chance(g, 25))
        tally = declare_variable(g, define_host_scalar(g));
    Body body = open_loop(g, from, chance(g, percent_counted));
    Value *own = look_at(g, &first), *other = second.name ? look_at(g, &second) : NULL;
    if (tally.name) {
        Value *old = look_at(g, &tally);
        assign(g, &tally, scalar_value(g, blend(g, old->type, (Values){&old, 1, 0}), old->type));
    }
    maybe_break(g, (100 - percent_counted) / 2);
    Value *next = round(g, own, other);
    assign(g, &first, next);
    maybe_break(g, (100 - percent_counted) / 2);
    if (other)
        assign(g, &second,
               other->type == own->type && chance(g, 70) ? own : map_to(g, other->type, other, next));
    close_body(g, &body);
    if (tally.name)
        look_at(g, &tally);
    if (second.name)
        look_at(g, &second);
    return look_at(g, &first);
}

static Value *stencil_round(Generator *g, Value *own, Value *other) {
    Value *next =
        stencil_to(g, own->type, own, other || chance(g, 75) ? other : find_value(g, has_same_shape, own));
    if (chance(g, 25))
        next = stencil_to(g, own->type, next, NULL);
    return chance(g, 25) ? map_to(g, own->type, next, own) : next;
}

static Value *pointwise_round(Generator *g, Value *own, Value *other) {
    Value *next =
        map_to(g, own->type, own, other || chance(g, 60) ? other : find_value(g, has_same_shape, own));
    if (chance(g, 30))
        next = step_operator(g, next);
    if (chance(g, 70))
        return next;
    Variable chosen = declare_variable(g, next);
    Body body = open_body(g, TEXT(g, "if %s", expression(g, &g->scalars[FB_BOOL], 1)), 1);
    assign(g, &chosen, map_to(g, own->type, next, own));
    close_body(g, &body);
    return look_at(g, &chosen);
}

static Value *any_round(Generator *g, Value *own, Value *other) {
    Value *next = any_step(g, other && chance(g, 30) ? other : own);
    return fit_to(g, own, chance(g, 25) ? any_step(g, next) : next);
}

Value *step_stencil_loop(Generator *g, Value *from) {
    return write_loop(g, from, stencil_round, 92);
}

Value *step_pointwise_loop(Generator *g, Value *from) {
    if (from->type->kind != SMOOTH && chance(g, 30))
        from = map_to(g, g->variant, from, NULL);
    return write_loop(g, from, pointwise_round, 70);
}

Value *step_loop(Generator *g, Value *from) {
    return write_loop(g, from, any_round, 55);
}

static Value *measure(Generator *g, Variable *variable) {
    int most = variable->value->shape.axes[0].most;
    variable->value = scalar_value(g, NULL, variable->value->type);
    variable->value->shape = (Shape){1, {fixed_extent(g, most)}};
    Value *value = look_at(g, variable);
    value->shape = measured_shape(g, value->text, most);
    return value;
}

/* A var whose length changes from round to round. */
Value *step_shrinking_loop(Generator *g, Value *from) {
    Variable left = declare_variable(g, from->shape.rank == 1 ? from : select_from(g, from));
    Body body = open_loop(g, from, chance(g, 50));
    Value *own = measure(g, &left);
    write_optional(g, TEXT(g, "if size(%s) < 3 { break }", own->text));
    Value *kept = select_from(g, (chance(g, 70) ? map_to : stencil_to)(g, own->type, own, NULL));
    assign(g, &left, chance(g, 50) ? kept : map_to(g, own->type, kept, NULL));
    close_body(g, &body);
    return measure(g, &left);
}

Value *step_branch(Generator *g, Value *from) {
    Variable result = declare_variable(g, from);
    Text condition =
        define(g, host_value(g, &g->scalars[FB_BOOL]), &g->scalars[FB_BOOL], (Shape){0}, NULL)->text;
    Body body = open_body(g, TEXT(g, "if %s", condition), 1);
    assign(g, &result, any_round(g, from, NULL));
    if (chance(g, 50)) {
        g->scope.count = body.scope_count;
        g->nesting--;
        write_line(g, "} else {");
        g->nesting++;
        assign(g, &result, map_to(g, from->type, from, NULL));
    }
    close_body(g, &body);
    Value *after = look_at(g, &result);
    if (chance(g, 70))
        return after;
    Text cases = host_value(g, g->variant), first = g->variant->parts[0]->count ? NULL : "A";
    Text text = first ? TEXT(g, "match %s { A => %s, _ => %s }", cases, from->text, after->text)
                      : TEXT(g, "(if %s { (%s, 1) } else { (%s, 2) }).0", condition, after->text, from->text);
    return define(g, text, from->type, from->shape, after);
}

/* A function of arrays, called twice. */
Value *step_function(Generator *g, Value *from) {
    if (g->nesting)
        return step_map(g, from);
    Text name = fresh_name(g, "h"), param = fresh_name(g, "a");
    Body body = open_body(g, TEXT(g, "fn %s(%s)", name, param), 2);
    Value *own = bring_into_scope(g, param, from->type, from->shape);
    write_line(g, fit_to(g, own, any_step(g, own))->text);
    close_body(g, &body);
    for (int call = 0; call < 2; call++)
        from = define(g, TEXT(g, "%s(%s)", name, from->text), from->type, from->shape, from);
    return from;
}

Value *define_host_scalar(Generator *g) {
    const Type *type = any_exact_type(g);
    return define(g, chance(g, 50) ? host_value(g, type) : expression(g, type, 3), type, (Shape){0}, NULL);
}
