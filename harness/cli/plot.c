#include "harness/cli/commands.h"
#include "harness/cli/options.h"
#include "harness/common/files.h"
#include "harness/results/figures.h"
#include "harness/results/results.h"

#include <stdio.h>

static bool has_baseline(const GPtrArray *groups, const char *label) {
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        if (g_str_equal(group_entry(group, group->baseline)->label, label))
            return true;
    }
    return false;
}

bool command_plot(char **argv, FbError **error) {
    g_autofree char *folder = NULL;
    g_autofree char *baseline = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, OPTION_TEXT, &folder, "The folder for the figures (default: figures)", "DIR"},
        {"baseline", 0, 0, OPTION_TEXT, &baseline, "What speedups are against (default: as in `bench`)",
         "F/R/U"},
        {0},
    };
    const Syntax syntax = {.operands = "RESULTS",
                           .summary =
                               "Draws the speedups and the time breakdown of a results file with gnuplot.",
                           .epilogue = "Each figure comes as SVG, PDF and PNG, with its data and its script.",
                           .min_operands = 1,
                           .max_operands = 1,
                           .entries = entries};
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &syntax, argv, error))
        return false;
    if (folder && !*folder)
        return fb_fail(error, FB_ERROR_USAGE, "-o needs a folder's name");
    const char *path = arguments.operands[0];
    g_autoptr(json_t) results = results_read(path, error);
    if (!results)
        return false;

    const json_t *context = json_object_get(results, "context");
    g_autoptr(GPtrArray) groups = comparison_new(json_object_get(results, "cases"),
                                                 baseline ? baseline : json_text_at(context, "baseline"));
    if (baseline && !has_baseline(groups, baseline))
        return fb_fail(error, FB_ERROR_USAGE, "--baseline %s: no case in %s has that FUSION/REORDER/REUSE",
                       baseline, path);

    g_autofree char *scripts = shipped_path("plots");
    if (!folder)
        folder = g_strdup("figures");
    if (!figures_draw(groups, json_text_at(context, "device"), scripts, folder, error))
        return false;
    for (size_t i = 0; figure_name(i); i++) {
        g_autofree char *stem = g_build_filename(folder, figure_name(i), NULL);
        printf("%s.png, .svg and .pdf\n", stem);
    }
    return true;
}
