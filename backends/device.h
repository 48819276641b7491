/* What the runtime asks of a device: buffers, programs, launches and their times. */
#ifndef FB_DEVICE_H
#define FB_DEVICE_H

#include "backends/error.h"
#include "backends/scalar.h"

/* Waits for everything that is queued. */
bool fb_device_finish(FbDevice *device, FbError **error);

/* ---- Buffers ---- */

typedef struct FbBuffer FbBuffer;

/* Uncleared, and aligned to 128 bytes. `bytes` may be 0. */
FbBuffer *fb_buffer_new(FbDevice *device, size_t bytes, FbError **error);
/* Waits for queued work first, so that the memory really is returned. */
void fb_buffer_free(FbBuffer *buffer);
/* These two wait. */
bool fb_buffer_write(FbBuffer *buffer, size_t offset, size_t bytes, const void *data, FbError **error);
bool fb_buffer_read(FbBuffer *buffer, size_t offset, size_t bytes, void *data, FbError **error);
/* These two only queue. */
bool fb_buffer_zero(FbBuffer *buffer, size_t bytes, FbError **error);
bool fb_buffer_copy(FbBuffer *to, FbBuffer *from, size_t bytes, FbError **error);

/* ---- Programs and kernels ---- */

typedef struct FbProgram FbProgram;
typedef struct FbKernel FbKernel;

/* Builds `source`, which starts with the device's prelude, through the disk cache. Division and sqrt are
 * exact and nothing is contracted, unless `fast_math`. */
FbProgram *fb_program_compile(FbDevice *device, const char *source, bool fast_math, FbError **error);
bool fb_program_was_cached(const FbProgram *program);
/* Free its kernels first. */
void fb_program_free(FbProgram *program);

FbKernel *fb_kernel_new(FbProgram *program, FbDevice *device, const char *name, FbError **error);
void fb_kernel_free(FbKernel *kernel);

/* Each is -1 where the device does not say. */
typedef struct {
    int registers, spill_bytes, local_bytes;
} FbKernelResources;

FbKernelResources fb_kernel_resources(const FbKernel *kernel);

/* A buffer, or if that is NULL a number. A bool is passed as a uchar. */
typedef struct {
    FbBuffer *buffer;
    FbScalar type;
    FbNumber number;
} FbArgument;

typedef struct {
    int rank;
    size_t global[3], local[3];
} FbRange;

/* Queues a launch. Each local size divides its global size, and none is 0. */
bool fb_kernel_launch(FbKernel *kernel, const FbArgument *arguments, size_t count, const FbRange *range,
                      FbError **error);

/* The text that makes one kernel source both OpenCL C and CUDA C. */
const char *fb_dialect_prelude(FbDialect dialect);

/* ---- Profiles ---- */

typedef enum {
    FB_EVENT_KERNEL,
    FB_EVENT_UPLOAD,
    FB_EVENT_DOWNLOAD,
    FB_EVENT_COPY,
    FB_EVENT_FILL
} FbEventKind;

typedef struct {
    FbEventKind kind;
    double start_ms, end_ms; /* From the first event's start. */
} FbEvent;

bool fb_profile_begin(FbDevice *device, FbError **error);
/* Waits, and returns an FbEvent for all that was queued since the beginning, in queue order. */
GArray *fb_profile_end(FbDevice *device, FbError **error);

#endif
