#include "harness/results/merge.h"

#include "harness/results/case.h"
#include "harness/results/identity.h"
#include "harness/results/results.h"
#include "harness/results/study.h"

typedef struct {
    json_t *cases, *rows, *contexts;
    GPtrArray *origins; /* The path that each case came from. */
} Merge;

static bool add_case(Merge *merge, json_t *record, const char *path, size_t earlier_count, FbError **error) {
    for (size_t i = 0; i < earlier_count; i++) {
        const json_t *other = json_array_get(merge->cases, i);
        if (!same_conditions(record, other) || !same_configuration(record, other))
            continue;
        if (same_field(record, other, "status") && same_field(record, other, "samples_ms"))
            return true;
        g_autofree char *subject = case_subject_text(record);
        g_autofree char *label = case_label(record);
        return fb_fail(error, FB_ERROR_FILE,
                       "%s and %s hold different measurements of %s under %s on %s; leave one file out, or "
                       "use `fusebench compare`",
                       (char *)merge->origins->pdata[i], path, subject, label,
                       json_text_at(record, "device"));
    }
    json_array_append(merge->cases, record);
    g_ptr_array_add(merge->origins, (char *)path);
    return true;
}

/* Each row remembers its device, so that those of two devices can be told apart. */
static void add_rows(Merge *merge, const json_t *results, GHashTable *seen) {
    json_t *device = json_object_get(json_object_get(results, "context"), "device");
    EACH_ITEM (row, json_object_get(results, "benchmarks")) {
        if (!json_object_get(row, "device"))
            json_object_set(row, "device", device);
        char *key =
            g_strdup_printf("%s\n%s\n%.12g %g", json_text_at(row, "device"), json_text_at(row, "run_name"),
                            json_number_at(row, "real_time"), json_number_at(row, "repetition_index"));
        if (g_hash_table_add(seen, key))
            json_array_append(merge->rows, row);
    }
}

static bool add_file(Merge *merge, const char *path, GHashTable *seen_rows, FbError **error) {
    g_autoptr(json_t) results = results_read(path, error);
    if (!results)
        return false;
    size_t earlier_count = json_array_size(merge->cases);
    EACH_ITEM (record, json_object_get(results, "cases"))
        if (!add_case(merge, record, path, earlier_count, error))
            return false;
    add_rows(merge, results, seen_rows);
    json_t *context = json_object_get(results, "context"), *parts = json_object_get(context, "merged_from");
    if (json_array_size(parts))
        json_array_extend(merge->contexts, parts);
    else
        json_array_append(merge->contexts, context);
    return true;
}

/* compare.py would pool the rows of one name. */
static void name_rows_by_device(json_t *rows) {
    EACH_ITEM (row, rows)
        json_object_set_new(
            row, "name", json_sprintf("%s/%s", json_text_at(row, "device"), json_text_at(row, "run_name")));
}

static json_t *assemble(const Merge *merge) {
    json_t *context = json_object();
    EACH_ITEM (part, merge->contexts)
        json_object_update_missing(context, part);
    static const char *const of_one_run[] = {"shard", "complete", "resumed_from", "written_by"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_one_run); i++)
        json_object_del(context, of_one_run[i]);
    json_object_set(context, "merged_from", merge->contexts);
    json_t *results = json_pack("{s:i, s:o, s:O, s:O}", "format", RESULTS_FORMAT, "context", context,
                                "benchmarks", merge->rows, "cases", merge->cases);
    g_autoptr(Study) study = study_new(results, NULL);
    for (guint i = 0; i < study->groups->len; i++)
        group_record_speedups(study->groups->pdata[i]);
    if (study->devices->len > 1) {
        name_rows_by_device(merge->rows);
        json_object_set_new(context, "device", json_sprintf("%u devices", study->devices->len));
    }
    results_update_ceilings(results);
    return results;
}

json_t *merge_results(char *const *paths, FbError **error) {
    g_autoptr(json_t) cases = json_array();
    g_autoptr(json_t) rows = json_array();
    g_autoptr(json_t) contexts = json_array();
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    g_autoptr(GHashTable) seen_rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Merge merge = {cases, rows, contexts, origins};
    for (; *paths; paths++)
        if (!add_file(&merge, *paths, seen_rows, error))
            return NULL;
    return assemble(&merge);
}

static double shard_part(const json_t *context, size_t index) {
    return json_number_value(json_array_get(json_object_get(context, "shard"), index));
}

char *merge_missing_shards(const json_t *merged) {
    const json_t *contexts = json_object_get(json_object_get(merged, "context"), "merged_from");
    double count = 0;
    EACH_ITEM (context, contexts)
        count = fmax(count, shard_part(context, 1));
    GString *missing = g_string_new(NULL);
    for (int number = 1; number <= fmin(count, MAX_SHARDS); number++) {
        bool is_there = false;
        EACH_ITEM (context, contexts)
            is_there |= shard_part(context, 0) == number && shard_part(context, 1) == count &&
                        json_is_true(json_object_get(context, "complete"));
        if (!is_there)
            g_string_append_printf(missing, "%s%d/%.0f", missing->len ? ", " : "", number, count);
    }
    return g_string_free(missing, FALSE);
}
