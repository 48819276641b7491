/* Where a part lies that others in its kernel read: inline at each read, in a tile, or in a row on chip. */
#include "fusion/layout/layout_steps.h"

enum { WIDEST_HALO = 64, STAGING_COST = 3, SECOND_CACHE_COST = 3 };

bool fb_is_own_index(FbCoordinate coordinate, int axis) {
    return coordinate.axis == axis && coordinate.is_regular && !coordinate.history;
}

bool fb_is_own_place(const FbUse *use, int rank, int own_rank) {
    for (int axis = 0; axis < rank; axis++)
        if (axis < own_rank ? !fb_is_own_index(use->at[axis], axis) : use->at[axis].axis != FB_AXIS_FIXED)
            return false;
    return rank >= own_rank;
}

static bool can_stage(const FbLayout *layout, const FbPart *part) {
    const FbNode *node = part->vertex->node;
    return node->kind == FB_NODE_MAP && node->rank >= layout->rank && !part->is_filtered &&
           (node->rank == layout->rank || fb_has_planes(layout, node->operands.at, node->rank));
}

/* A slice of a slightly larger array is read as a stencil reads its neighbours. */
static bool covers_domain(const FbLayout *layout, const FbNode *node) {
    for (int axis = 0; axis < layout->rank; axis++) {
        const FbValue *own = node->operands.at[axis], *domain = layout->extents[axis];
        if (own != domain &&
            !(fb_is_constant(own) && fb_is_constant(domain) && own->number.i > domain->number.i &&
              own->number.i - domain->number.i <= WIDEST_HALO))
            return false;
    }
    return true;
}

static bool can_tile(const FbLayout *layout, const FbPart *part) {
    if ((layout->kind != FB_LAYOUT_SWEEP && layout->kind != FB_LAYOUT_TILES) || layout->order ||
        layout->keeps_order || !can_stage(layout, part) || !covers_domain(layout, part->vertex->node))
        return false;
    /* With a stream for each piece, tiles measure slower than storing the pieces and copying them. */
    for (int i = 0; i < layout->parts.count; i++)
        if (fb_joins_pieces(layout->parts.at[i].vertex->node))
            return false;
    for (int i = 0; i < part->uses.count; i++) {
        for (int axis = 0; axis < part->vertex->node->rank; axis++) {
            FbCoordinate at = part->uses.at[i].at[axis];
            if (axis < layout->rank ? at.axis != axis || (!at.is_regular && at.may_leave) ||
                                          MAX(at.reach.low, at.reach.high) > WIDEST_HALO
                                    : at.axis != FB_AXIS_FIXED)
                return false;
        }
    }
    return true;
}

static int64_t bytes_of_row(const FbLayout *layout, const FbPart *part) {
    return layout->extents[layout->rank - 1]->greatest * fb_part_bytes(layout, part);
}

static bool can_keep_row(const FbLayout *layout, const FbPart *part) {
    if (!fb_has_row_passes(layout) || !can_stage(layout, part) ||
        !fb_same_extents(part->vertex->node->operands.at, layout->extents, layout->rank) ||
        part->vertex->node->rank != layout->rank)
        return false;
    for (int i = 0; i < part->uses.count; i++)
        if (!fb_is_own_place(&part->uses.at[i], layout->rank, layout->rank))
            return false;
    return true;
}

static void stage_in_tile(FbArena *arena, FbLayout *layout, FbPart *part) {
    FbValue *const *extents = part->vertex->node->operands.at;
    part->placement = FB_PLACE_TILE;
    part->level = 0;
    for (int i = 0; i < part->uses.count; i++)
        part->level = MAX(part->level, part->uses.at[i].level + 1);
    /* A level is one loop, so its parts have one shape. */
    FbLevel *level;
    while ((level = fb_level_at(arena, layout, part->level))->extents &&
           !fb_same_extents(level->extents, extents, layout->rank))
        part->level++;
    level->extents = extents;
    layout->has_slices |= !fb_same_extents(extents, layout->extents, layout->rank);
    for (int i = 0; i < part->uses.count; i++)
        for (int axis = 0; axis < layout->rank; axis++)
            layout->has_slices |= !part->uses.at[i].at[axis].is_regular;
    layout->kind = FB_LAYOUT_TILES;
    layout->collapsible = 1;
}

static void stage_in_row(FbPart *part) {
    part->placement = FB_PLACE_ROW;
    part->level = part->uses.at[0].level;
    for (int i = 0; i < part->uses.count; i++)
        part->level = MIN(part->level, part->uses.at[i].level);
}

/* Of storing or loading one element on chip. A tile of three axes holds planes, which outgrow a CPU's first
 * cache. */
static double access_cost(const FbLayout *layout, const FbPart *part, const FbPlacementRules *rules) {
    if (rules->is_gpu || layout->rank < 3 || fb_has_row_passes(layout))
        return part->vertex->node->results.count;
    /* A narrow element saves the cache what it costs to narrow and widen it. */
    return SECOND_CACHE_COST * MAX(1, fb_part_bytes(layout, part) / (4.0 * fb_part_planes(layout, part)));
}

/* What is left open goes on chip when its further copies would cost more than the stores and loads. A plan
 * that asks for a row gets it where the row fits, so that the plan holds at any extent. */
bool fb_place_part(FbArena *arena, FbLayout *layout, FbPart *part, FbPlacementRules *rules) {
    const FbVertex *vertex = part->vertex;
    double copies = (double)part->uses.count / fb_part_planes(layout, part);
    bool pays = (copies - 1) * part->cone_cost > (STAGING_COST + copies) * access_cost(layout, part, rules);
    bool is_open = part->placement == FB_PLACE_OPEN;
    bool is_wanted = is_open && (pays || (rules->in_registers && copies > 1));
    if (part->placement == FB_PLACE_TILE && !can_tile(layout, part))
        return fb_refuse(layout, vertex,
                         "only a map that stencils read, in the kernel's own shape, can lie in a tile");
    if (part->placement == FB_PLACE_ROW && !fb_has_row_passes(layout))
        return fb_refuse(layout, vertex, "only a kernel that reduces rows can keep one on chip");
    if (part->placement == FB_PLACE_TILE || (is_wanted && can_tile(layout, part))) {
        layout->holds_more |= is_open && !pays;
        stage_in_tile(arena, layout, part);
    } else if ((part->placement == FB_PLACE_ROW || is_wanted) && can_keep_row(layout, part) &&
               (rules->in_registers || layout->product_count ||
                bytes_of_row(layout, part) <= rules->row_bytes)) {
        rules->row_bytes -= bytes_of_row(layout, part);
        layout->holds_more |= (is_open && !pays) || rules->row_bytes < 0;
        stage_in_row(part);
    } else {
        part->placement = FB_PLACE_INLINE;
    }
    return true;
}
