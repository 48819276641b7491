/* A kernel's results: the roots that it stores, and the elements of its whole reductions. */
#ifndef FB_ROOTS_H
#define FB_ROOTS_H

#include "fusion/kernel/evaluate.h"
#include "fusion/kernel/monoids.h"

/* Some of the roots, and never a whole reduction. From 0 up, those of the domain's shape that this pass over
 * a row computes. */
typedef enum {
    FB_PASSENGERS = -7,
    FB_ALL_ROOTS, /* But those. */
    FB_UNFILTERED_ROOTS,
    FB_FILTERED_ROOTS,
    FB_ROOTS_BEFORE_SELECT,
    FB_ROOTS_FROM_SELECT,
    FB_ROOTS_OF_ROW, /* With one element for each row. */
    FB_ROOTS_OF_PASS_0,
} FbRoots;

static inline FbRoots fb_roots_of_pass(int level) {
    return (FbRoots)(FB_ROOTS_OF_PASS_0 + level);
}

bool fb_has_roots(const FbLayout *layout, FbRoots roots);
/* Adds their results to the launch. */
void fb_add_roots(FbKernelBuilder *k, FbRoots roots);
/* Adds those from a select on, with room for every element, where their count is not known until the end.
 * Gives the host's array in which the kernel must leave it. */
FbValue *fb_add_roots_with_room(FbKernelBuilder *k);
/* Computes them at `at`, so that storing them there, also within a branch, computes nothing more. */
void fb_compute_roots(FbKernelBuilder *k, FbRoots roots, const FbPosition *at);
/* Computes them at all `count` positions, and only then stores them, so that they may overwrite their
 * inputs. */
void fb_store_roots(FbKernelBuilder *k, FbRoots roots, const FbPosition *at, int count);
/* Stores the select's `yields`, and what is computed from them, as the element `index` of its result. */
void fb_store_passed(FbKernelBuilder *k, FbValues yields, FbValue *index);
/* Follows the carrier's block at `at`. */
void fb_visit_passengers(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *carrier,
                         const FbPosition *at);

/* ---- Whole reductions ---- */

bool fb_is_total(const FbPart *part);
/* The product of their operations. */
FbMonoid fb_monoid_of_totals(FbKernelBuilder *k);
/* What the domain's element at `at` adds to them. */
FbValues fb_element_of_totals(FbKernelBuilder *k, const FbMonoid *totals, const FbPosition *at);
/* All that a sweep does at `count` positions: stores the roots, and gives what they add to the totals. */
FbValues fb_visit_roots(FbKernelBuilder *k, const FbMonoid *totals, const FbPosition *at, int count);

/* ---- Reductions along an axis ---- */

/* The product of those for which fb_is_split holds. */
FbMonoid fb_monoid_of_split(FbKernelBuilder *k);
/* The product of those that a pass over a row computes. */
FbMonoid fb_monoid_of_pass(FbKernelBuilder *k, int level);
/* Fills the rows that the pass leaves in scratch memory, and gives its reductions' elements at `at`. */
FbValues fb_element_of_pass(FbKernelBuilder *k, int level, const FbPosition *at);
/* Provides each of the monoid's reductions with its share of `values`, at a position in its result. */
void fb_provide_folded(FbKernelBuilder *k, const FbMonoid *monoid, const FbPosition *at, FbValues values);

#endif
