/* Finds small windows, and the tests at their edges. */
#include "fusion/kernel/windows.h"

enum { LONGEST_RUN = 16, LARGEST_BODY = 1000 };

/* A window's block divides the term's number into a row and a column. */
int fb_window_run(const FbKernelBuilder *k, const FbPart *reduction, const FbValue *terms) {
    const FbNode *node = reduction->vertex->node;
    if (k->schedule->target->is_gpu || !fb_is_constant(terms))
        return 0;
    const FbValue *number = node->regions[0]->params.at[node->fold.axis];
    int64_t longest = MIN(LONGEST_RUN, LARGEST_BODY / k->layout->size);
    FB_EACH (FbNode, step, node->regions[0]->nodes) {
        bool divides = step->kind == FB_NODE_PRIMITIVE &&
                       (step->primitive == FB_DIV || step->primitive == FB_REM) &&
                       fb_operand(step, 0) == number && fb_is_constant(fb_operand(step, 1));
        int64_t width = divides ? fb_operand(step, 1)->number.i : 0;
        if (width > 1 && width <= longest && terms->number.i % width == 0)
            return (int)(terms->number.i <= longest ? terms->number.i : width);
    }
    return 0;
}

static bool needs_a_test(FbNode *node, void *data) {
    (void)data;
    return node->regions[0] || node->kind == FB_NODE_STORE ||
           (node->kind == FB_NODE_LOAD && node->transfer.array_length < 1);
}

void fb_mark_window_edges(const FbRegion *region, int first_node) {
    for (int i = first_node; i < region->nodes.count; i++) {
        FbNode *branch = region->nodes.at[i];
        if (branch->kind == FB_NODE_IF && !branch->regions[1]->nodes.count)
            branch->is_edge_rule |= !fb_find_node(branch->regions[0], needs_a_test, NULL);
    }
}
