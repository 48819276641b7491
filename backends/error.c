#include "backends/error.h"

bool fb_fail(FbError **error, FbStatus status, const char *format, ...) {
    if (!error || *error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    *error = g_new0(FbError, 1);
    (*error)->status = status;
    (*error)->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

void fb_error_free(FbError *error) {
    if (error)
        g_free(error->message);
    g_free(error);
}
