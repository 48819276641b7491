/* The translator, from a lowered program to host code and kernels. */
#ifndef FB_TRANSLATION_H
#define FB_TRANSLATION_H

#include "fusion/codegen/program.h"
#include "fusion/plan/lifetimes.h"

typedef struct {
    FbTarget target;
    FbPlan plan;
    FbFunction *reordered, *function; /* Before and after the plan was applied. */
    FbRegionPlans regions;
    FbProgramCode *code;
    FbTimeline *timeline;
    double plan_ms, total_ms;
} FbTranslation;

/* `lowered` and `source` must outlive the result. */
FbTranslation *fb_translate(const FbFunction *lowered, const FbSource *source, const FbOptions *options,
                            const FbTarget *target, FbError **error);
void fb_translation_free(FbTranslation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbTranslation, fb_translation_free)

#endif
