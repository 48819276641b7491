/* A CPU's own prefetcher follows a few long streams, and does that better than hints do. It loses those that
 * restart with each row of a tile, or pause while a row is worked on, or are too many. */
#include "fusion/codegen/kernel.h"

enum {
    STREAMS_THAT_HARDWARE_FOLLOWS = 4,
    STREAM_DISTANCE_BYTES = 512,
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

/* In elements of the domain, from the one in hand; NULL if this pass does not fetch the source. */
static FbValue *distance_ahead(FbKernelBuilder *k, const FbSourceArray *source, int index) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    int size = (int)fb_scalar_size(source->array->type), levels = layout->levels.count;
    if (layout->form == FB_FORM_TILES && layout->rank > 1) {
        /* The sources take turns at the levels, so that memory is busy throughout a step. */
        int level = (levels / 2 + index) % levels;
        int slices = layout->levels.at[source->last_level].high[0] + source->lead[0] + 1 -
                     layout->levels.at[level].high[0];
        return level == k->level ? fb_with(b, pitch(k, 0), FB_MUL, slices) : NULL;
    }
    if (layout->form == FB_FORM_ROWS && levels > 1) {
        double row_bytes = size * k->batch * fb_estimate(layout->extents[layout->rank - 1]);
        return k->level == fb_busiest_later_pass(layout) && row_bytes >= SHORT_ROW_BYTES &&
                       row_bytes <= LONG_ROW_BYTES
                   ? fb_with(b, k->extents[layout->rank - 1], FB_MUL, k->batch)
                   : NULL;
    }
    if (k->level > 0 || count_streams(layout) <= STREAMS_THAT_HARDWARE_FOLLOWS)
        return NULL;
    FbValue *distance = fb_int(b, STREAM_DISTANCE_BYTES / size);
    for (int axis = 0; axis < layout->rank - 1; axis++)
        distance = fb_binary(b, distance, FB_ADD, fb_with(b, pitch(k, axis), FB_MUL, source->lead[axis]));
    return distance;
}

static void prefetch(FbKernelBuilder *k, FbValue *array, int planes, const FbPosition *at,
                     FbValue *distance) {
    FbBuilder *b = k->b;
    FbValue *position = fb_address(k, at, k->layout->extents, k->layout->rank);
    FbValue *operands[] = {fb_import(k, array), fb_exact(b, position, FB_MUL, fb_int(b, planes)),
                           fb_with(b, distance, FB_MUL, planes)};
    FbNode *node = fb_node_new(b, FB_NODE_PREFETCH, operands, 3);
    node->immediate[0] = (int64_t)k->lanes * planes;
    fb_append(b, node);
}

void fb_prefetch_results(FbKernelBuilder *k, const FbPosition *at, FbValue *distance) {
    FB_EACH (FbValue, result, k->launch->results) {
        const FbNode *maker = result->node;
        if (maker->kind == FB_NODE_MAP && maker->rank == k->layout->rank)
            prefetch(k, result, 1, at, distance);
    }
}

void fb_prefetch_sources(FbKernelBuilder *k, const FbPosition *at) {
    const FbLayout *layout = k->layout;
    if (k->target->gpu_schedule || layout->order || k->level < 0 ||
        layout->working_set < k->target->rates.cache_bytes / 8)
        return;
    for (int i = 0; i < layout->sources.count; i++) {
        const FbSourceArray *source = &layout->sources.at[i];
        FbValue *distance = source->is_streamed ? distance_ahead(k, source, i) : NULL;
        int planes = MAX(1, fb_unrolled_length(layout, source->read->operands.at, source->read->rank));
        if (distance)
            prefetch(k, source->array, planes, at, distance);
    }
}
