/* Stencils, alone and in chains. */
#include "tests/differential/generator/generator.h"

typedef struct {
    int low[FB_MAX_RANK], high[FB_MAX_RANK];
} Reach;

static Reach choose_reach(Generator *g, int rank) {
    Reach reach = {0};
    for (int axis = 0; axis < rank; axis++) {
        if (rank > 1 && chance(g, rank > 3 ? 50 : 15))
            continue;
        bool is_far = chance(g, 6) && axis == rank - 1;
        reach.low[axis] = is_far ? ONE_OF(g, int, 5, 16, 17, 40) : ONE_OF(g, int, 0, 1, 1, 1, 2, 3);
        reach.high[axis] = chance(g, 60) ? reach.low[axis] : between(g, 0, 3);
    }
    return reach;
}

/* The offset along the axis `counted` is the loop's counter. */
static Value *neighbour(Generator *g, const Value *window, const Reach *reach, int rank, int counted) {
    Text offsets = "";
    for (int axis = 0; axis < rank; axis++) {
        int low = -reach->low[axis], high = reach->high[axis];
        int offset = chance(g, 50) ? ONE_OF(g, int, low, high) : between(g, low, high);
        offsets = comma(g, offsets,
                        axis == counted ? "d"
                        : offset        ? span(g, "offset", TEXT(g, "%d", offset), "0")
                                        : "0");
    }
    return scalar_value(g, TEXT(g, "%s[%s]", window->text, offsets), window->type);
}

/* A loop along one axis. A long one is not unrolled, so its offsets are not constants. */
static Value *convolution(Generator *g, const Value *window, const Reach *reach, const Shape *shape) {
    const Type *type = widened(g, window->type);
    int axis = between(g, 0, shape->rank - 1), low = MIN(reach->low[axis], 5),
        high = MIN(reach->high[axis], 5);
    Text weights = "";
    for (int k = -low; k <= high; k++)
        weights = comma(g, weights, TEXT(g, is_float(type) ? "0.%d" : "%d", between(g, 1, 4)));
    Text term = convert(g, neighbour(g, window, reach, shape->rank, axis), type);
    Text body = TEXT(g, "t += %s * %s([%s][d + %d])", term, type->name, weights, low);
    if (chance(g, 15) && most_elements(shape) * g->rounds < MOST_ELEMENTS / 20) {
        body = TEXT(g, "t += %s / %s(d & 3 | 1)", term, type->name);
        high = 130 - low;
    }
    if (chance(g, 20))
        body = TEXT(g, "%s; if t > 20 { break }", body);
    Text text = TEXT(g, "var t = %s(0); for d in %d..%d { %s }; t", type->name, -low, high + 1, body);
    return scalar_value(g, statements(g, type, text), type);
}

static Text edge_value(Generator *g, const Type *type) {
    return type->kind == SMOOTH ? smooth_blend(g, (Values){0}) : expression(g, type, 1);
}

static Text choose_edge(Generator *g, const Type *type, const Value *first, const Value *second) {
    int roll = between(g, 0, 5);
    Text edge = roll == 0 && (!second || second->type == first->type)
                    ? TEXT(g, "fill(%s)", edge_value(g, first->type))
                : roll == 1                        ? TEXT(g, "border(%s)", edge_value(g, type))
                : roll == 2 && type == first->type ? "keep"
                                                   : ONE_OF(g, Text, "clamp", "wrap", "mirror");
    return span(g, "edge", edge, "clamp");
}

Value *stencil_to(Generator *g, const Type *type, Value *first, Value *second) {
    int rank = first->shape.rank;
    Text edge = choose_edge(g, type, first, second);
    Reach reach = choose_reach(g, rank);
    Block block = open_block(g, &first->shape);
    add_element(g, &block, first);
    if (second)
        add_element(g, &block, second);
    /* A window is no scalar, so its neighbours stand for it. */
    g->scope.count = block.scope_count;
    if (chance(g, 20))
        add_indices(g, &block);
    Values sources = {0};
    FB_EACH (Value, window, block.elements) {
        bool is_plain = window->type->kind == SCALAR || window->type->kind == SMOOTH;
        for (int count = between(g, 1, is_plain && !sources.count ? 4 : 2); count; count--) {
            bool loops = window->type->kind == SCALAR && chance(g, 12);
            Value *source = loops ? convolution(g, window, &reach, &first->shape)
                                  : neighbour(g, window, &reach, rank, -1);
            FB_PUSH(g->arena, sources, source);
            if (!loops)
                FB_PUSH(g->arena, g->scope, source);
        }
    }
    Text body = blend(g, type, sources), arrays = second ? comma(g, first->text, second->text) : first->text;
    return define(g, TEXT(g, "stencil(%s, edge: %s, %s)", arrays, edge, close_block(g, &block, body)), type,
                  first->shape, first);
}

Value *step_stencils(Generator *g, Value *from) {
    for (int count = ONE_OF(g, int, 1, 2, 2, 2, 3, 4); count; count--) {
        const Type *type = result_type(g, from);
        from = stencil_to(g, type, from, chance(g, 25) ? find_value(g, has_same_shape, from) : NULL);
        if (chance(g, 20))
            from = step_map(g, from);
    }
    return from;
}
