/* Reductions over a window, as in a depthwise convolution, which a CPU writes out term by term. They then
 * need no division to find their place, and share their tests for the edges. */
#ifndef FB_WINDOWS_H
#define FB_WINDOWS_H

#include "fusion/ir/clone.h"
#include "fusion/kernel/kernel.h"

/* The terms to write out at a time: a row of the window, or all of a small one. It is 0 without a window. */
int fb_window_run(const FbKernelBuilder *k, const FbPart *reduction, const FbValue *terms);
/* Copies a branch that keeps a term inside its array, in a block of that rank. */
void fb_copy_window_test(FbCloner *cloner, const FbNode *branch, int rank);

#endif
