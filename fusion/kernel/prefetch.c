/* A CPU's own prefetcher follows a few long streams, and does that better than hints do. It loses those that
 * restart with each row of a tile, or pause while a row is worked on, or are too many. And a single stream
 * keeps fewer lines on their way than memory could serve, so hints fetch it as several; see
 * schedule/streams.h. */
#include "fusion/kernel/prefetch.h"

#include "fusion/kernel/folds.h"
#include "fusion/kernel/loads.h"
#include "fusion/schedule/cpu.h"
#include "fusion/schedule/cpu_tiles.h"
#include "fusion/schedule/streams.h"

#include <math.h>

enum {
    STREAMS_THAT_HARDWARE_FOLLOWS = 4,
    ROWS_AHEAD = 2,
    TURNED_ROWS_AHEAD = 8,
    STRETCH_BYTES = 16 << 10,
    STREAM_DISTANCE_BYTES = 512,
    TURN_DISTANCE_BYTES = 1024,
    LEADING_ROW_BYTES = 1024,
    STENCIL_DISTANCE_BYTES = 4096,
    SHORT_ROW_BYTES = 1024,
    QUICK_ROW_BYTES = 4096, /* The next row's first pass would catch up with the hints, so they go further. */
    LONG_ROW_BYTES = 256 << 10
};

static FbValue *pitch(FbKernelBuilder *k, int axis) {
    return fb_product(k->b, k->extents + axis + 1, k->layout->rank - 1 - axis);
}

static bool rolls(const FbLayout *layout) {
    return layout->kind == FB_LAYOUT_TILES && layout->rank > 1;
}

/* A step over short rows is over before memory has answered. */
static int rows_ahead(const FbKernelSchedule *s, int element_bytes) {
    double step_bytes = element_bytes * MAX(1, fb_count_from(s->layout, 1));
    return MAX(s->rows, (int)(STENCIL_DISTANCE_BYTES / step_bytes));
}

/* In elements of the domain, from the one in hand; NULL if this pass does not fetch the source. */
static FbValue *distance_ahead(FbKernelBuilder *k, int level, const FbSourceArray *source) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    const FbLayout *layout = k->layout;
    int size = (int)fb_scalar_size(source->array->type);
    if (rolls(layout))
        return fb_with(b, pitch(k, 0), FB_MUL,
                       s->tiling.halos[source->last_level].along[0].high + source->lead[0] +
                           rows_ahead(s, size) - s->tiling.halos[level].along[0].high);
    if (s->tiling.turned.count)
        return fb_with(b, pitch(k, s->tiling.cross_axis), FB_MUL, TURNED_ROWS_AHEAD);
    if (layout->kind == FB_LAYOUT_ROWS && layout->levels.count > 1) {
        double row_bytes = size * s->rows * fb_row_length(layout);
        return level == fb_busiest_later_pass(s) && row_bytes >= SHORT_ROW_BYTES &&
                       row_bytes <= LONG_ROW_BYTES
                   ? fb_with(b, k->extents[layout->rank - 1], FB_MUL,
                             (row_bytes <= QUICK_ROW_BYTES ? 2 : 1) * (int64_t)s->rows)
                   : NULL;
    }
    /* A stencil loads each line several times, which leaves the hardware less room to run ahead. */
    bool is_crowded = fb_count_streamed_arrays(layout) > STREAMS_THAT_HARDWARE_FOLLOWS;
    const FbMargins *margins = layout->levels.at[0].margins;
    if (level > 0 || !(is_crowded || margins[0].low || margins[0].high || margins[layout->rank - 1].high))
        return NULL;
    FbValue *distance = fb_int(b, (is_crowded ? STREAM_DISTANCE_BYTES : STENCIL_DISTANCE_BYTES) / size);
    for (int axis = 0; axis < layout->rank - 1; axis++)
        distance = fb_binary(b, distance, FB_ADD, fb_with(b, pitch(k, axis), FB_MUL, source->lead[axis]));
    return distance;
}

/* The lines that the lanes will take up at that distance. Levels of tiles take turns at them, so that memory
 * is busy throughout a step: this level's are those for which `turn`, if given, counts a multiple of the
 * levels. */
static void prefetch_lines(FbKernelBuilder *k, FbValue *array, int planes, FbValue *position,
                           FbValue *distance, bool is_distant, int *turn) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    for (int first = 0; first < k->lanes * planes;
         first += FB_CACHE_LINE_BYTES / (int)fb_scalar_size(array->type)) {
        if (turn && (*turn)++ % layout->levels.count)
            continue;
        FbValue *operands[] = {array, position,
                               fb_with(b, fb_with(b, distance, FB_MUL, planes), FB_ADD, first)};
        fb_effect(k, FB_NODE_PREFETCH, operands, 3)->transfer.is_distant = is_distant;
    }
}

/* Likewise in one of the host's arrays that has the domain's shape. */
static void prefetch(FbKernelBuilder *k, FbValue *array, int planes, const FbPosition *at, FbValue *distance,
                     bool is_distant, int *turn) {
    FbValue *element = fb_address(k, at, k->layout->extents, k->layout->rank);
    prefetch_lines(k, fb_import(k, array), planes, fb_exact(k->b, element, FB_MUL, fb_int(k->b, planes)),
                   distance, is_distant, turn);
}

void fb_prefetch_results(FbKernelBuilder *k, const FbPosition *at, FbValue *distance) {
    FB_EACH (FbValue, result, k->launch_node->results)
        if (result->node->kind == FB_NODE_REDUCE && k->layout->product_count)
            prefetch(k, result, 1, at, distance, false, NULL);
        else if (result->node->kind == FB_NODE_MAP && result->node->rank >= k->layout->rank)
            prefetch(k, result, fb_plane_count(k->layout, result->node->operands.at, result->node->rank), at,
                     distance, false, NULL);
}

void fb_prefetch_later_puts(FbKernelBuilder *k, const FbNode *put, FbValue *array, FbValue *position) {
    FbBuilder *b = k->b;
    int size = (int)fb_scalar_size(array->type);
    FbValue *distance = fb_int(b, TURN_DISTANCE_BYTES / size);
    for (int axis = 0; axis < put->rank - 1; axis++)
        if (fb_operand(put, axis)->indices & FB_COUNTED)
            distance = fb_with(
                b, fb_import(k, fb_product(k->host, put->operands.at + axis + 1, put->rank - 1 - axis)),
                FB_MUL, ROWS_AHEAD);
    prefetch_lines(k, array, 1, position, distance, false, NULL);
}

/* From the element in hand to its image in the next block. The images go through that block's `ahead`
 * stretches by turns, a step at a time. */
static FbValue *distance_to_image(FbKernelBuilder *k, const FbPosition *at, int element_bytes) {
    FbBuilder *b = k->b;
    int streams = fb_power_at_most(k->schedule->ahead);
    int step = MAX(k->lanes, fb_power_at_most((double)FB_CACHE_LINE_BYTES / element_bytes));
    int stretch = MAX(step, fb_power_at_most((double)STRETCH_BYTES / element_bytes)),
        block = streams * stretch;
    FbValues places = fb_just(k, fb_address(k, at, k->layout->extents, k->layout->rank));
    FbValue *own = fb_with(b, fb_move_lanes(k, FB_NODE_FIRST, places, 0).at[0], FB_AND, block - 1);
    FbValue *stream =
        fb_with(b, fb_with(b, own, FB_AND, (int64_t)(streams - 1) * step), FB_MUL, stretch / step);
    FbValue *image =
        fb_binary(b, stream, FB_ADD, fb_with(b, fb_with(b, own, FB_DIV, streams), FB_AND, -step));
    return fb_with(b, fb_binary(b, image, FB_SUB, own), FB_ADD, block);
}

/* Likewise in the pass that gives the hints: a later one, for the next rows, if those fit the cache. */
static FbValue *distance_in_streams(FbKernelBuilder *k, int level, const FbPosition *at, int element_bytes) {
    const FbKernelSchedule *s = k->schedule;
    double row_bytes = element_bytes * s->rows * fb_row_length(k->layout);
    bool is_later = k->layout->levels.count > 1 && row_bytes <= LONG_ROW_BYTES;
    if (level != (is_later ? fb_busiest_later_pass(s) : 0))
        return NULL;
    double beyond_block = is_later ? MAX(0, row_bytes - s->ahead * STRETCH_BYTES) : 0;
    return fb_with(k->b, distance_to_image(k, at, element_bytes), FB_ADD,
                   (int64_t)beyond_block / element_bytes);
}

/* A sweep that reduces a row of some array before each of its own fetches the next one as it walks. */
static void prefetch_reduced_rows(FbKernelBuilder *k, const FbPosition *at) {
    const FbLayout *layout = k->layout;
    int last = layout->rank - 1;
    for (int i = 0;
         layout->kind == FB_LAYOUT_SWEEP && k->schedule->first_walked == last && i < layout->sources.count;
         i++) {
        const FbSourceArray *source = &layout->sources.at[i];
        if (!source->has_reduced_rows || source->read->rank != layout->rank)
            continue;
        /* It counts in the walk's elements, each of which stands for so many of the array's. */
        double ratio = fb_estimate(source->read->operands.at[last]) / fb_row_length(layout);
        if (ratio == floor(ratio) && ratio <= FB_MOST_PLANES)
            prefetch(k, source->array, (int)ratio, at, k->extents[last], true, NULL);
    }
}

/* A permutation that keeps short rows whole takes each from another place. It comes back for the next in that
 * place after all the axes that it has moved behind it. */
static void prefetch_moved_rows(FbKernelBuilder *k, const FbPosition *at) {
    enum { LONGEST_ROW_BYTES = 128, DISTANCE_BYTES = 256 };
    const FbLayout *layout = k->layout;
    int last = layout->rank - 1;
    if (layout->kind != FB_LAYOUT_SWEEP || layout->order || layout->record_axes || layout->rank < 3 ||
        layout->extents[last]->multiple % k->lanes)
        return;
    for (const FbLoad *load = layout->loads.at; load < layout->loads.at + layout->loads.count; load++) {
        if (load->read->rank != layout->rank || load->use.at[last].axis != last)
            continue;
        int axis = load->use.at[last - 1].axis;
        double size = (double)fb_scalar_size(fb_operand(load->read, 0)->type),
               row_bytes = size * MAX(fb_row_length(layout), 1);
        if (axis < 0 || axis >= last - 1 || row_bytes > LONGEST_ROW_BYTES ||
            size * fb_count_from(layout, axis + 1) > LONG_ROW_BYTES)
            continue;
        FbPosition later = fb_moved(k, at, axis, (int)ceil(DISTANCE_BYTES / row_bytes));
        FbValue *value = fb_load_for(k, load, &later);
        if (value)
            fb_prefetch_loads_of(k, value, true);
    }
}

/* A tile's hints leave a whole plane in the second cache. These bring its rows on to the first. */
static void prefetch_leading_row(FbKernelBuilder *k, const FbSourceArray *source, int planes,
                                 const FbPosition *at) {
    FbValue *distance = fb_with(k->b, fb_with(k->b, pitch(k, 0), FB_MUL, source->lead[0]), FB_ADD,
                                LEADING_ROW_BYTES / planes / (int)fb_scalar_size(source->array->type));
    prefetch(k, source->array, planes, at, distance, false, NULL);
}

void fb_prefetch_sources(FbKernelBuilder *k, int level, const FbPosition *at, int rows) {
    const FbLayout *layout = k->layout;
    if (k->schedule->ahead) {
        prefetch_reduced_rows(k, at);
        prefetch_moved_rows(k, at);
    }
    int turn = 1 + layout->levels.count - level;
    for (int i = 0; k->schedule->ahead && i < layout->sources.count; i++) {
        const FbSourceArray *source = &layout->sources.at[i];
        if (!source->is_streamed)
            continue;
        int planes = fb_plane_count(layout, source->read->operands.at, source->read->rank);
        if (rolls(layout) && layout->rank > 2 && level == source->last_level)
            prefetch_leading_row(k, source, planes, at);
        if (fb_fetches_whole_planes(k->schedule))
            continue;
        FbValue *distance =
            k->schedule->ahead > 1
                ? distance_in_streams(k, level, at, planes * (int)fb_scalar_size(source->array->type))
                : distance_ahead(k, level, source);
        for (int row = 0; distance && row < rows; row++)
            prefetch(k, source->array, planes, at,
                     fb_binary(k->b, distance, FB_ADD, fb_with(k->b, pitch(k, 0), FB_MUL, row)),
                     k->schedule->ahead > 1 || rolls(layout) || k->schedule->tiling.turned.count,
                     rolls(layout) ? &turn : NULL);
    }
}

bool fb_loads_give_hints(const FbKernelBuilder *k, const FbNode *read, int record) {
    const FbLayout *layout = k->layout;
    const FbValue *array = fb_operand(read, 0);
    /* An array that is smaller than the domain is read again and again, and stays in the cache. */
    if (!k->schedule->ahead || (layout->kind != FB_LAYOUT_SWEEP && layout->kind != FB_LAYOUT_SCAN) ||
        k->schedule->tiling.turned.count ||
        2 * fb_estimate_count(read->operands.at, read->rank) < fb_count_from(layout, 0))
        return false;
    bool is_streamed = false;
    for (int i = 0; i < layout->sources.count; i++)
        is_streamed |= layout->sources.at[i].array == array && layout->sources.at[i].is_streamed;
    /* Long records are loaded out of order, which a processor's own prefetcher does not follow well. */
    return !is_streamed || (record > FB_WIDEST_SHUFFLED_STRIDE && fb_scalar_size(array->type) >= 4);
}

void fb_prefetch_along_streams(FbKernelBuilder *k, const FbPosition *at, int skipped) {
    for (int i = 0; i < k->layout->sources.count; i++) {
        const FbSourceArray *source = &k->layout->sources.at[i];
        if (!source->is_streamed)
            continue;
        int planes = fb_plane_count(k->layout, source->read->operands.at, source->read->rank);
        if (fb_loads_give_hints(k, source->read, planes))
            continue;
        int distance = skipped + TURN_DISTANCE_BYTES / planes / (int)fb_scalar_size(source->array->type);
        prefetch(k, source->array, planes, at, fb_int(k->b, distance), false, NULL);
    }
}

static void prefetch_loads(FbKernelBuilder *k, const FbValue *value, bool is_distant, int *visits_left) {
    const FbNode *node = value->node;
    if (!node || node->parent != k->b->region || --*visits_left < 0)
        return;
    /* Each field asks for its own part of the lanes' records. */
    if (node->kind == FB_NODE_LOAD)
        fb_effect(k, FB_NODE_PREFETCH,
                  (FbValue *[]){fb_operand(node, 0), fb_operand(node, 1),
                                fb_int(k->b, (int64_t)node->transfer.field * (k->lanes - 1))},
                  3)
            ->transfer.is_distant = is_distant;
    for (int arm = 0; node->kind == FB_NODE_IF && arm < 2; arm++) {
        k->b->region = node->regions[arm];
        prefetch_loads(k, node->regions[arm]->yields.at[value->position], is_distant, visits_left);
        k->b->region = node->parent;
    }
    for (int i = 0; node->kind != FB_NODE_LOAD && i < node->operands.count; i++)
        prefetch_loads(k, node->operands.at[i], is_distant, visits_left);
}

void fb_prefetch_loads_of(FbKernelBuilder *k, const FbValue *value, bool is_distant) {
    enum { MOST_VISITS = 32 };
    prefetch_loads(k, value, is_distant, &(int){MOST_VISITS});
}
