/* A program's kernels as one text, after the definitions that they need. */
#include "fusion/emit/program.h"

#include "backends/device.h"

#include "lanes.cl.h"
#include "numbers.cl.h"
#include "threads.cl.h"
#include "vector_math.cl.h"

static void append_kernels(GString *text, const FbProgramCode *program, bool stages) {
    FB_EACH (FbKernelCode, code, program->kernels)
        if ((code->stage != NULL) == stages)
            g_string_append_printf(text, "\n%s", code->text);
}

static void append_list_runner(GString *text, const FbProgramCode *program) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    FB_EACH (FbKernelCode, code, program->kernels)
        if (!code->stage)
            g_ptr_array_add(entries, (char *)code->name);
    g_autofree char *runner = fb_list_runner_source((const char **)entries->pdata, entries->len);
    g_string_append(text, runner);
}

char *fb_unit_source(const FbProgramCode *program, FbDialect dialect, FbUnit unit) {
    GString *text = g_string_new(fb_dialect_prelude(dialect));
    g_string_append_printf(text, "\n%s%s", dialect == FB_DIALECT_CUDA ? "#define FB_CUDA\n" : "", numbers_cl);
    if (program->target->core.has_narrow_divider)
        g_string_append(text, "#define FB_NARROW_DIVIDER\n");
    if (program->target->is_gpu)
        g_string_append_printf(text, "\n%s", threads_cl);
    else
        g_string_append_printf(text, "\n#define FB_WIDTH %d\n%s\n%s", program->target->vector_width, lanes_cl,
                               vector_math_cl);
    if (unit == FB_UNIT_LISTED)
        g_string_append(text, "#define FB_LISTED\n");
    append_kernels(text, program, false);
    if (unit == FB_UNIT_LISTED)
        append_list_runner(text, program);
    /* Stages go last, so that what their bodies define reaches no generated kernel. */
    g_autoptr(GString) stages = g_string_new(NULL);
    if (unit == FB_UNIT_ALL)
        append_kernels(stages, program, true);
    g_autofree char *adapted = fb_dialect_adapt(dialect, stages->str);
    return g_string_free(g_string_append(text, adapted), false);
}
