/* A CPU's own prefetcher follows a few long streams, and does that better than hints do. It loses those that
 * restart with each row of a tile, or pause while a row is worked on, or are too many. */
#include "fusion/codegen/kernel.h"

enum {
    STREAMS_THAT_HARDWARE_FOLLOWS = 4,
    STREAM_DISTANCE_BYTES = 512,
    STENCIL_DISTANCE_BYTES = 4096,
    SHORT_ROW_BYTES = 1024,
    LONG_ROW_BYTES = 256 << 10
};

static FbValue *pitch(FbKernelBuilder *k, int axis) {
    return fb_product(k->b, k->extents + axis + 1, k->layout->rank - 1 - axis);
}

static int count_streams(const FbLayout *layout) {
    int count = 0;
    for (int i = 0; i < layout->sources.count; i++)
        count += layout->sources.at[i].is_streamed;
    return count;
}

int fb_busiest_later_pass(const FbLayout *layout) {
    int busiest = 1;
    for (int level = 2; level < layout->levels.count; level++)
        busiest =
            layout->levels.at[level].operations > layout->levels.at[busiest].operations ? level : busiest;
    return busiest;
}

static bool rolls(const FbLayout *layout) {
    return layout->form == FB_FORM_TILES && layout->rank > 1;
}

/* In elements of the domain, from the one in hand; NULL if this pass does not fetch the source. */
static FbValue *distance_ahead(FbKernelBuilder *k, const FbSourceArray *source) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    int size = (int)fb_scalar_size(source->array->type);
    if (rolls(layout))
        return fb_with(b, pitch(k, 0), FB_MUL,
                       layout->levels.at[source->last_level].high[0] + source->lead[0] + layout->slices -
                           layout->levels.at[k->level].high[0]);
    if (layout->form == FB_FORM_ROWS && layout->levels.count > 1) {
        double row_bytes = size * k->batch * fb_estimate(layout->extents[layout->rank - 1]);
        return k->level == fb_busiest_later_pass(layout) && row_bytes >= SHORT_ROW_BYTES &&
                       row_bytes <= LONG_ROW_BYTES
                   ? fb_with(b, k->extents[layout->rank - 1], FB_MUL, k->batch)
                   : NULL;
    }
    /* A stencil loads each line several times, which leaves the hardware less room to run ahead. */
    bool is_crowded = count_streams(layout) > STREAMS_THAT_HARDWARE_FOLLOWS;
    if (k->level > 0 ||
        !(is_crowded || layout->levels.at[0].first_margin || layout->levels.at[0].high_margin))
        return NULL;
    FbValue *distance = fb_int(b, (is_crowded ? STREAM_DISTANCE_BYTES : STENCIL_DISTANCE_BYTES) / size);
    for (int axis = 0; axis < layout->rank - 1; axis++)
        distance = fb_binary(b, distance, FB_ADD, fb_with(b, pitch(k, axis), FB_MUL, source->lead[axis]));
    return distance;
}

/* The lines that the lanes will take up at that distance. Levels of tiles take turns at them, as `turn`
 * counts, so that memory is busy throughout a step. */
static void prefetch(FbKernelBuilder *k, FbValue *array, int planes, const FbPosition *at, FbValue *distance,
                     int *turn) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    FbValue *position =
        fb_exact(b, fb_address(k, at, layout->extents, layout->rank), FB_MUL, fb_int(b, planes));
    for (int first = 0; first < k->lanes * planes;
         first += FB_CACHE_LINE_BYTES / (int)fb_scalar_size(array->type)) {
        if (rolls(layout) && (*turn)++ % layout->levels.count != k->level)
            continue;
        FbValue *operands[] = {fb_import(k, array), position,
                               fb_with(b, fb_with(b, distance, FB_MUL, planes), FB_ADD, first)};
        fb_append(b, fb_node_new(b, FB_NODE_PREFETCH, operands, 3));
    }
}

void fb_prefetch_results(FbKernelBuilder *k, const FbPosition *at, FbValue *distance) {
    FB_EACH (FbValue, result, k->launch->results)
        if (result->node->kind == FB_NODE_MAP && result->node->rank == k->layout->rank)
            prefetch(k, result, 1, at, distance, &(int){0});
}

void fb_prefetch_sources(FbKernelBuilder *k, const FbPosition *at, int slices) {
    const FbLayout *layout = k->layout;
    if (k->target->gpu_schedule || layout->order || k->level < 0 ||
        layout->working_set < k->target->rates.cache_bytes / 8)
        return;
    int turn = 1;
    for (int i = 0; i < layout->sources.count; i++) {
        const FbSourceArray *source = &layout->sources.at[i];
        FbValue *distance = source->is_streamed ? distance_ahead(k, source) : NULL;
        int planes = MAX(1, fb_unrolled_length(layout, source->read->operands.at, source->read->rank));
        for (int slice = 0; distance && slice < slices; slice++)
            prefetch(k, source->array, planes, at,
                     fb_binary(k->b, distance, FB_ADD, fb_with(k->b, pitch(k, 0), FB_MUL, slice)), &turn);
    }
}
