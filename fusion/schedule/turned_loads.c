/* Which loads of a sweep go through a square on chip. */
#include "fusion/schedule/turned_loads.h"

#include "fusion/schedule/memory.h"

enum { NARROWEST_TURNED_AXIS = 16, NARROWEST_ON_CPU = 3, MOST_TURNED_LOADS = 16 };

/* The domain's axis that runs along the load's rows, if the last axis runs down its columns. */
static int turned_axis(const FbLayout *layout, const FbLoad *load) {
    int along = FB_NO_AXIS;
    bool runs_down = false;
    for (int axis = 0; axis < load->read->rank; axis++) {
        FbCoordinate at = load->use.at[axis];
        if (at.may_leave || (at.axis < 0 && at.axis != FB_AXIS_FIXED))
            return FB_NO_AXIS;
        along = at.axis >= 0 ? at.axis : along;
        runs_down |= at.axis == layout->rank - 1;
    }
    return runs_down && along != layout->rank - 1 ? along : FB_NO_AXIS;
}

static bool is_same_load(const FbLoad *first, const FbLoad *second) {
    bool same = fb_operand(first->read, 0) == fb_operand(second->read, 0);
    for (int axis = 0; same && axis < first->read->rank; axis++)
        same = first->use.at[axis].axis == second->use.at[axis].axis &&
               first->use.at[axis].offset == second->use.at[axis].offset;
    return same;
}

int fb_find_turned_loads(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    FbTiling *tiling = &s->tiling;
    if (layout->order || layout->keeps_order || fb_row_length(layout) < NARROWEST_TURNED_AXIS)
        return 0;
    /* A CPU gains even by a square that is mostly empty. */
    int narrowest = s->target->is_gpu ? NARROWEST_TURNED_AXIS : NARROWEST_ON_CPU;
    int bytes = 0, most_bytes = (int)(fb_tile_room(s) / (FB_LEAST_SIDE * (FB_LEAST_SIDE + 1)));
    for (int i = 0; i < layout->loads.count && tiling->turned.count < MOST_TURNED_LOADS; i++) {
        const FbLoad *load = &layout->loads.at[i];
        int axis = turned_axis(layout, load), size = (int)fb_scalar_size(fb_operand(load->read, 0)->type);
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
