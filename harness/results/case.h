/* One case of a results file: a workload under one configuration, as JSON. */
#ifndef HARNESS_CASE_H
#define HARNESS_CASE_H

#include "harness/measure/series.h"

/* The fields that a workload's cases share, once it has an instance. Merge them into each. */
json_t *case_subject_fields(const Subject *subject);
/* The fields that come from a traced run. */
json_t *case_profile_fields(const FbProfile *profile, FbDevice *device);

/* Every fixed key is there, with null for what has not been measured. */
json_t *case_new(const Setup *setup, const FbOptions *options);

/* `status` is "wrong", "error" or "timeout". */
void case_set_failure(json_t *record, const char *status, const char *message);
/* Makes the case "ok". Google Benchmark's rows wait under "rows" until the case joins a results file. */
void case_set_series(json_t *record, const Series *series);

bool case_is_ok(const json_t *record);
/* FUSION/REORDER/REUSE */
char *case_label(const json_t *record);
/* "n=100" */
char *case_param_text(const json_t *record, const char *name);

#endif
