/* A region's plan in the making. It starts with a kernel for each operation and stays legal at every step. */
#ifndef FB_DRAFT_H
#define FB_DRAFT_H

#include "fusion/plan/layout.h"

/* The operations of one kernel, or one vertex of host code. */
typedef struct {
    FbGroup group;
    int number;   /* In a draft: the index of the vertex that it began with. */
    int position; /* In an order that the clusters can run in; -1 once merged into another. */
    int version;  /* Changes whenever the cluster does. */
    double ms, bytes;
    int visit;
} FbCluster;

typedef FB_LIST(FbCluster *) FbClusters;

typedef struct {
    FbArena *arena;
    const FbGraph *graph;
    const FbTarget *target;
    FbCluster **order;   /* By position; NULL where one was merged away. */
    FbCluster **homes;   /* By vertex index. */
    FbClusters *holders; /* By vertex index: its home, and the clusters that recompute it. */
    int *last_needy;     /* By vertex index: the user that last needed it, where the next look starts. */
    int visit;
    int64_t effort; /* As for fb_proposal_effort. */
} FbDraft;

typedef struct {
    const char *refusal; /* NULL if legal. */
    const FbVertex *culprit;
    double ms, bytes, repeated;
} FbVerdict;

FbDraft *fb_draft_new(FbArena *arena, const FbGraph *graph, const FbTarget *target);
/* With no clusters, and no `order`. */
FbDraft *fb_draft_new_empty(FbArena *arena, const FbGraph *graph, const FbTarget *target);

static inline FbCluster *fb_home(const FbDraft *draft, const FbVertex *vertex) {
    return draft->homes[vertex->index];
}

static inline bool fb_is_kernel(const FbCluster *cluster) {
    return cluster->group.members.at[0].vertex->is_operation;
}

bool fb_cluster_holds(const FbCluster *cluster, const FbVertex *vertex);
/* The clusters that it waits for, and that wait for it; each once. The caller frees the arrays. */
GPtrArray *fb_cluster_producers(FbDraft *draft, const FbCluster *cluster);
GPtrArray *fb_cluster_users(FbDraft *draft, const FbCluster *cluster);
/* The given clusters and all that lie on a path between two of them. */
GPtrArray *fb_clusters_between(FbDraft *draft, FbCluster *const *clusters, int count);

/* What one kernel for all these clusters would be. */
FbVerdict fb_judge_merge(FbDraft *draft, FbCluster *const *clusters, int count);
/* Only with the verdict that it is legal. */
FbCluster *fb_merge_clusters(FbDraft *draft, FbCluster *const *clusters, int count, FbVerdict verdict);

/* What `user` would be if it recomputed what it reads from `producer`. */
FbVerdict fb_judge_copy(FbDraft *draft, const FbCluster *producer, FbCluster *user);
/* Only with the verdict that it is legal. The producer's kernel goes once nothing needs it. */
void fb_copy_cluster(FbDraft *draft, FbCluster *producer, FbCluster *user, FbVerdict verdict);

/* Records that the cluster has changed, and what it now costs. */
void fb_price_cluster(FbCluster *cluster, FbVerdict verdict);
/* "operation 3 (map, line 7): REASON" */
char *fb_describe_refusal(const FbVertex *culprit, const char *reason);

/* The cluster's final layout. Settle users first: a cluster that nothing needs stops needing its inputs. */
FbLayout *fb_settle_cluster(FbDraft *draft, FbCluster *cluster);

#endif
