/* Hints that bring memory into a CPU's cache before it is needed. */
#ifndef FB_PREFETCH_H
#define FB_PREFETCH_H

#include "fusion/kernel/places.h"

/* Asks for what a later step of the pass `level` will load, for so many rows along the first axis. */
void fb_prefetch_sources(FbKernelBuilder *k, int level, const FbPosition *at, int rows);
/* For the ends of a row, whose masked stores must wait for their cache lines. */
void fb_prefetch_results(FbKernelBuilder *k, const FbPosition *at, FbValue *distance);
/* Asks for what the value is loaded from. If nothing else uses it, only those positions are then computed.
 * Distant lines stop in the second cache. */
void fb_prefetch_loads_of(FbKernelBuilder *k, const FbValue *value, bool is_distant);

/* Asks for what soon follows `at` in the arrays that are read in step, after so many elements. */
void fb_prefetch_along_streams(FbKernelBuilder *k, const FbPosition *at, int skipped);
/* For a put that cannot bypass the cache: the lines that it will store to further down its loop, or along its
 * row. */
void fb_prefetch_later_puts(FbKernelBuilder *k, const FbNode *put, FbValue *array, FbValue *position);
/* Whether the emitter is to give hints beside the read's loads, where their lanes lie some way apart. */
bool fb_loads_give_hints(const FbKernelBuilder *k, const FbNode *read, int record);

#endif
