/* Which loads of a sweep go through a square on chip. */
#include "fusion/schedule/turned_loads.h"

#include "fusion/schedule/memory.h"

enum { NARROWEST_TURNED_AXIS = 16, NARROWEST_ON_CPU = 3, LONGEST_TURNED_STEP = 4, MOST_TURNED_LOADS = 16 };

/* The domain's axis that runs along the load's rows, if the last axis runs down its columns. */
static int turned_axis(const FbLayout *layout, const FbLoad *load, bool is_gpu) {
    int along = FB_NO_AXIS;
    bool runs_down = false;
    for (int axis = 0; axis < load->read->rank; axis++) {
        FbProgression index = fb_progression_of(load->use.at[axis]);
        if (load->use.at[axis].may_leave || !index.is_known || (index.is_guarded && is_gpu))
            return FB_NO_AXIS;
        if (index.step)
            along = ABS(index.step) <= LONGEST_TURNED_STEP ? index.axis : FB_NO_AXIS;
        runs_down |= index.step && index.axis == layout->rank - 1;
    }
    return runs_down && along != layout->rank - 1 ? along : FB_NO_AXIS;
}

static bool is_same_load(const FbLoad *first, const FbLoad *second) {
    bool same = fb_read_same_array(first->read, second->read);
    for (int axis = 0; same && axis < first->read->rank; axis++) {
        FbProgression one = fb_progression_of(first->use.at[axis]),
                      other = fb_progression_of(second->use.at[axis]);
        same = one.axis == other.axis && one.step == other.step && one.start == other.start;
    }
    return same;
}

int fb_find_turned_loads(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    FbTiling *tiling = &s->tiling;
    /* A CPU gains even by a square that is mostly empty. */
    if (layout->order || layout->keeps_order ||
        fb_row_length(layout) < (s->target->is_gpu ? NARROWEST_TURNED_AXIS : FB_MOST_PLANES + 1))
        return 0;
    int narrowest = s->target->is_gpu ? NARROWEST_TURNED_AXIS : NARROWEST_ON_CPU;
    int bytes = 0, most_bytes = (int)(fb_tile_room(s) / (FB_LEAST_SIDE * (FB_LEAST_SIDE + 1)));
    for (int i = 0; i < layout->loads.count && tiling->turned.count < MOST_TURNED_LOADS; i++) {
        const FbLoad *load = &layout->loads.at[i];
        int axis = turned_axis(layout, load, s->target->is_gpu),
            size = (int)fb_scalar_size(fb_operand(load->read, 0)->type);
        bool is_new = axis != FB_NO_AXIS && fb_estimate(layout->extents[axis]) >= narrowest &&
                      (!bytes || axis == tiling->cross_axis) && bytes + size <= most_bytes;
        FB_EACH (const FbLoad, known, tiling->turned)
            is_new &= !is_same_load(known, load);
        if (is_new) {
            tiling->cross_axis = axis;
            bytes += size;
            FB_PUSH(s->arena, tiling->turned, load);
        }
    }
    return bytes;
}

int fb_bundle_turned_loads(FbKernelSchedule *s) {
    FbTiling *tiling = &s->tiling;
    int filled = sizeof(uint32_t), bytes = 0;
    FB_EACH (const FbLoad, load, tiling->turned) {
        FbScalar type = fb_operand(load->read, 0)->type;
        filled += (int)fb_scalar_size(type);
        if (filled > (int)sizeof(uint32_t)) {
            FB_PUSH(s->arena, tiling->bundles, (FbBundle){0});
            filled = (int)fb_scalar_size(type);
        }
        FbBundle *bundle = &tiling->bundles.at[tiling->bundles.count - 1];
        bundle->type = !bundle->loads.count ? type : filled == 2 ? FB_U16 : FB_U32;
        FB_PUSH(s->arena, bundle->loads, load);
    }
    for (int i = 0; i < tiling->bundles.count; i++)
        bytes += (int)fb_scalar_size(tiling->bundles.at[i].type);
    return bytes;
}

int fb_widest_square(const FbKernelSchedule *s) {
    int each = 1;
    for (int i = 0; i < s->tiling.bundles.count; i++)
        each = MAX(each, fb_columns_in_a_lane(&s->tiling.bundles.at[i]));
    return each * s->lanes;
}

/* An odd number of squares, so that rows do not compete for the same places in the cache. */
int fb_turned_pitch(const FbKernelSchedule *s) {
    int square = fb_widest_square(s),
        columns = (int)s->tiling.lengths[s->layout->rank - 1] + s->tiling.extra_columns;
    return (fb_round_up(columns, square) / square | 1) * square;
}
