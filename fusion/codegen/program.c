#include "fusion/codegen/kernel.h"

#include "lanes.cl.h"
#include "vector_math.cl.h"

static void (*const generators[])(FbGenerator *generator, const FbLayout *layout) = {
    [FB_FORM_SWEEP] = fb_generate_sweep,   [FB_FORM_TILES] = fb_generate_tiles,
    [FB_FORM_ROWS] = fb_generate_rows,     [FB_FORM_SCAN] = fb_generate_scan,
    [FB_FORM_SELECT] = fb_generate_select, [FB_FORM_SORT] = fb_generate_sort,
    [FB_FORM_STAGE] = fb_generate_stage,
};

static void generate_region(FbGenerator *generator, const FbRegionPlan *plan) {
    FbRegion *region = plan->draft->graph->region;
    FbBuilder host = fb_builder_start(generator->function, region);
    generator->host = &host;
    region->nodes = (FbNodes){0};
    for (int i = 0; i < plan->steps.count && !generator->error; i++) {
        const FbStep *step = &plan->steps.at[i];
        FbNode *node = step->cluster->group.members.at[0].vertex->node;
        host.place = node->place;
        if (step->layout)
            generators[step->layout->form](generator, step->layout);
        else
            fb_append(&host, node);
    }
    generator->host = NULL;
    fb_builder_finish(&host);
}

static bool faults_in_block(FbNode *node, void *data) {
    (void)data;
    return node->parent->in_block && fb_can_fault(node);
}

FbProgramCode *fb_generate(FbFunction *function, const FbRegionPlans *regions, const FbTarget *target,
                           const FbSource *source, FbError **error) {
    g_autoptr(GHashTable) kernels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree FbValue **copies = g_new0(FbValue *, function->value_count + 1);
    FbGenerator generator = {.function = function,
                             .target = target,
                             .source = source,
                             .program = FB_NEW(function->arena, FbProgramCode, 1),
                             .kernels = kernels,
                             .copies = copies,
                             .may_fault = fb_find_node(function->body, faults_in_block, NULL)};
    generator.program->target = target;
    FB_EACH (FbRegionPlan, region, *regions)
        generate_region(&generator, region);
    if (!generator.error && fb_verify(function, "code generation", &generator.error))
        return generator.program;
    fb_fail(error, generator.error->status, "%s", generator.error->message);
    fb_error_free(generator.error);
    return NULL;
}

char *fb_unit_source(const FbProgramCode *program, FbDialect dialect, FbUnit unit) {
    GString *text = g_string_new(fb_dialect_prelude(dialect));
    if (!program->target->gpu_schedule)
        g_string_append_printf(text, "\n#define FB_WIDTH %d\n%s\n%s", program->target->vector_width, lanes_cl,
                               vector_math_cl);
    /* Stages go last, so that what their bodies define reaches no generated kernel. */
    for (int stages = 0; stages < 2; stages++)
        FB_EACH (FbKernelCode, code, program->kernels)
            if ((code->stage != NULL) == stages && (unit == FB_UNIT_ALL || !stages))
                g_string_append_printf(text, "\n%s", code->text);
    return g_string_free(text, false);
}
