/* Hints for the loops that go down columns. Their steps go to another page, or to and fro within one,
 * and a CPU's own prefetcher follows neither. */
#include "fusion/kernel/column_hints.h"

#include "fusion/ir/linear.h"
#include "fusion/schedule/streams.h"

enum {
    LONG_PITCH_BYTES = 1024,
    DISTANCE_BYTES = 2048,
    FOLLOWED_STEP_BYTES = 256,
    ALONG_ROW_BYTES = 1024,
    LONGEST_BAND = 64,
    SMALLEST_ARRAY_BYTES = 1 << 20,
    MOST_LOADS = 8
};

#define BUSY_SHARE 0.5 /* Of memory's time, that the arithmetic of a step takes if it is not light. */

/* The elements by which the load moves with each round of its loop; 0 unless its lanes are neighbours. */
static int64_t pitch_of(const FbNode *loop, const FbNode *load) {
    FbLinear position = fb_linear_of(fb_operand(load, 1));
    int64_t pitch = 0;
    for (const FbLinearTerm *term = position.terms; term < position.terms + position.count; term++)
        if (term->divisor == 1 && term->value == loop->regions[0]->params.at[0])
            pitch = term->factor;
    return fb_lane_step(fb_operand(load, 1)) == 1 ? pitch : 0;
}

/* In elements; 0 for no hint. The processor follows the rows of a band if each has pages of its own, and
 * gives several lines at a time to a light step. Short rows are fetched whole bands ahead, since the walk
 * comes back for the rest of them. */
static int64_t distance_ahead(const FbKernelBuilder *k, const FbNode *loop, const FbNode *load) {
    int size = (int)fb_scalar_size(fb_operand(load, 0)->type), band = k->schedule->depth;
    int64_t pitch = pitch_of(loop, load), pitch_bytes = ABS(pitch) * size;
    if (band && pitch_bytes > FB_PAGE_BYTES)
        return k->lanes * size < FOLLOWED_STEP_BYTES || fb_arithmetic_over_traffic(k->schedule) > BUSY_SHARE
                   ? ALONG_ROW_BYTES / size
                   : 0;
    if (!band && pitch_bytes >= LONG_PITCH_BYTES)
        return pitch * MAX(2, DISTANCE_BYTES / size / k->lanes);
    if (pitch_bytes < (int64_t)MAX(1, size * k->schedule->target->vector_width) ||
        load->transfer.array_length * size < SMALLEST_ARRAY_BYTES)
        return 0;
    /* The steps until then must outlast the wait for memory, however little of a row each takes. */
    if (!band || band > LONGEST_BAND)
        return pitch * (FB_PAGE_BYTES / MIN(pitch_bytes, (int64_t)k->lanes * size) + 1);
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

/* Whether the hints for one load serve the other too. */
static gboolean lie_close(gconstpointer first, gconstpointer second) {
    const FbValue *array = fb_operand(first, 0);
    return array == fb_operand(second, 0) && fb_lie_within(fb_operand(first, 1), fb_operand(second, 1),
                                                           DISTANCE_BYTES / (int)fb_scalar_size(array->type));
}

/* Branches, as of a padding, fetch what they alone load. */
static void hint_in_region(FbKernelBuilder *k, const FbNode *loop, FbRegion *region, GPtrArray *fetched) {
    FbRegion *outer = k->b->region;
    k->b->region = region;
    int count = region->nodes.count, fetched_before = (int)fetched->len;
    for (int i = 0; i < count && fetched->len < MOST_LOADS; i++) {
        const FbNode *load = region->nodes.at[i];
        if (load->kind != FB_NODE_LOAD || fb_is_from(fb_operand(load, 0), FB_NODE_SCRATCH))
            continue;
        int64_t distance = distance_ahead(k, loop, load);
        if (distance && !g_ptr_array_find_with_equal_func(fetched, load, lie_close, NULL)) {
            g_ptr_array_add(fetched, (gpointer)load);
            hint(k, load, distance);
        }
    }
    for (int i = 0; i < count; i++) {
        const FbNode *branch = region->nodes.at[i];
        for (int arm = 0; branch->kind == FB_NODE_IF && !branch->is_edge_rule && arm < 2; arm++)
            hint_in_region(k, loop, branch->regions[arm], fetched);
    }
    g_ptr_array_set_size(fetched, fetched_before);
    k->b->region = outer;
}

static bool hint_in_loop(FbNode *loop, void *k) {
    if (loop->kind != FB_NODE_LOOP || loop->loop.step != 1)
        return false;
    g_autoptr(GPtrArray) fetched = g_ptr_array_new();
    hint_in_region(k, loop, loop->regions[0], fetched);
    return false;
}

void fb_hint_columns(FbKernelBuilder *k) {
    if (k->schedule->ahead && k->lanes > 1)
        fb_find_node(k->b->function->body, hint_in_loop, k);
}
