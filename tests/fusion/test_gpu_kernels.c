/* What can be known of the GPU schedule's kernels without a GPU. */
#include "backends/cuda/offline.h"
#include "backends/device.h"
#include "fusion/api/objects.h"
#include "tests/expectations.h"
#include "tests/fusion/support.h"

static char *cuda_source(const FbWorkload *workload, const char *setting) {
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbInstance) instance = fb_instance_new(workload, NULL, &error);
    assert_ok(error);
    FbOptions options = parse_options(setting);
    g_autoptr(FbExecutable) executable = fb_executable_new(instance, &options, &error);
    assert_ok(error);
    return fb_executable_source(executable, FB_DIALECT_CUDA, NULL);
}

static void assert_compiles(const FbWorkload *workload, const char *setting, bool may_spill) {
    g_autofree char *source = cuda_source(workload, setting);
    g_autoptr(FbError) error = NULL;
    g_autoptr(GArray) kernels = fb_nvrtc_survey(source, 90, false, &error);
    if (error && error->status == FB_ERROR_NO_DEVICE) {
        g_test_skip(error->message);
        return;
    }
    assert_ok(error);
    g_assert_cmpuint(kernels->len, >, 0);
    for (guint i = 0; i < kernels->len; i++) {
        const FbKernelResources *resources = &g_array_index(kernels, FbNvrtcKernel, i).resources;
        g_assert_cmpint(resources->registers, >, 0);
        if (may_spill || !resources->spill_bytes)
            continue;
        g_test_message("under %s, %s spills %d bytes from %d registers", setting,
                       g_array_index(kernels, FbNvrtcKernel, i).name, resources->spill_bytes,
                       resources->registers);
        g_test_fail();
    }
}

static void test_workload_compiles_without_spills(gconstpointer path) {
    g_autoptr(FbWorkload) workload = load_for_test(path, NULL);
    g_assert_true(fb_workload_use_preset(workload, "gpu", NULL));
    assert_compiles(workload, "auto,on,on,gpu", false);
    if (!g_test_failed())
        assert_compiles(workload, "none,index,off,gpu", false);
}

/* These use every type and operation, where the workloads use few. */
static void test_case_compiles(gconstpointer path) {
    g_autoptr(FbWorkload) workload = load_for_test(path, NULL);
    assert_compiles(workload, "auto,index,on,gpu", true);
}

typedef struct {
    int loads, stores;
} Transfers;

static Transfers widest_transfers(const FbWorkload *workload) {
    g_autoptr(FbInstance) instance = fb_instance_new(workload, NULL, NULL);
    g_autoptr(FbExecutable) executable =
        fb_executable_new(instance, &(FbOptions){.schedule = FB_SCHEDULE_GPU}, NULL);
    const FbProgramCode *code = executable->translation->code;
    g_assert_cmpint(code->kernels.count, ==, 1);
    return (Transfers){code->kernels.at[0]->widest_loads, code->kernels.at[0]->widest_stores};
}

static void test_streams_use_sixteen_byte_accesses(void) {
    g_autoptr(FbWorkload) workload = load_from_suite("adam");
    g_assert_true(fb_workload_use_preset(workload, "gpu", NULL));
    Transfers widest = widest_transfers(workload);
    g_assert_cmpint(widest.loads, ==, 4);
    g_assert_cmpint(widest.stores, ==, 3);
}

static void test_every_type_moves_sixteen_bytes(void) {
    for (int type = 0; type < FB_SCALAR_COUNT; type++) {
        g_autofree char *text = g_strdup_printf(
            "input x: %s[1 << 26] = |i| %s(i %% 2 == 0)\noutput y = map(x, |v, i| where(i > 9, v, x[0]))\n",
            fb_scalar_name(type), fb_scalar_name(type));
        g_autoptr(FbWorkload) workload = load_text(text);
        Transfers widest = widest_transfers(workload);
        g_assert_cmpint(widest.loads, >, 0);
        g_assert_cmpint(widest.stores, >, 0);
    }
}

static guint count_downloads(const FbWorkload *workload) {
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbInstance) instance = fb_instance_new(workload, test_device(), &error);
    g_autoptr(FbExecutable) executable =
        fb_executable_new(instance, &(FbOptions){.schedule = FB_SCHEDULE_GPU}, &error);
    g_assert_true(fb_executable_prepare(executable, &error) && fb_profile_begin(test_device(), &error));
    g_assert_true(fb_executable_run(executable, NULL, &error));
    g_autoptr(GArray) events = fb_profile_end(test_device(), &error);
    assert_ok(error);
    guint downloads = 0;
    for (guint i = 0; i < events->len; i++)
        downloads += g_array_index(events, FbEvent, i).kind == FB_EVENT_DOWNLOAD;
    return downloads;
}

static guint count_waits_in_loop(const char *body) {
    g_autofree char *text =
        g_strconcat("var a = new([99], |i| i)\nvar all = 0\nfor _ in 0..5 {\nlet top = max(a)\n", body,
                    "\n}\noutput a\noutput all\n", NULL);
    g_autoptr(FbWorkload) workload = load_text(text);
    run_checked(workload, "auto,on,on,gpu");
    return count_downloads(workload);
}

static void test_host_waits_only_for_values_that_it_reads(void) {
    g_assert_cmpuint(count_waits_in_loop("all = top\na = top - a"), ==, 0);
    g_assert_cmpuint(count_waits_in_loop("all = all * 3 + top\na = min(top + 1, 70) - a + all"), ==, 0);
    g_assert_cmpuint(count_waits_in_loop("if top < 0 { break }\na = top - a"), ==, 5);
}

/* For its test of the residual. Its 7 rounds come after a first test, and before the residual's root. */
static void test_cg_waits_once_a_round(void) {
    g_autoptr(FbWorkload) workload = load_from_suite("cg");
    g_assert_cmpuint(count_downloads(workload), <=, 1 + 7);
}

static void add_each(const char *family, const char *folder, const char *const *prefixes,
                     GTestDataFunc test) {
    g_autoptr(GPtrArray) paths = fb_find_programs(folder);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *label = g_strconcat(family, name, NULL);
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (g_str_has_prefix(name, *prefix))
                g_test_add_data_func_full(label, g_strdup(paths->pdata[i]), test, g_free);
    }
}

int main(int argc, char **argv) {
    test_device();
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    add_each("/nvrtc/workloads/", g_getenv("FUSEBENCH_WORKLOADS"), (const char *[]){"", NULL},
             test_workload_compiles_without_spills);
    add_each(
        "/nvrtc/cases/", argv[1],
        (const char *[]){"array_g", "reduce_", "reorder_", "scalar_", "select_", "stage_", "type_", NULL},
        test_case_compiles);
    g_test_add_func("/accesses", test_streams_use_sixteen_byte_accesses);
    g_test_add_func("/waits", test_host_waits_only_for_values_that_it_reads);
    g_test_add_func("/types", test_every_type_moves_sixteen_bytes);
    g_test_add_func("/waits-of-cg", test_cg_waits_once_a_round);
    return g_test_run();
}
