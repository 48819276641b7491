/* The results file: a context, Google Benchmark's rows, and the cases. */
#ifndef HARNESS_RESULTS_H
#define HARNESS_RESULTS_H

#include "backends/error.h"
#include "fusebench.h"
#include "harness/common/json.h"

enum { RESULTS_FORMAT = 1, MAX_SHARDS = 100000 };

/* No cases yet. A NULL device is the reference interpreter. */
json_t *results_new(FbDevice *device, const FbOptions *options, const char *command, int seed);

/* Also moves the case's rows into "benchmarks", gives it the context's device and the like, and brings the
 * context's timer and ceilings up to date. */
void results_add_case(json_t *results, json_t *record);
/* Sets the context's streaming rate and arithmetic peak to the medians over its device's cases. */
void results_update_ceilings(json_t *results);

/* Whether `path` may be written: its folder is writable, and no earlier results would be lost. */
bool results_check_target(const char *path, bool may_replace, FbError **error);
bool results_write(const json_t *results, const char *path, FbError **error);

/* Refuses a file whose cases lack what comparisons and figures need. The result has a context, and each
 * case has its own device. */
json_t *results_read(const char *path, FbError **error);

#endif
