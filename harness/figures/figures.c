#include "harness/figures/figures.h"

#include "harness/common/files.h"
#include "harness/figures/sheet.h"
#include "harness/results/case.h"

static const struct {
    const char *name, *summary, *needs;
    void (*fill)(Sheet *sheet, const Study *study);
} figures[] = {
    {"speedup", "Speedups with their intervals", "a baseline and another configuration", fill_speedup},
    {"ablation", "What each toggle gains", "none/off/off and two more of the toggles' eight settings",
     fill_ablation},
    {"breakdown", "Time by phase", "a case with a time", fill_breakdown},
    {"timeline", "Kernel timeline", "a case that launches kernels", fill_timeline},
    {"roofline", "Roofline", "measured ceilings and a kernel with floating-point work", fill_roofline},
    {"memory", "Peak memory", "a case with a memory peak", fill_memory},
    {"sweep", "Time against a param", "a workload at several values of a param, from --set", fill_sweep},
    {"predicted", "Predicted against measured kernel times", "a kernel with a prediction", fill_predicted},
    {"repay", "Runs needed to repay compiling", "a baseline and a cold compile time", fill_repay},
};

static const char *const shared_scripts[] = {"page", "panels"};

static char *script_path(const char *folder, const char *stem) {
    return g_strdup_printf("%s/%s.gp", folder, stem);
}

static GBytes *shipped_script(const char *stem, FbError **error) {
    g_autofree char *folder = shipped_path("plots"), *path = script_path(folder, stem);
    return file_read(path, error);
}

static bool copy_script(const char *stem, const char *folder, FbError **error) {
    g_autofree char *target = script_path(folder, stem);
    g_autoptr(GBytes) script = shipped_script(stem, error);
    return script && file_write(target, g_bytes_get_data(script, NULL), g_bytes_get_size(script), error);
}

static bool check_unedited(const char *stem, const char *folder, FbError **error) {
    g_autofree char *path = script_path(folder, stem);
    g_autoptr(GBytes) found = file_read(path, NULL);
    g_autoptr(GBytes) shipped = shipped_script(stem, error);
    return shipped && (!found || g_bytes_equal(found, shipped) ||
                       fb_fail(error, FB_ERROR_FILE,
                               "%s differs from the script that would replace it; choose another folder, or "
                               "replace it with --force",
                               path));
}

bool figures_check_folder(const char *folder, FbError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(shared_scripts); i++)
        if (!check_unedited(shared_scripts[i], folder, error))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (!check_unedited(figures[i].name, folder, error))
            return false;
    return true;
}

static bool run_gnuplot(const char *stem, const char *folder, bool svg_only, FbError **error) {
    g_autofree char *script = g_strconcat(stem, ".gp", NULL);
    char *formats = svg_only ? "formats = 'svg'" : "formats = 'svg pdf png'";
    char *arguments[] = {"gnuplot", "--default-settings", "-e", formats, script, NULL};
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

static bool has_a_time(const Study *study) {
    EACH_ITEM (record, json_object_get(study->results, "cases"))
        if (case_is_ok(record))
            return true;
    return false;
}

GArray *figures_draw(const Study *study, const char *folder, bool svg_only, FbError **error) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Drawn));
    if (!has_a_time(study))
        return g_steal_pointer(&all);
    for (size_t i = 0; i < G_N_ELEMENTS(shared_scripts); i++)
        if (!copy_script(shared_scripts[i], folder, error))
            return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const char *name = figures[i].name;
        g_autoptr(Sheet) sheet = sheet_new();
        figures[i].fill(sheet, study);
        if (study->devices->len == 1 && *(char *)study->devices->pdata[0])
            sheet_note(sheet, "Device: %s", (char *)study->devices->pdata[0]);
        Drawn drawn = {name, figures[i].summary, sheet->has_values ? NULL : figures[i].needs};
        g_array_append_val(all, drawn);
        if (!drawn.missing && !(sheet_write(sheet, folder, name, error) && copy_script(name, folder, error) &&
                                run_gnuplot(name, folder, svg_only, error)))
            return NULL;
    }
    return g_steal_pointer(&all);
}
