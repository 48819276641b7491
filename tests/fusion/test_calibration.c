/* The cost model's rates are measured once, and kept. Nothing here depends on how fast the device is. */
#include "fusion/api/objects.h"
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

static FbModel steadied(FbModel measured) {
    FbRates typical = fb_rates_of_model((FbModel){30, 80, 32 << 20, 192, 20});
    return fb_model_of_rates(fb_steady_rates(fb_rates_of_model(measured), typical, false));
}

static void test_the_shared_cache_is_found_beside_a_faster_one(void) {
    /* GB/s on a Zen 5, for 256 MiB and its halves. It has 32 MiB that its cores share, and 1 MiB in each. */
    const double rates[] = {75, 89, 152, 263, 250, 213, 368, 560};
    g_assert_cmpint(256 >> fb_first_cached_size(rates, G_N_ELEMENTS(rates)), ==, 32);
}

static void test_noise_leaves_the_proportions(void) {
    /* From one machine under load, and from one whose memory is now twice as fast as a minute before. */
    const FbModel noisy[] = {
        {51.9939, 147.291, 32 << 20, 288.921, 2.65}, {46.4152, 182.779, 16 << 20, 286.337, 2.82},
        {41.4714, 82.3964, 32 << 20, 154.084, 1.68}, {34.3967, 113.707, 8 << 20, 302.509, 1.83},
        {62.2, 226.2, 32 << 20, 381.9, 0.3},         {120.4, 226.2, 32 << 20, 381.9, 0.3}};
    for (size_t i = 0; i < G_N_ELEMENTS(noisy); i++) {
        FbModel model = steadied(noisy[i]);
        g_assert_cmpfloat_with_epsilon(model.memory_gbs, noisy[i].memory_gbs, 0.5);
        g_assert_cmpfloat_with_epsilon(model.cache_gbs / model.memory_gbs, 80.0 / 30, 1e-4);
        g_assert_cmpfloat_with_epsilon(model.giga_operations / model.memory_gbs, 192.0 / 30, 1e-4);
        g_assert_cmpfloat(model.cache_bytes, ==, 32 << 20);
    }
}

static void test_an_unusual_device_keeps_its_proportions(void) {
    FbModel model = steadied((FbModel){10, 11, 2 << 20, 300, 5});
    g_assert_cmpfloat(model.cache_gbs, ==, 10);
    g_assert_cmpfloat(model.giga_operations, ==, 256);
    g_assert_cmpfloat(model.cache_bytes, ==, 2 << 20);
}

static void test_rates_can_be_set(void) {
    g_autoptr(FbWorkload) workload = load_from_suite("triad");
    g_autoptr(FbInstance) instance = fb_instance_new(workload, test_device(), NULL);
    g_assert_false(fb_instance_set_model(instance, &(FbModel){1, 2, 3, 0, 5}, NULL));
    g_assert_true(fb_instance_set_model(instance, &(FbModel){1, 2, 3, 4, 5}, NULL));
    FbModel model;
    g_assert_true(fb_instance_model(instance, &model, NULL));
    g_assert_cmpfloat(model.giga_operations, ==, 4);
    g_autoptr(FbExecutable) executable = fb_executable_new(instance, NULL, NULL);
    g_autofree char *json = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    g_assert_nonnull(strstr(json, "\"cache_gbs\": 2.0,"));
}

int main(int argc, char **argv) {
    test_device();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/calibration", test_rates_are_measured_and_kept);
    g_test_add_func("/cache", test_the_shared_cache_is_found_beside_a_faster_one);
    g_test_add_func("/steady/noise", test_noise_leaves_the_proportions);
    g_test_add_func("/steady/unusual", test_an_unusual_device_keeps_its_proportions);
    g_test_add_func("/set", test_rates_can_be_set);
    return g_test_run();
}
