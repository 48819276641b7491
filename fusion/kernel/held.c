/* Makes the buffers of held parts, and finds an element's slot in a row or a ring. */
#include "fusion/kernel/held.h"

#include "fusion/ir/facts.h"
#include "fusion/schedule/rings.h"

void fb_make_scratch(FbKernelBuilder *k, const FbPart *part, int64_t count) {
    for (int plane = 0; plane < fb_part_planes(k->layout, part); plane++)
        FB_EACH (FbValue, result, part->vertex->node->results) {
            FbValue *scratch = fb_scratch(k, result->type, count);
            fb_know_range(scratch, result);
            fb_values_append(k->b, &k->scratch[fb_part_index(k->schedule, part)], &scratch, 1);
        }
}

void fb_hold_rows(FbKernelBuilder *k, int64_t count) {
    k->origin[0] = fb_int(k->b, 0);
    for (int i = 0; i < k->layout->parts.count; i++)
        if (fb_is_held(&k->layout->parts.at[i]))
            fb_make_scratch(k, &k->layout->parts.at[i], count);
}

static FbValue *scratch_slot(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    FbBuilder *b = k->b;
    const FbTiling *tiling = &k->schedule->tiling;
    int rank = k->layout->rank;
    if (part->placement == FB_PLACE_ROW)
        return fb_exact(b, k->origin[0], FB_ADD, at->index[rank - 1]);
    int index = fb_part_index(k->schedule, part);
    const FbRing *ring = &tiling->rings[index];
    FbValue *slot = fb_int(b, 0);
    for (int axis = 0; axis < rank; axis++) {
        int start = tiling->halos[part->level].along[axis].low +
                    (axis == rank - 1 ? tiling->rings[ring->owner].spare_columns - ring->setback : 0);
        FbValue *offset = fb_exact(b, at->in_tile[axis], FB_SUB, fb_with(b, k->origin[axis], FB_SUB, start));
        if (axis == 0 && rank > 1)
            offset = fb_convert(
                b, fb_with(b, fb_convert(b, offset, FB_U32), FB_REM, tiling->rings[ring->owner].rows),
                FB_I32);
        FbValue *pitch = fb_int(b, fb_ring_pitch(k->schedule, index, axis));
        slot = fb_exact(b, slot, FB_ADD, fb_exact(b, offset, FB_MUL, pitch));
    }
    return slot;
}

static FbValues scratch_of(const FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    int count = part->vertex->node->results.count;
    int64_t plane = part->vertex->result_rank > k->layout->rank ? at->index[k->layout->rank]->number.i : 0;
    return fb_stretch_of(k->scratch[fb_part_index(k->schedule, part)], (int)plane * count, count);
}

void fb_store_held(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues values) {
    fb_store_all(k, scratch_of(k, part, at), scratch_slot(k, part, at), values);
}

FbValues fb_load_held(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    FbValues values = fb_values(k->b, scratch_of(k, part, at).at, part->vertex->node->results.count);
    for (int i = 0; i < values.count; i++)
        values.at[i] = fb_load(k, values.at[i], scratch_slot(k, part, at));
    return values;
}
