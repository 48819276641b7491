#include "harness/results/merge.h"
#include "harness/cli/commands.h"
#include "harness/cli/options.h"
#include "harness/results/results.h"

#include <stdio.h>

bool command_merge(char **argv, FbError **error) {
    g_autofree char *output = NULL;
    gboolean force = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, OPTION_TEXT, &output, "The merged results file", "FILE"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace that file if it exists", NULL},
        {0},
    };
    const Syntax syntax = {.operands = "RESULTS...",
                           .summary = "Joins results files, such as those of shards or of several devices.",
                           .epilogue = "Two different measurements of one case on one device are refused.",
                           .min_operands = 1,
                           .max_operands = G_MAXINT,
                           .entries = entries};
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &syntax, argv, error))
        return false;
    if (!output)
        return fb_fail(error, FB_ERROR_USAGE, "-o FILE is missing");
    g_autoptr(json_t) merged = merge_results(arguments.operands, error);
    if (!merged || !results_check_target(output, force, error) || !results_write(merged, output, error))
        return false;
    printf("%zu cases are in %s\n", json_array_size(json_object_get(merged, "cases")), output);
    g_autofree char *missing = merge_missing_shards(merged);
    if (*missing)
        fprintf(stderr, "fusebench: warning: these shards are missing or unfinished: %s\n", missing);
    return true;
}
