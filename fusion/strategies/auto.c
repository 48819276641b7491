/* Ours: always takes the move that the cost model says saves most, until none saves anything. The moves are
 * merging a kernel with a producer and all between them, recomputing a producer in all its users, and, once
 * those are spent, merging kernels that read the same array. */
#include "fusion/strategies/strategies.h"

enum {
    NEAREST = 6, /* Neighbours that are tried after each move; a later round finds the rest. */
    MOST_COPIES = 8,
};

/* A longer block must be clearly better, because it also costs compile time. */
#define BLOCKING_GAIN 0.93

typedef struct {
    FbCluster *first, *second; /* Without a second, `first` is recomputed in its users. */
    int first_version, second_version;
    double saving;
} Move;

typedef struct {
    FbDraft *draft;
    GSequence *moves;
    GHashTable *readers; /* By read: the later operations that read the same array. NULL at first. */
} Search;

static double merge_saving(FbDraft *draft, FbCluster *first, FbCluster *second, bool apply,
                           FbCluster **merged) {
    g_autoptr(GPtrArray) all = fb_clusters_between(draft, (FbCluster *[]){first, second}, 2);
    FbCluster **clusters = (FbCluster **)all->pdata;
    FbVerdict verdict = fb_judge_merge(draft, clusters, (int)all->len);
    double saving = verdict.refusal ? -1 : -verdict.ms;
    for (guint i = 0; i < all->len && !verdict.refusal; i++)
        saving += clusters[i]->ms;
    if (apply && saving > 0)
        *merged = fb_merge_clusters(draft, clusters, (int)all->len);
    return saving;
}

static bool must_run(const FbCluster *cluster) {
    for (int i = 0; i < cluster->group.members.count; i++) {
        const FbMember *member = &cluster->group.members.at[i];
        for (int k = 0; member->is_home && k < member->vertex->node->results.count; k++)
            if (member->vertex->result_escapes[k] || member->vertex->work.may_fault)
                return true;
    }
    return false;
}

static double copy_saving(FbDraft *draft, FbCluster *producer, const GPtrArray *users) {
    if (users->len < 2 || users->len > MOST_COPIES || must_run(producer))
        return -1;
    double saving = producer->ms;
    for (guint i = 0; i < users->len; i++) {
        FbCluster *user = users->pdata[i];
        FbVerdict verdict = fb_judge_copy(draft, producer, user);
        if (verdict.refusal)
            return -1;
        saving += user->ms - verdict.ms;
    }
    return saving;
}

static gint compare_savings(gconstpointer first, gconstpointer second, gpointer data) {
    (void)data;
    double a = ((const Move *)first)->saving, b = ((const Move *)second)->saving;
    return (a < b) - (a > b);
}

static void offer(const Search *search, FbCluster *first, FbCluster *second, double saving) {
    Move move = {first, second, first->version, second ? second->version : 0, saving};
    if (saving > 0)
        g_sequence_insert_sorted(search->moves, g_memdup2(&move, sizeof move), compare_savings, NULL);
}

static gint compare_distances(gconstpointer first, gconstpointer second, gpointer from) {
    int position = ((const FbCluster *)from)->position;
    return ABS((*(FbCluster *const *)first)->position - position) -
           ABS((*(FbCluster *const *)second)->position - position);
}

static void offer_merges(const Search *search, FbCluster *cluster, GPtrArray *neighbours, guint most) {
    g_ptr_array_sort_with_data(neighbours, compare_distances, cluster);
    for (guint i = 0; i < neighbours->len && most; i++) {
        FbCluster *other = neighbours->pdata[i];
        if (other == cluster || !fb_is_kernel(other) || (i && other == neighbours->pdata[i - 1]))
            continue;
        offer(search, cluster, other, merge_saving(search->draft, cluster, other, false, NULL));
        most--;
    }
}

/* The homes of the readers that come just after each of the cluster's own. */
static GPtrArray *siblings_of(const Search *search, const FbCluster *cluster) {
    GPtrArray *siblings = g_ptr_array_new();
    for (int i = 0; i < cluster->group.members.count; i++) {
        const FbVertex *vertex = cluster->group.members.at[i].vertex;
        for (int k = 0; k < vertex->reads.count; k++) {
            const GSList *next = g_hash_table_lookup(search->readers, &vertex->reads.at[k]);
            for (int taken = 0; next && taken < NEAREST; next = next->next, taken++)
                if (fb_home(search->draft, next->data) != cluster)
                    g_ptr_array_add(siblings, fb_home(search->draft, next->data));
        }
    }
    return siblings;
}

static void offer_moves(const Search *search, FbCluster *cluster, bool is_new) {
    g_autoptr(GPtrArray) users = fb_cluster_users(search->draft, cluster);
    offer(search, cluster, NULL, copy_saving(search->draft, cluster, users));
    offer_merges(search, cluster, users, is_new ? NEAREST : 4 * NEAREST);
    if (is_new) {
        g_autoptr(GPtrArray) producers = fb_cluster_producers(search->draft, cluster);
        offer_merges(search, cluster, producers, NEAREST);
    }
    if (search->readers) {
        g_autoptr(GPtrArray) siblings = siblings_of(search, cluster);
        offer_merges(search, cluster, siblings, NEAREST);
    }
}

static bool make_move(const Search *search, const Move *move) {
    FbDraft *draft = search->draft;
    if (move->first->version != move->first_version ||
        (move->second && move->second->version != move->second_version))
        return false;
    if (move->second) {
        FbCluster *merged = NULL;
        merge_saving(draft, move->first, move->second, true, &merged);
        if (merged)
            offer_moves(search, merged, true);
        return merged;
    }
    g_autoptr(GPtrArray) users = fb_cluster_users(draft, move->first);
    if (copy_saving(draft, move->first, users) <= 0)
        return false;
    for (guint i = 0; i < users->len; i++)
        fb_copy_cluster(draft, move->first, users->pdata[i]);
    for (guint i = 0; i < users->len; i++)
        offer_moves(search, users->pdata[i], true);
    return true;
}

static void descend(const Search *search) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int position = 0; position < search->draft->graph->vertices.count; position++)
            if (search->draft->order[position] && fb_is_kernel(search->draft->order[position]))
                offer_moves(search, search->draft->order[position], false);
        while (!g_sequence_is_empty(search->moves)) {
            Move move = *(Move *)g_sequence_get(g_sequence_get_begin_iter(search->moves));
            g_sequence_remove(g_sequence_get_begin_iter(search->moves));
            moved |= make_move(search, &move);
        }
    }
}

/* Maps each read to the list of later operations that read the same array. */
static GHashTable *index_readers(FbDraft *draft) {
    GHashTable *later = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_array = g_hash_table_new(NULL, NULL);
    for (int i = draft->graph->operations.count - 1; i >= 0; i--) {
        FbVertex *vertex = draft->graph->operations.at[i];
        for (int k = 0; k < vertex->reads.count; k++) {
            GSList *readers = g_hash_table_lookup(by_array, vertex->reads.at[k].array);
            if (readers && readers->data == vertex)
                continue;
            g_hash_table_insert(later, &vertex->reads.at[k], readers);
            g_hash_table_insert(by_array, vertex->reads.at[k].array,
                                fb_arena_copy(draft->arena, &(GSList){vertex, readers}, sizeof(GSList)));
        }
    }
    return later;
}

static void propose(FbDraft *draft) {
    g_autoptr(GSequence) moves = g_sequence_new(g_free);
    descend(&(Search){draft, moves, NULL});
    g_autoptr(GHashTable) readers = index_readers(draft);
    descend(&(Search){draft, moves, readers});
}

static int choose_steps(FbPlanner *planner, const FbNode *loop) {
    /* Inside the kernel a loop does the same arithmetic, and touches memory once. */
    if (!fb_judge_steps(planner, loop, FB_WHOLE_LOOP).refusal)
        return FB_WHOLE_LOOP;
    if (fb_loop_refusal(loop, 2))
        return 1;
    int best = 1;
    double best_ms = fb_judge_steps(planner, loop, 1).ms;
    for (int steps = 2; steps <= MIN(FB_MOST_STEPS, fb_loop_trips(loop)); steps *= 2) {
        FbVerdict verdict = fb_judge_steps(planner, loop, steps);
        if (verdict.refusal || verdict.ms > BLOCKING_GAIN * best_ms)
            break;
        best = steps;
        best_ms = verdict.ms;
    }
    return best;
}

const FbStrategy fb_auto_strategy = {"auto", "Whatever the cost model likes best, with every technique.",
                                     choose_steps, propose};
