/* Chooses the tiles of sorts. All their sizes are powers of two. */
#include "fusion/schedule/sorts.h"

#include "fusion/schedule/gpu.h"
#include "fusion/schedule/memory.h"

#include <math.h>

enum {
    MOST_TURNS = 16,
    GPU_BUNDLE_WORDS = 16,
    GPU_TILE = 2048,     /* Records, where rows do not need more. */
    CPU_SHARE = 1 << 14, /* The fewest records that are worth a work-group, */
    GROUPS_A_UNIT = 4,   /* and the work-groups that keep the units evenly busy. */
    SIFTED_RUNS = 32,    /* In a row of so many times the kept run, most vectors hold nothing to keep. */
    FEWEST_PIECES = 4,   /* That a top_k takes a row or a segment in, or it would be nearly a sort. */
    MOST_SEGMENTS = 256,
    STAGE_COST = 2, /* For each word of a record, in one stage of the network. */
    MERGE_STAGES = 10,
    PACKING_STAGES = 16,
    HEAT_STAGES = 4,
    RUNNERS_A_HEAT = 256,  /* In longer rows, the bar soon gets good without heats. */
    VECTORS_A_PASS = 2,    /* With fewer for each record that passes, a branch costs more than it skips. */
    LONE_BUNDLE_COST = 12, /* In a tile of one bundle, each stage waits for the last. */
};

/* ---- What the forms share ---- */

static int record_words(const FbKernelSchedule *s) {
    return fb_part_bytes(s->layout, s->layout->pivot) / (int)sizeof(int32_t);
}

static int records_within(const FbKernelSchedule *s, int64_t bytes) {
    return fb_power_at_most((double)bytes / fb_part_bytes(s->layout, s->layout->pivot));
}

static double count_rows(const FbKernelSchedule *s) {
    return MAX(1, fb_estimate_count(s->layout->extents, s->layout->rank - 1));
}

static int slots_for(const FbValue *length) {
    return fb_power_at_least((double)length->greatest);
}

/* A bundle takes half of a CPU's registers, of which machines with the widest vectors have 32. Gives the
 * records that each of `tiles` has room for. */
static int choose_bundle(FbKernelSchedule *s, int tiles, int most_records) {
    const FbTarget *target = s->target;
    s->lanes = target->vector_width;
    int room = records_within(s, target->scratch_bytes / tiles);
    int words = target->is_gpu ? GPU_BUNDLE_WORDS : MAX(8, target->vector_width);
    int most = CLAMP(MIN(room, most_records) / fb_network_width(s), 2, MOST_TURNS);
    FB_CHOOSE(s, turns, CLAMP(fb_power_at_most((double)words / record_words(s)), 2, MIN(most, 8)), 2, most);
    fb_set_knob(&s->chosen, FB_KNOB_turns, s->turns = fb_power_at_most(s->turns));
    return room;
}

static void choose_chunk(FbKernelSchedule *s, double wanted, int least, int greatest) {
    FB_CHOOSE(s, chunk, CLAMP(wanted, least, greatest), least, greatest);
    fb_set_knob(&s->chosen, FB_KNOB_chunk, s->chunk = fb_power_at_most(s->chunk));
}

/* A tile is whole bundles. A GPU's has more rows still, while that leaves work-groups for every unit. */
static void choose_rows(FbKernelSchedule *s, int room) {
    int least = MAX(1, fb_bundle_size(s) / s->chunk), most = MAX(least, MIN(room, GPU_TILE) / s->chunk);
    double wanted = s->target->is_gpu ? count_rows(s) / (GROUPS_A_UNIT * s->target->compute_units) : 1;
    FB_CHOOSE(s, rows, CLAMP(wanted, least, most), least, most);
    fb_set_knob(&s->chosen, FB_KNOB_rows, s->rows = fb_power_at_most(s->rows));
}

/* A CPU's work-group goes through several tiles. */
static void share_rows(FbKernelSchedule *s) {
    double length = MAX(s->chunk, fb_estimate(fb_unsorted_length(s->layout)));
    double tiles = s->target->is_gpu ? 1 : ceil(CPU_SHARE / (length * s->rows));
    s->chunk_rows = s->rows * (int)tiles;
}

static double stages_to_sort(double run) {
    return log2(run) * (log2(run) + 1) / 2;
}

/* A work-group has `tiles` tiles, and each record goes through `stages` of the network. */
static bool finish(FbKernelSchedule *s, int tiles, double groups_a_row, double stages) {
    int records = s->rows * s->chunk;
    s->nest.sorting_operations = STAGE_COST * record_words(s) * stages * s->layout->pivot->vertex->count;
    s->work_groups = ceil(count_rows(s) / s->chunk_rows) * groups_a_row;
    s->scratch_bytes = (int64_t)tiles * records * fb_part_bytes(s->layout, s->layout->pivot);
    if (!s->target->is_gpu)
        return true;
    /* Past so many threads, wide records would not fit the registers that each is left with. */
    int held = s->turns * record_words(s),
        most = s->target->unit.registers / (2 * (FB_BASE_REGISTERS + 2 * held));
    fb_choose_threads(s, MIN(records / s->turns, most), 1);
    s->team = s->threads;
    s->bytes_in_flight = fb_part_bytes(s->layout, s->layout->pivot);
    return fb_finish_on_gpu(s, 2 * held, s->scratch_bytes);
}

/* ---- The forms ---- */

int fb_kept_run(const FbKernelSchedule *s) {
    return fb_sifts(s) ? s->chunk : slots_for(fb_sorted_length(s->layout));
}

int fb_slots_for_losers(const FbKernelSchedule *s) {
    int64_t longest = fb_unsorted_length(s->layout)->greatest;
    bool is_short = longest <= MIN((int64_t)RUNNERS_A_HEAT * s->chunk,
                                   records_within(s, s->target->scratch_bytes / 2) - s->chunk);
    return fb_sifts(s) && s->segments == 1 && is_short ? fb_round_up((int)MAX(longest, s->chunk), s->lanes)
                                                       : 0;
}

/* Those that a sifted row or segment puts through the network, if it is in random order. Without heats, those
 * that beat the bar grow with the logarithm of the length, and about twice as many pass, since the bar lags.
 */
static double count_passed(const FbKernelSchedule *s, double length) {
    double kept = fb_estimate(fb_sorted_length(s->layout)), chunk = s->chunk;
    if (fb_slots_for_losers(s))
        return chunk + chunk * log((chunk + 0.5) / (MAX(chunk - kept, 0) + 0.5)) - MIN(kept, chunk);
    return chunk + 2 * kept * log(length / chunk);
}

bool fb_skips_vectors(const FbKernelSchedule *s) {
    double length = fb_estimate(fb_unsorted_length(s->layout));
    if (fb_slots_for_losers(s))
        return length > (double)VECTORS_A_PASS * s->lanes * (count_passed(s, length) - s->chunk);
    return length > (double)SIFTED_RUNS * s->lanes * fb_estimate(fb_sorted_length(s->layout));
}

/* What a record costs on average, in stages. */
static double stages_with_sifting(const FbKernelSchedule *s, double stages) {
    double length = MAX(s->chunk, fb_estimate(fb_unsorted_length(s->layout)) / s->segments);
    return (fb_skips_vectors(s) ? 0 : PACKING_STAGES) + (fb_slots_for_losers(s) ? HEAT_STAGES : 0) +
           MIN(1, count_passed(s, length) / length) * stages *
               (s->chunk <= fb_bundle_size(s) ? LONE_BUNDLE_COST : 1);
}

/* The least chunk for a CPU that sifts, or 0 if its rows are too short to gain by that. Heats set a good bar
 * only if there are clearly more of them than records to keep. */
static int sifted_chunk(const FbKernelSchedule *s, int run) {
    int width = s->target->vector_width;
    double length = fb_estimate(fb_unsorted_length(s->layout)), runs = length / MAX(run, width);
    if (s->target->is_gpu || runs < (run >= width / 2 ? SIFTED_RUNS / 2 : SIFTED_RUNS))
        return 0;
    bool is_tight = fb_estimate(fb_sorted_length(s->layout)) > 0.875 * run;
    return is_tight && length <= (double)RUNNERS_A_HEAT * run ? 2 * run : run;
}

bool fb_schedule_top_k(FbKernelSchedule *s) {
    const FbValue *length = fb_unsorted_length(s->layout);
    int run = slots_for(fb_sorted_length(s->layout));
    double elements = fb_estimate(length), rows = count_rows(s);
    int sifted = sifted_chunk(s, run);
    bool is_gpu = s->target->is_gpu;
    int room = choose_bundle(s, 2, sifted ? sifted : INT32_MAX);
    int least = MAX(run, fb_network_width(s));
    if (least > room || least >= length->greatest || fb_bundle_size(s) > room)
        return false;
    /* On a GPU, few rows must each keep many threads busy. */
    double busy = MIN(fb_device_threads(s->target) / rows, MIN(GPU_TILE, elements / FEWEST_PIECES));
    choose_chunk(s, is_gpu ? busy : sifted ? MAX(sifted, fb_bundle_size(s)) : least, least, room);
    choose_rows(s, room);
    share_rows(s);
    double longest = fb_longest_axis(length, rows);
    double segments = is_gpu ? MIN(s->target->compute_units * GROUPS_A_UNIT * s->rows / rows,
                                   longest / (FEWEST_PIECES * s->chunk))
                             : MIN(s->target->compute_units / rows, longest / (4 * CPU_SHARE));
    FB_CHOOSE(s, segments, CLAMP(segments, 1, MOST_SEGMENTS), 1, MOST_SEGMENTS);
    s->launches += s->segments > 1;
    double stages = stages_to_sort(fb_kept_run(s)) + log2(fb_kept_run(s)) + 1;
    bool fits = finish(s, 2, s->segments, 1 + (fb_sifts(s) ? stages_with_sifting(s, stages) : stages));
    s->scratch_bytes += (int64_t)fb_slots_for_losers(s) * fb_part_bytes(s->layout, s->layout->pivot);
    return fits;
}

/* Cores that would have no row of their own do better to take a part of one. */
static double cpu_share_of_row(const FbKernelSchedule *s) {
    double parts = ceil(s->target->compute_units / count_rows(s));
    return MAX(CPU_SHARE, fb_power_at_least(fb_estimate(fb_unsorted_length(s->layout)) / parts));
}

bool fb_schedule_row_sort(FbKernelSchedule *s) {
    const FbValue *length = fb_unsorted_length(s->layout);
    int room = choose_bundle(s, 1, INT32_MAX);
    if (length->greatest > room ||
        (!s->target->is_gpu && !s->pins->form && (double)length->greatest > cpu_share_of_row(s)))
        return false;
    choose_chunk(s, slots_for(length), slots_for(length), slots_for(length));
    choose_rows(s, room);
    share_rows(s);
    return finish(s, 1, 1, stages_to_sort(s->chunk));
}

bool fb_schedule_merge_sort(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    int room = choose_bundle(s, 1, INT32_MAX);
    double wanted =
        s->target->is_gpu ? MIN(2 * GPU_TILE, records_within(s, fb_fast_tile_room(s))) : cpu_share_of_row(s);
    choose_chunk(s, wanted, fb_bundle_size(s), MAX(room, fb_bundle_size(s)));
    double chunks = MAX(1, ceil(fb_estimate(fb_unsorted_length(layout)) / s->chunk)),
           merges = MAX(1, ceil(log2(chunks)));
    double run_bytes = layout->pivot->vertex->count * fb_part_bytes(layout, layout->pivot);
    if (!s->target->is_gpu)
        FB_CHOOSE(s, bypass, 2 * run_bytes > s->target->rates.cache_bytes, 0, 1);
    s->launches += (int)merges;
    s->bytes += 2 * merges * run_bytes;
    return finish(s, 1, chunks, stages_to_sort(s->chunk) + merges * MERGE_STAGES);
}
