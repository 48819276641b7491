/* Indices that step evenly with one of the domain's, as a flip's or a strided slice's do. A form can work
 * out where such a load reads without running the blocks on the way to it. */
#include "fusion/ir/borders.h"
#include "fusion/ir/linear.h"
#include "fusion/layout/layout_steps.h"

FbProgression fb_progression_of(FbCoordinate at) {
    if (at.axis >= 0 || at.axis == FB_AXIS_FIXED)
        return (FbProgression){true, MAX(at.axis, 0), at.axis >= 0, at.offset, false};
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
    FbLinear sum = fb_linear_of(fb_operand(gather, 1 + axis));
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
        index.is_guarded |= own.is_guarded;
        index.step += term->factor * own.step;
        index.start += term->factor * own.start;
        index.is_known = ABS(index.step) <= INT32_MAX && ABS(index.start) <= INT32_MAX;
    }
    index.is_guarded |= index.is_known && !stays_inside(layout, index, gather->operands.at[axis]);
    return index;
}

FbMargins fb_margins_behind_gather(const FbLayout *layout, FbCoordinate at, const FbValue *extent) {
    FbProgression index = at.gathered;
    const FbValue *length = layout->extents[index.axis];
    if (!index.is_known || !index.step || !fb_is_constant(extent) || !fb_is_constant(length))
        return (FbMargins){0};
    int64_t last = index.start + index.step * (length->number.i - 1), step = ABS(index.step);
    int64_t below = (MAX(0, at.reach.low - MIN(index.start, last)) + step - 1) / step,
            above =
                (MAX(0, MAX(index.start, last) + at.reach.high - (extent->number.i - 1)) + step - 1) / step;
    /* The far end of one piece of a concatenation is no border. */
    FbMargins margins = {below <= FB_WIDEST_TESTED_BORDER ? (int)below : 0,
                         above <= FB_WIDEST_TESTED_BORDER ? (int)above : 0};
    return index.step > 0 ? margins : (FbMargins){margins.high, margins.low};
}
