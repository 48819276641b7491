/* Inlines pointwise values until they have too many reads or operations. The values that remain are nodes,
 * which merge in rounds: first the pairs that share most bytes, and of those the closest in the program. */
#include "fusion/strategies/strategies.h"

enum {
    MOST_READS = 8,
    MOST_READS_IF_SHARED = 4,
    MOST_OPERATIONS = 30,
    ROUNDS = 10,
    MOST_NODES = 64,
    NEAREST = 8, /* Of the nodes that touch an array; later rounds reach the rest. */
};

/* An array, or a vertex's block, at some index. */
typedef struct {
    int subject;
    uint32_t index; /* A hash of the reads on the way; 0 is the element in hand. */
} Term;

/* A value with all that is inlined in it, and later a group of nodes. */
typedef struct {
    GArray *arrays, *blocks; /* Of Term. A node's arrays include those that it writes. */
    bool is_inlined;
    int nodes, first, last; /* The last two count nodes from the start of the program. */
} Value;

typedef struct {
    FbProposal *proposal;
    const FbGraphInfo *graph;
    Value *values; /* By vertex and by group. */
} Scheduler;

#define TERM(terms, i) g_array_index(terms, Term, i)

static bool has_term(const GArray *terms, Term term) {
    for (guint i = 0; i < terms->len; i++)
        if (TERM(terms, i).subject == term.subject && TERM(terms, i).index == term.index)
            return true;
    return false;
}

static void add_term(GArray *terms, Term term) {
    if (!has_term(terms, term))
        g_array_append_val(terms, term);
}

static void add_terms(GArray *terms, const GArray *more, uint32_t step) {
    for (guint i = 0; i < more->len; i++)
        add_term(terms, (Term){TERM(more, i).subject, TERM(more, i).index + step});
}

/* Steps add up as offsets do, so two ways to one neighbour are one read. */
static uint32_t step_of(const Scheduler *scheduler, int reader, int number) {
    const FbVertexInfo *vertices = scheduler->graph->vertices;
    const FbReadInfo *read = &vertices[reader].reads[number];
    bool stays_in_row = read->pattern == FB_PATTERN_BROADCAST && read->producer >= 0 &&
                        vertices[read->producer].kind == FB_VERTEX_REDUCE;
    if (read->pattern == FB_PATTERN_SAME_ELEMENT || stays_in_row)
        return 0;
    if (read->pattern == FB_PATTERN_ARBITRARY)
        return ((uint32_t)reader * 65599 + (uint32_t)number + 1) * 2654435761U;
    uint32_t step = 0;
    for (int axis = 0; axis < read->rank; axis++)
        step = step * 40503 + (uint32_t)read->offset[axis] + ((uint32_t)(read->axis[axis] - axis) << 20);
    return step;
}

static void describe_value(const Scheduler *scheduler, int index) {
    const FbVertexInfo *vertex = &scheduler->graph->vertices[index];
    Value *value = &scheduler->values[index];
    add_term(value->blocks, (Term){index, 0});
    for (int i = 0; i < vertex->read_count; i++) {
        const FbReadInfo *read = &vertex->reads[i];
        uint32_t step = step_of(scheduler, index, i);
        if (read->producer >= 0 && scheduler->values[read->producer].is_inlined) {
            add_terms(value->arrays, scheduler->values[read->producer].arrays, step);
            add_terms(value->blocks, scheduler->values[read->producer].blocks, step);
        } else {
            add_term(value->arrays, (Term){read->array, step});
        }
    }
}

static bool is_small(const Scheduler *scheduler, int index) {
    const Value *value = &scheduler->values[index];
    const FbVertexInfo *vertices = scheduler->graph->vertices;
    int reads = (int)value->arrays->len, operations = reads;
    for (guint i = 0; i < value->blocks->len; i++) {
        const FbVertexInfo *block = &vertices[TERM(value->blocks, i).subject];
        operations += MAX(block->instructions - block->read_count, 1);
    }
    return operations <= MOST_OPERATIONS &&
           reads <= (vertices[index].users.count > 1 ? MOST_READS_IF_SHARED : MOST_READS);
}

static bool inline_value(const Scheduler *scheduler, int index) {
    const FbVertexInfo *vertex = &scheduler->graph->vertices[index];
    if (!fb_is_pointwise(vertex) || vertex->escapes || !is_small(scheduler, index) ||
        (vertex->may_fault && vertex->users.count > 1))
        return false;
    for (int i = 0; vertex->users.count > 1 && i < vertex->users.count; i++)
        if (fb_ask_recompute(scheduler->proposal, index, vertex->users.at[i]).refusal)
            return false;
    /* Whatever can fault in it, inlined or its own, moves in with an only user. */
    FB_EACH_INDEX (user, vertex->users) {
        if (vertex->users.count == 1)
            fb_merge_if_legal(scheduler->proposal, (int[]){user, index}, 2);
        else
            fb_recompute_if_legal(scheduler->proposal, index, user);
    }
    return !fb_group_info(scheduler->proposal, index).exists;
}

/* ---- Merging nodes ---- */

typedef struct {
    int groups[2];
    double bytes;
    int distance;
} Pair;

static gint best_first(gconstpointer first, gconstpointer second) {
    const Pair *a = first, *b = second;
    if (a->bytes != b->bytes)
        return a->bytes < b->bytes ? 1 : -1;
    if (a->distance != b->distance)
        return a->distance - b->distance;
    return a->groups[0] != b->groups[0] ? a->groups[0] - b->groups[0] : a->groups[1] - b->groups[1];
}

/* The last groups that touched an array. */
typedef struct {
    int groups[NEAREST], count;
    int newest; /* The group in hand, plus one, if that touches it. */
} Recent;

static Pair score_pair(const Scheduler *scheduler, const Recent *recent, int first, int second) {
    const Value *a = &scheduler->values[first], *b = &scheduler->values[second];
    Pair pair = {{first, second}, 0, MAX(ABS(a->first - b->last), ABS(b->first - a->last))};
    for (guint i = 0; i < a->arrays->len; i++)
        if (recent[TERM(a->arrays, i).subject].newest == second + 1 &&
            has_term(b->arrays, TERM(a->arrays, i)))
            pair.bytes += scheduler->graph->arrays[TERM(a->arrays, i).subject].bytes;
    return pair;
}

/* A node joins its producer only if it reads the very element that the producer writes. */
static bool reads_in_step(const Scheduler *scheduler, int user, int producer) {
    const GArray *terms = scheduler->values[user].arrays;
    for (guint i = 0; i < terms->len; i++) {
        int maker = scheduler->graph->arrays[TERM(terms, i).subject].producer;
        if (TERM(terms, i).index && maker >= 0 && fb_group_of(scheduler->proposal, maker) == producer)
            return false;
    }
    return true;
}

static bool merge_pair(const Scheduler *scheduler, const Pair *pair) {
    int first = fb_group_of(scheduler->proposal, pair->groups[0]),
        second = fb_group_of(scheduler->proposal, pair->groups[1]);
    Value *kept = &scheduler->values[first], *gone = &scheduler->values[second];
    if (first == second || kept->nodes + gone->nodes > MOST_NODES ||
        !reads_in_step(scheduler, first, second) || !reads_in_step(scheduler, second, first) ||
        !fb_merge_if_legal(scheduler->proposal, (int[]){first, second}, 2))
        return false;
    add_terms(kept->arrays, gone->arrays, 0);
    kept->nodes += gone->nodes;
    kept->first = MIN(kept->first, gone->first);
    kept->last = MAX(kept->last, gone->last);
    return true;
}

static GArray *find_pairs(const Scheduler *scheduler) {
    GArray *pairs = g_array_new(false, false, sizeof(Pair));
    g_autofree Recent *recent = g_new0(Recent, scheduler->graph->array_count + 1);
    g_autofree int *paired_with = g_new0(int, scheduler->graph->vertex_count); /* A group, plus one. */
    g_auto(FbIndices) kernels = fb_proposal_kernels(scheduler->proposal);
    FB_EACH_INDEX (group, kernels) {
        const GArray *terms = scheduler->values[group].arrays;
        paired_with[group] = group + 1;
        for (guint i = 0; i < terms->len; i++)
            recent[TERM(terms, i).subject].newest = group + 1;
        for (guint i = 0; i < terms->len; i++) {
            Recent *others = &recent[TERM(terms, i).subject];
            for (int k = 0; k < MIN(others->count, NEAREST); k++) {
                int other = others->groups[k];
                Pair pair =
                    paired_with[other] == group + 1 ? (Pair){0} : score_pair(scheduler, recent, other, group);
                paired_with[other] = group + 1;
                if (pair.bytes > 0)
                    g_array_append_val(pairs, pair);
            }
            if (!others->count || others->groups[(others->count - 1) % NEAREST] != group)
                others->groups[others->count++ % NEAREST] = group;
        }
    }
    g_array_sort(pairs, best_first);
    return pairs;
}

static bool merge_round(const Scheduler *scheduler) {
    g_autoptr(GArray) pairs = find_pairs(scheduler);
    bool merged = false;
    for (guint i = 0; i < pairs->len && fb_has_effort_left(scheduler->proposal); i++)
        merged |= merge_pair(scheduler, &g_array_index(pairs, Pair, i));
    return merged;
}

static void propose(FbProposal *proposal, void *data) {
    (void)data;
    const FbGraphInfo *graph = fb_proposal_graph(proposal);
    g_autofree Value *values = g_new0(Value, graph->vertex_count);
    g_autoptr(GPtrArray) owner = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Scheduler scheduler = {proposal, graph, values};
    int nodes = 0;
    for (int index = 0; index < graph->vertex_count; index++) {
        if (graph->vertices[index].kind == FB_VERTEX_HOST)
            continue;
        Value *value = &values[index];
        *value = (Value){g_array_new(false, false, sizeof(Term)),
                         g_array_new(false, false, sizeof(Term)),
                         false,
                         1,
                         nodes,
                         nodes};
        g_ptr_array_add(owner, value->arrays);
        g_ptr_array_add(owner, value->blocks);
        describe_value(&scheduler, index);
        value->is_inlined = inline_value(&scheduler, index);
        if (value->is_inlined)
            continue;
        nodes++;
        FB_EACH_INDEX (result, graph->vertices[index].results)
            add_term(value->arrays, (Term){result, 0});
    }
    for (int round = 0; round < ROUNDS && nodes > 1; round++)
        if (!fb_has_effort_left(proposal) || !merge_round(&scheduler))
            break;
    fb_note_if_cut_short(proposal);
}

const FbStrategy fb_score_strategy = {
    FB_STRATEGY_VERSION, "score",
    "Inlines small values, then merges the pairs that share most bytes (after PyTorch Inductor).",
    .propose = propose};
