/* Questions about a layout's parts and their shapes. */
#include "fusion/layout/layout.h"

FbPart *fb_layout_part(const FbLayout *layout, const FbVertex *vertex) {
    for (int low = 0, high = vertex ? layout->parts.count : 0; low < high;) {
        int middle = (low + high) / 2;
        FbPart *part = &layout->parts.at[middle];
        if (part->vertex == vertex)
            return part;
        if (part->vertex->index < vertex->index)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const FbPart *fb_part_of(const FbLayout *layout, const FbNode *operation) {
    for (int i = 0; i < layout->parts.count; i++)
        if (layout->parts.at[i].vertex->node == operation)
            return &layout->parts.at[i];
    return NULL;
}

int fb_root_shape(const FbLayout *layout, const FbPart *root, FbValue *const **extents) {
    g_assert(layout->pivot || !root->is_filtered);
    const FbVertex *vertex = root->is_filtered ? layout->pivot->vertex : root->vertex;
    bool by_result = fb_reduces_axis(vertex->node) || vertex->node->kind == FB_NODE_ROW_SORT;
    *extents = by_result ? vertex->result_extents : vertex->node->operands.at;
    return by_result ? vertex->result_rank : vertex->node->rank;
}

bool fb_is_short(const FbValue *extent) {
    return fb_is_constant(extent) && extent->number.i >= 1 && extent->number.i <= FB_MOST_PLANES;
}

bool fb_is_unrolled(const FbPart *part) {
    const FbNode *node = part->vertex->node;
    return part->is_unrolled || (fb_reduces_axis(node) && fb_is_short(node->operands.at[node->fold.axis]));
}

bool fb_has_planes(const FbLayout *layout, FbValue *const *extents, int rank) {
    return (rank == layout->rank + 1 && fb_is_short(extents[rank - 1])) ||
           (layout->record_axes && rank == layout->rank + layout->record_axes &&
            fb_same_extents(extents + layout->rank, layout->extents + layout->rank, layout->record_axes));
}

int fb_plane_index(const FbLayout *layout, int rank, int axis, int plane) {
    if (layout->record_axes < 2 || rank != layout->rank + layout->record_axes)
        return plane;
    int later = (int)fb_estimate_count(layout->extents + axis + 1, rank - 1 - axis);
    return plane / later % (int)layout->extents[axis]->number.i;
}

int fb_plane_count(const FbLayout *layout, FbValue *const *extents, int rank) {
    return fb_has_planes(layout, extents, rank)
               ? (int)fb_estimate_count(extents + layout->rank, rank - layout->rank)
               : 1;
}

bool fb_reduces_long_rows(const FbPart *part) {
    const FbNode *node = part->vertex->node;
    return fb_reduces_axis(node) && node->fold.axis == node->rank - 1 && !part->is_unrolled &&
           fb_estimate(node->operands.at[node->fold.axis]) > FB_LONGEST_WHOLE_AXIS;
}

bool fb_reduces_narrow_rows(const FbPart *part) {
    const FbNode *node = part->vertex->node;
    if (!fb_reduces_axis(node) || node->fold.axis != node->rank - 2 || fb_keeps_order(node))
        return false;
    const FbValue *last = node->operands.at[node->rank - 1];
    return fb_is_constant(last) && last->number.i >= 1 && last->number.i < FB_FEWEST_LANES &&
           fb_estimate(node->operands.at[node->fold.axis]) > FB_LONGEST_WHOLE_AXIS;
}

bool fb_splits_narrow_rows(const FbLayout *layout) {
    bool splits = false;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++) {
        if (part->can_split && !fb_reduces_narrow_rows(part))
            return false;
        splits |= part->can_split;
    }
    return splits && layout->collapsible == 1;
}

int fb_part_bytes(const FbLayout *layout, const FbPart *part) {
    int bytes = 0;
    FB_EACH (FbValue, result, part->vertex->node->results)
        bytes += (int)fb_scalar_size(result->type);
    return bytes * fb_part_planes(layout, part);
}

bool fb_is_aligned_read(const FbLayout *layout, const FbNode *read) {
    const FbAccess *access = fb_access(read);
    if (!access || (read->rank != layout->rank && !fb_has_planes(layout, read->operands.at, read->rank)))
        return false;
    if (fb_is_reshaped(read) && fb_part_of(layout, fb_operand(read, 0)->node))
        return false;
    for (int axis = 0; axis < read->rank; axis++)
        if (access->axis[axis] != axis && !(axis == layout->rank && access->axis[axis] < 0))
            return false;
    return fb_same_extents(read->operands.at, layout->extents, layout->rank);
}

bool fb_stores_passed(const FbLayout *layout) {
    bool stores = false;
    for (int column = 1; column < layout->pivot->vertex->node->results.count; column++)
        stores |= layout->pivot->stores[column];
    for (int i = 0; i < layout->parts.count; i++)
        stores |= layout->parts.at[i].is_filtered && layout->parts.at[i].is_root;
    return stores;
}

bool fb_reads_from_memory(const FbLayout *layout, const FbValue *array) {
    for (int i = 0; i < layout->sources.count; i++)
        if (layout->sources.at[i].array == array)
            return true;
    return false;
}
