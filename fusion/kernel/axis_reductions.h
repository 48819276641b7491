/* One element of a reduction along an axis, computed where it is read. */
#ifndef FB_AXIS_REDUCTIONS_H
#define FB_AXIS_REDUCTIONS_H

#include "fusion/kernel/hoist.h"

/* The position in a reduction's block, from one in its result and an `index` along its axis. */
FbPosition fb_along_axis(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *index);
/* A reduction along an axis at a position in its result, over `length` elements from `begin`. */
FbValues fb_reduce_serially(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *begin,
                            FbValue *length);
/* The whole of it, where what it reads may move out as far as the limits. */
FbValues fb_reduce_axis(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part, const FbPosition *at);

#endif
