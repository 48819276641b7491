/* A bitonic sorting network over a tile of records in scratch memory. A record is a list of integers, and a
 * tile has an array for each. A run is a stretch of slots whose length is a power of two, and that starts at
 * a multiple of it.
 *
 * Every comparison puts the lesser record first. So padding, which is the greatest record, stays at a run's
 * end, and the slots from `live` on can be passed over if they hold nothing else.
 *
 * The whole work-group must get to each function that takes a tile. Each ends in a barrier. */
#ifndef FB_NETWORK_H
#define FB_NETWORK_H

#include "fusion/kernel/kernel.h"

FbValue *fb_precedes(FbKernelBuilder *k, FbValues first, FbValues second);
FbValues fb_lesser_record(FbKernelBuilder *k, FbValues first, FbValues second);
FbValues fb_greater_record(FbKernelBuilder *k, FbValues first, FbValues second);
FbValues fb_padding(FbKernelBuilder *k);
/* On a CPU, the record with its lanes in the opposite order. A GPU's thread has but one. */
FbValues fb_reverse_lanes(FbKernelBuilder *k, FbValues record);

/* The least power to which 2 must be raised to reach `count`. */
FbValue *fb_bits_to_cover(FbBuilder *b, FbValue *count);

FbValues fb_new_tile(FbKernelBuilder *k, int slots);
/* Pads the whole of the bundles, and of the run, that `live` slots reach into. */
void fb_pad_tile(FbKernelBuilder *k, FbValues tile, FbValue *live);

/* Turns sorted runs of length `from` into those of length `to`. */
void fb_sort_runs(FbKernelBuilder *k, FbValues tile, int from, int to, FbValue *live);
/* Sorts runs that each rise and then fall. */
void fb_sort_bitonic_runs(FbKernelBuilder *k, FbValues tile, int run, FbValue *live);
/* Both tiles hold sorted runs. Each of `best` becomes the lesser half of itself and its like in `other`. */
void fb_keep_least(FbKernelBuilder *k, FbValues best, FbValues other, int run, FbValue *live);

#endif
