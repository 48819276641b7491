/* The ticks of the bar figures' logarithmic scale. */
#include "tests/harness/synthetic.h"

static char *figure_of_speedup(double speedup) {
    write_results(
        "r.json", "A device",
        (json_t *[]){own_case("w", 1, "none/off/off", speedup), own_case("w", 1, "auto/off/off", 1), NULL});
    fusebench(0, "plot r.json");
    return read_text("figures/speedup.svg");
}

static void test_ticks_are_short(void) {
    g_autofree char *near = figure_of_speedup(0.4), *far = figure_of_speedup(0.002);
    assert_contains(near, ">0.5<");
    assert_contains(far, ">0.01<");
    assert_lacks(far, ">0.03125<");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    testing_add("/scales/ticks", test_ticks_are_short);
    return g_test_run();
}
