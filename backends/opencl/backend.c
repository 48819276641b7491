#include "backends/opencl/opencl.h"

const FbBackend fb_opencl_backend = {
    .name = "opencl",
    .list = fb_opencl_list,
    .open = fb_opencl_open,
    .close = fb_opencl_close,
    .finish = fb_opencl_finish,
    .buffer_new = fb_opencl_buffer_new,
    .buffer_free = fb_opencl_buffer_free,
    .write = fb_opencl_write,
    .read = fb_opencl_read,
    .zero = fb_opencl_zero,
    .copy = fb_opencl_copy,
    .build_options = fb_opencl_build_options,
    .compile = fb_opencl_compile,
    .load = fb_opencl_load,
    .unload = fb_opencl_unload,
    .kernel_new = fb_opencl_kernel_new,
    .kernel_free = fb_opencl_kernel_free,
    .launch = fb_opencl_launch,
    .profile_begin = fb_opencl_profile_begin,
    .profile_end = fb_opencl_profile_end,
};
