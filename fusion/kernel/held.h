/* The scratch memory of the parts that a kernel holds in a row or a tile. */
#ifndef FB_HELD_H
#define FB_HELD_H

#include "fusion/kernel/places.h"

/* A buffer of `count` slots for each of the part's results and planes. */
void fb_make_scratch(FbKernelBuilder *k, const FbPart *part, int64_t count);
/* The same for each part that is held in a row. */
void fb_hold_rows(FbKernelBuilder *k, int64_t count);

void fb_store_held(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues values);
FbValues fb_load_held(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);

#endif
