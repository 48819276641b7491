/* A traced run: the device's own time for each launch, summed by kernel. */
#include "fusion/api/objects.h"

#include "backends/survey.h"

static FbKernelProfile *list_kernels(const FbExecutable *executable) {
    const FbProgramCode *code = executable->translation->code;
    FbKernelProfile *kernels = FB_NEW(executable->profile_arena, FbKernelProfile, code->kernels.count);
    FB_EACH (FbKernelCode, kernel, code->kernels) {
        FbKernelResources resources = fb_kernel_resources(executable->machine->kernels[kernel->index]);
        kernels[kernel->index] = (FbKernelProfile){.name = kernel->name,
                                                   .lines = kernel->lines.at,
                                                   .line_count = (size_t)kernel->lines.count,
                                                   .registers = resources.registers,
                                                   .spill_bytes = resources.spill_bytes,
                                                   .local_bytes = resources.local_bytes};
    }
    return kernels;
}

static bool match_events(FbExecutable *executable, const GArray *events, const GArray *records,
                         FbError **error) {
    FbProfile *profile = &executable->profile;
    FbKernelProfile *kernels = list_kernels(executable);
    FbLaunchProfile *launches = FB_NEW(executable->profile_arena, FbLaunchProfile, records->len);
    size_t count = 0;
    for (guint i = 0; i < events->len; i++) {
        const FbEvent *event = &g_array_index(events, FbEvent, i);
        if (event->kind != FB_EVENT_KERNEL || count++ >= records->len)
            continue;
        const FbLaunchRecord *record = &g_array_index(records, FbLaunchRecord, count - 1);
        FbKernelProfile *kernel = &kernels[record->launch->code->index];
        launches[count - 1] =
            (FbLaunchProfile){(size_t)record->launch->code->index, event->start_ms, event->end_ms};
        kernel->calls++;
        kernel->bytes += record->bytes;
        kernel->flops += (uint64_t)(record->elements * record->launch->flops_per_element + 0.5);
        kernel->predicted_ms += record->elements * record->launch->ms_per_element;
        kernel->total_ms += event->end_ms - event->start_ms;
        profile->kernels_ms += event->end_ms - event->start_ms;
    }
    profile->kernels = kernels;
    profile->kernel_count = (size_t)executable->translation->code->kernels.count;
    profile->launches = launches;
    profile->launch_count = records->len;
    return count == records->len ||
           fb_fail(error, FB_ERROR_DEVICE, "the profiler saw %zu kernels, but %u were launched", count,
                   records->len);
}

static bool trace_once(FbExecutable *executable, bool *cupti_failed, FbError **error) {
    FbMachine *machine = executable->machine;
    FbProfile *profile = &executable->profile;
    if (!fb_profile_begin(machine->device, error))
        return false;
    g_autoptr(GArray) records = machine->records = g_array_new(false, false, sizeof(FbLaunchRecord));
    machine->pool.is_timed = true;
    bool ok = fb_executable_run(executable, &profile->stats, error);
    machine->pool.is_timed = false;
    machine->records = NULL;
    g_autoptr(GArray) events = fb_profile_end(machine->device, error);
    profile->allocate_ms = machine->pool.allocate_ms;
    profile->free_ms = machine->pool.free_ms;
    profile->compile_was_cached = machine->was_cached;
    *cupti_failed = ok && !events && g_str_equal(fb_device_timer(machine->device), "cupti");
    return ok && events && match_events(executable, events, records, error);
}

/* A device whose CUPTI trace was rejected times its next profile with events. */
static bool trace(FbExecutable *executable, FbError **error) {
    bool cupti_failed = false;
    if (trace_once(executable, &cupti_failed, error))
        return true;
    if (!cupti_failed)
        return false;
    if (error)
        g_clear_pointer(error, fb_error_free);
    return trace_once(executable, &cupti_failed, error);
}

const FbProfile *fb_executable_profile(FbExecutable *executable, FbError **error) {
    if (!fb_executable_prepare(executable, error))
        return NULL;
    const FbInstance *instance = executable->instance;
    FbProfile *profile = &executable->profile;
    fb_arena_free(executable->profile_arena);
    executable->profile_arena = fb_arena_new();
    *profile = (FbProfile){.translate_ms = instance->lower_ms + executable->translation->total_ms,
                           .plan_ms = executable->translation->plan_ms,
                           .compile_ms = executable->compile_ms,
                           .upload_ms = instance->upload_ms};
    for (int i = 0; i < instance->tree->outputs.count; i++)
        profile->download_ms += executable->download_ms[i];
    if (!(executable->machine ? trace(executable, error)
                              : fb_executable_run(executable, &profile->stats, error)))
        return NULL;
    profile->host_ms =
        MAX(0, profile->stats.wall_ms - profile->kernels_ms - profile->allocate_ms - profile->free_ms);
    return profile;
}
