#include "fusion/api/objects.h"

char *fb_executable_explain(const FbExecutable *executable, FbExplainFormat format) {
    (void)format;
    GString *text = g_string_new(NULL);
    FB_EACH (FbLaunch, launch, executable->translation->code->launches) {
        g_string_append_printf(text, "%s lanes %d size %d ms %.2f:", launch->code->name,
                               launch->layout->lanes, launch->layout->size,
                               fb_layout_ms(launch->layout, &executable->translation->target));
        for (int i = 0; i < launch->layout->parts.count; i++)
            g_string_append_printf(text, " %d%s", launch->layout->parts.at[i].vertex->node->id,
                                   launch->layout->parts.at[i].placement > FB_PLACE_INLINE ? "*" : "");
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}
