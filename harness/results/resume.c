#include "harness/results/resume.h"

#include "harness/common/files.h"
#include "harness/measure/configuration.h"
#include "harness/results/case.h"
#include "harness/results/identity.h"
#include "harness/results/results.h"

#include <glib/gstdio.h>

#define ADVICE "repeat the earlier command, or choose another file"

static bool check_context(const char *path, const json_t *earlier, const json_t *now, FbError **error) {
    static const char *const keys[] = {"device", "schedule", "fast_math", "baseline", "shard"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (same_field(earlier, now, keys[i]))
            continue;
        g_autofree char *was = json_dumps(json_object_get(earlier, keys[i]), JSON_ENCODE_ANY);
        g_autofree char *is = json_dumps(json_object_get(now, keys[i]), JSON_ENCODE_ANY);
        return fb_fail(error, FB_ERROR_FILE,
                       "cannot resume %s: its %s is %s, and this sweep's is %s; " ADVICE, path, keys[i],
                       was ? was : "null", is ? is : "null");
    }
    return true;
}

/* A case with the fields that are known before a setup is measured. */
static json_t *expected_case(const Setup *setup, const FbOptions *options) {
    json_t *record = case_new(setup, options);
    g_autoptr(FbWorkload) workload = fb_workload_load_file(setup->path, NULL);
    g_autofree char *hash = workload ? workload_hash(workload) : NULL;
    json_object_set_new(record, "workload_sha256", json_text(hash));
    return record;
}

static bool same_file(const json_t *a, const json_t *b) {
    g_autofree char *first = file_follow_links(json_text_at(a, "path"));
    g_autofree char *second = file_follow_links(json_text_at(b, "path"));
    /* A workload that has moved is known by its text. */
    return g_str_equal(first, second) ||
           (!g_file_test(first, G_FILE_TEST_EXISTS) && *json_text_at(a, "workload_sha256") &&
            same_field(a, b, "workload_sha256"));
}

static json_t *cases_of_setup(const json_t *cases, const json_t *expected) {
    json_t *found = json_array();
    EACH_ITEM (record, cases)
        if (same_field(record, expected, "workload") && same_field(record, expected, "settings") &&
            same_file(record, expected))
            json_array_append(found, record);
    return found;
}

static bool has_a_time(const json_t *cases) {
    EACH_ITEM (record, cases)
        if (case_is_ok(record))
            return true;
    return false;
}

static bool has_configuration(const json_t *cases, const char *label) {
    EACH_ITEM (record, cases) {
        g_autofree char *own = case_label(record);
        if (g_str_equal(own, label))
            return true;
    }
    return false;
}

/* A workload's configurations are only comparable if they took turns in one run, so none can be added. */
static bool check_covered(const char *path, const json_t *found, const json_t *expected,
                          const GArray *configurations, FbError **error) {
    if (!same_field(json_array_get(found, 0), expected, "workload_sha256"))
        return fb_fail(error, FB_ERROR_FILE,
                       "cannot resume %s: %s has changed since it was measured; choose another file", path,
                       json_text_at(expected, "path"));
    for (guint i = 0; i < configurations->len; i++) {
        g_autofree char *label = configuration_label(&g_array_index(configurations, FbOptions, i));
        if (!has_configuration(found, label))
            return fb_fail(error, FB_ERROR_FILE, "cannot resume %s: it has %s, but not under %s; " ADVICE,
                           path, json_text_at(expected, "workload"), label);
    }
    return true;
}

static void remove_cases(json_t *cases, const json_t *unwanted) {
    EACH_ITEM (record, unwanted)
        for (size_t i = json_array_size(cases); i-- > 0;)
            if (json_array_get(cases, i) == record)
                json_array_remove(cases, i);
}

static bool skip_finished(const char *path, json_t *cases, GArray *setups, const GArray *configurations,
                          FbError **error) {
    for (guint i = setups->len; i-- > 0;) {
        g_autoptr(json_t) expected =
            expected_case(&g_array_index(setups, Setup, i), &g_array_index(configurations, FbOptions, 0));
        g_autoptr(json_t) found = cases_of_setup(cases, expected);
        if (!has_a_time(found)) {
            remove_cases(cases, found);
            continue;
        }
        if (!check_covered(path, found, expected, configurations, error))
            return false;
        g_array_remove_index(setups, i);
    }
    return true;
}

bool resume_sweep(const char *path, json_t *results, GArray *setups, const GArray *configurations,
                  FbError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_size == 0)
        return true;
    g_autoptr(json_t) earlier = results_read(path, error);
    json_t *context = json_object_get(results, "context"), *cases = json_object_get(earlier, "cases");
    guint planned = setups->len;
    if (!earlier || !check_context(path, json_object_get(earlier, "context"), context, error) ||
        !skip_finished(path, cases, setups, configurations, error))
        return false;
    json_array_extend(json_object_get(results, "cases"), cases);
    json_array_extend(json_object_get(results, "benchmarks"), json_object_get(earlier, "benchmarks"));
    json_object_set(context, "resumed_from", json_object_get(earlier, "context"));
    results_update_ceilings(results);
    fprintf(stderr, "Resuming: %u of %u are done\n", planned - setups->len, planned);
    return true;
}
