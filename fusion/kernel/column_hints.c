/* Hints for the loops that go down columns. Their steps go to another page, or to and fro within one,
 * and a CPU's own prefetcher follows neither. */
#include "fusion/kernel/column_hints.h"

#include "fusion/ir/linear.h"

enum {
    LONG_PITCH_BYTES = 1024,
    DISTANCE_BYTES = 2048,
    FOLLOWED_STEP_BYTES = 256,
    ALONG_ROW_BYTES = 1024,
    LONGEST_BAND = 64,
    SMALLEST_ARRAY_BYTES = 1 << 20,
    MOST_LOADS = 8
};

/* The elements by which the load moves with each round of its loop; 0 unless its lanes are neighbours. */
static int64_t pitch_of(const FbNode *load) {
    FbLinear position = {0};
    fb_add_linear(&position, fb_operand(load, 1), 1);
    int64_t pitch = 0;
    for (const FbLinearTerm *term = position.terms; term < position.terms + position.count; term++)
        if (term->divisor == 1 && term->value == load->parent->params.at[0])
            pitch = term->factor;
    return fb_lane_step(fb_operand(load, 1)) == 1 ? pitch : 0;
}

/* In elements; 0 for no hint. The processor follows the rows of a band if each has pages of its own, and
 * gives several lines at a time. Short rows are fetched whole bands ahead, since the walk comes back for the
 * rest of them. */
static int64_t distance_ahead(const FbKernelBuilder *k, const FbNode *load) {
    int size = (int)fb_scalar_size(fb_operand(load, 0)->type), band = k->schedule->depth;
    int64_t pitch = pitch_of(load), pitch_bytes = ABS(pitch) * size;
    if (band && pitch_bytes > FB_PAGE_BYTES)
        return k->lanes * size < FOLLOWED_STEP_BYTES ? ALONG_ROW_BYTES / size : 0;
    if (!band && pitch_bytes >= LONG_PITCH_BYTES)
        return pitch * MAX(2, DISTANCE_BYTES / size / k->lanes);
    if (pitch_bytes < (int64_t)MAX(1, size * k->schedule->target->vector_width) ||
        load->transfer.array_length * size < SMALLEST_ARRAY_BYTES)
        return 0;
    band = band && band <= LONGEST_BAND ? band : 1;
    return pitch * band * (FB_PAGE_BYTES / (band * pitch_bytes) + 1);
}

static void hint(FbKernelBuilder *k, const FbNode *load, int64_t distance) {
    int size = (int)fb_scalar_size(fb_operand(load, 0)->type);
    for (int first = 0; ABS(distance) < INT32_MAX / 2 && first < k->lanes;
         first += FB_CACHE_LINE_BYTES / size) {
        FbValue *operands[] = {fb_operand(load, 0), fb_operand(load, 1), fb_int(k->b, distance + first)};
        fb_effect(k, FB_NODE_PREFETCH, operands, 3);
    }
}

static bool hint_in_loop(FbNode *loop, void *data) {
    FbKernelBuilder *k = data;
    if (loop->kind != FB_NODE_LOOP || loop->loop.step != 1)
        return false;
    FbBuilder *b = k->b;
    FbRegion *outer = b->region, *body = b->region = loop->regions[0];
    /* An array that is read in several rows is fetched for the first of those. */
    g_autoptr(GPtrArray) fetched = g_ptr_array_new();
    for (int i = 0, count = body->nodes.count; i < count && fetched->len < MOST_LOADS; i++) {
        const FbNode *load = body->nodes.at[i];
        if (load->kind != FB_NODE_LOAD || fb_is_from(fb_operand(load, 0), FB_NODE_SCRATCH))
            continue;
        FbValue *array = fb_operand(load, 0);
        int64_t distance = distance_ahead(k, load);
        if (distance && !g_ptr_array_find(fetched, array, NULL)) {
            g_ptr_array_add(fetched, array);
            hint(k, load, distance);
        }
    }
    b->region = outer;
    return false;
}

void fb_hint_columns(FbKernelBuilder *k) {
    if (k->schedule->ahead && k->lanes > 1)
        fb_find_node(k->b->function->body, hint_in_loop, k);
}
