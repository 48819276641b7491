/* Overlapped tiles. A work-group walks a strip of the first axis; at each step every level computes one more
 * slice of its tile and halo, ahead of the levels that read it, into a ring that holds just enough slices. */
#include "fusion/plan/layout_steps.h"

#include <math.h>

enum {
    CPU_TILE_LENGTH = 4096,
    MIDDLE_TILE_LENGTH = 32,
    SHORTEST_STRIP = 16,
    STRIPS_A_UNIT = 8,
    FIRST_CACHE_SHARE = 24 << 10,
    SHORTEST_STREAM = 1024,
    MOST_SLICES = 4,
    LARGEST_SLICED_BODY = 128,
    LARGEST_SKEWED_BODY = 48
};

/* The share of a stencil's work that is loads which neighbouring slices have in common. */
#define SHARED_BY_SLICES 0.25

static int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static void find_halos(FbLayout *layout, const FbTarget *target) {
    int last = layout->rank - 1;
    for (int index = 1; index < layout->levels.count; index++) {
        FbLevel *level = &layout->levels.at[index];
        for (int i = 0; i < layout->parts.count; i++) {
            const FbPart *part = &layout->parts.at[i];
            for (int k = 0; part->placement == FB_PLACE_TILE && part->level == index && k < part->uses.count;
                 k++) {
                const FbUse *use = &part->uses.at[k];
                const FbLevel *reader = &layout->levels.at[use->level];
                for (int axis = 0; axis < layout->rank; axis++) {
                    level->low[axis] = MAX(level->low[axis], reader->low[axis] + use->at[axis].low);
                    level->high[axis] = MAX(level->high[axis], reader->high[axis] + use->at[axis].high +
                                                                   (axis == 0 && layout->is_skewed));
                }
            }
        }
        /* Whole, aligned vectors, so that a tile away from the border needs no masks. */
        level->low[last] =
            round_up(level->low[last], target->gpu_schedule ? layout->lanes : target->vector_width);
        level->high[last] = round_up(level->low[last] + level->high[last], layout->lanes) - level->low[last];
    }
}

static void find_rings(FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        part->rows_kept = layout->slices;
        for (int k = 0; part->placement == FB_PLACE_TILE && layout->rank > 1 && k < part->uses.count; k++) {
            const FbUse *use = &part->uses.at[k];
            int lead = layout->levels.at[part->level].high[0] - layout->levels.at[use->level].high[0];
            part->rows_kept = MAX(part->rows_kept, lead + use->at[0].low + layout->slices);
        }
    }
}

static double span(const FbLayout *layout, int level, int axis) {
    return (double)layout->tile[axis] + layout->levels.at[level].low[axis] +
           layout->levels.at[level].high[axis];
}

static double scratch_bytes(const FbLayout *layout) {
    double total = 0;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        double bytes = part->placement == FB_PLACE_TILE ? part->rows_kept * fb_part_width(layout, part) : 0;
        for (int axis = layout->rank > 1; axis < layout->rank; axis++)
            bytes *= span(layout, part->level, axis);
        total += bytes;
    }
    return total;
}

/* The tile length nearest below `wanted` that cuts the extent into even parts. */
static int64_t even_length(double extent, double wanted, int multiple) {
    double pieces = ceil(MAX(extent, 1) / MAX(wanted, 1));
    return round_up((int)MIN(ceil(MAX(extent, 1) / pieces), 1 << 30), multiple);
}

/* Shortens the open axis whose halo matters least. */
static bool shrink(FbLayout *layout, const FbGroup *group) {
    int best = -1, deepest = layout->levels.count - 1;
    double least_waste = INFINITY;
    for (int axis = layout->rank > 1; axis < layout->rank; axis++) {
        bool is_last = axis == layout->rank - 1;
        double length = (double)layout->tile[axis];
        /* Short rows also cost loop overhead, as if they had a wider halo. */
        double waste = (span(layout, deepest, axis) + (is_last ? 4 * layout->lanes : 0)) / length;
        if (!group->tile[axis] && length > (is_last ? layout->lanes : 1) && waste < least_waste) {
            best = axis;
            least_waste = waste;
        }
    }
    if (best >= 0) {
        int multiple = best == layout->rank - 1 ? layout->lanes : 1;
        int64_t shorter = MAX(multiple, layout->tile[best] * 3 / 4 / multiple * multiple);
        layout->tile[best] = even_length(fb_estimate(layout->extents[best]), (double)shorter, multiple);
    }
    return best >= 0;
}

double fb_tile_count(const FbLayout *layout, int first_axis) {
    double count = 1;
    for (int axis = first_axis; axis < layout->rank; axis++)
        count *= ceil(fb_estimate(layout->extents[axis]) / (double)layout->tile[axis]);
    return count;
}

static void choose_strip(FbLayout *layout, const FbTarget *target) {
    double across = MAX(1, fb_tile_count(layout, 1)), height = MAX(1, fb_estimate(layout->extents[0]));
    const FbLevel *deepest = &layout->levels.at[layout->levels.count - 1];
    int halo = deepest->low[0] + deepest->high[0];
    double for_each_unit = ceil(target->compute_units / across), shortest = MAX(SHORTEST_STRIP, 8 * halo);
    double strips = ceil(height / CLAMP(height / ceil(STRIPS_A_UNIT * target->compute_units / across),
                                        shortest, 16 * shortest));
    /* As many for each unit, even if that makes them short, as long as they are more than halo. */
    strips = MIN(ceil(strips / for_each_unit) * for_each_unit,
                 MAX(strips, floor(height / MAX(halo, SHORTEST_STRIP))));
    layout->tile[0] = (int64_t)ceil(height / strips);
}

static double room(const FbLayout *layout, const FbTarget *target) {
    /* The threads of a GPU also combine their reductions on chip. */
    if (target->gpu_schedule)
        return (double)target->scratch_bytes * (layout->reduces_all ? 0.5 : 1);
    /* Slices read their rings less often, so those may fill the larger cache that comes with AVX-512. */
    return (double)target->scratch_bytes * (layout->slices > 1 && target->vector_width == 16 ? 2 : 1);
}

/* Slices that are computed together share most of a stencil's loads, and take as many more registers and
 * room in the rings. They are not worth narrower tiles. */
static void choose_slices(FbLayout *layout, const FbTarget *target) {
    bool shares = !target->gpu_schedule && layout->rank == 2 && !layout->is_skewed && !layout->wraps[0] &&
                  layout->tile[1] >= SHORTEST_STREAM;
    for (int level = 0; level < layout->levels.count; level++)
        shares &= layout->levels.at[level].first_margin > 0;
    for (layout->slices = shares ? MOST_SLICES : 1;; layout->slices /= 2) {
        find_rings(layout);
        if (layout->slices == 1 ||
            (layout->size * layout->slices <= LARGEST_SLICED_BODY * layout->levels.count &&
             scratch_bytes(layout) <= room(layout, target)))
            return;
    }
}

bool fb_fit_tiles(FbLayout *layout, const FbGroup *group, const FbTarget *target) {
    /* Levels that take turns leave memory idle in between, which matters where it is near the limit.
     * Large levels lose more than that to the registers that they would have to share. */
    double memory_ms = layout->bytes / target->rates.memory_bytes_per_ms;
    layout->is_skewed = !target->gpu_schedule && layout->rank == 2 && layout->size <= LARGEST_SKEWED_BODY &&
                        2 * memory_ms > layout->operations / target->rates.operations_per_ms;
    find_halos(layout, target);
    int last = layout->rank - 1, deepest = layout->levels.count - 1;
    int halo = layout->levels.at[deepest].low[last] + layout->levels.at[deepest].high[last];
    for (int axis = 0; axis < layout->rank; axis++) {
        int multiple = axis == last ? layout->lanes : 1;
        double wanted = axis < last            ? MIDDLE_TILE_LENGTH
                        : target->gpu_schedule ? MAX(target->threads * layout->lanes - halo, halo)
                                               : CPU_TILE_LENGTH;
        layout->tile[axis] = group->tile[axis]
                                 ? round_up((int)group->tile[axis], multiple)
                                 : even_length(fb_estimate(layout->extents[axis]), wanted, multiple);
    }
    choose_slices(layout, target);
    /* Rings that spill from the first cache take its line buffers away from the traffic with memory. */
    while (layout->is_skewed && scratch_bytes(layout) > FIRST_CACHE_SHARE &&
           layout->tile[last] > SHORTEST_STREAM && shrink(layout, group))
        ;
    while (scratch_bytes(layout) > room(layout, target))
        if (!shrink(layout, group))
            return fb_refuse(layout, layout->parts.at[0].vertex,
                             "the tiles and their halos do not fit on chip");
    if (layout->rank > 1 && !group->tile[0])
        choose_strip(layout, target);

    /* The mean level repeats half the deepest halo, except at the ends of an axis that does not wrap. */
    double repeated = 1;
    for (int axis = 0; axis < layout->rank; axis++) {
        double length = (double)layout->tile[axis],
               tiles = ceil(MAX(1, fb_estimate(layout->extents[axis])) / length);
        repeated *=
            1 + (span(layout, deepest, axis) / length - 1) / 2 * (layout->wraps[axis] ? 1 : 1 - 1 / tiles);
    }
    layout->overlap = repeated;
    layout->operations *= repeated * (1 - SHARED_BY_SLICES * (1 - 1.0 / layout->slices));
    layout->flops *= repeated;
    layout->bytes *= repeated;
    return true;
}
