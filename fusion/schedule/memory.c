/* How on-chip memory is divided. A GPU's collectives get up to a quarter of its scratch memory. */
#include "fusion/schedule/memory.h"

enum {
    COLLECTIVE_SHARE = 4,
    COLLECTIVE_SITES = 3, /* The places in one kernel at which a value goes from warp to warp. */
    ALIGNMENT_BYTES = 16,
    FIRST_CACHE_BYTES = 24 << 10,
    GROUPS_THAT_HIDE_BARRIERS = 4,
    MOST_REGISTERS = 255,
    REGISTER_GRAIN = 8,
};

FbPlacementRules fb_placement_rules(const FbTarget *target, bool in_registers) {
    int64_t reserved = target->is_gpu ? target->scratch_bytes / COLLECTIVE_SHARE : 0;
    return (FbPlacementRules){in_registers, target->scratch_bytes - reserved, target->is_gpu};
}

int64_t fb_row_slots(const FbKernelSchedule *s) {
    int64_t length = s->layout->extents[s->layout->rank - 1]->greatest;
    return (length + s->lanes - 1) / s->lanes * s->lanes;
}

int64_t fb_held_row_bytes(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    int64_t bytes = 0;
    for (int i = 0; i < layout->parts.count; i++)
        bytes += fb_is_held(&layout->parts.at[i])
                     ? fb_row_slots(s) * fb_part_bytes(layout, &layout->parts.at[i])
                     : 0;
    return bytes;
}

int64_t fb_column_total_bytes(const FbKernelSchedule *s) {
    int64_t bytes = 0;
    for (int i = 0; i < s->layout->parts.count; i++)
        if (s->layout->parts.at[i].folds_column)
            bytes += fb_round_up((int)fb_row_slots(s), ALIGNMENT_BYTES) *
                     (int64_t)fb_part_bytes(s->layout, &s->layout->parts.at[i]);
    return bytes;
}

bool fb_has_room_for_column_totals(FbKernelSchedule *s) {
    if (!s->layout->folds_columns ||
        (fb_row_length(s->layout) <= (double)s->target->scratch_bytes &&
         fb_held_row_bytes(s) + fb_column_total_bytes(s) <= fb_placement_rules(s->target, false).row_bytes))
        return true;
    s->refusal = (FbRefusal){"its rows are too long to keep a total for each column on chip",
                             s->layout->parts.at[s->layout->parts.count - 1].vertex, true};
    return false;
}

int64_t fb_most_batched_rows(const FbKernelSchedule *s) {
    return MAX(1, s->target->scratch_bytes / 2 / MAX(fb_held_row_bytes(s), 1));
}

static int count_arrays(const FbLayout *layout) {
    int count = 0;
    for (int i = 0; i < layout->parts.count; i++)
        if (fb_is_held(&layout->parts.at[i]))
            count += layout->parts.at[i].vertex->node->results.count *
                     fb_part_planes(layout, &layout->parts.at[i]);
    return count;
}

int64_t fb_folded_bytes(const FbLayout *layout) {
    int64_t bytes = layout->kind == FB_LAYOUT_SELECT ? sizeof(int32_t) : 0;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbNode *node = layout->parts.at[i].vertex->node;
        for (int k = 0;
             (node->kind == FB_NODE_REDUCE || node->kind == FB_NODE_SCAN) && k < node->results.count; k++)
            bytes += (int64_t)MAX(fb_scalar_size(node->results.at[k]->type), sizeof(int32_t));
    }
    return bytes;
}

int64_t fb_collective_bytes(const FbKernelSchedule *s, int threads) {
    const FbTarget *target = s->target;
    int64_t folded = fb_folded_bytes(s->layout), warps = threads / target->warp;
    bool shuffles = target->is_gpu && (folded || s->nest.holds_in_registers);
    int64_t exchange = shuffles && !target->has_shuffles ? FB_EXCHANGE_BYTES * threads : 0;
    int64_t slots = warps > 1 && folded ? COLLECTIVE_SITES * MAX(warps, 4) * (folded * s->rows + 4) : 0;
    return exchange + slots +
           (target->is_gpu && !s->nest.holds_in_registers ? ALIGNMENT_BYTES * count_arrays(s->layout) : 0);
}

int fb_most_threads(const FbKernelSchedule *s) {
    int threads = s->target->most_threads;
    while (threads > s->target->warp &&
           fb_collective_bytes(s, threads) > s->target->scratch_bytes / COLLECTIVE_SHARE)
        threads /= 2;
    return threads;
}

int64_t fb_tile_room(const FbKernelSchedule *s) {
    return s->target->scratch_bytes - (s->target->is_gpu ? fb_collective_bytes(s, s->threads) : 0);
}

int64_t fb_ring_room(const FbKernelSchedule *s) {
    return s->target->is_gpu ? fb_tile_room(s) : s->target->resident_bytes;
}

int64_t fb_fast_tile_room(const FbKernelSchedule *s) {
    const FbTarget *target = s->target;
    return MIN(fb_tile_room(s),
               target->is_gpu ? target->unit.scratch_bytes / GROUPS_THAT_HIDE_BARRIERS : FIRST_CACHE_BYTES);
}

int fb_most_registers(const FbTarget *target, int threads) {
    return MIN(MOST_REGISTERS, target->unit.registers / threads);
}

int fb_resident_groups(const FbKernelSchedule *s) {
    const FbUnitLimits *unit = &s->target->unit;
    int registers = MIN(s->registers, fb_most_registers(s->target, s->threads));
    int64_t groups = MIN(unit->work_groups, unit->threads / s->threads);
    groups = MIN(groups, unit->registers / (fb_round_up(registers, REGISTER_GRAIN) * s->threads));
    return (int)MAX(1, MIN(groups, unit->scratch_bytes / MAX(s->scratch_bytes, 1)));
}
