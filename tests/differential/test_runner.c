/* The worker and the shrinker, on trials that fail to order. */
#include "tests/differential/draft.h"
#include "tests/differential/generator/generate.h"
#include "tests/differential/setting.h"
#include "tests/differential/shrink.h"
#include "tests/differential/trial.h"
#include "tests/fusion/support.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static json_t *obey(const json_t *request) {
    const char *order = fb_json_text(request, "program");
    if (strcmp(order, "crash") == 0)
        raise(SIGKILL);
    if (strcmp(order, "hang") == 0)
        pause();
    return json_object();
}

static void test_worker_survives(void) {
    Worker worker = {.trial = obey};
    g_autoptr(json_t) setting = json_object();
    const char *const orders[][2] = {
        {"crash", "a crash"}, {"pass", NULL}, {"hang", "a hang"}, {"pass", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        worker.seconds = strcmp(orders[i][0], "hang") == 0 ? 1 : 600;
        g_autoptr(json_t) verdict = worker_try(&worker, orders[i][0], setting, true);
        g_assert_cmpstr(failure_of(verdict), ==, orders[i][1]);
    }
    worker_stop(&worker);
}

static json_t *fail_on_mirrors_in_place(const json_t *request) {
    const char *program = fb_json_text(request, "program");
    g_autoptr(FbWorkload) workload = fb_workload_load_string("case.fuse", program, strlen(program), NULL);
    g_autoptr(FbInstance) instance = workload ? fb_instance_new(workload, NULL, NULL) : NULL;
    if (!instance)
        return json_pack("{ss}", "failure", REFUSED_PROGRAM);
    FbOptions options = parse_options(fb_json_text(json_object_get(request, "setting"), "options"));
    return options.reuse == FB_REUSE_ON && strstr(program, "mirror")
               ? json_pack("{ss}", "failure", "a mirror")
               : json_object();
}

static void test_shrinking(void) {
    Worker worker = {.trial = fail_on_mirrors_in_place, .seconds = 600};
    int shrunk = 0;
    for (int seed = 1; seed <= 30; seed++) {
        Failure failure = {generate_draft(seed),
                           .setting =
                               json_pack("{sssi}", "options", "score,index,on,gpu", "vector_width", 4)};
        g_autofree char *program = draft_render(failure.draft);
        failure.verdict = worker_try(&worker, program, failure.setting, false);
        if (failure_of(failure.verdict)) {
            g_autofree char *file = shrink(&worker, &failure, 1000);
            g_test_message("seed %d, from %zu bytes:\n%s", seed, strlen(program), file);
            g_autoptr(json_t) settings = settings_in(file),
                              plainest = json_pack("[{ss}]", "options", "auto,off,on,gpu");
            g_assert_true(json_equal(settings, plainest));
            g_autoptr(json_t) verdict = worker_try(&worker, file, json_array_get(settings, 0), false);
            g_assert_cmpstr(failure_of(verdict), ==, "a mirror");
            g_assert_cmpuint(strlen(file), <, 800);
            shrunk++;
        }
        failure_clear(&failure);
    }
    worker_stop(&worker);
    g_assert_cmpint(shrunk, >=, 3);
}

static void test_malformed_setting(void) {
    g_assert_null(settings_in("output x = 1\n# setting {\"options\": \n"));
    g_assert_null(settings_in("output x = 1\n# setting {}\n"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runner/worker-survives", test_worker_survives);
    g_test_add_func("/runner/shrinking", test_shrinking);
    g_test_add_func("/runner/malformed-setting", test_malformed_setting);
    return g_test_run();
}
