/* How many of a domain's last axes a kernel can walk as one, which fills its lanes where rows are short.
 * Every load and store must find those axes next to each other in memory. */
#include "fusion/ir/linear.h"
#include "fusion/ir/recast.h"
#include "fusion/layout/layout_steps.h"

/* Whether the access's index along `axis` is the operation's along `own`, plus an offset. */
static bool follows_axis(const FbNode *operation, int own, const FbNode *access, int axis, int *offset) {
    const FbAccess *read = fb_access(access);
    if (read) {
        *offset = read->offset[axis];
        return read->axis[axis] == own && !(read->may_leave && *offset);
    }
    int from;
    FbValue *index = fb_operand(access, axis + (access->kind == FB_NODE_GATHER));
    return fb_is_shifted_index(operation->regions[0], index, &from, offset) && from == own;
}

int fb_count_whole_axes(const FbLayout *layout, const FbNode *operation, const FbNode *access) {
    int count = 0, offset;
    for (int own = operation->rank - 1, axis = access->rank - 1;
         own >= 0 && axis >= 0 && follows_axis(operation, own, access, axis, &offset); own--, axis--) {
        count++;
        /* The outermost may be a stretch of the array's. */
        if (offset || access->operands.at[axis] != operation->operands.at[own])
            break;
    }
    return count - (operation->rank - layout->rank);
}

/* Whether a stencil along the axis is one along the walk with a longer reach, as over an image's interleaved
 * colours. Only the borders then need to take the walk's index apart. */
static bool has_long_interior(const FbLayout *layout, FbCoordinate at) {
    enum { LONGEST_INNER_RUN = 64, INTERIOR_TO_REACH = 32 };
    FbExtents walked;
    if (layout->kind != FB_LAYOUT_SWEEP || layout->pivot || layout->record_axes || !at.is_regular ||
        !fb_constant_extents(layout->extents + at.axis, layout->rank - at.axis, &walked))
        return false;
    double inner = fb_count_from(layout, at.axis + 1);
    return inner >= 1 && inner <= LONGEST_INNER_RUN && (int)inner % (2 * FB_FEWEST_LANES) &&
           walked.at[0] >= (int64_t)INTERIOR_TO_REACH * MAX(at.reach.low, at.reach.high);
}

static int collapsible_axes(FbLayout *layout, const FbUse *use, int rank, bool is_gpu) {
    int lane = -1, highest = -1, run = 0;
    for (int axis = 0; axis < rank; axis++) {
        if (use->at[axis].axis == FB_AXIS_ARBITRARY)
            return MAX(1, use->whole_axes);
        lane = use->at[axis].axis == layout->rank - 1 ? axis : lane;
    }
    while (lane - run >= 0 && fb_is_own_index(use->at[lane - run], layout->rank - 1 - run))
        run++;
    if (run && lane - run >= 0 && use->at[lane - run].axis == layout->rank - 1 - run) {
        FbCoordinate outermost = use->at[lane - run];
        bool crosses_edge =
            outermost.may_leave && !is_gpu && lane == rank - 1 && has_long_interior(layout, outermost);
        layout->has_edge_in_walk |= crosses_edge;
        run += crosses_edge || !outermost.may_leave;
    }
    for (int axis = 0; axis < rank; axis++)
        if (axis > lane || axis <= lane - run)
            highest = MAX(highest, use->at[axis].axis);
    int untouched = layout->rank - 1 - highest;
    return MAX(1, lane < 0 ? untouched : MIN(run, untouched));
}

void fb_limit_collapse_by_read(FbLayout *layout, const FbUse *use, int rank, bool is_gpu) {
    if (!use->is_at_border)
        layout->collapsible = MIN(layout->collapsible, collapsible_axes(layout, use, rank, is_gpu));
}

/* A piece's elements follow each other in the whole along its last axes, up to the one that it is cut along.
 */
void fb_limit_collapse_by_pieces(FbLayout *layout, const FbNode *update) {
    FB_EACH (FbNode, put, update->regions[0]->nodes)
        if (put->kind == FB_NODE_PUT)
            layout->collapsible = CLAMP(fb_count_whole_axes(layout, update, put), 1, layout->collapsible);
}
