/* A contraction on a CPU. A work-group takes a tile of the result, and goes through the sums' terms in
 * blocks. For each block it computes the columns' factor into panels, in the order in which the tile of sums
 * will read them. What the factors are made from is computed there, and what follows from the sums once they
 * are complete. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/kernel/products.h"

#include <math.h>

enum {
    PACKED_STEPS = 16, /* Rows of the columns' factor that are copied together, while the next are fetched. */
    LARGEST_WINDOW_BODY = 1000,
};

typedef struct {
    const FbProduct *product;
    FbTermRange range;
    FbPosition batch;       /* With 0 along the rows and columns. */
    FbPosition later_batch; /* Likewise, if the tile is a whole small matrix and hints go to a later one. */
    FbValue *rows, *first_row, *own_rows;
    FbValue *vectors_a_row, *first_vector, *own_vectors; /* Columns come in vectors along the last axis. */
    int row_pitch;
    FbValue *row_buffer, *panels, *sums;
    bool has_blocks;

    FbValue *begin, *length; /* Of the block in hand, */
    FbValue *strip, *panel;  /* and its row and vector in hand, within the tile. */
} Tile;

/* A small matrix is done before a hint for its own later rows could help. */
static int batches_ahead(const FbKernelSchedule *s) {
    enum { DISTANCE = 1024, FEWEST_BATCHES = 256 }; /* The first, in elements. */
    const FbProduct *product = s->layout->products;
    double rows = fb_count_along(product, product->axes[FB_ROW_FACTOR]),
           batches = fb_count_along(product, ~(product->axes[0] | product->axes[1])),
           largest =
               MAX(1, product->depth * MAX(rows, fb_count_along(product, product->axes[FB_COLUMN_FACTOR])));
    return batches >= FEWEST_BATCHES && largest <= DISTANCE ? (int)ceil(DISTANCE / largest) : 0;
}

static void start_tile(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *s, Tile *tile) {
    FbBuilder *b = &k->builder, *host = generator->host;
    const FbLayout *layout = s->layout;
    const unsigned *axes = tile->product->axes, last = 1U << (layout->rank - 1),
                   batch_axes = ~(axes[0] | axes[1]);
    FbValue *rows = fb_extent_along(host, layout, axes[FB_ROW_FACTOR]);
    FbValue *vectors_a_row = fb_divide_up(host, layout->extents[layout->rank - 1], s->lanes);
    FbValue *vectors =
        fb_binary(host, fb_extent_along(host, layout, axes[FB_COLUMN_FACTOR] & ~last), FB_MUL, vectors_a_row);
    FbValue *counts[] = {fb_extent_along(host, layout, batch_axes), fb_divide_up(host, rows, s->chunk_rows),
                         fb_divide_up(host, vectors, s->chunk / s->lanes)};
    FbValue *number = fb_start_product(k, generator, s, fb_product(host, counts, 3), &tile->range),
            *indices[3];
    for (int i = 0; i < 3; i++)
        counts[i] = fb_import(k, counts[i]);
    fb_unflatten(b, number, counts, 3, indices);
    tile->batch = fb_first_position(k);
    fb_place_among(k, &tile->batch, batch_axes, indices[0]);
    tile->later_batch = tile->batch;
    if (batches_ahead(s))
        fb_place_among(k, &tile->later_batch, batch_axes,
                       fb_assume(b,
                                 fb_binary(b, fb_with(b, indices[0], FB_ADD, batches_ahead(s)), FB_MIN,
                                           fb_with(b, counts[0], FB_SUB, 1)),
                                 counts[0], 0, 0));
    tile->rows = fb_import(k, rows);
    tile->first_row = fb_with(b, indices[1], FB_MUL, s->chunk_rows);
    tile->own_rows = fb_chunk_length(k, tile->rows, tile->first_row, s->chunk_rows);
    tile->vectors_a_row = fb_with(b, fb_import(k, vectors_a_row), FB_MAX, 1);
    tile->first_vector = fb_with(b, indices[2], FB_MUL, s->chunk / s->lanes);
    tile->own_vectors = fb_chunk_length(k, fb_import(k, vectors), tile->first_vector, s->chunk / s->lanes);
}

/* `at`, moved to the first lane of one of the tile's vectors. */
static FbPosition at_vector(FbKernelBuilder *k, const Tile *tile, FbPosition at, FbValue *vector) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    unsigned others = tile->product->axes[FB_COLUMN_FACTOR] & ~(1U << last);
    vector = fb_exact(b, tile->first_vector, FB_ADD, vector);
    if (others) {
        fb_place_among(k, &at, others, fb_binary(b, vector, FB_DIV, tile->vectors_a_row));
        vector = fb_binary(b, vector, FB_REM, tile->vectors_a_row);
    }
    fb_set_index(&at, last,
                 fb_assume(b, fb_exact(b, vector, FB_MUL, fb_int(b, k->lanes)), k->extents[last], 0, 0));
    return at;
}

/* A row past the last is that one again. */
static FbPosition at_row(FbKernelBuilder *k, const Tile *tile, FbValue *row) {
    FbPosition at = tile->batch;
    row = fb_binary(k->b, fb_binary(k->b, tile->first_row, FB_ADD, row), FB_MIN,
                    fb_with(k->b, tile->rows, FB_SUB, 1));
    fb_place_among(k, &at, tile->product->axes[FB_ROW_FACTOR], fb_assume(k->b, row, tile->rows, 0, 0));
    return at;
}

/* The same place in the later batch. */
static FbPosition in_later_batch(const FbKernelBuilder *k, const Tile *tile, FbPosition at) {
    for (int axis = 0; axis < k->layout->rank; axis++)
        if (!((tile->product->axes[0] | tile->product->axes[1]) >> axis & 1))
            fb_set_index(&at, axis, tile->later_batch.index[axis]);
    return at;
}

/* ---- The factors ---- */

static FbValue *whole_panels(FbKernelBuilder *k, const Tile *tile) {
    return fb_with(k->b, fb_divide_up(k->b, tile->own_vectors, k->schedule->turns), FB_MUL,
                   k->schedule->turns);
}

static FbPanel panel_for(FbKernelBuilder *k, const Tile *tile, FbValue *vector) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbValue *turn = fb_with(b, vector, FB_REM, s->turns),
            *real = fb_at_most_last(k, vector, tile->own_vectors, s->turns);
    FbValue *slot = fb_exact(b, fb_exact(b, fb_binary(b, vector, FB_SUB, turn), FB_MUL, fb_int(b, s->depth)),
                             FB_ADD, turn);
    return (FbPanel){tile->product,
                     FB_COLUMN_FACTOR,
                     k->layout->rank - 1,
                     at_vector(k, tile, tile->batch, real),
                     tile->begin,
                     tile->panels,
                     fb_exact(b, slot, FB_MUL, fb_int(b, k->lanes)),
                     s->turns * k->lanes};
}

/* With the terms of a window written out, the divisions that tell them apart fold away. */
static void pack_windows(FbKernelBuilder *k, const Tile *tile) {
    FbBuilder *b = k->b;
    int window = tile->product->window;
    FbValue *end = fb_divide_up(b, fb_binary(b, tile->begin, FB_ADD, tile->length), window);
    FbValue *number = fb_for(b, fb_with(b, tile->begin, FB_DIV, window), end, 1);
    FbValue *next = fb_binary(b, fb_with(b, number, FB_ADD, 1), FB_MIN, fb_with(b, end, FB_SUB, 1));
    FbPanel panel = panel_for(k, tile, fb_for(b, fb_int(b, 0), whole_panels(k, tile), 1));
    for (int i = 0; i < window; i++) {
        FbValue *term = fb_exact(b, fb_exact(b, number, FB_MUL, fb_int(b, window)), FB_ADD, fb_int(b, i));
        FbValue *step = fb_binary(b, term, FB_SUB, tile->begin);
        FbBranch in_block = fb_if(b, fb_inside(b, step, tile->length));
        fb_pack_term(k, &panel, step, term);
        fb_prefetch_factor(k, tile->product, FB_COLUMN_FACTOR, &panel.first,
                           fb_exact(b, fb_exact(b, fb_with(b, next, FB_MAX, 0), FB_MUL, fb_int(b, window)),
                                    FB_ADD, fb_int(b, i)));
        fb_end_if(b, &in_block);
    }
    fb_end_for(b);
    fb_end_for(b);
}

static void pack_columns(FbKernelBuilder *k, const Tile *tile) {
    FbBuilder *b = k->b;
    FbValue *zero = fb_int(b, 0);
    if (tile->product->runs_along_depth[FB_COLUMN_FACTOR]) {
        FbPanel panel = panel_for(k, tile, fb_for(b, zero, whole_panels(k, tile), 1));
        fb_pack_turned(k, &panel, tile->length);
        fb_end_for(b);
        return;
    }
    if (tile->product->window > 1 && k->layout->size * tile->product->window < LARGEST_WINDOW_BODY) {
        pack_windows(k, tile);
        return;
    }
    FbValue *first = fb_for(b, zero, tile->length, PACKED_STEPS);
    FbValue *vector = fb_for(b, zero, tile->own_vectors, k->schedule->turns);
    FbValue *step =
        fb_exact(b, first, FB_ADD, fb_for(b, zero, fb_chunk_length(k, tile->length, first, PACKED_STEPS), 1));
    FbValue *left = fb_binary(b, fb_with(b, tile->length, FB_SUB, 1), FB_SUB, step);
    FbValue *later = fb_exact(b, fb_exact(b, tile->begin, FB_ADD, step), FB_ADD,
                              fb_with(b, left, FB_MIN, batches_ahead(k->schedule) ? 0 : PACKED_STEPS));
    for (int turn = 0; turn < k->schedule->turns; turn++) {
        FbPanel panel = panel_for(k, tile, fb_with(b, vector, FB_ADD, turn));
        fb_pack_term(k, &panel, step, fb_exact(b, tile->begin, FB_ADD, step));
        FbPosition next = in_later_batch(k, tile, panel.first);
        fb_prefetch_factor(k, tile->product, FB_COLUMN_FACTOR, &next, later);
    }
    fb_end_for(b);
    fb_end_for(b);
    fb_end_for(b);
}

static FbValue *slot_at(FbKernelBuilder *k, FbValue *line, int pitch, FbValue *offset) {
    return fb_exact(k->b, fb_exact(k->b, line, FB_MUL, fb_int(k->b, pitch)), FB_ADD, offset);
}

/* The rows of all the strips that fit a vector. */
static int rows_a_vector(const FbKernelBuilder *k) {
    return k->lanes / k->schedule->rows * k->schedule->rows;
}

static void pack_across_rows(FbKernelBuilder *k, const Tile *tile) {
    FbBuilder *b = k->b;
    FbBranch is_due = fb_if(b, fb_with(b, fb_with(b, tile->strip, FB_REM, rows_a_vector(k)), FB_EQ, 0));
    FbValue *first = fb_exact(b, tile->first_row, FB_ADD, tile->strip);
    FbValue *step = fb_for(b, fb_int(b, 0), tile->length, 1), *term = fb_exact(b, tile->begin, FB_ADD, step);
    FbBranch inside = fb_if(b, fb_binary(b, fb_lane(k), FB_LT, fb_binary(b, tile->rows, FB_SUB, first)));
    FbPosition at = tile->batch;
    fb_place_among(k, &at, tile->product->axes[FB_ROW_FACTOR], fb_exact(b, first, FB_ADD, fb_lane(k)));
    FbValue *factor = fb_evaluate_factor(k, tile->product, FB_ROW_FACTOR, &at, term);
    FbValues packed = fb_merge(b, &inside, fb_just(k, factor), fb_just(k, fb_number(b, factor->type, 0)));
    fb_store(k, tile->row_buffer, slot_at(k, step, k->lanes, fb_lane(k)), packed.at, 1);
    int rows_a_line = FB_CACHE_LINE_BYTES / (int)fb_scalar_size(factor->type);
    for (int ahead = 2 * rows_a_vector(k) - 1; ahead >= rows_a_vector(k); ahead -= rows_a_line) {
        at = at_row(k, tile, fb_with(b, tile->strip, FB_ADD, ahead));
        fb_prefetch_factor(k, tile->product, FB_ROW_FACTOR, &at, term);
    }
    fb_end_for(b);
    fb_end_if(b, &is_due);
}

static void pack_along_rows(FbKernelBuilder *k, const Tile *tile) {
    FbBuilder *b = k->b;
    FbValue *row = fb_for(b, fb_int(b, 0), fb_int(b, k->schedule->rows), 1);
    FbPosition at = at_row(k, tile, fb_binary(b, tile->strip, FB_ADD, row));
    FbPosition next =
        batches_ahead(k->schedule)
            ? in_later_batch(k, tile, at)
            : at_row(k, tile, fb_with(b, fb_binary(b, tile->strip, FB_ADD, row), FB_ADD, k->schedule->rows));
    FbValue *step = fb_for(b, fb_int(b, 0), tile->length, k->lanes);
    FbValue *factor =
        fb_factor_along_depth(k, tile->product, FB_ROW_FACTOR, &at, tile->begin, step, tile->length);
    fb_store(k, tile->row_buffer, slot_at(k, row, tile->row_pitch, fb_exact(b, step, FB_ADD, fb_lane(k))),
             &factor, 1);
    fb_prefetch_factor(k, tile->product, FB_ROW_FACTOR, &next, fb_exact(b, tile->begin, FB_ADD, step));
    fb_end_for(b);
    fb_end_for(b);
}

static FbValue *row_factor(FbKernelBuilder *k, int row, FbValue *step, void *data) {
    const Tile *tile = data;
    FbBuilder *b = k->b;
    if (tile->product->runs_along_depth[FB_ROW_FACTOR])
        return fb_reload(k, tile->row_buffer, fb_with(b, step, FB_ADD, (int64_t)row * tile->row_pitch));
    FbValue *first = slot_at(k, step, k->lanes, fb_with(b, tile->strip, FB_REM, rows_a_vector(k)));
    return fb_reload(k, tile->row_buffer, fb_exact(b, first, FB_ADD, fb_int(b, row)));
}

static FbValue *column_factor(FbKernelBuilder *k, int turn, FbValue *step, void *data) {
    const Tile *tile = data;
    const FbKernelSchedule *s = k->schedule;
    FbValue *first =
        slot_at(k, tile->panel, s->depth * k->lanes, slot_at(k, step, s->turns * k->lanes, fb_lane(k)));
    return fb_reload(k, tile->panels, fb_exact(k->b, first, FB_ADD, fb_int(k->b, (int64_t)turn * k->lanes)));
}

/* ---- The sums ---- */

/* With one block, the buffer has just the strip in hand. */
static FbValue *sum_slot(FbKernelBuilder *k, const Tile *tile, FbValue *row, FbValue *vector) {
    row = tile->has_blocks ? fb_exact(k->b, tile->strip, FB_ADD, row) : row;
    return slot_at(k, row, k->schedule->chunk, slot_at(k, vector, k->lanes, fb_lane(k)));
}

static FbValue *slot_in_panel(FbKernelBuilder *k, const Tile *tile, int index) {
    int turns = k->schedule->turns;
    FbValue *first = sum_slot(k, tile, fb_int(k->b, 0), tile->panel);
    return fb_exact(
        k->b, first, FB_ADD,
        fb_int(k->b, (int64_t)(index / turns) * k->schedule->chunk + (int64_t)(index % turns) * k->lanes));
}

/* `sums`, or after the first block, what the earlier ones have left; to which it adds `sums` if asked. */
static FbValues with_earlier_sums(FbKernelBuilder *k, const Tile *tile, FbValues sums, bool adds) {
    FbBranch is_later = fb_if(k->b, tile->has_blocks ? fb_binary(k->b, tile->begin, FB_GT, tile->range.begin)
                                                     : fb_bool(k->b, false));
    FbValues earlier = {0};
    for (int i = 0; i < sums.count; i++) {
        FbValue *sum = fb_reload(k, tile->sums, slot_in_panel(k, tile, i));
        fb_extend(k, &earlier, fb_just(k, adds ? fb_binary(k->b, sum, FB_ADD, sums.at[i]) : sum));
    }
    return fb_merge(k->b, &is_later, earlier, sums);
}

/* A loop in a block fixes the order of its terms. A sum is more accurate if each block starts afresh. */
static void multiply_panels(FbKernelBuilder *k, Tile *tile) {
    FbBuilder *b = k->b;
    FbSumTile registers = {tile->product, k->schedule->rows, k->schedule->turns,
                           row_factor,    column_factor,     tile};
    bool is_one_chain = tile->product->loop_count;
    tile->panel = fb_for(b, fb_int(b, 0), tile->own_vectors, registers.columns);
    FbValues sums = fb_empty_sums(k, &registers);
    sums = fb_add_steps(k, &registers, is_one_chain ? with_earlier_sums(k, tile, sums, false) : sums,
                        fb_int(b, 0), tile->length);
    sums = is_one_chain ? sums : with_earlier_sums(k, tile, sums, true);
    for (int i = 0; i < sums.count; i++)
        fb_store(k, tile->sums, slot_in_panel(k, tile, i), &sums.at[i], 1);
    fb_end_for(b);
}

static void deliver_strip(FbKernelBuilder *k, const Tile *tile) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    FbValue *row =
        fb_for(b, fb_int(b, 0), fb_chunk_length(k, tile->own_rows, tile->strip, k->schedule->rows), 1);
    FbPosition at = at_row(k, tile, fb_binary(b, tile->strip, FB_ADD, row));
    k->outside_loop = b->region;
    FbValue *vector = fb_for(b, fb_int(b, 0), tile->own_vectors, 1), *extent = k->extents[last];
    at = at_vector(k, tile, at, vector);
    FbValue *sum = fb_reload(k, tile->sums, sum_slot(k, tile, row, vector));
    if (batches_ahead(k->schedule) && !k->schedule->join && extent->multiple % k->lanes) {
        FbPosition later = in_later_batch(k, tile, at);
        fb_prefetch_results(k, &later, fb_int(b, 0));
    }
    FbBranch inside =
        fb_if(b, extent->multiple % k->lanes
                     ? fb_binary(b, fb_lane(k), FB_LT, fb_binary(b, extent, FB_SUB, at.index[last]))
                     : fb_bool(b, true));
    fb_set_index(&at, last, fb_assume(b, fb_exact(b, at.index[last], FB_ADD, fb_lane(k)), extent, 0, 0));
    fb_deliver_sums(k, &tile->range, &at, &sum, 1);
    fb_end_if(b, &inside);
    fb_end_for(b);
    k->outside_loop = NULL;
    fb_end_for(b);
}

static void make_buffers(FbKernelBuilder *k, Tile *tile) {
    const FbKernelSchedule *s = k->schedule;
    FbScalar type = tile->product->factors[0]->type;
    tile->has_blocks = tile->range.length->greatest > s->depth;
    /* An odd number of vectors, so that lines do not compete for the same places in the cache. */
    tile->row_pitch = (s->depth / k->lanes | 1) * k->lanes;
    tile->row_buffer = fb_scratch(k, type, (int64_t)tile->row_pitch * k->lanes);
    tile->panels = fb_scratch(k, type, (int64_t)s->chunk * s->depth);
    tile->sums = fb_scratch(k, type, (int64_t)s->chunk * (tile->has_blocks ? s->chunk_rows : s->rows));
}

void fb_generate_cpu_product(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &builder.builder;
    Tile tile = {.product = schedule->layout->products};
    start_tile(k, generator, schedule, &tile);
    make_buffers(k, &tile);
    /* Sums of no terms must be delivered too. */
    FbValue *whole = tile.range.length,
            *done = tile.has_blocks ? fb_for(b, fb_int(b, 0), fb_with(b, whole, FB_MAX, 1), schedule->depth)
                                    : fb_int(b, 0);
    tile.begin = fb_binary(b, tile.range.begin, FB_ADD, done);
    tile.length = fb_chunk_length(k, whole, done, schedule->depth);
    pack_columns(k, &tile);
    tile.strip = fb_for(b, fb_int(b, 0), tile.own_rows, schedule->rows);
    (tile.product->runs_along_depth[FB_ROW_FACTOR] ? pack_along_rows : pack_across_rows)(k, &tile);
    multiply_panels(k, &tile);
    FbBranch is_last = fb_if(b, fb_with(b, fb_binary(b, whole, FB_SUB, done), FB_LE, schedule->depth));
    deliver_strip(k, &tile);
    fb_end_if(b, &is_last);
    fb_end_for(b);
    if (tile.has_blocks)
        fb_end_for(b);
    fb_kernel_finish(k, "product", 1);
    if (schedule->join)
        fb_generate_cpu_join(generator, schedule->join, tile.range.partials);
}
