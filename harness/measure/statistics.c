#include "harness/measure/statistics.h"

#include <glib.h>
#include <math.h>

#define TAIL 0.025

enum { RESAMPLES = 1000, BOOTSTRAP_SEED = 1 };

/* Quickselect: returns the value of that rank, and moves the smaller ones in front of it. */
static double select_rank(double *values, size_t count, size_t rank) {
    ptrdiff_t left = 0, right = (ptrdiff_t)count - 1, target = (ptrdiff_t)rank;
    while (left < right) {
        double pivot = values[target];
        ptrdiff_t i = left, j = right;
        while (i <= j) {
            while (values[i] < pivot)
                i++;
            while (pivot < values[j])
                j--;
            if (i <= j) {
                double swapped = values[i];
                values[i++] = values[j];
                values[j--] = swapped;
            }
        }
        if (j < target)
            left = i;
        if (target < i)
            right = j;
    }
    return values[target];
}

static double median_in_place(double *values, size_t count) {
    double upper = select_rank(values, count, count / 2);
    return count % 2 ? upper : (select_rank(values, count / 2, count / 2 - 1) + upper) / 2;
}

double median(const double *values, size_t count) {
    if (!count)
        return NAN;
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);
    return median_in_place(copy, count);
}

static size_t block_count(const Samples *samples) {
    return samples->count / samples->block_size;
}

/* The highest rank, from 0, whose value lies above the true median with a chance of at most TAIL. */
static size_t lower_bound_rank(size_t count) {
    double n = (double)count, chance = 0;
    for (size_t rank = 0;; rank++) {
        double k = (double)rank;
        chance += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * G_LN2);
        if (chance > TAIL)
            return rank - 1;
    }
}

Estimate estimate_median(const Samples *samples) {
    double value = median(samples->values, samples->count);
    Estimate estimate = {value, value, value};
    size_t blocks = block_count(samples);
    if (blocks < BLOCKS_FOR_INTERVAL) {
        for (size_t i = 0; i < samples->count; i++) {
            estimate.low = fmin(estimate.low, samples->values[i]);
            estimate.high = fmax(estimate.high, samples->values[i]);
        }
        return estimate;
    }
    g_autofree double *medians = g_new(double, blocks);
    for (size_t block = 0; block < blocks; block++)
        medians[block] = median(samples->values + block * samples->block_size, samples->block_size);
    size_t rank = lower_bound_rank(blocks);
    estimate.low = fmin(value, select_rank(medians, blocks, rank));
    estimate.high = fmax(value, select_rank(medians, blocks, blocks - 1 - rank));
    return estimate;
}

static double resampled_median(const Samples *samples, GRand *random, double *scratch) {
    gint32 blocks = (gint32)block_count(samples), block_size = (gint32)samples->block_size;
    size_t count = 0;
    for (gint32 i = 0; i < blocks; i++) {
        const double *block = samples->values + samples->block_size * g_rand_int_range(random, 0, blocks);
        for (gint32 j = 0; j < block_size; j++)
            scratch[count++] = block[g_rand_int_range(random, 0, block_size)];
    }
    return median_in_place(scratch, count);
}

Estimate estimate_ratio(const Samples *numerator, const Samples *denominator) {
    Estimate above = estimate_median(numerator), below = estimate_median(denominator);
    double value = above.value / below.value;
    if (MIN(block_count(numerator), block_count(denominator)) < BLOCKS_FOR_INTERVAL)
        return (Estimate){value, above.low / below.high, above.high / below.low};

    g_autoptr(GRand) random = g_rand_new_with_seed(BOOTSTRAP_SEED);
    g_autofree double *scratch = g_new(double, MAX(numerator->count, denominator->count));
    double ratios[RESAMPLES];
    for (size_t i = 0; i < RESAMPLES; i++) {
        ratios[i] = resampled_median(numerator, random, scratch);
        ratios[i] /= resampled_median(denominator, random, scratch);
    }
    size_t rank = (size_t)(TAIL * RESAMPLES) - 1;
    return (Estimate){value, fmin(value, select_rank(ratios, RESAMPLES, rank)),
                      fmax(value, select_rank(ratios, RESAMPLES, RESAMPLES - 1 - rank))};
}

double estimate_spread(Estimate estimate) {
    return fmax(estimate.high - estimate.value, estimate.value - estimate.low) / estimate.value;
}
