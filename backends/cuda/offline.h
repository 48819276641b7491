/* Compiling CUDA C without a device. This exists whether or not the build has CUDA. */
#ifndef FB_CUDA_OFFLINE_H
#define FB_CUDA_OFFLINE_H

#include "backends/device.h"

typedef struct {
    char *name;
    FbKernelResources resources; /* `spill_bytes` adds the stores and the loads. */
} FbNvrtcKernel;

/* Compiles `source`, which starts with the CUDA prelude, as a device of `architecture` would: 90 is sm_90.
 * Returns an FbNvrtcKernel for each kernel; g_array_unref frees the names too. Fails with FB_ERROR_NO_DEVICE
 * where NVRTC is absent. */
GArray *fb_nvrtc_survey(const char *source, int architecture, bool fast_math, FbError **error);

#endif
