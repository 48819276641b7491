#include "backends/cuda/cuda_device.h"

const FbBackend fb_cuda_backend = {
    .name = "cuda",
    .list = fb_cuda_list,
    .open = fb_cuda_open,
    .close = fb_cuda_close,
    .finish = fb_cuda_finish,
    .buffer_new = fb_cuda_buffer_new,
    .buffer_free = fb_cuda_buffer_free,
    .write = fb_cuda_write,
    .read = fb_cuda_read,
    .zero = fb_cuda_zero,
    .copy = fb_cuda_copy,
    .build_options = fb_cuda_build_options,
    .compile = fb_cuda_compile,
    .load = fb_cuda_load,
    .unload = fb_cuda_unload,
    .kernel_new = fb_cuda_kernel_new,
    .kernel_free = fb_cuda_kernel_free,
    .launch = fb_cuda_launch,
    .profile_begin = fb_cuda_profile_begin,
    .profile_end = fb_cuda_profile_end,
};
