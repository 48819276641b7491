/* A plan file, through the checker and the code generator. A legal plan's explanation is the same plan. */
#include "tests/fuzz/fuzz.h"

#include "harness/measure/subject.h"

#include <string.h>

#include "planned.fuse.h"

static FbInstance *planned_instance(void) {
    static FbWorkload *workload;
    static FbInstance *instance;
    if (!instance) {
        workload = fb_workload_load_string("planned.fuse", planned_fuse, strlen(planned_fuse), NULL);
        g_assert_nonnull(workload);
        instance = fb_instance_new(workload, NULL, NULL);
        g_assert_nonnull(instance);
    }
    return instance;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *path = scratch_path("plan.json");
    write_bytes(path, data, size);
    FbOptions options = {.fusion = path, .schedule = size % 2 ? FB_SCHEDULE_GPU : FB_SCHEDULE_CPU};
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbExecutable) executable = fb_executable_new(planned_instance(), &options, &error);
    assert_clean_outcome(executable, error);
    if (!executable)
        return 0;
    g_autofree char *explanation = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    options.plan = explanation;
    g_autoptr(FbExecutable) again = fb_executable_new(planned_instance(), &options, &error);
    assert_clean_outcome(true, error);
    g_assert_cmpstr(fb_executable_fingerprint(again), ==, fb_executable_fingerprint(executable));
    return 0;
}
