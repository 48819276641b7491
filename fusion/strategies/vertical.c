/* Walks back from each result, and inlines a map that is read at the same element, once for each kernel that
 * reads it. The input of a stencil or of a reduction starts a new kernel. There is no cost model. */
#include "fusion/strategies/strategies.h"

static bool takes_inline(const FbVertex *user, const FbVertex *producer) {
    if (user->node->kind != FB_NODE_MAP || user->node->detail)
        return false;
    for (int i = 0; i < user->reads.count; i++)
        if (user->reads.at[i].producer == producer && !user->reads.at[i].is_same_element)
            return false;
    return true;
}

static bool all_take_inline(const FbCluster *kernel, const FbVertex *producer) {
    FB_EACH (FbVertex, user, producer->users)
        if (fb_cluster_holds(kernel, user) && !takes_inline(user, producer))
            return false;
    return true;
}

static void propose(FbDraft *draft) {
    for (int i = draft->graph->operations.count - 1; i >= 0; i--) {
        const FbVertex *producer = draft->graph->operations.at[i];
        FbCluster *own = fb_home(draft, producer);
        g_autoptr(GPtrArray) users = fb_cluster_users(draft, own);
        for (guint k = 0; producer->node->kind == FB_NODE_MAP && k < users->len; k++) {
            FbCluster *pair[] = {users->pdata[k], own};
            if (!all_take_inline(pair[0], producer))
                continue;
            /* A map that can fault is computed in full somewhere, so it moves in with its only user. */
            if (producer->work.may_fault && users->len == 1 && !fb_judge_merge(draft, pair, 2).refusal)
                fb_merge_clusters(draft, pair, 2);
            else if (!fb_judge_copy(draft, own, pair[0]).refusal)
                fb_copy_cluster(draft, own, pair[0]);
        }
    }
}

const FbStrategy fb_vertical_strategy = {
    "vertical", "Inlines each map into the maps that read it at the same element (after Ikra).", NULL,
    propose};
