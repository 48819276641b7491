/* Types the operations that only rearrange elements. Each becomes a `new` that reads its operand. */
#include "fusion/lang/shapes.h"

static FbTerms type_shape(FbTyper *typer, const FbSyntax *list) {
    FbTerms shape;
    const FbTerm *extents = fb_type_extents(typer, list, FB_MAX_RANK, &shape.rank);
    for (int axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = fb_term_narrowed(typer, extents[axis]);
    return shape;
}

static FbTerm truth(FbPlace place) {
    return fb_term_number(place, FB_BOOL, (FbNumber){.u = 1});
}

static FbTerm widened(FbTyper *typer, FbTerm integer) {
    return fb_term_pin(typer, fb_term_cast(typer, integer, FB_I64), NULL);
}

FbTerm fb_type_reshape(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    FbTerm array = fb_type_array(typer, arguments, 0);
    FbTerms from = fb_shape_of(typer, array), written = type_shape(typer, arguments->positional.at[1]),
            to = written;
    FbTerm count = widened(typer, fb_count_of(typer, place, &from, 0, from.rank));
    FbTerm known = widened(typer, fb_term_int(place, 1)), fits = truth(place);
    int open_axis = -1;
    for (int axis = 0; axis < to.rank; axis++) {
        bool is_open = to.at[axis].kind == FB_TERM_NUMBER && to.at[axis].number.i == -1;
        if (is_open && open_axis >= 0)
            fb_typer_fail(typer, to.at[axis].place,
                          "only one extent can be -1, to be worked out from the others");
        open_axis = is_open ? axis : open_axis;
        if (is_open)
            continue;
        fits = fb_calc(typer, fits, FB_AND, fb_calc_int(typer, to.at[axis], FB_GE, 0));
        known =
            fb_calc_int(typer, fb_calc(typer, known, FB_MUL, to.at[axis]), FB_MIN, INT32_MAX + INT64_C(1));
    }
    if (open_axis >= 0) {
        FbTerm rest = fb_calc(typer, count, FB_DIV, fb_calc_int(typer, known, FB_MAX, 1));
        to.at[open_axis] = fb_term_narrowed(typer, rest);
        known = fb_calc(typer, known, FB_MUL, rest);
    }
    fits = fb_calc(typer, fits, FB_AND, fb_calc(typer, known, FB_EQ, count));
    fb_require_of_shapes(typer, place, fits, "an array of shape", &from, "cannot be reshaped to", &written);
    return fb_term_reshaped(typer, place, array, &to);
}

static void type_permutation(FbTyper *typer, const FbSyntax *list, int rank, int *axes) {
    if (list->kind != FB_SYNTAX_LIST || list->children.count != rank)
        fb_typer_fail(typer, list->place,
                      "the new order of a rank-%d array's axes is a list of %d, each named once", rank, rank);
    unsigned seen = 0;
    for (int i = 0; i < rank; i++) {
        axes[i] = fb_type_axis(typer, fb_syntax_child(list, i), rank);
        if (seen >> axes[i] & 1)
            fb_typer_fail(typer, fb_syntax_child(list, i)->place, "axis %d is listed twice", axes[i]);
        seen |= 1U << axes[i];
    }
}

FbTerm fb_type_transpose(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = fb_type_array(typer, arguments, 0);
    FbTerms from = fb_shape_of(typer, array), to = from, index = from;
    int axes[FB_MAX_RANK];
    for (int axis = 0; axis < from.rank; axis++)
        axes[axis] = from.rank - 1 - axis;
    if (arguments->positional.count > 1)
        type_permutation(typer, arguments->positional.at[1], from.rank, axes);
    for (int axis = 0; axis < from.rank; axis++)
        to.at[axis] = from.at[axes[axis]];
    FbIndexBlock block;
    fb_open_block(typer, &block, arguments->call->place, &to);
    for (int axis = 0; axis < from.rank; axis++)
        index.at[axes[axis]] = block.index.at[axis];
    return fb_close_array(typer, &block, fb_term_element(typer, array, &index));
}

FbTerm fb_type_flip(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = fb_type_array(typer, arguments, 0);
    FbTerms shape = fb_shape_of(typer, array);
    unsigned axes = fb_type_axes(typer, arguments, shape.rank);
    FbIndexBlock block;
    fb_open_block(typer, &block, arguments->call->place, &shape);
    FbTerms index = block.index;
    for (int axis = 0; axis < shape.rank; axis++)
        if (axes >> axis & 1)
            index.at[axis] =
                fb_calc(typer, fb_calc_int(typer, shape.at[axis], FB_SUB, 1), FB_SUB, index.at[axis]);
    return fb_close_array(typer, &block, fb_term_element(typer, array, &index));
}

FbTerm fb_type_broadcast(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    FbTerm value = fb_term_pin(typer, fb_type_value(typer, arguments->positional.at[0]), NULL);
    FbTerms from = fb_shape_of(typer, value), to = type_shape(typer, arguments->positional.at[1]);
    fb_require_stretch(typer, place, &from, &to);
    FbIndexBlock block;
    fb_open_block(typer, &block, place, &to);
    FbTerms index = fb_stretched_index(typer, &from, &block.index);
    return fb_close_array(typer, &block, from.rank ? fb_term_element(typer, value, &index) : value);
}

/* ---- Joining ---- */

typedef struct {
    FbTerm array, begin; /* Where it starts along the axis. */
} Piece;

/* A search by halves, so that many pieces make a shallow tree. */
static FbTerm read_pieces(FbTyper *typer, const Piece *pieces, int count, const FbTerms *index, int axis) {
    if (count == 1) {
        FbTerms own = *index;
        own.at[axis] = fb_calc(typer, own.at[axis], FB_SUB, pieces->begin);
        return fb_term_element(typer, pieces->array, &own);
    }
    int half = count / 2;
    FbTerm is_early = fb_calc(typer, index->at[axis], FB_LT, pieces[half].begin);
    FbBlock arms[2];
    for (int arm = 0; arm < 2; arm++) {
        FbBranch branch = {0};
        FbStatements *outer = fb_typer_redirect(typer, &branch.statements);
        branch.result = read_pieces(typer, pieces + arm * half, arm ? count - half : half, index, axis);
        fb_typer_redirect(typer, outer);
        arms[arm] = fb_branch_close(typer, &branch);
    }
    return fb_term_of(typer, fb_typer_if(typer, is_early.place, is_early, arms[0], arms[1]));
}

static FbTerm with_new_axis(FbTyper *typer, FbTerm array, int axis) {
    FbTerms from = fb_shape_of(typer, array), to = {0};
    for (int i = 0; i <= from.rank; i++)
        fb_terms_add(typer, &to, i == axis ? fb_term_int(array.place, 1) : from.at[i - (i > axis)]);
    return fb_term_pin(typer, fb_term_reshaped(typer, array.place, array, &to), NULL);
}

/* A concat, or a stack, which first gives each array a new axis. */
FbTerm fb_type_concat(FbTyper *typer, const FbCall *arguments) {
    const FbSyntax *call = arguments->call;
    bool stacks = call->name->builtin.kind == FB_BUILTIN_STACK;
    int count = arguments->positional.count;
    Piece *pieces = FB_NEW(typer->scratch, Piece, count);
    for (int i = 0; i < count; i++) {
        pieces[i].array = fb_type_array(typer, arguments, i);
        if (pieces[i].array.type != pieces[0].array.type)
            fb_typer_fail(typer, arguments->positional.at[i]->place,
                          "`%s` takes arrays of one rank and type, not %s and %s", call->name->text,
                          fb_typer_name(typer, pieces[0].array.type),
                          fb_typer_name(typer, pieces[i].array.type));
    }
    int axis = fb_type_named_axis(typer, arguments, pieces[0].array.type->rank + stacks, 0);
    FbTerms first = fb_shape_of(typer, pieces[0].array), shape = first;
    FbTerm end = widened(typer, fb_term_int(call->place, 0));
    for (int i = 0; i < count; i++) {
        FbTerms own = fb_shape_of(typer, pieces[i].array);
        FbTerm fits = truth(call->place);
        for (int other = 0; other < own.rank; other++)
            if (stacks || other != axis)
                fits = fb_calc(typer, fits, FB_AND, fb_calc(typer, own.at[other], FB_EQ, first.at[other]));
        fb_require_of_shapes(
            typer, call->place, fits,
            stacks ? "`stack` takes arrays of one shape, not"
                   : fb_arena_printf(typer->scratch,
                                     "`concat` takes arrays that differ only along axis %d, not", axis),
            &first, "and", &own);
        pieces[i].array = stacks ? with_new_axis(typer, pieces[i].array, axis) : pieces[i].array;
        pieces[i].begin = fb_term_narrowed(typer, end);
        shape = fb_shape_of(typer, pieces[i].array);
        end = fb_calc(typer, end, FB_ADD, shape.at[axis]);
    }
    shape.at[axis] = end;
    FbIndexBlock block;
    fb_open_block(typer, &block, call->place, &shape);
    return fb_close_array(typer, &block, read_pieces(typer, pieces, count, &block.index, axis));
}

/* ---- Padding ---- */

static FbTerm floor_remainder(FbTyper *typer, FbTerm value, FbTerm period) {
    period = fb_calc_int(typer, period, FB_MAX, 1);
    FbTerm remainder = fb_calc(typer, value, FB_REM, period);
    return fb_calc_where(typer, fb_calc_int(typer, remainder, FB_LT, 0),
                         fb_calc(typer, remainder, FB_ADD, period), remainder);
}

static FbTerm distance(FbTyper *typer, FbTerm first, FbTerm second) {
    return fb_calc(typer, fb_calc(typer, first, FB_SUB, second), FB_MAX,
                   fb_calc(typer, second, FB_SUB, first));
}

/* Of an index under an extent outside. That takes no division, so a CPU's lanes are known to stay close. */
static FbTerm near_index(FbTyper *typer, FbEdge edge, FbTerm index, FbTerm extent) {
    FbTerm last = fb_calc_int(typer, extent, FB_SUB, 1);
    if (edge == FB_EDGE_MIRROR)
        return fb_calc(typer, last, FB_SUB,
                       distance(typer, last, distance(typer, index, fb_term_int(index.place, 0))));
    FbTerm onwards = fb_calc_where(typer, fb_calc(typer, index, FB_LT, extent), index,
                                   fb_calc(typer, index, FB_SUB, extent));
    return fb_calc_where(typer, fb_calc_int(typer, index, FB_LT, 0), fb_calc(typer, index, FB_ADD, extent),
                         onwards);
}

static FbTerm far_index(FbTyper *typer, FbEdge edge, FbTerm index, FbTerm extent) {
    if (edge == FB_EDGE_WRAP)
        return floor_remainder(typer, index, extent);
    FbTerm period = fb_calc_int(typer, widened(typer, fb_calc_int(typer, extent, FB_SUB, 1)), FB_MUL, 2),
           phase = floor_remainder(typer, index, period);
    return fb_term_narrowed(typer, fb_calc(typer, phase, FB_MIN, fb_calc(typer, period, FB_SUB, phase)));
}

static FbTerm index_after_edge(FbTyper *typer, FbEdge edge, FbTerm index, FbTerm extent, FbTerm padding) {
    if (edge == FB_EDGE_CLAMP)
        return fb_calc(typer, fb_calc_int(typer, index, FB_MAX, 0), FB_MIN,
                       fb_calc_int(typer, extent, FB_SUB, 1));
    return fb_calc_where(typer, fb_calc(typer, padding, FB_LT, extent),
                         near_index(typer, edge, index, extent), far_index(typer, edge, index, extent));
}

FbTerm fb_type_pad(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    FbTerm array = fb_type_array(typer, arguments, 0);
    const FbType *element = array.type->element;
    FbTerms from = fb_shape_of(typer, array), to = from;
    FbTerms before = fb_type_per_axis(typer, place, arguments->positional.at[1], from.rank, 0, "the padding");
    FbTerms after =
        arguments->positional.count > 2
            ? fb_type_per_axis(typer, place, arguments->positional.at[2], from.rank, 0, "the padding")
            : before;
    const FbSyntax *syntax = fb_named_argument(arguments, "edge");
    FbTerm fill = fb_term_number(place, element->scalar, (FbNumber){0});
    FbEdge edge = syntax ? fb_type_edge(typer, syntax, &fill) : FB_EDGE_FILL;
    if (edge > FB_EDGE_FILL)
        fb_typer_fail(typer, syntax->place, "a padding's edge is one of clamp, wrap, mirror or fill(v)");
    if (edge == FB_EDGE_FILL)
        fill = fb_term_pin(typer, fb_term_assign(typer, fill, element, "the array's element"), NULL);
    for (int axis = 0; axis < from.rank; axis++) {
        to.at[axis] = fb_calc(typer, fb_calc(typer, widened(typer, from.at[axis]), FB_ADD, before.at[axis]),
                              FB_ADD, after.at[axis]);
        if (edge != FB_EDGE_FILL)
            fb_typer_require(typer, place,
                             fb_calc(typer, fb_calc_int(typer, from.at[axis], FB_GT, 0), FB_OR,
                                     fb_calc_int(typer, to.at[axis], FB_EQ, 0)),
                             &(FbQuoted){0}, "axis %d is empty, so it can be padded only with fill(v)", axis);
    }

    FbIndexBlock block;
    fb_open_block(typer, &block, place, &to);
    FbTerms index = block.index;
    FbTerm is_inside = truth(place);
    for (int axis = 0; axis < from.rank; axis++) {
        FbTerm moved = index.at[axis] = fb_calc(typer, index.at[axis], FB_SUB, before.at[axis]);
        is_inside = fb_calc(typer, is_inside, FB_AND,
                            fb_calc(typer, fb_calc_int(typer, moved, FB_GE, 0), FB_AND,
                                    fb_calc(typer, moved, FB_LT, from.at[axis])));
    }
    /* The edge rule has a branch to itself, so that elsewhere neighbours read neighbours. */
    FbBranch outside = {.result = fill};
    if (edge != FB_EDGE_FILL) {
        FbStatements *outer = fb_typer_redirect(typer, &outside.statements);
        FbTerms other = index;
        for (int axis = 0; axis < from.rank; axis++)
            other.at[axis] = index_after_edge(typer, edge, index.at[axis], from.at[axis],
                                              fb_calc(typer, before.at[axis], FB_MAX, after.at[axis]));
        outside.result = fb_term_element(typer, array, &other);
        fb_typer_redirect(typer, outer);
    }
    return fb_close_array(typer, &block, fb_term_element_if(typer, is_inside, array, &index, outside));
}

/* ---- Gathering ---- */

FbTerm fb_term_taken(FbTyper *typer, FbPlace place, FbTerm array, FbTerm indices, int axis) {
    if (!fb_type_is_integer(indices.type->element))
        fb_typer_fail(typer, indices.place, "indices must be integers, but this is %s%s",
                      fb_typer_name(typer, indices.type),
                      indices.type->element == fb_type_scalar(FB_BOOL) ? "; to pick by a mask, use `select`"
                                                                       : "");
    FbTerms from = fb_shape_of(typer, array), picks = fb_shape_of(typer, indices), to = {0};
    for (int i = 0; i < from.rank + picks.rank - 1; i++)
        fb_terms_add(typer, &to,
                     i < axis                ? from.at[i]
                     : i < axis + picks.rank ? picks.at[i - axis]
                                             : from.at[i - picks.rank + 1]);
    FbIndexBlock block;
    fb_open_block(typer, &block, place, &to);
    for (int i = 0; i < picks.rank; i++)
        picks.at[i] = block.index.at[axis + i];
    for (int i = 0; i < from.rank; i++)
        from.at[i] = i == axis ? fb_term_element(typer, indices, &picks)
                               : block.index.at[i < axis ? i : i + picks.rank - 1];
    FbTerm element = fb_term_element(typer, array, &from);
    element.node->stays_inside = false;
    element.node->place = place;
    return fb_close_array(typer, &block, element);
}

FbTerm fb_type_take(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = fb_type_array(typer, arguments, 0), indices = fb_type_array(typer, arguments, 1);
    return fb_term_taken(typer, arguments->call->place, array, indices,
                         fb_type_named_axis(typer, arguments, array.type->rank, 0));
}
