/* `fusebench plot`, on results files that are written here. */
#include "tests/harness/testing.h"

static json_t *make_case(const char *workload, int n, const char *fusion, double time) {
    return json_pack("{s:s, s:{s:i, s:i}, s:s, s:s, s:s, s:s, s:[f, f, f], s:{s:i, s:i, s:i, s:i}}",
                     "workload", workload, "params", "n", n, "fixed", 1, "fusion", fusion, "reorder", "off",
                     "reuse", "off", "status", time > 0 ? "ok" : "timeout", "samples_ms", time * 0.9, time,
                     time * 1.1, "phases_ms", "kernels", 5, "allocate", 3, "free", 1, "host", 1);
}

static void write_results(json_t *cases) {
    g_autoptr(json_t) results =
        json_pack("{s:i, s:{s:s}, s:o}", "format", 1, "context", "device", "A device", "cases", cases);
    g_assert_cmpint(json_dump_file(results, "results.json", 0), ==, 0);
}

static void assert_file_contains(const char *path, const char *part) {
    g_autofree char *text = read_text(path);
    assert_contains(text, part);
}

static void test_figures(void) {
    write_results(json_pack("[o, o, o, o, o, o]", make_case("w", 1, "auto", 2), make_case("w", 1, "none", 10),
                            make_case("w", 1, "views", 9.5), make_case("w", 1, "greedy", 0),
                            make_case("w", 2, "none", 0), make_case("w", 2, "auto", 3)));
    fusebench(0, "plot results.json -o 'my fígures'");
    assert_file_contains("my fígures/speedup.tsv",
                         "\"w n=1\"\t\"auto/off/off\"\t\"5.00×\"\t5\t4.09091\t6.11111\n");
    assert_file_contains("my fígures/breakdown.tsv", "\"10.0 ms\"\t10\t5\t3\t1\t1\n");
    const char *texts[] = {">w n=2<",   ">5.00×<",       "1.00× baseline", "1.05× unclear",
                           ">timeout<", ">no baseline<", "A device"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_file_contains("my fígures/speedup.svg", texts[i]);
    assert_file_contains("my fígures/breakdown.svg", ">9.50 ms<");
    assert_file_contains("my fígures/breakdown.png", "\211PNG");
    assert_file_contains("my fígures/speedup.pdf", "%PDF");

    g_assert_cmpint(run_command("sh -c 'cd my* && rm speedup.svg && gnuplot speedup.gp'")->status, ==, 0);
    assert_file_contains("my fígures/speedup.svg", ">5.00×<");

    fusebench(0, "plot results.json --baseline auto/off/off");
    assert_file_contains("figures/speedup.svg", ">0.200×<");
    assert_contains(fusebench(2, "plot results.json --baseline auto/on/on")->err, "no case");
}

static void test_names_stay_text(void) {
    write_results(json_pack("[o, o]", make_case("`touch ran` \"a 'b' @name\n<script>", 1, "none", 1),
                            make_case("=a_b %g \\n\t#é\\", 1, "\";system('touch ran')", 1)));
    fusebench(0, "plot results.json -o .");
    g_assert_false(exists("ran"));
    const char *figures[] = {"speedup.svg", "breakdown.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        assert_file_contains(figures[i], ">`touch ran` \"a 'b' @name &lt;script><");
        assert_file_contains(figures[i], ">=a_b %g \\n #é\\<");
    }
}

static void test_bad_results(void) {
    static const struct {
        const char *text, *cause;
    } files[] = {
        {"", "not JSON"},
        {"{\"format\": 1,\n\"cases\": [", "line 2"},
        {"{\"benchmarks\": []}", "not a results file"},
        {"{\"format\": 2, \"cases\": []}", "format 2"},
        {"{\"format\": 1, \"cases\": [3]}", "case 1 has no valid \"workload\""},
        {"\xEF\xBB\xBF{\"format\": 1, \"cases\": []}", "nothing to draw"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_text("results.json", files[i].text);
        assert_contains(fusebench(1, "plot results.json")->err, files[i].cause);
    }
    json_t *record = make_case("w", 1, "none", 1);
    json_object_set_new(record, "block_size", json_integer(2));
    write_results(json_pack("[o]", record));
    assert_contains(fusebench(1, "plot results.json")->err, "block_size");
    assert_contains(fusebench(1, "plot missing.json")->err, "missing.json");
    g_assert_false(exists("figures"));
}

static void test_without_gnuplot(void) {
    write_results(json_pack("[o]", make_case("w", 1, "none", 1)));
    g_setenv("PATH", "empty", TRUE);
    assert_contains(fusebench(1, "plot results.json")->err, "apt-get install gnuplot-nox");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    testing_add("/plot/figures", test_figures);
    testing_add("/plot/names-stay-text", test_names_stay_text);
    testing_add("/plot/bad-results", test_bad_results);
    testing_add("/plot/without-gnuplot", test_without_gnuplot);
    return g_test_run();
}
