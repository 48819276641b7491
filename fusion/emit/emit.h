/* Prints a kernel's loop nest as OpenCL C, which the dialect's prelude also makes CUDA C. */
#ifndef FB_EMIT_H
#define FB_EMIT_H

#include "fusion/emit/program.h"

/* Stands for the kernel's name in its text. */
#define FB_NAME_PLACEHOLDER "@"

typedef struct {
    const FbFunction *kernel;
    const FbTarget *target;
    int lanes, threads; /* `lanes` is 1, or whole vectors. */
    bool program_may_fault;
    bool fetches_ahead; /* It may add hints of its own. */
    GHashTable *written,
        *overlapping; /* The host's arrays that it writes, and those that may share a buffer. */
} FbEmitOptions;

typedef struct {
    char *text;
    GPtrArray *arguments; /* The host's values. */
    GArray *fault_sites;
    bool watches_faults, uses_mailbox, reserves_scratch;
    int64_t scratch_bytes;
    int widest_loads, widest_stores; /* On a GPU: those that move as many bytes as a thread can at once. */
} FbEmitted;

FbEmitted fb_emit(const FbEmitOptions *options);
void fb_emitted_free(FbEmitted *emitted);

#endif
