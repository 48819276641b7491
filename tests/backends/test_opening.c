/* Listing and opening devices. A test that changes what a driver sees at its start runs in a new process. */
#include "tests/backends/fixture.h"

static void test_listed_devices_open(void) {
    g_autoptr(GArray) list = fb_device_list();
    bool has_opencl = false;
    bool mentions_cuda = false;
    for (unsigned i = 0; i < list->len; i++) {
        const FbListedDevice *listed = &g_array_index(list, FbListedDevice, i);
        has_opencl |= g_str_equal(listed->info.id, "opencl:0");
        mentions_cuda |= g_str_has_prefix(listed->info.id, "cuda");
        if (listed->unavailable) {
            ASSERT_FAILS(FB_ERROR_NO_DEVICE, listed->unavailable, fb_device_open, listed->info.id);
            continue;
        }
        FbDevice *opened = fb_device_open(listed->info.id, NULL);
        g_assert_nonnull(opened);
        g_assert_cmpstr(fb_device_info(opened)->name, ==, listed->info.name);
        g_assert_cmpint(listed->info.compute_units, >, 0);
        fb_device_close(opened);
    }
    g_assert_true(has_opencl && mentions_cuda);
}

static void test_bad_ids(void) {
    const char *ids[] = {
        "", "metal", "opencl:", "opencl:-1", "opencl:0x", "opencl0", "cuda:99999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        ASSERT_FAILS(FB_ERROR_USAGE, "write opencl[:N] or cuda[:N]", fb_device_open, ids[i]);
    ASSERT_FAILS(FB_ERROR_NO_DEVICE, "no device opencl:99", fb_device_open, "opencl:99");
}

static void test_no_platform(void) {
    if (g_test_subprocess()) {
        g_setenv("OCL_ICD_VENDORS", g_getenv("FUSEBENCH_CACHE_DIR"), true); /* An empty folder. */
        g_unsetenv("OCL_ICD_FILENAMES");
        ASSERT_FAILS(FB_ERROR_NO_DEVICE, "apt install pocl-opencl-icd", fb_device_open, "opencl");
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/opening/listed-devices-open", test_listed_devices_open);
    g_test_add_func("/opening/bad-ids", test_bad_ids);
    g_test_add_func("/opening/no-platform", test_no_platform);
    return run_tests();
}
