/* Finds which of a block's indices each of its values depends on, and how it moves with the last of them. */
#include "fusion/ir/linear.h"
#include "fusion/ir/passes.h"

enum {
    LONGEST_STEP = 4,     /* Between neighbouring lanes, for loads that a few shuffles can serve. */
    SHORTEST_PERIOD = 16, /* A quotient by a multiple of this is the same throughout a vector. */
};

static unsigned indices_of(const FbValues *values) {
    unsigned indices = 0;
    FB_EACH (FbValue, value, *values)
        indices |= value->indices;
    return indices;
}

/* Returns all that anything in the region depends on. */
static unsigned follow_region(const FbRegion *region, bool in_loop) {
    unsigned all = 0;
    FB_EACH (FbNode, node, region->nodes) {
        unsigned own = indices_of(&node->operands);
        for (int axis = 0; node->kind == FB_NODE_READ && axis < node->rank; axis++)
            own |= node->access->axis[axis] < 0 ? 0 : 1U << node->access->axis[axis];
        /* What a loop carries is not known until its body is, so within it that may depend on anything. */
        for (int i = 0; node->kind == FB_NODE_LOOP && i < node->regions[0]->params.count; i++)
            node->regions[0]->params.at[i]->indices =
                i ? FB_CARRIED : FB_COUNTED | fb_operand(node, 0)->indices | fb_operand(node, 1)->indices;
        unsigned inner = 0;
        for (int k = 0; k < 2 && node->regions[k]; k++)
            inner |= follow_region(node->regions[k], in_loop || node->kind == FB_NODE_LOOP);
        own |= in_loop ? inner : inner & ~(unsigned)(FB_CARRIED | FB_COUNTED);
        FB_EACH (FbValue, result, node->results)
            result->indices = own;
        all |= own;
    }
    return all | indices_of(&region->yields);
}

void fb_find_dependences(const FbRegion *block) {
    FB_EACH (FbValue, index, block->params)
        index->indices = 1U << index->position;
    follow_region(block, false);
}

FbGait fb_gait_along(FbValue *index, const FbValue *lanes) {
    if (!(index->indices & (lanes->indices | FB_CARRIED)))
        return FB_GAIT_STEADY;
    FbLinear sum = fb_linear_of(index);
    FbGait gait = sum.is_overfull ? FB_GAIT_ROUGH : FB_GAIT_STEADY;
    for (int i = 0; i < sum.count && gait != FB_GAIT_ROUGH; i++) {
        FbLinearTerm term = sum.terms[i];
        if (!(term.value->indices & (lanes->indices | FB_CARRIED)))
            continue;
        if (term.value != lanes ||
            (term.divisor > 1 ? term.divisor % SHORTEST_PERIOD : ABS(term.factor) > LONGEST_STEP))
            gait = FB_GAIT_ROUGH;
        else if (term.divisor == 1)
            gait = FB_GAIT_IN_STEP;
    }
    return gait;
}
