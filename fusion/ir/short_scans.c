/* A scan along a few elements, as of a point's coordinates, would leave most lanes empty. As a map, it is
 * unrolled over each row, and fuses as any other map does. */
#include "fusion/ir/recast.h"

enum { LONGEST_UNROLLED_SCAN = 15 };

bool fb_copy_short_scan(FbCloner *cloner, const FbNode *scan) {
    if (scan->kind != FB_NODE_SCAN || scan->rank < 2)
        return false;
    int last = scan->rank - 1;
    const FbValue *length = scan->operands.at[last];
    if (!fb_is_constant(length) || length->number.i < 1 || length->number.i > LONGEST_UNROLLED_SCAN)
        return false;
    FbBuilder *b = cloner->builder;
    const FbRegion *block =
        fb_enter_recast_map(b, scan, fb_copies_of(cloner, scan->operands.at, scan->rank))->regions[0];
    FbValues indices = fb_values(b, block->params.at, scan->rank),
             total = fb_copies_of(cloner, scan->operands.at + scan->rank, scan->results.count),
             own = fb_values(b, total.at, total.count);
    FbCloner at_step = {b, cloner->copies, fb_move_read, cloner->import, (void *)indices.at};
    /* Every element computes all the row's totals, so that its neighbours can share them. */
    for (int step = 0; step < length->number.i; step++) {
        indices.at[last] = fb_int(b, step);
        FbValues element = fb_inline(&at_step, scan->regions[0], indices.at);
        fb_values_append(b, &total, element.at, element.count);
        total = fb_inline(cloner, scan->regions[1], total.at);
        for (int i = 0; i < own.count; i++)
            own.at[i] = fb_where(b, fb_with(b, block->params.at[last], FB_GE, step), total.at[i], own.at[i]);
    }
    fb_leave_recast_map(cloner, scan, own);
    return true;
}
