/* The steps of a translation, in order. */
#include "fusion/pipeline/translation.h"

#include "backends/interrupt.h"
#include "fusion/ir/clone.h"
#include "fusion/pipeline/generate.h"
#include "fusion/plan/plan_file.h"
#include "fusion/plan/planner.h"
#include "fusion/plan/structure.h"
#include "fusion/runtime/clock.h"

#include <string.h>

static bool gives_plan(const FbOptions *options, const FbSettings *settings) {
    return options->plan || settings->is_plan_file;
}

/* Fills in the plan, and returns the function with its loops as the plan has them. */
static FbFunction *plan(FbTranslation *t, const FbOptions *options, FbError **error) {
    if (!gives_plan(options, t->settings))
        return fb_make_plan(t->reordered, &t->target, options->search_seconds, &t->plan, error);
    bool is_read = options->plan
                       ? fb_plan_parse(&t->plan, "plan", options->plan, strlen(options->plan), error)
                       : fb_plan_load(&t->plan, t->settings->file, error);
    return is_read ? fb_apply_loop_plan(t->reordered, &t->plan, error) : NULL;
}

/* Each repair leaves the plan with less to go wrong, so this ends. */
static bool check_and_repair(FbTranslation *t, FbError **error) {
    while (t->function) {
        FbFlaws flaws = {0};
        t->regions = (FbRegionPlans){0};
        if (!fb_check_plan(&t->plan, t->function, &t->target, &t->regions, &flaws, error))
            return false;
        if (!flaws.count)
            return true;
        fb_repair_plan(&t->plan, &flaws, &t->target);
        fb_function_free(t->function);
        t->function = fb_apply_loop_plan(t->reordered, &t->plan, error);
    }
    return false;
}

static void log_step(GString *log, const char *step, const FbFunction *function) {
    g_autofree char *text = log ? fb_print_function(function) : NULL;
    if (log)
        g_string_append_printf(log, "# The program, after %s\n%s\n", step, text);
}

static FbTranslation *plan_program(const FbFunction *lowered, bool recasts, const FbOptions *options,
                                   FbSettings *settings, const FbTarget *target, GString *log,
                                   FbError **error) {
    g_autoptr(FbTranslation) t = g_new0(FbTranslation, 1);
    t->target = *target;
    t->plan.settings = t->settings = fb_settings_share(settings);
    t->plan.arena = fb_arena_new();
    t->plan.structure = fb_structure_hash(t->plan.arena, lowered);
    t->reordered = recasts ? fb_recast(lowered) : fb_clone_function(lowered, NULL, NULL);
    fb_skip_zero_sums(t->reordered);
    fb_combine_window_rows(t->reordered);
    fb_prune(t->reordered);
    log_step(log, recasts ? "recasting" : "undoing that for the plan's sake", t->reordered);
    fb_reorder_jobs(t->reordered, options->reorder);
    log_step(log, "job reordering", t->reordered);
    if (!fb_verify(t->reordered, "job reordering", error))
        return NULL;
    t->function = plan(t, options, error);
    return check_and_repair(t, error) ? g_steal_pointer(&t) : NULL;
}

/* Recasting opens more plans than it closes. One that it does close is followed in the program as written. */
static FbTranslation *plan_either_way(const FbFunction *lowered, const FbOptions *options,
                                      FbSettings *settings, const FbTarget *target, GString *log,
                                      FbError **error) {
    FbTranslation *recast = plan_program(lowered, true, options, settings, target, log, error);
    if (!gives_plan(options, settings) || (recast && !recast->plan.warnings.count))
        return recast;
    gsize logged = log ? log->len : 0;
    g_autoptr(FbTranslation) written = plan_program(lowered, false, options, settings, target, log, NULL);
    if (!written || (recast && written->plan.warnings.count)) {
        if (log)
            g_string_truncate(log, logged);
        return recast;
    }
    fb_translation_free(recast);
    if (error)
        g_clear_pointer(error, fb_error_free);
    return g_steal_pointer(&written);
}

FbTranslation *fb_translate(const FbFunction *lowered, const FbSource *source, const FbOptions *options,
                            const FbTarget *target, GString *log, FbError **error) {
    g_autoptr(FbSettings) settings = options->plan ? NULL : fb_settings_new(options->fusion, error);
    return options->plan || settings
               ? fb_translate_with(lowered, source, options, settings, target, log, error)
               : NULL;
}

FbTranslation *fb_translate_with(const FbFunction *lowered, const FbSource *source, const FbOptions *options,
                                 FbSettings *settings, const FbTarget *target, GString *log,
                                 FbError **error) {
    double start = fb_now_ms();
    log_step(log, "lowering", lowered);
    g_autoptr(FbTranslation) t = plan_either_way(lowered, options, settings, target, log, error);
    if (!t || !fb_may_go_on(error))
        return NULL;
    fb_pin_untiled(&t->plan, &t->regions);
    fb_warn_of_unfollowed_pins(&t->plan, &t->regions);
    log_step(log, "loop fusion", t->function);
    t->plan_ms = fb_now_ms() - start;

    t->code = fb_generate(t->function, &t->regions, &t->target, source, log, error);
    if (!t->code)
        return NULL;
    log_step(log, "code generation", t->function);
    t->timeline = fb_plan_lifetimes(t->function);
    t->total_ms = fb_now_ms() - start;
    return g_steal_pointer(&t);
}

void fb_translation_free(FbTranslation *translation) {
    if (!translation)
        return;
    fb_arena_free(translation->plan.arena);
    fb_settings_free(translation->settings);
    fb_function_free(translation->function);
    fb_function_free(translation->reordered);
    g_free(translation);
}
