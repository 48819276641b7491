/* Chooses a CPU's schedules: vectors in flight, chunks that balance the cores, and what fits the caches. */
#include "fusion/schedule/cpu.h"

#include "fusion/schedule/cpu_tiles.h"
#include "fusion/schedule/memory.h"
#include "fusion/schedule/streams.h"
#include "fusion/schedule/tiles.h"
#include "fusion/schedule/turned_loads.h"

#include <math.h>

/* ---- Lanes, chunks and the caches ---- */

enum {
    SMALL_BODY = 48,
    LARGE_BODY = 400,
    MOST_VECTORS = 16,
    MOST_FIELDS = 12, /* Of records, for more than one vector of each to stay in registers. */
    MOST_OPEN_LINES = 3,
    STEPS_HIDING_BORDERS = 32,
    LEAST_CHUNK = 1024,
    GREATEST_CHUNK = 16384,
    LONGEST_STREAM = 65536,
    CHUNKS_A_UNIT = 16,
    SEGMENTS_A_UNIT = 4,
    SHORTEST_SEGMENT = 8192,
    MOST_SEGMENTS = 1024,
};

/* More vectors in flight hide the latency of a chain, at the price of registers and compile time. */
static int vectors_in_flight(const FbLayout *layout, const FbTarget *target) {
    int registers = layout->divergence.loop_registers, levels = layout->levels.count;
    if (layout->size > LARGE_BODY * levels || (layout->record_axes && layout->loads.count > MOST_FIELDS))
        return 1;
    /* An update that goes down columns needs long runs of each row, or memory's prefetcher loses it. */
    if (layout->kind == FB_LAYOUT_UPDATE && layout->pivot->vertex->puts > 1)
        return layout->size < 2 * SMALL_BODY ? MOST_VECTORS : 4;
    /* Half of the registers, of which machines with the widest vectors have 32 and the others 16. */
    if (registers == 1 && layout->size < 2 * SMALL_BODY)
        return MAX(8, target->vector_width);
    if (registers)
        return registers <= 2 && layout->size < 4 * SMALL_BODY ? 4 : 2;
    if (layout->kind == FB_LAYOUT_TILES)
        return fb_tile_prefers_rows(layout, target) ? 1 : 2;
    /* A fold that keeps its order combines the lanes at each step, and vectors share most of that work. */
    if (layout->kind == FB_LAYOUT_SWEEP && layout->keeps_order && layout->size < SMALL_BODY)
        return target->vector_width / 2;
    if ((layout->reduces_all && !layout->keeps_order) || layout->kind == FB_LAYOUT_ROWS)
        return layout->size < SMALL_BODY * levels ? 4 : 2;
    /* Much arithmetic on few loads is mostly one chain too. */
    return layout->size > SMALL_BODY * MAX(1, layout->sources.count) && layout->size < 2 * SMALL_BODY ? 4 : 2;
}

/* Whether most of the work is loops in which each element reads on through a stretch of its own, as over the
 * rows of a sparse matrix. Lanes would gather what one thread reads in order. */
static bool walks_own_memory(const FbLayout *layout) {
    double walking = 0, all = 0;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++) {
        const FbVertex *vertex = part->vertex;
        all += vertex->work.cost;
        for (int i = 0; i < vertex->reads.count; i++) {
            const FbNode *read = vertex->reads.at[i].node, *loop = read->parent->owner;
            if (read->kind == FB_NODE_GATHER && loop->kind == FB_NODE_LOOP && loop->loop.step &&
                fb_operand(read, read->rank) == read->parent->params.at[0] &&
                vertex->reads.at[i].gaits[read->rank - 1] == FB_GAIT_ROUGH)
                walking += FB_GATHER_COST * vertex->reads.at[i].runs;
        }
    }
    return 3 * walking > all;
}

static int bordered_axis(const FbLayout *layout, int walked_axes) {
    return layout->rank - (layout->has_edge_in_walk ? walked_axes : 1);
}

static bool tests_borders(const FbLayout *layout, int walked_axes) {
    FbMargins tested = layout->levels.at[0].tested_borders[bordered_axis(layout, walked_axes)];
    return (tested.low || tested.high) && layout->kind != FB_LAYOUT_UPDATE;
}

/* Borders and tails run masked and slower, so they must stay a small part of the row. */
static int fewest_steps(const FbLayout *layout, int walked_axes) {
    FbMargins margins = {0};
    for (int level = 0; level < (layout->kind == FB_LAYOUT_ROWS ? layout->levels.count : 1); level++)
        margins =
            fb_wider_margins(margins, fb_edges_of_level(layout, level, bordered_axis(layout, walked_axes)));
    if (margins.low || margins.high)
        return layout->kind == FB_LAYOUT_TILES && layout->rank == 3 ? 6 : STEPS_HIDING_BORDERS;
    return tests_borders(layout, walked_axes) ? 3 : 1;
}

static void choose_lanes(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    int width = s->target->vector_width;
    /* The wider the lanes, the less often all can skip an arm; unless they are grouped by case. */
    bool diverges = layout->divergence.has_costly_branch && !layout->order;
    int vectors = diverges ? 1 : vectors_in_flight(layout, s->target);
    int walked =
        layout->kind == FB_LAYOUT_SWEEP || layout->kind == FB_LAYOUT_SELECT ? layout->collapsible : 1;
    double length = fb_count_from(layout, layout->rank - walked);
    /* A border's step of many vectors costs more than they save in a short row's other steps. */
    if (tests_borders(layout, walked) && length < STEPS_HIDING_BORDERS * vectors * width)
        vectors = MIN(vectors, 2);
    /* A light step stores whole lines, and one that moves single bytes loads a whole line too. */
    if (s->bypass && !diverges && layout->kind == FB_LAYOUT_SWEEP && layout->size < SMALL_BODY) {
        bool moves_bytes = layout->size < SMALL_BODY / 2 &&
                           layout->loaded_bytes + layout->stored_bytes <= 3 * fb_count_from(layout, 0);
        vectors =
            MAX(vectors, (moves_bytes ? FB_CACHE_LINE_BYTES : fb_elements_filling_lines(layout)) / width);
    }
    while (vectors > 1 && length < vectors * width * fewest_steps(layout, walked))
        vectors /= 2;
    /* Stores that bypass the cache wait in a few buffers until their line is whole. */
    if (s->bypass && fb_count_stored_arrays(layout) > MOST_OPEN_LINES)
        vectors = MAX(vectors, FB_WORDS_A_LINE / width);
    bool is_scalar = layout->kind == FB_LAYOUT_SWEEP && walks_own_memory(layout);
    FB_CHOOSE(s, lanes, is_scalar ? 1 : vectors * width, is_scalar ? 1 : width, MOST_VECTORS * width);
    /* There is no part of a vector. */
    if (s->lanes < width)
        fb_set_knob(&s->chosen, FB_KNOB_lanes, s->lanes = 1);
}

/* `rows` walks along the axes from `first_walked` on, each in `pieces`. */
static void set_walks(FbKernelSchedule *s, double pieces) {
    s->nest.walked = fb_axes_from(s->layout, s->first_walked);
    s->nest.walks = MIN(fb_estimate_count(s->layout->extents, s->first_walked) * pieces,
                        s->nest.steps / s->target->vector_width + 1);
}

/* What every form starts with. It leaves a first count of the work, for the choices that follow. */
static void start(FbKernelSchedule *s) {
    double working_set = s->bytes, cache = s->target->rates.cache_bytes;
    /* What would be out of the cache before its next use need not be fetched into it to be written. */
    FB_CHOOSE(s, bypass, working_set > cache, 0, 1);
    choose_lanes(s);
    /* A line that a long step leaves half written is sent to memory in parts. */
    bool has_long_steps = s->layout->kind == FB_LAYOUT_TILES ||
                          (s->layout->kind == FB_LAYOUT_SWEEP && s->layout->size >= SMALL_BODY);
    if (has_long_steps && fb_elements_filling_lines(s->layout) > MAX(s->lanes, FB_WORDS_A_LINE))
        FB_CHOOSE(s, bypass, 0, 0, 1);
    FB_CHOOSE(s, ahead, working_set >= cache / 8 && !s->layout->order, 0, !s->layout->order);
    set_walks(s, 1);
    fb_count_work(s);
}

/* The elements for a work-group. Costly ones are worth spreading even when they are few. */
static double usual_chunk(const FbKernelSchedule *s) {
    double count = fb_count_from(s->layout, 0), cost = s->work.operations / MAX(1, count);
    double least = CLAMP(256.0 * LEAST_CHUNK / MAX(cost, 1), s->lanes, LEAST_CHUNK);
    return floor(CLAMP(count / (s->target->compute_units * CHUNKS_A_UNIT), least,
                       s->streams > 1 ? s->streams * LONGEST_STREAM : GREATEST_CHUNK));
}

static int segments_for(const FbKernelSchedule *s, double rows, double length) {
    double segments = MIN(floor(SEGMENTS_A_UNIT * s->target->compute_units / MAX(rows, 1)),
                          floor(length / SHORTEST_SEGMENT));
    return (int)CLAMP(segments, 1, MOST_SEGMENTS);
}

static FbKernelSchedule *add_join(FbKernelSchedule *s, int rank) {
    FbKernelSchedule *join = fb_add_join(s, rank);
    join->lanes = s->target->vector_width;
    join->bypass = s->bypass;
    return join;
}

/* ---- Sweeps ---- */

enum {
    LONG_ROW = 512,
    LINE_ELEMENTS = 64,
    TURNED_COLUMNS = 32,
    TURNED_ROWS = 256,
    SHARED_CHUNK = 8192,
    SHARING_ROWS = 16,
    COLUMN_BAND = 8, /* Rows that are read side by side: few enough for the prefetcher to follow. */
    LONGEST_COLUMN_SEGMENT = 512,
    NARROW_ROW = 64,
    WIDEST_SMALL_MATRIX = 1024,
    TALLEST_SMALL_MATRIX = 256,
    COLUMN_CHUNKS = 4,
};

/* Axes are walked as one to fill the lanes. If a block needs their indices, it then pays to divide for
 * them. */
static int first_walked_axis(const FbLayout *layout) {
    int first = layout->order ? 0 : layout->rank - 1;
    while (first > 0 && first > layout->rank - layout->collapsible &&
           (!(layout->used_indices >> (first - 1)) || fb_count_from(layout, first) < LONG_ROW))
        first--;
    return first;
}

static bool has_constant_rows(const FbKernelSchedule *s) {
    for (int axis = s->first_walked; axis < s->layout->rank; axis++)
        if (!fb_is_constant(s->layout->extents[axis]))
            return false;
    return true;
}

/* Whether each row reads the same large array again, as a few mixtures of some long planes do. */
static bool rows_share_an_array(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    for (const FbLoad *load = layout->loads.at;
         s->first_walked && load < layout->loads.at + layout->loads.count; load++) {
        bool is_shared = fb_bytes_from(load->read, 0) > (double)s->target->resident_bytes;
        for (const FbCoordinate *at = load->use.at; at < load->use.at + load->read->rank; at++)
            is_shared &= at->axis != FB_AXIS_ARBITRARY && at->axis != s->first_walked - 1;
        if (is_shared)
            return true;
    }
    return false;
}

static void cut_chunks(FbKernelSchedule *s, double wanted) {
    const FbLayout *layout = s->layout;
    s->first_walked = first_walked_axis(layout);
    double length = MAX(1, fb_count_from(layout, s->first_walked)), lanes = s->lanes;
    double unit = MAX(lanes, floor(MIN(LINE_ELEMENTS, wanted) / lanes) * lanes);
    wanted = MIN(wanted, FB_ACCURATE_RUN * lanes);
    double pieces = has_constant_rows(s) ? ceil(length / wanted) : MAX(1, length / wanted);
    double chunk = ceil(length / pieces / unit) * unit;
    double rows = pieces <= 1 ? MAX(1, floor(wanted / (ceil(length / lanes) * lanes))) : 1;
    if (pieces > 1 && !layout->keeps_order && layout->kind == FB_LAYOUT_SWEEP && rows_share_an_array(s)) {
        chunk = MIN(chunk, SHARED_CHUNK);
        rows = MIN(fb_estimate(layout->extents[s->first_walked - 1]), SHARING_ROWS);
    }
    /* Narrow chunks, so that the next rows find the lines that a transposed read has fetched. */
    if (layout->transposes && !layout->keeps_order && length > TURNED_COLUMNS) {
        chunk = MAX(lanes, TURNED_COLUMNS);
        rows = TURNED_ROWS;
    }
    double most = layout->reduces_all ? FB_ACCURATE_RUN * lanes : FB_LONGEST_CHUNK;
    fb_choose_chunk(s, chunk, s->lanes, most);
    /* Rows that may turn out to have several pieces cannot share a work-group if order matters. */
    bool shares_rows = !layout->keeps_order || (has_constant_rows(s) && s->chunk >= length);
    FB_CHOOSE(s, chunk_rows, shares_rows ? rows : 1, 1, shares_rows ? most / s->chunk : 1);
    pieces = ceil(length / s->chunk);
    s->work_groups = ceil(fb_estimate_count(layout->extents, s->first_walked) / s->chunk_rows) * pieces;
    set_walks(s, pieces);
}

bool fb_schedule_cpu_sweep(FbKernelSchedule *s) {
    s->first_walked = first_walked_axis(s->layout);
    start(s);
    fb_choose_streams(s, fb_count_from(s->layout, s->first_walked), fb_count_stored_arrays(s->layout));
    cut_chunks(s, usual_chunk(s));
    if (s->layout->reduces_all)
        add_join(s, s->layout->rank);
    return true;
}

/* A square's rows are long enough for memory to stream both ways, and it stays in the second cache. */
bool fb_schedule_cpu_transpose(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    if (!fb_find_turned_loads(s))
        return false;
    int bytes = fb_bundle_turned_loads(s), last = layout->rank - 1, cross = s->tiling.cross_axis;
    start(s);
    s->lanes = s->target->vector_width;
    fb_set_knob(&s->chosen, FB_KNOB_lanes, s->lanes);
    if (fb_count_stored_arrays(layout) > 1 &&
        fb_elements_filling_lines(layout) > MAX(s->lanes, FB_WORDS_A_LINE))
        FB_CHOOSE(s, bypass, 0, 0, 1);
    double room =
        MIN((double)s->target->scratch_bytes * 0.8 / bytes,
            MAX(fb_count_from(layout, 0) / SEGMENTS_A_UNIT / s->target->compute_units, LEAST_CHUNK));
    for (int axis = 0; axis < layout->rank; axis++)
        s->tiling.lengths[axis] = 1;
    int line = fb_store_alignment(layout), unit = MAX(line, fb_widest_square(s));
    /* Loads gain more from long runs than bypassing stores do, and less than several arrays' stores. */
    double tallness = fb_count_stored_arrays(layout) > 1 ? 1.0 / 8 : 2;
    double side = MAX(floor(sqrt(room * tallness) / s->lanes), 1) * s->lanes;
    s->tiling.lengths[cross] = fb_even_length(fb_estimate(layout->extents[cross]), side, s->lanes);
    side = MAX(floor(room / s->tiling.lengths[cross] / unit), 1) * unit;
    s->tiling.lengths[last] = fb_even_length(fb_row_length(layout), side, unit);
    s->tiling.extra_columns = s->bypass && layout->extents[last]->multiple % line ? line : 0;
    s->scratch_bytes = bytes * s->tiling.lengths[cross] * fb_turned_pitch(s);
    s->work_groups = fb_tile_count(s, 0);
    set_walks(s, ceil(fb_row_length(layout) / (double)s->tiling.lengths[last]));
    if (layout->reduces_all)
        add_join(s, layout->rank);
    return true;
}

static bool has_wide_rows(const FbNode *fold) {
    int axis = fold->fold.axis;
    return fb_estimate_count(fold->operands.at + axis + 1, fold->rank - 1 - axis) >= NARROW_ROW;
}

static double column_segments(const FbKernelSchedule *s, const FbNode *node) {
    double length = fb_estimate(node->operands.at[node->fold.axis]);
    double matrices = fb_estimate_count(node->operands.at, node->fold.axis);
    /* Many small matrices give the cores enough to share, and each is best read in one go. */
    if (matrices >= CHUNKS_A_UNIT * s->target->compute_units && length <= TALLEST_SMALL_MATRIX &&
        fb_count_from(s->layout, 0) <= matrices * WIDEST_SMALL_MATRIX && !fb_splits_narrow_rows(s->layout))
        return 1;
    if (has_wide_rows(node)) {
        double chunks = MAX(matrices, ceil(fb_count_from(s->layout, 0) / GREATEST_CHUNK));
        double rows =
            COLUMN_BAND * floor(length * chunks / (COLUMN_BAND * CHUNKS_A_UNIT * s->target->compute_units));
        return ceil(length / CLAMP(MIN(rows, length / 2), FB_SHORTEST_RUN, LONGEST_COLUMN_SEGMENT));
    }
    double wanted = SEGMENTS_A_UNIT * s->target->compute_units * LEAST_CHUNK;
    double most = fb_splits_narrow_rows(s->layout)
                      ? MIN(sqrt(length), CHUNKS_A_UNIT * s->target->compute_units)
                      : sqrt(length);
    return CLAMP(floor(wanted / MAX(fb_count_from(s->layout, 0), 1)), 1, ceil(most));
}

static void schedule_join(FbKernelSchedule *join) {
    join->lanes = join->target->vector_width;
    cut_chunks(join, usual_chunk(join));
}

void fb_join_on_cpu(FbKernelSchedule *s, int rank) {
    schedule_join(add_join(s, rank));
}

bool fb_schedule_cpu_columns(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double segments = 0, shortest = FB_LONGEST_CHUNK, longest = 1;
    bool is_wide = false;
    for (int i = 0; !layout->reduces_all && !layout->order && i < layout->parts.count; i++) {
        const FbNode *node = layout->parts.at[i].vertex->node;
        if (fb_is_split(s, &layout->parts.at[i])) {
            segments = MAX(segments, column_segments(s, node));
            shortest = MIN(shortest, fb_estimate(node->operands.at[node->fold.axis]));
            longest = MAX(longest, fb_estimate(node->operands.at[node->fold.axis]));
            is_wide |= has_wide_rows(node);
        }
    }
    /* Only this form puts its lanes along the reduced axis, so narrow rows take it with one segment too. */
    if (!segments || (FB_CHOOSE(s, segments, segments, 1, shortest) == 1 && !fb_splits_narrow_rows(layout)))
        return false;
    start(s);
    /* The segments give the cores their work-groups, so that a wide row need not be cut short. */
    double pieces = ceil(CHUNKS_A_UNIT * s->target->compute_units / (double)s->segments);
    double usual = COLUMN_CHUNKS * usual_chunk(s), row = fb_count_from(layout, first_walked_axis(layout));
    cut_chunks(s, is_wide ? MAX(MIN(MAX(usual, LONG_ROW), row),
                                MIN(fb_count_from(layout, 0) / pieces, GREATEST_CHUNK))
                          : usual);
    s->work_groups *= s->segments;
    double segment = MIN(ceil(longest / s->segments), FB_LONGEST_CHUNK);
    int band = layout->stored_bytes > layout->loaded_bytes / COLUMN_BAND
                   ? COLUMN_BAND
                   : MAX(COLUMN_BAND, s->target->core.read_streams);
    FB_CHOOSE(s, depth, is_wide ? MIN(band, segment) : segment, 1, segment);
    if (fb_splits_narrow_rows(layout))
        fb_choose_walked_streams(s, layout->sources.count, segment, 0);
    s->nest.fold_threads = s->segments * ceil(segment / s->depth);
    fb_join_on_cpu(s, layout->rank);
    return true;
}

/* ---- Tiles ---- */

bool fb_schedule_cpu_tiles(FbKernelSchedule *s) {
    start(s);
    fb_choose_cpu_tile(s);
    if (s->layout->reduces_all)
        add_join(s, s->layout->rank);
    return fb_finish_tiles(s);
}

/* ---- Rows, scans and selects ---- */

enum {
    FEW_UNITS = 4,
    OVERLAPPED_ROWS = 16,
    BATCH_ELEMENTS = 512,
    LARGEST_BATCH = 32,
    SELECT_CHUNK = 4096,
    SORT_WINDOW = 4096, /* Several columns of this many elements fit in a second-level cache. */
    LONGEST_LIST = 16384,
};

/* A work-group takes several short rows, or a segment of a long one. */
static void share_rows(FbKernelSchedule *s, int segments, int most_segments) {
    const FbLayout *layout = s->layout;
    double rows = fb_estimate_count(layout->extents, s->first_walked);
    most_segments = fb_most_segments(layout, s->first_walked, most_segments);
    FB_CHOOSE(s, segments, MIN(segments, most_segments), 1, most_segments);
    double wanted =
        s->segments > 1 ? 1 : MAX(1, floor(usual_chunk(s) / MAX(fb_count_from(layout, s->first_walked), 1)));
    /* A row's passes overlap with those of the next, but not across work-groups. */
    if (s->segments == 1 && layout->levels.count > 1)
        wanted = MAX(wanted, floor(MIN(rows / (CHUNKS_A_UNIT * s->target->compute_units), OVERLAPPED_ROWS)));
    double most = s->segments > 1 ? 1 : layout->folds_columns ? FB_ACCURATE_RUN : FB_LONGEST_CHUNK;
    if (layout->folds_columns)
        wanted = CLAMP(ceil(rows / (SEGMENTS_A_UNIT * s->target->compute_units)), FB_SHORTEST_RUN, most);
    FB_CHOOSE(s, chunk_rows, wanted, 1, most);
    s->work_groups = ceil(rows / s->chunk_rows) * s->segments;
    set_walks(s, s->segments);
}

int fb_busiest_later_pass(const FbKernelSchedule *s) {
    int busiest = 1;
    for (int level = 2; level < s->layout->levels.count; level++)
        busiest = s->work.level_operations[level] > s->work.level_operations[busiest] ? level : busiest;
    return busiest;
}

/* Whether a pass over the row needs this number of the row's, and not only the row's own results do. */
static bool feeds_a_pass(const FbLayout *layout, const FbVertex *vertex, GHashTable *seen) {
    FB_EACH (FbVertex, user, vertex->users)
        if (fb_layout_part(layout, user) && g_hash_table_add(seen, user) &&
            (user->node->rank >= layout->rank || feeds_a_pass(layout, user, seen)))
            return true;
    return false;
}

/* Whether a row's last pass can wait for the next row's last but one: it only stores, and that pass is the
 * first to overwrite what it reads. The first row then works out its numbers from totals that mean
 * nothing. */
static bool can_defer(const FbLayout *layout) {
    int last = layout->levels.count - 1;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        const FbVertex *vertex = part->vertex;
        bool is_for_row = vertex->result_rank < layout->rank;
        if ((fb_is_held(part) && part->level != last - 1) || (part->folds_row && part->level >= last) ||
            (part->is_root && !is_for_row && part->level != last) ||
            (is_for_row && (vertex->work.may_fault || vertex->divergence.loop_registers) &&
             feeds_a_pass(layout, vertex, seen)))
            return false;
    }
    return last > 1 && !layout->folds_columns;
}

bool fb_schedule_cpu_rows(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double rows = fb_estimate_count(layout->extents, layout->rank - 1);
    start(s);
    fb_choose_streams(s, fb_row_length(layout), fb_count_stored_arrays(layout));
    bool splits = fb_can_split_rows(layout);
    share_rows(s, splits ? segments_for(s, rows, fb_row_length(layout)) : 1, splits ? MOST_SEGMENTS : 1);
    /* A short row is one chain of dependent steps. Those of a batch are independent, so they overlap. */
    bool has_next = s->chunk_rows > 1 && layout->levels.count > 1;
    int64_t most = has_next ? MIN(fb_most_batched_rows(s), LARGEST_BATCH) : 1;
    FB_CHOOSE(s, rows, (double)CLAMP(BATCH_ELEMENTS / MAX(fb_row_slots(s), 1), 1, most), 1, (double)most);
    /* Memory takes one row's results while the next row is computed. */
    bool may_defer = has_next && s->rows == 1 && can_defer(layout);
    FB_CHOOSE(s, overlap, may_defer && fb_busiest_later_pass(s) == layout->levels.count - 2, 0, may_defer);
    s->scratch_bytes = fb_held_row_bytes(s) * s->rows + fb_column_total_bytes(s);
    /* A row that has left the cache is fetched again by each pass. */
    if (s->bytes / MAX(rows, 1) * s->target->compute_units > s->target->rates.cache_bytes)
        s->bytes *= (1 + layout->levels.count) / 2.0;
    if (s->segments > 1)
        fb_join_on_cpu(s, layout->rank - 1);
    if (layout->folds_columns)
        schedule_join(fb_add_column_join(s));
    return fb_has_room_for_column_totals(s);
}

bool fb_counts_first(const FbLayout *layout) {
    if (layout->kind != FB_LAYOUT_SELECT)
        return false;
    double room = 0;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++) {
        if (part->is_root && !part->is_filtered && part != layout->pivot)
            return true;
        FB_EACH (FbValue, result, part->vertex->node->results)
            if (result->is_array && part->stores[result->position])
                room += (double)fb_scalar_size(result->type) * fb_count_from(layout, 0);
    }
    return !fb_stores_passed(layout) || room > layout->loaded_bytes;
}

bool fb_stores_only_columns(const FbLayout *layout) {
    for (int column = 1; column < layout->pivot->vertex->node->results.count; column++)
        if (!layout->pivot->stores[column])
            return false;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++)
        if (part != layout->pivot && (part->is_root || part->is_filtered))
            return false;
    return true;
}

int fb_reduced_segments(const FbKernelSchedule *s) {
    return fb_counts_first(s->layout) ? s->segments : (s->segments - 1) / s->turns * s->turns;
}

/* Segments are reduced first, so that each work-group knows what came before it. Nothing comes after the last
 * one's, so with few cores and even work it pays to have a work-group for each. */
static void plan_two_passes(FbKernelSchedule *s) {
    const FbDivergence *divergence = &s->layout->divergence;
    int units = s->target->compute_units, most = fb_counts_first(s->layout) ? 1 : MAX(1, s->segments / 2);
    double rows = fb_estimate_count(s->layout->extents, s->first_walked);
    bool pays = units <= FEW_UNITS && !divergence->loop_registers && !divergence->has_costly_branch;
    FB_CHOOSE(s, turns, pays ? MIN(ceil(rows * s->segments / units), most) : 1, 1, most);
    double share = (double)fb_reduced_segments(s) / s->segments;
    s->work_groups = s->work_groups / s->segments * ceil((double)s->segments / s->turns);
    s->nest.fold_passes += share;
    s->bytes += share * s->layout->loaded_bytes;
    s->launches += share > 0;
}

bool fb_schedule_cpu_scan(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double rows = fb_estimate_count(layout->extents, layout->rank - 1), length = fb_row_length(layout);
    start(s);
    fb_choose_streams(s, length, 0);
    share_rows(s, 2 * rows > s->target->compute_units ? 1 : segments_for(s, rows, length), MOST_SEGMENTS);
    fb_choose_chunk(s, FB_SCAN_RUN * s->lanes, s->lanes, FB_SCAN_RUN * s->lanes);
    set_walks(s, MAX(s->segments, ceil(length / s->chunk)));
    plan_two_passes(s);
    return true;
}

bool fb_schedule_cpu_select(FbKernelSchedule *s) {
    double count = fb_count_from(s->layout, 0);
    s->first_walked = 0;
    start(s);
    fb_choose_streams(s, count, 0);
    /* A few cores lose more by going through a list than by fetching the lines that they overwrite. */
    if (s->target->compute_units <= FEW_UNITS && !s->target->core.overwrites_slowly &&
        fb_stores_only_columns(s->layout))
        FB_CHOOSE(s, bypass, 0, 0, 1);
    share_rows(s, segments_for(s, 1, count), MOST_SEGMENTS);
    int bytes = fb_part_bytes(s->layout, s->layout->pivot);
    double most = MIN(LONGEST_LIST, (double)s->target->scratch_bytes / bytes - 2 * s->lanes);
    fb_choose_chunk(
        s, MIN(s->bypass && fb_stores_only_columns(s->layout) ? SELECT_CHUNK / 4 : SELECT_CHUNK, most),
        s->lanes, most);
    set_walks(s, MAX(s->segments, ceil(count / s->chunk)));
    if (fb_stores_passed(s->layout)) {
        plan_two_passes(s);
        s->scratch_bytes = (int64_t)bytes * (s->chunk + s->lanes);
    }
    if (s->segments > 1 && fb_counts_first(s->layout))
        add_join(s, s->layout->rank);
    return true;
}

bool fb_schedule_cpu_case_sort(FbKernelSchedule *s) {
    double count = fb_count_from(s->layout, 0);
    s->bytes *= 1.5;
    if (s->layout->pivot->vertex->node->case_sort.within_windows) {
        fb_choose_chunk(s, SORT_WINDOW, 1, FB_LONGEST_CHUNK);
        s->work_groups = ceil(count / s->chunk);
    } else {
        s->work_groups = FB_CHOOSE(s, segments, segments_for(s, 1, count), 1, MOST_SEGMENTS);
        s->launches += s->segments > 1;
    }
    return true;
}
