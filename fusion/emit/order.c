/* Orders straight-line code so that chains of dependent steps take turns. A CPU looks only so far ahead for
 * work that it can start, and compilers keep much of the order that they are given. */
#include "fusion/emit/emitter.h"

/* In vector instructions. A wider window would run out of registers. */
enum { WINDOW = 24, LATENCY = 6 };

typedef struct {
    const FbEmitter *e;
    const FbRegion *region;
    int *ready_at; /* By position in the region; 0 until the node has its place. */
    int now;
    FbNodes order;
} Order;

/* The others touch memory or cells, or hold code that may. */
static bool can_move_up(const FbNode *node) {
    return fb_node_kinds[node->kind].traits & FB_IS_ARITHMETIC || node->kind == FB_NODE_LOAD;
}

static bool takes_time(const Order *o, const FbNode *node) {
    return node->results.count && o->e->strides[node->results.at[0]->id] == FB_VARYING;
}

static bool lies_here(const Order *o, const FbValue *value) {
    return value->node && value->node->parent == o->region;
}

/* When its operands will be there; INT32_MAX if it waits for some that have no place yet. */
static int earliest_time(const Order *o, const FbNode *node) {
    int time = 0;
    FB_EACH (FbValue, operand, node->operands)
        if (lies_here(o, operand))
            time = MAX(time, o->ready_at[operand->node->mark] ? o->ready_at[operand->node->mark] : INT32_MAX);
    return time;
}

/* The first that can start now, or else the one that can soonest. */
static FbNode *choose_next(const Order *o, int first) {
    FbNodes nodes = o->region->nodes;
    FbNode *best = nodes.at[first];
    int soonest = earliest_time(o, best);
    for (int i = first + 1, seen = 0; i < nodes.count && seen < WINDOW && soonest > o->now; i++) {
        FbNode *node = nodes.at[i];
        if (o->ready_at[i] || !can_move_up(node))
            continue;
        seen += takes_time(o, node) ? o->e->pieces : 0;
        if (earliest_time(o, node) < soonest)
            soonest = earliest_time(o, best = node);
    }
    return best;
}

FbNodes fb_interleave_chains(const FbEmitter *e, const FbRegion *region) {
    Order o = {e, region, FB_NEW(e->arena, int, region->nodes.count), .now = 1};
    for (int i = 0; i < region->nodes.count; i++)
        region->nodes.at[i]->mark = i;
    for (int first = 0; first < region->nodes.count;) {
        FbNode *node = choose_next(&o, first);
        bool is_timed = takes_time(&o, node);
        o.now = is_timed ? MAX(o.now, earliest_time(&o, node)) + e->pieces : o.now;
        o.ready_at[node->mark] = o.now + (is_timed ? MAX(0, LATENCY - e->pieces) : 0);
        FB_PUSH(e->arena, o.order, node);
        while (first < region->nodes.count && o.ready_at[first])
            first++;
    }
    return o.order;
}
