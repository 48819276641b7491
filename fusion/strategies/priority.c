/* A producer goes into all of its users or none, in order of the modelled time that this saves. Then one pass
 * makes kernels with several outputs: of siblings, and of a user and a producer that must be stored. */
#include "fusion/strategies/strategies.h"

enum { MOST_USERS = 64, NEAREST = 8 };

typedef struct {
    int group;
    double saving;
    GSequenceIter *place; /* NULL unless it is in the queue. */
} Entry;

typedef struct {
    FbProposal *proposal;
    const FbGraphInfo *graph;
    GSequence *queue;
    Entry *entries; /* By group, which goes by the number of its last operation. */
} Fuser;

static gint best_first(gconstpointer first, gconstpointer second, gpointer data) {
    (void)data;
    const Entry *a = first, *b = second;
    return a->saving != b->saving ? (a->saving < b->saving) - (a->saving > b->saving) : b->group - a->group;
}

static double merge_saving(FbProposal *proposal, int first, int second) {
    if (!fb_has_effort_left(proposal))
        return 0;
    FbOutcome merged = fb_ask_merge(proposal, (int[]){first, second}, 2);
    return merged.refusal
               ? 0
               : fb_group_info(proposal, first).ms + fb_group_info(proposal, second).ms - merged.ms;
}

static double saving_of(const Fuser *fuser, int producer) {
    FbProposal *proposal = fuser->proposal;
    const FbVertexInfo *root = &fuser->graph->vertices[producer];
    if (!fb_group_info(proposal, producer).is_kernel || root->escapes || root->users.count > MOST_USERS)
        return 0;
    g_auto(FbIndices) users = fb_group_users(proposal, producer);
    if (users.count == 1)
        return merge_saving(proposal, users.at[0], producer);
    double saving = users.count && !root->may_fault ? fb_group_info(proposal, producer).ms : 0;
    for (int i = 0; i < users.count && !root->may_fault; i++) {
        FbOutcome fused = fb_ask_recompute(proposal, producer, users.at[i]);
        if (fused.refusal)
            return 0;
        saving += fb_group_info(proposal, users.at[i]).ms - fused.ms;
    }
    return saving;
}

static void rescore(const Fuser *fuser, int group) {
    Entry *entry = &fuser->entries[group];
    if (entry->place)
        g_sequence_remove(entry->place);
    *entry = (Entry){group, saving_of(fuser, group), NULL};
    if (entry->saving > 0)
        entry->place = g_sequence_insert_sorted(fuser->queue, entry, best_first, NULL);
}

static void fuse_into_users(const Fuser *fuser, int producer) {
    g_auto(FbIndices) users = fb_group_users(fuser->proposal, producer);
    FB_EACH_INDEX (user, users) {
        if (users.count == 1)
            fb_merge_if_legal(fuser->proposal, (int[]){user, producer}, 2);
        else
            fb_recompute_if_legal(fuser->proposal, producer, user);
    }
    g_autoptr(GHashTable) rescored = g_hash_table_new(NULL, NULL);
    FB_EACH_INDEX (user, users) {
        g_auto(FbIndices) operands = fb_group_producers(fuser->proposal, user);
        for (int i = -1; i < operands.count; i++) {
            int group = i < 0 ? user : operands.at[i];
            if (group != producer && g_hash_table_add(rescored, &fuser->entries[group]))
                rescore(fuser, group);
        }
    }
}

/* ---- Several outputs ---- */

static void merge_siblings(FbProposal *proposal, const FbArrayInfo *array) {
    FB_EACH_INDEX (reader, array->readers) {
        FbIndices later = fb_readers_after(array, reader, NEAREST);
        FB_EACH_INDEX (sibling, later) {
            int pair[] = {fb_group_of(proposal, reader), fb_group_of(proposal, sibling)};
            int source = array->producer < 0 ? -1 : fb_group_of(proposal, array->producer);
            if (pair[0] != pair[1] && pair[0] != source && pair[1] != source &&
                merge_saving(proposal, pair[0], pair[1]) > 0)
                fb_merge_groups(proposal, pair, 2);
        }
    }
}

static void merge_with_best_user(FbProposal *proposal, int producer) {
    g_auto(FbIndices) users = fb_group_users(proposal, producer);
    int best = -1;
    double best_saving = 0;
    for (int i = 0; i < MIN(users.count, NEAREST); i++) {
        double saving = merge_saving(proposal, users.at[i], producer);
        best = saving > best_saving ? users.at[i] : best;
        best_saving = MAX(best_saving, saving);
    }
    if (best >= 0)
        fb_merge_groups(proposal, (int[]){best, producer}, 2);
}

static void fuse_outputs(FbProposal *proposal, const FbGraphInfo *graph) {
    for (int vertex = graph->vertex_count - 1; vertex >= 0; vertex--) {
        if (!fb_group_info(proposal, vertex).is_kernel)
            continue;
        FB_EACH_INDEX (result, graph->vertices[vertex].results)
            merge_siblings(proposal, &graph->arrays[result]);
        merge_with_best_user(proposal, vertex);
    }
    for (int array = 0; array < graph->array_count; array++)
        if (graph->arrays[array].producer < 0)
            merge_siblings(proposal, &graph->arrays[array]);
}

static void propose(FbProposal *proposal, void *data) {
    (void)data;
    const FbGraphInfo *graph = fb_proposal_graph(proposal);
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    g_autofree Entry *entries = g_new0(Entry, graph->vertex_count);
    Fuser fuser = {proposal, graph, queue, entries};
    for (int group = 0; group < graph->vertex_count; group++)
        rescore(&fuser, group);
    while (!g_sequence_is_empty(queue) && fb_has_effort_left(proposal)) {
        Entry *best = g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_steal_pointer(&best->place));
        fuse_into_users(&fuser, best->group);
    }
    fuse_outputs(proposal, graph);
    fb_note_if_cut_short(proposal);
}

const FbStrategy fb_priority_strategy = {
    FB_STRATEGY_VERSION, "priority",
    "Copies each producer into all its users or none, best modelled saving first (after XLA).",
    .propose = propose};
