/* A mirror is a stretch of host memory as a device sees it. Stages that bind the same stretch share its
 * mirror, which is how they chain. Mirrors that only overlap keep in step by way of the host. */
#ifndef FB_MIRROR_H
#define FB_MIRROR_H

#include "backends/host_memory.h"

typedef enum { FB_HOST_IS_NEWER, FB_IN_STEP, FB_DEVICE_IS_NEWER } FbMirrorState;

typedef struct {
    FbDevice *device;
    void *host;
    size_t bytes;
    FbHostBlock *block; /* Where the memory came from, if from fb_host_alloc. */
    bool is_zero_copy;
    FbBuffer *buffer; /* NULL until a run needs it. */
    FbMirrorState state;
    int references;
} FbMirror;

FbMirror *fb_mirror_hold(FbDevice *device, const void *host, size_t bytes);
/* The last release drops what only the device has. */
void fb_mirror_release(FbMirror *mirror);
bool fb_memory_overlaps(const void *a, size_t a_bytes, const void *b, size_t b_bytes);

/* The host may have changed the memory, unless it is the device's. */
void fb_mirror_doubt(FbMirror *mirror);

/* These add what they copy to `stats`. */
/* Readies the buffer for a kernel. Its content matters only if that `is_read`. */
bool fb_mirror_ready(FbMirror *mirror, bool is_read, FbStageStats *stats, FbError **error);
/* Gives the host whatever the device has written in this stretch. */
bool fb_mirrors_fetch(FbDevice *device, const void *host, size_t bytes, FbStageStats *stats, FbError **error);

void fb_mirror_written(FbMirror *mirror);
/* Reads a number from wherever it is newest, and leaves the memory with whichever side has it. */
bool fb_mirrors_peek(FbDevice *device, const void *host, FbScalar type, FbNumber *number, FbStageStats *stats,
                     FbError **error);

#endif
