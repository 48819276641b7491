/* Raising errors inside the library. */
#ifndef FB_ERROR_H
#define FB_ERROR_H

#include "fusebench_device.h"

#include <glib.h>

/* Sets *error unless `error` is NULL or already holds one. Returns false, for `return fb_fail(...)`. */
bool fb_fail(FbError **error, FbStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbError, fb_error_free)

#endif
