/* A stage as text for people. */
#include "backends/stage_object.h"

#include <inttypes.h>

static void append_parameter(GString *text, const FbStage *stage, unsigned index) {
    const FbStageBinding *binding = fb_stage_binding(stage, index);
    const FbStageSide *side = fb_stage_side(binding);
    const char *role = !binding->output.is_bound ? "input" : binding->input.is_bound ? "in place" : "output";
    g_string_append_printf(text, "  %-8s %s: %s", role, fb_stage_parameter(stage, index)->name,
                           fb_scalar_name(side->type));
    if (!side->is_scalar)
        g_string_append_printf(text, "[%zu], %s", side->count,
                               side->mirror->is_zero_copy ? "zero-copy" : "copied");
    g_string_append_c(text, '\n');
}

static void append_sizes(GString *text, const char *title, const int64_t *sizes, int rank) {
    g_string_append_printf(text, "  %s [", title);
    for (int d = 0; d < rank; d++)
        g_string_append_printf(text, "%s%" PRId64, d ? ", " : "", sizes[d]);
    g_string_append(text, "]\n");
}

static void append_config(GString *text, const FbStageConfig *config) {
    if (!config->rank) {
        g_string_append(text, "  none yet\n");
        return;
    }
    append_sizes(text, "range", config->range, config->rank);
    if (fb_stage_local_size(config))
        append_sizes(text, "local", config->local, config->rank);
    else
        g_string_append(text, "  local chosen by the library\n");
    g_string_append_printf(text, "  %s math\n", config->fast_math ? "fast" : "exact");
}

char *fb_stage_summary(const FbStage *stage) {
    const FbDeviceInfo *info = &stage->device->info;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Stage %s on %s (%s)\nParameters:\n", stage->name, info->id, info->name);
    for (unsigned i = 0; i < stage->bindings->len; i++)
        append_parameter(text, stage, i);
    g_string_append(text, "Configuration:\n");
    append_config(text, &stage->config);
    FbStageSource source = fb_stage_source(stage);
    g_autofree char *kernel_text = fb_stage_kernel_text(&source, stage->kernel_name);
    g_string_append_printf(text, "Kernel:\n%s", kernel_text);
    return g_string_free(text, false);
}
