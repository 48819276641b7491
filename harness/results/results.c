#include "harness/results/results.h"

#include "backends/survey.h"
#include "harness/common/files.h"
#include "harness/measure/configuration.h"
#include "harness/measure/timing_loop.h"
#include "harness/results/case.h"
#include "harness/results/identity.h"

#include <glib/gstdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SHORTEST_MS 1e-9
#define LONGEST_MS 1e12

enum { REAL_DIGITS = 15 };

static json_t *machine_context(void) {
    g_autofree char *text = timing_loop_context();
    g_autoptr(json_t) report = json_loads(text, 0, NULL);
    json_t *context = json_object();
    json_object_update(context, json_object_get(report, "context"));
    /* Results get published, and the folder is nobody else's business. */
    g_autofree char *path = program_path(), *program = g_path_get_basename(path);
    json_object_set_new(context, "executable", json_text(program));
    return context;
}

json_t *results_new(FbDevice *device, const FbOptions *options, const char *command, int seed) {
    static const FbDeviceInfo interpreter = {
        .id = REFERENCE_DEVICE, .name = "reference interpreter", .driver = "fusebench " FB_VERSION};
    const FbDeviceInfo *info = device ? fb_device_info(device) : &interpreter;
    json_t *context = machine_context();
    json_object_set_new(context, "device", json_text(info->name));
    json_object_set_new(context, "device_id", json_text(info->id));
    json_object_set_new(context, "driver", json_text(info->driver));
    json_object_set_new(context, "timer", json_text(device ? fb_device_timer(device) : "none"));
    json_object_set_new(context, "version", json_string(FB_VERSION));
    json_object_set_new(context, "command", json_text(command));
    json_object_set_new(context, "seed", json_integer(seed));
    json_object_set_new(context, "bandwidth_gbs", json_null());
    json_object_set_new(context, "schedule", json_string(schedule_name_on(options->schedule, device)));
    json_object_set_new(context, "fast_math", json_boolean(options->fast_math));
    return json_pack("{s:i, s:o, s:[], s:[]}", "format", RESULTS_FORMAT, "context", context, "benchmarks",
                     "cases");
}

/* compare.py pairs the rows of two files by this name, so it holds nothing that varies between runs. */
static json_t *row_name(const json_t *record) {
    g_autoptr(GString) name = g_string_new(json_text_at(record, "workload"));
    const char *param;
    json_t *value;
    json_object_foreach(json_object_get(record, "params"), param, value) {
        g_autofree char *text = case_param_text(record, param);
        g_string_append_printf(name, "/%s", text);
    }
    g_autofree char *label = case_label(record);
    return json_sprintf("%s/%s/manual_time", name->str, label);
}

static void move_rows(json_t *record, size_t case_index, json_t *benchmarks) {
    g_autoptr(json_t) name = row_name(record);
    json_t *rows = json_object_get(record, "rows"), *row;
    size_t index;
    json_array_foreach(rows, index, row) {
        json_object_set(row, "name", name);
        json_object_set(row, "run_name", name);
        json_object_set_new(row, "family_index", json_integer((json_int_t)case_index));
        json_object_set_new(row, "repetitions", json_integer((json_int_t)json_array_size(rows)));
        json_object_set_new(row, "repetition_index", json_integer((json_int_t)index));
        json_array_append(benchmarks, row);
    }
    json_object_del(record, "rows");
}

void results_update_ceilings(json_t *results) {
    static const char *const keys[] = {"bandwidth_gbs", "peak_gflops"};
    json_t *cases = json_object_get(results, "cases"), *context = json_object_get(results, "context");
    g_autofree double *rates = g_new(double, json_array_size(cases));
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        size_t count = 0;
        EACH_ITEM (record, cases) {
            rates[count] = json_number_at(record, keys[k]);
            count += rates[count] > 0 && same_field(record, context, "device");
        }
        json_object_set_new(context, keys[k], json_finite(median(rates, count)));
    }
}

/* A case must keep these when it moves into another file. */
static void inherit_context(json_t *record, const json_t *context) {
    static const char *const keys[] = {"device", "driver", "version", "host_name", "seed", "schedule"};
    /* Another tool shares only the device with the run that it stands in. */
    for (size_t i = 0; i < (case_is_foreign(record) ? 1 : G_N_ELEMENTS(keys)); i++)
        if (!json_object_get(record, keys[i]) && json_object_get(context, keys[i]))
            json_object_set(record, keys[i], json_object_get(context, keys[i]));
}

void results_add_case(json_t *results, json_t *record) {
    json_t *cases = json_object_get(results, "cases"), *context = json_object_get(results, "context");
    move_rows(record, json_array_size(cases), json_object_get(results, "benchmarks"));
    json_array_append(cases, record);
    inherit_context(record, context);
    results_update_ceilings(results);
    if (*json_text_at(record, "timer"))
        json_object_set(context, "timer", json_object_get(record, "timer"));
}

bool results_check_target(const char *path, bool may_replace, FbError **error) {
    if (!file_prepare(path, error))
        return false;
    GStatBuf status;
    if (!may_replace && g_stat(path, &status) == 0 && status.st_size > 0)
        return fb_fail(error, FB_ERROR_FILE,
                       "%s exists already; choose another name, or replace it with --force", path);
    return true;
}

bool results_write(const json_t *results, const char *path, FbError **error) {
    g_autofree char *json = json_dumps(results, JSON_INDENT(1) | JSON_REAL_PRECISION(REAL_DIGITS));
    if (!json)
        return fb_fail(error, FB_ERROR_MEMORY, "no memory to write %s", path);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return file_write(path, text, strlen(text), error);
}

static bool is_time(const json_t *value) {
    return json_number_value(value) >= SHORTEST_MS && json_number_value(value) <= LONGEST_MS;
}

/* The first key that is missing or of the wrong kind, or NULL. */
static const char *faulty_key(const json_t *record) {
    static const char *const texts[] = {"workload", "fusion", "status"};
    static const char *const statuses[] = {"ok", "wrong", "error", "timeout", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!json_is_string(json_object_get(record, texts[i])))
            return texts[i];
    if (!g_strv_contains(statuses, json_text_at(record, "status")))
        return "status";
    if (!json_is_object(json_object_get(record, "params")))
        return "params";
    if (!case_is_foreign(record) && !*json_text_at(record, "reorder"))
        return "reorder";
    if (!case_is_foreign(record) && !*json_text_at(record, "reuse"))
        return "reuse";
    if (!case_is_ok(record))
        return NULL;

    const json_t *samples = json_object_get(record, "samples_ms");
    size_t count = json_array_size(samples), times = 0;
    while (times < count && is_time(json_array_get(samples, times)))
        times++;
    if (!count || times < count)
        return "samples_ms";
    double block_size = json_number_at(record, "block_size");
    if (json_object_get(record, "block_size") &&
        !(block_size >= 1 && block_size == floor(block_size) && fmod((double)count, block_size) == 0))
        return "block_size";
    return NULL;
}

static bool check_structure(const char *path, const json_t *results, FbError **error) {
    const json_t *cases = json_object_get(results, "cases");
    double format = json_number_at(results, "format");
    if (isnan(format) || !json_is_array(cases))
        return fb_fail(error, FB_ERROR_FILE,
                       "%s is not a results file: it needs a number \"format\" and a list \"cases\"", path);
    if (format != RESULTS_FORMAT)
        return fb_fail(error, FB_ERROR_FILE, "%s is of format %g; this fusebench reads format %d", path,
                       format, RESULTS_FORMAT);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const char *key = faulty_key(json_array_get(cases, i));
        if (key)
            return fb_fail(error, FB_ERROR_FILE, "%s: case %zu has no valid \"%s\"", path, i + 1, key);
    }
    return true;
}

json_t *results_read(const char *path, FbError **error) {
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file)
        return NULL;
    size_t size;
    const char *text = g_bytes_get_data(file, &size);
    size_t start = size && g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    json_error_t failure;
    g_autoptr(json_t) results = json_loadb(text + start, size - start, JSON_REJECT_DUPLICATES, &failure);
    if (!results) {
        fb_fail(error, FB_ERROR_FILE, "%s is not JSON in UTF-8: line %d, column %d: %s", path, failure.line,
                failure.column, failure.text);
        return NULL;
    }
    if (!check_structure(path, results, error))
        return NULL;
    if (!json_is_object(json_object_get(results, "context")))
        json_object_set_new(results, "context", json_object());
    EACH_ITEM (record, json_object_get(results, "cases"))
        inherit_context(record, json_object_get(results, "context"));
    return g_steal_pointer(&results);
}
