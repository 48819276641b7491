#include "fusion/ir/passes.h"

enum { UNKNOWN_TRIPS = 16, COSTLY_BRANCH = 40, GATHER_COST = 10, VARIABLE_DIVISION_COST = 40 };

double fb_loop_trips(const FbNode *loop) {
    const FbValue *begin = fb_operand(loop, 0), *end = fb_operand(loop, 1);
    if (!loop->immediate[0] || !fb_is_constant(begin) || !fb_is_constant(end))
        return UNKNOWN_TRIPS;
    return MAX(0, fb_estimate(end) - fb_estimate(begin)) / (double)loop->immediate[0];
}

static double primitive_cost(const FbNode *node) {
    const FbValue *last = node->operands.at[node->operands.count - 1];
    bool divides = node->primitive == FB_DIV || node->primitive == FB_REM;
    double cost = divides && (fb_is_float(last->type) ? node->primitive == FB_REM : !fb_is_constant(last))
                      ? VARIABLE_DIVISION_COST
                      : fb_primitives[node->primitive].cost;
    return fb_scalar_size(last->type) == 8 ? 2 * cost : cost;
}

static bool is_flop(const FbNode *node) {
    return node->kind == FB_NODE_PRIMITIVE && node->primitive != FB_WHERE &&
           fb_is_float(node->results.at[0]->type);
}

static void add_inner(FbWork *work, const FbRegion *region, double runs, double flop_runs) {
    FbWork inner = fb_region_work(region);
    work->cost += runs * (inner.cost + region->yields.count);
    work->flops += flop_runs * inner.flops;
    work->size += inner.size;
    work->may_fault |= inner.may_fault;
    work->has_loop |= inner.has_loop;
    work->has_costly_branch |=
        inner.has_costly_branch || (region->owner->kind == FB_NODE_IF && inner.cost > COSTLY_BRANCH);
}

FbWork fb_region_work(const FbRegion *region) {
    FbWork work = {.size = region->nodes.count};
    FB_EACH (FbNode, node, region->nodes) {
        work.may_fault |= fb_can_fault(node);
        work.flops += is_flop(node) ? 1 + (node->primitive == FB_FMA) : 0;
        if (node->kind == FB_NODE_PRIMITIVE) {
            work.cost += primitive_cost(node);
        } else if (node->kind == FB_NODE_IF) {
            add_inner(&work, node->regions[0], 1, 0.5);
            add_inner(&work, node->regions[1], 1, 0.5);
        } else if (node->kind == FB_NODE_LOOP) {
            work.has_loop = true;
            add_inner(&work, node->regions[0], fb_loop_trips(node), fb_loop_trips(node));
        } else if (node->kind == FB_NODE_GATHER || node->kind == FB_NODE_TABLE) {
            work.cost += GATHER_COST;
        } else {
            work.cost += node->kind == FB_NODE_CONVERT || node->kind == FB_NODE_CHECK;
        }
    }
    return work;
}
