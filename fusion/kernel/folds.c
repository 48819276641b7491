/* Reductions within a lane, and then across the lanes. */
#include "fusion/kernel/folds.h"

#include "fusion/kernel/axis_reductions.h"
#include "fusion/kernel/evaluate.h"

FbValues fb_move_lanes(FbKernelBuilder *k, FbNodeKind kind, FbValues values, int bit) {
    values = fb_values(k->b, values.at, values.count);
    for (int i = 0; i < values.count; i++) {
        FbNode pattern = {.kind = kind, .lane_bit = bit, .operands = {&values.at[i], 1, 0}};
        values.at[i] = fb_shared(k->b, k->b->region, &pattern, values.at[i]->type, false);
    }
    return values;
}

FbValue *fb_votes(FbKernelBuilder *k, FbValue *condition) {
    return fb_node_add_result(k->b, fb_effect(k, FB_NODE_VOTES, &condition, 1), FB_I32, false);
}

FbValue *fb_pack(FbKernelBuilder *k, FbValues lists, FbValue *count, FbValue *condition, FbValues values) {
    for (int i = 0; i < lists.count; i++)
        fb_effect(k, FB_NODE_PACK, (FbValue *[]){lists.at[i], count, condition, values.at[i]}, 4);
    return fb_exact(k->b, count, FB_ADD, fb_votes(k, condition));
}

static FbValues choose_by_lane(FbKernelBuilder *k, int bit, FbValues if_set, FbValues if_clear) {
    FbValue *is_set = fb_with(k->b, fb_with(k->b, fb_lane(k), FB_AND, bit), FB_NE, 0);
    FbValues chosen = fb_values(k->b, if_set.at, if_set.count);
    for (int i = 0; i < chosen.count; i++)
        chosen.at[i] = fb_where(k->b, is_set, if_set.at[i], if_clear.at[i]);
    return chosen;
}

/* Combines neighbours at the distance `bit`, in two vectors that are `apart` lanes apart. Each has half as
 * many results, so the first takes them all: the second's go where `bit` is set, and it need not be computed.
 */
static FbValues merge_vectors(FbKernelBuilder *k, const FbMonoid *monoid, FbValues values, int bit,
                              int apart) {
    FbValues second = fb_move_lanes(k, FB_NODE_SWAP, values, apart);
    FbValues left = choose_by_lane(k, bit, fb_move_lanes(k, FB_NODE_SWAP, second, bit), values);
    return fb_combine(k, monoid, left,
                      choose_by_lane(k, bit, second, fb_move_lanes(k, FB_NODE_SWAP, values, bit)));
}

static FbValues with_partner(FbKernelBuilder *k, const FbMonoid *monoid, FbValues values, int bit) {
    return fb_combine(k, monoid, values, fb_move_lanes(k, FB_NODE_SWAP, values, bit));
}

/* Neighbours first: within the machine's vectors, and then from one to the next. */
static FbValues across_lanes_in_order(FbKernelBuilder *k, const FbMonoid *monoid, FbValues values) {
    int width = MIN(k->schedule->target->vector_width, k->lanes), merged = MIN(k->lanes / width, width);
    for (int bit = 1; bit < width; bit *= 2)
        values = bit < merged ? merge_vectors(k, monoid, values, bit, bit * width)
                              : with_partner(k, monoid, values, bit);
    for (int bit = 1; bit < k->lanes / width; bit *= 2)
        values = with_partner(k, monoid, values, bit < merged ? bit : bit * width);
    return values;
}

static FbValues across_lanes(FbKernelBuilder *k, const FbMonoid *monoid, FbValues values) {
    if (monoid->keeps_order)
        values = across_lanes_in_order(k, monoid, values);
    /* Halves first needs fewer shuffles. */
    for (int bit = k->lanes / 2; !monoid->keeps_order && bit; bit /= 2)
        values = with_partner(k, monoid, values, bit);
    return k->lanes > 1 ? fb_move_lanes(k, FB_NODE_FIRST, values, 0) : values;
}

FbValues fb_scan_lanes(FbKernelBuilder *k, const FbMonoid *monoid, FbValues values) {
    for (int bit = 1; bit < k->lanes; bit *= 2) {
        FbValues lower_half = fb_move_lanes(k, FB_NODE_MIDDLE, values, bit);
        FbBranch in_upper_half = fb_if(k->b, fb_with(k->b, fb_with(k->b, fb_lane(k), FB_AND, bit), FB_NE, 0));
        values = fb_merge(k->b, &in_upper_half, fb_combine(k, monoid, lower_half, values), values);
    }
    return values;
}

FbValues fb_last_lane(FbKernelBuilder *k, FbValues values) {
    return fb_move_lanes(k, FB_NODE_FIRST, fb_move_lanes(k, FB_NODE_MIDDLE, values, k->lanes), 0);
}

FbFold fb_fold_start(FbKernelBuilder *k, FbMonoid monoid, int64_t most_elements) {
    FbFold fold = {.monoid = monoid, .in_cells = fb_narrow_monoid(k, &monoid, most_elements)};
    for (int i = 0; i < monoid.folds.count; i++) {
        FbMonoid factor = fb_factor(&fold.in_cells, i);
        fb_extend(k, &fold.cells, fb_cells(k, factor.neutral, !factor.keeps_order));
    }
    return fold;
}

void fb_fold_add(FbKernelBuilder *k, const FbFold *fold, FbValues element) {
    element = fb_convert_like(k, element, fold->in_cells.neutral);
    for (int i = 0; i < fold->monoid.folds.count; i++) {
        FbMonoid factor = fb_factor(&fold->in_cells, i);
        FbValues own = fb_factor_values(&factor, element), cells = fb_factor_values(&factor, fold->cells);
        own = factor.keeps_order ? across_lanes(k, &factor, own) : own;
        fb_set(k, cells, fb_combine(k, &factor, fb_get(k, cells), own));
    }
}

static FbValues lane_totals(FbKernelBuilder *k, const FbFold *fold) {
    return fb_convert_like(k, fb_get(k, fold->cells), fold->monoid.neutral);
}

FbValues fb_fold_take(FbKernelBuilder *k, const FbFold *fold) {
    FbValues totals = lane_totals(k, fold);
    fb_set(k, fold->cells, fold->in_cells.neutral);
    return totals;
}

FbValues fb_fold_finish(FbKernelBuilder *k, const FbFold *fold) {
    FbValues total = {0}, of_lanes = lane_totals(k, fold);
    for (int i = 0; i < fold->monoid.folds.count; i++) {
        FbMonoid factor = fb_factor(&fold->monoid, i);
        FbValues own = fb_factor_values(&factor, of_lanes);
        fb_extend(k, &total, factor.keeps_order ? own : across_lanes(k, &factor, own));
    }
    return total;
}

typedef struct {
    const FbFold *fold;
    FbElements elements;
    void *data;
} FoldWalk;

static void fold_vector(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active,
                        void *data) {
    (void)offset;
    const FoldWalk *walk = data;
    FbBranch branch = fb_if(k->b, active);
    fb_fold_add(k, walk->fold,
                fb_merge(k->b, &branch, walk->elements(k, at, walk->data), walk->fold->monoid.neutral));
}

void fb_fold_walk(FbKernelBuilder *k, const FbSpan *span, const FbFold *fold, FbElements elements,
                  void *data) {
    FbSpan own = *span;
    own.is_unordered = !fold->monoid.keeps_order;
    fb_walk(k, &own, fold_vector, &(FoldWalk){fold, elements, data});
}

static FbValues fold_run(FbKernelBuilder *k, const FbSpan *span, const FbMonoid *monoid,
                         int64_t most_elements, FbElements elements, void *data) {
    FbFold fold = fb_fold_start(k, *monoid, most_elements);
    fb_fold_walk(k, span, &fold, elements, data);
    return fb_fold_finish(k, &fold);
}

static FbValues fold_long_span(FbKernelBuilder *k, const FbSpan *span, const FbMonoid *monoid,
                               int64_t most_elements, FbElements elements, void *data) {
    FbBuilder *b = k->b;
    int64_t length = (int64_t)fb_accurate_run(monoid) * k->lanes;
    if (!monoid->folds.count || span->length->greatest <= length)
        return fold_run(k, span, monoid, most_elements, elements, data);
    FbValues cascade = fb_cells(k, fb_cascade_start(k, monoid, span->length->greatest / length), false);
    FbValue *offset = fb_for(b, fb_int(b, 0), span->length, length);
    FbSpan run = *span;
    run.begin = fb_binary(b, span->begin, FB_ADD, offset);
    run.length = fb_with(b, fb_binary(b, span->length, FB_SUB, offset), FB_MIN, length);
    FbValues own = fold_run(k, &run, monoid, most_elements, elements, data);
    fb_set(k, cascade,
           fb_cascade_add(k, monoid, fb_get(k, cascade), own, fb_with(b, offset, FB_DIV, length)));
    fb_end_for(b);
    return fb_cascade_total(k, monoid, fb_get(k, cascade));
}

FbValues fb_fold_span(FbKernelBuilder *k, const FbSpan *span, const FbMonoid *monoid, FbElements elements,
                      void *data) {
    return fold_long_span(k, span, monoid, FB_MOST_IN_A_LANE, elements, data);
}

typedef struct {
    const FbPart *part;
    FbPosition at;
    int planes;
} NarrowRows;

static FbValues narrow_row(FbKernelBuilder *k, const FbPosition *along, void *data) {
    NarrowRows *rows = data;
    FbValues elements = {0};
    for (int plane = 0; plane < rows->planes; plane++) {
        fb_set_index(&rows->at, rows->part->vertex->result_rank - 1, fb_int(k->b, plane));
        FbPosition own = fb_along_axis(k, rows->part, &rows->at, along->index[0]);
        fb_extend(k, &elements, fb_evaluate_block(k, rows->part, &own));
    }
    return elements;
}

FbValues fb_reduce_narrow_rows(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *begin,
                               FbValue *length) {
    const FbVertex *vertex = part->vertex;
    NarrowRows rows = {part, *at, (int)vertex->result_extents[vertex->result_rank - 1]->number.i};
    FbMonoid one = fb_monoid_of(k, part), all = fb_repeat_monoid(k, &one, rows.planes);
    return fb_fold_span(k, &(FbSpan){.begin = begin, .length = length, .is_plain = true}, &all, narrow_row,
                        &rows);
}

static FbValues load_partials(FbKernelBuilder *k, const FbPosition *at, void *partials) {
    return fb_load_imported(k, *(const FbValues *)partials, at->index[0]);
}

FbValues fb_fold_partials(FbKernelBuilder *k, const FbMonoid *monoid, FbValues partials, FbValue *first,
                          FbValue *length) {
    return fold_long_span(k, &(FbSpan){.begin = first, .length = length, .is_plain = true}, monoid, INT64_MAX,
                          load_partials, &partials);
}
