/* Prefetching for a CPU's loops that go down the columns of an array. */
#ifndef FB_COLUMN_HINTS_H
#define FB_COLUMN_HINTS_H

#include "fusion/kernel/places.h"

/* Adds hints to all such loops of the kernel so far. */
void fb_hint_columns(FbKernelBuilder *k);

#endif
