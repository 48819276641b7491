/* Errors, element types and devices. Programs include fusebench.h, which includes this. */
#ifndef FUSEBENCH_DEVICE_H
#define FUSEBENCH_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ----
 * A call that can fail returns false or NULL. Its last argument is NULL, or points at a NULL pointer that
 * then receives an error for the caller to free. */

typedef enum {
    FB_ERROR_WORKLOAD = 1, /* The program is wrong, or faulted as it ran. */
    FB_ERROR_PLAN,         /* An illegal or malformed plan. */
    FB_ERROR_FILE,
    FB_ERROR_USAGE, /* A bad argument, or a call in the wrong state. */
    FB_ERROR_NO_DEVICE,
    FB_ERROR_BUILD, /* The device's compiler refused a source or a binary. */
    FB_ERROR_DEVICE,
    FB_ERROR_MEMORY,
    FB_ERROR_INTERNAL, /* A bug in fusebench. */
} FbStatus;

typedef struct {
    FbStatus status;
    int line, column; /* 0 unless the error points into a source; the message then starts FILE:LINE:COL. */
    char *message;
} FbError;

void fb_error_free(FbError *error);

/* ---- Element types ---- */

typedef enum {
    FB_BOOL, /* One byte, 0 or 1. */
    FB_I8,
    FB_U8,
    FB_I16,
    FB_U16,
    FB_I32,
    FB_U32,
    FB_I64,
    FB_U64,
    FB_F32,
    FB_F64,
} FbScalar;

const char *fb_scalar_name(FbScalar type);
size_t fb_scalar_size(FbScalar type);

/* ---- Devices ----
 * A device has one in-order queue. It and the objects made from it belong to one thread at a time. */

typedef struct FbDevice FbDevice;

typedef enum { FB_DIALECT_OPENCL, FB_DIALECT_CUDA } FbDialect;

typedef struct {
    const char *id; /* "opencl:0", "cuda:1" */
    const char *name, *driver;
    FbDialect dialect;
    bool is_gpu, has_f64;
    int compute_units;
    int vector_width; /* f32 lanes in a native vector; 1 on a GPU. */
    size_t max_group_size, local_bytes, max_argument_bytes;
    uint64_t memory_bytes, max_buffer_bytes, cache_bytes;
} FbDeviceInfo;

/* `id` is "opencl[:N]" or "cuda[:N]". NULL picks a GPU if there is one, else the first OpenCL device. */
FbDevice *fb_device_open(const char *id, FbError **error);
/* Free everything that was made from the device first. */
void fb_device_close(FbDevice *device);
const FbDeviceInfo *fb_device_info(const FbDevice *device);

#ifdef __cplusplus
}
#endif
#endif
