/* CUDA C to a binary, through NVRTC. */
#ifndef FB_CUDA_COMPILER_H
#define FB_CUDA_COMPILER_H

#include "backends/cuda/libraries.h"
#include "backends/cuda/offline.h"

/* What to compile for, so as to run on a GPU of some architecture. */
typedef struct {
    int architecture;
    bool as_ptx; /* The GPU is newer than NVRTC, so the driver finishes the job. */
} FbCudaTarget;

bool fb_nvrtc_choose_target(const FbNvrtc *nvrtc, int architecture, FbCudaTarget *target, FbError **error);
/* Separated by spaces. */
char *fb_nvrtc_options(const FbNvrtc *nvrtc, FbCudaTarget target, bool fast_math);
/* The cubin or PTX. `log` receives a string if the compiler ran, even if it refused the source. */
GBytes *fb_nvrtc_compile(const FbNvrtc *nvrtc, const char *source, const char *options, char **log,
                         FbError **error);
/* An FbNvrtcKernel for each kernel that the log of a cubin reports. */
GArray *fb_nvrtc_read_log(const char *log);

#endif
