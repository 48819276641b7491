/* Types reductions and scans. The tree reduces one axis or all, so several axes go run by run. */
#include "fusion/lang/shapes.h"

/* How elements are combined. */
typedef struct {
    FbReduction reduction;
    const FbType *type; /* Of the result. */
    FbTerm init;
    const FbSyntax *written;                                      /* The user's block, */
    FbTerm (*combine)(FbTyper *typer, FbTerm left, FbTerm right); /* or a built-in one. */
} Folder;

static FbBlock combining_block(FbTyper *typer, FbPlace place, const Folder *folder) {
    const FbType *type = folder->type;
    if (!folder->combine) {
        FbBranch branch = fb_type_block(typer, folder->written, (const FbType *[]){type, type}, 2, 0);
        return fb_branch_close_as(typer, &branch, type, "the array's element");
    }
    FbBranch branch = fb_branch_new(typer, 2);
    FbTerm left = fb_branch_add_param(typer, &branch, place, "element", type);
    FbTerm right = fb_branch_add_param(typer, &branch, place, "element", type);
    FbStatements *outer = fb_typer_redirect(typer, &branch.statements);
    branch.result = folder->combine(typer, left, right);
    fb_typer_redirect(typer, outer);
    return fb_branch_close(typer, &branch);
}

static FbTerm fold(FbTyper *typer, FbExprKind kind, FbPlace place, FbTerm array, int axis,
                   const Folder *folder) {
    int rank = kind == FB_EXPR_SCAN ? array.type->rank : axis < 0 ? 0 : array.type->rank - 1;
    bool has_block = fb_reduces_by_block(folder->reduction);
    FbBlock block = has_block ? combining_block(typer, place, folder) : (FbBlock){0};
    FbExpr *node = fb_typer_node(typer, kind, place,
                                 rank ? fb_typer_array_type(typer, place, folder->type, rank) : folder->type,
                                 (FbTerm[]){array, folder->init}, 1 + has_block);
    node->reduction = folder->reduction;
    node->index = rank ? axis : -1;
    return fb_term_of(typer, has_block ? fb_typer_attach(typer, node, &block, 1) : node);
}

FbTerm fb_term_sum(FbTyper *typer, FbPlace place, FbTerm elements, int axis) {
    return fold(typer, FB_EXPR_REDUCE, place, elements, axis,
                &(Folder){FB_REDUCE_SUM, .type = elements.type->element});
}

/* The array with its axes from `first` up to `end` as one. */
static FbTerm merge_axes(FbTyper *typer, FbPlace place, FbTerm array, int first, int end) {
    if (end - first == 1)
        return array;
    array = fb_term_pin(typer, array, NULL);
    FbTerms from = fb_shape_of(typer, array), to = {0};
    for (int axis = 0; axis < from.rank; axis = axis == first ? end : axis + 1)
        fb_terms_add(typer, &to,
                     axis == first ? fb_count_of(typer, place, &from, first, end) : from.at[axis]);
    return fb_term_pin(typer, fb_term_reshaped(typer, place, array, &to), NULL);
}

/* The last run goes first, which keeps the elements' order. */
static FbTerm reduce_axes(FbTyper *typer, FbPlace place, FbTerm array, unsigned axes, const Folder *folder) {
    if (axes == (1U << array.type->rank) - 1)
        return fold(typer, FB_EXPR_REDUCE, place, array, -1, folder);
    for (int end = array.type->rank; end > 0; end--) {
        int first = end;
        while (first > 0 && axes >> (first - 1) & 1)
            first--;
        if (first < end)
            array = fold(typer, FB_EXPR_REDUCE, place, merge_axes(typer, place, array, first, end), first,
                         folder);
        end = first;
    }
    return array;
}

static FbTerm with_axes_kept(FbTyper *typer, FbPlace place, FbTerm reduced, FbTerm array, unsigned axes) {
    reduced = fb_term_pin(typer, reduced, NULL);
    FbTerms shape = fb_shape_of(typer, array);
    for (int axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = axes >> axis & 1 ? fb_term_int(place, 1) : shape.at[axis];
    if (reduced.type->kind == FB_TYPE_ARRAY)
        return fb_term_reshaped(typer, place, reduced, &shape);
    FbIndexBlock block;
    fb_open_block(typer, &block, place, &shape);
    return fb_close_array(typer, &block, reduced);
}

static FbTerm keep_axes_if_asked(FbTyper *typer, const FbCall *arguments, FbTerm reduced, FbTerm array,
                                 unsigned axes) {
    return fb_type_named_flag(typer, arguments, "keepdims")
               ? with_axes_kept(typer, arguments->call->place, reduced, array, axes)
               : reduced;
}

static FbTerm reduce_as_called(FbTyper *typer, const FbCall *arguments, FbTerm array, const Folder *folder) {
    unsigned axes = fb_type_axes(typer, arguments, array.type->rank);
    return keep_axes_if_asked(typer, arguments,
                              reduce_axes(typer, arguments->call->place, array, axes, folder), array, axes);
}

static FbTerm greater_or_nan(FbTyper *typer, FbTerm left, FbTerm right) {
    return fb_term_extreme_or_nan(typer, left, FB_GT, right);
}

static FbTerm lesser_or_nan(FbTyper *typer, FbTerm left, FbTerm right) {
    return fb_term_extreme_or_nan(typer, left, FB_LT, right);
}

static Folder written_folder(FbTyper *typer, const FbCall *arguments, FbTerm array) {
    const FbType *element = array.type->element;
    FbTerm init = fb_term_assign(typer, fb_type_value(typer, arguments->positional.at[1]), element,
                                 "the array's element");
    return (Folder){FB_REDUCE_BLOCK, element, fb_term_pin(typer, init, NULL),
                    .written = arguments->positional.at[2]};
}

FbTerm fb_type_reduce(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = fb_type_array(typer, arguments, 0);
    Folder folder = written_folder(typer, arguments, array);
    /* These two need no order, since which zero or NaN a reduction gives is left open. */
    const FbBuiltin *named = folder.written->kind == FB_SYNTAX_NAME ? &folder.written->name->builtin : NULL;
    if (named && named->kind == FB_BUILTIN_FORMULA && fb_type_is_number(folder.type) &&
        fb_is_float(folder.type->scalar) &&
        (named->formula == FB_FORMULA_MAXIMUM || named->formula == FB_FORMULA_MINIMUM)) {
        folder.reduction = FB_REDUCE_COMMUTING_BLOCK;
        folder.combine = named->formula == FB_FORMULA_MAXIMUM ? greater_or_nan : lesser_or_nan;
    }
    return reduce_as_called(typer, arguments, array, &folder);
}

/* ---- Built-in reductions ---- */

static FbTerm type_numbers(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = fb_type_array(typer, arguments, 0);
    if (array.type->element->kind != FB_TYPE_SCALAR)
        fb_typer_fail(typer, arguments->call->place,
                      "`%s` takes an array of numbers or bools, not of %s; use `reduce`",
                      arguments->call->name->text, fb_typer_name(typer, array.type->element));
    return array;
}

static FbTerm both(FbTyper *typer, FbTerm left, FbTerm right) {
    return fb_calc(typer, left, FB_AND, right);
}

static FbTerm either(FbTyper *typer, FbTerm left, FbTerm right) {
    return fb_calc(typer, left, FB_OR, right);
}

static FbTerm added(FbTyper *typer, FbTerm left, FbTerm right) {
    return fb_calc(typer, left, FB_ADD, right);
}

/* The type in which a built-in reduction combines such elements. */
static const FbType *widened(const FbType *element) {
    return fb_is_narrow_float(element->scalar) ? fb_type_scalar(FB_F32) : element;
}

static FbScalar operand_type(FbScalar type) {
    return fb_scalar_size(type) >= 4 ? type : fb_is_float(type) ? FB_F32 : FB_I32;
}

static FbTerm converted(FbTyper *typer, FbPlace place, FbTerm term, FbScalar type) {
    FbBuiltin conversion = fb_builtin_named(fb_scalar_name(type));
    return fb_type_element(term.type)->scalar == type ? term
                                                      : fb_typer_apply(typer, place, &conversion, &term);
}

static Folder summing(const FbType *element) {
    bool keeps_type = fb_is_float(element->scalar) || element->scalar == FB_U64;
    return (Folder){FB_REDUCE_SUM, .type = keeps_type ? widened(element) : fb_type_scalar(FB_I64)};
}

/* A sum, min, max, any or all. The min of bools is whether all are true, and the max whether any is. */
FbTerm fb_type_total(FbTyper *typer, const FbCall *arguments) {
    const FbBuiltin *builtin = &arguments->call->name->builtin;
    FbPlace place = arguments->call->place;
    FbTerm array = type_numbers(typer, arguments);
    const FbType *element = array.type->element;
    bool is_min = builtin->primitive == FB_MIN;
    if (builtin->kind == FB_BUILTIN_TRUTH && element->scalar != FB_BOOL)
        fb_typer_fail(typer, place, "`%s` takes an array of bools, not of %s; compare it, as in `a != 0`",
                      builtin->name, fb_typer_name(typer, element));
    Folder folder = builtin->kind == FB_BUILTIN_SUM ? summing(element)
                    : element->scalar == FB_BOOL
                        ? (Folder){FB_REDUCE_COMMUTING_BLOCK, element,
                                   fb_term_number(place, FB_BOOL, (FbNumber){.u = is_min}),
                                   .combine = is_min ? both : either}
                        : (Folder){is_min ? FB_REDUCE_MIN : FB_REDUCE_MAX, .type = widened(element)};
    FbTerm total = reduce_as_called(typer, arguments, array, &folder);
    return builtin->kind == FB_BUILTIN_SUM ? total : converted(typer, place, total, element->scalar);
}

FbTerm fb_type_mean(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    FbTerm array = type_numbers(typer, arguments), count = fb_term_int(place, 1);
    unsigned axes = fb_type_axes(typer, arguments, array.type->rank);
    FbTerms shape = fb_shape_of(typer, array);
    for (int axis = 0; axis < shape.rank; axis++)
        count = axes >> axis & 1 ? fb_calc(typer, count, FB_MUL, shape.at[axis]) : count;
    Folder folder = summing(array.type->element);
    count = fb_term_cast(typer, count, folder.type->scalar == FB_F64 ? FB_F64 : FB_F32);
    FbTerm mean =
        fb_typer_binary(typer, place, FB_DIV, reduce_axes(typer, place, array, axes, &folder), count);
    return keep_axes_if_asked(typer, arguments, mean, array, axes);
}

/* Of two pairs of a value and its index. The earlier wins a tie, so their order does not matter. */
static FbTerm better_pair(FbTyper *typer, FbTerm left, FbPrimitive better, FbTerm right) {
    FbTerm pairs[2][2];
    for (int part = 0; part < 2; part++) {
        pairs[0][part] = fb_term_pin(typer, fb_term_part(typer, left, part), NULL);
        pairs[1][part] = fb_term_pin(typer, fb_term_part(typer, right, part), NULL);
    }
    /* Only the values are compared, so that the next pair need not wait for the indices. */
    FbTerm wins = fb_term_pin(typer, fb_calc(typer, pairs[1][0], better, pairs[0][0]), NULL);
    pairs[0][1] = fb_calc_where(typer, fb_calc(typer, pairs[1][0], FB_EQ, pairs[0][0]),
                                fb_calc(typer, pairs[0][1], FB_MIN, pairs[1][1]), pairs[0][1]);
    for (int part = 0; part < 2; part++)
        pairs[0][part] = fb_calc_where(typer, wins, pairs[1][part], pairs[0][part]);
    return fb_term_tuple(typer, left.place, fb_arena_copy(typer->scratch, pairs[0], sizeof pairs[0]), 2);
}

static FbTerm lesser_pair(FbTyper *typer, FbTerm left, FbTerm right) {
    return better_pair(typer, left, FB_LT, right);
}

static FbTerm greater_pair(FbTyper *typer, FbTerm left, FbTerm right) {
    return better_pair(typer, left, FB_GT, right);
}

static FbTerm pair_of(FbTyper *typer, FbTerm value, FbTerm index) {
    return fb_term_tuple(typer, value.place,
                         fb_arena_copy(typer->scratch, (FbTerm[]){value, index}, 2 * sizeof value), 2);
}

FbTerm fb_type_arg_extreme(FbTyper *typer, const FbCall *arguments) {
    const FbBuiltin *builtin = &arguments->call->name->builtin;
    FbPlace place = arguments->call->place;
    FbTerm array = type_numbers(typer, arguments);
    int rank = array.type->rank, axis = fb_type_named_axis(typer, arguments, rank, -1), along = MAX(axis, 0);
    FbTerm line = axis < 0 ? merge_axes(typer, place, array, 0, rank) : array;
    FbTerms shape = fb_shape_of(typer, line);
    fb_typer_require(typer, place, fb_calc_int(typer, shape.at[along], FB_GT, 0), &(FbQuoted){0},
                     "`%s` has no elements to choose from", builtin->name);

    bool is_min = builtin->primitive == FB_MIN;
    FbScalar type = operand_type(array.type->element->scalar);
    FbTerm worst = fb_term_number(place, type, is_min ? fb_number_greatest(type) : fb_number_least(type));
    FbIndexBlock block;
    fb_open_block(typer, &block, place, &shape);
    FbTerm value = fb_term_cast(typer, fb_term_element(typer, line, &block.index), type);
    /* This makes a NaN the worst value. */
    value = fb_calc(typer, value, builtin->primitive, worst);
    FbTerm pairs = fb_close_elements(typer, &block, pair_of(typer, value, block.index.at[along]));
    Folder folder = {FB_REDUCE_COMMUTING_BLOCK, pairs.type->element,
                     pair_of(typer, worst, fb_term_int(place, INT32_MAX)),
                     .combine = is_min ? lesser_pair : greater_pair};
    FbTerm indices = fb_term_part(typer, fold(typer, FB_EXPR_REDUCE, place, pairs, along, &folder), 1);
    return keep_axes_if_asked(typer, arguments, indices, array, axis < 0 ? ~0U : 1U << axis);
}

static FbTerm total_to_broadcast(FbTyper *typer, FbPlace place, FbTerm array, unsigned axes,
                                 FbReduction reduction) {
    FbTerm total =
        reduce_axes(typer, place, array, axes, &(Folder){reduction, .type = widened(array.type->element)});
    return total.type->kind == FB_TYPE_ARRAY ? with_axes_kept(typer, place, total, array, axes) : total;
}

/* A softmax, or its logarithm. */
FbTerm fb_type_softmax(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    FbTerm array = type_numbers(typer, arguments);
    if (!fb_is_float(array.type->element->scalar))
        fb_typer_fail(typer, place, "`%s` takes an array of floats; convert with f32(a)",
                      arguments->call->name->text);
    int rank = array.type->rank;
    unsigned axes =
        fb_named_argument(arguments, "axis") ? fb_type_axes(typer, arguments, rank) : 1U << (rank - 1);
    FbTerm top = total_to_broadcast(typer, place, array, axes, FB_REDUCE_MAX);
    FbTerm shifted = fb_term_pin(typer, fb_typer_binary(typer, place, FB_SUB, array, top), NULL);
    FbTerm weights = fb_term_pin(typer, fb_typer_unary(typer, place, FB_EXP, shifted), NULL);
    FbTerm total = total_to_broadcast(typer, place, weights, axes, FB_REDUCE_SUM);
    return arguments->call->name->builtin.primitive == FB_LOG
               ? fb_typer_binary(typer, place, FB_SUB, shifted, fb_typer_unary(typer, place, FB_LOG, total))
               : fb_typer_binary(typer, place, FB_DIV, weights, total);
}

/* A scan, or a cumsum. */
FbTerm fb_type_scan(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    bool is_written = arguments->call->name->builtin.kind == FB_BUILTIN_SCAN;
    FbTerm array = is_written ? fb_type_array(typer, arguments, 0) : type_numbers(typer, arguments);
    Folder folder =
        is_written ? written_folder(typer, arguments, array) : (Folder){FB_REDUCE_BLOCK, .combine = added};
    if (!is_written) {
        FbScalar type = operand_type(array.type->element->scalar);
        array = converted(typer, place, array, type);
        folder.type = fb_type_scalar(type);
        folder.init = fb_term_number(place, type, (FbNumber){0});
    }
    int rank = array.type->rank;
    return fold(typer, FB_EXPR_SCAN, place, array, fb_type_named_axis(typer, arguments, rank, rank - 1),
                &folder);
}
