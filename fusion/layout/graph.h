/* The dependence graph of one region of host code. Its vertices are array operations, which may share a
 * kernel, and the scalar code, loops and branches between them, which may not. */
#ifndef FB_GRAPH_H
#define FB_GRAPH_H

#include "fusion/ir/passes.h"

typedef struct FbVertex FbVertex;
typedef FB_LIST(FbVertex *) FbVertices;

typedef struct {
    const FbNode *node; /* A read or a gather. */
    FbValue *array;
    FbVertex *producer; /* NULL unless an operation of this region makes the array. */
    double runs;        /* For each element of the reader. */
    bool is_same_element, in_combiner;
    bool is_at_border;         /* Only elements near the ends of an axis come to it; see ir/borders.h. */
    FbGait gaits[FB_MAX_RANK]; /* Of a gather's indices, if the lanes lie along the reader's last axis. */
} FbRead;

struct FbVertex {
    FbNode *node;
    int index; /* Program order, which is a topological one. */
    FbVertices producers, users;
    FbVertices *result_users; /* For each result. */
    bool *result_escapes;     /* For each result: whether the region yields it. */

    /* Operations only. */
    bool is_operation;
    FB_LIST(FbRead) reads;
    FbValues scalars;          /* Host values that the blocks compute with. */
    unsigned used_indices;     /* A bit for each axis. */
    unsigned computed_indices; /* Those of them that are not just handed to gathers. */
    FbWork work;               /* For each element of the domain. */
    double gathering_cost;     /* The part of that which gathers cost beyond reads. */
    FbDivergence divergence;
    FbMargins tested_borders[FB_MAX_RANK];
    double count;     /* Elements in the domain; an estimate if its extents are not constant. */
    double footprint; /* The bytes that its region reads from outside and leaves behind, under any plan. */
    double puts;      /* An update's stores to each result, for an element of its domain. */
    bool peeks;       /* It is an update that reads its own results. */
    int stencils_in_graph;
    int result_rank;
    FbValue *result_extents[FB_MAX_RANK];
};

typedef struct {
    FbRegion *region;
    FbVertices vertices, operations;
} FbGraph;

FbGraph *fb_graph_new(FbArena *arena, FbRegion *region);
FbPattern fb_read_pattern(const FbVertex *reader, const FbRead *read);
const char *fb_pattern_name(FbPattern pattern);
/* "stencil" for a map that is one. */
const char *fb_operation_name(const FbNode *operation);

/* The size of one of an operation's results. */
double fb_result_bytes(const FbVertex *operation, int result);
/* The permutation in whose order a map visits its elements, or NULL. */
FbValue *fb_visiting_order(const FbNode *operation);

static inline bool fb_reduces_all(const FbNode *node) {
    return node->kind == FB_NODE_REDUCE && node->fold.axis < 0;
}

static inline bool fb_reduces_axis(const FbNode *node) {
    return node->kind == FB_NODE_REDUCE && node->fold.axis >= 0;
}

#endif
