/* Targets, from a device's own account or from a typical one. */
#include "fusion/schedule/target.h"

#include <glib.h>

enum { MOST_THREADS = 1024, CPU_SCRATCH_BYTES = 320 << 10 };

static const FbDeviceInfo typical_cpu = {
    .has_f64 = true, .compute_units = 8, .vector_width = 8, .cache_bytes = 32 << 20};

/* An H100. */
static const FbDeviceInfo typical_gpu = {.is_gpu = true,
                                         .has_f64 = true,
                                         .compute_units = 132,
                                         .vector_width = 1,
                                         .max_group_size = 1024,
                                         .local_bytes = 48 << 10,
                                         .cache_bytes = 50 << 20,
                                         .unit_threads = 2048,
                                         .unit_groups = 32,
                                         .unit_registers = 64 << 10,
                                         .unit_local_bytes = 228 << 10,
                                         .max_local_bytes = 227 << 10,
                                         .has_shuffles = true,
                                         .promises_progress = true};

static FbRates typical_rates(const FbDeviceInfo *info) {
    double units = info->compute_units, cache = (double)info->cache_bytes;
    if (info->is_gpu)
        return (FbRates){20e6 * units, 40e6 * units, cache, 150e6 * units, 0.005};
    return (FbRates){MIN(15e6 * units, 100e6), 40e6 * units, cache, 6e6 * info->vector_width * units, 0.02};
}

FbModel fb_model_of_rates(FbRates rates) {
    return (FbModel){rates.memory_bytes_per_ms / 1e6, rates.cache_bytes_per_ms / 1e6, rates.cache_bytes,
                     rates.operations_per_ms / 1e6, rates.launch_ms * 1e3};
}

FbRates fb_rates_of_model(FbModel model) {
    return (FbRates){model.memory_gbs * 1e6, model.cache_gbs * 1e6, model.cache_bytes,
                     model.giga_operations * 1e6, model.launch_us / 1e3};
}

static int power_of_two_within(size_t value, int least, int greatest) {
    int power = least;
    while (power < greatest && 2 * (size_t)power <= value)
        power *= 2;
    return power;
}

/* OpenCL does not say what a unit holds. */
static FbUnitLimits unit_limits(const FbDeviceInfo *info) {
    const FbDeviceInfo *known = info->unit_threads ? info : &typical_gpu;
    return (FbUnitLimits){known->unit_threads, known->unit_groups, known->unit_registers,
                          (int64_t)(info->unit_threads ? info->unit_local_bytes : 2 * info->local_bytes)};
}

FbTarget fb_target_for(const FbDeviceInfo *info, FbSchedule schedule) {
    if (!info)
        info = schedule == FB_SCHEDULE_GPU ? &typical_gpu : &typical_cpu;
    FbTarget target = {
        .compute_units = info->compute_units, .has_f64 = info->has_f64, .rates = typical_rates(info)};
    target.is_gpu = schedule == FB_SCHEDULE_DEFAULT ? info->is_gpu : schedule == FB_SCHEDULE_GPU;
    if (!target.is_gpu) {
        target.vector_width = power_of_two_within((size_t)info->vector_width, 4, 16);
        target.most_threads = target.warp = 1;
        target.scratch_bytes = target.declared_scratch_bytes = CPU_SCRATCH_BYTES;
        target.resident_bytes =
            CLAMP((int64_t)info->core_cache_bytes / 8 * 5, CPU_SCRATCH_BYTES, 4 * CPU_SCRATCH_BYTES);
        target.core = fb_core_traits(info->name, target.vector_width);
        return target;
    }
    target.vector_width = 1;
    /* A CPU keeps the variables of all a work-group's threads on one stack. */
    target.most_threads =
        power_of_two_within(info->max_group_size, 2, info->is_gpu ? MOST_THREADS : 2 * FB_WARP);
    target.warp = MIN(FB_WARP, target.most_threads);
    target.declared_scratch_bytes = (int64_t)info->local_bytes;
    target.scratch_bytes = (int64_t)MAX(info->local_bytes, info->max_local_bytes);
    target.unit = unit_limits(info);
    target.has_shuffles = info->has_shuffles;
    target.promises_progress = info->promises_progress && info->has_shuffles;
    return target;
}

FbTarget fb_portable_target(FbTarget target) {
    target.scratch_bytes = target.declared_scratch_bytes;
    target.has_shuffles = target.promises_progress = false;
    return target;
}
