/* Indices as sums of terms. Reshapes divide an index and put it together again, and in this form the
 * divisions cancel. */
#ifndef FB_LINEAR_H
#define FB_LINEAR_H

#include "fusion/ir/builder.h"

enum { FB_MOST_TERMS = 16 };

/* factor * (value / divisor) */
typedef struct {
    FbValue *value;
    int64_t divisor, factor;
} FbLinearTerm;

/* An i32. All zeros is 0. */
typedef struct {
    FbLinearTerm terms[FB_MOST_TERMS];
    int count;
    int64_t constant;
    bool is_overfull; /* Then it stands for nothing. */
    bool has_cancelled_division;
} FbLinear;

void fb_add_linear(FbLinear *sum, FbValue *value, int64_t factor);

static inline FbLinear fb_linear_of(FbValue *value) {
    FbLinear sum = {0};
    fb_add_linear(&sum, value, 1);
    return sum;
}

/* The sum as code, for a place where it is not known to fit. */
FbValue *fb_wrapping_value(FbBuilder *b, const FbLinear *sum);

/* Whether two indices are surely equal, however each is spelt. */
bool fb_is_same_index(FbValue *first, FbValue *second);
/* Likewise, whether they differ by a constant under `distance`. */
bool fb_lie_within(FbValue *first, FbValue *second, int64_t distance);
/* Whether `index` is one of the block's own indices plus a constant; or with `*axis` at -1, a constant. */
bool fb_is_shifted_index(const FbRegion *block, FbValue *index, int *axis, int *offset);
/* Whether the indices name the same row-major position in an array of `extents` as the block's own do in its
 * domain, and both have as many elements. */
bool fb_is_same_position(const FbRegion *block, FbValue *const *extents, int rank, FbValue *const *indices);
/* The same position, without the divisions that cancel in it. */
FbValue *fb_without_cancelled_divisions(FbBuilder *b, FbValue *position);
/* A quotient or remainder of a sum, with the terms taken out that the divisor divides; NULL if none can be.
 */
FbValue *fb_divide_sum(FbBuilder *b, FbPrimitive primitive, FbValue *value, int64_t divisor);

#endif
