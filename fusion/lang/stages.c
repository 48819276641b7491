/* Types a stage: its operands, results and range. Its body is the device compiler's to check. */
#include "fusion/lang/typer.h"

enum { MOST_RANGE_AXES = 3 };

typedef struct {
    FbTyper *typer;
    const FbSyntax *operands, *results;
    FbStageDeclaration *declaration;
    FbExpr *node;
} Stage;

static int find_name(const FbSyntax *list, const FbName *name) {
    for (int i = 0; i < list->children.count; i++)
        if (fb_syntax_child(list, i)->name == name)
            return i;
    return -1;
}

static void check_names(FbTyper *typer, const FbSyntax *list) {
    static const char *const taken[] = {"d0", "d1", "d2", "_", NULL};
    if (list->children.count > FB_MAX_LIST_ITEMS)
        fb_typer_fail(typer, list->place, "a stage's list holds at most %d names", FB_MAX_LIST_ITEMS);
    for (int i = 0; i < list->children.count; i++) {
        const FbSyntax *name = fb_syntax_child(list, i);
        if (g_strv_contains(taken, name->name->text))
            fb_typer_fail(typer, name->place,
                          "a stage cannot take `_` or the names of its ids, d0, d1 and d2; rename `%s`",
                          name->name->text);
        if (find_name(list, name->name) != i)
            fb_typer_fail(typer, name->place, "`%s` stands twice in this list", name->name->text);
    }
}

static FbExpr *type_operands(FbTyper *typer, const FbSyntax *syntax, FbStageDeclaration *declaration) {
    const FbSyntax *list = fb_syntax_child(syntax, 0);
    int count = list->children.count;
    FbTerm *operands = fb_terms_new(typer, list->place, count);
    declaration->operand_names = FB_NEW(typer->tree->arena, const char *, count);
    for (int i = 0; i < count; i++) {
        const FbSyntax *name = fb_syntax_child(list, i);
        operands[i] = fb_type_value(typer, name);
        if (!fb_type_is_number(fb_type_element(operands[i].type)))
            fb_typer_fail(typer, name->place, "a stage takes numbers and arrays of numbers, but `%s` is %s",
                          name->name->text, fb_typer_name(typer, operands[i].type));
        declaration->operand_names[i] = name->name->text;
    }
    return fb_typer_node(typer, FB_EXPR_STAGE, syntax->place, fb_type_nothing(), operands, count);
}

/* Returns how many there are. */
static int type_extents(const Stage *stage, const FbSyntax *list, int most, FbExpr **nodes) {
    int rank;
    FbTerm *extents = fb_type_extents(stage->typer, list, most, &rank);
    for (int axis = 0; axis < rank; axis++) {
        nodes[axis] = fb_term_node(stage->typer, extents[axis]);
        fb_typer_adopt(stage->typer, stage->node, nodes[axis]);
    }
    return rank;
}

static void type_update(const Stage *stage, const FbSyntax *syntax, FbStageResult *result) {
    if (result->updates < 0)
        fb_typer_fail(
            stage->typer, syntax->place,
            "`%s` is not in the stage's first list; add it there to update it, or declare a new array, as in "
            "`%s: f32[n]`",
            result->name, result->name);
    result->variable = fb_scope_find(stage->typer, syntax).var;
    if (!result->variable || result->variable->type->kind != FB_TYPE_ARRAY)
        fb_typer_fail(stage->typer, syntax->place,
                      "a stage can update only a `var` that holds an array, and `%s` is not one",
                      result->name);
}

static void type_new_result(const Stage *stage, const FbSyntax *syntax, FbStageResult *result) {
    FbTyper *typer = stage->typer;
    if (result->updates >= 0)
        fb_typer_fail(typer, syntax->place,
                      "`%s` is also in the stage's first list; rename it, or drop its type to update it",
                      result->name);
    const FbType *element = fb_scope_type(typer, fb_syntax_child(syntax, 0));
    if (!fb_type_is_number(element))
        fb_typer_fail(typer, syntax->place, "a stage makes arrays of numbers, not of %s",
                      fb_typer_name(typer, element));
    int rank = type_extents(stage, fb_syntax_child(syntax, 1), FB_MAX_RANK, result->extents);
    result->variable =
        fb_typer_variable(typer, result->name, fb_typer_array_type(typer, syntax->place, element, rank));
}

static void type_results(const Stage *stage) {
    FbStageDeclaration *declaration = stage->declaration;
    declaration->result_count = stage->results->children.count;
    declaration->results = FB_NEW(stage->typer->tree->arena, FbStageResult, declaration->result_count);
    for (int i = 0; i < declaration->result_count; i++) {
        const FbSyntax *syntax = fb_syntax_child(stage->results, i);
        FbStageResult *result = &declaration->results[i];
        result->name = syntax->name->text;
        result->updates = find_name(stage->operands, syntax->name);
        (syntax->children.count ? type_new_result : type_update)(stage, syntax, result);
    }
}

static void type_range(const Stage *stage, const FbSyntax *syntax) {
    FbStageDeclaration *declaration = stage->declaration;
    const FbSyntax *local = fb_syntax_child(syntax, 3);
    declaration->rank = type_extents(stage, fb_syntax_child(syntax, 2), MOST_RANGE_AXES, declaration->range);
    if (local->kind == FB_SYNTAX_LIST &&
        type_extents(stage, local, MOST_RANGE_AXES, declaration->local) != declaration->rank)
        fb_typer_fail(stage->typer, local->place, "`local` needs as many extents as `range`, which has %d",
                      declaration->rank);
}

void fb_type_stage(FbTyper *typer, const FbSyntax *syntax) {
    fb_typer_count_array_operation(typer, syntax->place, "stage");
    FbStageDeclaration *declaration = FB_NEW(typer->tree->arena, FbStageDeclaration, 1);
    declaration->name = syntax->name->text;
    declaration->body = fb_syntax_last(syntax)->text;
    declaration->first_line = fb_syntax_last(syntax)->place.line;
    Stage stage = {typer, fb_syntax_child(syntax, 0), fb_syntax_child(syntax, 1), declaration, NULL};
    check_names(typer, stage.operands);
    check_names(typer, stage.results);
    stage.node = type_operands(typer, syntax, declaration);
    stage.node->stage = declaration;
    type_results(&stage);
    type_range(&stage, syntax);
    fb_typer_emit(typer, stage.node);
    typer->tree->has_stages = true;
    typer->group++;
    for (int i = 0; i < declaration->result_count; i++) {
        const FbSyntax *name = fb_syntax_child(stage.results, i);
        if (declaration->results[i].updates < 0)
            fb_scope_bind(typer, name, fb_term_variable(typer, name->place, declaration->results[i].variable),
                          false);
    }
}
