/* Indices that step evenly with one of the domain's, as a flip's or a strided slice's do. A form can work
 * out where such a load reads without running the blocks on the way to it. */
#include "fusion/ir/linear.h"
#include "fusion/layout/layout_steps.h"

FbProgression fb_progression_of(FbCoordinate at) {
    if (at.axis >= 0 || at.axis == FB_AXIS_FIXED)
        return (FbProgression){true, MAX(at.axis, 0), at.axis >= 0, at.offset};
    at.gathered.start += at.offset;
    return at.gathered;
}

static bool stays_inside(const FbLayout *layout, FbProgression index, const FbValue *extent) {
    int64_t last = index.start + index.step * MAX(layout->extents[index.axis]->greatest - 1, 0);
    return MIN(index.start, last) >= 0 && MAX(index.start, last) < extent->least;
}

FbProgression fb_follow_progression(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                                    const FbNode *gather, int axis) {
    static const FbProgression unknown;
    FbLinear sum = {0};
    fb_add_linear(&sum, fb_operand(gather, 1 + axis), 1);
    FbProgression index = {!sum.is_overfull, .start = sum.constant};
    for (const FbLinearTerm *term = sum.terms; index.is_known && term < sum.terms + sum.count; term++) {
        if (term->value->node || term->value->region != operation->regions[0] || term->divisor != 1)
            return unknown;
        FbCoordinate at = reader->at[term->value->position];
        FbProgression own = fb_progression_of(at);
        if (!own.is_known || at.may_leave || (at.axis == FB_AXIS_FIXED && fb_known_index(at) < 0) ||
            (own.step && index.step))
            return unknown;
        index.axis = own.step ? own.axis : index.axis;
        index.step += term->factor * own.step;
        index.start += term->factor * own.start;
        index.is_known = ABS(index.step) <= INT32_MAX && ABS(index.start) <= INT32_MAX;
    }
    return index.is_known && stays_inside(layout, index, gather->operands.at[axis]) ? index : unknown;
}
