#include "harness/cli/commands.h"
#include "harness/cli/options.h"
#include "harness/common/catalog.h"
#include "harness/common/table.h"

#include <stdio.h>
#include <string.h>

static char *preset_names(const FbWorkload *workload) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; fb_workload_preset_name(workload, i); i++)
        g_string_append_printf(names, "%s%s", i ? "," : "", fb_workload_preset_name(workload, i));
    return g_string_free(names, FALSE);
}

static void add_workload(Table *table, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    table_take(table, catalog_name(path));
    table_take(table, g_path_get_basename(folder));

    g_autoptr(FbError) error = NULL;
    g_autoptr(FbWorkload) workload = fb_workload_load_file(path, &error);
    if (workload) {
        table_take(table, preset_names(workload));
        table_add(table, "%s", fb_workload_description(workload));
    } else {
        table_add(table, "-");
        table_add(table, "%.*s", (int)strcspn(error->message, "\n"), error->message);
    }
}

static void print_strategies(void) {
    g_autoptr(Table) table = table_new("strategy|description");
    for (size_t i = 0; fb_strategy_name(i); i++) {
        table_add(table, "%s", fb_strategy_name(i));
        table_add(table, "%s", fb_strategy_summary(i));
    }
    table_print(table, "");
}

bool command_list(char **argv, FbError **error) {
    const Syntax syntax = {.operands = "[FILE|DIR|NAME]...",
                           .summary =
                               "Lists workloads, by default the whole suite, and the fusion strategies.",
                           .epilogue = "FUSEBENCH_WORKLOADS names another folder as the suite.",
                           .max_operands = G_MAXINT};
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &syntax, argv, error))
        return false;
    g_autoptr(GPtrArray) paths = catalog_find(arguments.operands, error);
    if (!paths)
        return false;

    g_autoptr(Table) table = table_new("workload|family|presets|description");
    for (guint i = 0; i < paths->len; i++)
        add_workload(table, paths->pdata[i]);
    table_print(table, "");
    putchar('\n');
    print_strategies();
    return true;
}
