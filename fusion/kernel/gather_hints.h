/* Prefetching for a CPU's loops that take each row from where an array of indices says. */
#ifndef FB_GATHER_HINTS_H
#define FB_GATHER_HINTS_H

#include "fusion/kernel/kernel.h"

/* Adds hints to all such loops of the finished kernel. */
void fb_hint_gathered_rows(FbKernelBuilder *k);

#endif
