/* Chooses a contraction's register tile, and the blocks that keep its factors near at hand. */
#include "fusion/schedule/products.h"

#include "fusion/schedule/cpu.h"
#include "fusion/schedule/gpu.h"
#include "fusion/schedule/memory.h"
#include "fusion/schedule/tiles.h"

#include <math.h>

enum {
    MOST_ROWS = 14, /* Each needs a pointer. */
    MOST_TURNS = 4,
    SHORTEST_SEGMENT = 1024,
    PACKING_COST = 3, /* For each element of a factor, each time that it is copied on chip. */
    GATHERED_PACKING_COST = 64,
    TURNING_COST = 16, /* Between two products, of taking an element from its row to its lane, or back. */
};

static int element_bytes(const FbProduct *product) {
    return (int)fb_scalar_size(product->factors[0]->type);
}

static double round_up(double count, double unit) {
    return ceil(count / unit) * unit;
}

/* What a product is made of, in numbers. */
typedef struct {
    double batches, rows, columns, depth;
} Sizes;

static Sizes sizes_of(const FbProduct *product) {
    const unsigned *axes = product->axes;
    return (Sizes){fb_count_along(product, ~(axes[0] | axes[1])),
                   fb_count_along(product, axes[FB_ROW_FACTOR]),
                   fb_count_along(product, axes[FB_COLUMN_FACTOR]), product->depth};
}

/* `done` has what the kernel computes, with the padding of its tiles. A CPU's arithmetic rate is that of its
 * adders and multipliers together, and a multiply-add runs on just half of them. */
static void count_terms(FbKernelSchedule *s, const FbProduct *product, Sizes done) {
    Sizes wanted = sizes_of(product);
    s->nest.product_operations += done.batches * done.rows * done.columns * done.depth *
                                  (element_bytes(product) / 4.0) *
                                  (product->rounds_terms || !s->target->is_gpu ? 2 : 1);
    if (fb_is_float(product->factors[0]->type))
        s->nest.product_flops += 2 * wanted.batches * wanted.rows * wanted.columns * wanted.depth;
}

/* Each tile computes its factors for itself. */
static void count_tiles(FbKernelSchedule *s, Sizes done) {
    const FbProduct *product = s->layout->products;
    double passes[] = {ceil(done.columns / s->chunk), ceil(done.rows / s->chunk_rows)};
    Sizes wanted = sizes_of(product);
    double padding[] = {done.rows / wanted.rows, done.columns / wanted.columns};
    /* A CPU that copies across the rows takes a whole vector of them, however few its tile has. */
    if (!s->target->is_gpu && !product->runs_along_depth[FB_ROW_FACTOR])
        padding[FB_ROW_FACTOR] *= MAX(1, MIN(s->lanes, wanted.rows) / s->chunk_rows);
    for (int side = 0; side < 2; side++) {
        s->nest.factor_axes[side] = product->axes[side];
        s->nest.factor_passes[side] = passes[side] * padding[side] * done.depth / wanted.depth;
        if (product->runs_along_depth[side])
            s->nest.terms_together[side] =
                s->target->is_gpu ? MIN((int64_t)wanted.depth & -(int64_t)wanted.depth, FB_PRODUCT_RUN)
                                  : MIN(wanted.depth, s->lanes);
    }
    s->nest.depth_padding = round_up(wanted.depth, s->lanes) / wanted.depth;
    count_terms(s, product, done);
    for (int side = 0; side < 2; side++)
        s->nest.product_operations +=
            (product->is_gathered[side] && !s->target->is_gpu ? GATHERED_PACKING_COST : PACKING_COST) *
            done.batches * done.depth * (side ? done.columns : done.rows) * passes[side];
    s->work_groups = done.batches * passes[0] * passes[1] * s->segments;
    s->bytes +=
        s->segments > 1 ? 2.0 * s->segments * fb_count_from(s->layout, 0) * element_bytes(product) : 0;
}

/* A long sum with few results is shared out, unless it was written as a loop, which fixes its order. */
static void choose_segments(FbKernelSchedule *s, double wanted) {
    const FbProduct *product = s->layout->products;
    double most = fb_is_split(s, product->part) ? fb_most_segments(s->layout, s->layout->rank,
                                                                   (int)MIN(product->depth, FB_LONGEST_CHUNK))
                                                : 1;
    FB_CHOOSE(s, segments, CLAMP(wanted, 1, most), 1, most);
}

/* ---- A CPU ---- */

enum {
    DEPTH_BYTES = 1024, /* Of a row, in one block. */
    WHOLE_DEPTH_BYTES = 2048,
    FEW_ROWS = 12,
    STREAMED_DEPTH = 8,
    TILES_A_UNIT = 4,
    LEAST_WORK = 1 << 19, /* Terms that are worth a work-group. */
};

/* Vectors of sums that fit the registers beside one turn of columns and one row's value. */
static int most_rows(const FbTarget *target, int bytes, int turns) {
    int registers = target->vector_width == 16 ? 32 : 16, columns = turns * bytes / 4;
    return CLAMP((registers - columns - 1) / columns, 1, MIN(MOST_ROWS, target->vector_width));
}

/* The time for one step of all the sums, if two loads and two multiply-adds go in a cycle. */
static double register_tile_cost(int bytes, double rows, double vectors, int tile_rows, int turns) {
    enum { SUMS_TO_HIDE_LATENCY = 8 };
    double columns = turns * bytes / 4.0, sums = tile_rows * columns, loads = tile_rows + columns;
    return ceil(rows / tile_rows) * ceil(vectors / turns) *
           (MAX(MAX(sums, loads), SUMS_TO_HIDE_LATENCY) + 0.2 * loads);
}

static int best_rows(const FbTarget *target, int bytes, double rows, int turns) {
    int best = 1;
    for (int tile_rows = 2; tile_rows <= most_rows(target, bytes, turns); tile_rows++)
        if (register_tile_cost(bytes, rows, turns, tile_rows, turns) <=
            register_tile_cost(bytes, rows, turns, best, turns))
            best = tile_rows;
    return best;
}

static void choose_register_tile(FbKernelSchedule *s, int bytes, double rows, double vectors) {
    int best = 1;
    double least = INFINITY;
    for (int turns = 1; turns <= MOST_TURNS; turns++) {
        double cost =
            register_tile_cost(bytes, rows, vectors, best_rows(s->target, bytes, rows, turns), turns);
        best = cost <= least ? turns : best;
        least = MIN(least, cost);
    }
    FB_CHOOSE(s, turns, best, 1, 2 * MOST_TURNS);
    FB_CHOOSE(s, rows, best_rows(s->target, bytes, rows, s->turns), 1, s->lanes);
}

bool fb_schedule_cpu_product(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbProduct *product = layout->products;
    int bytes = element_bytes(product), width = s->lanes = s->target->vector_width;
    Sizes sizes = sizes_of(product);
    sizes.columns *= round_up(fb_row_length(layout), width) / fb_row_length(layout);
    choose_register_tile(s, bytes, sizes.rows, sizes.columns / width);
    int panel = s->turns * width;
    sizes.rows = round_up(sizes.rows, s->rows);
    sizes.columns = round_up(sizes.columns, panel);

    /* A block of the columns' factor stays in the second cache, beside the sums if there are several blocks.
     */
    double room = (double)s->target->resident_bytes / bytes;
    /* With few rows, reading the columns' factor is most of the work. Memory gives it fastest in long rows.
     */
    bool streams = sizes.rows <= FEW_ROWS && !product->runs_along_depth[FB_COLUMN_FACTOR] &&
                   sizes.columns * bytes > DEPTH_BYTES;
    bool is_one_block = fb_greatest_depth(product) * bytes <= WHOLE_DEPTH_BYTES;
    int64_t depth = fb_even_length(sizes.depth,
                                   streams        ? STREAMED_DEPTH
                                   : is_one_block ? sizes.depth
                                                  : (double)DEPTH_BYTES / bytes,
                                   width);
    s->depth = fb_round_up(FB_CHOOSE(s, depth, (double)depth, 1, 4.0 * DEPTH_BYTES / bytes), width);
    bool holds_sums = fb_greatest_depth(product) > s->depth;
    double most_columns = MAX(
        panel,
        floor(MIN(room / 2 / s->depth, holds_sums ? room / 2 / MIN(sizes.rows, sqrt(room / 2)) : INFINITY) /
              panel) *
            panel);
    double columns = (double)fb_even_length(sizes.columns, most_columns, panel);
    double row_room = holds_sums ? columns : 0;
    double most_rows = row_room
                           ? MAX(s->rows, floor((room - columns * s->depth) / row_room / s->rows) * s->rows)
                           : FB_LONGEST_CHUNK;

    /* Enough tiles to balance the cores, and the same number for each. */
    int units = s->target->compute_units;
    double wanted =
        CLAMP(sizes.batches * sizes.rows * sizes.columns * sizes.depth / LEAST_WORK, 1, TILES_A_UNIT * units);
    choose_segments(s, sizes.batches * sizes.rows * sizes.columns > room / 2
                           ? 1
                           : MIN(wanted, sizes.depth / SHORTEST_SEGMENT));
    double across = ceil(sizes.columns / columns), down = ceil(sizes.rows / most_rows);
    for (double tiles; tiles = sizes.batches * s->segments * across * down,
                       tiles < floor(wanted) && (tiles < units || fmod(tiles, units));) {
        if (sizes.columns / across > sizes.rows / down && across < sizes.columns / panel)
            across++;
        else if (down < sizes.rows / s->rows)
            down++;
        else
            break;
    }
    fb_choose_chunk(s, ceil(sizes.columns / across), panel, columns);
    s->chunk_rows = fb_round_up(
        FB_CHOOSE(s, chunk_rows, round_up(ceil(sizes.rows / down), s->rows), 1, most_rows), s->rows);
    FB_CHOOSE(s, bypass, s->bytes > s->target->rates.cache_bytes, 0, 1);
    s->scratch_bytes = (int64_t)((s->chunk * s->depth + row_room * s->chunk_rows) * bytes);
    count_tiles(s, sizes);
    if (s->segments > 1)
        fb_join_on_cpu(s, layout->rank);
    return true;
}

/* ---- A GPU ---- */

enum {
    LARGE_TILE = 8,
    SMALL_TILE = 4,
    LONGEST_CHAIN =
        4096, /* The most terms that one sum takes. Longer ones are split, which keeps them accurate. */
};

bool fb_schedule_gpu_product(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbProduct *product = layout->products;
    Sizes sizes = sizes_of(product);
    int words = element_bytes(product) / 4, units = s->target->compute_units;
    s->threads = MIN(FB_USUAL_THREADS, s->target->most_threads);
    /* `team` threads lie along the columns. */
    int side = fb_power_at_most(sqrt(s->threads));
    s->team = CLAMP(fb_power_at_least(sizes.columns / SMALL_TILE), MAX(side / 4, 1), side);
    s->team =
        CLAMP(s->threads / fb_power_at_least(sizes.rows / SMALL_TILE), s->team, MIN(4 * side, s->threads));
    int down = s->threads / s->team;
    double large_tiles =
        sizes.batches * ceil(sizes.rows / (down * LARGE_TILE)) * ceil(sizes.columns / (s->team * LARGE_TILE));
    bool is_large = large_tiles >= units && layout->size < FB_USUAL_THREADS / 2;
    FB_CHOOSE(s, rows,
              is_large && sizes.rows > down * SMALL_TILE && s->team == side ? LARGE_TILE : SMALL_TILE,
              SMALL_TILE, LARGE_TILE);
    FB_CHOOSE(s, turns,
              is_large && sizes.columns > s->team * SMALL_TILE && s->team == side && words == 1 ? LARGE_TILE
                                                                                                : SMALL_TILE,
              SMALL_TILE, LARGE_TILE);
    s->rows = fb_power_at_most(s->rows);
    s->turns = fb_power_at_most(s->turns);
    s->chunk_rows = down * s->rows;
    s->chunk = s->team * s->turns;
    /* Each thread brings in a few elements of each factor at a step, and all equally many. */
    s->depth = MAX(MAX(s->threads / MIN(s->chunk, s->chunk_rows), SMALL_TILE),
                   MIN(16, 2048 / words / MAX(s->chunk, s->chunk_rows) / 2));
    sizes.rows = round_up(sizes.rows, s->chunk_rows);
    sizes.columns = round_up(sizes.columns, s->chunk);
    double tiles = sizes.batches * sizes.rows / s->chunk_rows * sizes.columns / s->chunk;
    choose_segments(s, MAX(ceil(sizes.depth / LONGEST_CHAIN),
                           MIN(floor(2 * units / tiles), sizes.depth / (SHORTEST_SEGMENT / 4.0))));
    sizes.depth = round_up(sizes.depth, s->depth);
    count_tiles(s, sizes);
    double staged = (double)(s->chunk + s->chunk_rows) * s->depth;
    s->nest.steps = s->work_groups * s->threads;
    s->exchanges = s->nest.steps * sizes.depth / s->segments * (s->rows + s->turns) / 8;
    s->bytes_in_flight = 4 * words * (staged / s->threads + s->rows * s->turns);
    if (s->segments > 1)
        fb_join_on_gpu(s, layout->rank);
    return fb_finish_on_gpu(s, words * (s->rows * s->turns + s->rows + s->turns + staged / s->threads),
                            (int64_t)(2 * 4 * words * staged * 17 / 16));
}

/* ---- Rows between two products ---- */

static int last_level_of(const FbPart *part) {
    int level = 0;
    for (int i = 0; i < part->uses.count; i++)
        level = MAX(level, part->uses.at[i].level);
    return level;
}

typedef struct {
    FbScalar type;
    int free_from; /* The last pass that reads it, which may also write it anew. */
} Buffer;

typedef FB_LIST(Buffer) Buffers;

static int take_buffer(FbKernelSchedule *s, Buffers *buffers, FbScalar type, int level, int last_level) {
    int found = 0;
    while (found < buffers->count &&
           (buffers->at[found].type != type || buffers->at[found].free_from > level))
        found++;
    if (found == buffers->count) {
        FB_PUSH(s->arena, *buffers, (Buffer){0});
        FB_PUSH(s->arena, s->held.types, type);
    }
    buffers->at[found] = (Buffer){type, last_level};
    return found;
}

/* Returns the bytes for each element of a row. */
static int assign_buffers(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbProduct *head = &layout->products[0], *tail = &layout->products[1];
    Buffers buffers = {0};
    s->held.by_part = FB_NEW(s->arena, int *, layout->parts.count);
    for (int level = -1; level <= tail->part->level; level++) {
        for (int i = 0; i < layout->parts.count; i++) {
            const FbPart *part = &layout->parts.at[i];
            const FbValues *results = &part->vertex->node->results;
            if (part == head->part
                    ? level >= 0
                    : !fb_is_held(part) || part->level != level || last_level_of(part) == level)
                continue;
            s->held.by_part[i] = FB_NEW(s->arena, int, results->count);
            for (int k = 0; k < results->count; k++)
                s->held.by_part[i][k] =
                    take_buffer(s, &buffers, results->at[k]->type, level, last_level_of(part));
        }
    }
    s->held.factor = take_buffer(s, &buffers, tail->factors[0]->type, tail->part->level, G_MAXINT);
    int bytes = 0;
    for (int i = 0; i < buffers.count; i++)
        bytes += (int)fb_scalar_size(buffers.at[i].type);
    return bytes;
}

/* The columns' factor is not copied into panels. */
#define UNPACKED_SLOWDOWN 1.2

/* Each block goes down the columns' factor where it lies, which is slow once long rows outgrow the cache. */
static bool misses_the_cache(const FbKernelSchedule *s, const FbProduct *product) {
    double row_bytes = sizes_of(product).columns * element_bytes(product);
    return !product->runs_along_depth[FB_COLUMN_FACTOR] && row_bytes > DEPTH_BYTES &&
           row_bytes * product->depth > 2.0 * (double)s->target->resident_bytes;
}

bool fb_schedule_product_rows(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbTarget *target = s->target;
    const FbProduct *head = &layout->products[0], *tail = &layout->products[1];
    int bytes = MAX(element_bytes(head), element_bytes(tail)), last = layout->rank - 1;
    double rows = fb_estimate(layout->extents[last - 1]), length = (double)layout->extents[last]->greatest;
    double width = (double)tail->part->vertex->result_extents[last]->greatest,
           batches = fb_estimate_count(layout->extents, last - 1);
    s->lanes = target->vector_width;
    s->threads = target->is_gpu ? MIN(FB_USUAL_THREADS, target->most_threads) : 1;
    double takers = fb_row_takers(s), slack = 4 * MOST_ROWS;
    double row_bytes =
        assign_buffers(s) * (length + slack) + bytes * (fb_greatest_depth(head) + 2 * width + 4 * slack);
    double room = target->is_gpu ? (double)target->scratch_bytes - 8.0 * s->threads * layout->parts.count
                                 : (double)target->resident_bytes;
    if (row_bytes * takers > (target->is_gpu ? room : 2 * room)) {
        s->refusal = (FbRefusal){"its rows are too long to hold on chip between two products",
                                 head->part->vertex, true};
        return false;
    }
    double most_turns = CLAMP(floor(room / row_bytes / takers), 1,
                              target->is_gpu || target->vector_width < 16 ? 2 : MOST_TURNS);
    most_turns = bytes == 8 ? ceil(most_turns / 2) : most_turns;
    double vectors = ceil(rows / takers);
    double blocks = CLAMP(ceil(target->compute_units / batches), ceil(vectors / most_turns), vectors);
    FB_CHOOSE(s, turns, ceil(vectors / blocks), 1, most_turns);
    FB_CHOOSE(s, rows, target->is_gpu ? LARGE_TILE : best_rows(target, bytes, width, s->turns), 1, MOST_ROWS);
    s->chunk_rows = s->turns * (int)takers;
    FB_CHOOSE(s, bypass, !target->is_gpu && s->bytes > target->rates.cache_bytes, 0, !target->is_gpu);

    blocks = ceil(rows / s->chunk_rows);
    s->work_groups = batches * blocks;
    s->scratch_bytes = (int64_t)(row_bytes * s->chunk_rows);
    s->nest.factor_axes[0] = 1U << (last - 1);
    s->nest.factor_axes[1] = 1U << last;
    s->nest.factor_passes[0] = 1;
    /* Each thread of a warp computes the columns' factor for itself. */
    s->nest.factor_passes[1] = blocks * (target->is_gpu ? takers : 1) *
                               (round_up(length, s->rows) + round_up(width, s->rows)) / (length + width);
    s->nest.row_padding = blocks * s->chunk_rows / rows;
    s->nest.has_scalar_columns = !target->is_gpu;
    count_terms(s, head, (Sizes){batches, blocks * s->chunk_rows, round_up(length, s->rows), head->depth});
    count_terms(s, tail, (Sizes){batches, blocks * s->chunk_rows, round_up(width, s->rows), tail->depth});
    if (!target->is_gpu) {
        s->nest.product_operations *=
            UNPACKED_SLOWDOWN + misses_the_cache(s, head) / 2.0 + misses_the_cache(s, tail) / 2.0;
        s->nest.product_operations += TURNING_COST * batches * rows * (head->depth + width);
        return true;
    }
    s->nest.steps = s->work_groups * s->threads;
    s->exchanges = s->nest.product_operations / (2.0 * s->rows);
    s->bytes_in_flight = 4.0 * s->rows * bytes;
    return fb_finish_on_gpu(s, bytes / 4.0 * (s->rows * s->turns + 4 * s->rows), s->scratch_bytes);
}
