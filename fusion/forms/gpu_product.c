/* A contraction on a GPU. A work-group takes a tile of the result, and each thread a few squares of sums in
 * it. Slabs of both factors go through scratch memory, where there is room for two: the next one waits in
 * registers while this one is used. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/products.h"
#include "fusion/schedule/products.h"

/* The rows or the columns. */
typedef struct {
    unsigned axes;
    int last_axis;
    int length;             /* Of the tile. */
    int pitch;              /* Of a slab's steps. */
    int threads;            /* That lie along it. */
    FbValue *count, *first; /* In the whole result, and the tile's first. */
    FbValue *own;           /* The thread's first, in the tile. */
    FbValue *slabs;
} Side;

typedef struct {
    const FbProduct *product;
    FbTermRange range;
    FbPosition batch;
    Side sides[2];
    FbValue *slab; /* Which of the two is in use. */
} Tile;

static void start_tile(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *s, Tile *tile) {
    FbBuilder *b = &k->builder, *host = generator->host;
    const unsigned *axes = tile->product->axes, batch_axes = ~(axes[0] | axes[1]);
    FbValue *counts[3] = {fb_extent_along(host, s->layout, batch_axes)}, *indices[3];
    for (int i = 0; i < 2; i++) {
        Side *side = &tile->sides[i];
        *side = (Side){axes[i], g_bit_nth_msf(axes[i], -1), i ? s->chunk : s->chunk_rows,
                       .threads = i ? s->team : s->threads / s->team,
                       .count = fb_extent_along(host, s->layout, axes[i])};
        side->pitch = side->length + (tile->product->runs_along_depth[i] ? FB_PRODUCT_RUN : 0);
        counts[1 + i] = fb_divide_up(host, side->count, side->length);
    }
    FbValue *number = fb_start_product(k, generator, s, fb_product(host, counts, 3), &tile->range);
    for (int i = 0; i < 3; i++)
        counts[i] = fb_import(k, counts[i]);
    fb_unflatten(b, number, counts, 3, indices);
    tile->batch = fb_first_position(k);
    fb_place_among(k, &tile->batch, batch_axes, indices[0]);
    for (int i = 0; i < 2; i++) {
        Side *side = &tile->sides[i];
        side->count = fb_import(k, side->count);
        side->first = fb_with(b, indices[1 + i], FB_MUL, side->length);
        side->own = fb_with(b, i ? k->member : k->team, FB_MUL, FB_PRODUCT_RUN);
        side->slabs = fb_scratch(k, tile->product->factors[i]->type, (int64_t)2 * s->depth * side->pitch);
    }
}

static bool is_whole(const Side *side) {
    return fb_is_constant(side->count) && side->count->number.i % side->length == 0;
}

/* The longest run that lies inside or outside the result as a whole. */
static int run_along(const FbKernelBuilder *k, const Side *side) {
    return MIN(k->extents[side->last_axis]->multiple, FB_PRODUCT_RUN);
}

/* Sets `run` positions, from an `offset` in the tile. Past the end they repeat the last ones. */
static void place_run(FbKernelBuilder *k, const Side *side, FbValue *offset, int run, FbPosition *at) {
    FbBuilder *b = k->b;
    if (!is_whole(side))
        offset = fb_binary(b, offset, FB_MIN,
                           fb_with(b, fb_binary(b, side->count, FB_SUB, side->first), FB_SUB, run));
    fb_place_among(k, at, side->axes, fb_exact(b, side->first, FB_ADD, offset));
    FbValue *first = fb_assume(b, at->index[side->last_axis], k->extents[side->last_axis], 0, run - 1);
    for (int i = run - 1; i >= 0; i--) {
        at[i] = at[0];
        fb_set_index(&at[i], side->last_axis, fb_with(b, first, FB_ADD, i));
    }
}

/* ---- Slabs ---- */

/* A run of a slab that one thread brings in. Neighbouring threads take neighbouring runs in memory. */
typedef struct {
    FbValue *offset, *step;
    bool along_depth;
    int length;
} Share;

static int elements_a_thread(const FbKernelBuilder *k, const Side *side) {
    return side->length * k->schedule->depth / k->schedule->threads;
}

static Share share_of(FbKernelBuilder *k, const Tile *tile, int which, int element) {
    FbBuilder *b = k->b;
    const Side *side = &tile->sides[which];
    Share share = {.along_depth = tile->product->runs_along_depth[which]};
    share.length =
        MIN(share.along_depth ? MIN(tile->range.length->multiple, FB_PRODUCT_RUN) : run_along(k, side),
            elements_a_thread(k, side));
    FbValue *flat = fb_with(b, fb_with(b, k->thread, FB_MUL, share.length), FB_ADD,
                            (int64_t)element * k->schedule->threads);
    int line = share.along_depth ? k->schedule->depth : side->length;
    FbValue *within =
        fb_with(b, fb_with(b, fb_with(b, flat, FB_DIV, share.length), FB_REM, line / share.length), FB_MUL,
                share.length);
    FbValue *across = fb_with(b, flat, FB_DIV, line);
    share.offset = share.along_depth ? across : within;
    share.step = share.along_depth ? within : across;
    return share;
}

static bool has_whole_slabs(const FbKernelBuilder *k, const Tile *tile) {
    return tile->range.length->multiple % k->schedule->depth == 0;
}

/* Terms past the last are 0. */
static FbValues fetch_share(FbKernelBuilder *k, const Tile *tile, int which, Share share, FbValue *done) {
    FbBuilder *b = k->b;
    FbPosition at[FB_PRODUCT_RUN] = {tile->batch};
    place_run(k, &tile->sides[which], share.offset, share.along_depth ? 1 : share.length, at);
    FbValue *left = fb_binary(b, tile->range.length, FB_SUB, done);
    FbValue *exists = has_whole_slabs(k, tile) ? fb_bool(b, true) : fb_binary(b, share.step, FB_LT, left);
    FbValue *step = fb_where(b, exists, share.step, fb_int(b, 0));
    FbValue *term = fb_exact(b, fb_exact(b, tile->range.begin, FB_ADD, done), FB_ADD, step);
    FbValues values = {0};
    for (int i = 0; i < share.length; i++) {
        FbValue *factor = fb_evaluate_factor(k, tile->product, which, &at[share.along_depth ? 0 : i],
                                             fb_exact(b, term, FB_ADD, fb_int(b, share.along_depth ? i : 0)));
        fb_extend(k, &values, fb_just(k, fb_where(b, exists, factor, fb_number(b, factor->type, 0))));
    }
    return values;
}

/* The thread's shares of both factors, from the term `done` on; if there is such a term. */
static FbValues fetch_slab(FbKernelBuilder *k, const Tile *tile, FbValue *done) {
    FbBranch exists = fb_if(k->b, fb_binary(k->b, done, FB_LT, tile->range.length));
    FbValues values = {0}, zeros = {0};
    for (int which = 0; which < 2; which++) {
        for (int element = 0; element < elements_a_thread(k, &tile->sides[which]);) {
            Share share = share_of(k, tile, which, element);
            fb_extend(k, &values, fetch_share(k, tile, which, share, done));
            element += share.length;
        }
    }
    FB_EACH (FbValue, value, values)
        fb_extend(k, &zeros, fb_just(k, fb_number(k->b, value->type, 0)));
    return fb_merge(k->b, &exists, values, zeros);
}

static FbValue *slot_of(FbKernelBuilder *k, const Tile *tile, const Side *side, FbValue *step,
                        FbValue *offset) {
    FbBuilder *b = k->b;
    FbValue *line = fb_binary(b, fb_with(b, tile->slab, FB_MUL, k->schedule->depth), FB_ADD, step);
    return fb_binary(b, fb_with(b, line, FB_MUL, side->pitch), FB_ADD, offset);
}

static void store_slab(FbKernelBuilder *k, const Tile *tile, FbValues values) {
    for (int which = 0, next = 0; which < 2; which++) {
        const Side *side = &tile->sides[which];
        for (int element = 0; element < elements_a_thread(k, side);) {
            Share share = share_of(k, tile, which, element);
            FbValue *first = slot_of(k, tile, side, share.step, share.offset);
            for (int i = 0; i < share.length; i++, element++)
                fb_store(k, side->slabs,
                         fb_with(k->b, first, FB_ADD, share.along_depth ? i * side->pitch : i),
                         &values.at[next++], 1);
        }
    }
}

/* ---- The sums ---- */

/* Of the thread's rows or columns, which lie in runs with the other threads' in between. */
static FbValue *offset_of(FbKernelBuilder *k, const Side *side, int index) {
    return fb_with(k->b, side->own, FB_ADD,
                   index / FB_PRODUCT_RUN * FB_PRODUCT_RUN * side->threads + index % FB_PRODUCT_RUN);
}

static FbValue *row_factor(FbKernelBuilder *k, int row, FbValue *step, void *data) {
    const Side *side = &((const Tile *)data)->sides[FB_ROW_FACTOR];
    return fb_reload(k, side->slabs, slot_of(k, data, side, step, offset_of(k, side, row)));
}

static FbValue *column_factor(FbKernelBuilder *k, int column, FbValue *step, void *data) {
    const Side *side = &((const Tile *)data)->sides[FB_COLUMN_FACTOR];
    return fb_reload(k, side->slabs, slot_of(k, data, side, step, offset_of(k, side, column)));
}

static FbValues multiply(FbKernelBuilder *k, Tile *tile) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbSumTile registers = {tile->product, s->rows, s->turns, row_factor, column_factor, tile};
    FbValues carried = fb_empty_sums(k, &registers);
    int count = carried.count;
    fb_extend(k, &carried, fetch_slab(k, tile, fb_int(b, 0)));
    FbValues params = fb_loop(b, fb_int(b, 0), tile->range.length, s->depth, carried)->regions[0]->params;
    tile->slab = fb_with(b, fb_with(b, params.at[0], FB_DIV, s->depth), FB_AND, 1);
    store_slab(k, tile, fb_stretch_of(params, 1 + count, carried.count - count));
    fb_barrier(k);
    FbValues next = fetch_slab(k, tile, fb_with(b, params.at[0], FB_ADD, s->depth));
    FbValues sums =
        fb_add_steps(k, &registers, fb_stretch_of(params, 1, count), fb_int(b, 0), fb_int(b, s->depth));
    carried = fb_values(b, sums.at, count);
    fb_extend(k, &carried, next);
    return fb_stretch_of(fb_end_loop(b, fb_bool(b, true), carried), 0, count);
}

static FbValue *is_inside(FbKernelBuilder *k, const Side *side, FbValue *offset) {
    return is_whole(side) ? fb_bool(k->b, true)
                          : fb_binary(k->b, offset, FB_LT, fb_binary(k->b, side->count, FB_SUB, side->first));
}

static void deliver(FbKernelBuilder *k, const Tile *tile, FbValues sums) {
    const FbKernelSchedule *s = k->schedule;
    const Side *rows = &tile->sides[FB_ROW_FACTOR], *columns = &tile->sides[FB_COLUMN_FACTOR];
    int run = run_along(k, columns);
    for (int index = 0; index < sums.count; index += run) {
        FbValue *row = offset_of(k, rows, index / s->turns),
                *column = offset_of(k, columns, index % s->turns);
        FbBranch inside =
            fb_if(k->b, fb_binary(k->b, is_inside(k, rows, row), FB_AND, is_inside(k, columns, column)));
        FbPosition at[FB_PRODUCT_RUN] = {tile->batch};
        place_run(k, rows, row, 1, at);
        place_run(k, columns, column, run, at);
        fb_deliver_sums(k, &tile->range, at, sums.at + index, run);
        fb_end_if(k->b, &inside);
    }
}

void fb_generate_gpu_product(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    Tile tile = {.product = schedule->layout->products};
    start_tile(k, generator, schedule, &tile);
    deliver(k, &tile, multiply(k, &tile));
    fb_kernel_finish(k, "product", 1);
    if (schedule->join)
        fb_generate_gpu_join(generator, schedule->join, tile.range.partials);
}
