/* Where a part lies that others in its kernel read: inline at each read, in a tile, or in a row on chip. */
#include "fusion/plan/layout_steps.h"

enum { WIDEST_HALO = 64, STAGING_COST = 3 };

bool fb_is_own_index(FbCoordinate coordinate, int axis) {
    return coordinate.axis == axis && coordinate.is_regular && !coordinate.history;
}

bool fb_is_own_place(const FbUse *use, int rank, int own_rank) {
    for (int axis = 0; axis < rank; axis++)
        if (axis < own_rank ? !fb_is_own_index(use->at[axis], axis) : use->at[axis].axis != FB_AXIS_FIXED)
            return false;
    return rank >= own_rank;
}

int fb_part_width(const FbLayout *layout, const FbPart *part) {
    int width = 0;
    FB_EACH (FbValue, result, part->vertex->node->results)
        width += (int)fb_scalar_size(result->type);
    return width *
           MAX(1, fb_unrolled_length(layout, part->vertex->result_extents, part->vertex->result_rank));
}

static bool can_stage(const FbLayout *layout, const FbPart *part) {
    const FbNode *node = part->vertex->node;
    return node->kind == FB_NODE_MAP && node->rank >= layout->rank && !part->is_filtered &&
           fb_same_extents(node->operands.at, layout->extents, layout->rank) &&
           (node->rank == layout->rank || fb_unrolled_length(layout, node->operands.at, node->rank));
}

static bool can_tile(const FbLayout *layout, const FbPart *part) {
    if ((layout->form != FB_FORM_SWEEP && layout->form != FB_FORM_TILES) || layout->order ||
        layout->keeps_order || !can_stage(layout, part))
        return false;
    for (int i = 0; i < part->uses.count; i++) {
        for (int axis = 0; axis < part->vertex->node->rank; axis++) {
            FbCoordinate at = part->uses.at[i].at[axis];
            if (axis < layout->rank ? at.axis != axis || !at.is_regular || MAX(at.low, at.high) > WIDEST_HALO
                                    : at.axis != FB_AXIS_FIXED)
                return false;
        }
    }
    return true;
}

static int64_t bytes_of_row(const FbLayout *layout, const FbPart *part) {
    return layout->extents[layout->rank - 1]->greatest * fb_part_width(layout, part);
}

static bool can_keep_row(const FbLayout *layout, const FbPart *part, int64_t room) {
    if (layout->form != FB_FORM_ROWS || !can_stage(layout, part) || part->vertex->node->rank != layout->rank)
        return false;
    for (int i = 0; i < part->uses.count; i++)
        if (!fb_is_own_place(&part->uses.at[i], layout->rank, layout->rank))
            return false;
    return bytes_of_row(layout, part) <= room;
}

static void stage_in_tile(FbLayout *layout, FbPart *part) {
    part->level = 0;
    for (int i = 0; i < part->uses.count; i++)
        part->level = MAX(part->level, part->uses.at[i].level + 1);
    layout->form = FB_FORM_TILES;
    layout->collapsible = 1;
}

static void stage_in_row(FbPart *part) {
    part->level = part->uses.at[0].level;
    for (int i = 0; i < part->uses.count; i++)
        part->level = MIN(part->level, part->uses.at[i].level);
}

/* What is left open goes on chip when its further copies would cost more than the stores and loads. A plan
 * that asks for a row gets it where the row fits, so that the plan holds at any extent. */
bool fb_place_part(FbLayout *layout, FbPart *part, const FbTarget *target, int64_t *row_bytes) {
    /* A GPU needs half of the scratch memory for combining the threads' results. */
    int64_t room = target->scratch_bytes / (target->gpu_schedule ? 2 : 1) - *row_bytes;
    const FbVertex *vertex = part->vertex;
    int planes = MAX(1, fb_unrolled_length(layout, vertex->result_extents, vertex->result_rank));
    double copies = (double)part->uses.count / planes;
    bool pays = (copies - 1) * part->cone_cost > (STAGING_COST + copies) * vertex->node->results.count;
    bool is_open = part->placement == FB_PLACE_OPEN;
    if (part->placement == FB_PLACE_TILE && !can_tile(layout, part))
        return fb_refuse(layout, vertex,
                         "only a map that stencils read, in the kernel's own shape, can lie in a tile");
    if (part->placement == FB_PLACE_ROW && layout->form != FB_FORM_ROWS)
        return fb_refuse(layout, vertex, "only a kernel that reduces rows can keep one on chip");
    if (part->placement == FB_PLACE_TILE || (is_open && pays && can_tile(layout, part))) {
        part->placement = FB_PLACE_TILE;
        stage_in_tile(layout, part);
    } else if ((part->placement == FB_PLACE_ROW || (is_open && pays)) && can_keep_row(layout, part, room)) {
        part->placement = FB_PLACE_ROW;
        stage_in_row(part);
        *row_bytes += bytes_of_row(layout, part);
    } else {
        part->placement = FB_PLACE_INLINE;
    }
    return true;
}
