/* The report as one HTML page, with no script and nothing to fetch. */
#ifndef HARNESS_REPORT_PAGE_H
#define HARNESS_REPORT_PAGE_H

#include "backends/error.h"
#include "harness/results/study.h"

bool page_append(GString *page, const Study *study, FbError **error);

#endif
