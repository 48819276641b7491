/* Ours: always takes the move that the cost model says saves most, until none saves anything. The moves are
 * merging a kernel with a producer and all between them, recomputing a producer in all its users, and, once
 * those are spent, merging kernels that read the same array, and then whole runs of kernels. */
#include "fusion/strategies/strategies.h"

#include <float.h>

enum { NO_GROUP = -1 };

static const FbStrategyParameter parameters[] = {
    {"nearest", FB_PARAMETER_WHOLE, 6, 1, 64, "The neighbours that are tried after each move."},
    {"copies", FB_PARAMETER_WHOLE, 8, 1, 256, "The most users in which a producer is recomputed."},
    {"run", FB_PARAMETER_WHOLE, 16, 1, 64, "The longest run of kernels that one move merges."},
    {"chain", FB_PARAMETER_WHOLE, 4, 2, 65, "The shortest chain of stencils that is cut before all else."},
    {"openings", FB_PARAMETER_WHOLE, 3, 1, 3, "The ways of starting that are tried on a small graph."},
    {"steps", FB_PARAMETER_WHOLE, FB_MOST_STEPS, 1, FB_MOST_STEPS,
     "The most rounds of a stencil loop in a launch."},
    {"gain", FB_PARAMETER_REAL, FB_USUAL_STEPS_GAIN, 0, 1,
     "The share of the time that twice the rounds must save."},
    {0},
};

typedef struct {
    int first, second; /* Without a second, `first` is recomputed in its users. */
    int first_version, second_version;
    double saving;
} Move;

typedef struct {
    FbProposal *proposal;
    const FbGraphInfo *graph;
    GSequence *moves;
    bool merges_siblings;
    int nearest, most_copies, longest_run, shortest_chain;
} Search;

static FbGroupInfo info(const Search *search, int group) {
    return fb_group_info(search->proposal, group);
}

static double run_saving(const Search *search, const int *groups, int count, bool apply) {
    g_auto(FbIndices) all = fb_groups_between(search->proposal, groups, count);
    FbOutcome merged = fb_ask_merge(search->proposal, all.at, all.count);
    if (merged.refusal)
        return -1;
    double saving = -merged.ms;
    FB_EACH_INDEX (group, all)
        saving += info(search, group).ms;
    if (apply && saving > 0)
        fb_merge_groups(search->proposal, all.at, all.count);
    return saving;
}

static double merge_saving(const Search *search, int first, int second, bool apply) {
    return run_saving(search, (int[]){first, second}, 2, apply);
}

static bool must_run(const Search *search, int group) {
    g_auto(FbIndices) members = fb_group_members(search->proposal, group);
    FB_EACH_INDEX (member, members) {
        const FbVertexInfo *vertex = &search->graph->vertices[member];
        if ((vertex->escapes || vertex->may_fault) && fb_group_of(search->proposal, member) == group)
            return true;
    }
    return false;
}

static double copy_saving(const Search *search, int producer, FbIndices users) {
    if (users.count < 2 || users.count > search->most_copies || must_run(search, producer))
        return -1;
    double saving = info(search, producer).ms;
    FB_EACH_INDEX (user, users) {
        FbOutcome copied = fb_ask_recompute(search->proposal, producer, user);
        if (copied.refusal)
            return -1;
        saving += info(search, user).ms - copied.ms;
    }
    return saving;
}

static gint compare_savings(gconstpointer first, gconstpointer second, gpointer data) {
    (void)data;
    double a = ((const Move *)first)->saving, b = ((const Move *)second)->saving;
    return (a < b) - (a > b);
}

static void offer(const Search *search, int first, int second, double saving) {
    /* As floats, savings that differ only by rounding are equal, so the rates' scale does not order them. */
    Move move = {first, second, info(search, first).version,
                 second == NO_GROUP ? 0 : info(search, second).version, (float)CLAMP(saving, 0, FLT_MAX)};
    if (saving > 0)
        g_sequence_insert_sorted(search->moves, g_memdup2(&move, sizeof move), compare_savings, NULL);
}

typedef struct {
    int group, distance;
} Neighbour;

static gint compare_distances(gconstpointer first, gconstpointer second) {
    return ((const Neighbour *)first)->distance - ((const Neighbour *)second)->distance;
}

static void offer_merges(const Search *search, int group, FbIndices others, int most) {
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(Neighbour));
    int position = info(search, group).position;
    FB_EACH_INDEX (other, others) {
        FbGroupInfo its = info(search, other);
        if (other != group && its.is_kernel)
            g_array_append_vals(sorted, &(Neighbour){other, ABS(its.position - position)}, 1);
    }
    g_array_sort(sorted, compare_distances);
    for (guint i = 0; i < sorted->len && most; i++) {
        int other = g_array_index(sorted, Neighbour, i).group;
        if (i && other == g_array_index(sorted, Neighbour, i - 1).group)
            continue;
        offer(search, group, other, merge_saving(search, group, other, false));
        most--;
    }
}

/* The homes of the readers that come just after each of the group's own. */
static void offer_siblings(const Search *search, int group) {
    g_autoptr(GArray) siblings = g_array_new(false, false, sizeof(int));
    g_auto(FbIndices) members = fb_group_members(search->proposal, group);
    FB_EACH_INDEX (member, members) {
        const FbVertexInfo *vertex = &search->graph->vertices[member];
        for (int k = 0; k < vertex->read_count; k++) {
            FbIndices later =
                fb_readers_after(&search->graph->arrays[vertex->reads[k].array], member, search->nearest);
            FB_EACH_INDEX (reader, later)
                g_array_append_vals(siblings, &(int){fb_group_of(search->proposal, reader)}, 1);
        }
    }
    offer_merges(search, group, (FbIndices){(int *)(void *)siblings->data, (int)siblings->len},
                 search->nearest);
}

static void offer_moves(const Search *search, int group, bool is_new) {
    if (!fb_has_effort_left(search->proposal))
        return;
    g_auto(FbIndices) users = fb_group_users(search->proposal, group);
    offer(search, group, NO_GROUP, copy_saving(search, group, users));
    offer_merges(search, group, users, is_new ? search->nearest : 4 * search->nearest);
    if (is_new) {
        g_auto(FbIndices) producers = fb_group_producers(search->proposal, group);
        offer_merges(search, group, producers, search->nearest);
    }
    if (search->merges_siblings)
        offer_siblings(search, group);
}

static bool make_move(const Search *search, const Move *move) {
    if (info(search, move->first).version != move->first_version ||
        (move->second != NO_GROUP && info(search, move->second).version != move->second_version))
        return false;
    if (move->second != NO_GROUP) {
        bool merged = merge_saving(search, move->first, move->second, true) > 0;
        if (merged)
            offer_moves(search, move->first, true);
        return merged;
    }
    g_auto(FbIndices) users = fb_group_users(search->proposal, move->first);
    if (copy_saving(search, move->first, users) <= 0)
        return false;
    bool moved = false;
    FB_EACH_INDEX (user, users)
        moved |= fb_recompute_if_legal(search->proposal, move->first, user);
    FB_EACH_INDEX (user, users)
        offer_moves(search, user, true);
    return moved;
}

static void descend(const Search *search) {
    for (bool moved = true; moved && fb_has_effort_left(search->proposal);) {
        moved = false;
        g_auto(FbIndices) kernels = fb_proposal_kernels(search->proposal);
        FB_EACH_INDEX (kernel, kernels)
            offer_moves(search, kernel, false);
        while (!g_sequence_is_empty(search->moves) && fb_has_effort_left(search->proposal)) {
            Move move = *(Move *)g_sequence_get(g_sequence_get_begin_iter(search->moves));
            g_sequence_remove(g_sequence_get_begin_iter(search->moves));
            moved |= make_move(search, &move);
        }
    }
}

/* A run of kernels may gain where no two of them do, since only the whole of it frees their arrays. */
static bool merge_best_run(const Search *search) {
    g_auto(FbIndices) kernels = fb_proposal_kernels(search->proposal);
    int best_first = 0, best_count = 0;
    double best = 0;
    for (int first = 0; first < kernels.count; first++) {
        for (int count = 3;
             count <= MIN(search->longest_run, kernels.count - first) && fb_has_effort_left(search->proposal);
             count++) {
            double saving = run_saving(search, kernels.at + first, count, false);
            if (saving > best) {
                best = saving;
                best_first = first;
                best_count = count;
            }
        }
    }
    return best_count && run_saving(search, kernels.at + best_first, best_count, true) > 0;
}

/* Once effort has run out: one question for each kernel, whether to join the one before it. */
static void merge_consecutive(const Search *search) {
    g_auto(FbIndices) kernels = fb_proposal_kernels(search->proposal);
    int last = NO_GROUP;
    FB_EACH_INDEX (kernel, kernels)
        if (info(search, kernel).exists &&
            (last == NO_GROUP || merge_saving(search, last, kernel, true) <= 0))
            last = kernel;
}

/* ---- Chains of stencils ---- */

enum { LONGEST_CHAIN = 64, CHAIN_EFFORT = FB_MOST_EFFORT / 16 };

/* The vertex's only user, if that is a stencil which reads no other operation; else NO_GROUP. */
static int next_in_chain(const FbGraphInfo *graph, int vertex) {
    FbIndices users = graph->vertices[vertex].users;
    if (graph->vertices[vertex].kind == FB_VERTEX_HOST || users.count != 1 ||
        graph->vertices[users.at[0]].kind != FB_VERTEX_STENCIL)
        return NO_GROUP;
    FB_EACH_INDEX (producer, graph->vertices[users.at[0]].producers)
        if (producer != vertex && graph->vertices[producer].kind != FB_VERTEX_HOST)
            return NO_GROUP;
    return users.at[0];
}

static void cut_chain(const Search *search, const int *chain, int count) {
    double savings[LONGEST_CHAIN + 1] = {0}; /* The most that the first so many can save, */
    int last_runs[LONGEST_CHAIN + 1] = {0};  /* and the length of their last kernel then. */
    for (int end = 1; end <= count; end++) {
        for (int length = 1; length <= MIN(end, search->longest_run); length++) {
            double saving = savings[end - length] +
                            (length > 1 ? run_saving(search, chain + end - length, length, false) : 0);
            if (length == 1 || saving > savings[end]) {
                savings[end] = saving;
                last_runs[end] = length;
            }
        }
    }
    for (int end = count; end; end -= last_runs[end])
        run_saving(search, chain + end - last_runs[end], last_runs[end], true);
}

/* Halos grow with a kernel, so a long chain must be cut, and the best moves one at a time cut it in poor
 * places. */
static void cut_chains(const Search *search) {
    for (int vertex = 0;
         vertex < search->graph->vertex_count && fb_proposal_effort(search->proposal) < CHAIN_EFFORT;
         vertex++) {
        int chain[LONGEST_CHAIN], count = 0;
        for (int next = vertex; next != NO_GROUP && count < LONGEST_CHAIN && info(search, next).size == 1;
             next = next_in_chain(search->graph, next))
            chain[count++] = next;
        if (count >= search->shortest_chain)
            cut_chain(search, chain, count);
    }
}

/* ---- Openings ----
 * The best move can bar a better plan, as tiles do that take a part of a graph. So a small graph is planned
 * after each of these, and keeps the plan that the model likes best. */

static void open_with_nothing(const Search *search) {
    (void)search;
}

/* Merges along the edges that read the same element. */
static void open_with_plain_chains(const Search *search) {
    for (int user = 0; user < search->graph->vertex_count; user++) {
        const FbVertexInfo *vertex = &search->graph->vertices[user];
        for (int i = 0; i < vertex->read_count; i++) {
            const FbReadInfo *read = &vertex->reads[i];
            if (read->producer < 0 || read->pattern != FB_PATTERN_SAME_ELEMENT)
                continue;
            int first = fb_group_of(search->proposal, read->producer),
                second = fb_group_of(search->proposal, user);
            if (first != second)
                merge_saving(search, first, second, true);
        }
    }
}

/* From the results backwards, takes each producer into all its users. */
static void open_with_inlining(const Search *search) {
    for (int vertex = search->graph->vertex_count; vertex--;) {
        int producer = fb_group_of(search->proposal, vertex);
        if (producer < 0 || !info(search, producer).is_kernel || must_run(search, producer))
            continue;
        g_auto(FbIndices) users = fb_group_users(search->proposal, producer);
        if (users.count == 1)
            merge_saving(search, users.at[0], producer, true);
        else if (copy_saving(search, producer, users) > 0)
            FB_EACH_INDEX (user, users)
                fb_recompute_if_legal(search->proposal, producer, user);
    }
}

static void (*const openings[])(const Search *) = {open_with_nothing, open_with_plain_chains,
                                                   open_with_inlining};

/* ---- The strategy ---- */

/* Gives the plan's modelled time. */
static double plan_after(Search search, void (*opening)(const Search *)) {
    /* An opening that ran out of effort has left moves behind. */
    g_sequence_remove_range(g_sequence_get_begin_iter(search.moves), g_sequence_get_end_iter(search.moves));
    cut_chains(&search);
    opening(&search);
    descend(&search);
    search.merges_siblings = true;
    descend(&search);
    fb_note_if_cut_short(search.proposal);
    if (!fb_has_effort_left(search.proposal))
        merge_consecutive(&search);
    while (merge_best_run(&search))
        descend(&search);
    g_auto(FbIndices) kernels = fb_proposal_kernels(search.proposal);
    double ms = 0;
    FB_EACH_INDEX (kernel, kernels)
        ms += info(&search, kernel).ms;
    return ms;
}

static void propose(FbProposal *proposal, void *data) {
    enum { SMALL_GRAPH_EFFORT = FB_MOST_EFFORT / 8 };
    (void)data;
    g_autoptr(GSequence) moves = g_sequence_new(g_free);
    Search search = {proposal,
                     fb_proposal_graph(proposal),
                     moves,
                     false,
                     (int)fb_proposal_parameter(proposal, "nearest"),
                     (int)fb_proposal_parameter(proposal, "copies"),
                     (int)fb_proposal_parameter(proposal, "run"),
                     (int)fb_proposal_parameter(proposal, "chain")};
    double least = plan_after(search, openings[0]);
    g_auto(FbIndices) kernels = fb_proposal_kernels(proposal);
    int count = kernels.count > 1 && fb_proposal_effort(proposal) < SMALL_GRAPH_EFFORT
                    ? (int)fb_proposal_parameter(proposal, "openings")
                    : 1;
    int best = 0;
    for (int i = 1; i < count; i++) {
        fb_proposal_restart(proposal);
        double ms = plan_after(search, openings[i]);
        /* Rounding must not choose between equal plans. */
        if (ms < 0.999 * least) {
            least = ms;
            best = i;
        }
    }
    if (best < count - 1) {
        fb_proposal_restart(proposal);
        plan_after(search, openings[best]);
    }
}

static int choose_steps(FbHostLoop *loop, void *data) {
    (void)data;
    return fb_best_steps(loop, (int)fb_loop_parameter(loop, "steps"), fb_loop_parameter(loop, "gain"));
}

const FbStrategy fb_auto_strategy = {FB_STRATEGY_VERSION,
                                     "auto",
                                     "Whatever the cost model likes best, with every technique.",
                                     .propose = propose,
                                     .choose_steps = choose_steps,
                                     .parameters = parameters,
                                     .revision = 2};
