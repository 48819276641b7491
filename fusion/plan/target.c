#include "fusion/plan/target.h"

#include <glib.h>

enum {
    GPU_THREADS = 256,
    GPU_SCRATCH_BYTES = 32 << 10, /* What OpenCL guarantees, and little enough for several groups a unit. */
    CPU_SCRATCH_BYTES = 320 << 10,
    PORTABLE_ARGUMENT_BYTES = 1024,
};

static const FbDeviceInfo typical_cpu = {.compute_units = 8, .vector_width = 8, .cache_bytes = 32 << 20};
static const FbDeviceInfo typical_gpu = {.is_gpu = true,
                                         .compute_units = 128,
                                         .vector_width = 1,
                                         .max_group_size = 1024,
                                         .local_bytes = 48 << 10,
                                         .cache_bytes = 48 << 20};

static FbRates typical_rates(const FbDeviceInfo *info) {
    double units = info->compute_units, cache = (double)info->cache_bytes;
    if (info->is_gpu)
        return (FbRates){20e6 * units, 40e6 * units, cache, 150e6 * units, 0.005};
    return (FbRates){MIN(15e6 * units, 100e6), 40e6 * units, cache, 6e6 * info->vector_width * units, 0.02};
}

static int power_of_two_within(size_t value, int least, int greatest) {
    int power = least;
    while (power < greatest && 2 * (size_t)power <= value)
        power *= 2;
    return power;
}

FbTarget fb_target_for(const FbDeviceInfo *info, FbSchedule schedule) {
    if (!info)
        info = schedule == FB_SCHEDULE_GPU ? &typical_gpu : &typical_cpu;
    bool gpu = schedule == FB_SCHEDULE_DEFAULT ? info->is_gpu : schedule == FB_SCHEDULE_GPU;
    return (FbTarget){
        .gpu_schedule = gpu,
        .vector_width = gpu ? 1 : power_of_two_within((size_t)info->vector_width, 4, 16),
        .threads = gpu ? power_of_two_within(info->max_group_size, 1, GPU_THREADS) : 1,
        .compute_units = info->compute_units,
        /* The same everywhere, so that a plan made on one device is legal on another. */
        .most_arguments = PORTABLE_ARGUMENT_BYTES / sizeof(uint64_t),
        .scratch_bytes = gpu ? MIN((int64_t)info->local_bytes, GPU_SCRATCH_BYTES) : CPU_SCRATCH_BYTES,
        .rates = typical_rates(info),
    };
}
