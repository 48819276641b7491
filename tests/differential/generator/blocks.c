/* The params and the scope of an operation's block. */
#include "tests/differential/generator/generator.h"

Block open_block(Generator *g, const Shape *shape) {
    return (Block){.scope_count = g->scope.count, .shape = *shape, .params = ""};
}

Value *add_element(Generator *g, Block *block, Value *array) {
    Value *element = bring_into_scope(g, fresh_name(g, "v"), array->type, (Shape){0});
    array->is_used = true;
    block->params = comma(g, block->params, element->text);
    FB_PUSH(g->arena, block->elements, element);
    return element;
}

void add_indices(Generator *g, Block *block) {
    for (int axis = 0; axis < block->shape.rank; axis++) {
        Value *index = bring_into_scope(g, TEXT(g, "i%d", axis), &g->scalars[FB_I32],
                                        (Shape){0, {block->shape.axes[axis]}});
        block->params = comma(g, block->params, index->text);
        FB_PUSH(g->arena, g->indices, index);
    }
}

Text close_block(Generator *g, Block *block, Text body) {
    g->scope.count = block->scope_count;
    g->indices.count = 0;
    return TEXT(g, "|%s| %s", block->params, body);
}

Text noise_block(Generator *g, const Type *type, const Shape *shape) {
    static const int strides[FB_MAX_RANK] = {1, 70003, 9001, 1009, 211, 37};
    Text params = "i0", index = "i0";
    for (int axis = 1; axis < shape->rank; axis++) {
        params = TEXT(g, "%s, i%d", params, axis);
        index = TEXT(g, "%s + %d * i%d", index, strides[axis], axis);
    }
    return TEXT(g, "|%s| %s", params, noise(g, type, index));
}
