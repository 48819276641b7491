/* A workload's text, and errors that point into it. */
#ifndef FB_SOURCE_H
#define FB_SOURCE_H

#include "backends/error.h"

typedef struct {
    const char *name, *text;
} FbSource;

/* Both count from 1. */
typedef struct {
    int line, column;
} FbPlace;

/* Raises FB_ERROR_WORKLOAD as "FILE:LINE:COL: error: ...", then the line and a caret. Returns false. */
bool fb_fail_at(FbError **error, const FbSource *source, FbPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#endif
