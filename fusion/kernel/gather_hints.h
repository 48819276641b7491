/* Prefetching for a CPU's loops over rows, where an array of indices picks the rows or their columns. */
#ifndef FB_GATHER_HINTS_H
#define FB_GATHER_HINTS_H

#include "fusion/kernel/kernel.h"

/* Adds hints to all such loops of the finished kernel. */
void fb_hint_gathered_rows(FbKernelBuilder *k);

#endif
