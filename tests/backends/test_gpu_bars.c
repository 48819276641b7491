/* gpu_bars, on made-up results on both sides of each bar. */
#include <glib.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <string.h>
#include <sys/wait.h>

static char *program;

typedef struct {
    const char *key, *value; /* JSON text, to replace that key's in one case. */
    size_t index;
    const char *complaint;
} Change;

static json_t *new_case(const char *workload, const char *reorder, double ms) {
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:s, s:f, s:i, s:f, s:i, s:[{s:i}, {s:i}]}", "workload",
                     workload, "fusion", "auto", "reorder", reorder, "reuse", "on", "status", "ok", "timer",
                     "cupti", "median_ms", ms, "bytes_moved", 91000000, "bandwidth_gbs", 100.0, "launches", 3,
                     "kernels", "calls", 1, "calls", 2);
}

static void test_change(const void *data) {
    const Change *change = data;
    json_t *cases =
        json_pack("[o, o, o, o, o]", new_case("triad", "on", 1), new_case("dot_zip", "on", 1),
                  new_case("adam", "on", 1), new_case("traffic", "off", 2.1), new_case("traffic", "on", 1));
    json_object_set_new(json_array_get(cases, change->index), change->key,
                        json_loads(change->value, JSON_DECODE_ANY, NULL));
    json_t *results = json_pack("{s:o}", "cases", cases);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_cmpint(json_dump_file(results, path, 0), ==, 0);
    json_decref(results);

    g_autofree char *report = NULL;
    int status = -1;
    g_assert_true(g_spawn_sync(NULL, (char *[]){program, path, NULL}, NULL, 0, NULL, NULL, &report, NULL,
                               &status, NULL));
    g_unlink(path);
    g_assert_cmpint(WEXITSTATUS(status), ==, change->complaint != NULL);
    g_assert_true(strstr(report, "MISSED") == g_strrstr(report, "MISSED"));
    g_assert_nonnull(strstr(report, change->complaint ? change->complaint : "met     triad"));
}

int main(int argc, char **argv) {
    static const Change changes[] = {
        {"preset", "\"gpu\"", 0, NULL},
        {"bandwidth_gbs", "102", 1, "MISSED  dot_zip: the share of the streaming rate is 0.892"},
        {"status", "\"wrong\"", 2, "MISSED  adam: the share of the streaming rate was not measured"},
        {"median_ms", "1.9", 3, "MISSED  traffic: the gain from reordering is 1.900"},
        {"timer", "\"cuda-events\"", 4, "MISSED  CUPTI traced 4 of 5"},
        {"launches", "4", 0, "equals `launches` in 4"},
    };
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    program = argv[1];
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *name = g_strconcat("/bars/", changes[i].key, NULL);
        g_test_add_data_func(name, &changes[i], test_change);
    }
    return g_test_run();
}
