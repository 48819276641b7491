/* Taking values out of the loops that do not change them. */
#ifndef FB_HOIST_H
#define FB_HOIST_H

#include "fusion/kernel/places.h"

/* The open regions to which the code for one element may move. */
typedef struct {
    FbRegion *element;      /* Where the form asked for the element, or a gather found its index inside. */
    FbRegion *outside_loop; /* NULL, or the one region further out in which the row's indices are valid. */
} FbHoistLimits;

static inline FbHoistLimits fb_limits_here(const FbKernelBuilder *k) {
    return (FbHoistLimits){k->b->region, k->outside_loop};
}

/* Moves the builder out as far as the indices that `read` takes from `reader` allow, and rebuilds those
 * there. The caller moves it back. */
void fb_hoist(FbKernelBuilder *k, FbHoistLimits limits, const FbNode *read, FbPosition *reader);

#endif
