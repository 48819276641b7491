/* Prints a kernel's loop nest as OpenCL C, which the dialect's prelude also makes CUDA C. */
#ifndef FB_EMIT_H
#define FB_EMIT_H

#include "fusion/codegen/program.h"

/* Stands for the kernel's name in its text. */
#define FB_NAME_PLACEHOLDER "@"

typedef struct {
    const FbFunction *kernel;
    int lanes, vector_width, threads;
    bool scratch_is_shared;
    bool program_may_fault;
    GHashTable *written,
        *overlapping; /* The host's arrays that it writes, and those that may share a buffer. */
} FbEmitOptions;

typedef struct {
    char *text;
    GPtrArray *arguments; /* The host's values. */
    GArray *fault_sites;
    bool watches_faults;
} FbEmitted;

FbEmitted fb_emit(const FbEmitOptions *options);
void fb_emitted_free(FbEmitted *emitted);

#endif
