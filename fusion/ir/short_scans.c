/* A scan along a few elements, as of a point's coordinates, would leave most lanes empty. As a map, it is
 * unrolled over each row, and fuses as any other map does. */
#include "fusion/ir/facts.h"
#include "fusion/ir/recast.h"

enum { LONGEST_UNROLLED_SCAN = 15 };

/* A read goes by its operation's own indices, for which others now stand. */
static bool read_at_step(FbCloner *cloner, const FbNode *node) {
    if (node->kind != FB_NODE_READ)
        return false;
    FbValue *element = fb_read_at(cloner, node, cloner->data);
    fb_bind(cloner, &node->results, &element);
    return true;
}

bool fb_copy_short_scan(FbCloner *cloner, const FbNode *scan) {
    if (scan->kind != FB_NODE_SCAN || scan->rank < 2)
        return false;
    int last = scan->rank - 1;
    const FbValue *length = scan->operands.at[last];
    if (!fb_is_constant(length) || length->number.i < 1 || length->number.i > LONGEST_UNROLLED_SCAN)
        return false;
    FbBuilder *b = cloner->builder;
    FbNode *map =
        fb_node_new(b, FB_NODE_MAP, fb_copies_of(cloner, scan->operands.at, scan->rank).at, scan->rank);
    map->rank = scan->rank;
    map->id = scan->id;
    map->is_recast = true;
    FbRegion *block = fb_enter_block(b, map);
    FbValues indices = fb_values(b, block->params.at, scan->rank),
             total = fb_copies_of(cloner, scan->operands.at + scan->rank, scan->results.count),
             own = fb_values(b, total.at, total.count);
    FbCloner at_step = {b, cloner->copies, read_at_step, cloner->import, (void *)indices.at};
    /* Every element computes all the row's totals, so that its neighbours can share them. */
    for (int step = 0; step < length->number.i; step++) {
        indices.at[last] = fb_int(b, step);
        FbValues element = fb_inline(&at_step, scan->regions[0], indices.at);
        fb_values_append(b, &total, element.at, element.count);
        total = fb_inline(cloner, scan->regions[1], total.at);
        for (int i = 0; i < own.count; i++)
            own.at[i] = fb_where(b, fb_with(b, block->params.at[last], FB_GE, step), total.at[i], own.at[i]);
    }
    block->yields = own;
    fb_leave(b);
    FB_EACH (FbValue, result, scan->results)
        fb_node_add_result(b, map, result->type, true);
    fb_know_elements(map);
    fb_append(b, map);
    fb_bind(cloner, &scan->results, map->results.at);
    return true;
}
