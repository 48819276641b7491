/* The arrays that a sweep reads across their rows. */
#ifndef FB_TURNED_LOADS_H
#define FB_TURNED_LOADS_H

#include "fusion/schedule/schedule.h"

enum { FB_LEAST_SIDE = 32 }; /* Of the squares, which are sure to fit. */

/* Sets the tiling's `turned` and `cross_axis`. Returns the bytes that they take for each element, or 0. */
int fb_find_turned_loads(FbKernelSchedule *s);
/* For a CPU: sets its `bundles`, and returns their bytes likewise. */
int fb_bundle_turned_loads(FbKernelSchedule *s);

static inline int fb_columns_in_a_lane(const FbBundle *bundle) {
    return MAX(1, (int)(sizeof(uint32_t) / fb_scalar_size(bundle->type)));
}

/* The columns of the widest square that a CPU turns. */
int fb_widest_square(const FbKernelSchedule *s);
/* From one row of a CPU's tile to the next, in its buffers. */
int fb_turned_pitch(const FbKernelSchedule *s);

#endif
