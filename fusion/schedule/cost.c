/* The cost model: a kernel takes as long as its memory traffic or its arithmetic, which overlap in part. Both
 * are slower where the schedule leaves some of the device idle. */
#include "fusion/schedule/schedule.h"

enum {
    CPU_SCAN_COST = 10,   /* For each element that is scanned, */
    CPU_SELECT_COST = 24, /* or selected or sorted. */
    OWN_CACHE_GAIN = 2,   /* Of a CPU core's own cache, over the one that the cores share. */
    COLUMN_WALK_COST = 4, /* Of reading a line from each row, against streaming as many bytes. */
    SHORTEST_OWN_CHUNK = 256,
    LONGEST_CACHED_COLUMN = 1024,
    LEVEL_WAIT_COST = 1200, /* For each row, until the stores of the level before have reached the cache. */
    GPU_SCAN_COST = 8,
    GPU_EXCHANGE_COST = 2,
    GPU_STEP_COST = 16,        /* A thread's positions and tests. */
    CHAINS_TO_FILL_UNIT = 512, /* Independent chains of arithmetic that hide its latency. */
    MOST_CHAINS_A_THREAD = 4,
};

/* The share of the shorter activity that is not hidden behind the longer. Levels that take turns hide less,
 * and a CPU's products, which copy and then multiply, nothing. */
#define UNOVERLAPPED 0.25
#define UNOVERLAPPED_IN_TILES 0.5
/* The share of a stencil's work that is loads which neighbouring rows have in common. */
#define SHARED_BY_ROWS 0.25
#define GPU_LATENCY_MS 0.0006

static double streaming_rate(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbRates *rates = &s->target->rates;
    /* A small kernel among many finds its arrays pushed out by the others'. */
    double working_set =
        MAX(layout->loaded_bytes + layout->stored_bytes, layout->parts.at[0].vertex->footprint);
    if (working_set <= (double)s->target->resident_bytes * s->target->compute_units)
        return OWN_CACHE_GAIN * rates->cache_bytes_per_ms;
    return working_set < rates->cache_bytes / 2 ? rates->cache_bytes_per_ms : rates->memory_bytes_per_ms;
}

static double unoverlapped_share(const FbKernelSchedule *s) {
    if (s->layout->product_count && !s->target->is_gpu)
        return 1;
    bool share_a_loop = s->nest.holds_in_registers || (s->overlap && s->layout->rank == 2);
    return s->layout->kind == FB_LAYOUT_TILES && !share_a_loop ? UNOVERLAPPED_IN_TILES : UNOVERLAPPED;
}

static double busy_ms(const FbKernelSchedule *s, double memory_ms, double compute_ms) {
    return MAX(memory_ms, compute_ms) + unoverlapped_share(s) * MIN(memory_ms, compute_ms);
}

static double scanned_elements(const FbLayout *layout) {
    return layout->kind >= FB_LAYOUT_SCAN ? layout->pivot->vertex->count : 0;
}

/* Tiles whose rows do not start on a cache line must fetch what they overwrite. */
static double fetched_results(const FbLayout *layout) {
    bool fetches = layout->kind == FB_LAYOUT_TILES && layout->rank > 1 &&
                   layout->extents[layout->rank - 1]->multiple % FB_WORDS_A_LINE;
    return fetches ? layout->stored_bytes : 0;
}

/* Whether a sweep has a reduction that cannot be split, over more than so many rows of at least that length.
 */
static bool has_unsplit_columns(const FbLayout *layout, double rows, double row_length) {
    for (const FbPart *part = layout->parts.at;
         layout->kind == FB_LAYOUT_SWEEP && part < layout->parts.at + layout->parts.count; part++) {
        const FbNode *node = part->vertex->node;
        if (!fb_reduces_axis(node) || part->can_split || part->folds_row)
            continue;
        int axis = node->fold.axis;
        if (fb_estimate(node->operands.at[axis]) > rows &&
            fb_estimate_count(node->operands.at + axis + 1, node->rank - 1 - axis) >= row_length)
            return true;
    }
    return false;
}

/* Such a reduction is left to the join, with its few work-groups. */
static bool leaves_columns_to_join(const FbKernelSchedule *s) {
    return s->join && (s->segments > 1 || fb_splits_narrow_rows(s->layout)) &&
           has_unsplit_columns(s->layout, FB_LONGEST_WHOLE_AXIS, 0);
}

/* The next walk down such columns finds none of this one's lines in the cache. */
static bool walks_long_columns(const FbKernelSchedule *s) {
    return has_unsplit_columns(s->layout, LONGEST_CACHED_COLUMN, SHORTEST_OWN_CHUNK);
}

/* Cores that go down the columns of short rows side by side each fetch the others' lines too. */
static bool shares_short_rows(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    return layout->kind == FB_LAYOUT_UPDATE && layout->pivot->vertex->puts > 1 && layout->rank &&
           s->chunk < MIN(fb_row_length(layout), SHORTEST_OWN_CHUNK);
}

double fb_price_on_cpu(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbTarget *target = s->target;
    double operations =
        s->work.operations +
        (layout->kind == FB_LAYOUT_SCAN ? CPU_SCAN_COST : CPU_SELECT_COST) * scanned_elements(layout);
    if (layout->kind == FB_LAYOUT_TILES)
        operations *= 1 - SHARED_BY_ROWS * (1 - 1.0 / s->rows);
    if (layout->kind == FB_LAYOUT_TILES && layout->rank == 2)
        operations += LEVEL_WAIT_COST * fb_estimate(layout->extents[0]) * (layout->levels.count - 1);
    bool join_reduces = leaves_columns_to_join(s);
    /* The join's lanes run along the rows, however narrow. */
    if (join_reduces && fb_splits_narrow_rows(layout))
        operations *= s->lanes / fb_row_length(layout);
    double busy_units = CLAMP(join_reduces ? s->join->work_groups : s->work_groups, 1, target->compute_units);
    double read_again = join_reduces || walks_long_columns(s) ? COLUMN_WALK_COST * layout->loaded_bytes
                        : shares_short_rows(s)                ? s->bytes
                                                              : 0;
    double memory_ms = (s->bytes + fetched_results(layout) + read_again) / streaming_rate(s) +
                       s->work.refetched_bytes / target->rates.cache_bytes_per_ms;
    return s->launches * target->rates.launch_ms +
           busy_ms(s, memory_ms, operations / target->rates.operations_per_ms) * target->compute_units /
               busy_units;
}

/* Memory runs at its rate only with enough bytes on their way to cover its latency, and arithmetic only with
 * enough chains in each unit. How many threads are resident decides both. */
double fb_price_on_gpu(const FbKernelSchedule *s) {
    const FbTarget *target = s->target;
    double room = (double)target->compute_units * s->resident_groups, work_groups = MAX(1, s->work_groups);
    double threads = MIN(work_groups, room) * s->threads, rate = streaming_rate(s);
    double memory_ms = s->bytes / MIN(rate, threads * s->bytes_in_flight / GPU_LATENCY_MS);
    double operations = s->work.operations + GPU_SCAN_COST * scanned_elements(s->layout) +
                        GPU_STEP_COST * s->nest.steps / s->turns + GPU_EXCHANGE_COST * s->exchanges;
    double chains = threads * MIN(s->lanes * s->rows * s->turns, MOST_CHAINS_A_THREAD);
    double compute_ms = operations / target->rates.operations_per_ms /
                        MIN(1, chains / ((double)target->compute_units * CHAINS_TO_FILL_UNIT));
    /* The last wave of work-groups leaves units idle for about half of its time. */
    double tail = work_groups > room ? 1 + 0.5 * room / work_groups : 1;
    return s->launches * target->rates.launch_ms + tail * busy_ms(s, memory_ms, compute_ms);
}

double fb_price_stage(const FbKernelSchedule *s) {
    return s->target->rates.launch_ms + 2 * s->bytes / s->target->rates.memory_bytes_per_ms;
}
