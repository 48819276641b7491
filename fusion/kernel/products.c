/* Tiles of sums, and the copies of their factors. */
#include "fusion/kernel/products.h"

#include "fusion/kernel/prefetch.h"
#include "fusion/kernel/roots.h"

FbValue *fb_product_depth(FbBuilder *host, const FbProduct *product) {
    const FbNode *node = product->part->vertex->node;
    return product->loop_count ? fb_int(host, (int64_t)product->depth) : node->operands.at[node->fold.axis];
}

FbValue *fb_extent_along(FbBuilder *host, const FbLayout *layout, unsigned axes) {
    FbValue *count = fb_int(host, 1);
    for (int axis = 0; axis < layout->rank; axis++)
        count = axes >> axis & 1 ? fb_binary(host, count, FB_MUL, layout->extents[axis]) : count;
    return count;
}

void fb_place_among(FbKernelBuilder *k, FbPosition *at, unsigned axes, FbValue *flat) {
    FbValue *extents[FB_MAX_RANK] = {0}, *indices[FB_MAX_RANK] = {0};
    int count = 0;
    for (int axis = 0; axis < k->layout->rank; axis++)
        if (axes >> axis & 1)
            extents[count++] = k->extents[axis];
    fb_unflatten(k->b, flat, extents, count, indices);
    for (int axis = 0, next = 0; axis < k->layout->rank; axis++)
        if (axes >> axis & 1)
            fb_set_index(at, axis, indices[next++]);
}

FbPosition fb_first_position(FbKernelBuilder *k) {
    FbPosition at = {0};
    for (int axis = 0; axis < k->layout->rank; axis++)
        fb_set_index(&at, axis, fb_int(k->b, 0));
    return at;
}

FbValue *fb_at_most_last(FbKernelBuilder *k, FbValue *index, FbValue *extent, int step) {
    bool fits = (fb_is_constant(extent) ? extent->number.i : extent->multiple) % step == 0;
    return fb_assume(k->b, fits ? index : fb_binary(k->b, index, FB_MIN, fb_with(k->b, extent, FB_SUB, 1)),
                     extent, 0, 0);
}

FbValue *fb_start_product(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *schedule,
                          FbValue *tiles, FbTermRange *range) {
    FbBuilder *b = &k->builder, *host = generator->host;
    const FbLayout *layout = schedule->layout;
    FbValue *segments = schedule->join ? fb_count_segments(generator) : fb_int(host, 1),
            *depth = fb_product_depth(host, layout->products);
    fb_kernel_start(k, generator, schedule, fb_binary(host, tiles, FB_MUL, segments));
    FbValue *each = fb_with(b, fb_import(k, tiles), FB_MAX, 1),
            *longest = fb_import(k, fb_segment_length(host, depth, segments, schedule->depth));
    *range =
        (FbTermRange){.segment = schedule->join ? fb_binary(b, k->work_group, FB_DIV, each) : fb_int(b, 0)};
    range->begin = fb_binary(b, range->segment, FB_MUL, longest);
    range->length = fb_binary(b, longest, FB_MIN, fb_binary(b, fb_import(k, depth), FB_SUB, range->begin));
    if (!schedule->join) {
        k->updates_in_place = true;
        fb_add_roots(k, FB_ALL_ROOTS);
        return k->work_group;
    }
    FbValue *count = fb_binary(host, fb_product(host, layout->extents, layout->rank), FB_MUL, segments);
    range->partials = fb_add_temporaries(k, layout->products->part->vertex->node->results, count);
    return fb_binary(b, k->work_group, FB_REM, each);
}

void fb_deliver_sums(FbKernelBuilder *k, const FbTermRange *range, const FbPosition *at, FbValue *const *sums,
                     int count) {
    for (int i = 0; i < count; i++) {
        if (range->partials.count)
            fb_store_imported(k, range->partials, fb_partial_position(k, range->segment, &at[i]),
                              fb_just(k, sums[i]));
        else
            fb_provide(k, k->layout->products->part, &at[i], fb_just(k, sums[i]));
    }
    if (!range->partials.count)
        fb_store_roots(k, FB_ALL_ROOTS, at, count);
}

/* ---- Tiles of sums ---- */

FbValues fb_empty_sums(FbKernelBuilder *k, const FbSumTile *tile) {
    const FbProduct *product = tile->product;
    FbValue *first = product->loop_count ? fb_import(k, fb_operand(product->loops[0], 2))
                                         : fb_number(k->b, product->factors[0]->type, 0);
    FbValues sums = {0};
    for (int i = 0; i < tile->rows * tile->columns; i++)
        fb_extend(k, &sums, fb_just(k, first));
    return sums;
}

FbValues fb_add_step(FbKernelBuilder *k, const FbSumTile *tile, FbValues sums, FbValue *step) {
    FbBuilder *b = k->b;
    FbValue **columns = FB_KERNEL_NEW(k, FbValue *, tile->columns);
    for (int column = 0; column < tile->columns; column++)
        columns[column] = tile->column_factor(k, column, step, tile->data);
    sums = fb_values(b, sums.at, sums.count);
    bool fuses = fb_is_float(columns[0]->type) && !tile->product->rounds_terms;
    for (int row = 0; row < tile->rows; row++) {
        FbValue *factor = tile->row_factor(k, row, step, tile->data),
                **sum = sums.at + (ptrdiff_t)row * tile->columns;
        for (int column = 0; column < tile->columns; column++)
            sum[column] =
                fuses ? fb_primitive(b, FB_FMA, (FbValue *[]){factor, columns[column], sum[column]})
                      : fb_binary(b, sum[column], FB_ADD, fb_binary(b, factor, FB_MUL, columns[column]));
    }
    return sums;
}

FbValues fb_add_steps(FbKernelBuilder *k, const FbSumTile *tile, FbValues sums, FbValue *begin,
                      FbValue *end) {
    enum { UNROLLED_STEPS = 4 };
    FbNode *loop = fb_loop(k->b, begin, end, 1, sums);
    loop->loop.unroll = UNROLLED_STEPS;
    FbValues params = loop->regions[0]->params;
    return fb_end_loop(k->b, fb_bool(k->b, true),
                       fb_add_step(k, tile, fb_stretch_of(params, 1, sums.count), params.at[0]));
}

/* ---- Copies on a CPU ---- */

enum { LARGEST_UNROLLED_BODY = 100 };

void fb_prefetch_factor(FbKernelBuilder *k, const FbProduct *product, int side, const FbPosition *at,
                        FbValue *term) {
    if (!k->schedule->target->counts_evaluations)
        fb_prefetch_loads_of(k, fb_evaluate_factor(k, product, side, at, term), false);
}

static FbValue *swapped(FbKernelBuilder *k, FbValue *vector, int bit) {
    FbNode pattern = {.kind = FB_NODE_SWAP, .lane_bit = bit, .operands = {&vector, 1, 0}};
    return fb_shared(k->b, k->b->region, &pattern, vector->type, false);
}

/* Each step trades the corners of ever smaller squares. */
void fb_turn_square(FbKernelBuilder *k, FbValue **vectors) {
    FbBuilder *b = k->b;
    for (int bit = k->lanes / 2; bit; bit /= 2) {
        FbValue *is_upper = fb_with(b, fb_with(b, fb_lane(k), FB_AND, bit), FB_NE, 0);
        for (int i = 0; i < k->lanes; i++) {
            if (i & bit)
                continue;
            FbValue *low = vectors[i], *high = vectors[i + bit];
            vectors[i] = fb_where(b, is_upper, swapped(k, high, bit), low);
            vectors[i + bit] = fb_where(b, is_upper, high, swapped(k, low, bit));
        }
    }
}

/* Opens a branch for the lanes before `end`, counting from `first`, which is a multiple of the lanes. */
static FbBranch lanes_before(FbKernelBuilder *k, FbValue *first, FbValue *end) {
    return fb_if(k->b, end->multiple % k->lanes
                           ? fb_binary(k->b, fb_lane(k), FB_LT, fb_binary(k->b, end, FB_SUB, first))
                           : fb_bool(k->b, true));
}

static FbValue *or_zero(FbKernelBuilder *k, FbBranch *branch, FbValue *value) {
    return fb_merge(k->b, branch, fb_just(k, value), fb_just(k, fb_number(k->b, value->type, 0))).at[0];
}

static void store_packed(FbKernelBuilder *k, const FbPanel *panel, FbValue *step, FbValue *vector) {
    FbBuilder *b = k->b;
    FbValue *slot = fb_exact(b, panel->slot, FB_ADD, fb_exact(b, step, FB_MUL, fb_int(b, panel->pitch)));
    fb_store(k, panel->buffer, fb_exact(b, slot, FB_ADD, fb_lane(k)), &vector, 1);
}

void fb_pack_term(FbKernelBuilder *k, const FbPanel *panel, FbValue *step, FbValue *term) {
    FbBuilder *b = k->b;
    FbPosition at = panel->first;
    FbValue *first = at.index[panel->axis], *extent = k->extents[panel->axis];
    FbBranch inside = lanes_before(k, first, extent);
    fb_set_index(&at, panel->axis, fb_assume(b, fb_exact(b, first, FB_ADD, fb_lane(k)), extent, 0, 0));
    store_packed(k, panel, step,
                 or_zero(k, &inside, fb_evaluate_factor(k, panel->product, panel->side, &at, term)));
}

FbValue *fb_factor_along_depth(FbKernelBuilder *k, const FbProduct *product, int side, const FbPosition *at,
                               FbValue *begin, FbValue *step, FbValue *length) {
    FbBranch inside = lanes_before(k, step, length);
    FbValue *term = fb_exact(k->b, fb_exact(k->b, begin, FB_ADD, step), FB_ADD, fb_lane(k));
    return or_zero(k, &inside, fb_evaluate_factor(k, product, side, at, term));
}

void fb_pack_turned(FbKernelBuilder *k, const FbPanel *panel, FbValue *length) {
    FbBuilder *b = k->b;
    FbValue *square = fb_scratch(k, panel->buffer->type, (int64_t)k->lanes * k->lanes),
            **vectors = FB_KERNEL_NEW(k, FbValue *, k->lanes);
    FbValue *step = fb_for(b, fb_int(b, 0), length, k->lanes);
    /* A factor that takes much code is computed in a loop, and any other straight into registers. */
    bool is_unrolled = k->layout->size < LARGEST_UNROLLED_BODY;
    FbValue *counter = is_unrolled ? NULL : fb_for(b, fb_int(b, 0), fb_int(b, k->lanes), 1);
    for (int lane = 0; lane < (is_unrolled ? k->lanes : 1); lane++) {
        FbPosition at = panel->first;
        FbValue *index = fb_binary(b, at.index[panel->axis], FB_ADD, is_unrolled ? fb_int(b, lane) : counter);
        fb_set_index(&at, panel->axis, fb_at_most_last(k, index, k->extents[panel->axis], k->lanes));
        vectors[lane] =
            fb_factor_along_depth(k, panel->product, panel->side, &at, panel->begin, step, length);
    }
    if (!is_unrolled) {
        fb_store(k, square, fb_exact(b, fb_with(b, counter, FB_MUL, k->lanes), FB_ADD, fb_lane(k)), vectors,
                 1);
        fb_end_for(b);
        for (int lane = 0; lane < k->lanes; lane++)
            vectors[lane] = fb_reload(k, square, fb_with(b, fb_lane(k), FB_ADD, (int64_t)lane * k->lanes));
    }
    fb_turn_square(k, vectors);
    for (int lane = 0; lane < k->lanes; lane++)
        store_packed(k, panel, fb_with(b, step, FB_ADD, lane), vectors[lane]);
    fb_end_for(b);
}
