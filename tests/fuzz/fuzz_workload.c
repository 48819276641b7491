/* A .fuse file, from its text to the source of its kernels. */
#include "tests/fuzz/fuzz.h"

#include "harness/measure/subject.h"

/* The input's size picks the settings, so that a saved input repeats. */
static void translate(FbInstance *instance, size_t choice) {
    static const char *const strategies[] = {"auto",      "none",     "views", "vertical", "greedy",
                                             "dominator", "priority", "score", "mincut"};
    FbOptions options = {.fusion = strategies[choice % G_N_ELEMENTS(strategies)],
                         .schedule = choice % 2 ? FB_SCHEDULE_GPU : FB_SCHEDULE_CPU,
                         .reorder = choice % 5 % 3};
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbExecutable) executable = fb_executable_new(instance, &options, &error);
    assert_clean_outcome(executable, error);
    if (!executable) {
        g_assert_cmpstr(error->status == FB_ERROR_WORKLOAD ? NULL : error->message, ==, NULL);
        return;
    }
    g_autofree char *source = fb_executable_source(executable, FB_DIALECT_OPENCL, NULL);
    g_autofree char *explanation = fb_executable_explain(executable, FB_EXPLAIN_TEXT);
    g_assert_true(g_utf8_validate(source, -1, NULL) && g_utf8_validate(explanation, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbWorkload) workload = fb_workload_load_string("in.fuse", (const char *)data, size, &error);
    if (workload && size % 7 < 3)
        g_assert_true(fb_workload_use_preset(workload, fb_workload_preset_name(workload, 0), NULL));
    g_autoptr(FbInstance) instance = workload ? fb_instance_new(workload, NULL, &error) : NULL;
    assert_clean_outcome(instance, error);
    if (instance)
        translate(instance, size);
    else
        g_assert_true(error->line > 0 && error->column > 0);
    return 0;
}
