/* The checker: turns a plan's numbers into groups, orders them, and lays each out. */
#include "fusion/plan/plan.h"
#include "fusion/plan/proposal.h"
#include "fusion/plan/techniques.h"

typedef struct {
    const FbPlan *plan;
    const FbTarget *target;
    FbRegionPlans *regions;
    GHashTable *planned; /* By operation number: a list of the plan's groups that name it. */
    FbFlaws *flaws;
    FbError **error;
} Checker;

static bool refuse(const Checker *checker, const FbVertex *vertex, const char *reason) {
    g_autofree char *refusal = fb_describe_refusal(vertex, reason);
    return fb_fail(checker->error, FB_ERROR_PLAN, "illegal plan: %s", refusal);
}

static void join(FbDraft *draft, FbGroup *group, FbMember member) {
    if (group->members.count && fb_has_member(group, member.vertex))
        return;
    FB_PUSH(draft->arena, group->members, member);
    FB_PUSH(draft->arena, draft->holders[member.vertex->index], group);
}

static FbGroup *group_for(FbDraft *draft, GHashTable *by_key, GPtrArray *all, const void *key) {
    FbGroup *group = g_hash_table_lookup(by_key, key);
    if (!group) {
        group = FB_NEW(draft->arena, FbGroup, 1);
        group->number = -1;
        g_hash_table_insert(by_key, (gpointer)key, group);
        g_ptr_array_add(all, group);
    }
    return group;
}

static GPtrArray *form_groups(const Checker *checker, FbDraft *draft) {
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    bool is_one_kernel = fb_takes_several_rounds(checker->plan, draft->graph->region);
    FB_EACH (FbVertex, vertex, draft->graph->vertices) {
        int id = vertex->is_operation ? vertex->node->id : 0;
        const GSList *naming = g_hash_table_lookup(checker->planned, GINT_TO_POINTER(id));
        const void *only_key = is_one_kernel && id ? (const void *)draft : naming ? NULL : vertex;
        for (; naming; naming = naming->next) {
            const FbPlanGroup *planned = naming->data;
            const FbPlanMember *member = planned->members.at;
            while (member->id != id)
                member++;
            FbGroup *group = group_for(draft, by_key, all, only_key ? only_key : planned);
            group->pins = planned->pins;
            group->number = (int)(planned - checker->plan->groups.at);
            join(draft, group, (FbMember){vertex, !member->is_recomputed, 0, member->placement});
        }
        if (only_key)
            join(draft, group_for(draft, by_key, all, only_key),
                 (FbMember){.vertex = vertex, .is_home = true});
    }
    return all;
}

static FbMember *member_of(const FbGroup *group, const FbVertex *vertex) {
    FbMember *member = group->members.at;
    while (member->vertex != vertex)
        member++;
    return member;
}

/* Of the groups that could be an operation's home: the first in which nothing uses it, else the first. */
static bool choose_home(const Checker *checker, FbDraft *draft, FbVertex *vertex) {
    FbGroup *home = NULL;
    bool home_is_sink = false;
    FB_EACH (FbGroup, holder, draft->holders[vertex->index]) {
        bool is_sink = true;
        FB_EACH (FbVertex, user, vertex->users)
            is_sink &= !fb_has_member(holder, user);
        if (member_of(holder, vertex)->is_home && (!home || (is_sink && !home_is_sink))) {
            home = holder;
            home_is_sink = is_sink;
        }
    }
    FB_EACH (FbGroup, holder, draft->holders[vertex->index])
        member_of(holder, vertex)->is_home = holder == home;
    draft->homes[vertex->index] = home;
    return home || refuse(checker, vertex, "every group that names it only recomputes it");
}

static int last_index(const FbGroup *group) {
    return group->members.at[group->members.count - 1].vertex->index;
}

static gint compare_last(gconstpointer first, gconstpointer second, gpointer data) {
    (void)data;
    return last_index(first) - last_index(second);
}

/* Walks back from a group that could not be ordered. That leads into a cycle, which a group must have
 * made. */
static const FbGroup *find_cycle(FbDraft *draft, const FbGroup *group, guint group_count) {
    for (guint step = 0; step < group_count || group->members.count == 1; step++) {
        g_autoptr(GPtrArray) producers = fb_find_producers(draft, group);
        for (guint i = 0; i < producers->len; i++)
            group = ((const FbGroup *)producers->pdata[i])->position < 0 ? producers->pdata[i] : group;
    }
    return group;
}

/* Program order as far as the groups allow. While it works, `position` counts what a group waits for. Gives a
 * group in a cycle, if there is one. */
static const FbGroup *order_groups(FbDraft *draft, const GPtrArray *groups) {
    g_autoptr(GSequence) ready = g_sequence_new(NULL);
    for (guint i = 0; i < groups->len; i++) {
        FbGroup *group = groups->pdata[i];
        g_autoptr(GPtrArray) producers = fb_find_producers(draft, group);
        group->position = -1 - (int)producers->len;
        if (!producers->len)
            g_sequence_insert_sorted(ready, group, compare_last, NULL);
    }
    for (int position = 0; !g_sequence_is_empty(ready); position++) {
        FbGroup *group = draft->order[position] = g_sequence_get(g_sequence_get_begin_iter(ready));
        g_sequence_remove(g_sequence_get_begin_iter(ready));
        group->position = position;
        g_autoptr(GPtrArray) users = fb_find_users(draft, group);
        for (guint i = 0; i < users->len; i++)
            if (++((FbGroup *)users->pdata[i])->position == -1)
                g_sequence_insert_sorted(ready, users->pdata[i], compare_last, NULL);
    }
    for (guint i = 0; i < groups->len; i++)
        if (((const FbGroup *)groups->pdata[i])->position < 0)
            return find_cycle(draft, groups->pdata[i], groups->len);
    return NULL;
}

static bool has_repairs(const FbPlan *plan) {
    for (int i = 0; i < plan->groups.count; i++)
        if (plan->groups.at[i].is_repaired)
            return true;
    return false;
}

/* A repair can make others necessary, also in the groups that it now reads from. */
static bool note_flaw(const Checker *checker, FbFlaw flaw) {
    /* It may have been legal in the domain that an operation was written in. */
    for (int i = 0; i < flaw.group->members.count; i++)
        flaw.refusal.can_repair |= !flaw.is_in_cycle && flaw.group->members.at[i].vertex->node->is_recast;
    if (!flaw.refusal.can_repair && !has_repairs(checker->plan))
        return refuse(checker, flaw.refusal.culprit, flaw.refusal.reason);
    FB_PUSH(checker->plan->arena, *checker->flaws, flaw);
    return true;
}

/* A view computes nothing, so any number of kernels may read through it. */
static bool is_recomputed(const FbDraft *draft, const FbVertex *vertex) {
    return draft->holders[vertex->index].count > 1 && !fb_is_view(vertex);
}

/* Only settled groups tell, since one that nothing needs computes nothing. */
static bool check_copies(const Checker *checker, const FbDraft *draft) {
    FB_EACH (FbVertex, vertex, draft->graph->operations)
        if (draft->off & FB_TECHNIQUE_RECOMPUTE && is_recomputed(draft, vertex))
            return refuse(checker, vertex, fb_technique_refusal(FB_TECHNIQUE_RECOMPUTE));
    return true;
}

static bool check_loops(const FbPlan *plan, FbError **error) {
    for (int i = 0; plan->settings && plan->settings->off & FB_TECHNIQUE_LOOPS && i < plan->loops.count; i++)
        if (plan->loops.at[i].steps != 1)
            return fb_fail(error, FB_ERROR_PLAN, "illegal plan: loop %d: %s", plan->loops.at[i].id,
                           fb_technique_refusal(FB_TECHNIQUE_LOOPS));
    return true;
}

static bool check_region(FbRegion *region, void *data) {
    const Checker *checker = data;
    FbArena *arena = checker->plan->arena;
    const FbGraph *graph = fb_graph_new(arena, region);
    int count = graph->vertices.count;
    FbDraft *draft = fb_draft_new_empty(arena, graph, checker->target);
    draft->off = fb_techniques_off(checker->plan, region);
    g_autoptr(GPtrArray) groups = form_groups(checker, draft);
    draft->order = FB_NEW(arena, FbGroup *, MAX(count, (int)groups->len));
    FB_EACH (FbVertex, vertex, graph->vertices)
        if (!choose_home(checker, draft, vertex))
            return false;
    const FbGroup *in_cycle = order_groups(draft, groups);
    if (in_cycle)
        return note_flaw(checker, (FbFlaw){in_cycle,
                                           {"its group waits for something that in turn waits for the group",
                                            in_cycle->members.at[0].vertex, false},
                                           true});
    FbRegionPlan *plan = FB_NEW(arena, FbRegionPlan, 1);
    FbScheduledGroup *scheduled = FB_NEW(arena, FbScheduledGroup, groups->len) + groups->len;
    for (int position = (int)groups->len - 1; position >= 0; position--) {
        FbGroup *group = draft->order[position];
        const FbKernelSchedule *schedule = fb_is_kernel(group) ? fb_settle_group(draft, group) : NULL;
        if (schedule && schedule->refusal.reason &&
            !note_flaw(checker, (FbFlaw){group, schedule->refusal, false}))
            return false;
        if (!schedule || schedule->layout->parts.count) {
            *--scheduled = (FbScheduledGroup){group, schedule};
            plan->scheduled.count++;
        }
    }
    plan->draft = draft;
    plan->scheduled.at = scheduled;
    FB_PUSH(arena, *checker->regions, plan);
    return check_copies(checker, draft);
}

/* A loop of several rounds a launch has a second copy for its last rounds, and either may lack an operation
 * that it does not need. */
static const FbRegionPlan *first_with_same_code(const Checker *checker, const FbRegionPlan *plan) {
    const FbRegion *region = plan->draft->graph->region;
    if (region->owner && fb_takes_several_rounds(checker->plan, region))
        FB_EACH (FbRegionPlan, other, *checker->regions) {
            const FbNode *owner = other->draft->graph->region->owner;
            if (owner && owner->id == region->owner->id)
                return other;
        }
    return plan;
}

/* Operations that a loop has taken into its kernel are gone, and a group cannot reach into or out of a
 * loop. */
static bool check_numbers(const Checker *checker) {
    g_autoptr(GHashTable) regions = g_hash_table_new(NULL, NULL);
    FB_EACH (FbRegionPlan, region, *checker->regions) {
        const FbRegionPlan *first = first_with_same_code(checker, region);
        FB_EACH (FbVertex, vertex, region->draft->graph->operations)
            g_hash_table_insert(regions, GINT_TO_POINTER(vertex->node->id), (gpointer)first);
    }
    for (int i = 0; i < checker->plan->groups.count; i++) {
        const FbPlanGroup *group = &checker->plan->groups.at[i];
        for (int k = 0; k < group->members.count; k++) {
            int id = group->members.at[k].id, first = group->members.at[0].id;
            const void *region = g_hash_table_lookup(regions, GINT_TO_POINTER(id));
            if (!region)
                return fb_fail(
                    checker->error, FB_ERROR_PLAN,
                    "illegal plan: there is no operation %d, or it lies in a loop that runs as one map", id);
            if (region != g_hash_table_lookup(regions, GINT_TO_POINTER(first)))
                return fb_fail(checker->error, FB_ERROR_PLAN,
                               "illegal plan: operations %d and %d are in different host loops or branches",
                               first, id);
        }
    }
    return true;
}

unsigned fb_used_techniques(const FbPlan *plan, const FbDraft *draft, const FbScheduledGroup *scheduled) {
    unsigned used = fb_layout_techniques(scheduled->schedule->layout, ~0U);
    used |= fb_takes_several_rounds(plan, draft->graph->region) ? FB_TECHNIQUE_LOOPS : 0;
    for (int i = 0; i < scheduled->group->members.count; i++) {
        const FbVertex *vertex = scheduled->group->members.at[i].vertex;
        used |= is_recomputed(draft, vertex) ? FB_TECHNIQUE_RECOMPUTE : 0;
        used |= fb_plan_steps(plan, vertex->node->id) == FB_WHOLE_LOOP ? FB_TECHNIQUE_LOOPS : 0;
    }
    return used;
}

bool fb_check_plan(const FbPlan *plan, FbFunction *function, const FbTarget *target, FbRegionPlans *regions,
                   FbFlaws *flaws, FbError **error) {
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    for (int i = plan->groups.count - 1; i >= 0; i--) {
        for (int k = 0; k < plan->groups.at[i].members.count; k++) {
            gpointer id = GINT_TO_POINTER(plan->groups.at[i].members.at[k].id), list = NULL;
            g_hash_table_steal_extended(groups, id, NULL, &list);
            g_hash_table_insert(groups, id, g_slist_prepend(list, &plan->groups.at[i]));
        }
    }
    g_hash_table_remove(groups, GINT_TO_POINTER(0));
    Checker checker = {plan, target, regions, groups, flaws, error};
    return check_loops(plan, error) && fb_each_host_region(function->body, check_region, &checker) &&
           (flaws->count || check_numbers(&checker));
}
