/* Runs a program on the device and in the reference interpreter, and compares the two. */
#include "tests/differential/trial.h"

#include "tests/differential/random_pins.h"
#include "tests/differential/random_plan.h"
#include "tests/fusion/evaluations.h"
#include "tests/fusion/support.h"

#include <string.h>

static guint32 plan_seed;

static json_t *fail(json_t *verdict, const char *kind, const char *detail) {
    json_object_set_new(verdict, "failure", json_string(kind));
    g_autofree char *valid = g_utf8_make_valid(detail, -1);
    json_object_set_new(verdict, "detail", json_string(valid));
    return verdict;
}

static json_t *skip(json_t *verdict) {
    json_object_set_new(verdict, "skipped", json_true());
    return verdict;
}

static GArray *interpret(const FbWorkload *workload, FbError **error) {
    g_autoptr(FbInstance) oracle = fb_instance_new(workload, NULL, error);
    g_autoptr(FbExecutable) reference =
        oracle ? fb_executable_new(oracle, &(FbOptions){.fusion = "none"}, error) : NULL;
    return run_for_outputs(oracle, reference, NULL, error);
}

/* Most of a trial's time is the device's compiler, so the interpreter computes the inputs where it can. */
static GArray *bind_inputs(FbWorkload *workload) {
    g_autoptr(GString) maker = g_string_new(NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(fb_workload_text(workload), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "param ")) {
            g_string_append_printf(maker, "%s\n", *line);
        } else if (g_regex_match_simple("^input \\w+: [biuf]\\w+\\[", *line, 0, 0)) {
            char *name = g_strndup(*line + strlen("input "), strcspn(*line, ":") - strlen("input "));
            g_string_append_printf(maker, "%s\noutput %s\n", *line, name);
            g_ptr_array_add(names, name);
        }
    }
    g_autoptr(FbWorkload) inputs = fb_workload_load_string("inputs", maker->str, maker->len, NULL);
    GArray *arrays = inputs ? interpret(inputs, NULL) : NULL;
    for (guint i = 0; arrays && i < arrays->len; i++)
        fb_workload_bind_input(workload, names->pdata[i], &g_array_index(arrays, FbArray, i), NULL);
    return arrays;
}

static int number_or(const json_t *setting, const char *key, int64_t otherwise) {
    return json_object_get(setting, key) ? fb_json_int(setting, key) : (int)MIN(otherwise, INT32_MAX);
}

static FbDevice *disguised_device(const json_t *setting) {
    static FbDeviceInfo real;
    FbDeviceInfo *info = (FbDeviceInfo *)fb_device_info(test_device());
    if (!real.id) {
        real = *info;
        real.name = g_intern_string(info->name);
        register_random_strategy(&plan_seed);
    }
    info->vector_width = number_or(setting, "vector_width", real.vector_width);
    info->compute_units = number_or(setting, "compute_units", real.compute_units);
    info->cache_bytes = number_or(setting, "cache_bytes", (int64_t)real.cache_bytes);
    info->core_cache_bytes = number_or(setting, "core_cache_bytes", (int64_t)real.core_cache_bytes);
    g_free((char *)info->name);
    info->name = g_strdup(json_object_get(setting, "maker") ? fb_json_text(setting, "maker") : real.name);
    return test_device();
}

/* Records the plan, which must make the same kernels when it is read back. */
static json_t *check_plan(json_t *verdict, FbInstance *instance, FbOptions options,
                          const FbExecutable *executable) {
    g_autofree char *text = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    g_autoptr(json_t) explanation = json_loads(text, 0, NULL);
    json_object_set_new(verdict, "plan",
                        json_pack("{sOsO}", "loops", json_object_get(explanation, "loops"), "groups",
                                  json_object_get(explanation, "groups")));
    options.plan = text;
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbExecutable) again = fb_executable_new(instance, &options, &error);
    if (!again)
        return fail(verdict, "its own plan is refused", error->message);
    if (strcmp(fb_executable_fingerprint(again), fb_executable_fingerprint(executable)) != 0)
        return fail(verdict, "its own plan makes other kernels", "the fingerprints differ");
    return NULL;
}

static json_t *check_runs(json_t *verdict, const FbWorkload *workload, FbInstance *instance,
                          FbExecutable *executable, bool instance_counts) {
    g_autoptr(FbError) expected = NULL;
    g_autoptr(GArray) want = interpret(workload, &expected);
    g_autofree char *miscount = instance_counts ? check_evaluations(executable).problem : NULL;
    if (miscount)
        return fail(verdict, "the model miscounts", miscount);
    /* The second run meets the buffers that the first has left. */
    for (int run = 0; run < 2; run++) {
        g_autoptr(FbError) error = NULL;
        g_autoptr(GArray) got = run_for_outputs(instance, executable, NULL, &error);
        if (error && error->status != FB_ERROR_WORKLOAD)
            return fail(verdict, "the device fails", error->message);
        if (error && !expected)
            return fail(verdict, "a false run-time error", error->message);
        if (expected && !error)
            return fail(verdict, "a run-time error is missed", expected->message);
        g_autofree char *mismatch = got ? compare_outputs(instance, got, want) : NULL;
        if (mismatch)
            return fail(verdict, "a wrong result", mismatch);
    }
    return verdict;
}

json_t *run_trial(const json_t *request) {
    const json_t *setting = json_object_get(request, "setting");
    const char *program = json_string_value(json_object_get(request, "program"));
    bool runs = json_is_true(json_object_get(request, "runs"));
    FbDevice *device = disguised_device(setting);
    json_t *verdict = json_object();
    if (!fb_device_info(device)->has_f64 && strstr(program, "f64"))
        return skip(verdict);

    g_autoptr(FbError) error = NULL;
    g_autoptr(FbWorkload) workload = fb_workload_load_string("case.fuse", program, strlen(program), &error);
    g_autoptr(FbWorkload) bound = workload ? load_text(program) : NULL;
    g_autoptr(GArray) inputs = bound && runs ? bind_inputs(bound) : NULL;
    g_autoptr(FbInstance) instance = bound ? fb_instance_new(bound, device, &error) : NULL;
    if (!instance)
        return fail(verdict, error->status == FB_ERROR_WORKLOAD ? REFUSED_PROGRAM : "lowering fails",
                    error->message);

    FbOptions options = parse_options(json_string_value(json_object_get(setting, "options")));
    g_autofree char *plan = json_dumps(json_object_get(setting, "plan"), 0);
    options.plan = plan;
    if (fb_device_info(device)->dialect == FB_DIALECT_CUDA)
        options.schedule = FB_SCHEDULE_GPU;
    plan_seed = fb_json_int(setting, "plan_seed");
    bool counts = json_is_true(json_object_get(setting, "counts"));
    if (counts)
        count_evaluations(instance);
    g_autoptr(FbExecutable) executable = fb_executable_new(instance, &options, &error);
    if (executable && json_object_get(setting, "pin_seed")) {
        g_free(plan);
        plan = plan_with_random_pins(executable, (guint32)fb_json_int(setting, "pin_seed"));
        options.plan = plan;
        fb_executable_free(executable);
        executable = fb_executable_new(instance, &options, &error);
    }
    /* A strategy cannot ask whether a loop's tile fits. */
    if (!executable)
        return (json_object_get(setting, "plan_seed") || json_object_get(setting, "pin_seed")) &&
                       strstr(error->message, "do not fit on chip")
                   ? skip(verdict)
                   : fail(verdict, "translation fails", error->message);
    if (check_plan(verdict, instance, options, executable) || !runs)
        return verdict;
    return check_runs(verdict, workload, instance, executable, counts);
}
