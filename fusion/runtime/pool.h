/* Device memory for a run: counted references, and dead buffers kept for reuse. */
#ifndef FB_POOL_H
#define FB_POOL_H

#include "backends/device.h"

typedef struct {
    FbBuffer *buffer;
    size_t capacity, bytes;
    int references;
} FbAllocation;

typedef struct {
    FbDevice *device;
    bool keeps_dead;
    bool is_timed; /* Waits for the device first, so that the times below are those of the calls alone. */
    GQueue idle;   /* Most recently used first. */
    uint64_t live_bytes, idle_bytes, most_live_bytes;
    /* Since fb_pool_restart. The peak counts idle buffers too, since the device holds them. */
    uint64_t peak_bytes, allocations;
    double allocate_ms, free_ms;
} FbPool;

/* The allocation has one reference. */
FbAllocation *fb_pool_take(FbPool *pool, size_t bytes, FbError **error);
void fb_pool_release(FbPool *pool, FbAllocation *allocation);
void fb_pool_restart(FbPool *pool);
/* Frees the idle buffers. */
void fb_pool_drain(FbPool *pool);

#endif
