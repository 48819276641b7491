/* From a program to a plan, by way of a strategy. */
#ifndef FB_PLANNER_H
#define FB_PLANNER_H

#include "fusion/plan/plan.h"

typedef struct FbPlanner FbPlanner;
typedef struct FbStrategy FbStrategy;

struct FbStrategy {
    const char *name, *summary;
    /* Optional. How many rounds of a host loop should share a launch, or FB_WHOLE_LOOP. */
    int (*choose_steps)(FbPlanner *planner, const FbNode *loop);
    /* Optional. Merges the clusters of one region. */
    void (*propose)(FbDraft *draft);
};

/* The modelled time of one round at so many steps a launch; at 1, as the strategy would group the body. */
FbVerdict fb_judge_steps(FbPlanner *planner, const FbNode *loop, int steps);

/* Fills in the plan, and returns the function with its loops as the plan has them. */
FbFunction *fb_make_plan(FbFunction *function, const FbStrategy *strategy, const FbTarget *target,
                         FbPlan *plan, FbError **error);

#endif
