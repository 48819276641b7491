/* A stage's kernel: a signature around a body written by hand. */
#ifndef FB_STAGE_SOURCE_H
#define FB_STAGE_SOURCE_H

#include "backends/device.h"

typedef enum { FB_STAGE_VALUE, FB_STAGE_READ, FB_STAGE_WRITE } FbStageAccess;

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

/* One kernel's text, to follow the prelude. The caller frees it. */
char *fb_stage_kernel_text(const FbStageSource *stage, const char *kernel_name);

/* Queues that kernel with one argument for each parameter. `local` may be NULL. A range that it does not
 * divide works unless the body has a barrier. An empty range queues nothing. */
bool fb_stage_launch(const FbStageSource *stage, FbKernel *kernel, const FbArgument *arguments,
                     const int64_t *range, const int64_t *local, FbError **error);

#endif
