#include "fusion/plan/draft.h"

#include <stdlib.h>
#include <string.h>

/* Effort is in steps, each about the work of laying out one simple operation. */
enum { JUDGING_EFFORT = 8, NODES_IN_A_STEP = 8, EDGES_IN_A_STEP = 8 };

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

static bool holds(const FbDraft *draft, const FbCluster *cluster, const FbVertex *vertex) {
    const FbClusters *holders = &draft->holders[vertex->index];
    return holders->count == 1 ? holders->at[0] == cluster : fb_cluster_holds(cluster, vertex);
}

/* Whether a cluster other than those at hand, which bear the current visit, reads the result from memory. */
static bool is_needed(const FbDraft *draft, const FbVertex *vertex, int result) {
    const FbVertices *users = &vertex->result_users[result];
    int *last = &draft->last_needy[vertex->index];
    for (int left = users->count, at = MIN(*last, left - 1); left;
         left--, at = at + 1 < users->count ? at + 1 : 0) {
        FB_EACH (FbCluster, holder, draft->holders[users->at[at]->index]) {
            if (holder->visit != draft->visit && !holds(draft, holder, vertex)) {
                *last = at;
                return true;
            }
        }
    }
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

static FbVerdict judge(FbDraft *draft, FbGroup *group) {
    /* The layout refuses a larger group at once. */
    if (group->members.count <= FB_MOST_OPERATIONS)
        mark_needs(draft, group);
    g_autoptr(FbArena) arena = fb_arena_new();
    const FbLayout *layout = fb_layout_new(arena, group, draft->target);
    draft->effort += JUDGING_EFFORT + group->members.count + layout->size / NODES_IN_A_STEP;
    if (layout->refusal)
        return (FbVerdict){.refusal = layout->refusal, .culprit = layout->culprit};
    return (FbVerdict){NULL, NULL, fb_layout_ms(layout, draft->target), layout->bytes,
                       fb_layout_repeated(layout)};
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

FbDraft *fb_draft_new_empty(FbArena *arena, const FbGraph *graph, const FbTarget *target) {
    int count = graph->vertices.count;
    FbDraft *draft = FB_NEW(arena, FbDraft, 1);
    *draft = (FbDraft){.arena = arena,
                       .graph = graph,
                       .target = target,
                       .homes = FB_NEW(arena, FbCluster *, count),
                       .holders = FB_NEW(arena, FbClusters, count),
                       .last_needy = FB_NEW(arena, int, count)};
    return draft;
}

FbDraft *fb_draft_new(FbArena *arena, const FbGraph *graph, const FbTarget *target) {
    FbDraft *draft = fb_draft_new_empty(arena, graph, target);
    draft->order = FB_NEW(arena, FbCluster *, graph->vertices.count);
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

static void add_producers(FbDraft *draft, const FbCluster *cluster, GPtrArray *found) {
    draft->effort += 1 + cluster->group.members.count / EDGES_IN_A_STEP;
    for (int i = 0; i < cluster->group.members.count; i++)
        FB_EACH (FbVertex, producer, cluster->group.members.at[i].vertex->producers)
            if (!holds(draft, cluster, producer))
                add_once(draft, found, fb_home(draft, producer));
}

static void add_users(FbDraft *draft, const FbCluster *cluster, GPtrArray *found) {
    for (int i = 0; i < cluster->group.members.count; i++) {
        const FbMember *member = &cluster->group.members.at[i];
        draft->effort += member->vertex->users.count / EDGES_IN_A_STEP;
        for (int k = 0; member->is_home && k < member->vertex->users.count; k++)
            FB_EACH (FbCluster, holder, draft->holders[member->vertex->users.at[k]->index])
                if (!holds(draft, holder, member->vertex))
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

/* The clusters, then those that they wait for, as far back as their own positions reach. Looking back is the
 * cheaper way, since an operation has few producers and may have thousands of users. */
static GPtrArray *find_ancestors(FbDraft *draft, FbCluster *const *clusters, int count) {
    int first, last;
    find_window(clusters, count, &first, &last);
    GPtrArray *found = g_ptr_array_new();
    draft->visit++;
    for (int i = 0; i < count; i++)
        add_once(draft, found, clusters[i]);
    for (guint i = 0; i < found->len;) {
        const FbCluster *cluster = found->pdata[i];
        if (cluster->position > first)
            add_producers(draft, cluster, found);
        if (cluster->position < first)
            g_ptr_array_remove_index_fast(found, i);
        else
            i++;
    }
    return found;
}

static int compare_positions(const void *first, const void *second) {
    return (*(FbCluster *const *)first)->position - (*(FbCluster *const *)second)->position;
}

static bool waits_for_visited(const FbDraft *draft, const FbCluster *cluster) {
    for (int i = 0; i < cluster->group.members.count; i++)
        FB_EACH (FbVertex, producer, cluster->group.members.at[i].vertex->producers)
            if (fb_home(draft, producer)->visit == draft->visit && !holds(draft, cluster, producer))
                return true;
    return false;
}

GPtrArray *fb_clusters_between(FbDraft *draft, FbCluster *const *clusters, int count) {
    GPtrArray *found = find_ancestors(draft, clusters, count);
    qsort((void *)(found->pdata + count), found->len - (guint)count, sizeof(gpointer), compare_positions);
    visit_all(draft, clusters, count);
    int kept = count;
    for (guint i = (guint)count; i < found->len; i++) {
        FbCluster *cluster = found->pdata[i];
        if (waits_for_visited(draft, cluster)) {
            cluster->visit = draft->visit;
            found->pdata[kept++] = cluster;
        }
    }
    g_ptr_array_set_size(found, kept);
    return found;
}

static int compare_members(const void *first, const void *second) {
    return ((const FbMember *)first)->vertex->index - ((const FbMember *)second)->vertex->index;
}

/* Merges two groups that are in program order, and makes one of the members that are the same operation. */
static FbGroup interleave(FbArena *arena, const FbGroup *first, const FbGroup *second) {
    int capacity = first->members.count + second->members.count;
    FbGroup group = {.members = {FB_NEW(arena, FbMember, capacity), 0, capacity}};
    for (int i = 0, k = 0; i < first->members.count || k < second->members.count;) {
        int order = i == first->members.count ? 1
                    : k == second->members.count
                        ? -1
                        : compare_members(&first->members.at[i], &second->members.at[k]);
        FbMember member = order <= 0 ? first->members.at[i++] : second->members.at[k++];
        if (order == 0)
            member.is_home |= second->members.at[k++].is_home;
        group.members.at[group.members.count++] = member;
    }
    return group;
}

/* A lone cluster keeps its tile. */
static FbGroup unite(FbArena *arena, FbCluster *const *clusters, int count) {
    if (count == 1) {
        FbGroup group = clusters[0]->group;
        group.members.at =
            fb_arena_copy(arena, group.members.at, sizeof(FbMember) * (size_t)group.members.count);
        group.members.capacity = group.members.count;
        return group;
    }
    if (count == 2)
        return interleave(arena, &clusters[0]->group, &clusters[1]->group);
    FbGroup first = unite(arena, clusters, count / 2),
            second = unite(arena, clusters + count / 2, count - count / 2);
    return interleave(arena, &first, &second);
}

FbVerdict fb_judge_merge(FbDraft *draft, FbCluster *const *clusters, int count) {
    g_autoptr(GPtrArray) between = fb_clusters_between(draft, clusters, count);
    for (guint i = 0; i < between->len; i++) {
        const FbCluster *cluster = between->pdata[i];
        if (!fb_is_kernel(cluster) || i >= (guint)count)
            return (FbVerdict){.refusal = fb_is_kernel(cluster)
                                              ? "it would have to run between parts of the kernel"
                                              : "host code would have to run between parts of the kernel",
                               .culprit = cluster->group.members.at[0].vertex};
    }
    g_autoptr(FbArena) arena = fb_arena_new();
    FbGroup group = unite(arena, clusters, count);
    visit_all(draft, clusters, count);
    return judge(draft, &group);
}

/* What the merged cluster waits for goes before it, and the rest of the window after. */
static void reorder(FbDraft *draft, FbCluster *const *clusters, int count) {
    int first, last;
    find_window(clusters, count, &first, &last);
    g_ptr_array_unref(find_ancestors(draft, clusters, count));
    for (int i = 0; i < count; i++) {
        draft->order[clusters[i]->position] = NULL;
        clusters[i]->position = -1;
    }
    g_autoptr(GPtrArray) window = g_ptr_array_new();
    for (int after = 0; after < 2; after++) {
        if (after)
            g_ptr_array_add(window, clusters[0]);
        for (int position = first; position <= last; position++)
            if (draft->order[position] && (draft->order[position]->visit != draft->visit) == after)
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
static FbGroup with_copies(const FbDraft *draft, FbArena *arena, const FbCluster *producer,
                           const FbCluster *user) {
    const FbGroup *own = &user->group;
    FbGroup copies = {0};
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < own->members.count + copies.members.count; i++) {
        const FbVertex *reader =
            (i < own->members.count ? own->members.at[i] : copies.members.at[i - own->members.count]).vertex;
        FB_EACH (FbVertex, vertex, reader->producers)
            if (holds(draft, producer, vertex) && !holds(draft, user, vertex) &&
                g_hash_table_add(wanted, vertex))
                FB_PUSH(arena, copies.members, (FbMember){.vertex = vertex});
    }
    if (copies.members.count)
        qsort(copies.members.at, (size_t)copies.members.count, sizeof(FbMember), compare_members);
    return interleave(arena, own, &copies);
}

FbVerdict fb_judge_copy(FbDraft *draft, const FbCluster *producer, FbCluster *user) {
    if (!fb_is_kernel(producer) || !fb_is_kernel(user))
        return (FbVerdict){.refusal = "host code needs it in memory",
                           .culprit = producer->group.members.at[0].vertex};
    g_autoptr(FbArena) arena = fb_arena_new();
    FbGroup group = with_copies(draft, arena, producer, user);
    if (group.members.count == user->group.members.count)
        return (FbVerdict){.refusal = "the user reads nothing from its group",
                           .culprit = producer->group.members.at[0].vertex};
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
    FbGroup group = with_copies(draft, arena, producer, user);
    release_members(draft, user);
    set_group(draft, user, &group, verdict);
    if (!reprice(draft, producer).refusal && producer->ms == 0)
        dissolve(draft, producer);
}
