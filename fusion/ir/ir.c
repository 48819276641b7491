#include "fusion/ir/ir.h"

#include <inttypes.h>

enum { UNKNOWN_EXTENT = 1 << 12, DEEPEST_ESTIMATE = 8 };

static const char *const node_names[FB_NODE_KIND_COUNT] = {
    [FB_NODE_CONVERT] = "convert",
    [FB_NODE_BITCAST] = "bitcast",
    [FB_NODE_TABLE] = "table",
    [FB_NODE_INSIDE] = "inside",
    [FB_NODE_ASSUME] = "assume",
    [FB_NODE_CHECK] = "check",
    [FB_NODE_IF] = "if",
    [FB_NODE_LOOP] = "loop",
    [FB_NODE_READ] = "read",
    [FB_NODE_GATHER] = "gather",
    [FB_NODE_INPUT] = "input",
    [FB_NODE_OUTPUT] = "output",
    [FB_NODE_KEEP] = "keep",
    [FB_NODE_NO_ARRAY] = "no_array",
    [FB_NODE_LAUNCH] = "launch",
    [FB_NODE_MAP] = "map",
    [FB_NODE_REDUCE] = "reduce",
    [FB_NODE_SCAN] = "scan",
    [FB_NODE_SELECT] = "select",
    [FB_NODE_SORT] = "sort",
    [FB_NODE_STAGE] = "stage",
    [FB_NODE_ARGUMENT] = "argument",
    [FB_NODE_GROUP] = "group",
    [FB_NODE_THREAD] = "thread",
    [FB_NODE_LANE] = "lane",
    [FB_NODE_SCRATCH] = "scratch",
    [FB_NODE_LOAD] = "load",
    [FB_NODE_STORE] = "store",
    [FB_NODE_CELL] = "cell",
    [FB_NODE_GET] = "get",
    [FB_NODE_SET] = "set",
    [FB_NODE_SWAP] = "swap",
    [FB_NODE_FIRST] = "first",
    [FB_NODE_BARRIER] = "barrier",
    [FB_NODE_PREFETCH] = "prefetch",
};

const char *fb_node_name(const FbNode *node) {
    return node->kind == FB_NODE_PRIMITIVE ? fb_primitives[node->primitive].spelling : node_names[node->kind];
}

static guint hash_constant(gconstpointer key) {
    const FbValue *value = key;
    return (guint)((value->number.u * UINT64_C(0x9E3779B97F4A7C15)) >> 32) + value->type;
}

static gboolean same_constant(gconstpointer first, gconstpointer second) {
    const FbValue *a = first, *b = second;
    return a->type == b->type && a->number.u == b->number.u;
}

FbFunction *fb_function_new(void) {
    FbArena *arena = fb_arena_new();
    FbFunction *function = FB_NEW(arena, FbFunction, 1);
    function->arena = arena;
    function->body = FB_NEW(arena, FbRegion, 1);
    function->constants = g_hash_table_new(hash_constant, same_constant);
    return function;
}

void fb_function_free(FbFunction *function) {
    if (!function)
        return;
    g_hash_table_destroy(function->constants);
    fb_arena_free(function->arena);
}

FbValue *fb_value_new(FbFunction *function, FbScalar type, bool is_array) {
    FbValue *value = FB_NEW(function->arena, FbValue, 1);
    *value = (FbValue){.id = function->value_count++, .type = type, .is_array = is_array, .multiple = 1};
    int bits = type == FB_BOOL ? 1 : 8 * (int)fb_scalar_size(type);
    if (bits == 64 || fb_is_float(type)) {
        /* A u64 that may exceed the largest i64 looks as if it might be negative. */
        value->least = INT64_MIN;
        value->greatest = INT64_MAX;
    } else {
        value->least = fb_is_signed(type) ? -(INT64_C(1) << (bits - 1)) : 0;
        value->greatest = value->least + (INT64_C(1) << bits) - 1;
    }
    return value;
}

bool fb_region_contains(const FbRegion *outer, const FbRegion *inner) {
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

bool fb_same_extents(FbValue *const *first, FbValue *const *second, int rank) {
    for (int axis = 0; axis < rank; axis++)
        if (first[axis] != second[axis])
            return false;
    return true;
}

bool fb_reads_same_element(const FbNode *read, const FbNode *operation) {
    if (read->kind != FB_NODE_READ || read->rank != operation->rank)
        return false;
    const FbAccess *access = read->detail;
    for (int axis = 0; axis < read->rank; axis++)
        if (access->axis[axis] != axis || access->offset[axis] != 0)
            return false;
    return fb_same_extents(read->operands.at, operation->operands.at, read->rank);
}

bool fb_can_fault(const FbNode *node) {
    return node->kind == FB_NODE_CHECK || (node->kind == FB_NODE_GATHER && !node->immediate[0]);
}

bool fb_guards_shapes(const FbNode *node) {
    return node->kind == FB_NODE_CHECK &&
           (node->immediate[0] == FB_FAULT_SHAPES || node->immediate[0] == FB_FAULT_EXTENT);
}

static void append_list(GString *text, const FbNumber *numbers, int count) {
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%" PRId64, i ? ", " : "[", numbers[i].i);
    g_string_append_c(text, ']');
}

char *fb_fault_message(FbFault fault, const FbNumber *numbers, int count) {
    GString *text = g_string_new(NULL);
    switch (fault) {
    case FB_FAULT_DIVISION:
        g_string_append(text, "integer division by zero");
        break;
    case FB_FAULT_INDEX:
        g_string_append(text, "index out of range");
        if (count) {
            g_string_append(text, ": ");
            append_list(text, numbers, count / 2);
            g_string_append(text, " is not inside ");
            append_list(text, numbers + count / 2, count / 2);
        }
        break;
    case FB_FAULT_SHAPES:
        g_string_append(text, "the arrays' shapes disagree: ");
        append_list(text, numbers, count / 2);
        g_string_append(text, " and ");
        append_list(text, numbers + count / 2, count / 2);
        break;
    case FB_FAULT_EXTENT:
        g_string_append(text, "an array cannot have the shape ");
        append_list(text, numbers, count);
        g_string_append(text, ": no extent may be negative, and the limit is 2^31 - 1 elements");
        break;
    }
    return g_string_free(text, false);
}

bool fb_find_node(const FbRegion *region, bool (*visit)(FbNode *node, void *data), void *data) {
    if (!region)
        return false;
    FB_EACH (FbNode, node, region->nodes)
        if (visit(node, data) || fb_find_node(node->regions[0], visit, data) ||
            fb_find_node(node->regions[1], visit, data))
            return true;
    return false;
}

typedef struct {
    const FbNode *outer;
    void (*visit)(FbValue *value, void *data);
    void *data;
} InputWalk;

static void visit_outside(const InputWalk *walk, const FbValues *values) {
    FB_EACH (FbValue, value, *values)
        if (!fb_is_constant(value) && fb_region_contains(value->region, walk->outer->parent))
            walk->visit(value, walk->data);
}

static void walk_inputs(const InputWalk *walk, const FbNode *node) {
    visit_outside(walk, &node->operands);
    for (int i = 0; i < 2 && node->regions[i]; i++) {
        FB_EACH (FbNode, inner, node->regions[i]->nodes)
            walk_inputs(walk, inner);
        visit_outside(walk, &node->regions[i]->yields);
    }
}

void fb_visit_inputs(const FbNode *node, void (*visit)(FbValue *value, void *data), void *data) {
    walk_inputs(&(InputWalk){node, visit, data}, node);
}

static double estimate(const FbValue *value, int depth) {
    if (fb_is_constant(value))
        return fb_is_float(value->type) ? value->number.f : (double)value->number.i;
    if (value->greatest < INT32_MAX)
        return (double)value->greatest;
    const FbNode *node = value->node ? value->node : value->region->owner;
    if (!node || depth == DEEPEST_ESTIMATE)
        return UNKNOWN_EXTENT;
    if (node->kind == FB_NODE_LOOP) {
        int carried = value->node ? value->position : value->position - 1;
        return estimate(fb_operand(node, 2 + carried), depth + 1);
    }
    if (node->kind == FB_NODE_IF)
        return estimate(node->regions[0]->yields.at[value->position], depth + 1);
    if (node->kind == FB_NODE_CONVERT || node->kind == FB_NODE_ASSUME)
        return estimate(fb_operand(node, 0), depth + 1);
    if (node->kind == FB_NODE_SELECT)
        return fb_estimate_count(node->operands.at, node->rank);
    if (node->kind != FB_NODE_PRIMITIVE || node->operands.count != 2)
        return UNKNOWN_EXTENT;
    FbNumber operands[] = {{.f = estimate(node->operands.at[0], depth + 1)},
                           {.f = estimate(node->operands.at[1], depth + 1)}};
    FbNumber result = {.f = UNKNOWN_EXTENT};
    if (fb_primitives[node->primitive].rule == FB_RULE_NUMBER)
        fb_primitive_apply(node->primitive, FB_F64, operands, &result);
    return result.f;
}

double fb_estimate(const FbValue *value) {
    double guess = estimate(value, 0);
    return fb_is_constant(value) ? guess : guess >= 1 ? MIN(guess, INT32_MAX) : 1;
}

double fb_estimate_count(FbValue *const *extents, int rank) {
    double count = 1;
    for (int axis = 0; axis < rank; axis++)
        count *= fb_estimate(extents[axis]);
    return MIN(count, INT32_MAX);
}
