/* Builds a region's graph: each vertex's reads, users, work and footprint. */
#include "fusion/layout/graph.h"

#include "fusion/ir/borders.h"

typedef struct {
    FbArena *arena;
    FbGraph *graph;
    FbVertex *vertex;
} Scan;

/* The vertex of this region that makes the value, or NULL. */
static FbVertex *producer_of(const FbGraph *graph, const FbValue *value) {
    const FbNode *node = value->node;
    if (!node || node->parent != graph->region || node->mark >= graph->vertices.count)
        return NULL;
    return graph->vertices.at[node->mark]->node == node ? graph->vertices.at[node->mark] : NULL;
}

/* Users are added one vertex at a time, so a repeat is always the last. */
static bool add_user(const Scan *scan, FbVertices *users) {
    if (users->count && users->at[users->count - 1] == scan->vertex)
        return false;
    FB_PUSH(scan->arena, *users, scan->vertex);
    return true;
}

static void depend_on(const Scan *scan, FbVertex *producer) {
    if (add_user(scan, &producer->users))
        FB_PUSH(scan->arena, scan->vertex->producers, producer);
}

static void add_input(FbValue *value, void *data) {
    const Scan *scan = data;
    FbVertex *producer = producer_of(scan->graph, value);
    if (producer) {
        depend_on(scan, producer);
        add_user(scan, &producer->result_users[value->position]);
    }
}

/* Returns the block's indices among them. */
static unsigned note_operands(const Scan *scan, FbValue *const *values, int count) {
    FbVertex *vertex = scan->vertex;
    unsigned indices = 0;
    for (int i = 0; i < count; i++) {
        FbValue *value = values[i];
        if (fb_is_constant(value) || value->is_array)
            continue;
        if (value->region == vertex->node->regions[0] && !value->node)
            indices |= 1U << value->position;
        bool is_known = value->region->in_block;
        for (int k = 0; k < vertex->scalars.count && !is_known; k++)
            is_known = vertex->scalars.at[k] == value;
        if (!is_known)
            FB_PUSH(scan->arena, vertex->scalars, value);
    }
    vertex->used_indices |= indices;
    return indices;
}

/* One whose lanes stay together in memory costs no more than a read. */
static void find_gaits(FbVertex *reader, FbRead *gather) {
    const FbValue *lanes = reader->node->regions[0]->params.at[reader->node->rank - 1];
    bool is_contiguous = true;
    for (int axis = 0; axis < gather->node->rank; axis++) {
        gather->gaits[axis] = fb_gait_along(fb_operand(gather->node, 1 + axis), lanes);
        is_contiguous &= gather->gaits[axis] == FB_GAIT_STEADY ||
                         (gather->gaits[axis] == FB_GAIT_IN_STEP && axis == gather->node->rank - 1);
    }
    double surcharge = gather->is_at_border ? 0 : (FB_GATHER_COST - 1) * gather->runs;
    reader->work.cost -= is_contiguous ? surcharge : 0;
    reader->gathering_cost += is_contiguous ? 0 : surcharge;
}

static void scan_block(const Scan *scan, const FbRegion *region, double runs, bool in_combiner) {
    FB_EACH (FbNode, node, region->nodes) {
        bool is_same_element = fb_reads_same_element(node, scan->vertex->node);
        if (node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER) {
            FbValue *array = fb_operand(node, 0);
            FbVertex *producer = producer_of(scan->graph, array);
            FbRead read = {node, array,           producer && producer->is_operation ? producer : NULL,
                           runs, is_same_element, .in_combiner = in_combiner};
            read.is_at_border = fb_is_at_border(scan->vertex->node, node);
            if (node->kind == FB_NODE_GATHER && !in_combiner)
                find_gaits(scan->vertex, &read);
            FB_PUSH(scan->arena, scan->vertex->reads, read);
        }
        scan->vertex->peeks |= node->kind == FB_NODE_PEEK;
        scan->vertex->puts += node->kind == FB_NODE_PUT ? runs / scan->vertex->node->results.count : 0;
        unsigned indices = is_same_element ? 0 : note_operands(scan, node->operands.at, node->operands.count);
        scan->vertex->computed_indices |= node->kind == FB_NODE_GATHER ? 0 : indices;
        for (int k = 0; k < 2 && node->regions[k]; k++)
            scan_block(scan, node->regions[k], node->kind == FB_NODE_LOOP ? runs * fb_loop_trips(node) : runs,
                       in_combiner);
    }
    scan->vertex->computed_indices |= note_operands(scan, region->yields.at, region->yields.count);
}

static void describe_operation(const Scan *scan) {
    FbVertex *vertex = scan->vertex;
    const FbNode *node = vertex->node;
    vertex->count = 1;
    for (int axis = 0; axis < node->rank; axis++)
        vertex->count *= fb_estimate(node->operands.at[axis]);
    /* Only a contraction has no array of its domain, and so no limit. */
    vertex->count = fb_reduces_axis(node) ? vertex->count : MIN(vertex->count, INT32_MAX);
    if (node->regions[0])
        fb_find_dependences(node->regions[0]);
    note_operands(scan, node->operands.at + node->rank, fb_operand_count(node));
    for (int k = 0; k < 2 && node->regions[k]; k++) {
        scan_block(scan, node->regions[k], 1, k == 1);
        FbWork work = fb_region_work(node->regions[k]), *sum = &vertex->work;
        *sum = (FbWork){sum->cost + work.cost, sum->flops + work.flops, sum->size + work.size,
                        sum->may_fault || work.may_fault};
    }
    if (node->regions[0]) {
        vertex->divergence = fb_find_divergence(node->regions[0]);
        fb_find_tested_borders(node, vertex->tested_borders);
    }
    vertex->result_rank = fb_result_shape(node, vertex->result_extents);
}

static double find_footprint(const FbGraph *graph) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    double bytes = 0;
    FB_EACH (FbVertex, vertex, graph->operations) {
        for (int i = 0; i < vertex->reads.count; i++) {
            const FbRead *read = &vertex->reads.at[i];
            if (!read->producer && g_hash_table_add(seen, read->array))
                bytes += fb_estimate_count(read->node->operands.at, read->node->rank) *
                         (double)fb_scalar_size(read->array->type);
        }
        for (int i = 0; i < vertex->node->results.count; i++) {
            bool stays = vertex->result_escapes[i];
            FB_EACH (FbVertex, user, vertex->result_users[i])
                stays |= !user->is_operation;
            bytes += stays ? fb_result_bytes(vertex, i) : 0;
        }
    }
    return bytes;
}

FbGraph *fb_graph_new(FbArena *arena, FbRegion *region) {
    FbGraph *graph = FB_NEW(arena, FbGraph, 1);
    graph->region = region;
    FbVertex *last_guard = NULL;
    FB_EACH (FbNode, node, region->nodes) {
        FbVertex *vertex = FB_NEW(arena, FbVertex, 1);
        *vertex = (FbVertex){.node = node,
                             .index = node->mark = graph->vertices.count,
                             .result_users = FB_NEW(arena, FbVertices, node->results.count),
                             .result_escapes = FB_NEW(arena, bool, node->results.count),
                             .is_operation = fb_is_operation(node)};
        FB_PUSH(arena, graph->vertices, vertex);
        Scan scan = {arena, graph, vertex};
        fb_visit_inputs(node, add_input, &scan);
        if (last_guard)
            depend_on(&scan, last_guard);
        if (fb_guards_shapes(node))
            last_guard = vertex;
        if (vertex->is_operation) {
            describe_operation(&scan);
            FB_PUSH(arena, graph->operations, vertex);
        }
    }
    FB_EACH (FbValue, yield, region->yields)
        if (producer_of(graph, yield))
            producer_of(graph, yield)->result_escapes[yield->position] = true;
    double footprint = find_footprint(graph);
    int stencils = 0;
    FB_EACH (FbVertex, vertex, graph->operations)
        stencils += fb_stencil(vertex->node) != NULL;
    FB_EACH (FbVertex, vertex, graph->operations) {
        vertex->footprint = footprint;
        vertex->stencils_in_graph = stencils;
    }
    return graph;
}

double fb_result_bytes(const FbVertex *operation, int result) {
    const FbNode *node = operation->node;
    const FbValue *value = node->results.at[result];
    double count = fb_estimate_count(operation->result_extents, operation->result_rank);
    count *= node->kind == FB_NODE_UPDATE ? operation->puts : 1;
    if (node->kind == FB_NODE_SCATTER) {
        double whole = fb_estimate(fb_operand(node, result));
        count = fb_update_base(node, result)->is_array ? MIN(count, whole) : whole;
    }
    if (node->kind == FB_NODE_STAGE)
        count = fb_estimate(fb_operand(node, node->stage.argument_count + result));
    return (double)fb_scalar_size(value->type) * (value->is_array ? count : 1);
}

FbValue *fb_visiting_order(const FbNode *operation) {
    return operation->kind == FB_NODE_MAP && fb_operand_count(operation) ? fb_operand(operation, 0) : NULL;
}

FbPattern fb_read_pattern(const FbVertex *reader, const FbRead *read) {
    const FbAccess *access = fb_access(read->node);
    if (read->is_same_element)
        return read->producer && fb_is_reshaped(read->node) ? FB_PATTERN_ARBITRARY : FB_PATTERN_SAME_ELEMENT;
    if (!access || access->may_leave)
        return access ? FB_PATTERN_STENCIL : FB_PATTERN_ARBITRARY;
    bool is_broadcast = read->node->rank < reader->node->rank;
    for (int axis = 0; axis < read->node->rank; axis++)
        is_broadcast &= access->axis[axis] > (axis ? access->axis[axis - 1] : -1) && !access->offset[axis];
    return is_broadcast ? FB_PATTERN_BROADCAST : FB_PATTERN_VIEW;
}

const char *fb_pattern_name(FbPattern pattern) {
    return (const char *[]){"same element", "broadcast", "view", "stencil", "arbitrary"}[pattern];
}

const char *fb_operation_name(const FbNode *operation) {
    return fb_stencil(operation) ? "stencil" : fb_node_name(operation);
}
