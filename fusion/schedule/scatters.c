/* Chooses how a scatter is shared out. A small target is copied, so that updates can go anywhere in any
 * order. A large one is changed in place, by the owner of each slot. */
#include "fusion/schedule/scatters.h"

#include "fusion/ir/recast.h"
#include "fusion/schedule/gpu.h"
#include "fusion/schedule/memory.h"

#include <math.h>

/* Estimates, and the most that a run can make of them. */
typedef struct {
    double updates, width, slots, count;
    double most_updates, most_slots, most_count;
    double element_bytes;
} Sizes;

static const FbNode *node_of(const FbLayout *layout) {
    return layout->scatter.part->vertex->node;
}

static double greatest_count(FbValue *const *extents, int rank) {
    double count = 1;
    for (int axis = 0; axis < rank; axis++)
        count *= (double)extents[axis]->greatest;
    return MIN(count, INT32_MAX);
}

static double bytes_of(const FbValues *values) {
    double bytes = 0;
    FB_EACH (FbValue, value, *values)
        bytes += (double)fb_scalar_size(value->type);
    return bytes;
}

static Sizes measure(const FbLayout *layout) {
    const FbScatter *scatter = &layout->scatter;
    int first_column = scatter->index_rank;
    Sizes sizes = {.updates = fb_estimate_count(layout->extents, first_column),
                   .width = fb_count_from(layout, first_column),
                   .slots = fb_estimate_count(scatter->slot_extents, scatter->slot_rank),
                   .most_updates = greatest_count(layout->extents, first_column),
                   .most_slots = greatest_count(scatter->slot_extents, scatter->slot_rank),
                   .element_bytes = bytes_of(&node_of(layout)->results)};
    sizes.count = sizes.slots * sizes.width;
    sizes.most_count =
        sizes.most_slots * greatest_count(layout->extents + first_column, layout->rank - first_column);
    return sizes;
}

bool fb_scatter_keeps_order(const FbLayout *layout) {
    return fb_keeps_order(node_of(layout));
}

bool fb_scatter_rounds(const FbLayout *layout) {
    return node_of(layout)->fold.reduction == FB_REDUCE_SUM &&
           fb_is_float(node_of(layout)->results.at[0]->type);
}

static bool pins_form(const FbKernelSchedule *s) {
    return s->pins->form && g_str_equal(s->pins->form, s->form->name);
}

/* Each update's index is computed `passes` times. So is its value, unless that is a row, which is computed
 * once, a vector at a time. */
static void count_updates(FbKernelSchedule *s, const Sizes *sizes, double passes, double operations) {
    const FbLayout *layout = s->layout;
    if (fb_scatters_rows(layout)) {
        s->nest.walked = fb_axes_from(layout, layout->scatter.index_rank);
        double vectors = MAX(1, ceil(sizes->width / s->lanes));
        s->nest.walks = sizes->updates * vectors;
        s->nest.fold_passes = passes / vectors;
    } else {
        s->nest.steps = s->nest.walks = sizes->updates * passes;
    }
    s->nest.scatter_operations = operations;
}

/* What updates in place fetch of the target and write back: whole cache lines. */
static double touched_bytes(const Sizes *sizes, double line_bytes) {
    return 2 * MIN(sizes->count * sizes->element_bytes,
                   sizes->updates * MAX(sizes->width * sizes->element_bytes, line_bytes));
}

/* ---- On a CPU ---- */

enum {
    MOST_VECTORS = 4,
    SMALL_BODY = 100,
    USUAL_TURNS = 8,
    FETCHED_BATCH = 256, /* The cache lines of so many updates stay in the first cache until they are used. */
    MOST_BINS = 1 << 22,
    MOST_PASSED_SLOTS = 4096, /* Past so many, passing bins on costs more than testing each term. */
    UPDATES_A_BIN = 4,        /* The fewest that pay for filling and combining a copy. */
    COPIES_A_UNIT = 4,
    SHARED_ELEMENTS = 1 << 16, /* Fewer are done before a second core has started. */
    MOST_OWNERS = 8,           /* Each of them computes every index. */
    BAND_BYTES = 4096,
    BANDS_AN_OWNER = 16,
    /* In the cost model's operations, of which a core does about 30 in a cycle. */
    APPLYING_COST = 60,
    PICKING_COST = 40,
    MERGING_COST = 40,
    COLUMN_COST = 3,
};

bool fb_passes_bins_on(const FbLayout *layout) {
    return fb_scatter_rounds(layout) && measure(layout).slots <= MOST_PASSED_SLOTS;
}

static void choose_batch(FbKernelSchedule *s, const Sizes *sizes, int depth) {
    const FbLayout *layout = s->layout;
    int width = s->target->vector_width;
    double vectors = fb_scatters_rows(layout) && layout->size < SMALL_BODY ? sizes->width / width : 1;
    FB_CHOOSE(s, lanes, width * CLAMP(vectors, 1, MOST_VECTORS), width, MOST_VECTORS * width);
    double entry_bytes = bytes_of(&node_of(layout)->regions[0]->yields) + 4 * sizeof(int32_t);
    double most = MIN(FB_ACCURATE_RUN, fb_power_at_most((double)fb_tile_room(s) / 2 / entry_bytes));
    FB_CHOOSE(s, depth, MIN(most, depth), 1, most);
    int most_turns = fb_scatters_rows(layout) ? 1 : FB_MOST_SCATTER_TURNS;
    FB_CHOOSE(s, turns,
              layout->scatter.part->vertex->work.size < SMALL_BODY ? MIN(USUAL_TURNS, most_turns) : 1, 1,
              most_turns);
}

bool fb_schedule_cpu_bins(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    Sizes sizes = measure(layout);
    double units = s->target->compute_units;
    bool is_shared = sizes.updates * sizes.width >= SHARED_ELEMENTS;
    bool pays = sizes.updates >= UPDATES_A_BIN * sizes.slots * (is_shared ? units : 1);
    if (fb_scatter_keeps_order(layout) || sizes.most_count > MOST_BINS || sizes.most_slots > MOST_BINS ||
        !(pays || pins_form(s)))
        return false;
    choose_batch(s, &sizes, FB_ACCURATE_RUN);
    double copies =
        CLAMP(floor(sizes.updates / MAX(sizes.slots, 1) / UPDATES_A_BIN / 8 / units), 1, COPIES_A_UNIT);
    double chunk =
        is_shared ? ceil(sizes.updates / (copies * units)) : ceil(SHARED_ELEMENTS / MAX(sizes.width, 1));
    /* The copies must take less room than an array may, and a copy's totals take a limited count of batches.
     */
    double least = 2 * (sizes.most_slots + FB_BINS_PADDING);
    FB_CHOOSE(s, chunk,
              MIN(chunk, fb_passes_bins_on(layout) ? FB_ACCURATE_RUN * FB_ACCURATE_RUN : FB_LONGEST_CHUNK),
              least, FB_LONGEST_CHUNK);
    s->work_groups = MAX(1, ceil(sizes.updates / s->chunk));
    s->launches += s->work_groups > 1;
    double passed_on = fb_passes_bins_on(layout) ? ceil(sizes.updates / s->depth) : 0;
    count_updates(s, &sizes, 1,
                  sizes.updates * (APPLYING_COST + COLUMN_COST * sizes.width) +
                      COLUMN_COST * sizes.count * (s->work_groups + passed_on));
    return true;
}

/* With few slots, one may get most of the updates, so wide rows are cut up instead. */
static double choose_pieces(FbKernelSchedule *s, const Sizes *sizes, double units) {
    double vectors = floor(sizes->width / s->lanes);
    bool has_constant_rows = sizes->most_count == sizes->count && sizes->most_slots == sizes->slots;
    if (!fb_scatters_rows(s->layout) || !has_constant_rows || !sizes->count)
        return 1;
    double pieces = sizes->slots < BANDS_AN_OWNER * units ? units : ceil(units / MOST_OWNERS);
    fb_choose_chunk(s, ceil(sizes->width / CLAMP(vectors, 1, pieces)), s->lanes, sizes->width);
    return ceil(sizes->width / s->chunk);
}

bool fb_schedule_cpu_scatter(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    Sizes sizes = measure(layout);
    const FbNode *node = node_of(layout);
    bool is_filled = node->kind != FB_NODE_SCATTER || !fb_update_base(node, 0)->is_array;
    double work = sizes.updates * MAX(1, sizes.width / 4) + (is_filled ? sizes.count / 8 : 0);
    double units = work >= SHARED_ELEMENTS || sizes.most_updates == INT32_MAX ? s->target->compute_units : 1;
    choose_batch(s, &sizes, fb_scatters_rows(layout) ? FB_ACCURATE_RUN : FETCHED_BATCH);
    double pieces = choose_pieces(s, &sizes, units), row_bytes = MAX(1, sizes.width * sizes.element_bytes);
    FB_CHOOSE(s, segments, CLAMP(floor(units / pieces), 1, MOST_OWNERS), 1, MOST_OWNERS * MOST_OWNERS);
    double band =
        MAX(fb_power_at_least(2 * FB_CACHE_LINE_BYTES / row_bytes),
            fb_power_at_most(MIN(BAND_BYTES / row_bytes, sizes.slots / s->segments / BANDS_AN_OWNER)));
    FB_CHOOSE(s, chunk_rows, pieces > 1 ? 1 : band, 1, pieces > 1 ? 1 : FB_LONGEST_CHUNK);
    FB_CHOOSE(s, bypass, is_filled && sizes.count * sizes.element_bytes > s->target->rates.cache_bytes, 0,
              is_filled);
    FB_CHOOSE(s, ahead, sizes.count * sizes.element_bytes > s->target->rates.cache_bytes / 32, 0, 1);
    s->work_groups = s->segments * pieces;
    s->bytes += touched_bytes(&sizes, FB_CACHE_LINE_BYTES);
    double each =
        pieces * (APPLYING_COST + PICKING_COST * s->segments + MERGING_COST * fb_scatter_rounds(layout));
    count_updates(s, &sizes, s->work_groups, sizes.updates * (each + COLUMN_COST * sizes.width));
    return true;
}

/* ---- On a GPU ---- */

enum {
    GROUPS_A_UNIT = 4,
    PRIVATE_SHARE = 2, /* Of the scratch memory, at most, for the copies of one warp. */
    SORTING_THREADS = 128,
    MOST_DIGIT_BITS = 6,
    SHORTEST_SORT_SEGMENT = 2048,
    MOST_SORT_SEGMENTS = 512,
    MOST_TOP_RUNS = 64,
    SECTOR_BYTES = 32,
    BINNING_COST = 12,
    SORTING_COST = 40, /* For each pass, */
    SORTING_BYTES = 24,
};

bool fb_takes_atomics(const FbLayout *layout) {
    FbScalar type = node_of(layout)->results.at[0]->type;
    return !fb_scatter_keeps_order(layout) && (type == FB_I32 || type == FB_U32);
}

int64_t fb_bins_on_chip(const FbLayout *layout, int threads) {
    double count = MIN(measure(layout).most_count, INT32_MAX);
    return (int64_t)(fb_takes_atomics(layout) ? count : (count + 1) * threads);
}

/* For the forms in which a work-group takes a chunk of the domain, some turns at a time. */
static bool finish_chunks(FbKernelSchedule *s, const Sizes *sizes, int turns, double least_chunk,
                          int64_t scratch_bytes) {
    const FbLayout *layout = s->layout;
    double elements = sizes->updates * sizes->width, units = s->target->compute_units;
    int most_turns = MIN(FB_MOST_SCATTER_TURNS, fb_most_copies(layout));
    if (fb_constant_extents(layout->extents, layout->rank, &(FbExtents){0}))
        most_turns = (int)CLAMP(ceil(elements / s->threads), 1, most_turns);
    turns = MIN(turns, fb_power_at_most(2.0 * FB_MOST_SCATTER_TURNS / MAX(layout->loads.count, 1)));
    FB_CHOOSE(s, turns, MIN(turns, most_turns), 1, most_turns);
    double most = fb_scatter_rounds(layout) ? (double)s->threads * FB_ACCURATE_RUN : FB_LONGEST_CHUNK;
    double chunk = scratch_bytes ? ceil(elements / units / GROUPS_A_UNIT / s->threads / s->turns) : 1;
    FB_CHOOSE(s, chunk, CLAMP(chunk * s->threads * s->turns, least_chunk, most), MAX(least_chunk, 1), most);
    s->work_groups = MAX(1, ceil(elements / s->chunk));
    double step = (double)s->threads * s->turns, length = MIN(elements, s->chunk);
    s->nest.steps = s->nest.walks =
        s->work_groups * (floor(length / step) * step + MIN(fmod(length, step), s->threads) * s->turns);
    s->nest.scatter_operations = BINNING_COST * elements + (double)scratch_bytes * s->work_groups;
    return fb_finish_on_gpu(s, 2.0 * s->turns * layout->loads.count, scratch_bytes);
}

bool fb_schedule_gpu_bins(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    Sizes sizes = measure(layout);
    int warp = s->target->warp;
    bool is_shared = fb_takes_atomics(layout);
    double room = is_shared ? (double)fb_fast_tile_room(s) : (double)fb_tile_room(s) / PRIVATE_SHARE;
    room = MAX(room, MIN((double)fb_tile_room(s), (double)s->target->declared_scratch_bytes));
    double least_chunk = UPDATES_A_BIN * sizes.most_count;
    if (fb_scatter_keeps_order(layout) ||
        (double)fb_bins_on_chip(layout, warp) * sizes.element_bytes > room ||
        (!is_shared && least_chunk > warp * FB_ACCURATE_RUN) ||
        (is_shared && sizes.updates < UPDATES_A_BIN * sizes.slots && !pins_form(s)))
        return false;
    double copy_bytes = (sizes.most_count + 1) * sizes.element_bytes;
    int most = is_shared ? fb_most_threads(s) : MIN(fb_most_threads(s), fb_power_at_most(room / copy_bytes));
    double wanted = is_shared ? FB_USUAL_THREADS : (double)fb_fast_tile_room(s) / 2 / copy_bytes;
    FB_CHOOSE(s, threads, MIN(MIN(wanted, FB_USUAL_THREADS), most), warp, most);
    s->team = warp;
    /* Private copies leave room for few threads, so each must have more loads on their way. */
    finish_chunks(s, &sizes, is_shared ? 4 : FB_MOST_SCATTER_TURNS, least_chunk,
                  MAX(1, fb_bins_on_chip(layout, s->threads) * (int64_t)sizes.element_bytes));
    s->launches += s->work_groups > 1;
    s->bytes += 2 * s->work_groups * sizes.count * sizes.element_bytes;
    return true;
}

static void count_fill(FbKernelSchedule *s, const Sizes *sizes) {
    const FbNode *node = node_of(s->layout);
    s->launches += node->kind != FB_NODE_SCATTER || !fb_update_base(node, 0)->is_array;
    s->bytes += touched_bytes(sizes, SECTOR_BYTES);
}

bool fb_schedule_atomics(FbKernelSchedule *s) {
    Sizes sizes = measure(s->layout);
    if (!fb_takes_atomics(s->layout))
        return false;
    fb_choose_threads(s, FB_USUAL_THREADS, 1);
    count_fill(s, &sizes);
    return finish_chunks(s, &sizes, 4, 1, 0);
}

int fb_slot_bits(const FbLayout *layout) {
    return (int)g_bit_storage((gulong)measure(layout).most_slots);
}

int fb_run_levels(const FbLayout *layout) {
    int levels = 0;
    for (int64_t runs = (int64_t)measure(layout).most_updates; runs > MOST_TOP_RUNS; runs /= FB_SLOT_RUN)
        levels++;
    return fb_scatter_keeps_order(layout) ? 0 : levels;
}

/* Each thread of the sort counts each value of a digit. */
static int choose_digits(FbKernelSchedule *s) {
    double room = MIN((double)fb_tile_room(s), (double)s->target->declared_scratch_bytes) / sizeof(int32_t);
    int most_threads = MIN(s->target->most_threads, FB_USUAL_THREADS), bits = fb_slot_bits(s->layout);
    FB_CHOOSE(s, threads, MIN(SORTING_THREADS, most_threads), s->target->warp, most_threads);
    double most = CLAMP(floor(log2(room / (s->threads + 2))), 1, MOST_DIGIT_BITS);
    FB_CHOOSE(s, depth, ceil(bits / ceil(bits / most)), 1, most);
    return (bits + s->depth - 1) / s->depth;
}

bool fb_schedule_gpu_scatter(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    Sizes sizes = measure(layout);
    int passes = choose_digits(s);
    double segments =
        MIN(floor(sizes.most_updates / SHORTEST_SORT_SEGMENT), GROUPS_A_UNIT * s->target->compute_units);
    FB_CHOOSE(s, segments, CLAMP(segments, 1, MOST_SORT_SEGMENTS), 1, MOST_SORT_SEGMENTS);
    int most_lanes = MIN(fb_row_multiple(layout, layout->scatter.index_rank), fb_most_copies(layout));
    most_lanes =
        MIN(most_lanes, fb_power_at_most(FB_WIDEST_TRANSFER / MAX(sizes.element_bytes, sizeof(float))));
    FB_CHOOSE(s, lanes, most_lanes, 1, most_lanes);
    count_fill(s, &sizes);
    s->launches += 1 + passes * (1 + (s->segments > 1)) + fb_run_levels(layout);
    s->bytes += sizes.updates * SORTING_BYTES * passes;
    s->work_groups = ceil(sizes.updates * sizes.width / s->lanes / s->threads);
    count_updates(s, &sizes, 1, sizes.updates * (SORTING_COST * passes + BINNING_COST * sizes.width));
    return fb_finish_on_gpu(s, s->lanes * sizes.element_bytes,
                            (int64_t)sizeof(int32_t) * (s->threads + 2) << s->depth);
}
