/* Medians, their ratios, and 95% intervals for both.
 * The samples of one block share an allocation and a moment, so it is blocks that count as independent. */
#ifndef HARNESS_STATISTICS_H
#define HARNESS_STATISTICS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Fewer values than this cannot bracket their median with 95% confidence. */
enum { BLOCKS_FOR_INTERVAL = 6 };

/* Consecutive blocks of equal size, and at least one. */
typedef struct {
    const double *values;
    size_t count, block_size;
} Samples;

typedef struct {
    double value, low, high;
} Estimate;

#define UNKNOWN_ESTIMATE ((Estimate){NAN, NAN, NAN})

/* NaN if there are no values. */
double median(const double *values, size_t count);

/* The interval comes from the order statistics of the blocks' medians. With too few blocks for that, it is
 * Student's t interval of those medians, or the range of the samples where that is wider. */
Estimate estimate_median(const Samples *samples);

/* The interval comes from a bootstrap over blocks and over the samples in them. With too few blocks on
 * either side, it spans the far ends of the two medians' intervals. The same samples give the same answer. */
Estimate estimate_ratio(const Samples *numerator, const Samples *denominator);

/* The longer side of the interval, as a share of the value. */
double estimate_spread(Estimate estimate);

/* Whether the samples leave open which side of a ratio is the larger. */
bool estimate_holds_one(Estimate ratio);
/* It holds 1, and is not the exact 1 of two cases that share their samples. */
bool estimate_is_unclear(Estimate ratio);

/* The ratios count as independent, so their errors add in quadrature. NaN if there are none. */
Estimate estimate_geometric_mean(const Estimate *ratios, size_t count);

#endif
