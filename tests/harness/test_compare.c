/* `fusebench compare` and `fusebench merge`, on results files that are written here. */
#include "tests/harness/synthetic.h"

#define AUTO "auto/on/on"

static void assert_verdict(const char *output, const char *workload, const char *verdict) {
    g_autofree char *pattern = g_strdup_printf("^%s .*  %s$", workload, verdict);
    if (!g_regex_match_simple(pattern, output, G_REGEX_MULTILINE, 0))
        g_error("%s is not called %s in:\n%s", workload, verdict, output);
}

static void test_verdicts(void) {
    json_t *noisy = own_case("noisy", 1, AUTO, 10);
    json_object_set_new(noisy, "samples_ms", json_pack("[i, i, i]", 7, 12, 15));
    write_results("old.json", "A",
                  (json_t *[]){own_case("gains", 1, AUTO, 10), own_case("loses", 1, AUTO, 10),
                               own_case("stays", 1, AUTO, 10), own_case("noisy", 1, AUTO, 10),
                               failed_case("heals", 1, AUTO), own_case("goes", 1, AUTO, 10),
                               foreign_case("peer", 1, "xla", 10), NULL});
    write_results("new.json", "A",
                  (json_t *[]){own_case("loses", 1, AUTO, 12), own_case("gains", 1, AUTO, 8),
                               own_case("stays", 1, AUTO, 10.2), noisy, own_case("heals", 1, AUTO, 10),
                               own_case("comes", 1, AUTO, 10), foreign_case("peer", 1, "xla", 5), NULL});
    const Finished *finished = fusebench(1, "compare old.json new.json");
    const char *verdicts[][2] = {{"gains", "faster"},  {"loses", "slower"},     {"stays", "same"},
                                 {"noisy", "unclear"}, {"heals", "fixed"},      {"goes", "only in old"},
                                 {"peer", "faster"},   {"comes", "only in new"}};
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++)
        assert_verdict(finished->out, verdicts[i][0], verdicts[i][1]);
    assert_contains(finished->err, "1 slower by more than 5%");
    assert_lacks(finished->out, "Note");

    assert_verdict(fusebench(0, "compare old.json new.json --threshold 30")->out, "loses", "same");
    assert_verdict(fusebench(1, "compare new.json old.json --threshold 500")->out, "heals", "broken");
    assert_verdict(fusebench(0, "compare new.json new.json")->out, "noisy", "same");
    assert_contains(fusebench(2, "compare old.json new.json --threshold -1")->err, "--threshold");
}

static void test_differences_are_said(void) {
    json_t *edited = own_case("w", 1, AUTO, 10);
    json_object_set_new(edited, "workload_sha256", json_string("def"));
    write_results("old.json", "A", (json_t *[]){own_case("w", 1, AUTO, 10), NULL});
    write_results("new.json", "B", (json_t *[]){edited, NULL});
    write_results("larger.json", "A", (json_t *[]){own_case("w", 2, AUTO, 10), NULL});
    const Finished *finished = fusebench(0, "compare old.json new.json");
    assert_contains(finished->out, "the device differs: \"A\", then \"B\"");
    assert_contains(finished->out, "the workload w differs");
    assert_contains(fusebench(1, "compare old.json larger.json")->err, "no case in common");
}

static void test_merge_keeps_devices(void) {
    write_results("a.json", "A",
                  (json_t *[]){own_case("w", 1, "none/off/off", 10), own_case("w", 1, AUTO, 5), NULL});
    write_results("b.json", "B",
                  (json_t *[]){own_case("w", 1, "none/off/off", 3), own_case("w", 1, AUTO, 1), NULL});
    write_results("peer.json", "A", (json_t *[]){foreign_case("w", 1, "xla", 2.5), NULL});
    fusebench(0, "merge a.json b.json peer.json a.json -o ab.json");
    g_autoptr(json_t) merged = read_json("ab.json");
    assert_column(merged, "device", "A A B B A");
    assert_column(merged, "speedup", "1.0 2.0 1.0 3.0 4.0");

    fusebench(0, "merge b.json peer.json a.json -o ba.json");
    assert_contains(fusebench(0, "compare ab.json ba.json")->out, "\n5 same\n");
    fusebench(0, "merge ab.json ba.json -o again.json");
    g_autoptr(json_t) again = read_json("again.json");
    assert_column(again, "device", "A A B B A");
    fusebench(0, "report again.json -o table.md");
    assert_file_contains("table.md", "| w on B | auto/on/on | 1.00 |");
}

static void test_merge_refusals(void) {
    write_results("a.json", "A", (json_t *[]){own_case("w", 1, AUTO, 5), NULL});
    write_results("b.json", "A", (json_t *[]){own_case("w", 1, AUTO, 6), NULL});
    assert_contains(fusebench(1, "merge a.json b.json -o m.json")->err,
                    "a.json and b.json hold different measurements of w n=1 under auto/on/on");
    assert_contains(fusebench(1, "merge a.json missing.json -o m.json")->err, "missing.json");
    g_assert_false(exists("m.json"));
    assert_contains(fusebench(1, "merge a.json -o b.json")->err, "--force");
    assert_contains(fusebench(2, "merge a.json")->err, "-o FILE");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    testing_add("/compare/verdicts", test_verdicts);
    testing_add("/compare/differences", test_differences_are_said);
    testing_add("/merge/devices", test_merge_keeps_devices);
    testing_add("/merge/refusals", test_merge_refusals);
    return g_test_run();
}
