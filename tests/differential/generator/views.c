/* Operations that move elements: slices, transposes, broadcasts, reshapes and gathers. */
#include "tests/differential/generator/generator.h"

/* The new array's shape, and the source's indices in terms of the new array's. */
typedef struct {
    Shape shape;
    Text at[FB_MAX_RANK];
} View;

static View identity(Generator *g, const Shape *shape) {
    View view = {.shape = *shape};
    for (int axis = 0; axis < shape->rank; axis++)
        view.at[axis] = TEXT(g, "i%d", axis);
    return view;
}

static void transpose(Generator *g, View *view, int axis) {
    int other = between(g, 0, view->shape.rank - 1);
    other = other == axis ? (axis + 1) % view->shape.rank : other;
    View old = *view;
    view->shape.axes[axis] = old.shape.axes[other];
    view->shape.axes[other] = old.shape.axes[axis];
    view->at[axis] = old.at[other];
    view->at[other] = old.at[axis];
}

static void slice(Generator *g, View *view, int axis) {
    Extent *extent = &view->shape.axes[axis];
    int before = between(g, 0, 3), cut = before + between(g, !before, 2);
    *extent = (Extent){TEXT(g, "max(%s - %d, 0)", extent->text, cut), MAX(extent->most - cut, 0), true};
    view->at[axis] = TEXT(g, "i%d + %d", axis, before);
}

static void reorder(Generator *g, View *view, int axis) {
    Text length = view->shape.axes[axis].text;
    view->at[axis] = ONE_OF(g, Text, TEXT(g, "%s - 1 - i%d", length, axis),
                            TEXT(g, "(i%d + 5) %% %s", axis, length), TEXT(g, "max(i%d - 1, 0)", axis),
                            TEXT(g, "min(i%d + 2, %s - 1)", axis, length), TEXT(g, "i%d / 2 * 2", axis), "0");
}

static void resample(Generator *g, View *view, int axis) {
    Extent *extent = &view->shape.axes[axis];
    bool doubles = chance(g, 40);
    *extent = doubles ? (Extent){TEXT(g, "(%s * 2)", extent->text), 2 * extent->most, extent->may_be_zero}
                      : (Extent){TEXT(g, "(%s / 2)", extent->text), extent->most / 2, true};
    view->at[axis] = TEXT(g, doubles ? "i%d / 2" : "2 * i%d + 1", axis);
}

static void broadcast(Generator *g, View *view, int axis) {
    if (view->shape.rank == FB_MAX_RANK)
        return;
    axis = chance(g, 50) ? view->shape.rank : axis;
    for (int later = view->shape.rank++; later > axis; later--) {
        view->shape.axes[later] = view->shape.axes[later - 1];
        view->at[later - 1] = TEXT(g, "i%d", later);
    }
    view->shape.axes[axis] = fixed_extent(g, ONE_OF(g, int, 1, 2, 3, 3, 4, 5, 17));
}

static void drop_axis(Generator *g, View *view, int axis) {
    if (view->shape.rank == 1 || view->shape.axes[axis].may_be_zero)
        return;
    view->at[axis] = chance(g, 50) ? "0" : TEXT(g, "%s - 1", view->shape.axes[axis].text);
    for (int later = axis + 1; later < view->shape.rank; later++)
        view->at[later] = TEXT(g, "i%d", later - 1);
    view->shape = without_axis(view->shape, axis);
}

static void flatten(Generator *g, View *view, int axis) {
    if (view->shape.rank == 1)
        return;
    axis = view->shape.rank - 2;
    Extent outer = view->shape.axes[axis], inner = view->shape.axes[--view->shape.rank];
    view->shape.axes[axis] = (Extent){TEXT(g, "(%s * %s)", outer.text, inner.text), outer.most * inner.most,
                                      outer.may_be_zero || inner.may_be_zero};
    view->at[axis] = TEXT(g, "i%d / %s", axis, inner.text);
    view->at[axis + 1] = TEXT(g, "i%d %% %s", axis, inner.text);
}

/* A length that the translator cannot know. */
static void cut_at_run_time(Generator *g, View *view, int axis) {
    Extent *extent = &view->shape.axes[axis];
    Value *array = find_value(g, is_exact_array, NULL);
    if (!array)
        return;
    Text cut = convert(g, scalar_value(g, some_element(g, array, 0), array->type), &g->scalars[FB_I32]);
    Value *length =
        define(g, TEXT(g, "max(%s - (%s & 3), 0)", extent->text, cut), &g->scalars[FB_I32], (Shape){0}, NULL);
    *extent = (Extent){length->text, extent->most, true};
}

typedef void Change(Generator *g, View *view, int axis);

static Value *write_view(Generator *g, Value *from, Change *change) {
    View view = identity(g, &from->shape);
    change(g, &view, between(g, 0, from->shape.rank - 1));
    if ((int64_t)most_elements(&view.shape) * g->rounds > MOST_ELEMENTS)
        view = identity(g, &from->shape);
    Text indices = "";
    for (int axis = 0; axis < from->shape.rank; axis++)
        indices = comma(g, indices, view.at[axis]);
    Block block = open_block(g, &view.shape);
    Value *partner = chance(g, 50)
                         ? find_value(g, has_same_shape, &(Value){.type = from->type, .shape = view.shape})
                         : NULL;
    if (partner)
        add_element(g, &block, partner);
    add_indices(g, &block);
    Value *element = scalar_value(g, TEXT(g, "%s[%s]", from->text, indices), from->type);
    FB_PUSH(g->arena, block.elements, element);
    Text body = partner || chance(g, 30) ? blend(g, from->type, block.elements) : element->text;
    Text head = partner ? TEXT(g, "map(%s", partner->text) : TEXT(g, "new([%s]", extent_list(g, &view.shape));
    return define(g, TEXT(g, "%s, %s)", head, close_block(g, &block, body)), from->type, view.shape, from);
}

Value *step_view(Generator *g, Value *from) {
    return write_view(g, from,
                      ONE_OF(g, Change *, transpose, transpose, slice, slice, reorder, reorder, resample,
                             broadcast, broadcast, drop_axis, flatten, cut_at_run_time));
}

Value *step_unknown_extent(Generator *g, Value *from) {
    return write_view(g, from, cut_at_run_time);
}

/* A map over `over`, or else a `new`, that also reads some element of `table`. */
static Value *gather(Generator *g, const Type *type, Shape shape, Value *over, Value *table) {
    Block block = open_block(g, &shape);
    if (over)
        add_element(g, &block, over);
    add_indices(g, &block);
    Value *element = scalar_value(g, some_element(g, table, 0), table->type);
    FB_PUSH(g->arena, block.elements, element);
    Text body = blend(g, type, block.elements);
    Text head = over ? TEXT(g, "map(%s", over->text) : TEXT(g, "new([%s]", extent_list(g, &shape));
    table->is_used = true;
    return define(g, TEXT(g, "%s, %s)", head, close_block(g, &block, body)), type, shape,
                  over ? over : table);
}

Value *step_gather(Generator *g, Value *from) {
    Value *other = chance(g, 80) ? find_value(g, is_exact_array, from) : NULL;
    other = other ? other : from;
    bool is_table = chance(g, 50);
    Value *over = is_table ? other : from;
    return gather(g, result_type(g, from), over->shape, over, is_table ? from : other);
}

Value *fit_to(Generator *g, Value *target, Value *from) {
    if (from->type->kind == SMOOTH && target->type->kind != SMOOTH)
        return map_to(g, target->type, target, NULL);
    if (!same_shape(&target->shape, &from->shape))
        return gather(g, target->type, target->shape, chance(g, 80) ? target : NULL, from);
    return from->type == target->type ? from : map_to(g, target->type, from, NULL);
}
