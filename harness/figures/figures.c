#include "harness/figures/figures.h"

#include "harness/figures/gnuplot.h"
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

bool figures_check_folder(const char *folder, FbError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(shared_scripts); i++)
        if (!gnuplot_check_unedited(shared_scripts[i], folder, error))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (!gnuplot_check_unedited(figures[i].name, folder, error))
            return false;
    return true;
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
        if (!gnuplot_copy_script(shared_scripts[i], folder, error))
            return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const char *name = figures[i].name;
        g_autoptr(Sheet) sheet = sheet_new();
        figures[i].fill(sheet, study);
        if (study->devices->len == 1 && *(char *)study->devices->pdata[0])
            sheet_note(sheet, "Device: %s", (char *)study->devices->pdata[0]);
        Drawn drawn = {name, figures[i].summary, sheet->has_values ? NULL : figures[i].needs};
        g_array_append_val(all, drawn);
        if (!drawn.missing &&
            !(sheet_write(sheet, folder, name, error) && gnuplot_copy_script(name, folder, error) &&
              gnuplot_render(name, folder, svg_only, error)))
            return NULL;
    }
    return g_steal_pointer(&all);
}
