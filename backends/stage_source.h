/* A stage's kernel: a signature around a body written by hand. */
#ifndef FB_STAGE_SOURCE_H
#define FB_STAGE_SOURCE_H

#include "backends/device.h"

typedef enum {
    FB_STAGE_VALUE,
    FB_STAGE_READ,
    FB_STAGE_WRITE,
    FB_STAGE_VARIABLE, /* A buffer of one number, which the body sees as a variable. */
} FbStageAccess;

typedef struct {
    const char *name;
    FbScalar type;
    FbStageAccess access;
} FbStageParameter;

typedef struct {
    const char *body;
    const char *file; /* Compile errors cite this file, counting the body's first line as `first_line`. */
    int first_line;
    const FbStageParameter *parameters;
    size_t parameter_count;
    int rank;
} FbStageSource;

/* Refuses a bad rank, and a parameter name that is repeated or that either dialect reserves. */
bool fb_stage_check(const FbStageSource *stage, FbError **error);
bool fb_stage_has_barrier(const FbStageSource *stage);

/* One kernel's text, to follow the prelude. The caller frees it. Compiling it reports what is wrong with the
 * body, or what fb_stage_check would, as an FB_ERROR_BUILD that points into `file`. */
char *fb_stage_kernel_text(const FbStageSource *stage, const char *kernel_name);

/* Refuses what fb_stage_launch would, for a kernel that allows groups of `group_limit` items. */
bool fb_stage_check_range(const FbStageSource *stage, const int64_t *range, const int64_t *local,
                          size_t group_limit, FbError **error);

/* Queues that kernel with one argument for each parameter. `local` may be NULL. A range that it does not
 * divide works unless the body has a barrier. An empty range queues nothing. */
bool fb_stage_launch(const FbStageSource *stage, FbKernel *kernel, const FbArgument *arguments,
                     const int64_t *range, const int64_t *local, FbError **error);

#endif
