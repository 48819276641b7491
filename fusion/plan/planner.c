#include "fusion/plan/planner.h"

struct FbPlanner {
    FbFunction *function;
    const FbStrategy *strategy;
    const FbTarget *target;
    FbPlan *plan;
    FbVerdict *verdicts[FB_MOST_STEPS + 1]; /* By steps, with the whole loop at 0, and then by loop number. */
};

/* Every loop that can take `steps` is tried in one copy of the program, so that many loops cost no more. */
typedef struct {
    FbPlanner *planner;
    FbPlan plan;
    int steps;
    FbVerdict *verdicts;
} Trial;

static bool add_to_trial(FbRegion *region, void *data) {
    Trial *trial = data;
    const FbNode *loop = region->owner;
    if (loop && loop->kind == FB_NODE_LOOP && !fb_loop_refusal(loop, trial->steps))
        FB_PUSH(trial->plan.arena, trial->plan.loops, ((FbPlanLoop){loop->id, trial->steps}));
    return true;
}

static void judge_blocked(const Trial *trial, FbRegion *region) {
    FbDraft *draft =
        fb_draft_new(trial->plan.arena, fb_graph_new(trial->plan.arena, region), trial->planner->target);
    FbClusters all = {0};
    FB_EACH (FbVertex, vertex, draft->graph->operations)
        FB_PUSH(trial->plan.arena, all, fb_home(draft, vertex));
    FbVerdict verdict = all.count ? fb_judge_merge(draft, all.at, all.count) : (FbVerdict){0};
    FbVerdict *known = &trial->verdicts[region->owner->id];
    /* The shorter last launch must be legal too, but its time does not stand for the rest. */
    if (verdict.refusal)
        *known = (FbVerdict){.refusal = verdict.refusal};
    else if (!known->refusal && known->ms == 0)
        known->ms = verdict.ms / (double)region->owner->immediate[0];
}

static void judge_whole(const Trial *trial, FbRegion *region) {
    FbDraft *draft =
        fb_draft_new(trial->plan.arena, fb_graph_new(trial->plan.arena, region), trial->planner->target);
    FB_EACH (FbVertex, vertex, draft->graph->operations) {
        FbVerdict *known = &trial->verdicts[vertex->node->id];
        known->ms = fb_home(draft, vertex)->ms;
        if (fb_settle_cluster(draft, fb_home(draft, vertex))->is_oversized)
            known->refusal = "the kernel would be too large, or have too many arguments";
    }
}

static bool judge_region(FbRegion *region, void *data) {
    const Trial *trial = data;
    if (trial->steps == FB_WHOLE_LOOP)
        judge_whole(trial, region);
    else if (fb_is_blocked(&trial->plan, region))
        judge_blocked(trial, region);
    return true;
}

static FbVerdict *try_steps(FbPlanner *planner, int steps) {
    g_autoptr(FbArena) arena = fb_arena_new();
    Trial trial = {planner,
                   {.arena = arena},
                   steps,
                   FB_NEW(planner->plan->arena, FbVerdict, planner->function->last_id + 1)};
    fb_each_host_region(planner->function->body, add_to_trial, &trial);
    g_autoptr(FbFunction) copy = fb_apply_loop_plan(planner->function, &trial.plan, NULL);
    if (copy)
        fb_each_host_region(copy->body, judge_region, &trial);
    return trial.verdicts;
}

static FbDraft *propose(const FbPlanner *planner, FbArena *arena, FbRegion *region) {
    FbDraft *draft = fb_draft_new(arena, fb_graph_new(arena, region), planner->target);
    if (planner->strategy->propose)
        planner->strategy->propose(draft);
    return draft;
}

FbVerdict fb_judge_steps(FbPlanner *planner, const FbNode *loop, int steps) {
    FbVerdict verdict = {.refusal = fb_loop_refusal(loop, steps)};
    if (verdict.refusal)
        return verdict;
    if (steps == 1) {
        g_autoptr(FbArena) arena = fb_arena_new();
        const FbDraft *draft = propose(planner, arena, loop->regions[0]);
        for (int position = 0; position < draft->graph->vertices.count; position++)
            verdict.ms += draft->order[position] ? draft->order[position]->ms : 0;
        return verdict;
    }
    FbVerdict **verdicts = &planner->verdicts[MAX(steps, 0)];
    if (!*verdicts)
        *verdicts = try_steps(planner, steps);
    verdict = (*verdicts)[loop->id];
    verdict.ms /= steps == FB_WHOLE_LOOP ? MAX(1, fb_loop_trips(loop)) : 1;
    return verdict;
}

static void plan_loops(FbPlanner *planner, const FbRegion *region) {
    FB_EACH (FbNode, node, region->nodes) {
        int steps = node->kind == FB_NODE_LOOP ? planner->strategy->choose_steps(planner, node) : 1;
        if (steps != 1)
            FB_PUSH(planner->plan->arena, planner->plan->loops, ((FbPlanLoop){node->id, steps}));
        for (int i = 0; steps == 1 && i < 2 && node->regions[i] && !fb_is_operation(node); i++)
            plan_loops(planner, node->regions[i]);
    }
}

/* The checker makes one kernel of a blocked loop anyway. Naming it gives its tiles a place in the plan. */
static void name_blocked_group(FbPlan *plan, const FbRegion *region) {
    FbPlanGroup group = {0};
    FB_EACH (FbNode, node, region->nodes) {
        if (!fb_is_operation(node))
            continue;
        if (group.members.count && node->id <= group.members.at[group.members.count - 1].id)
            break;
        FB_PUSH(plan->arena, group.members, (FbPlanMember){.id = node->id});
    }
    const FbPlanGroup *last = plan->groups.count ? &plan->groups.at[plan->groups.count - 1] : NULL;
    if (group.members.count && !(last && last->members.at[0].id == group.members.at[0].id))
        FB_PUSH(plan->arena, plan->groups, group);
}

static bool plan_region(FbRegion *region, void *data) {
    const FbPlanner *planner = data;
    g_autoptr(FbArena) arena = fb_arena_new();
    if (fb_is_blocked(planner->plan, region))
        name_blocked_group(planner->plan, region);
    else
        fb_plan_add_draft(planner->plan, propose(planner, arena, region));
    return true;
}

FbFunction *fb_make_plan(FbFunction *function, const FbStrategy *strategy, const FbTarget *target,
                         FbPlan *plan, FbError **error) {
    FbPlanner planner = {.function = function, .strategy = strategy, .target = target, .plan = plan};
    if (strategy->choose_steps)
        plan_loops(&planner, function->body);
    FbFunction *planned = fb_apply_loop_plan(function, plan, error);
    if (planned)
        fb_each_host_region(planned->body, plan_region, &planner);
    return planned;
}
