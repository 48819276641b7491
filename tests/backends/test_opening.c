/* Listing and opening devices. A test that changes what a driver sees at its start runs in a new process. */
#include "tests/backends/fixture.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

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

static void test_quiet_without_home(void) {
    if (g_test_subprocess()) {
        g_setenv("XDG_CACHE_HOME", "/dev/null/cache", true);
        g_unsetenv("POCL_CACHE_DIR");
        g_unsetenv("POCL_KERNEL_CACHE");
        device = fb_device_open("opencl", NULL);
        g_assert_nonnull(device);
        fb_program_free(compile("__kernel void warns(__global char *v) { v[0] = 1000; v[1] == 1; }", false));
        fb_device_close(device);
        g_assert_null(g_getenv("POCL_CACHE_DIR"));
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stderr("");
}

static void test_abandoned_folders_go(void) {
    if (g_test_subprocess()) {
        g_unsetenv("POCL_CACHE_DIR");
        g_unsetenv("POCL_KERNEL_CACHE");
        g_autofree char *in_use = g_dir_make_tmp("fusebench-pocl-XXXXXX", NULL);
        g_autofree char *abandoned = g_dir_make_tmp("fusebench-pocl-XXXXXX", NULL);
        int lock = open(in_use, O_RDONLY);
        g_assert_cmpint(flock(lock, LOCK_EX), ==, 0);
        g_assert_cmpint(utime(in_use, &(struct utimbuf){0}) | utime(abandoned, &(struct utimbuf){0}), ==, 0);
        fb_device_close(fb_device_open("opencl", NULL));
        g_assert_false(g_file_test(abandoned, G_FILE_TEST_EXISTS));
        g_assert_cmpint(rmdir(in_use), ==, 0);
        close(lock);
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
    g_test_add_func("/opening/quiet-without-home", test_quiet_without_home);
    g_test_add_func("/opening/abandoned-folders-go", test_abandoned_folders_go);
    return run_tests();
}
