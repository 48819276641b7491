/* A workload's text, and errors that point into it. */
#ifndef FB_SOURCE_H
#define FB_SOURCE_H

#include "backends/error.h"

/* The text is valid UTF-8 with LF line ends. */
typedef struct {
    const char *name, *text;
} FbSource;

/* Both count from 1, the column in characters. */
typedef struct {
    int line, column;
} FbPlace;

/* Raises FB_ERROR_WORKLOAD as "FILE:LINE:COL: error: ...", then the line and a caret. Returns false. */
bool fb_fail_at(FbError **error, const FbSource *source, FbPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bool fb_fail_at_list(FbError **error, const FbSource *source, FbPlace place, const char *format,
                     va_list arguments) G_GNUC_PRINTF(4, 0);

#endif
