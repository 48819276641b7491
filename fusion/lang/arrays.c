/* Types the array operations. */
#include "fusion/lang/typer.h"

#include <inttypes.h>

static void require_host(FbTyper *typer, FbPlace place, const char *name) {
    if (typer->in_block)
        fb_typer_fail(typer, place,
                      "a block holds no array operation, and `%s` here works on whole arrays; compute it "
                      "before the block, or index the array",
                      name);
}

void fb_typer_count_array_operation(FbTyper *typer, FbPlace place, const char *name) {
    require_host(typer, place, name);
    if (++typer->array_operations > FB_MAX_ARRAY_OPERATIONS)
        fb_typer_fail(
            typer, place,
            "once functions are inlined, the program is past the limit of %d array operations; use a "
            "loop for repeated work",
            FB_MAX_ARRAY_OPERATIONS);
}

void fb_typer_require_same_rank(FbTyper *typer, FbPlace place, const FbType *a, const FbType *b) {
    if (a->rank != b->rank)
        fb_typer_fail(
            typer, place,
            "the arrays must agree in shape, but their ranks are %d and %d; to broadcast, index the "
            "smaller one inside a `map`",
            a->rank, b->rank);
}

FbTerm *fb_type_arrays(FbTyper *typer, const FbCall *arguments, int count) {
    const FbSyntax *call = arguments->call;
    FbTerm *arrays = fb_terms_new(typer, call->place, count);
    for (int i = 0; i < count; i++) {
        arrays[i] = fb_type_value(typer, arguments->positional.at[i]);
        if (arrays[i].type->kind != FB_TYPE_ARRAY)
            fb_typer_fail(typer, arguments->positional.at[i]->place, "`%s` takes an array here, not %s",
                          call->name->text, fb_typer_name(typer, arrays[i].type));
        fb_typer_require_same_rank(typer, call->place, arrays[0].type, arrays[i].type);
    }
    return arrays;
}

FbTerm *fb_type_extents(FbTyper *typer, const FbSyntax *list, int most, int *rank) {
    /* Extents written in place need no common type. */
    bool is_in_place = list->kind == FB_SYNTAX_LIST;
    FbTerm whole =
        is_in_place ? fb_term_nothing(list->place) : fb_term_pin(typer, fb_type_value(typer, list), NULL);
    if (!is_in_place && whole.type->kind != FB_TYPE_LIST)
        fb_typer_fail(typer, list->place, "extents are a list such as [n] or [h, w], not %s",
                      fb_typer_name(typer, whole.type));
    *rank = is_in_place ? list->children.count : whole.type->count;
    if (*rank > most)
        fb_typer_fail(typer, list->place, "there can be at most %d extents, not %d", most, *rank);
    FbTerm *extents = fb_terms_new(typer, list->place, *rank);
    for (int axis = 0; axis < *rank; axis++) {
        FbTerm extent = is_in_place ? fb_type_value(typer, fb_syntax_child(list, axis))
                                    : fb_term_part(typer, whole, axis);
        extents[axis] = fb_term_pin(typer, fb_term_integer(typer, extent, "an extent"), NULL);
    }
    return extents;
}

FbExpr *fb_typer_producer(FbTyper *typer, FbExprKind kind, FbPlace place, const FbTerm *operands, int count,
                          FbBlock block) {
    int rank = kind == FB_EXPR_NEW ? count : operands[0].type->rank;
    const FbType *type = fb_typer_array_type(typer, place, block.body->type, rank);
    return fb_typer_attach(typer, fb_typer_node(typer, kind, place, type, operands, count), &block, 1);
}

static const FbSyntax *block_of(const FbCall *arguments) {
    return arguments->positional.at[arguments->positional.count - 1];
}

static const FbType **elements_of(FbTyper *typer, const FbTerm *arrays, int count) {
    const FbType **elements = FB_NEW(typer->scratch, const FbType *, count);
    for (int i = 0; i < count; i++)
        elements[i] = arrays[i].type->element;
    return elements;
}

static FbExpr *type_new(FbTyper *typer, const FbCall *arguments) {
    int rank;
    FbTerm *extents = fb_type_extents(typer, arguments->positional.at[0], FB_MAX_RANK, &rank);
    FbBranch branch = fb_type_block(typer, block_of(arguments), NULL, 0, rank);
    return fb_typer_producer(typer, FB_EXPR_NEW, arguments->call->place, extents, rank,
                             fb_branch_close(typer, &branch));
}

static FbExpr *type_map(FbTyper *typer, const FbCall *arguments) {
    int count = arguments->positional.count - 1;
    FbTerm *arrays = fb_type_arrays(typer, arguments, count);
    FbBranch branch = fb_type_block(typer, block_of(arguments), elements_of(typer, arrays, count), count,
                                    arrays[0].type->rank);
    return fb_typer_producer(typer, FB_EXPR_MAP, arguments->call->place, arrays, count,
                             fb_branch_close(typer, &branch));
}

static FbExpr *type_zip(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    int count = arguments->positional.count;
    FbTerm *arrays = fb_type_arrays(typer, arguments, count);
    FbType form = {FB_TYPE_TUPLE, .count = count, .parts = elements_of(typer, arrays, count)};
    const FbType *type =
        fb_typer_array_type(typer, place, fb_typer_intern(typer, place, form), arrays[0].type->rank);
    return fb_typer_node(typer, FB_EXPR_ZIP, place, type, arrays, count);
}

static int type_axis(FbTyper *typer, const FbSyntax *syntax, const FbType *array) {
    FbTerm term = fb_term_integer(typer, fb_type_value(typer, syntax), "an axis");
    if (term.kind != FB_TERM_NUMBER)
        fb_typer_fail(typer, syntax->place, "an axis must be a constant");
    FbNumber axis = fb_term_known(typer, term).number;
    if (axis.u >= (uint64_t)array->rank)
        fb_typer_fail(typer, syntax->place, "%s has no axis %" PRId64 "; axes count from 0",
                      fb_typer_name(typer, array), axis.i);
    return (int)axis.u;
}

/* The operands are the array and perhaps an init. */
static FbExpr *build_reduction(FbTyper *typer, const FbCall *arguments, FbReduction reduction,
                               const FbTerm *operands, const FbType *type) {
    FbPlace place = arguments->call->place;
    const FbType *array = operands[0].type;
    int axis = arguments->named ? type_axis(typer, arguments->named, array) : -1;
    if (array->rank == 1)
        axis = -1;
    if (axis >= 0)
        type = fb_typer_array_type(typer, place, type, array->rank - 1);
    FbExpr *node =
        fb_typer_node(typer, FB_EXPR_REDUCE, place, type, operands, reduction == FB_REDUCE_BLOCK ? 2 : 1);
    node->reduction = reduction;
    node->index = axis;
    return node;
}

/* A reduce or a scan. */
static FbExpr *type_fold(FbTyper *typer, const FbCall *arguments) {
    FbTerm operands[2];
    operands[0] = *fb_type_arrays(typer, arguments, 1);
    const FbType *element = operands[0].type->element;
    operands[1] = fb_term_assign(typer, fb_type_value(typer, arguments->positional.at[1]), element,
                                 "the array's element");
    FbBranch branch = fb_type_block(typer, block_of(arguments), (const FbType *[]){element, element}, 2, 0);
    FbBlock block = fb_branch_close_as(typer, &branch, element, "the array's element");
    FbExpr *node =
        arguments->call->name->builtin.kind == FB_BUILTIN_SCAN
            ? fb_typer_node(typer, FB_EXPR_SCAN, arguments->call->place, operands[0].type, operands, 2)
            : build_reduction(typer, arguments, FB_REDUCE_BLOCK, operands, element);
    return fb_typer_attach(typer, node, &block, 1);
}

/* The min of bools is whether all are true, and the max whether any is. */
static FbExpr *reduce_bools(FbTyper *typer, const FbCall *arguments, FbTerm array, bool is_min) {
    FbPlace place = arguments->call->place;
    FbTerm operands[] = {array, fb_term_number(place, FB_BOOL, (FbNumber){.u = is_min})}, pair[2];
    FbBranch branch = fb_branch_new(typer, 2);
    for (int i = 0; i < 2; i++)
        pair[i] = fb_branch_add_param(typer, &branch, place, "element", array.type->element);
    branch.result = fb_typer_binary(typer, place, is_min ? FB_AND : FB_OR, pair[0], pair[1]);
    FbBlock block = fb_branch_close(typer, &branch);
    return fb_typer_attach(
        typer, build_reduction(typer, arguments, FB_REDUCE_BLOCK, operands, array.type->element), &block, 1);
}

/* A sum, min or max. */
static FbExpr *type_total(FbTyper *typer, const FbCall *arguments) {
    const FbBuiltin *builtin = &arguments->call->name->builtin;
    FbTerm *array = fb_type_arrays(typer, arguments, 1);
    const FbType *element = array->type->element;
    if (element->kind != FB_TYPE_SCALAR)
        fb_typer_fail(typer, arguments->call->place,
                      "`%s` takes an array of numbers or bools, not of %s; use `reduce`", builtin->name,
                      fb_typer_name(typer, element));
    if (builtin->kind == FB_BUILTIN_SUM) {
        bool keeps_type = fb_is_float(element->scalar) || element->scalar == FB_U64;
        return build_reduction(typer, arguments, FB_REDUCE_SUM, array,
                               keeps_type ? element : fb_type_scalar(FB_I64));
    }
    bool is_min = builtin->primitive == FB_MIN;
    if (element->scalar == FB_BOOL)
        return reduce_bools(typer, arguments, *array, is_min);
    return build_reduction(typer, arguments, is_min ? FB_REDUCE_MIN : FB_REDUCE_MAX, array, element);
}

static FbExpr *type_select(FbTyper *typer, const FbCall *arguments) {
    FbPlace place = arguments->call->place;
    FbTerm *array = fb_type_arrays(typer, arguments, 1);
    FbBranch branch = fb_type_block(typer, block_of(arguments), &array->type->element, 1, array->type->rank);
    FbBlock block =
        fb_branch_close_as(typer, &branch, fb_type_scalar(FB_BOOL), "the result of select's block");
    const FbType *type = fb_typer_array_type(typer, place, array->type->element, 1);
    return fb_typer_attach(typer, fb_typer_node(typer, FB_EXPR_SELECT, place, type, array, 1), &block, 1);
}

static FbExpr *type_keep(FbTyper *typer, const FbCall *arguments) {
    FbTerm *array = fb_type_arrays(typer, arguments, 1);
    return fb_typer_node(typer, FB_EXPR_KEEP, arguments->call->place, array->type, array, 1);
}

static FbExpr *type_size(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = fb_type_value(typer, arguments->positional.at[0]);
    if (!array.type->rank)
        fb_typer_fail(typer, array.place, "`size` takes an array, not %s", fb_typer_name(typer, array.type));
    int axis =
        arguments->positional.count > 1 ? type_axis(typer, arguments->positional.at[1], array.type) : -1;
    FbExpr *node = fb_typer_node(typer, FB_EXPR_SIZE, arguments->call->place,
                                 fb_type_scalar(axis < 0 ? FB_I64 : FB_I32), &array, 1);
    node->index = axis;
    while (fb_expr_projects_array(node->operands[0]))
        node->operands[0] = node->operands[0]->operands[0];
    return node;
}

FbTerm fb_type_array_operation(FbTyper *typer, const FbCall *arguments) {
    static FbExpr *(*const typers[])(FbTyper *, const FbCall *) = {
        [FB_BUILTIN_PRIMITIVE] = type_total, [FB_BUILTIN_NEW] = type_new,
        [FB_BUILTIN_MAP] = type_map,         [FB_BUILTIN_STENCIL] = fb_type_stencil,
        [FB_BUILTIN_REDUCE] = type_fold,     [FB_BUILTIN_SCAN] = type_fold,
        [FB_BUILTIN_SELECT] = type_select,   [FB_BUILTIN_ZIP] = type_zip,
        [FB_BUILTIN_SUM] = type_total,       [FB_BUILTIN_KEEP] = type_keep,
        [FB_BUILTIN_SIZE] = type_size,
    };
    const FbBuiltin *builtin = &arguments->call->name->builtin;
    if (builtin->kind == FB_BUILTIN_ZIP)
        require_host(typer, arguments->call->place, builtin->name);
    else if (builtin->kind != FB_BUILTIN_SIZE)
        fb_typer_count_array_operation(typer, arguments->call->place, builtin->name);
    return fb_term_of(typer, typers[builtin->kind](typer, arguments));
}
