/* The checker: turns a plan's numbers into clusters, orders them, and lays each out. */
#include "fusion/plan/plan.h"

#include <string.h>

typedef struct {
    const FbPlan *plan;
    const FbTarget *target;
    FbRegionPlans *regions;
    GHashTable *groups; /* By operation number: a list of the plan's groups that name it. */
    FbError **error;
} Checker;

static bool refuse(const Checker *checker, const FbVertex *vertex, const char *reason) {
    g_autofree char *refusal = fb_describe_refusal(vertex, reason);
    return fb_fail(checker->error, FB_ERROR_PLAN, "illegal plan: %s", refusal);
}

static void join(FbDraft *draft, FbCluster *cluster, FbMember member) {
    if (cluster->group.members.count && fb_cluster_holds(cluster, member.vertex))
        return;
    FB_PUSH(draft->arena, cluster->group.members, member);
    FB_PUSH(draft->arena, draft->holders[member.vertex->index], cluster);
}

static FbCluster *cluster_for(FbDraft *draft, GHashTable *by_key, GPtrArray *all, const void *key) {
    FbCluster *cluster = g_hash_table_lookup(by_key, key);
    if (!cluster) {
        cluster = FB_NEW(draft->arena, FbCluster, 1);
        g_hash_table_insert(by_key, (gpointer)key, cluster);
        g_ptr_array_add(all, cluster);
    }
    return cluster;
}

static GPtrArray *form_clusters(const Checker *checker, FbDraft *draft) {
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    bool is_blocked = fb_is_blocked(checker->plan, draft->graph->region);
    FB_EACH (FbVertex, vertex, draft->graph->vertices) {
        int id = vertex->is_operation ? vertex->node->id : 0;
        const GSList *groups = g_hash_table_lookup(checker->groups, GINT_TO_POINTER(id));
        const void *only_key = is_blocked && id ? (const void *)draft : groups ? NULL : vertex;
        for (; groups; groups = groups->next) {
            const FbPlanGroup *group = groups->data;
            const FbPlanMember *member = group->members.at;
            while (member->id != id)
                member++;
            FbCluster *cluster = cluster_for(draft, by_key, all, only_key ? only_key : group);
            memcpy(cluster->group.tile, group->tile, sizeof group->tile);
            join(draft, cluster, (FbMember){vertex, !member->is_recomputed, 0, member->placement});
        }
        if (only_key)
            join(draft, cluster_for(draft, by_key, all, only_key),
                 (FbMember){.vertex = vertex, .is_home = true});
    }
    return all;
}

static FbMember *member_of(const FbCluster *cluster, const FbVertex *vertex) {
    FbMember *member = cluster->group.members.at;
    while (member->vertex != vertex)
        member++;
    return member;
}

/* Of the groups that could be an operation's home: the first in which nothing uses it, else the first. */
static bool choose_home(const Checker *checker, FbDraft *draft, FbVertex *vertex) {
    FbCluster *home = NULL;
    bool home_is_sink = false;
    FB_EACH (FbCluster, holder, draft->holders[vertex->index]) {
        bool is_sink = true;
        FB_EACH (FbVertex, user, vertex->users)
            is_sink &= !fb_cluster_holds(holder, user);
        if (member_of(holder, vertex)->is_home && (!home || (is_sink && !home_is_sink))) {
            home = holder;
            home_is_sink = is_sink;
        }
    }
    FB_EACH (FbCluster, holder, draft->holders[vertex->index])
        member_of(holder, vertex)->is_home = holder == home;
    draft->homes[vertex->index] = home;
    return home || refuse(checker, vertex, "every group that names it only recomputes it");
}

static int last_index(const FbCluster *cluster) {
    return cluster->group.members.at[cluster->group.members.count - 1].vertex->index;
}

static gint compare_last(gconstpointer first, gconstpointer second, gpointer data) {
    (void)data;
    return last_index(first) - last_index(second);
}

/* Walks back from a cluster that could not be ordered. That leads into a cycle, which a group must have made.
 */
static const FbVertex *find_cycle(FbDraft *draft, const FbCluster *cluster, guint cluster_count) {
    for (guint step = 0; step < cluster_count || cluster->group.members.count == 1; step++) {
        g_autoptr(GPtrArray) producers = fb_cluster_producers(draft, cluster);
        for (guint i = 0; i < producers->len; i++)
            cluster = ((const FbCluster *)producers->pdata[i])->position < 0 ? producers->pdata[i] : cluster;
    }
    return cluster->group.members.at[0].vertex;
}

/* Program order as far as the clusters allow. While it works, `position` counts what a cluster waits for. */
static bool order_clusters(const Checker *checker, FbDraft *draft, const GPtrArray *clusters) {
    g_autoptr(GSequence) ready = g_sequence_new(NULL);
    for (guint i = 0; i < clusters->len; i++) {
        FbCluster *cluster = clusters->pdata[i];
        g_autoptr(GPtrArray) producers = fb_cluster_producers(draft, cluster);
        cluster->position = -1 - (int)producers->len;
        if (!producers->len)
            g_sequence_insert_sorted(ready, cluster, compare_last, NULL);
    }
    for (int position = 0; !g_sequence_is_empty(ready); position++) {
        FbCluster *cluster = draft->order[position] = g_sequence_get(g_sequence_get_begin_iter(ready));
        g_sequence_remove(g_sequence_get_begin_iter(ready));
        cluster->position = position;
        g_autoptr(GPtrArray) users = fb_cluster_users(draft, cluster);
        for (guint i = 0; i < users->len; i++)
            if (++((FbCluster *)users->pdata[i])->position == -1)
                g_sequence_insert_sorted(ready, users->pdata[i], compare_last, NULL);
    }
    for (guint i = 0; i < clusters->len; i++)
        if (((const FbCluster *)clusters->pdata[i])->position < 0)
            return refuse(checker, find_cycle(draft, clusters->pdata[i], clusters->len),
                          "its group waits for something that in turn waits for the group");
    return true;
}

static bool check_region(FbRegion *region, void *data) {
    const Checker *checker = data;
    FbArena *arena = checker->plan->arena;
    const FbGraph *graph = fb_graph_new(arena, region);
    int count = graph->vertices.count;
    FbDraft *draft = fb_draft_new_empty(arena, graph, checker->target);
    g_autoptr(GPtrArray) clusters = form_clusters(checker, draft);
    draft->order = FB_NEW(arena, FbCluster *, MAX(count, (int)clusters->len));
    FB_EACH (FbVertex, vertex, graph->vertices)
        if (!choose_home(checker, draft, vertex))
            return false;
    if (!order_clusters(checker, draft, clusters))
        return false;
    FbRegionPlan *plan = FB_NEW(arena, FbRegionPlan, 1);
    FbStep *steps = FB_NEW(arena, FbStep, clusters->len) + clusters->len;
    for (int position = (int)clusters->len - 1; position >= 0; position--) {
        FbCluster *cluster = draft->order[position];
        FbLayout *layout = fb_is_kernel(cluster) ? fb_settle_cluster(draft, cluster) : NULL;
        if (layout && layout->refusal)
            return refuse(checker, layout->culprit, layout->refusal);
        if (!layout || layout->parts.count) {
            *--steps = (FbStep){cluster, layout};
            plan->steps.count++;
        }
    }
    plan->draft = draft;
    plan->steps.at = steps;
    FB_PUSH(arena, *checker->regions, plan);
    return true;
}

/* Operations that a loop has taken into its kernel are gone, and a group cannot reach into or out of a loop.
 */
static bool check_numbers(const Checker *checker) {
    g_autoptr(GHashTable) regions = g_hash_table_new(NULL, NULL);
    FB_EACH (FbRegionPlan, region, *checker->regions)
        FB_EACH (FbVertex, vertex, region->draft->graph->operations)
            g_hash_table_insert(regions, GINT_TO_POINTER(vertex->node->id), region);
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

bool fb_check_plan(const FbPlan *plan, FbFunction *function, const FbTarget *target, FbRegionPlans *regions,
                   FbError **error) {
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    for (int i = plan->groups.count - 1; i >= 0; i--) {
        for (int k = 0; k < plan->groups.at[i].members.count; k++) {
            gpointer id = GINT_TO_POINTER(plan->groups.at[i].members.at[k].id), list = NULL;
            g_hash_table_steal_extended(groups, id, NULL, &list);
            g_hash_table_insert(groups, id, g_slist_prepend(list, &plan->groups.at[i]));
        }
    }
    g_hash_table_remove(groups, GINT_TO_POINTER(0));
    Checker checker = {plan, target, regions, groups, error};
    return fb_each_host_region(function->body, check_region, &checker) && check_numbers(&checker);
}
