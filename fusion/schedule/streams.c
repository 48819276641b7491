/* Chooses between walking several stretches of the arrays by turns, and fetching them so. */
#include "fusion/schedule/streams.h"

enum {
    MOST_STREAMS = 8,
    MOST_RECORD_STREAMS = 4, /* Each step of theirs asks for many lines already. */
    SHORTEST_STREAM_BYTES = 8192
};

int fb_count_streamed_arrays(const FbLayout *layout) {
    int count = 0;
    for (int i = 0; i < layout->sources.count; i++)
        count += layout->sources.at[i].is_streamed;
    return count;
}

int fb_count_stored_arrays(const FbLayout *layout) {
    int count = 0;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++)
        for (int i = 0; part->vertex->result_rank >= layout->rank && i < part->vertex->node->results.count;
             i++)
            count += part->stores[i] * (fb_joins_pieces(part->vertex->node) ? (int)part->vertex->puts : 1);
    return count;
}

int fb_elements_filling_lines(const FbLayout *layout) {
    int count = 1;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++) {
        const FbValues *results = &part->vertex->node->results;
        bool follows_domain = part->vertex->result_rank >= layout->rank || layout->kind == FB_LAYOUT_SELECT;
        for (int i = 0; follows_domain && i < results->count; i++) {
            int bytes = (int)fb_scalar_size(results->at[i]->type) * fb_part_planes(layout, part);
            while (part->stores[i] && results->at[i]->is_array && count * bytes % FB_CACHE_LINE_BYTES)
                count *= 2;
        }
    }
    return count;
}

/* Whether the streamed arrays are read once, from end to end. */
static bool reads_straight_through(const FbLayout *layout) {
    for (int i = 0; i < layout->sources.count; i++) {
        const FbSourceArray *source = &layout->sources.at[i];
        if (source->is_streamed && !fb_same_extents(source->read->operands.at, layout->extents, layout->rank))
            return false;
    }
    for (int axis = 0; axis < layout->rank; axis++)
        if (layout->levels.at[0].margins[axis].low || layout->levels.at[0].margins[axis].high)
            return false;
    return fb_count_streamed_arrays(layout) && !layout->order && !layout->transposes &&
           layout->kind != FB_LAYOUT_UPDATE;
}

double fb_arithmetic_over_traffic(const FbKernelSchedule *s) {
    const FbRates *rates = &s->target->rates;
    return s->work.operations / rates->operations_per_ms / (MAX(s->bytes, 1) / rates->memory_bytes_per_ms);
}

static bool waits_for_memory(const FbKernelSchedule *s) {
    return s->layout->loaded_bytes > s->target->rates.cache_bytes && fb_arithmetic_over_traffic(s) < 1;
}

/* Hints for several arrays get in the way of their loads, unless a later pass gives them. */
static bool has_room_for_hints(const FbKernelSchedule *s) {
    int arrays = fb_count_streamed_arrays(s->layout);
    return arrays == 1 || (s->layout->levels.count > 1 &&
                           arrays * s->target->core.fetched_streams < s->target->core.read_streams);
}

void fb_choose_walked_streams(FbKernelSchedule *s, int arrays, double length, int stored_arrays) {
    int by_arrays = s->target->core.read_streams / MAX(arrays, 1);
    by_arrays = stored_arrays ? MIN(by_arrays, s->target->core.store_streams / stored_arrays) : by_arrays;
    /* A line that bypasses the cache would be sent in parts, if the walk left it to take its other turns. */
    if (stored_arrays && s->bypass && s->lanes < fb_elements_filling_lines(s->layout))
        by_arrays = 1;
    size_t widest = 1;
    int most_for_records = MOST_RECORD_STREAMS;
    for (int i = 0; i < s->layout->sources.count; i++) {
        const FbSourceArray *source = &s->layout->sources.at[i];
        widest = MAX(widest, fb_scalar_size(source->array->type));
        if (source->is_streamed &&
            fb_plane_count(s->layout, source->read->operands.at, source->read->rank) > FB_LONGEST_RECORD / 2)
            most_for_records = MOST_RECORD_STREAMS / 2;
    }
    bool takes_records = s->layout->record_axes || fb_splits_narrow_rows(s->layout);
    double most = CLAMP(MIN(by_arrays, length * (double)widest / SHORTEST_STREAM_BYTES), 1,
                        takes_records ? most_for_records : MOST_STREAMS);
    FB_CHOOSE(s, streams, waits_for_memory(s) ? fb_power_at_most(most) : 1, 1, MOST_STREAMS);
}

void fb_choose_streams(FbKernelSchedule *s, double length, int stored_arrays) {
    const FbLayout *layout = s->layout;
    if (!reads_straight_through(layout))
        return;
    FB_CHOOSE(s, ahead,
              waits_for_memory(s) && has_room_for_hints(s) ? s->target->core.fetched_streams : s->ahead, 0,
              MOST_STREAMS);
    if (layout->levels.count == 1 && !(layout->kind == FB_LAYOUT_SWEEP && layout->keeps_order))
        fb_choose_walked_streams(s, fb_count_streamed_arrays(layout), length, stored_arrays);
}
