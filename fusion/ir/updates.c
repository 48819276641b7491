/* Tracks, and maps that are really updates of one row. */
#include "fusion/ir/updates.h"

#include "fusion/ir/indexing.h"
#include "fusion/ir/linear.h"
#include "fusion/ir/passes.h"

static FbValue *written_index(const FbNode *access, int axis) {
    return fb_operand(access, axis + (access->kind == FB_NODE_GATHER));
}

/* Of the domain's axes, `skipped` is left out. */
static bool find_track(const FbNode *operation, const FbNode *access, int skipped, FbTrack *track) {
    *track = (FbTrack){0};
    unsigned found = 1U << skipped;
    for (int axis = 0; axis < operation->rank; axis++)
        found |= (unsigned)fb_is_number(operation->operands.at[axis], 1) << axis;
    for (int axis = 0, from, offset; axis < access->rank; axis++) {
        if (access->kind == FB_NODE_READ) {
            from = access->access->axis[axis];
            offset = access->access->offset[axis];
        } else if (!fb_is_shifted_index(operation->regions[0], written_index(access, axis), &from, &offset)) {
            continue;
        }
        if (from < 0 || found >> from & 1)
            continue;
        found |= 1U << from;
        track->axes[from] = axis;
        track->offsets[from] = offset;
    }
    return !(~found & ((1U << operation->rank) - 1)) &&
           !(access->kind == FB_NODE_READ && access->access->may_leave);
}

bool fb_find_track(const FbNode *operation, const FbNode *access, FbTrack *track) {
    return find_track(operation, access, FB_MAX_RANK, track);
}

static void find_indices(FbCloner *cloner, const FbNode *access, FbValue *const *own, FbValue **indices) {
    FbBuilder *b = cloner->builder;
    for (int axis = 0; axis < access->rank; axis++) {
        const FbAccess *affine = fb_access(access);
        indices[axis] = !affine ? fb_copy_of(cloner, written_index(access, axis))
                        : affine->axis[axis] < 0
                            ? fb_int(b, affine->offset[axis])
                            : fb_with(b, own[affine->axis[axis]], FB_ADD, affine->offset[axis]);
    }
}

void fb_copy_in_place(FbCloner *cloner, const FbNode *access, int slot, FbValue *const *own) {
    FbBuilder *b = cloner->builder;
    FbValues extents = fb_copies_of(cloner, access->operands.at, access->rank);
    FbValue *indices[FB_MAX_RANK], *inside = fb_bool(b, true);
    find_indices(cloner, access, own, indices);
    if (access->kind == FB_NODE_PUT) {
        fb_put(b, slot, extents.at, access->rank, indices,
               fb_copy_of(cloner, fb_operand(access, access->rank)));
        return;
    }
    for (int axis = 0; fb_can_fault(access) && axis < access->rank; axis++)
        inside = fb_binary(b, inside, FB_AND, fb_inside(b, indices[axis], extents.at[axis]));
    fb_check(b, inside, FB_FAULT_INDEX, NULL, 0);
    FbBranch branch = fb_if(b, inside);
    for (int axis = 0; axis < access->rank; axis++)
        indices[axis] = fb_assume(b, fb_convert(b, indices[axis], FB_I32), extents.at[axis], 0, 0);
    FbScalar type = access->results.at[0]->type;
    FbValue *value = fb_peek(b, slot, extents.at, access->rank, indices, type),
            *blank = fb_number(b, type, 0);
    fb_bind(cloner, &access->results,
            fb_merge(b, &branch, fb_values(b, &value, 1), fb_values(b, &blank, 1)).at);
}

/* ---- Maps that change one row ---- */

typedef struct {
    const FbNode *map, *branch;
    int axis;
    FbValue *row; /* The host's. */
    FbValue *indices[FB_MAX_RANK];
} RowAssignment;

static bool find_row(RowAssignment *a, const FbNode *test) {
    for (int side = 0; test && test->kind == FB_NODE_PRIMITIVE && test->primitive == FB_EQ && side < 2;
         side++) {
        const FbValue *index = test->operands.at[side];
        a->row = test->operands.at[!side];
        a->axis = index->position;
        if (index->region == a->map->regions[0] && !index->node && !fb_is_constant(a->row) &&
            !a->row->region->in_block)
            return true;
    }
    return false;
}

/* Of the results, the one that starts as this array; -1 if none does. */
static int slot_of(const RowAssignment *a, const FbValue *array) {
    FB_EACH (FbValue, kept, a->branch->regions[1]->yields)
        if (fb_operand(kept->node, 0) == array)
            return (int)(kept_next - a->branch->regions[1]->yields.at);
    return -1;
}

static bool is_read(const FbNode *node) {
    return node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER;
}

static bool leaves_track(FbNode *node, void *data) {
    const RowAssignment *a = data;
    FbTrack track;
    if (!is_read(node) || slot_of(a, fb_operand(node, 0)) < 0)
        return false;
    bool stays = node->rank == a->map->rank &&
                 fb_same_extents(node->operands.at, a->map->operands.at, node->rank) &&
                 find_track(a->map, node, a->axis, &track);
    for (int axis = 0; stays && axis < node->rank; axis++)
        stays = axis == a->axis || fb_is_number(node->operands.at[axis], 1) ||
                (track.axes[axis] == axis && !track.offsets[axis]);
    return !stays;
}

static bool is_row_assignment(RowAssignment *a) {
    const FbNode *map = a->map;
    if (map->kind != FB_NODE_MAP || map->stencil || map->rank < 2 || !map->parent->owner ||
        map->parent->owner->kind != FB_NODE_LOOP || !map->results.count)
        return false;
    const FbRegion *block = map->regions[0];
    a->branch = block->yields.at[0]->node;
    if (!a->branch || a->branch->kind != FB_NODE_IF || a->branch->parent != block ||
        a->branch->regions[1]->nodes.count || a->branch->results.count != block->yields.count ||
        !find_row(a, fb_operand(a->branch, 0)->node))
        return false;
    for (int i = 0; i < block->yields.count; i++) {
        const FbValue *kept = a->branch->regions[1]->yields.at[i];
        if (block->yields.at[i] != a->branch->results.at[i] || !kept->node ||
            !fb_reads_same_element(kept->node, map) || slot_of(a, fb_operand(kept->node, 0)) != i)
            return false;
    }
    /* Other rows will not run the block, so they must have no faults to find. */
    FB_EACH (FbNode, node, block->nodes)
        if (node != a->branch && (fb_can_fault(node) || node->regions[0]))
            return false;
    return !fb_find_node(block, leaves_track, a);
}

static bool copy_for_row(FbCloner *cloner, const FbNode *node) {
    const RowAssignment *a = cloner->data;
    FbBuilder *b = cloner->builder;
    FbValue *value = fb_bool(b, true);
    if (is_read(node) && slot_of(a, fb_operand(node, 0)) >= 0) {
        fb_copy_in_place(cloner, node, slot_of(a, fb_operand(node, 0)), a->indices);
        return true;
    }
    if (node->kind == FB_NODE_READ) {
        value = fb_read_at(cloner, node, a->indices);
    } else if (node != fb_operand(a->branch, 0)->node) {
        return false;
    }
    fb_bind(cloner, &node->results, &value);
    return true;
}

bool fb_copy_row_assignment(FbCloner *cloner, const FbNode *node) {
    RowAssignment a = {.map = node};
    if (!is_row_assignment(&a))
        return false;
    FbBuilder *b = cloner->builder;
    FbValues shape = fb_copies_of(cloner, node->operands.at, node->rank);
    FbNode *update = fb_node_new(b, FB_NODE_UPDATE, shape.at, a.axis);
    fb_values_append(b, &update->operands, shape.at + a.axis + 1, node->rank - a.axis - 1);
    for (int i = 0; i < node->results.count; i++)
        fb_values_append(b, &update->operands, (FbValue *[]){fb_product(b, shape.at, shape.count)}, 1);
    FB_EACH (FbValue, kept, a.branch->regions[1]->yields)
        fb_values_append(b, &update->operands, (FbValue *[]){fb_copy_of(cloner, fb_operand(kept->node, 0))},
                         1);
    update->rank = node->rank - 1;
    update->id = node->id;
    update->is_recast = true;

    const FbRegion *block = fb_enter_block(b, update);
    FbValue *row = fb_copy_of(cloner, a.row);
    FbBranch exists = fb_if(b, fb_inside(b, row, shape.at[a.axis]));
    for (int axis = 0; axis < node->rank; axis++)
        a.indices[axis] = axis == a.axis ? fb_assume(b, row, shape.at[axis], 0, 0)
                                         : block->params.at[axis - (axis > a.axis)];
    FbValues element =
        fb_inline(&(FbCloner){b, cloner->copies, copy_for_row, .data = &a}, node->regions[0], a.indices);
    for (int i = 0; i < element.count; i++)
        fb_put(b, i, shape.at, shape.count, a.indices, element.at[i]);
    fb_end_if(b, &exists);
    fb_leave(b);
    FB_EACH (FbValue, result, node->results)
        fb_node_add_result(b, update, result->type, true);
    fb_append(b, update);
    fb_bind(cloner, &node->results, update->results.at);
    return true;
}
