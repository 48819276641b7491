#include "harness/results/comparison.h"

#include "harness/measure/configuration.h"
#include "harness/results/case.h"

static const Estimate unknown = {NAN, NAN, NAN};

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->label);
}

static void free_group(void *pointer) {
    Group *group = pointer;
    g_array_unref(group->entries);
    g_free(group->title);
    g_free(group);
}

static bool same_field(const json_t *a, const json_t *b, const char *key) {
    const json_t *first = json_object_get(a, key), *second = json_object_get(b, key);
    return first == second || json_equal(first, second);
}

static json_t *first_record(const Group *group) {
    return group_entry(group, 0)->record;
}

static Group *group_for(GPtrArray *groups, const json_t *record) {
    for (guint i = groups->len; i-- > 0;) {
        const json_t *other = first_record(groups->pdata[i]);
        if (same_field(record, other, "workload") && same_field(record, other, "path") &&
            same_field(record, other, "params"))
            return groups->pdata[i];
    }
    Group *group = g_new0(Group, 1);
    group->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(group->entries, clear_entry);
    g_ptr_array_add(groups, group);
    return group;
}

/* Whether a case of the same workload in another group has another value for a field, or for a param. */
static bool varies(const GPtrArray *groups, const json_t *record, const char *key, bool is_param) {
    for (guint i = 0; i < groups->len; i++) {
        const json_t *other = first_record(groups->pdata[i]);
        if (!same_field(record, other, "workload"))
            continue;
        if (is_param ? !same_field(json_object_get(record, "params"), json_object_get(other, "params"), key)
                     : !same_field(record, other, key))
            return true;
    }
    return false;
}

static char *group_title(const GPtrArray *groups, const Group *group) {
    json_t *record = first_record(group), *value;
    bool needs_path = *json_text_at(record, "path") && varies(groups, record, "path", false);
    GString *title = g_string_new(json_text_at(record, needs_path ? "path" : "workload"));
    const char *param;
    json_object_foreach(json_object_get(record, "params"), param, value) {
        g_autofree char *text = case_param_text(record, param);
        if (varies(groups, record, param, true))
            g_string_append_printf(title, " %s", text);
    }
    return g_string_free(title, FALSE);
}

static guint find_baseline(const Group *group, const char *label) {
    guint all_off = 0;
    for (guint i = 0; i < group->entries->len; i++) {
        if (g_strcmp0(group_entry(group, i)->label, label) == 0)
            return i;
        if (g_str_equal(group_entry(group, i)->label, ALL_OFF_LABEL))
            all_off = i;
    }
    return all_off;
}

/* Points `samples` at the returned values. Without a block size, every sample counts as independent. */
static double *read_samples(const json_t *record, Samples *samples) {
    const json_t *list = json_object_get(record, "samples_ms");
    double *values = g_new(double, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        values[i] = json_number_value(json_array_get(list, i));
    size_t block_size = (size_t)fmax(json_number_at(record, "block_size"), 1);
    *samples = (Samples){values, json_array_size(list), block_size};
    return values;
}

static void estimate_entry(Entry *entry, const json_t *baseline) {
    if (!case_is_ok(entry->record))
        return;
    Samples own, base;
    G_GNUC_UNUSED g_autofree double *own_values = read_samples(entry->record, &own);
    entry->time_ms = estimate_median(&own);
    if (!case_is_ok(baseline))
        return;

    bool shares_samples = *json_text_at(baseline, "fingerprint") &&
                          same_field(entry->record, baseline, "fingerprint") &&
                          same_field(entry->record, baseline, "samples_ms");
    if (entry->record == baseline || shares_samples) {
        entry->speedup = (Estimate){1, 1, 1};
        return;
    }
    G_GNUC_UNUSED g_autofree double *base_values = read_samples(baseline, &base);
    entry->speedup = estimate_ratio(&base, &own);
    entry->is_unclear = entry->speedup.low <= 1 && entry->speedup.high >= 1;
}

GPtrArray *comparison_new(const json_t *cases, const char *baseline) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *record = json_array_get(cases, i);
        Entry entry = {.record = record, .label = case_label(record), .time_ms = unknown, .speedup = unknown};
        Group *group = group_for(groups, record);
        g_array_append_val(group->entries, entry);
    }
    for (guint i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];
        group->title = group_title(groups, group);
        group->baseline = find_baseline(group, baseline);
        for (guint j = 0; j < group->entries->len; j++)
            estimate_entry(group_entry(group, j), group_entry(group, group->baseline)->record);
    }
    return groups;
}

void group_record_speedups(const Group *group) {
    for (guint i = 0; i < group->entries->len; i++) {
        const Entry *entry = group_entry(group, i);
        if (!isfinite(entry->speedup.high))
            continue;
        json_object_update_new(entry->record, json_pack("{s:s, s:f, s:[f, f]}", "baseline",
                                                        group_entry(group, group->baseline)->label, "speedup",
                                                        entry->speedup.value, "speedup_interval",
                                                        entry->speedup.low, entry->speedup.high));
    }
}
