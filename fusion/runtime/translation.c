#include "fusion/runtime/translation.h"

#include "fusion/ir/clone.h"
#include "fusion/runtime/pool.h"
#include "fusion/strategies/strategies.h"

FbTranslation *fb_translate(const FbFunction *lowered, const FbSource *source, const FbOptions *options,
                            const FbTarget *target, FbError **error) {
    double start = fb_now_ms();
    g_autoptr(FbTranslation) t = g_new0(FbTranslation, 1);
    t->target = *target;
    t->plan.arena = fb_arena_new();
    const FbStrategy *strategy = fb_find_strategy(options->fusion ? options->fusion : "auto", error);
    if (!strategy)
        return NULL;

    t->reordered = fb_clone_function(lowered, NULL, NULL);
    fb_prune(t->reordered);
    fb_reorder_jobs(t->reordered, options->reorder);
    t->function = fb_make_plan(t->reordered, strategy, &t->target, &t->plan, error);
    if (!t->function || !fb_check_plan(&t->plan, t->function, &t->target, &t->regions, error))
        return NULL;
    t->plan_ms = fb_now_ms() - start;

    t->code = fb_generate(t->function, &t->regions, &t->target, source, error);
    if (!t->code)
        return NULL;
    t->timeline = fb_plan_lifetimes(t->function);
    t->total_ms = fb_now_ms() - start;
    return g_steal_pointer(&t);
}

void fb_translation_free(FbTranslation *translation) {
    if (!translation)
        return;
    fb_arena_free(translation->plan.arena);
    fb_function_free(translation->function);
    fb_function_free(translation->reordered);
    g_free(translation);
}
