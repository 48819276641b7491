/* Running a stage on its bound memory, and timing the runs. */
#include "backends/stage_object.h"

/* A run waits once this many are untimed, since each holds the driver's events. */
enum { MOST_STOPWATCHES = 1024 };

bool fb_stage_wait(FbStage *stage, FbError **error) {
    FbDevice *device = stage->device;
    bool ok = fb_device_finish(device, error);
    unsigned done = 0;
    while (ok && done < stage->stopwatches->len) {
        void *stopwatch = stage->stopwatches->pdata[done];
        double ms = 0;
        ok = !stopwatch || device->backend->stopwatch_read(device, stopwatch, &ms, error);
        if (!ok)
            break;
        if (stopwatch)
            device->backend->stopwatch_free(device, stopwatch);
        g_array_append_val(stage->times_ms, ms);
        done++;
    }
    if (done)
        g_ptr_array_remove_range(stage->stopwatches, 0, done);
    return ok;
}

bool fb_stage_sync_inputs(FbStage *stage, FbError **error) {
    if (!fb_stage_check_bindings(stage, error))
        return false;
    for (unsigned i = 0; i < stage->bindings->len; i++) {
        const FbStageBinding *binding = fb_stage_binding(stage, i);
        FbMirror *mirror = fb_stage_side(binding)->mirror;
        if (!binding->input.is_bound || !mirror)
            continue;
        fb_mirror_doubt(mirror);
        if (!fb_mirror_ready(mirror, true, &stage->stats, error))
            return false;
    }
    return true;
}

/* What the device alone has of an array goes to the host before the last stage lets go of it. */
static bool settle_unbound(FbStage *stage, FbError **error) {
    while (stage->unbound->len) {
        const FbMirror *mirror = stage->unbound->pdata[stage->unbound->len - 1];
        if (mirror->references == 1 && mirror->state == FB_DEVICE_IS_NEWER &&
            !fb_mirrors_fetch(stage->device, mirror->host, mirror->bytes, &stage->stats, error))
            return false;
        g_ptr_array_remove_index(stage->unbound, stage->unbound->len - 1);
    }
    return true;
}

static bool make_arguments(FbStage *stage, FbArgument *arguments, FbError **error) {
    for (unsigned i = 0; i < stage->bindings->len; i++) {
        const FbStageBinding *binding = fb_stage_binding(stage, i);
        const FbStageSide *side = fb_stage_side(binding);
        bool ok = side->mirror ? fb_mirror_ready(side->mirror, binding->input.is_bound, &stage->stats, error)
                               : fb_mirrors_peek(stage->device, side->data, side->type, &arguments[i].number,
                                                 &stage->stats, error);
        if (!ok)
            return false;
        arguments[i].type = side->type;
        arguments[i].buffer = side->mirror ? side->mirror->buffer : NULL;
    }
    return true;
}

static bool zero_outputs(FbStage *stage, FbError **error) {
    for (unsigned i = 0; i < stage->bindings->len; i++) {
        const FbStageBinding *binding = fb_stage_binding(stage, i);
        FbMirror *mirror = binding->output.mirror;
        if (!mirror || binding->input.is_bound)
            continue;
        if (!fb_buffer_zero(mirror->buffer, mirror->bytes, error))
            return false;
        fb_mirror_written(mirror);
    }
    return true;
}

static bool queue_timed(FbStage *stage, const FbArgument *arguments, FbError **error) {
    unsigned before = stage->stopwatches->len;
    stage->kernel->stopwatches = stage->stopwatches;
    if (!fb_stage_queue(stage, arguments, stage->config.range, fb_stage_local_size(&stage->config), error))
        return false;
    if (stage->stopwatches->len == before)
        g_ptr_array_add(stage->stopwatches, NULL);
    for (unsigned i = 0; i < stage->bindings->len; i++)
        if (fb_stage_binding(stage, i)->output.mirror)
            fb_mirror_written(fb_stage_binding(stage, i)->output.mirror);
    stage->stats.runs++;
    return true;
}

bool fb_stage_run(FbStage *stage, FbError **error) {
    g_autofree FbArgument *arguments = g_new0(FbArgument, stage->bindings->len + 1);
    return fb_stage_check_bindings(stage, error) && fb_stage_prepare(stage, error) &&
           (stage->stopwatches->len < MOST_STOPWATCHES || fb_stage_wait(stage, error)) &&
           settle_unbound(stage, error) && make_arguments(stage, arguments, error) &&
           zero_outputs(stage, error) && queue_timed(stage, arguments, error);
}

bool fb_stage_sync_outputs(FbStage *stage, FbError **error) {
    if (!fb_stage_wait(stage, error) || !settle_unbound(stage, error))
        return false;
    for (unsigned i = 0; i < stage->bindings->len; i++) {
        const FbMirror *mirror = fb_stage_binding(stage, i)->output.mirror;
        if (mirror && !fb_mirrors_fetch(stage->device, mirror->host, mirror->bytes, &stage->stats, error))
            return false;
    }
    return true;
}

bool fb_stage_run_and_sync(FbStage *stage, FbError **error) {
    return fb_stage_sync_inputs(stage, error) && fb_stage_run(stage, error) &&
           fb_stage_sync_outputs(stage, error);
}

FbStageStats fb_stage_stats(const FbStage *stage) {
    return stage->stats;
}

bool fb_stage_kernel_ms(FbStage *stage, size_t run, double *ms, FbError **error) {
    if (run >= stage->stats.runs)
        return fb_fail(error, FB_ERROR_USAGE, "stage %s has no run number %zu: it has run %zu times",
                       stage->name, run, stage->stats.runs);
    if (run >= stage->times_ms->len && !fb_stage_wait(stage, error))
        return false;
    *ms = g_array_index(stage->times_ms, double, run);
    return true;
}
