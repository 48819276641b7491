/* The associative operations of reductions and scans. Several side by side are again one: their product. */
#ifndef FB_MONOIDS_H
#define FB_MONOIDS_H

#include "fusion/kernel/kernel.h"

/* All zeros is the product of none, whose elements have no values. */
typedef struct {
    FB_LIST(const FbNode *) folds; /* The reduction or scan behind each factor; NULL counts. */
    FbValues neutral;
    bool keeps_order; /* Some factor needs its elements in order. */
    int first;        /* For fb_factor: where its values lie among the product's. */
} FbMonoid;

/* Adds the part's operation as a last factor. Without a part, that counts. */
void fb_add_factor(FbKernelBuilder *k, FbMonoid *product, const FbPart *part);
FbMonoid fb_monoid_of(FbKernelBuilder *k, const FbPart *part);
/* So many of it, side by side. */
FbMonoid fb_repeat_monoid(FbKernelBuilder *k, const FbMonoid *monoid, int count);
/* The same for at most so many of its blocks' elements, with each sum that then fits in i32 kept in that
 * type. Elements go in, and totals come out, through fb_convert_like. */
FbMonoid fb_narrow_monoid(FbKernelBuilder *k, const FbMonoid *monoid, int64_t most_elements);
FbMonoid fb_factor(const FbMonoid *product, int index);

static inline FbValues fb_factor_values(const FbMonoid *factor, FbValues of_product) {
    return fb_stretch_of(of_product, factor->first, factor->neutral.count);
}

FbValues fb_combine(FbKernelBuilder *k, const FbMonoid *monoid, FbValues left, FbValues right);
/* For a total that starts without values. The neutral element must still come in somewhere, since it is what
 * makes the maximum of NaNs -inf. */
void fb_accumulate(FbKernelBuilder *k, const FbMonoid *monoid, FbValues *total, FbValues element);

/* The most terms that one accumulator takes, so that rounding errors stay small. */
int fb_accurate_run(const FbMonoid *monoid);

/* A running total of many terms, kept as a total for each of a few levels. A level that is full passes its
 * total on to the next, so no small term is ever added to a far larger sum. */
FbValues fb_cascade_start(FbKernelBuilder *k, const FbMonoid *monoid, int64_t most_terms);
/* `index` counts the terms from 0. */
FbValues fb_cascade_add(FbKernelBuilder *k, const FbMonoid *monoid, FbValues cascade, FbValues term,
                        FbValue *index);
FbValues fb_cascade_total(FbKernelBuilder *k, const FbMonoid *monoid, FbValues cascade);

typedef struct {
    const FbMonoid *monoid;
    FbValues (*element)(FbKernelBuilder *k, FbValue *index, void *data);
    void *data;
    int unroll; /* As in FbLoopControl. */
} FbSerialFold;

/* Reduces `length` elements from `begin` in a loop. */
FbValues fb_fold_serially(FbKernelBuilder *k, const FbSerialFold *fold, FbValue *begin, FbValue *length);

#endif
