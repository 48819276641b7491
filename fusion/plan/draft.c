#include "fusion/plan/draft.h"

#include <stdlib.h>
#include <string.h>

bool fb_cluster_holds(const FbCluster *cluster, const FbVertex *vertex) {
    for (int low = 0, high = cluster->group.members.count; low < high;) {
        int middle = (low + high) / 2, index = cluster->group.members.at[middle].vertex->index;
        if (index == vertex->index)
            return true;
        if (index < vertex->index)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

/* Whether a cluster other than those at hand, which bear the current visit, reads the result from memory. */
static bool is_needed(const FbDraft *draft, const FbVertex *vertex, int result) {
    FB_EACH (FbVertex, user, vertex->result_users[result])
        FB_EACH (FbCluster, holder, draft->holders[user->index])
            if (holder->visit != draft->visit && !fb_cluster_holds(holder, vertex))
                return true;
    return vertex->result_escapes[result];
}

static void mark_needs(const FbDraft *draft, const FbGroup *group) {
    for (int i = 0; i < group->members.count; i++) {
        FbMember *member = &group->members.at[i];
        member->needed = 0;
        for (int k = 0; member->is_home && k < member->vertex->node->results.count; k++)
            member->needed |= is_needed(draft, member->vertex, k) ? fb_result_bit(k) : 0;
    }
}

static void visit_all(FbDraft *draft, FbCluster *const *clusters, int count) {
    draft->visit++;
    for (int i = 0; i < count; i++)
        clusters[i]->visit = draft->visit;
}

static FbVerdict judge(const FbDraft *draft, FbGroup *group) {
    mark_needs(draft, group);
    g_autoptr(FbArena) arena = fb_arena_new();
    const FbLayout *layout = fb_layout_new(arena, group, draft->target);
    if (layout->refusal)
        return (FbVerdict){layout->refusal, layout->culprit, 0, 0};
    return (FbVerdict){NULL, NULL, fb_layout_ms(layout, draft->target), layout->bytes};
}

void fb_price_cluster(FbCluster *cluster, FbVerdict verdict) {
    cluster->ms = verdict.ms;
    cluster->bytes = verdict.bytes;
    cluster->version++;
}

static FbVerdict reprice(FbDraft *draft, FbCluster *cluster) {
    visit_all(draft, &cluster, 1);
    FbVerdict verdict = judge(draft, &cluster->group);
    fb_price_cluster(cluster, verdict);
    return verdict;
}

char *fb_describe_refusal(const FbVertex *culprit, const char *reason) {
    const FbNode *node = culprit->node;
    if (!culprit->is_operation)
        return g_strdup_printf("host code (%s, line %d): %s", fb_operation_name(node), node->place.line,
                               reason);
    return g_strdup_printf("operation %d (%s, line %d): %s", node->id, fb_operation_name(node),
                           node->place.line, reason);
}

FbDraft *fb_draft_new(FbArena *arena, const FbGraph *graph, const FbTarget *target) {
    int count = graph->vertices.count;
    FbDraft *draft = FB_NEW(arena, FbDraft, 1);
    *draft = (FbDraft){arena,
                       graph,
                       target,
                       FB_NEW(arena, FbCluster *, count),
                       FB_NEW(arena, FbCluster *, count),
                       FB_NEW(arena, FbClusters, count),
                       0};
    FB_EACH (FbVertex, vertex, graph->vertices) {
        FbCluster *cluster = draft->order[vertex->index] = draft->homes[vertex->index] =
            FB_NEW(arena, FbCluster, 1);
        cluster->number = cluster->position = vertex->index;
        FB_PUSH(arena, cluster->group.members, ((FbMember){.vertex = vertex, .is_home = true}));
        FB_PUSH(arena, draft->holders[vertex->index], cluster);
    }
    FB_EACH (FbVertex, vertex, graph->operations)
        reprice(draft, fb_home(draft, vertex));
    return draft;
}

static void add_once(const FbDraft *draft, GPtrArray *clusters, FbCluster *cluster) {
    if (cluster->visit != draft->visit)
        g_ptr_array_add(clusters, cluster);
    cluster->visit = draft->visit;
}

static void add_producers(const FbDraft *draft, const FbCluster *cluster, GPtrArray *found) {
    for (int i = 0; i < cluster->group.members.count; i++)
        FB_EACH (FbVertex, producer, cluster->group.members.at[i].vertex->producers)
            if (!fb_cluster_holds(cluster, producer))
                add_once(draft, found, fb_home(draft, producer));
}

static void add_users(const FbDraft *draft, const FbCluster *cluster, GPtrArray *found) {
    for (int i = 0; i < cluster->group.members.count; i++) {
        const FbMember *member = &cluster->group.members.at[i];
        for (int k = 0; member->is_home && k < member->vertex->users.count; k++)
            FB_EACH (FbCluster, holder, draft->holders[member->vertex->users.at[k]->index])
                if (!fb_cluster_holds(holder, member->vertex))
                    add_once(draft, found, holder);
    }
}

GPtrArray *fb_cluster_producers(FbDraft *draft, const FbCluster *cluster) {
    GPtrArray *found = g_ptr_array_new();
    draft->visit++;
    add_producers(draft, cluster, found);
    return found;
}

GPtrArray *fb_cluster_users(FbDraft *draft, const FbCluster *cluster) {
    GPtrArray *found = g_ptr_array_new();
    draft->visit++;
    add_users(draft, cluster, found);
    return found;
}

static void find_window(FbCluster *const *clusters, int count, int *first, int *last) {
    *first = *last = clusters[0]->position;
    for (int i = 1; i < count; i++) {
        *first = MIN(*first, clusters[i]->position);
        *last = MAX(*last, clusters[i]->position);
    }
}

/* The clusters, then what they lead to or come from, as far as their own positions reach. */
static GPtrArray *reach(FbDraft *draft, FbCluster *const *clusters, int count, bool forward) {
    int first, last;
    find_window(clusters, count, &first, &last);
    GPtrArray *found = g_ptr_array_new();
    draft->visit++;
    for (int i = 0; i < count; i++)
        add_once(draft, found, clusters[i]);
    for (guint i = 0; i < found->len; i++) {
        const FbCluster *cluster = found->pdata[i];
        if (forward ? cluster->position < last : cluster->position > first)
            (forward ? add_users : add_producers)(draft, cluster, found);
    }
    return found;
}

GPtrArray *fb_clusters_between(FbDraft *draft, FbCluster *const *clusters, int count) {
    g_autoptr(GPtrArray) after = reach(draft, clusters, count, true);
    g_ptr_array_unref(reach(draft, clusters, count, false));
    GPtrArray *between = g_ptr_array_new();
    for (guint i = 0; i < after->len; i++)
        if (((FbCluster *)after->pdata[i])->visit == draft->visit)
            g_ptr_array_add(between, after->pdata[i]);
    return between;
}

static int compare_members(const void *first, const void *second) {
    return ((const FbMember *)first)->vertex->index - ((const FbMember *)second)->vertex->index;
}

/* Sorts the members, and makes one of those that are the same operation. */
static void tidy(FbGroup *group) {
    qsort(group->members.at, (size_t)group->members.count, sizeof(FbMember), compare_members);
    int kept = 0;
    for (int i = 0; i < group->members.count; i++) {
        FbMember member = group->members.at[i];
        if (kept && group->members.at[kept - 1].vertex == member.vertex)
            group->members.at[kept - 1].is_home |= member.is_home;
        else
            group->members.at[kept++] = member;
    }
    group->members.count = kept;
}

static FbGroup unite(FbArena *arena, FbCluster *const *clusters, int count) {
    FbGroup group = {0};
    for (int i = 0; i < count; i++)
        for (int k = 0; k < clusters[i]->group.members.count; k++)
            FB_PUSH(arena, group.members, clusters[i]->group.members.at[k]);
    tidy(&group);
    if (count == 1)
        memcpy(group.tile, clusters[0]->group.tile, sizeof group.tile);
    return group;
}

FbVerdict fb_judge_merge(FbDraft *draft, FbCluster *const *clusters, int count) {
    g_autoptr(GPtrArray) between = fb_clusters_between(draft, clusters, count);
    for (guint i = 0; i < between->len; i++) {
        const FbCluster *cluster = between->pdata[i];
        if (!fb_is_kernel(cluster) || i >= (guint)count)
            return (FbVerdict){fb_is_kernel(cluster)
                                   ? "it would have to run between parts of the kernel"
                                   : "host code would have to run between parts of the kernel",
                               cluster->group.members.at[0].vertex, 0, 0};
    }
    g_autoptr(FbArena) arena = fb_arena_new();
    FbGroup group = unite(arena, clusters, count);
    visit_all(draft, clusters, count);
    return judge(draft, &group);
}

/* What the merged cluster leads to goes after it, and the rest of the window before. */
static void reorder(FbDraft *draft, FbCluster *const *clusters, int count) {
    int first, last;
    find_window(clusters, count, &first, &last);
    g_ptr_array_unref(reach(draft, clusters, count, true));
    for (int i = 0; i < count; i++) {
        draft->order[clusters[i]->position] = NULL;
        clusters[i]->position = -1;
    }
    g_autoptr(GPtrArray) window = g_ptr_array_new();
    for (int after = 0; after < 2; after++) {
        if (after)
            g_ptr_array_add(window, clusters[0]);
        for (int position = first; position <= last; position++)
            if (draft->order[position] && (draft->order[position]->visit == draft->visit) == after)
                g_ptr_array_add(window, draft->order[position]);
    }
    /* Gaps go first, so that the next merge along a chain has a short window. */
    for (int position = last, left = (int)window->len; position >= first; position--) {
        draft->order[position] = left ? window->pdata[--left] : NULL;
        if (draft->order[position])
            draft->order[position]->position = position;
    }
}

static void release_members(FbDraft *draft, const FbCluster *cluster) {
    for (int i = 0; i < cluster->group.members.count; i++) {
        FbClusters *holders = &draft->holders[cluster->group.members.at[i].vertex->index];
        for (int k = 0; k < holders->count; k++)
            if (holders->at[k] == cluster)
                holders->at[k] = holders->at[--holders->count];
    }
}

FbLayout *fb_settle_cluster(FbDraft *draft, FbCluster *cluster) {
    visit_all(draft, &cluster, 1);
    mark_needs(draft, &cluster->group);
    FbLayout *layout = fb_layout_new(draft->arena, &cluster->group, draft->target);
    cluster->ms = layout->refusal ? 0 : fb_layout_ms(layout, draft->target);
    cluster->bytes = layout->bytes;
    if (!layout->parts.count)
        release_members(draft, cluster);
    return layout;
}

static void set_group(FbDraft *draft, FbCluster *cluster, const FbGroup *group, FbVerdict verdict) {
    memcpy(cluster->group.tile, group->tile, sizeof group->tile);
    cluster->group.members.count = 0;
    for (int i = 0; i < group->members.count; i++) {
        FbMember member = group->members.at[i];
        FB_PUSH(draft->arena, cluster->group.members, member);
        FB_PUSH(draft->arena, draft->holders[member.vertex->index], cluster);
        if (member.is_home)
            draft->homes[member.vertex->index] = cluster;
    }
    fb_price_cluster(cluster, verdict);
}

FbCluster *fb_merge_clusters(FbDraft *draft, FbCluster *const *clusters, int count, FbVerdict verdict) {
    g_autoptr(FbArena) arena = fb_arena_new();
    FbGroup group = unite(arena, clusters, count);
    reorder(draft, clusters, count);
    for (int i = 0; i < count; i++) {
        release_members(draft, clusters[i]);
        clusters[i]->version++;
    }
    set_group(draft, clusters[0], &group, verdict);
    return clusters[0];
}

/* The user, with the members of the producer that lead to it. */
static FbGroup with_copies(FbArena *arena, const FbCluster *producer, FbCluster *user) {
    FbGroup group = unite(arena, &user, 1);
    memset(group.tile, 0, sizeof group.tile);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < group.members.count; i++)
        FB_EACH (FbVertex, vertex, group.members.at[i].vertex->producers)
            if (fb_cluster_holds(producer, vertex) && !fb_cluster_holds(user, vertex) &&
                g_hash_table_add(wanted, vertex))
                FB_PUSH(arena, group.members, (FbMember){.vertex = vertex});
    tidy(&group);
    return group;
}

FbVerdict fb_judge_copy(FbDraft *draft, const FbCluster *producer, FbCluster *user) {
    if (!fb_is_kernel(producer) || !fb_is_kernel(user))
        return (FbVerdict){"host code needs it in memory", producer->group.members.at[0].vertex, 0, 0};
    g_autoptr(FbArena) arena = fb_arena_new();
    FbGroup group = with_copies(arena, producer, user);
    if (group.members.count == user->group.members.count)
        return (FbVerdict){"the user reads nothing from its group", producer->group.members.at[0].vertex, 0,
                           0};
    visit_all(draft, &user, 1);
    return judge(draft, &group);
}

/* A cluster that nothing needs hands its operations to those that recompute them. */
static void dissolve(FbDraft *draft, FbCluster *cluster) {
    release_members(draft, cluster);
    for (int i = 0; i < cluster->group.members.count; i++) {
        const FbMember *member = &cluster->group.members.at[i];
        if (!member->is_home || !draft->holders[member->vertex->index].count)
            continue;
        FbCluster *heir = draft->homes[member->vertex->index] = draft->holders[member->vertex->index].at[0];
        for (int k = 0; k < heir->group.members.count; k++)
            heir->group.members.at[k].is_home |= heir->group.members.at[k].vertex == member->vertex;
    }
    draft->order[cluster->position] = NULL;
    cluster->position = -1;
}

void fb_copy_cluster(FbDraft *draft, FbCluster *producer, FbCluster *user, FbVerdict verdict) {
    g_autoptr(FbArena) arena = fb_arena_new();
    FbGroup group = with_copies(arena, producer, user);
    release_members(draft, user);
    set_group(draft, user, &group, verdict);
    if (!reprice(draft, producer).refusal && producer->ms == 0)
        dissolve(draft, producer);
}
