/* Regroups a window's maximum, integer sum or the like, so that each of its rows is combined first. The
 * windows above and below need the same rows, and a kernel that computes several of them then shares those.
 */
#include "fusion/ir/builder.h"
#include "fusion/ir/passes.h"

#include <string.h>

enum { DEEPEST_READ = 4 };

typedef struct {
    FbFunction *function;
    int *uses; /* By value id. */
    int first_new_id;
} Regrouper;

/* The terms whose reads have the same offsets along all axes but the last. */
typedef struct {
    const FbNode *read; /* NULL for the terms that have none. */
    FbValues terms;
} Row;

typedef FB_LIST(Row) Rows;

/* Any order gives the same result, or just another zero. */
static bool takes_any_order(const FbNode *node) {
    if (node->kind != FB_NODE_PRIMITIVE)
        return false;
    FbPrimitive primitive = node->primitive;
    return primitive == FB_MIN || primitive == FB_MAX || fb_primitives[primitive].rule == FB_RULE_BITS ||
           (primitive == FB_ADD && !fb_is_float(node->results.at[0]->type));
}

/* Whether the value is only a step on the way to what `user` gives. */
static bool is_link(const Regrouper *r, const FbValue *value, const FbNode *user) {
    return fb_is_from(value, FB_NODE_PRIMITIVE) && value->node->primitive == user->primitive &&
           value->region == user->parent && value->id < r->first_new_id && r->uses[value->id] == 1;
}

static const FbNode *read_behind(const FbValue *value, int depth) {
    const FbNode *node = value->node, *read = NULL;
    if (!node || !node->parent->in_block)
        return NULL;
    if (node->kind == FB_NODE_READ)
        return node->rank > 1 ? node : NULL;
    for (int i = 0; !read && depth < DEEPEST_READ && i < node->operands.count; i++)
        read = read_behind(node->operands.at[i], depth + 1);
    return read;
}

static bool lie_in_one_row(const FbNode *first, const FbNode *second) {
    if (!first || !second)
        return first == second;
    return first->rank == second->rank && memcmp(first->access->offset, second->access->offset,
                                                 sizeof(int) * (size_t)(first->rank - 1)) == 0;
}

static void add_term(FbArena *arena, Rows *rows, FbValue *term) {
    const FbNode *read = read_behind(term, 0);
    int row = 0;
    while (row < rows->count && !lie_in_one_row(rows->at[row].read, read))
        row++;
    if (row == rows->count)
        FB_PUSH(arena, *rows, ((Row){.read = read}));
    FB_PUSH(arena, rows->at[row].terms, term);
}

/* In the order that they were written. The links are marked. */
static Rows find_terms(const Regrouper *r, FbArena *arena, const FbNode *last) {
    Rows rows = {0};
    FbValues pending = {0};
    FB_PUSH(arena, pending, last->results.at[0]);
    while (pending.count) {
        FbValue *value = pending.at[--pending.count];
        if (value->node != last && !is_link(r, value, last)) {
            add_term(arena, &rows, value);
            continue;
        }
        value->node->mark = value->node != last;
        FB_PUSH(arena, pending, value->node->operands.at[1]);
        FB_PUSH(arena, pending, value->node->operands.at[0]);
    }
    return rows;
}

static bool has_window(const Rows *rows) {
    int long_rows = 0;
    for (int i = 0; i < rows->count; i++)
        long_rows += rows->at[i].read && rows->at[i].terms.count > 1;
    return long_rows > 1;
}

/* A float's min or max is cheaper after a constant, which is no NaN. Taking it again changes nothing, so each
 * row starts from it. */
static FbValue *take_common_start(Rows *rows) {
    const Row *first = &rows->at[0];
    if (first->terms.count > 1 || !fb_is_constant(first->terms.at[0]) ||
        !fb_is_float(first->terms.at[0]->type))
        return NULL;
    rows->at++;
    rows->count--;
    return first->terms.at[0];
}

static FbValue *combine(FbBuilder *b, FbValue *so_far, FbPrimitive primitive, FbValue *term) {
    return so_far ? fb_binary(b, so_far, primitive, term) : term;
}

/* The chain's last node stays, with new operands. */
static void regroup(FbBuilder *b, FbNode *last, Rows rows) {
    FbValue *start = take_common_start(&rows), *so_far = NULL, *of_row = NULL;
    b->place = last->place;
    for (int i = 0; i < rows.count; i++) {
        so_far = of_row ? combine(b, so_far, last->primitive, of_row) : NULL;
        of_row = start;
        FB_EACH (FbValue, term, rows.at[i].terms)
            of_row = combine(b, of_row, last->primitive, term);
    }
    last->operands = fb_values(b, (FbValue *[]){so_far, of_row}, 2);
    last->results.at[0]->cannot_wrap = false;
}

static void regroup_in(const Regrouper *r, FbRegion *region) {
    FbNodes nodes = region->nodes;
    FbArena *arena = fb_arena_new();
    Rows *windows = FB_NEW(arena, Rows, nodes.count);
    for (int i = nodes.count - 1; i >= 0; i--)
        if (!nodes.at[i]->mark && takes_any_order(nodes.at[i]))
            windows[i] = find_terms(r, arena, nodes.at[i]);
    FbBuilder b = fb_builder_start(r->function, region);
    region->nodes = (FbNodes){0};
    for (int i = 0; i < nodes.count; i++) {
        if (has_window(&windows[i]))
            regroup(&b, nodes.at[i], windows[i]);
        fb_append(&b, nodes.at[i]);
    }
    fb_builder_finish(&b);
    region->is_open = false;
    fb_arena_free(arena);
}

static bool count_uses(FbNode *node, void *data) {
    int *uses = data;
    node->mark = false;
    FB_EACH (FbValue, operand, node->operands)
        uses[operand->id]++;
    for (int i = 0; i < 2 && node->regions[i]; i++)
        FB_EACH (FbValue, yield, node->regions[i]->yields)
            uses[yield->id]++;
    return false;
}

static bool regroup_stencil(FbNode *node, void *data) {
    if (fb_is_operation(node) && node->regions[0] && node->rank > 1)
        regroup_in(data, node->regions[0]);
    return false;
}

void fb_combine_window_rows(FbFunction *function) {
    g_autofree int *uses = g_new0(int, function->value_count + 1);
    fb_find_node(function->body, count_uses, uses);
    fb_find_node(function->body, regroup_stencil, &(Regrouper){function, uses, function->value_count});
}
