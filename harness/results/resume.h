/* Going on with a sweep that was interrupted. */
#ifndef HARNESS_RESUME_H
#define HARNESS_RESUME_H

#include "backends/error.h"
#include "harness/common/json.h"

/* Moves the cases of the file at `path`, if there is one, into the fresh `results`, and removes the setups
 * that they cover. It refuses a file that was measured under other conditions. */
bool resume_sweep(const char *path, json_t *results, GArray *setups, const GArray *configurations,
                  FbError **error);

#endif
