/* Compiler logs that cite the user's own files. */
#ifndef FB_BUILD_LOG_H
#define FB_BUILD_LOG_H

#include "backends/error.h"

/* Appends a #line directive that makes the next line count as `line` of `file`, which may be any text. */
void fb_append_line_directive(GString *source, const char *file, int line);

/* Raises FB_ERROR_BUILD for a refused source. If the log cites a file that was named as above, the error
 * points at the first such place. Returns false. */
bool fb_fail_build(FbError **error, const char *log);

#endif
