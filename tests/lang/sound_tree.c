/* Checks a tree against what tree.h promises its readers. */
#include "fusion/lang/types.h"
#include "tests/lang/run.h"

typedef enum { UNBOUND, VISIBLE, GONE } Visibility;

typedef struct {
    GHashTable *nodes;
    Visibility *variables;
    GArray *bound; /* The ids in scope, innermost last. */
    bool in_block;
} Checker;

static void bind_variable(Checker *checker, const FbVariable *variable) {
    g_assert_cmpint(checker->variables[variable->id], ==, UNBOUND);
    checker->variables[variable->id] = VISIBLE;
    g_array_append_val(checker->bound, variable->id);
}

static void close_scope(Checker *checker, guint mark) {
    for (guint i = mark; i < checker->bound->len; i++)
        checker->variables[g_array_index(checker->bound, int, i)] = GONE;
    g_array_set_size(checker->bound, mark);
}

static void check_primitive(const FbExpr *node) {
    FbRule rule = fb_primitives[node->primitive].rule;
    const FbType *type = node->operands[rule == FB_RULE_CHOICE]->type;
    g_assert_cmpint(node->operand_count, ==, fb_primitives[node->primitive].arity);
    g_assert_true(rule == FB_RULE_CHOICE || type->scalar == FB_BOOL || fb_scalar_size(type->scalar) >= 4);
    for (int i = 1; i < node->operand_count; i++)
        g_assert_true(node->operands[i]->type == (rule == FB_RULE_SCALE ? fb_type_scalar(FB_I32) : type));
}

static void check_types(const FbExpr *node) {
    const FbExpr *last = node->operand_count ? node->operands[node->operand_count - 1] : node;
    if (node->kind == FB_EXPR_PRIMITIVE)
        check_primitive(node);
    if (node->variable)
        g_assert_true(node->variable->type == last->type);
    if (node->kind == FB_EXPR_ITEM || node->kind == FB_EXPR_ELEMENT || node->kind == FB_EXPR_NEIGHBOUR)
        g_assert_true(node->type == node->operands[0]->type->element);
    for (int i = 0; (node->kind == FB_EXPR_TUPLE || node->kind == FB_EXPR_LIST) && i < node->operand_count;
         i++)
        g_assert_true(node->operands[i]->type == fb_type_part(node->type, i));
    for (int i = 0; node->kind == FB_EXPR_BODY && i < node->operand_count; i++)
        g_assert_true(node->operands[i]->type ==
                      (node->operands[i] == last ? node->type : fb_type_nothing()));
    for (int i = 0; (node->kind == FB_EXPR_IF || node->kind == FB_EXPR_MATCH) && i < node->block_count; i++)
        g_assert_true(node->blocks[i].body->type == node->type);
}

static void check_node(Checker *checker, const FbExpr *node, int depth);

static void check_block(Checker *checker, const FbBlock *block, bool is_per_element, int depth) {
    guint mark = checker->bound->len;
    bool was_in_block = checker->in_block;
    checker->in_block |= is_per_element;
    for (int i = 0; i < block->param_count; i++)
        bind_variable(checker, block->params[i]);
    check_node(checker, block->body, depth);
    checker->in_block = was_in_block;
    close_scope(checker, mark);
}

static void check_node(Checker *checker, const FbExpr *node, int depth) {
    bool is_array_operation = node->kind >= FB_EXPR_NEW;
    g_assert_cmpint(depth, <, 2000);
    g_assert_cmpint(node->place.line, >, 0);
    g_assert_true(g_hash_table_add(checker->nodes, (FbExpr *)node));
    g_assert_false(checker->in_block && is_array_operation);
    check_types(node);
    guint mark = checker->bound->len;
    for (int i = 0; i < node->operand_count; i++)
        check_node(checker, node->operands[i], depth + 1);
    close_scope(checker, mark);
    for (int i = 0; i < node->block_count; i++)
        check_block(checker, &node->blocks[i], is_array_operation, depth + 1);
    if (node->stencil && node->stencil->value)
        check_node(checker, node->stencil->value, depth + 1);
    if (node->stencil && node->stencil->kept.body)
        check_block(checker, &node->stencil->kept, true, depth + 1);
    for (int i = 0; node->stage && i < node->stage->result_count; i++)
        if (node->stage->results[i].updates < 0)
            bind_variable(checker, node->stage->results[i].variable);
    if (node->kind == FB_EXPR_LET) {
        g_assert_false(checker->in_block && node->variable->type->holds_arrays);
        bind_variable(checker, node->variable);
    }
    if (node->variable)
        g_assert_cmpint(checker->variables[node->variable->id], ==, VISIBLE);
}

void assert_sound_tree(const FbTree *tree) {
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) bound = g_array_new(false, false, sizeof(int));
    g_autofree Visibility *variables = g_new0(Visibility, tree->variable_count);
    Checker checker = {nodes, variables, bound, false};
    for (int i = 0; i < tree->inputs.count; i++)
        if (tree->inputs.at[i].make)
            check_node(&checker, tree->inputs.at[i].make, 0);
    check_node(&checker, tree->main, 0);
}
