/* A plan that is too large for its device is refused before anything is compiled or allocated. */
#include "backends/backend.h"
#include "tests/backends/fixture.h"

#include "harness/measure/subject.h"

#include <string.h>

enum { ARRAY_BYTES = 1 << 16, SMALL_CHANGE = 1 << 12 };

#define INPUT "input x: f32[16384] = |i| f32(i)\n"
#define SMOOTH(array) "stencil(" array ", edge: clamp, |w| w[-1] + w[1])"
#define DIAMOND INPUT "let a = x + 1\nlet b = a * 2\noutput c = a + b\n"

typedef struct {
    const char *text, *fusion;
    FbReuse reuse;
    int arrays, line; /* How many it holds at most, and where. */
} Case;

static FbError *run_within(const Case *test, uint64_t memory_bytes, bool *was_prepared) {
    device->info.memory_bytes = memory_bytes;
    g_autoptr(FbWorkload) workload = fb_workload_load_string("w.fuse", test->text, strlen(test->text), NULL);
    g_autoptr(FbInstance) instance = fb_instance_new(workload, device, NULL);
    g_autoptr(FbExecutable) executable =
        fb_executable_new(instance, &(FbOptions){.fusion = test->fusion, .reuse = test->reuse}, NULL);
    FbError *error = NULL;
    *was_prepared = fb_executable_prepare(executable, &error);
    if (*was_prepared)
        fb_executable_run(executable, NULL, &error);
    else
        g_assert_cmpuint(device->allocated_bytes, ==, 0);
    return error;
}

static void test_the_bound_is_tight(void) {
    static const Case cases[] = {
        {DIAMOND, "none", FB_REUSE_OFF, 4, 4},
        {DIAMOND, "none", FB_REUSE_ON, 3, 3},
        {DIAMOND, "auto", FB_REUSE_ON, 2, 2},
        {INPUT "var u = x\nfor _ in 0..3 { u = " SMOOTH("u") " }\noutput u\n", "none", FB_REUSE_OFF, 3, 3},
        {INPUT "var u = x\nwhile u[0] < 0 { u = " SMOOTH("u") " }\noutput u\n", "none", FB_REUSE_OFF, 1, 1},
        {INPUT "input same: f32[16384] = |i| f32(i)\ninput y: f32[16384] = |i| 1\noutput n = x[1] + y[1]\n",
         "none", FB_REUSE_OFF, 2, 3},
    };
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        uint64_t needed = (uint64_t)test->arrays * ARRAY_BYTES;
        bool was_prepared;
        assert_no_error(run_within(test, needed + SMALL_CHANGE, &was_prepared));
        g_autoptr(FbError) error = run_within(test, needed - 1, &was_prepared);
        assert_error(error, FB_ERROR_MEMORY, "out of memory");
        g_assert_false(was_prepared);
        g_assert_cmpint(error->line, ==, test->line);
    }
}

static void test_a_size_that_only_the_run_knows(void) {
    const Case test = {INPUT "output y = new([i32(x[9]) * 100000], |i| i)\n", .fusion = "none"};
    bool was_prepared;
    g_autoptr(FbError) error = run_within(&test, 4 * ARRAY_BYTES, &was_prepared);
    assert_error(error, FB_ERROR_MEMORY, "out of memory");
    g_assert_true(was_prepared);
}

static void test_nothing_is_compiled_or_calibrated(void) {
    const Case test = {INPUT "output y = new([1 << 29], |i| i)\n", .fusion = "auto"};
    device->info.max_buffer_bytes = 1 << 30;
    empty_cache();
    g_unsetenv("FUSEBENCH_CALIBRATE");
    bool was_prepared;
    g_autoptr(FbError) error = run_within(&test, UINT64_C(1) << 32, &was_prepared);
    g_setenv("FUSEBENCH_CALIBRATE", "0", true);
    assert_error(error, FB_ERROR_MEMORY, "w.fuse:2:12: error: this array of 2048 MiB is too large");
    g_autoptr(GDir) cache = g_dir_open(g_getenv("FUSEBENCH_CACHE_DIR"), 0, NULL);
    g_assert_null(g_dir_read_name(cache));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_setenv("FUSEBENCH_CALIBRATE", "0", true);
    g_test_add_func("/room/tight", test_the_bound_is_tight);
    g_test_add_func("/room/run-time-size", test_a_size_that_only_the_run_knows);
    g_test_add_func("/room/cold-cache", test_nothing_is_compiled_or_calibrated);
    return run_device_tests();
}
