/* What scalar code costs to run once. */
#include "fusion/ir/passes.h"

#include <math.h>

enum { UNKNOWN_TRIPS = 16, SMALL_DIVISION_COST = 5, VARIABLE_DIVISION_COST = 30 };

/* Whether the loop takes a run of the one around it, of which only the last is shorter than that one's step.
 */
static bool takes_a_run(const FbNode *loop) {
    const FbNode *outer = loop->parent->owner;
    const FbValue *end = fb_operand(loop, 1);
    return outer && outer->kind == FB_NODE_LOOP && fb_is_from(end, FB_NODE_PRIMITIVE) &&
           end->node->primitive == FB_MIN && fb_is_number(end->node->operands.at[1], outer->loop.step);
}

double fb_loop_trips(const FbNode *loop) {
    const FbValue *begin = fb_operand(loop, 0), *end = fb_operand(loop, 1);
    end = takes_a_run(loop) ? end->node->operands.at[1] : end;
    if (!loop->loop.step || !fb_is_constant(begin) || !fb_is_constant(end))
        return UNKNOWN_TRIPS;
    return MAX(0, fb_estimate(end) - fb_estimate(begin)) / (double)loop->loop.step;
}

static double primitive_cost(const FbNode *node) {
    const FbValue *last = node->operands.at[node->operands.count - 1];
    bool divides = node->primitive == FB_DIV || node->primitive == FB_REM;
    const FbValue *first = node->operands.at[0];
    int exponent;
    if (divides && fb_is_constant(last) && frexp(fb_estimate(last), &exponent) == 0.5 &&
        (node->primitive == FB_DIV || !fb_is_float(last->type)))
        return 1;
    if (divides && fb_is_constant(last) && !fb_is_float(last->type) && first->least >= -(1 << 21) &&
        first->greatest <= 1 << 21)
        return SMALL_DIVISION_COST;
    double cost = divides && (fb_is_float(last->type) ? node->primitive == FB_REM : !fb_is_constant(last))
                      ? VARIABLE_DIVISION_COST
                      : fb_primitives[node->primitive].cost;
    return fb_scalar_size(last->type) == 8 ? 2 * cost : cost;
}

static bool is_flop(const FbNode *node) {
    return node->kind == FB_NODE_PRIMITIVE && node->primitive != FB_WHERE &&
           fb_is_float(node->results.at[0]->type);
}

/* An index plus a constant steps evenly and needs no vector, and tests of the border are gone in the
 * interior. */
static bool is_free(const FbNode *node) {
    const FbValue *first = node->operands.at[0], *last = node->operands.at[node->operands.count - 1];
    if (node->primitive == FB_ADD)
        return !first->node && first->below && fb_is_constant(last);
    return (node->primitive == FB_AND && fb_is_from(last, FB_NODE_INSIDE)) ||
           (node->primitive == FB_WHERE && fb_is_from(first, FB_NODE_INSIDE));
}

static void add_inner(FbWork *work, const FbRegion *region, double runs, double flop_runs) {
    FbWork inner = fb_region_work(region);
    const FbNode *owner = region->owner;
    const FbNode *test = owner->kind == FB_NODE_IF ? fb_operand(owner, 0)->node : NULL;
    bool is_border =
        test && (test->kind == FB_NODE_INSIDE || (test->kind == FB_NODE_PRIMITIVE && is_free(test)));
    bool is_blended =
        owner->kind == FB_NODE_IF ? !is_border && region == owner->regions[1] : !owner->loop.step;
    work->cost += runs * inner.cost + (is_blended ? runs * region->yields.count : 0);
    work->flops += flop_runs * inner.flops;
    work->size += inner.size;
    work->may_fault |= inner.may_fault;
}

FbWork fb_region_work(const FbRegion *region) {
    FbWork work = {.size = region->nodes.count};
    FB_EACH (FbNode, node, region->nodes) {
        work.may_fault |= fb_can_fault(node);
        work.flops += is_flop(node) ? 1 + (node->primitive == FB_FMA) : 0;
        if (node->kind == FB_NODE_PRIMITIVE) {
            work.cost += is_free(node) ? 0 : primitive_cost(node);
        } else if (node->kind == FB_NODE_IF) {
            add_inner(&work, node->regions[0], 1, 0.5);
            add_inner(&work, node->regions[1], 1, 0.5);
        } else if (node->kind == FB_NODE_LOOP) {
            add_inner(&work, node->regions[0], fb_loop_trips(node), fb_loop_trips(node));
        } else if (node->kind == FB_NODE_GATHER || node->kind == FB_NODE_TABLE) {
            work.cost += FB_GATHER_COST;
        } else {
            work.cost += node->kind == FB_NODE_CONVERT || node->kind == FB_NODE_CHECK ||
                         node->kind == FB_NODE_PEEK || node->kind == FB_NODE_PUT;
        }
    }
    return work;
}
