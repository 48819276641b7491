/* A run's outputs, as a GArray of FbArray in the workload's order, and the checks on them. */
#ifndef HARNESS_OUTPUTS_H
#define HARNESS_OUTPUTS_H

#include "harness/measure/subject.h"

/* Downloads those of the executable's last run. */
GArray *outputs_read(const Subject *subject, FbExecutable *executable, FbError **error);

/* From one run on the reference interpreter. */
GArray *outputs_of_reference(const Subject *subject, FbError **error);
/* From one run on the subject's device with every toggle off, and the schedule and math of `like`. */
GArray *outputs_of_all_off(const Subject *subject, const FbOptions *like, FbError **error);

/* Each returns NULL if `got` passes, else how it differs. */
char *outputs_differ_from_reference(const Subject *subject, const GArray *got, const GArray *want);
char *outputs_differ_from_all_off(const Subject *subject, const FbOptions *options, const GArray *got,
                                  const GArray *want);

#endif
