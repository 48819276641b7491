/* What compiling a plan's kernels costs, whatever the user's kernel cache holds. */
#ifndef HARNESS_COMPILE_TIMES_H
#define HARNESS_COMPILE_TIMES_H

#include "harness/measure/plans.h"

typedef struct {
    double cold_ms, cached_ms;
} CompileTimes;

/* A process's first build also starts the compiler. This takes that time, so that no plan is charged it. */
bool compile_times_warm_up(FbDevice *device, FbError **error);

/* Compiles through an empty cache and then through the same one again. The user's cache gets the result.
 * The instance's inputs must be on the device already, or the cold time would include putting them there. */
bool compile_times_measure(const json_t *plan, FbInstance *instance, const FbOptions *options,
                           CompileTimes *times, FbError **error);

#endif
