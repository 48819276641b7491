/* Takes a strategy through a program: its host loops first, and then each stretch of host code. */
#include "fusion/plan/planner.h"

#include "fusion/plan/proposal.h"

#include <string.h>

typedef struct {
    FbSession session;
    FbFunction *function;
    FbPlan *plan;
    FbVerdict *verdicts[FB_MOST_STEPS + 1]; /* By steps, with the whole loop at 0, and then by loop number. */
    FbHostLoop **loops;                     /* By number. */
} Planner;

struct FbHostLoop {
    Planner *planner;
    const FbNode *node;
    int64_t tile[FB_MAX_RANK];
};

/* Every loop that can take `steps` is tried in one copy of the program, so that many loops cost no more. */
typedef struct {
    Planner *planner;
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

static void judge_rounds(const Trial *trial, FbRegion *region) {
    FbDraft *draft = fb_draft_new(trial->plan.arena, fb_graph_new(trial->plan.arena, region),
                                  trial->planner->session.target);
    draft->off = trial->planner->session.settings->off_in_loops;
    FbGroups all = {0};
    FB_EACH (FbVertex, vertex, draft->graph->operations)
        FB_PUSH(trial->plan.arena, all, fb_home(draft, vertex));
    FbVerdict verdict = all.count ? fb_judge_merge(draft, all.at, all.count) : (FbVerdict){0};
    FbVerdict *known = &trial->verdicts[region->owner->id];
    double steps = (double)region->owner->loop.step;
    /* The shorter last launch must be legal too, but its time does not stand for the rest. */
    if (verdict.refusal)
        *known = (FbVerdict){.refusal = verdict.refusal};
    else if (!known->refusal && known->ms == 0)
        *known = (FbVerdict){.ms = verdict.ms / steps, .bytes = verdict.bytes / steps};
}

static void judge_whole(const Trial *trial, FbRegion *region) {
    FbDraft *draft = fb_draft_new(trial->plan.arena, fb_graph_new(trial->plan.arena, region),
                                  trial->planner->session.target);
    FB_EACH (FbVertex, vertex, draft->graph->operations) {
        FbVerdict *known = &trial->verdicts[vertex->node->id];
        known->ms = fb_home(draft, vertex)->ms;
        known->bytes = fb_home(draft, vertex)->bytes;
        if (fb_settle_group(draft, fb_home(draft, vertex))->layout->is_oversized)
            known->refusal = "the kernel would be too large, or have too many arguments";
    }
}

static bool judge_region(FbRegion *region, void *data) {
    const Trial *trial = data;
    if (trial->steps == FB_WHOLE_LOOP)
        judge_whole(trial, region);
    else if (fb_takes_several_rounds(&trial->plan, region))
        judge_rounds(trial, region);
    return true;
}

static FbVerdict *try_steps(Planner *planner, int steps) {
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

FbHostLoopInfo fb_host_loop_info(const FbHostLoop *loop) {
    const FbNode *node = loop->node;
    return (FbHostLoopInfo){node->id, node->place.line, fb_loop_trips(node),
                            fb_loop_refusal(node, FB_WHOLE_LOOP), fb_loop_refusal(node, 2)};
}

static FbOutcome judge_round(Planner *planner, const FbNode *loop) {
    g_autoptr(FbArena) arena = fb_arena_new();
    const FbDraft *draft = fb_propose(&planner->session, arena, loop->regions[0], NULL);
    FbOutcome round = {.culprit = -1};
    for (int position = 0; position < draft->graph->vertices.count; position++) {
        const FbGroup *group = draft->order[position];
        round.ms += group ? group->ms : 0;
        round.bytes += group ? group->bytes : 0;
    }
    return round;
}

FbOutcome fb_ask_steps(FbHostLoop *loop, int steps) {
    Planner *planner = loop->planner;
    const char *refusal = fb_loop_refusal(loop->node, steps);
    if (refusal)
        return (FbOutcome){.refusal = refusal, .culprit = -1};
    if (steps == 1)
        return judge_round(planner, loop->node);
    FbVerdict **verdicts = &planner->verdicts[MAX(steps, 0)];
    if (!*verdicts)
        *verdicts = try_steps(planner, steps);
    FbVerdict verdict = (*verdicts)[loop->node->id];
    double rounds = steps == FB_WHOLE_LOOP ? MAX(1, fb_loop_trips(loop->node)) : 1;
    return (FbOutcome){verdict.refusal, -1, verdict.ms / rounds, verdict.bytes / rounds, verdict.repeated};
}

bool fb_set_loop_tile(FbHostLoop *loop, const int64_t *lengths, int rank) {
    return fb_session_read_tile(&loop->planner->session, __func__, lengths, rank, loop->tile);
}

double fb_loop_parameter(FbHostLoop *loop, const char *name) {
    return fb_session_parameter(&loop->planner->session, __func__, name);
}

int fb_best_steps(FbHostLoop *loop, int most_steps, double least_gain) {
    /* Inside the kernel a loop does the same arithmetic, and touches memory once. */
    if (!fb_ask_steps(loop, FB_WHOLE_LOOP).refusal)
        return FB_WHOLE_LOOP;
    FbHostLoopInfo about = fb_host_loop_info(loop);
    if (about.why_not_several)
        return 1;
    int best = 1;
    double best_ms = fb_ask_steps(loop, 1).ms;
    for (int steps = 2; steps <= MIN(most_steps, about.rounds); steps *= 2) {
        FbOutcome round = fb_ask_steps(loop, steps);
        bool gains = !round.refusal && round.ms <= (1 - least_gain) * best_ms;
        /* Two rounds may save nothing where four do: a leapfrog's two must both be stored. */
        if (round.refusal || (!gains && steps > 2))
            break;
        best = gains ? steps : best;
        best_ms = gains ? round.ms : best_ms;
    }
    return best;
}

static int choose_steps(Planner *planner, const FbNode *node) {
    const FbSettings *settings = planner->session.settings;
    FbHostLoop *loop = planner->loops[node->id] = FB_NEW(planner->plan->arena, FbHostLoop, 1);
    *loop = (FbHostLoop){.planner = planner, .node = node};
    int steps = settings->supplied & FB_TECHNIQUE_LOOPS
                    ? fb_best_steps(loop, FB_MOST_STEPS, FB_USUAL_STEPS_GAIN)
                    : settings->strategy.choose_steps(loop, settings->strategy.data);
    const char *refusal = fb_loop_refusal(node, steps);
    if (refusal)
        fb_session_fail(&planner->session, "choose_steps: illegal: loop %d (line %d): %s", node->id,
                        node->place.line, refusal);
    return refusal ? 1 : steps;
}

static void plan_loops(Planner *planner, const FbRegion *region) {
    FB_EACH (FbNode, node, region->nodes) {
        int steps = node->kind == FB_NODE_LOOP ? choose_steps(planner, node) : 1;
        if (steps != 1)
            FB_PUSH(planner->plan->arena, planner->plan->loops, ((FbPlanLoop){node->id, steps}));
        for (int i = 0; steps == 1 && i < 2 && node->regions[i] && !fb_is_operation(node); i++)
            plan_loops(planner, node->regions[i]);
    }
}

/* The checker makes one kernel of several rounds anyway. Naming it gives its tiles a place in the plan. */
static void name_rounds_group(FbPlan *plan, const FbRegion *region, const FbHostLoop *loop) {
    FbPlanGroup group = {0};
    memcpy(group.pins.tile, loop->tile, sizeof loop->tile);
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
    Planner *planner = data;
    g_autoptr(FbArena) arena = fb_arena_new();
    if (fb_takes_several_rounds(planner->plan, region))
        name_rounds_group(planner->plan, region, planner->loops[region->owner->id]);
    else
        fb_plan_add_draft(planner->plan, fb_propose(&planner->session, arena, region, planner->plan));
    return !planner->session.mistake;
}

FbFunction *fb_make_plan(FbFunction *function, const FbTarget *target, double seconds, FbPlan *plan,
                         FbError **error) {
    Planner planner = {.session = {plan->settings, target, g_get_monotonic_time(), seconds, NULL},
                       .function = function,
                       .plan = plan,
                       .loops = FB_NEW(plan->arena, FbHostLoop *, function->last_id + 1)};
    if (!(plan->settings->off & FB_TECHNIQUE_LOOPS))
        plan_loops(&planner, function->body);
    g_autoptr(FbFunction) planned = fb_apply_loop_plan(function, plan, error);
    if (planned)
        fb_each_host_region(planned->body, plan_region, &planner);
    g_autoptr(FbError) mistake = planner.session.mistake;
    if (!mistake)
        return g_steal_pointer(&planned);
    fb_fail(error, mistake->status, "%s", mistake->message);
    return NULL;
}
