/* Google Benchmark, from C. The JSON that these return is the caller's to free(). */
#ifndef HARNESS_TIMING_LOOP_H
#define HARNESS_TIMING_LOOP_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes one sample and gives its time, or returns false. */
typedef bool (*TakeSample)(void *context, double *milliseconds);

/* Runs one benchmark of `count` manually timed iterations, and returns Google Benchmark's report of it.
 * Returns NULL once a sample fails. */
char *timing_loop_run(TakeSample take, void *context, int count);

/* A report with no rows, for its description of this machine. */
char *timing_loop_context(void);

#ifdef __cplusplus
}
#endif
#endif
