/* gpu_bars RESULTS...
 *
 * Holds results files to what the CUDA path must reach on a GPU. The speeds come from the first file. Prints
 * a line for each bar, and exits with 1 if one is missed. */
#include <glib.h>
#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static const double least_share_of_copy = 0.9, least_reordering_gain = 2;

static bool has_text(const json_t *record, const char *key, const char *text) {
    return g_strcmp0(json_string_value(json_object_get(record, key)), text) == 0;
}

/* NaN if it is absent, which misses every bar. */
static double number_at(const json_t *record, const char *key) {
    const json_t *value = json_object_get(record, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static const json_t *find_case(const json_t *cases, const char *workload, const char *reorder) {
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *record = json_array_get(cases, i);
        if (has_text(record, "workload", workload) && has_text(record, "fusion", "auto") &&
            has_text(record, "reorder", reorder) && has_text(record, "reuse", "on") &&
            has_text(record, "status", "ok"))
            return record;
    }
    return NULL;
}

static bool judge(const char *workload, const char *measure, double value, double least) {
    bool is_met = value >= least;
    if (isnan(value))
        printf("MISSED  %s: %s was not measured\n", workload, measure);
    else
        printf("%-7s %s: %s is %.3f, and the bar is %g\n", is_met ? "met" : "MISSED", workload, measure,
               value, least);
    return is_met;
}

static bool judge_speeds(const json_t *cases) {
    const char *streaming[] = {"triad", "dot_zip", "adam"};
    bool ok = true;
    for (size_t i = 0; i < G_N_ELEMENTS(streaming); i++) {
        const json_t *record = find_case(cases, streaming[i], "on");
        double gbs = number_at(record, "bytes_moved") / number_at(record, "median_ms") / 1e6;
        ok &= judge(streaming[i], "the share of the streaming rate", gbs / number_at(record, "bandwidth_gbs"),
                    least_share_of_copy);
    }
    double gain = number_at(find_case(cases, "traffic", "off"), "median_ms") /
                  number_at(find_case(cases, "traffic", "on"), "median_ms");
    return judge("traffic", "the gain from reordering", gain, least_reordering_gain) && ok;
}

static bool counts_agree(const json_t *record) {
    const json_t *kernels = json_object_get(record, "kernels");
    double calls = 0;
    for (size_t i = 0; i < json_array_size(kernels); i++)
        calls += number_at(json_array_get(kernels, i), "calls");
    return calls == number_at(record, "launches");
}

static bool judge_counts(const json_t *cases) {
    size_t measured = 0, traced = 0, agreeing = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *record = json_array_get(cases, i);
        if (!has_text(record, "status", "ok"))
            continue;
        measured++;
        traced += has_text(record, "timer", "cupti");
        agreeing += counts_agree(record);
    }
    bool is_met = measured && traced == measured && agreeing == measured;
    printf("%-7s CUPTI traced %zu of %zu cases, and the kernel count equals `launches` in %zu\n",
           is_met ? "met" : "MISSED", traced, measured, agreeing);
    return is_met;
}

static json_t *load_cases(const char *path) {
    json_error_t error;
    json_t *results = json_load_file(path, 0, &error);
    if (!results)
        fprintf(stderr, "%s: %s\n", path, error.text);
    json_t *cases = json_incref(json_object_get(results, "cases"));
    json_decref(results);
    return cases;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("Usage: gpu_bars RESULTS...\n", stderr);
        return 2;
    }
    json_t *all = json_array();
    bool ok = true;
    for (int i = 1; i < argc; i++) {
        json_t *cases = load_cases(argv[i]);
        if (i == 1)
            ok = judge_speeds(cases);
        json_array_extend(all, cases);
        json_decref(cases);
    }
    ok &= judge_counts(all);
    json_decref(all);
    return ok ? 0 : 1;
}
