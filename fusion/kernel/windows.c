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

/* A test of the row and the column together would mask the lanes anew in each row. Apart, the first is a
 * plain branch, and the second's mask is the same throughout. */
void fb_copy_window_test(FbCloner *cloner, const FbNode *branch, int rank) {
    FbBuilder *b = cloner->builder;
    const FbValue *test = fb_operand(branch, 0);
    bool splits = fb_is_from(test, FB_NODE_PRIMITIVE) && test->node->primitive == FB_AND &&
                  !branch->regions[1]->nodes.count &&
                  !(fb_operand(test->node, 0)->indices >> (rank - 1) & 1) &&
                  !fb_is_constant(fb_copy_of(cloner, fb_operand(test->node, 0)));
    FbNode own = *branch;
    own.operands.at = splits ? test->node->operands.at + 1 : own.operands.at;
    FbBranch of_row = fb_if(b, splits ? fb_copy_of(cloner, fb_operand(test->node, 0)) : fb_bool(b, true));
    int count = b->region->nodes.count;
    fb_clone_node(cloner, &own);
    FbNode *copy = b->region->nodes.count > count ? b->region->nodes.at[b->region->nodes.count - 1] : NULL;
    if (copy && copy->kind == FB_NODE_IF && !copy->regions[1]->nodes.count)
        copy->is_edge_rule |= !fb_find_node(copy->regions[0], needs_a_test, NULL);
    FbValues inside = fb_copies_of(cloner, branch->results.at, branch->results.count);
    const FbValues *outside = &branch->regions[1]->yields;
    FbValues results =
        fb_merge(b, &of_row, inside, splits ? fb_copies_of(cloner, outside->at, outside->count) : inside);
    fb_bind(cloner, &branch->results, results.at);
}
