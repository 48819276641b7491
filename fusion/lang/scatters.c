/* Types scatters, assignments through arrays of indices, and the histograms that are built from them. */
#include "fusion/lang/shapes.h"

#include <math.h>
#include <string.h>

/* A scatter whose node is yet to be made. */
typedef struct {
    FbPlace place;
    FbTerm target;  /* Pinned. */
    FbTerms domain; /* The shape of the indices, then the target's remaining axes. */
    int index_rank; /* How many of those axes are the indices'. */
    bool skips_outside;
    FbReduction reduction;
    FbBlock blocks[FB_SCATTER_BLOCKS];
} Scatter;

static FbTerm finish_scatter(FbTyper *typer, const Scatter *scatter) {
    FbTerm operands[1 + FB_MAX_RANK] = {scatter->target};
    memcpy(operands + 1, scatter->domain.at, sizeof scatter->domain.at);
    FbExpr *node = fb_typer_node(typer, FB_EXPR_SCATTER, scatter->place, scatter->target.type, operands,
                                 1 + scatter->domain.rank);
    node->index = scatter->index_rank;
    node->skips_outside = scatter->skips_outside;
    node->reduction = scatter->reduction;
    int count = FB_SCATTER_COMBINER + (scatter->blocks[FB_SCATTER_COMBINER].body != NULL);
    return fb_term_of(typer, fb_typer_attach(typer, node, scatter->blocks, count));
}

/* ---- Where the updates go, and what they bring ---- */

/* The target's axes that one index picks along. */
static int count_indexed_axes(FbTyper *typer, FbTerm target, FbTerm indices) {
    const FbType *index = indices.type->element;
    int count = index->kind == FB_TYPE_TUPLE ? index->count : 1;
    for (int i = 0; i < count; i++)
        if (!fb_type_is_integer(index->kind == FB_TYPE_TUPLE ? index->parts[i] : index))
            fb_typer_fail(typer, indices.place,
                          "indices must be integers or tuples of them, but this is %s%s",
                          fb_typer_name(typer, indices.type),
                          index == fb_type_scalar(FB_BOOL) ? "; to assign by a mask, use `where`" : "");
    if (count > target.type->rank)
        fb_typer_fail(typer, indices.place, "%s takes at most %d %s, but each of these has %d",
                      fb_typer_name(typer, target.type), target.type->rank,
                      target.type->rank == 1 ? "index" : "indices", count);
    return count;
}

/* Leaves `block` open, and gives the element of `array`, which has the domain's first axes. */
static FbTerm open_over(FbTyper *typer, FbIndexBlock *block, const Scatter *scatter, FbTerm array) {
    fb_open_block(typer, block, scatter->place, &scatter->domain);
    FbTerms index = block->index;
    index.rank = array.type->rank;
    return fb_term_element(typer, array, &index);
}

static Scatter start_scatter(FbTyper *typer, FbPlace place, FbTerm target, FbTerm indices) {
    Scatter scatter = {place, target, fb_shape_of(typer, indices), .index_rank = indices.type->rank};
    FbTerms shape = fb_shape_of(typer, target);
    for (int axis = count_indexed_axes(typer, target, indices); axis < shape.rank; axis++)
        fb_terms_add(typer, &scatter.domain, shape.at[axis]);
    FbIndexBlock block;
    FbTerm index = open_over(typer, &block, &scatter, indices);
    scatter.blocks[FB_SCATTER_INDEX] = fb_close_block(typer, &block, index);
    return scatter;
}

/* `values` is pinned. Each is assigned to `type`, if that is given. */
static void add_values(FbTyper *typer, Scatter *scatter, FbTerm values, const FbType *type) {
    FbTerms from = {0};
    if (values.type->kind == FB_TYPE_ARRAY) {
        from = fb_shape_of(typer, values);
        fb_require_stretch(typer, values.place, &from, &scatter->domain);
    }
    FbIndexBlock block;
    fb_open_block(typer, &block, scatter->place, &scatter->domain);
    FbTerms index = fb_stretched_index(typer, &from, &block.index);
    FbTerm value = from.rank ? fb_term_element(typer, values, &index) : values;
    value.place = values.place;
    if (!value.type->can_be_element)
        fb_typer_fail(typer, value.place, "the values must be an array or one element, not %s",
                      fb_typer_name(typer, value.type));
    scatter->blocks[FB_SCATTER_VALUE] = fb_close_block(
        typer, &block, type ? fb_term_assign(typer, value, type, "the array's element") : value);
}

static FbTerm type_pinned(FbTyper *typer, const FbSyntax *syntax) {
    FbTerm term = fb_term_pin(typer, fb_type_value(typer, syntax), NULL);
    term.place = syntax->place;
    return term;
}

static FbTerm type_array(FbTyper *typer, const FbCall *arguments, int position) {
    FbTerm array = fb_type_array(typer, arguments, position);
    array.place = arguments->positional.at[position]->place;
    return array;
}

static bool skips_outside(FbTyper *typer, const FbCall *arguments) {
    const FbSyntax *rule = fb_named_argument(arguments, "outside");
    if (rule && (rule->kind != FB_SYNTAX_NAME || strcmp(rule->name->text, "skip") != 0))
        fb_typer_fail(typer, rule->place,
                      "`outside:` can only be `skip`; without it, an index out of range is an error");
    return rule;
}

/* ---- Scatters ---- */

/* A block that only adds its two params, or takes their min or max, can be applied in any grouping. */
static FbReduction recognise(const FbBlock *block) {
    const FbExpr *result = block->body;
    if (result->kind != FB_EXPR_PRIMITIVE || result->operand_count != 2)
        return FB_REDUCE_BLOCK;
    unsigned used = 0;
    for (int i = 0; i < 4; i++)
        if (result->operands[i / 2]->kind == FB_EXPR_VARIABLE &&
            result->operands[i / 2]->variable == block->params[i % 2])
            used |= 1U << i % 2;
    return used != 3                     ? FB_REDUCE_BLOCK
           : result->primitive == FB_ADD ? FB_REDUCE_SUM
           : result->primitive == FB_MIN ? FB_REDUCE_MIN
           : result->primitive == FB_MAX ? FB_REDUCE_MAX
                                         : FB_REDUCE_BLOCK;
}

FbTerm fb_type_scatter(FbTyper *typer, const FbCall *arguments) {
    FbTerm target = type_array(typer, arguments, 0), indices = type_array(typer, arguments, 1);
    FbTerm values = type_pinned(typer, arguments->positional.at[2]);
    const FbType *element = target.type->element;
    const FbSyntax *written = arguments->positional.count > 3 ? arguments->positional.at[3] : NULL;
    Scatter scatter = start_scatter(typer, arguments->call->place, target, indices);
    scatter.skips_outside = skips_outside(typer, arguments);
    /* A block may fold values of another kind into its elements, such as numbers into a sum and a count. */
    bool keeps_type = written && fb_type_element(values.type)->kind != element->kind;
    add_values(typer, &scatter, values, keeps_type ? NULL : element);
    if (!written)
        return finish_scatter(typer, &scatter);
    const FbType *params[] = {element, scatter.blocks[FB_SCATTER_VALUE].body->type};
    FbBranch branch = fb_type_block(typer, written, params, 2, 0);
    FbBlock combiner = fb_branch_close_as(typer, &branch, element, "the array's element");
    scatter.reduction = recognise(&combiner);
    if (scatter.reduction == FB_REDUCE_BLOCK)
        scatter.blocks[FB_SCATTER_COMBINER] = combiner;
    return finish_scatter(typer, &scatter);
}

/* ---- Arrays as indices ---- */

bool fb_any_is_array(const FbTerm *terms, int count) {
    return count && (terms->type->kind == FB_TYPE_ARRAY || fb_any_is_array(terms + 1, count - 1));
}

/* Broadcasts the indices against each other, into an array of tuples. */
static FbTerm zip_indices(FbTyper *typer, FbPlace place, const FbTerm *indices, int count) {
    if (count == 1)
        return fb_term_pin(typer, *indices, NULL);
    FbTerm *arrays = fb_terms_new(typer, place, count), *parts = fb_terms_new(typer, place, count);
    FbBranch branch = fb_branch_new(typer, count);
    int array_count = 0;
    for (int i = 0; i < count; i++) {
        parts[i] = fb_term_pin(typer, indices[i], NULL);
        if (parts[i].type->kind == FB_TYPE_ARRAY) {
            arrays[array_count++] = parts[i];
            parts[i] = fb_branch_add_param(typer, &branch, indices[i].place, "index", parts[i].type->element);
        }
        parts[i] = fb_term_integer(typer, parts[i], "an index");
    }
    branch.result = fb_term_tuple(typer, place, parts, count);
    FbBlock block = fb_branch_close(typer, &branch);
    return fb_term_pin(
        typer, fb_term_of(typer, fb_typer_producer(typer, FB_EXPR_MAP, place, arrays, array_count, block)),
        NULL);
}

FbTerm fb_term_picked(FbTyper *typer, FbPlace place, FbTerm array, const FbTerm *indices, int count) {
    FbTerm picks = zip_indices(typer, place, indices, count);
    FbTerms shape = fb_shape_of(typer, picks), from = fb_shape_of(typer, array);
    for (int axis = count_indexed_axes(typer, array, picks); axis < from.rank; axis++)
        fb_terms_add(typer, &shape, from.at[axis]);
    FbIndexBlock block;
    FbTerm pick =
        fb_term_pin(typer, open_over(typer, &block, &(Scatter){place, .domain = shape}, picks), NULL);
    for (int axis = 0; axis < from.rank; axis++)
        from.at[axis] =
            axis < count ? fb_term_part(typer, pick, axis) : block.index.at[axis + shape.rank - from.rank];
    FbTerm element = fb_term_element(typer, array, &from);
    element.node->stays_inside = false;
    element.node->place = place;
    return fb_close_array(typer, &block, element);
}

FbTerm fb_term_scattered(FbTyper *typer, FbPlace place, FbTerm array, const FbTerm *indices, int count,
                         FbTerm values) {
    Scatter scatter = start_scatter(typer, place, array, zip_indices(typer, place, indices, count));
    add_values(typer, &scatter, values, array.type->element);
    return finish_scatter(typer, &scatter);
}

/* ---- Histograms ---- */

/* Adds the weights, or ones, to `bins` zeros. The caller gives it the block that picks the bin. */
static Scatter start_counting(FbTyper *typer, const FbCall *arguments, FbTerm array, FbTerm bins) {
    FbPlace place = arguments->call->place;
    const FbSyntax *syntax = fb_named_argument(arguments, "weights");
    FbTerm weights = syntax ? type_pinned(typer, syntax) : fb_term_int(place, 1);
    const FbType *type = fb_type_element(weights.type);
    if (!fb_type_is_number(type))
        fb_typer_fail(typer, weights.place, "weights must be numbers, but this is %s",
                      fb_typer_name(typer, weights.type));
    /* No array has more elements than an i32 can count. Weights add up as in `sum`. */
    if (syntax && fb_type_is_integer(type) && type->scalar != FB_U64)
        type = fb_type_scalar(FB_I64);
    if (fb_is_narrow_float(type->scalar))
        type = fb_type_scalar(FB_F32);
    FbIndexBlock block;
    fb_open_block(typer, &block, place, &(FbTerms){1, {bins}});
    FbTerm zeros = fb_close_array(typer, &block, fb_term_number(place, type->scalar, (FbNumber){0}));
    Scatter scatter = {place, fb_term_pin(typer, zeros, NULL), fb_shape_of(typer, array), array.type->rank,
                       .reduction = FB_REDUCE_SUM};
    add_values(typer, &scatter, weights, type);
    return scatter;
}

static FbTerm type_bin_count(FbTyper *typer, const FbCall *arguments, int least) {
    FbTerm written = type_pinned(typer, arguments->positional.at[1]);
    FbTerm bins = fb_term_pin(typer, fb_term_integer(typer, written, "the number of bins"), NULL);
    fb_typer_require(typer, written.place, fb_calc_int(typer, bins, FB_GE, least), &(FbQuoted){{bins}, 1},
                     "`%s` cannot have {} bins", arguments->call->name->text);
    return bins;
}

FbTerm fb_type_bincount(FbTyper *typer, const FbCall *arguments) {
    FbTerm indices = type_array(typer, arguments, 0);
    if (!fb_type_is_integer(indices.type->element))
        fb_typer_fail(typer, indices.place,
                      "`bincount` takes an array of integers, not of %s; use `histogram`",
                      fb_typer_name(typer, indices.type->element));
    Scatter scatter = start_counting(typer, arguments, indices, type_bin_count(typer, arguments, 0));
    scatter.skips_outside = skips_outside(typer, arguments);
    FbIndexBlock block;
    FbTerm index = open_over(typer, &block, &scatter, indices);
    scatter.blocks[FB_SCATTER_INDEX] = fb_close_block(typer, &block, index);
    return finish_scatter(typer, &scatter);
}

/* Edge k is `low + k * step`, worked out in the type of those and then rounded to `compared`. Those are
 * NumPy's steps, so a value on an edge falls on the same side. */
typedef struct {
    FbScalar compared;
    FbTerm bins, low, high, step;
    FbTerm origin, bins_a_unit; /* For a guess at the nearest edge, which may be in a narrower type. */
} Edges;

static FbTerm converted(FbTyper *typer, FbTerm term, FbScalar type) {
    return fb_term_pin(typer, fb_term_cast(typer, term, type), NULL);
}

static FbTerm real_like(FbTerm like, double number) {
    return fb_term_number(like.place, like.type->scalar, (FbNumber){.f = number});
}

/* f32 is much quicker. It guesses well enough if a bin is many of its steps wide, and gives the same edges if
 * they are round numbers. */
static void narrow_known_edges(FbTyper *typer, Edges *edges) {
    const int precise_bits = 18, greatest_exponent = 100;
    if (edges->compared != FB_F32 || edges->step.kind != FB_TERM_NUMBER ||
        edges->low.kind != FB_TERM_NUMBER || edges->high.kind != FB_TERM_NUMBER)
        return;
    double low = edges->low.number.f, step = edges->step.number.f;
    int exponent = 0;
    frexp(fmax(fabs(low), fabs(edges->high.number.f)), &exponent);
    double grain = ldexp(1, exponent - precise_bits);
    if (!(step >= grain) || ABS(exponent) > greatest_exponent)
        return;
    edges->origin = converted(typer, edges->origin, FB_F32);
    edges->bins_a_unit = converted(typer, edges->bins_a_unit, FB_F32);
    if (fmod(low, grain) == 0 && fmod(step, grain) == 0) {
        edges->low = edges->origin;
        edges->step = converted(typer, edges->step, FB_F32);
    }
}

static Edges type_edges(FbTyper *typer, const FbCall *arguments, FbScalar data) {
    data = fb_is_narrow_float(data) ? FB_F32 : data;
    Edges edges = {data == FB_F32 ? FB_F32 : FB_F64, .bins = type_bin_count(typer, arguments, 1)};
    FbScalar type = FB_F64;
    FbTerm ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = type_pinned(typer, arguments->positional.at[2 + i]);
        if (!fb_type_is_number(ends[i].type))
            fb_typer_fail(typer, ends[i].place, "an end of the range must be a number, not %s",
                          fb_typer_name(typer, ends[i].type));
        type = data == FB_F32 && !ends[i].is_constant && ends[i].type->scalar == FB_F32 ? FB_F32 : type;
    }
    FbTerm low = converted(typer, ends[0], type), high = converted(typer, ends[1], type);
    FbTerm span = fb_calc(typer, high, FB_SUB, low);
    fb_typer_require(typer, ends[0].place,
                     fb_calc(typer, fb_calc_int(typer, span, FB_GE, 0), FB_AND,
                             fb_calc(typer, span, FB_LT, real_like(span, INFINITY))),
                     &(FbQuoted){0}, "a histogram's range must be finite, and go from low to high");
    FbTerm margin =
        fb_calc_where(typer, fb_calc_int(typer, span, FB_EQ, 0), real_like(span, 0.5), real_like(span, 0));
    edges.low = edges.origin = fb_calc(typer, low, FB_SUB, margin);
    edges.high = fb_calc(typer, high, FB_ADD, margin);
    span = fb_calc(typer, edges.high, FB_SUB, edges.low);
    edges.step = fb_calc(typer, span, FB_DIV, converted(typer, edges.bins, type));
    edges.bins_a_unit = fb_calc(typer, converted(typer, edges.bins, type), FB_DIV, span);
    narrow_known_edges(typer, &edges);
    return edges;
}

/* A value lies in one of the two bins beside the nearest edge. Gives -1 outside the range, and for NaN. */
static FbTerm find_bin(FbTyper *typer, const Edges *edges, FbTerm value) {
    FbScalar type = edges->low.type->scalar;
    value = converted(typer, value, edges->compared);
    FbTerm offset =
        fb_calc(typer, converted(typer, value, edges->origin.type->scalar), FB_SUB, edges->origin);
    FbTerm guess =
        fb_calc(typer, fb_calc(typer, offset, FB_MUL, edges->bins_a_unit), FB_ADD, real_like(offset, 0.5));
    FbTerm last = fb_calc_int(typer, converted(typer, edges->bins, FB_I32), FB_SUB, 1);
    FbTerm nearest = fb_calc(typer, converted(typer, guess, FB_I32), FB_MIN, last);
    FbTerm edge = fb_calc(typer, fb_calc(typer, converted(typer, nearest, type), FB_MUL, edges->step), FB_ADD,
                          edges->low);
    FbTerm is_before = fb_calc(typer, value, FB_LT, converted(typer, edge, edges->compared));
    FbTerm is_inside =
        fb_calc(typer, fb_calc(typer, value, FB_GE, converted(typer, edges->low, edges->compared)), FB_AND,
                fb_calc(typer, value, FB_LE, converted(typer, edges->high, edges->compared)));
    return fb_calc_where(typer, is_inside,
                         fb_calc(typer, nearest, FB_SUB, converted(typer, is_before, FB_I32)),
                         fb_term_int(value.place, -1));
}

FbTerm fb_type_histogram(FbTyper *typer, const FbCall *arguments) {
    FbTerm array = type_array(typer, arguments, 0);
    if (!fb_type_is_number(array.type->element))
        fb_typer_fail(typer, array.place, "`histogram` takes an array of numbers, not of %s",
                      fb_typer_name(typer, array.type->element));
    Edges edges = type_edges(typer, arguments, array.type->element->scalar);
    Scatter scatter = start_counting(typer, arguments, array, edges.bins);
    scatter.skips_outside = true;
    FbIndexBlock block;
    FbTerm bin = find_bin(typer, &edges, open_over(typer, &block, &scatter, array));
    scatter.blocks[FB_SCATTER_INDEX] = fb_close_block(typer, &block, bin);
    return finish_scatter(typer, &scatter);
}
