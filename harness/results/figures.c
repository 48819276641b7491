#include "harness/results/figures.h"

#include "harness/common/files.h"
#include "harness/common/text.h"
#include "harness/results/case.h"

#define LAYOUT_SCRIPT "panels.gp"

enum { TITLE_WIDTH = 40, LABEL_WIDTH = 26, DEVICE_WIDTH = 64 };

/* A row for each case. The columns that the layout script reads come first, then the figure's own. */
typedef struct {
    const char *name, *headings;
    void (*add_columns)(GString *data, const Group *group, guint index);
} Figure;

static void add_number(GString *data, double value) {
    if (isfinite(value))
        g_string_append_printf(data, "\t%.6g", value);
    else
        g_string_append(data, "\tNaN");
}

/* gnuplot reads backslash escapes in a field, and a bare double quote there would hide the next tab. */
static void add_text(GString *data, const char *text, int width) {
    g_autofree char *shortened = text_shortened(text, width);
    g_autoptr(GString) field = g_string_new(shortened);
    g_string_replace(field, "\\", "\\\\", 0);
    g_string_replace(field, "\"", "\\042", 0);
    g_string_append_printf(data, "\t\"%s\"", field->str);
}

/* What stands at the end of a bar: a number with its unit, or the status of a failed case. */
static void add_caption(GString *data, const Entry *entry, double value, const char *unit) {
    g_autofree char *number = text_number(value);
    g_autofree char *caption = isnan(value) ? g_strdup("no baseline") : g_strconcat(number, unit, NULL);
    add_text(data, case_is_ok(entry->record) ? caption : json_text_at(entry->record, "status"), LABEL_WIDTH);
}

static void add_speedup(GString *data, const Group *group, guint index) {
    const Entry *entry = group_entry(group, index);
    add_caption(data, entry, entry->speedup.value,
                index == group->baseline ? "× baseline"
                : entry->is_unclear      ? "× unclear"
                                         : "×");
    add_number(data, entry->speedup.value);
    add_number(data, entry->speedup.low);
    add_number(data, entry->speedup.high);
}

/* The traced run gives the shares, and the untraced samples give the total. */
static void add_breakdown(GString *data, const Group *group, guint index) {
    static const char *const names[] = {"kernels", "allocate", "free", "host"};
    const Entry *entry = group_entry(group, index);
    double phases[G_N_ELEMENTS(names)], total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        phases[i] = fmax(json_number_at(json_object_get(entry->record, "phases_ms"), names[i]), 0);
        total += phases[i];
    }
    add_caption(data, entry, entry->time_ms.value, " ms");
    add_number(data, entry->time_ms.value);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_number(data, total > 0 ? entry->time_ms.value * phases[i] / total : 0);
}

static const Figure figures[] = {
    {"speedup", "speedup\tlow\thigh", add_speedup},
    {"breakdown", "median_ms\tkernels\tallocate\tfree\thost", add_breakdown},
};

const char *figure_name(size_t index) {
    return index < G_N_ELEMENTS(figures) ? figures[index].name : NULL;
}

/* Numbers the strategies in order of appearance, so that each has one colour in every panel. */
static guint strategy_number(GPtrArray *strategies, const Entry *entry) {
    const char *name = json_text_at(entry->record, "fusion");
    guint index;
    if (g_ptr_array_find_with_equal_func(strategies, name, g_str_equal, &index))
        return index;
    g_ptr_array_add(strategies, (char *)name);
    return strategies->len - 1;
}

static GString *figure_data(const Figure *figure, const GPtrArray *groups, const char *device) {
    g_autoptr(GPtrArray) strategies = g_ptr_array_new();
    GString *data = g_string_new(NULL);
    g_string_printf(data, "panel\trow\tstrategy\tdevice\tworkload\tconfiguration\tcaption\t%s\n",
                    figure->headings);
    for (guint panel = 0; panel < groups->len; panel++) {
        const Group *group = groups->pdata[panel];
        for (guint row = 0; row < group->entries->len; row++) {
            const Entry *entry = group_entry(group, row);
            g_string_append_printf(data, "%u\t%u\t%u", panel, row, strategy_number(strategies, entry));
            add_text(data, device, DEVICE_WIDTH);
            add_text(data, group->title, TITLE_WIDTH);
            add_text(data, entry->label, LABEL_WIDTH);
            figure->add_columns(data, group, row);
            g_string_append_c(data, '\n');
        }
    }
    return data;
}

static bool copy_script(const char *name, const char *scripts, const char *folder, FbError **error) {
    g_autofree char *source = g_build_filename(scripts, name, NULL);
    g_autofree char *target = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) script = file_read(source, error);
    return script && file_write(target, g_bytes_get_data(script, NULL), g_bytes_get_size(script), error);
}

static bool run_gnuplot(const char *script, const char *folder, FbError **error) {
    char *arguments[] = {"gnuplot", "--default-settings", (char *)script, NULL};
    g_autofree char *complaints = NULL;
    g_autoptr(GError) failure = NULL;
    int status;
    if (!g_spawn_sync(folder, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                      NULL, &complaints, &status, &failure))
        return fb_fail(error, FB_ERROR_FILE, "%s\nInstall gnuplot; on Debian: apt-get install gnuplot-nox",
                       failure->message);
    return status == 0 || fb_fail(error, FB_ERROR_FILE, "gnuplot failed on %s in %s:\n%s", script, folder,
                                  g_strchomp(complaints));
}

static bool has_a_time(const GPtrArray *groups) {
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        for (guint j = 0; j < group->entries->len; j++)
            if (case_is_ok(group_entry(group, j)->record))
                return true;
    }
    return false;
}

bool figures_draw(const GPtrArray *groups, const char *device, const char *scripts, const char *folder,
                  FbError **error) {
    if (!has_a_time(groups))
        return fb_fail(error, FB_ERROR_FILE,
                       "nothing to draw: no case in these results has the status \"ok\"");
    if (!copy_script(LAYOUT_SCRIPT, scripts, folder, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        g_autofree char *script = g_strconcat(figures[i].name, ".gp", NULL);
        g_autofree char *data_name = g_strconcat(figures[i].name, ".tsv", NULL);
        g_autofree char *data_path = g_build_filename(folder, data_name, NULL);
        g_autoptr(GString) data = figure_data(&figures[i], groups, device);
        if (!file_write(data_path, data->str, data->len, error) ||
            !copy_script(script, scripts, folder, error) || !run_gnuplot(script, folder, error))
            return false;
    }
    return true;
}
