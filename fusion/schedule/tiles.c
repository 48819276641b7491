/* Halos and tile sizes, and the work that halos repeat. */
#include "fusion/schedule/tiles.h"

#include "fusion/schedule/memory.h"
#include "fusion/schedule/rings.h"

#include <math.h>

enum { SHORTEST_STRIP = 16, STRIPS_A_UNIT = 8, STARTING_ROWS = 1 };

static void widen_halo(FbKernelSchedule *s, FbHalo *halo, const FbUse *use) {
    const FbHalo *reader = &s->tiling.halos[use->level];
    for (int axis = 0; axis < s->layout->rank; axis++) {
        FbMargins *own = &halo->along[axis];
        own->low = MAX(own->low, reader->along[axis].low + use->at[axis].reach.low);
        own->high = MAX(own->high, reader->along[axis].high + use->at[axis].reach.high);
    }
}

void fb_find_halos(FbKernelSchedule *s, int alignment, int whole) {
    const FbLayout *layout = s->layout;
    s->tiling.halos = FB_NEW(s->arena, FbHalo, layout->levels.count);
    for (int level = 1; level < layout->levels.count; level++) {
        FbHalo *halo = &s->tiling.halos[level];
        for (int i = 0; i < layout->parts.count; i++) {
            const FbPart *part = &layout->parts.at[i];
            for (int k = 0; fb_is_held(part) && part->level == level && k < part->uses.count; k++)
                widen_halo(s, halo, &part->uses.at[k]);
        }
        FbMargins *last = &halo->along[layout->rank - 1];
        last->low = fb_round_up(last->low, alignment);
        last->high = fb_round_up(last->low + last->high, whole) - last->low;
    }
}

bool fb_tile_has_whole_rows(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    for (int level = 0; level < layout->levels.count; level++) {
        FbValue *const *own = layout->levels.at[level].extents;
        if ((own ? own : layout->extents)[layout->rank - 1]->greatest > s->tiling.lengths[layout->rank - 1])
            return false;
    }
    return true;
}

bool fb_computes_wrapping_halos(const FbKernelSchedule *s, int axis) {
    return s->layout->wraps[axis] && !(s->tiling.copies_halos && axis == s->layout->rank - 1);
}

FbMargins fb_copied_halo(const FbKernelSchedule *s, const FbPart *part) {
    FbMargins reach = {0};
    for (int i = 0; i < part->uses.count; i++)
        reach = fb_wider_margins(reach, part->uses.at[i].at[s->layout->rank - 1].reach);
    return (FbMargins){fb_round_up(reach.low, s->target->vector_width),
                       fb_round_up(reach.high, s->target->vector_width)};
}

int fb_wrapping_halo(const FbKernelSchedule *s, int level, int axis) {
    if (!s->tiling.halos || !fb_computes_wrapping_halos(s, axis))
        return 0;
    return MAX(s->tiling.halos[level].along[axis].low, s->tiling.halos[level].along[axis].high);
}

static double span(const FbKernelSchedule *s, int level, int axis) {
    FbMargins halo = s->tiling.halos[level].along[axis];
    return (double)s->tiling.lengths[axis] + halo.low + halo.high;
}

int64_t fb_even_length(double extent, double wanted, int multiple) {
    double pieces = ceil(MAX(extent, 1) / MAX(wanted, 1));
    return fb_round_up((int)MIN(ceil(MAX(extent, 1) / pieces), 1 << 30), multiple);
}

void fb_start_tile(FbKernelSchedule *s, double middle, double last) {
    const FbLayout *layout = s->layout;
    for (int axis = 0; axis < layout->rank; axis++) {
        bool is_last = axis == layout->rank - 1;
        int multiple = is_last ? s->lanes : 1;
        s->tiling.lengths[axis] = s->pins->tile[axis] ? fb_round_up((int)s->pins->tile[axis], multiple)
                                                      : fb_even_length(fb_estimate(layout->extents[axis]),
                                                                       is_last ? last : middle, multiple);
    }
}

bool fb_shrink_tile(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    int64_t *lengths = s->tiling.lengths;
    int best = FB_NO_AXIS, deepest = layout->levels.count - 1;
    double least_waste = INFINITY;
    for (int axis = layout->rank > 1; axis < layout->rank; axis++) {
        bool is_last = axis == layout->rank - 1;
        /* Short rows also cost loop overhead, as if they had a wider halo. */
        double waste =
            (span(s, deepest, axis) + (is_last ? 4 * s->lanes * s->target->warp : 0)) / (double)lengths[axis];
        if (!s->pins->tile[axis] && lengths[axis] > (is_last ? s->lanes : 1) && waste < least_waste) {
            best = axis;
            least_waste = waste;
        }
    }
    if (best == FB_NO_AXIS)
        return false;
    int multiple = best == layout->rank - 1 ? s->lanes : 1;
    int64_t shorter = MAX(multiple, lengths[best] * 3 / 4 / multiple * multiple);
    lengths[best] = fb_even_length(fb_estimate(layout->extents[best]), (double)shorter, multiple);
    return true;
}

double fb_tile_count(const FbKernelSchedule *s, int first_axis) {
    double count = 1;
    for (int axis = first_axis; axis < s->layout->rank; axis++)
        count *= ceil(fb_estimate(s->layout->extents[axis]) / (double)s->tiling.lengths[axis]);
    return count;
}

static double strips_on_gpu(double height, double across, int units, int halo) {
    double for_each_unit = ceil(units / across), shortest = MAX(SHORTEST_STRIP, 8 * halo);
    double strips =
        ceil(height / CLAMP(height / ceil(STRIPS_A_UNIT * units / across), shortest, 16 * shortest));
    /* As many for each unit, even if that makes them short, as long as they are more than halo. */
    return MIN(ceil(strips / for_each_unit) * for_each_unit,
               MAX(strips, floor(height / MAX(halo, SHORTEST_STRIP))));
}

/* Each strip repeats its halo and starts its streams afresh. But the cores end about a tenth of a strip
 * apart, or a whole one if the strips do not go round evenly. */
static double strips_on_cpu(double height, double across, int units, int halo) {
    double fewest = ceil(height / MAX(FB_ACCURATE_RUN, 8 * halo)), best = fewest, least_rows = INFINITY;
    for (int more = 0; more <= STRIPS_A_UNIT * units; more++) {
        double strips = fewest + more, own_rows = ceil(height / strips);
        double rows = (ceil(across * strips / units) + 0.1) * (own_rows + halo + STARTING_ROWS);
        if (rows < least_rows && own_rows >= SHORTEST_STRIP) {
            best = strips;
            least_rows = rows;
        }
    }
    return best;
}

static void cut_strips(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double height = MAX(1, fb_estimate(layout->extents[0]));
    FbMargins deepest = s->tiling.halos[layout->levels.count - 1].along[0];
    double strips = (s->target->is_gpu ? strips_on_gpu : strips_on_cpu)(
        height, MAX(1, fb_tile_count(s, 1)), s->target->compute_units, deepest.low + deepest.high);
    /* Whole steps, whose rows can go together. */
    s->tiling.lengths[0] = (int64_t)ceil(ceil(height / strips) / s->rows) * s->rows;
}

/* The factor by which a level's halos repeat its work. They stop at the ends of an axis that does not
 * wrap. */
static double level_overlap(const FbKernelSchedule *s, int level) {
    const FbLayout *layout = s->layout;
    FbValue *const *own_extents = layout->levels.at[level].extents;
    double factor = 1;
    for (int axis = 0; axis < layout->rank; axis++) {
        double extent = MAX(1, fb_estimate(layout->extents[axis])), length = (double)s->tiling.lengths[axis];
        double tiles = ceil(extent / length), halo = span(s, level, axis) - length;
        double own = own_extents ? MAX(fb_estimate(own_extents[axis]), extent) : extent;
        factor *= fb_computes_wrapping_halos(s, axis)
                      ? 1 + tiles * halo / extent
                      : MIN(MIN(own, extent + halo) + (tiles - 1) * halo, tiles * own) / extent;
    }
    return factor;
}

/* What is gathered from anywhere in a row is fetched again by each tile along that row. */
static double regathered_bytes(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double tiles = MIN(fb_tile_count(s, layout->rank - 1), FB_WORDS_A_LINE), bytes = 0;
    for (const FbLoad *load = layout->loads.at;
         layout->rank > 1 && load < layout->loads.at + layout->loads.count; load++) {
        const FbNode *read = load->read;
        if (read->rank > 1 && load->use.at[read->rank - 1].axis == FB_AXIS_ARBITRARY &&
            load->use.at[read->rank - 1].gait == FB_GAIT_ROUGH)
            bytes =
                MAX(bytes, MIN(fb_estimate_count(read->operands.at, read->rank), fb_count_from(layout, 0)) *
                               (double)fb_scalar_size(fb_operand(read, 0)->type));
    }
    return (MAX(tiles, 1) - 1) * bytes;
}

bool fb_finish_tiles(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    while (fb_ring_bytes(s) > (double)fb_ring_room(s)) {
        if (!fb_shrink_tile(s)) {
            s->refusal = (FbRefusal){.reason = "the tiles and their halos do not fit on chip",
                                     .culprit = layout->parts.at[0].vertex,
                                     .can_repair = s->target->is_gpu};
            return false;
        }
        s->tiling.copies_halos &= fb_tile_has_whole_rows(s);
    }
    if (layout->rank > 1 && !s->pins->tile[0])
        cut_strips(s);
    s->work_groups = fb_tile_count(s, 0);
    s->scratch_bytes = (int64_t)fb_ring_bytes(s) + fb_collective_bytes(s, s->threads);
    s->nest.walked = 1U << (layout->rank - 1);
    s->nest.walks =
        fb_estimate_count(layout->extents, layout->rank - 1) * fb_tile_count(s, layout->rank - 1) * s->team;
    /* Nothing moves out of a loop that several rows or levels share. */
    if (!s->target->is_gpu && layout->rank == 2 && (s->overlap || s->rows > 1))
        s->nest.walks = MAX(s->nest.walks, s->nest.steps / s->lanes);
    s->nest.by_level = FB_NEW(s->arena, double, layout->levels.count);
    for (int level = 0; level < layout->levels.count; level++)
        s->nest.by_level[level] = level_overlap(s, level);
    /* The deepest level loads, and the first stores. */
    s->bytes *= (1 + s->nest.by_level[layout->levels.count - 1]) / 2;
    s->bytes += s->target->is_gpu ? 0 : regathered_bytes(s);
    return true;
}
