/* How many of a domain's last axes a kernel can walk as one, which fills its lanes where rows are short.
 * Every load and store must find those axes next to each other in memory. */
#include "fusion/ir/linear.h"
#include "fusion/layout/layout_steps.h"

int fb_count_whole_axes(const FbLayout *layout, const FbNode *operation, const FbNode *access) {
    FbValue *const *indices = access->operands.at + access->rank + (access->kind == FB_NODE_GATHER);
    int count = 0;
    for (int own = operation->rank - 1, axis = access->rank - 1; own >= 0 && axis >= 0;
         own--, axis--, count++) {
        if (indices[axis] == operation->regions[0]->params.at[own] &&
            access->operands.at[axis] == operation->operands.at[own])
            continue;
        /* The outermost may be a stretch of the array's. */
        int from, offset;
        count += fb_is_shifted_index(operation->regions[0], indices[axis], &from, &offset) && from == own;
        break;
    }
    return count - (operation->rank - layout->rank);
}

static int collapsible_axes(const FbLayout *layout, const FbUse *use, int rank) {
    int lane = -1, highest = -1, run = 0;
    for (int axis = 0; axis < rank; axis++) {
        if (use->at[axis].axis == FB_AXIS_ARBITRARY)
            return MAX(1, use->whole_axes);
        lane = use->at[axis].axis == layout->rank - 1 ? axis : lane;
    }
    while (lane - run >= 0 && fb_is_own_index(use->at[lane - run], layout->rank - 1 - run))
        run++;
    if (run && lane - run >= 0 && use->at[lane - run].axis == layout->rank - 1 - run &&
        !use->at[lane - run].may_leave)
        run++;
    for (int axis = 0; axis < rank; axis++)
        if (axis > lane || axis <= lane - run)
            highest = MAX(highest, use->at[axis].axis);
    int untouched = layout->rank - 1 - highest;
    return MAX(1, lane < 0 ? untouched : MIN(run, untouched));
}

void fb_limit_collapse_by_read(FbLayout *layout, const FbUse *use, int rank) {
    layout->collapsible = MIN(layout->collapsible, collapsible_axes(layout, use, rank));
}

/* A piece's elements follow each other in the whole along its last axes, up to the one that it is cut along.
 */
void fb_limit_collapse_by_pieces(FbLayout *layout, const FbNode *update) {
    FB_EACH (FbNode, put, update->regions[0]->nodes)
        if (put->kind == FB_NODE_PUT)
            layout->collapsible = CLAMP(fb_count_whole_axes(layout, update, put), 1, layout->collapsible);
}
