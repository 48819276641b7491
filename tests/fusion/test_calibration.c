/* The cost model's rates are measured once, and kept. Nothing here depends on how fast the device is. */
#include "tests/fusion/support.h"

#include <string.h>

enum { MOST_MEASUREMENTS = 4 };

static char *model_text(void) {
    g_autoptr(FbWorkload) workload = load_from_suite("triad");
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbInstance) instance = fb_instance_new(workload, test_device(), &error);
    g_autoptr(FbExecutable) executable = fb_executable_new(instance, NULL, &error);
    assert_ok(error);
    g_autofree char *json = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    const char *model = strstr(json, "\"model\"");
    g_assert_nonnull(model);
    return g_strndup(model, strcspn(model, "}"));
}

static void test_rates_are_measured_and_kept(void) {
    g_setenv("FUSEBENCH_CALIBRATE", "0", true);
    g_autofree char *typical = model_text();
    g_unsetenv("FUSEBENCH_CALIBRATE");
    for (int i = 1; i < MOST_MEASUREMENTS; i++)
        g_free(model_text());
    g_autofree char *measured = model_text(), *again = model_text();
    g_assert_cmpstr(measured, !=, typical);
    g_assert_cmpstr(measured, ==, again);
    for (const char *colon = strchr(strchr(measured, '{'), ':'); colon; colon = strchr(colon + 1, ':'))
        g_assert_cmpfloat(g_ascii_strtod(colon + 1, NULL), >, 0);
}

int main(int argc, char **argv) {
    test_device();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/calibration", test_rates_are_measured_and_kept);
    return g_test_run();
}
