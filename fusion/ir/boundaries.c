/* Finds where in the array a boundary condition reads, and copies it as a map that reads its neighbours. */
#include "fusion/ir/boundaries.h"

#include "fusion/ir/indexing.h"
#include "fusion/ir/linear.h"
#include "fusion/ir/updates.h"

enum { FARTHEST_NEIGHBOUR = 4, DEEPEST_BLOCK = 8 };

/* An index, as another along `axis` plus `offset`; or with `axis` at -1, as that constant. */
typedef struct {
    int axis, offset;
} Index;

/* The update's block, or that of a smaller map from which it takes its values. */
typedef struct {
    const FbNode *update, *put, *operation;
    Index indices[FB_MAX_RANK]; /* In terms of the array's. */
    int depth;
    FbValue *const *arguments; /* While it is being copied. */
} Block;

static bool is_put(FbNode *node, void *first) {
    if (node->kind == FB_NODE_PUT)
        *(const FbNode **)first = node;
    return node->kind == FB_NODE_PUT;
}

static const FbNode *first_put(const FbNode *update) {
    const FbNode *put = NULL;
    fb_find_node(update->regions[0], is_put, (void *)&put);
    return put;
}

/* Where the update writes along an axis of the array, in terms of its own indices. */
static bool find_written(const FbNode *update, const FbNode *put, int axis, Index *written) {
    return fb_is_shifted_index(update->regions[0], fb_operand(put, axis), &written->axis, &written->offset);
}

static Block block_of_update(const FbNode *update, const FbNode *put) {
    Block block = {update, put, .operation = update};
    for (int axis = 0; axis < update->rank; axis++)
        block.indices[axis] = (Index){-1, 0};
    Index written;
    for (int axis = 0; axis < put->rank; axis++)
        if (find_written(update, put, axis, &written) && written.axis >= 0)
            block.indices[written.axis] = (Index){axis, -written.offset};
    return block;
}

static bool has_shape_of(const FbNode *node, const FbNode *other) {
    return node->rank == other->rank && fb_same_extents(node->operands.at, other->operands.at, node->rank);
}

/* ---- Reads of what the loop changes ---- */

/* The array that the node reads, if the loop changes it. */
static FbValue *changing_array(const Block *block, const FbNode *node) {
    if (node->kind == FB_NODE_PEEK)
        return fb_update_base(block->update, 0);
    bool is_read = node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER;
    return is_read && fb_region_contains(block->update->parent, fb_operand(node, 0)->region)
               ? fb_operand(node, 0)
               : NULL;
}

static bool find_indices(const Block *block, const FbNode *read, Index *indices) {
    const FbAccess *access = fb_access(read);
    for (int axis = 0, from, offset; axis < read->rank; axis++) {
        if (access) {
            from = access->axis[axis];
            offset = access->offset[axis];
        } else if (!fb_is_shifted_index(block->operation->regions[0],
                                        fb_operand(read, axis + (read->kind == FB_NODE_GATHER)), &from,
                                        &offset)) {
            return false;
        }
        indices[axis] = from < 0 ? (Index){-1, 0} : block->indices[from];
        indices[axis].offset += offset;
    }
    return !fb_can_fault(read) && !(access && access->may_leave);
}

static bool is_smaller_map(const Block *block, const FbValue *array) {
    return fb_is_from(array, FB_NODE_MAP) && !has_shape_of(array->node, block->put);
}

static bool find_block_behind(const Block *reader, const FbNode *read, Block *behind) {
    *behind = (Block){reader->update, reader->put, fb_operand(read, 0)->node, .depth = reader->depth + 1};
    return behind->depth <= DEEPEST_BLOCK && has_shape_of(read, behind->operation) &&
           find_indices(reader, read, behind->indices);
}

/* The read, as one from the place that the update writes. */
static bool find_neighbour(const Block *block, const FbNode *read, FbAccess *access) {
    Index indices[FB_MAX_RANK];
    *access = (FbAccess){.edge = FB_EDGE_CLAMP, .may_leave = true};
    bool is_near = has_shape_of(read, block->put) && find_indices(block, read, indices);
    for (int axis = 0; is_near && axis < read->rank; axis++) {
        Index written;
        find_written(block->update, block->put, axis, &written);
        bool is_fixed = indices[axis].axis < 0 && written.axis < 0;
        access->axis[axis] = axis;
        access->offset[axis] = indices[axis].offset - (is_fixed ? written.offset : 0);
        is_near = (is_fixed || indices[axis].axis == axis) && ABS(access->offset[axis]) <= FARTHEST_NEIGHBOUR;
    }
    return is_near;
}

static bool reads_afar(FbNode *node, void *data) {
    const Block *block = data;
    const FbValue *array = changing_array(block, node);
    if (!array)
        return false;
    if (node->kind == FB_NODE_PEEK || !is_smaller_map(block, array))
        return !find_neighbour(block, node, &(FbAccess){0});
    Block behind;
    return !find_block_behind(block, node, &behind) ||
           fb_find_node(behind.operation->regions[0], reads_afar, &behind);
}

bool fb_is_boundary_update(const FbNode *node, const FbNode *loop) {
    const FbNode *put = node->kind == FB_NODE_UPDATE && node->results.count == 1 ? first_put(node) : NULL;
    FbTrack track;
    bool fits = put && put == node->regions[0]->nodes.at[node->regions[0]->nodes.count - 1] &&
                fb_update_base(node, 0) && node->parent == loop->regions[0] && has_shape_of(put, loop) &&
                fb_find_track(node, put, &track);
    for (int axis = 0; fits && axis < put->rank; axis++)
        fits = find_written(node, put, axis, &(Index){0});
    if (!fits)
        return false;
    Block own = block_of_update(node, put);
    return !fb_find_node(node->regions[0], reads_afar, &own);
}

/* ---- Copying ---- */

static FbValues copy_block(const FbCloner *cloner, Block *block, FbValue *const *arguments);

static FbValue *copy_changing_read(FbCloner *cloner, const FbNode *read, FbValue *array) {
    const Block *block = cloner->data;
    if (read->kind == FB_NODE_PEEK || !is_smaller_map(block, array)) {
        FbAccess access;
        find_neighbour(block, read, &access);
        return fb_read(cloner->builder, fb_copy_of(cloner, array),
                       fb_copies_of(cloner, read->operands.at, read->rank).at, read->rank, &access);
    }
    Block behind;
    FbValue *arguments[FB_MAX_RANK];
    find_block_behind(block, read, &behind);
    fb_indices_of_read(cloner, read, block->arguments, arguments);
    return copy_block(cloner, &behind, arguments).at[array->position];
}

static bool copy_for_window(FbCloner *cloner, const FbNode *node) {
    const Block *block = cloner->data;
    FbValue *array = changing_array(block, node);
    if (array)
        fb_bind(cloner, &node->results, (FbValue *[]){copy_changing_read(cloner, node, array)});
    else if (node->kind == FB_NODE_READ)
        fb_bind(cloner, &node->results, (FbValue *[]){fb_read_at(cloner, node, block->arguments)});
    return array || node->kind == FB_NODE_READ || node->kind == FB_NODE_PUT;
}

static FbValues copy_block(const FbCloner *cloner, Block *block, FbValue *const *arguments) {
    block->arguments = arguments;
    return fb_inline(&(FbCloner){cloner->builder, cloner->copies, copy_for_window, .data = block},
                     block->operation->regions[0], arguments);
}

void fb_copy_boundary_as_map(FbCloner *cloner, const FbNode *update) {
    FbBuilder *b = cloner->builder;
    const FbNode *put = first_put(update);
    FbValues shape = fb_copies_of(cloner, put->operands.at, put->rank),
             window = fb_copies_of(cloner, update->operands.at, update->rank);
    FbNode *map = fb_node_new(b, FB_NODE_MAP, shape.at, shape.count);
    map->rank = shape.count;
    map->id = update->id;
    map->is_recast = true;
    FbRegion *block = fb_enter_block(b, map);
    FbValue *kept = fb_read_same_element(b, fb_copy_of(cloner, fb_update_base(update, 0))),
            *inside = fb_bool(b, true);
    FbValue *indices[FB_MAX_RANK];
    for (int axis = 0; axis < window.count; axis++)
        indices[axis] = fb_int(b, 0);
    for (int axis = 0; axis < shape.count; axis++) {
        Index written;
        find_written(update, put, axis, &written);
        FbValue *own = block->params.at[axis];
        if (written.axis >= 0)
            indices[written.axis] = fb_with(b, own, FB_SUB, written.offset);
        inside = fb_binary(b, inside, FB_AND,
                           written.axis >= 0 ? fb_inside(b, indices[written.axis], window.at[written.axis])
                                             : fb_with(b, own, FB_EQ, written.offset));
    }
    FbBranch branch = fb_if(b, inside);
    for (int axis = 0; axis < window.count; axis++)
        indices[axis] = fb_assume(b, indices[axis], window.at[axis], 0, 0);
    Block own = block_of_update(update, put);
    copy_block(cloner, &own, indices);
    FbValue *element = fb_copy_of(cloner, fb_operand(put, put->rank));
    block->yields = fb_merge(b, &branch, fb_values(b, &element, 1), fb_values(b, &kept, 1));
    fb_leave(b);
    fb_node_add_result(b, map, kept->type, true);
    fb_append(b, map);
    fb_bind(cloner, &update->results, map->results.at);
}
