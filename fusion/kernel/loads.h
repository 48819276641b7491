/* A kernel's loads from the arrays that its blocks read. */
#ifndef FB_LOADS_H
#define FB_LOADS_H

#include "fusion/kernel/places.h"

/* `at` is a position in the array that `read` reads. */
FbValue *fb_load_element(FbKernelBuilder *k, const FbNode *read, const FbPosition *at);
/* For the rest of the current region, this is what the load gives for the domain's element at `at`. */
void fb_provide_load(FbKernelBuilder *k, const FbLoad *load, const FbPosition *at, FbValue *value);
/* What the load reads for the element at `at`, where no edge is near; NULL if only its block can tell. */
FbValue *fb_load_for(FbKernelBuilder *k, const FbLoad *load, const FbPosition *at);
/* Starts a pass's loads before any of its arithmetic, since a GPU's compiler does not move them past
 * branches. */
void fb_preload(FbKernelBuilder *k, int level, const FbPosition *at, int count);

#endif
