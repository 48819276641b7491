/* Right numbers do not show that a toggle did anything, so these count launches, allocations and bytes. */
#include "tests/fusion/support.h"

static FbRunStats run_suite(const char *name, const char *options) {
    g_autoptr(FbWorkload) workload = load_from_suite(name);
    return run_checked(workload, options);
}

static FbRunStats run_text(const char *text, const char *options) {
    g_autoptr(FbWorkload) workload = load_text(text);
    return run_checked(workload, options);
}

enum {
    TEST_ELEMENTS = 2999,
    ARRAY_BYTES = 4 * TEST_ELEMENTS,
    MAP_LOOP_BYTES = 4 * 3 * 23 * 19 * 2,
    MAP_LOOP_STEPS = 7
};

static void test_none_has_a_kernel_for_each_operation(void) {
    FbRunStats triad = run_suite("triad", "none,off,off");
    g_assert_cmpuint(triad.launches, ==, 2);
    g_assert_cmpuint(triad.bytes_moved, ==, 5 * (uint64_t)ARRAY_BYTES);
    g_assert_cmpuint(run_suite("map_chain", "none,off,off").launches, ==, 11);
    g_assert_cmpuint(run_suite("adam", "none,off,off").launches, ==, 14);
}

static void test_auto_fuses_vertically_and_horizontally(void) {
    FbRunStats triad = run_suite("triad", "auto,on,on");
    g_assert_cmpuint(triad.launches, ==, 1);
    g_assert_cmpuint(triad.bytes_moved, ==, 3 * (uint64_t)ARRAY_BYTES);
    FbRunStats adam = run_suite("adam", "auto,on,on");
    g_assert_cmpuint(adam.launches, ==, 1);
    g_assert_cmpuint(adam.bytes_moved, ==, 7 * (uint64_t)ARRAY_BYTES);
    g_assert_cmpuint(run_suite("map_chain", "auto,on,on").launches, ==, 1);
    g_assert_cmpuint(run_suite("black_scholes", "auto,on,on").launches, ==, 1);
    const char *siblings = "input x: f32[999] = |i| f32(i)\noutput a = x + 1.0\noutput b = x * 2.0\n";
    g_assert_cmpuint(run_text(siblings, "auto,on,on").launches, ==, 1);
    g_assert_cmpuint(run_text(siblings, "vertical,on,on").launches, ==, 2);
}

static void test_only_auto_fuses_into_a_reduction(void) {
    g_assert_cmpuint(run_suite("dot_zip", "auto,on,on").bytes_moved, <, 2 * (uint64_t)ARRAY_BYTES + 100);
    g_assert_cmpuint(run_suite("dot_zip", "vertical,on,on").bytes_moved, >=, 4 * (uint64_t)ARRAY_BYTES);
}

static void test_vertical_has_a_kernel_for_each_result(void) {
    g_assert_cmpuint(run_suite("map_chain", "vertical,off,off").launches, ==, 1);
    g_assert_cmpuint(run_suite("adam", "vertical,off,off").launches, ==, 3);
    g_assert_cmpuint(run_suite("map_loop", "vertical,off,off").launches, ==, 1 + MAP_LOOP_STEPS);
}

static void test_keep_stops_fusion(void) {
    g_assert_cmpuint(
        run_text("input x: i32[99] = |i| i\noutput y = keep(x + 1) * 2\n", "auto,on,on").launches, ==, 2);
}

static void test_dead_and_repeated_operations_go_under_every_strategy(void) {
    const char *text = "input x: i32[99] = |i| i\nlet unused = x * 5\noutput y = (x + 1) * (x + 1)\n";
    g_assert_cmpuint(run_text(text, "none,off,off").launches, ==, 2);
}

static void test_unchanging_cases_are_sorted_once(void) {
    enum { STEPS = 5 };
    g_assert_cmpuint(run_suite("traffic", "none,off,on").launches, ==, STEPS);
    g_assert_cmpuint(run_suite("traffic", "none,index,on").launches, ==, STEPS + 1);
    g_assert_cmpuint(run_suite("traffic", "none,on,on").launches, ==, STEPS + 1);
}

static void test_changing_cases_are_sorted_every_round(void) {
    const char *text =
        "type T = A(v: i32) | B(v: i32)\n"
        "input start: T[99] = |i| if i % 3 == 0 { A(i) } else { B(i) }\n"
        "var all = start\n"
        "for _ in 0..4 { all = map(all, |t| match t { A(v) => B(v + 1), B(v) => A(v * 2) }) }\n"
        "output v = all.v\n";
    g_assert_cmpuint(run_text(text, "none,off,on").launches, ==, 4);
    g_assert_cmpuint(run_text(text, "auto,index,on").launches, ==, 8);
}

static void test_light_arms_are_sorted_only_on_request(void) {
    uint64_t unsorted = run_suite("shapes", "auto,off,on").launches;
    g_assert_cmpuint(run_suite("shapes", "auto,on,on").launches, ==, unsorted);
    g_assert_cmpuint(run_suite("shapes", "auto,index,on").launches, >, unsorted);
}

static void test_each_level_of_reuse(void) {
    FbRunStats off = run_suite("map_loop", "none,off,off");
    g_assert_cmpuint(off.allocations, ==, 1 + 5 * MAP_LOOP_STEPS);
    g_assert_cmpuint(off.peak_bytes, ==, 2 * (uint64_t)MAP_LOOP_BYTES);
    FbRunStats pool = run_suite("map_loop", "none,off,pool");
    g_assert_cmpuint(pool.allocations, ==, 0);
    g_assert_cmpuint(pool.peak_bytes, ==, 2 * (uint64_t)MAP_LOOP_BYTES);
    FbRunStats on = run_suite("map_loop", "none,off,on");
    g_assert_cmpuint(on.allocations, ==, 0);
    g_assert_cmpuint(on.peak_bytes, ==, MAP_LOOP_BYTES);
    /* Through the arms of host branches too. */
    g_assert_cmpuint(run_suite("map_branches", "none,off,on").peak_bytes, ==, MAP_LOOP_BYTES);
}

static void test_memory_does_not_grow_with_the_trip_count(void) {
    /* Every round makes an array of a size that no earlier one had. */
    const char *text = "param rounds = 300\n"
                       "var total: i64 = 0\n"
                       "for k in 0..rounds { total += keep(new([1000 + 100 * k], |i| i))[k] }\n"
                       "output total\n";
    g_assert_cmpuint(run_text(text, "auto,on,on").peak_bytes, <=, 4 * sizeof(int32_t) * (1000 + 100 * 300));
}

int main(int argc, char **argv) {
    test_device();
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fusion/none", test_none_has_a_kernel_for_each_operation);
    g_test_add_func("/fusion/auto", test_auto_fuses_vertically_and_horizontally);
    g_test_add_func("/fusion/reduction", test_only_auto_fuses_into_a_reduction);
    g_test_add_func("/fusion/vertical", test_vertical_has_a_kernel_for_each_result);
    g_test_add_func("/fusion/keep", test_keep_stops_fusion);
    g_test_add_func("/fusion/dead", test_dead_and_repeated_operations_go_under_every_strategy);
    g_test_add_func("/reorder/unchanging", test_unchanging_cases_are_sorted_once);
    g_test_add_func("/reorder/changing", test_changing_cases_are_sorted_every_round);
    g_test_add_func("/reorder/light", test_light_arms_are_sorted_only_on_request);
    g_test_add_func("/reuse/levels", test_each_level_of_reuse);
    g_test_add_func("/reuse/growth", test_memory_does_not_grow_with_the_trip_count);
    return g_test_run();
}
