/* The tables of a report. */
#ifndef HARNESS_REPORT_TABLES_H
#define HARNESS_REPORT_TABLES_H

#include "harness/common/table.h"
#include "harness/results/study.h"

/* A row for each case, then one for each geometric mean. */
Table *summary_table(const Study *study);
/* The same rows with more digits and more columns, for programs. */
Table *summary_data_table(const Study *study);

Table *means_table(const Study *study);
Table *kernels_table(const json_t *record);

#endif
