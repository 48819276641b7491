/* Computes a part at a position, on demand: its block is copied into the kernel, and each read becomes a load
 * or, for a part of the same kernel, another such copy. What is in scope is not computed twice. */
#ifndef FB_EVALUATE_H
#define FB_EVALUATE_H

#include "fusion/kernel/held.h"
#include "fusion/kernel/hoist.h"
#include "fusion/kernel/places.h"

/* A form that holds neighbouring elements in registers answers the reads of its positions itself. */
struct FbFrame {
    /* A read for which fb_is_aligned_read holds. `producer` is NULL for an array in memory. */
    FbValue *(*read)(FbFrame *frame, const FbNode *read, const FbPart *producer, const FbPosition *reader);
    /* The results of a part in a tile. */
    FbValues (*recall)(FbFrame *frame, const FbPart *part, const FbPosition *at);
};

/* A part's results at a position in them. */
FbValues fb_evaluate(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);
/* Likewise, where what it reads may move out as far as the limits. */
FbValues fb_evaluate_within(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part,
                            const FbPosition *at);
/* What a part's block yields at a position in its domain. */
FbValues fb_evaluate_block(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);
FbValues fb_evaluate_block_within(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part,
                                  const FbPosition *at);

/* For the rest of the current region, these are the part's results at that position: the form has worked them
 * out. */
void fb_provide(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues values);
/* Likewise for a position that names its plane. Gives the values back. */
FbValues fb_remember(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues values);

/* Computes a held part into its buffers. */
void fb_fill_scratch(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);

/* ---- Products ---- */

/* One factor of the product's term number `term`, for the sum at `at`. The other factor's indices do not
 * matter. */
FbValue *fb_evaluate_factor(FbKernelBuilder *k, const FbProduct *product, int side, const FbPosition *at,
                            FbValue *term);

/* ---- Combiners ---- */

/* What a reduction's or scan's combining block makes of two elements. */
FbValues fb_evaluate_combiner(FbKernelBuilder *k, const FbNode *fold, FbValues left, FbValues right);

#endif
