/* Results files with known numbers. */
#ifndef TESTS_HARNESS_SYNTHETIC_H
#define TESTS_HARNESS_SYNTHETIC_H

#include "tests/harness/testing.h"

/* Twelve samples within 1% of `ms`, of a workload whose one param is `n`. Half of the time goes to two
 * launches of one kernel. `label` reads FUSION/REORDER/REUSE. */
json_t *own_case(const char *workload, int n, const char *label, double ms);
json_t *failed_case(const char *workload, int n, const char *label);
/* As another tool's script writes it: only the fixed keys, and `n` as a real. */
json_t *foreign_case(const char *workload, int n, const char *tool, double ms);

/* Takes the cases, which end with NULL. */
void write_results(const char *path, const char *device, json_t *const *cases);

#endif
