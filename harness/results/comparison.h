/* Cases set side by side: a group for each workload at one setting of its params, with speedups. */
#ifndef HARNESS_COMPARISON_H
#define HARNESS_COMPARISON_H

#include "harness/common/json.h"
#include "harness/measure/statistics.h"

#include <stdbool.h>

typedef struct {
    json_t *record; /* Borrowed. */
    char *label;
    Estimate time_ms, speedup; /* NaN if the case failed; the speedup also if the baseline did. */
    bool is_unclear;           /* The plan is not the baseline's, and the speedup's interval holds 1. */
} Entry;

typedef struct {
    char *title; /* The workload, and what sets this group apart from its other ones. */
    GArray *entries;
    guint baseline;
} Group;

static inline Entry *group_entry(const Group *group, guint index) {
    return &g_array_index(group->entries, Entry, index);
}

/* The groups, in the order of their first cases. A group's baseline is its case with the label `baseline`;
 * failing that, its all-off case; failing that, its first. */
GPtrArray *comparison_new(const json_t *cases, const char *baseline);

/* Writes the speedups into the group's cases. */
void group_record_speedups(const Group *group);

#endif
