/* Builds the tree's types, nodes and bodies, within the limits. */
#include "fusion/lang/typer.h"

void fb_typer_spend(FbTyper *typer, FbPlace place, int count) {
    typer->work_left -= count;
    if (typer->work_left < 0)
        fb_typer_fail(typer, place,
                      "written out number by number, the program's tuples and lists are past the limit of %d "
                      "scalar operations; keep large data in arrays",
                      FB_MAX_SCALAR_OPERATIONS);
}

const FbType *fb_typer_intern(FbTyper *typer, FbPlace place, FbType form) {
    const FbType *type = form.kind == FB_TYPE_VARIANT
                             ? fb_type_new(typer->tree->arena, form)
                             : fb_type_intern(typer->types, typer->tree->arena, form);
    if (type->size > FB_MAX_TYPE_SIZE)
        fb_typer_fail(typer, place, "this type is past the limit of %d numbers; keep large data in arrays",
                      FB_MAX_TYPE_SIZE);
    if (type->depth > FB_MAX_NESTING)
        fb_typer_fail(typer, place, "this type's nesting is more than %d deep", FB_MAX_NESTING);
    return type;
}

const FbType *fb_typer_array_type(FbTyper *typer, FbPlace place, const FbType *element, int rank) {
    if (!element->can_be_element)
        fb_typer_fail(typer, place, "an array holds numbers, bools, and tuples and variants of those, not %s",
                      fb_typer_name(typer, element));
    return fb_typer_intern(typer, place, (FbType){FB_TYPE_ARRAY, .element = element, .rank = rank});
}

FbVariable *fb_typer_variable(FbTyper *typer, const char *name, const FbType *type) {
    FbVariable variable = {typer->tree->variable_count++, name, type};
    return fb_arena_copy(typer->tree->arena, &variable, sizeof variable);
}

void fb_typer_adopt(FbTyper *typer, FbExpr *node, const FbExpr *child) {
    if (child->depth >= FB_MAX_TREE_DEPTH)
        fb_typer_refuse_nesting(typer, child->place);
    node->depth = MAX(node->depth, child->depth + 1);
}

FbExpr *fb_typer_node(FbTyper *typer, FbExprKind kind, FbPlace place, const FbType *type,
                      const FbTerm *operands, int count) {
    fb_typer_spend(typer, place, 1);
    FbExpr *node = FB_NEW(typer->tree->arena, FbExpr, 1);
    *node = (FbExpr){.kind = kind, .type = type, .place = place, .operand_count = count};
    if (count)
        node->operands = FB_NEW(typer->tree->arena, FbExpr *, count);
    for (int i = 0; i < count; i++) {
        node->operands[i] = fb_term_node(typer, operands[i]);
        fb_typer_adopt(typer, node, node->operands[i]);
    }
    return node;
}

FbExpr *fb_typer_attach(FbTyper *typer, FbExpr *node, const FbBlock *blocks, int count) {
    node->blocks = fb_arena_copy(typer->tree->arena, blocks, sizeof *blocks * (size_t)count);
    node->block_count = count;
    for (int i = 0; i < count; i++)
        fb_typer_adopt(typer, node, blocks[i].body);
    return node;
}

void fb_typer_emit(FbTyper *typer, FbExpr *statement) {
    FB_PUSH(typer->tree->arena, *typer->statements, statement);
}

void fb_typer_store(FbTyper *typer, FbExprKind kind, FbVariable *variable, FbTerm value) {
    FbExpr *node = fb_typer_node(typer, kind, value.place, fb_type_nothing(), &value, 1);
    node->variable = variable;
    fb_typer_emit(typer, node);
}

FbStatements *fb_typer_redirect(FbTyper *typer, FbStatements *statements) {
    FbStatements *before = typer->statements;
    typer->statements = statements;
    return before;
}

FbBranch fb_branch_new(FbTyper *typer, int most_params) {
    return (FbBranch){.block.params = FB_NEW(typer->tree->arena, FbVariable *, most_params)};
}

FbTerm fb_branch_add_param(FbTyper *typer, FbBranch *branch, FbPlace place, const char *name,
                           const FbType *type) {
    FbVariable *param = fb_typer_variable(typer, name, type);
    branch->block.params[branch->block.param_count++] = param;
    return fb_term_variable(typer, place, param);
}

static FbExpr *make_body(FbTyper *typer, FbStatements *statements, FbTerm result) {
    if (result.kind != FB_TERM_NOTHING) {
        FbExpr *value = fb_term_node(typer, result);
        if (!statements->count)
            return value;
        FB_PUSH(typer->tree->arena, *statements, value);
    }
    FbExpr *body = fb_typer_node(typer, FB_EXPR_BODY, result.place, result.type, NULL, 0);
    body->operands = statements->at;
    body->operand_count = statements->count;
    FB_EACH (FbExpr, statement, *statements)
        fb_typer_adopt(typer, body, statement);
    return body;
}

FbBlock fb_branch_close(FbTyper *typer, FbBranch *branch) {
    branch->block.body = make_body(typer, &branch->statements, branch->result);
    return branch->block;
}

FbBlock fb_branch_close_as(FbTyper *typer, FbBranch *branch, const FbType *type, const char *target) {
    FbStatements *outer = fb_typer_redirect(typer, &branch->statements);
    branch->result = fb_term_assign(typer, branch->result, type, target);
    fb_typer_redirect(typer, outer);
    return fb_branch_close(typer, branch);
}
