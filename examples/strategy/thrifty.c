/* A fusion strategy as a plug-in: in program order, each operation joins the kernel of every producer for
 * which the cost model sees a gain.
 *
 *   cc -shared -fPIC $(pkg-config --cflags fusebench) thrifty.c -o thrifty.so
 *   fusebench bench harris --fusion ./thrifty.so,auto */
#include <fusebench.h>

static void try_merge(FbProposal *proposal, int producer, int user) {
    int pair[] = {fb_group_of(proposal, producer), fb_group_of(proposal, user)};
    if (pair[0] == pair[1])
        return;
    /* A kernel must also take whatever lies between the two. */
    FbIndices groups = fb_groups_between(proposal, pair, 2);
    double apart_ms = 0;
    for (int i = 0; i < groups.count; i++)
        apart_ms += fb_group_info(proposal, groups.at[i]).ms;
    FbOutcome merged = fb_ask_merge(proposal, groups.at, groups.count);
    if (!merged.refusal && merged.ms < apart_ms)
        fb_merge_groups(proposal, groups.at, groups.count);
    fb_indices_free(&groups);
}

static void propose(FbProposal *proposal, void *data) {
    (void)data;
    const FbGraphInfo *graph = fb_proposal_graph(proposal);
    for (int user = 0; user < graph->vertex_count; user++) {
        const FbVertexInfo *vertex = &graph->vertices[user];
        for (int i = 0; i < vertex->read_count; i++)
            if (vertex->reads[i].producer >= 0)
                try_merge(proposal, vertex->reads[i].producer, user);
    }
}

/* A host loop moves into its kernel wherever that is legal. */
static int choose_steps(FbHostLoop *loop, void *data) {
    (void)data;
    return fb_ask_steps(loop, FB_WHOLE_LOOP).refusal ? 1 : FB_WHOLE_LOOP;
}

const FbStrategy *fb_strategy_plugin(void) {
    static const FbStrategy thrifty = {.version = FB_STRATEGY_VERSION,
                                       .name = "thrifty",
                                       .summary = "Merges in program order, where the model sees a gain.",
                                       .propose = propose,
                                       .choose_steps = choose_steps};
    return &thrifty;
}
