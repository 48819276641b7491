#include "harness/results/case.h"

#include "backends/survey.h"
#include "harness/common/catalog.h"
#include "harness/common/text.h"
#include "harness/measure/configuration.h"

static json_t *param_value(const FbParam *param) {
    if (param->type == FB_BOOL)
        return json_boolean(param->integer);
    if (param->type == FB_F64)
        return isfinite(param->real) ? json_real(param->real) : json_sprintf("%g", param->real);
    if (param->type == FB_U64 && param->integer < 0)
        return json_sprintf("%" G_GUINT64_FORMAT, (guint64)param->integer);
    return json_integer(param->integer);
}

json_t *case_subject_fields(const Subject *subject) {
    json_t *params = json_object();
    const FbParam *param;
    for (size_t i = 0; (param = fb_instance_param(subject->instance, i)); i++)
        json_object_set_new(params, param->name, param_value(param));
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, fb_workload_text(subject->workload), -1);
    return json_pack("{s:o, s:o, s:s}", "params", params, "description",
                     json_text(fb_workload_description(subject->workload)), "workload_sha256", hash);
}

static void set_if_known(json_t *object, const char *key, int value) {
    if (value >= 0)
        json_object_set_new(object, key, json_integer(value));
}

static json_t *kernel_record(const FbKernelProfile *kernel) {
    json_t *lines = json_array();
    for (size_t i = 0; i < kernel->line_count; i++)
        json_array_append_new(lines, json_integer(kernel->lines[i]));
    json_t *record =
        json_pack("{s:o, s:o, s:I, s:o, s:I, s:I}", "name", json_text(kernel->name), "lines", lines, "calls",
                  (json_int_t)kernel->calls, "total_ms", json_finite(kernel->total_ms), "bytes",
                  (json_int_t)kernel->bytes, "flops", (json_int_t)kernel->flops);
    if (kernel->predicted_ms > 0)
        json_object_set_new(record, "predicted_ms", json_finite(kernel->predicted_ms));
    set_if_known(record, "registers", kernel->registers);
    set_if_known(record, "spill_bytes", kernel->spill_bytes);
    set_if_known(record, "local_bytes", kernel->local_bytes);
    return record;
}

static json_t *phases_record(const FbProfile *profile) {
    const struct {
        const char *name;
        double ms;
    } phases[] = {
        {"translate", profile->translate_ms}, {"compile", profile->compile_ms},
        {"upload", profile->upload_ms},       {"allocate", profile->allocate_ms},
        {"kernels", profile->kernels_ms},     {"free", profile->free_ms},
        {"host", profile->host_ms},           {"download", profile->download_ms},
    };
    json_t *record = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++)
        json_object_set_new(record, phases[i].name, json_finite(phases[i].ms));
    return record;
}

json_t *case_profile_fields(const FbProfile *profile, FbDevice *device) {
    json_t *kernels = json_array();
    for (size_t i = 0; i < profile->kernel_count; i++)
        json_array_append_new(kernels, kernel_record(&profile->kernels[i]));
    return json_pack("{s:o, s:o, s:o, s:b, s:s?}", "phases_ms", phases_record(profile), "kernels", kernels,
                     "plan_ms", json_finite(profile->plan_ms), "compile_was_cached",
                     profile->compile_was_cached, "timer", device ? fb_device_timer(device) : NULL);
}

static char *command_to_repeat(const Setup *setup, const FbOptions *options) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *start[] = {"fusebench", "run",
                           "--fusion",  options->fusion,
                           "--reorder", reorder_name(options->reorder),
                           "--reuse",   reuse_name(options->reuse)};
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
        g_strv_builder_add(builder, start[i]);
    setup_add_arguments(setup, options, builder);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return text_command(arguments);
}

/* All that is known of the params of a workload that does not load. */
static json_t *requested_params(const Setup *setup) {
    json_t *params = json_object();
    for (char **param = setup->params; param && *param; param++) {
        const char *value;
        g_autofree char *name = assignment_split(*param, &value);
        json_object_set_new(params, name, json_text(value));
    }
    return params;
}

json_t *case_new(const Setup *setup, const FbOptions *options) {
    g_autofree char *name = catalog_name(setup->path);
    g_autofree char *command = command_to_repeat(setup, options);
    json_t *record = json_pack("{s:o, s:o, s:o, s:s, s:s}", "workload", json_text(name), "params",
                               requested_params(setup), "fusion", json_text(options->fusion), "reorder",
                               reorder_name(options->reorder), "reuse", reuse_name(options->reuse));
    json_object_update_new(record, json_pack("{s:s, s:[], s:n, s:n, s:n, s:n, s:n, s:{}, s:[]}", "status",
                                             "error", "samples_ms", "median_ms", "launches", "allocations",
                                             "peak_bytes", "bytes_moved", "phases_ms", "kernels"));
    json_object_set_new(record, "path", json_text(setup->path));
    json_object_set_new(record, "preset", json_text(setup->preset));
    json_object_set_new(record, "fast_math", json_boolean(options->fast_math));
    json_object_set_new(record, "command", json_text(command));
    return record;
}

void case_set_failure(json_t *record, const char *status, const char *message) {
    json_object_set_new(record, "status", json_string(status));
    json_object_set_new(record, "message", json_text(message));
}

void case_set_series(json_t *record, const Series *series) {
    Samples samples = series_samples(series);
    Estimate estimate = estimate_median(&samples);
    json_t *values = json_array();
    for (size_t i = 0; i < samples.count; i++)
        json_array_append_new(values, json_real(samples.values[i]));
    json_object_update_new(record,
                           json_pack("{s:s, s:o, s:i, s:f, s:[f, f]}", "status", "ok", "samples_ms", values,
                                     "block_size", series->block_size, "median_ms", estimate.value,
                                     "median_interval_ms", estimate.low, estimate.high));
    json_object_set_new(record, "launches", json_integer((json_int_t)series->stats.launches));
    json_object_set_new(record, "allocations", json_integer((json_int_t)series->stats.allocations));
    json_object_set_new(record, "peak_bytes", json_integer((json_int_t)series->stats.peak_bytes));
    json_object_set_new(record, "bytes_moved", json_integer((json_int_t)series->stats.bytes_moved));
    json_object_set_new(record, "rows", json_deep_copy(series->rows));
}

bool case_is_ok(const json_t *record) {
    return g_str_equal(json_text_at(record, "status"), "ok");
}

char *case_label(const json_t *record) {
    return g_strjoin("/", json_text_at(record, "fusion"), json_text_at(record, "reorder"),
                     json_text_at(record, "reuse"), NULL);
}

char *case_param_text(const json_t *record, const char *name) {
    const json_t *value = json_object_get(json_object_get(record, "params"), name);
    if (json_is_string(value))
        return g_strconcat(name, "=", json_string_value(value), NULL);
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return g_strconcat(name, "=", text, NULL);
}
