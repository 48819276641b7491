/* The tables that `bench` and `run` print. */
#ifndef HARNESS_SUMMARY_H
#define HARNESS_SUMMARY_H

#include "fusebench.h"
#include "harness/results/study.h"

/* A row for each configuration. Why any of them failed goes to standard error. */
void summary_print_group(const Group *group);

void summary_print_means(const Study *study);
/* How often an A/A comparison found a difference. Nothing if the cases have none. */
void summary_print_controls(const json_t *cases);

/* A row for each kernel, then the totals and the phases. */
void summary_print_profile(const FbProfile *profile);

#endif
