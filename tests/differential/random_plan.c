/* A strategy that makes legal moves at random, gainful or not. */
#include "tests/differential/random_plan.h"

#include "fusebench.h"

enum { LONGEST_KERNEL_MS = 50 };

typedef enum { EAGERNESS, EDGE, SIBLING, PLACEMENT, STEPS, HAS_TILE, TILE } Question;

/* An answer rests on source lines and not on earlier answers, so it stays as the program shrinks. */
static int roll(guint32 seed, int question, int line, int sides) {
    g_autoptr(GRand) random =
        g_rand_new_with_seed_array((guint32[]){seed, (guint32)question, (guint32)line}, 3);
    return g_rand_int_range(random, 0, sides);
}

/* Recomputation grows exponentially along a chain of stencils, and would be taken for a hang. */
static bool is_bearable(FbOutcome outcome) {
    return !outcome.refusal && outcome.ms < LONGEST_KERNEL_MS;
}

static void choose_tile(guint32 seed, int line, int64_t tile[FB_MAX_RANK]) {
    static const int lengths[] = {0, 1, 2, 3, 4, 5, 8, 17, 33, 70};
    bool has_tile = roll(seed, HAS_TILE, line, 3);
    for (int axis = 0; axis < FB_MAX_RANK; axis++)
        tile[axis] = has_tile ? lengths[roll(seed, TILE + axis, line, G_N_ELEMENTS(lengths))] : 0;
}

static void merge_if_legal(FbProposal *proposal, const int pair[2]) {
    FbIndices groups = fb_groups_between(proposal, pair, 2);
    if (is_bearable(fb_ask_merge(proposal, groups.at, groups.count)))
        fb_merge_groups(proposal, groups.at, groups.count);
    fb_indices_free(&groups);
}

static void join(FbProposal *proposal, int first, int second, bool recomputes) {
    int pair[] = {fb_group_of(proposal, first), fb_group_of(proposal, second)};
    if (pair[0] == pair[1] || !fb_group_info(proposal, pair[0]).is_kernel ||
        !fb_group_info(proposal, pair[1]).is_kernel)
        return;
    if (recomputes && is_bearable(fb_ask_recompute(proposal, pair[0], pair[1])))
        fb_recompute(proposal, pair[0], pair[1]);
    else
        merge_if_legal(proposal, pair);
}

static void arrange(FbProposal *proposal, guint32 seed, int group) {
    static const FbPlacement placements[] = {FB_PLACE_OPEN, FB_PLACE_INLINE, FB_PLACE_TILE,
                                             FB_PLACE_TILE, FB_PLACE_TILE,   FB_PLACE_ROW};
    FbIndices members = fb_group_members(proposal, group);
    int line = 0;
    for (int i = 0; i < members.count; i++) {
        line = fb_proposal_graph(proposal)->vertices[members.at[i]].line;
        FbPlacement placement = placements[roll(seed, PLACEMENT, line, G_N_ELEMENTS(placements))];
        if (is_bearable(fb_ask_placement(proposal, group, members.at[i], placement)))
            fb_set_placement(proposal, group, members.at[i], placement);
    }
    fb_indices_free(&members);
    int64_t tile[FB_MAX_RANK];
    choose_tile(seed, line, tile);
    if (is_bearable(fb_ask_tile(proposal, group, tile, FB_MAX_RANK)))
        fb_set_tile(proposal, group, tile, FB_MAX_RANK);
}

static void propose(FbProposal *proposal, void *data) {
    guint32 seed = *(const guint32 *)data;
    const FbGraphInfo *graph = fb_proposal_graph(proposal);
    int eagerness = 70 + 15 * roll(seed, EAGERNESS, 0, 3);
    for (int user = 0; user < graph->vertex_count; user++) {
        const FbVertexInfo *vertex = &graph->vertices[user];
        for (int i = 0; i < vertex->producers.count; i++) {
            int producer = vertex->producers.at[i];
            int dice = roll(seed, EDGE, 1000 * vertex->line + graph->vertices[producer].line, 100);
            if (dice < eagerness)
                join(proposal, producer, user, dice % 3 == 0);
        }
    }
    for (int later = 0, earlier = -1; later < graph->vertex_count; later++) {
        if (graph->vertices[later].kind == FB_VERTEX_HOST)
            continue;
        if (earlier >= 0 && roll(seed, SIBLING, graph->vertices[later].line, 130) < eagerness)
            join(proposal, earlier, later, false);
        earlier = later;
    }
    FbIndices kernels = fb_proposal_kernels(proposal);
    for (int i = 0; i < kernels.count; i++)
        arrange(proposal, seed, kernels.at[i]);
    fb_indices_free(&kernels);
}

static int choose_steps(FbHostLoop *loop, void *data) {
    guint32 seed = *(const guint32 *)data;
    int line = fb_host_loop_info(loop).line, dice = roll(seed, STEPS, line, 30);
    int steps = (int[]){1, 2, 2, 3, 4}[dice % 5];
    if (dice < 20 && is_bearable(fb_ask_steps(loop, FB_WHOLE_LOOP)))
        return FB_WHOLE_LOOP;
    if (steps == 1 || !is_bearable(fb_ask_steps(loop, steps)))
        return 1;
    int64_t tile[FB_MAX_RANK];
    choose_tile(seed, line, tile);
    fb_set_loop_tile(loop, tile, FB_MAX_RANK);
    return steps;
}

void register_random_strategy(guint32 *seed) {
    FbStrategy strategy = {FB_STRATEGY_VERSION, "random",    "Any legal plan", propose,
                           choose_steps,        .data = seed};
    g_assert_true(fb_strategy_register(&strategy, NULL));
}
