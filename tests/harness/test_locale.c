/* A decimal comma reaches neither kernels nor JSON, from the program or from a library user's setlocale. */
#include "harness/measure/subject.h"
#include "tests/harness/testing.h"

#include <locale.h>
#include <stdlib.h>

#define GERMAN "de_DE.UTF-8"

static const char program[] = "param k = 0.5\ninput x: f32[4] = |i| f32(i) + 0.25\n"
                              "output y = map(x * k, |v, i| v * [1.5, 2.5][i % 2] + 1.25e-1)\n"
                              "output total = sum(x) within 1.5e-3\n";

static FbWorkload *load(void) {
    FbWorkload *workload = fb_workload_load_string("w.fuse", program, strlen(program), NULL);
    g_assert_true(fb_workload_set_param(workload, "k", "1.5", NULL));
    return workload;
}

/* The program's kernels and plans. */
static char *all_texts(void) {
    g_autoptr(FbWorkload) workload = load();
    g_autoptr(FbInstance) instance = fb_instance_new(workload, NULL, NULL);
    g_assert_nonnull(instance);
    GString *texts = g_string_new(NULL);
    const FbOptions choices[] = {{.fusion = "auto"},
                                 {.fusion = "priority", .schedule = FB_SCHEDULE_GPU},
                                 {.plan = "{\"format\": 1.0, \"groups\": [[0.1e1, 2.0]]}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(FbExecutable) executable = fb_executable_new(instance, &choices[i], NULL);
        g_assert_nonnull(executable);
        g_autofree char *source = fb_executable_source(executable, FB_DIALECT_OPENCL, NULL);
        g_autofree char *json = fb_executable_explain(executable, FB_EXPLAIN_JSON);
        g_string_append_printf(texts, "%s%s%s", fb_executable_fingerprint(executable), source, json);
    }
    return g_string_free(texts, FALSE);
}

static void check_library(void) {
    g_autofree char *plain = all_texts();
    g_assert_nonnull(setlocale(LC_ALL, GERMAN));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    g_autofree char *german = all_texts();
    g_assert_cmpstr(german, ==, plain);

    g_autoptr(FbDevice) device = fb_device_open("opencl", NULL);
    g_assert_nonnull(device);
    g_autoptr(FbWorkload) workload = load();
    g_autoptr(FbInstance) instance = fb_instance_new(workload, device, NULL);
    g_autoptr(FbExecutable) executable = fb_executable_new(instance, NULL, NULL);
    FbArray y;
    g_assert_true(fb_executable_run(executable, NULL, NULL) &&
                  fb_executable_read_output(executable, 0, &y, NULL));
    const float want[] = {0.6875, 4.8125, 5.1875, 12.3125};
    g_assert_cmpmem(y.data, sizeof want, want, sizeof want);
    free(y.data);
    g_assert_nonnull(setlocale(LC_ALL, "C"));
}

static void check_program(void) {
    g_setenv("LC_ALL", GERMAN, TRUE);
    write_text("é.fuse", program);
    assert_contains(fusebench(0, "run é.fuse --set k=1.5 --check")->out, "[0.6875, 4.8125, 5.1875, 12.3125]");
    fusebench(0, "bench é.fuse --set k=0.25 --device reference --budget 0.001 -o r.json");
    g_autoptr(json_t) results = read_json("r.json");
    g_assert_cmpfloat(json_number_at(json_object_get(case_at(results, 0), "params"), "k"), ==, 0.25);
    fusebench(0, "plot r.json");
    assert_file_contains("figures/speedup.svg", ">auto/on/on<");
}

/* One test, since making the locale takes seconds. */
static void test_decimal_comma(void) {
    if (run_command("localedef -i de_DE -f UTF-8 ./" GERMAN)->status != 0) {
        g_test_skip("localedef cannot make de_DE; install the locales package");
        return;
    }
    g_setenv("LOCPATH", ".", TRUE);
    check_library();
    check_program();
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    testing_add("/locale/decimal-comma", test_decimal_comma);
    return g_test_run();
}
