/* Reductions along a walk: each lane adds up its own elements, unless their order matters. */
#ifndef FB_FOLDS_H
#define FB_FOLDS_H

#include "fusion/kernel/monoids.h"
#include "fusion/kernel/walk.h"

/* An FB_NODE_SWAP, MIDDLE or FIRST of each value. */
FbValues fb_move_lanes(FbKernelBuilder *k, FbNodeKind kind, FbValues values, int bit);

/* The number of lanes in which the condition holds. */
FbValue *fb_votes(FbKernelBuilder *k, FbValue *condition);
/* Appends the values of those lanes to lists, which hold `count` and have room for a whole
 * vector more. Gives the new count. */
FbValue *fb_pack(FbKernelBuilder *k, FbValues lists, FbValue *count, FbValue *condition, FbValues values);

/* The elements of a run that can fall to one lane. Masked vectors at the ends of rows may double its share.
 */
enum { FB_MOST_IN_A_LANE = 2 * FB_ACCURATE_RUN * FB_MOST_PLANES };

typedef struct {
    FbMonoid monoid;
    FbMonoid in_cells; /* It may be narrower. */
    FbValues cells;
} FbFold;

/* Each lane takes at most so many of the blocks' elements. For other values, such as partial totals, that is
 * INT64_MAX. */
FbFold fb_fold_start(FbKernelBuilder *k, FbMonoid monoid, int64_t most_elements);
/* Inactive lanes must hold the neutral element. */
void fb_fold_add(FbKernelBuilder *k, const FbFold *fold, FbValues element);
/* Gives each lane's total, and starts afresh. */
FbValues fb_fold_take(FbKernelBuilder *k, const FbFold *fold);
/* The thread's result, over all its lanes. */
FbValues fb_fold_finish(FbKernelBuilder *k, const FbFold *fold);

/* Combines each lane's values with those of all the lanes before it. */
FbValues fb_scan_lanes(FbKernelBuilder *k, const FbMonoid *monoid, FbValues values);
FbValues fb_last_lane(FbKernelBuilder *k, FbValues values);

typedef FbValues (*FbElements)(FbKernelBuilder *k, const FbPosition *at, void *data);

/* Adds the span's elements to the fold. */
void fb_fold_walk(FbKernelBuilder *k, const FbSpan *span, const FbFold *fold, FbElements elements,
                  void *data);
/* Reduces the blocks' elements over a span of any length. */
FbValues fb_fold_span(FbKernelBuilder *k, const FbSpan *span, const FbMonoid *monoid, FbElements elements,
                      void *data);
/* For a part of which fb_reduces_narrow_rows holds, with the lanes along the reduced axis: its results for
 * each index along the last axis in turn, over `length` elements from `begin`. The last index of `at` is
 * ignored. */
FbValues fb_reduce_narrow_rows(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *begin,
                               FbValue *length);
/* Reduces `length` partial results from `first`, in the host's arrays. */
FbValues fb_fold_partials(FbKernelBuilder *k, const FbMonoid *monoid, FbValues partials, FbValue *first,
                          FbValue *length);

#endif
