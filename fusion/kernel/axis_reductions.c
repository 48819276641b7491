/* Goes along a reduction's axis in a loop, written out, or with the lanes that are idle outside a walk. */
#include "fusion/kernel/axis_reductions.h"

#include "fusion/kernel/evaluate.h"
#include "fusion/kernel/folds.h"
#include "fusion/kernel/windows.h"

FbPosition fb_along_axis(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *index) {
    const FbNode *node = part->vertex->node;
    int reduced = node->fold.axis;
    bool stays_in_frame =
        reduced == k->layout->rank && fb_has_planes(k->layout, node->operands.at, node->rank);
    FbPosition own = {.frame = stays_in_frame ? at->frame : NULL};
    for (int axis = 0; axis < node->rank; axis++) {
        int from = axis - (axis > reduced);
        if (axis == reduced)
            fb_set_index(&own, axis, fb_assume(k->b, index, fb_import(k, node->operands.at[axis]), 0, 0));
        else
            own.index[axis] = at->index[from];
        if (axis != reduced)
            own.in_tile[axis] = own.frame == at->frame ? at->in_tile[from] : at->index[from];
    }
    return own;
}

typedef struct {
    FbHoistLimits limits;
    const FbPart *part;
    const FbPosition *at;
    FbValues neutral; /* It has the types that the total is kept in. */
    bool is_guarded;  /* By a branch in place of a loop, out of which nothing may move. */
} AxisFold;

static FbValues element_on_axis(FbKernelBuilder *k, FbValue *index, void *data) {
    const AxisFold *fold = data;
    FbPosition own = fb_along_axis(k, fold->part, fold->at, index);
    return fb_convert_like(
        k, fb_evaluate_block_within(k, fold->is_guarded ? fb_limits_here(k) : fold->limits, fold->part, &own),
        fold->neutral);
}

static bool is_product(const FbValue *value) {
    return fb_is_from(value, FB_NODE_PRIMITIVE) && value->node->primitive == FB_MUL &&
           fb_is_float(value->type);
}

/* A contraction may round each product together with its sum. */
static FbValues add_element(FbKernelBuilder *k, const FbNode *fold, const FbMonoid *monoid, FbValues total,
                            FbValues element) {
    if (fold->fold.reduction != FB_REDUCE_SUM || !is_product(fold->regions[0]->yields.at[0]) ||
        !is_product(element.at[0]))
        return fb_combine(k, monoid, total, element);
    FbValue *const *factors = element.at[0]->node->operands.at;
    return fb_just(k, fb_primitive(k->b, FB_FMA, (FbValue *[]){factors[0], factors[1], total.at[0]}));
}

static FbValues reduce_unrolled(FbKernelBuilder *k, AxisFold *fold, const FbMonoid *monoid, FbValue *begin,
                                int64_t length) {
    FbValues total = monoid->neutral;
    for (int64_t i = 0; i < length; i++)
        total = add_element(k, fold->part->vertex->node, monoid, total,
                            element_on_axis(k, fb_with(k->b, begin, FB_ADD, i), fold));
    return total;
}

typedef struct {
    AxisFold *fold;
    const FbMonoid *monoid;
    int run;
} Window;

static FbValues reduce_run_of_window(FbKernelBuilder *k, FbValue *number, void *data) {
    const Window *window = data;
    const FbRegion *outer = k->window;
    k->window = window->fold->part->vertex->node->regions[0];
    FbValues total = reduce_unrolled(k, window->fold, window->monoid,
                                     fb_with(k->b, number, FB_MUL, window->run), window->run);
    k->window = outer;
    return total;
}

static FbValues reduce_serially(FbKernelBuilder *k, AxisFold fold, FbValue *begin, FbValue *length) {
    FbMonoid own = fb_monoid_of(k, fold.part), monoid = fb_narrow_monoid(k, &own, length->greatest);
    fold.is_guarded = !fb_is_constant(length) && length->greatest == 1;
    fold.neutral = monoid.neutral;
    FbValues total;
    Window window = {&fold, &monoid, fb_is_number(begin, 0) ? fb_window_run(k, fold.part, length) : 0};
    if (fb_is_constant(length) && (length->number.i <= FB_MOST_PLANES || fold.part->is_unrolled))
        total = reduce_unrolled(k, &fold, &monoid, begin, length->number.i);
    else if (window.run)
        total = fb_fold_serially(k, &(FbSerialFold){&monoid, reduce_run_of_window, &window, 0}, begin,
                                 fb_with(k->b, length, FB_DIV, window.run));
    else
        total = fb_fold_serially(k, &(FbSerialFold){&monoid, element_on_axis, &fold, 0}, begin, length);
    return fb_convert_like(k, total, own.neutral);
}

FbValues fb_reduce_serially(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *begin,
                            FbValue *length) {
    return reduce_serially(k, (AxisFold){fb_limits_here(k), part, .at = at}, begin, length);
}

/* ---- With idle lanes ---- */

/* Outside a CPU's walk the lanes are idle, and a reduction that each row needs once can have them. */
static bool has_idle_lanes(const FbKernelBuilder *k) {
    return k->lanes > 1 && !k->schedule->target->is_gpu && fb_walks_domain(k->layout) &&
           k->b->region == k->outside_loop;
}

static bool takes_all_planes(const FbPart *part, const FbPosition *at) {
    const FbVertex *vertex = part->vertex;
    return fb_reduces_narrow_rows(part) && fb_is_constant(at->index[vertex->result_rank - 1]) &&
           at->index[vertex->result_rank - 1]->number.u < (uint64_t)part->uses.count &&
           part->uses.count == vertex->result_extents[vertex->result_rank - 1]->number.i;
}

/* One pass gives all the planes, of which the others are kept for those who will ask. */
static FbValues reduce_planes_with_idle_lanes(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    const FbNode *node = part->vertex->node;
    int last = part->vertex->result_rank - 1, width = node->results.count;
    FbValues planes =
        fb_reduce_narrow_rows(k, part, at, fb_int(k->b, 0), fb_import(k, node->operands.at[node->fold.axis]));
    FbPosition own = *at;
    for (int plane = 0; plane * width < planes.count; plane++) {
        fb_set_index(&own, last, fb_int(k->b, plane));
        fb_remember(k, part, &own, fb_stretch_of(planes, plane * width, width));
    }
    return fb_stretch_of(planes, (int)at->index[last]->number.i * width, width);
}

static FbValues element_of_row(FbKernelBuilder *k, const FbPosition *along, void *data) {
    const AxisFold *fold = data;
    FbPosition own = fb_along_axis(k, fold->part, fold->at, along->index[0]);
    return fb_evaluate_block(k, fold->part, &own);
}

static FbValues reduce_row_with_idle_lanes(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    const FbNode *node = part->vertex->node;
    FbMonoid monoid = fb_monoid_of(k, part);
    FbSpan row = {.begin = fb_int(k->b, 0),
                  .length = fb_import(k, node->operands.at[node->fold.axis]),
                  .is_plain = true};
    return fb_fold_span(k, &row, &monoid, element_of_row, &(AxisFold){.part = part, .at = at});
}

FbValues fb_reduce_axis(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part, const FbPosition *at) {
    const FbNode *node = part->vertex->node;
    if (has_idle_lanes(k) && takes_all_planes(part, at))
        return reduce_planes_with_idle_lanes(k, part, at);
    if (has_idle_lanes(k) && fb_reduces_long_rows(part))
        return reduce_row_with_idle_lanes(k, part, at);
    return reduce_serially(k, (AxisFold){limits, part, .at = at}, fb_int(k->b, 0),
                           fb_import(k, node->operands.at[node->fold.axis]));
}
