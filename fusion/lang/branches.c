/* Types if, match, && and ||. */
#include "fusion/lang/typer.h"

/* A longer `else if` chain is not nested, so that the tree stays shallow. */
enum { LONGEST_NESTED_CHAIN = 32 };

FbTerm fb_type_condition(FbTyper *typer, const FbSyntax *syntax) {
    FbTerm term = fb_type_value(typer, syntax);
    if (term.type != fb_type_scalar(FB_BOOL))
        fb_typer_fail(typer, syntax->place, "a condition must be a bool, but this is %s; %s",
                      fb_typer_name(typer, term.type),
                      term.type->kind == FB_TYPE_ARRAY ? "to choose element by element, use where(c, a, b)"
                                                       : "compare it, as in `x != 0`");
    return term;
}

static void type_branch(FbTyper *typer, FbBranch *branch, FbTerm (*type)(FbTyper *, const FbSyntax *),
                        const FbSyntax *syntax) {
    FbStatements *outer = fb_typer_redirect(typer, &branch->statements);
    branch->result = type(typer, syntax);
    fb_typer_redirect(typer, outer);
}

/* Gives all the branches the type in which they meet. */
static FbBlock *close_branches(FbTyper *typer, FbPlace place, FbBranch *branches, int count) {
    FbTerm *results = fb_terms_new(typer, place, count);
    for (int i = 0; i < count; i++)
        results[i] = branches[i].result;
    for (int i = 1; i < count; i++)
        if ((results[i].kind == FB_TERM_NOTHING) != (results[0].kind == FB_TERM_NOTHING))
            fb_typer_fail(typer, results[results[0].kind == FB_TERM_NOTHING ? i : 0].place,
                          "this branch has a value but another has none; give one in every branch, `else` "
                          "included, or in none");
    const FbType *type = fb_terms_meet(typer, place, results, count, FB_MEET_BRANCHES, "the branches");
    if (typer->in_block && type->holds_arrays)
        fb_typer_fail(typer, place,
                      "in a block, a branch cannot give an array or a window; index it inside the branch");
    FbBlock *blocks = FB_NEW(typer->scratch, FbBlock, count);
    for (int i = 0; i < count; i++)
        blocks[i] = fb_branch_close_as(typer, &branches[i], type, "the branch");
    return blocks;
}

FbExpr *fb_typer_if(FbTyper *typer, FbPlace place, FbTerm condition, FbBlock then, FbBlock otherwise) {
    FbExpr *node = fb_typer_node(typer, FB_EXPR_IF, place, then.body->type, &condition, 1);
    return fb_typer_attach(typer, node, (FbBlock[]){then, otherwise}, 2);
}

/* The statements that a condition needs, then an if on it. */
static FbBlock close_test(FbTyper *typer, FbPlace place, FbBranch test, FbBlock then, FbBlock otherwise) {
    FbExpr *node = fb_typer_if(typer, place, test.result, then, otherwise);
    if (!test.statements.count)
        return (FbBlock){.body = node};
    FbStatements *outer = fb_typer_redirect(typer, &test.statements);
    test.result = fb_term_of(typer, node);
    fb_typer_redirect(typer, outer);
    return fb_branch_close(typer, &test);
}

static FbBlock nest_tests(FbTyper *typer, FbPlace place, const FbBranch *tests, const FbBlock *blocks,
                          int count) {
    FbBlock rest = blocks[count];
    for (int i = count - 1; i >= 0; i--)
        rest = close_test(typer, place, tests[i], blocks[i], rest);
    return rest;
}

static FbBlock empty_block(FbTyper *typer, FbPlace place) {
    return fb_branch_close(typer, &(FbBranch){.result = fb_term_nothing(place)});
}

static FbTerm compare_choice(FbTyper *typer, FbTerm choice, FbPrimitive comparison, int index) {
    FbTerm number = fb_term_number(choice.place, FB_I32, (FbNumber){.i = index});
    return fb_typer_binary(typer, choice.place, comparison, choice, number);
}

static FbBlock search_blocks(FbTyper *typer, FbTerm choice, const FbBlock *blocks, int first, int last) {
    if (first == last)
        return blocks[first];
    int middle = (first + last) / 2;
    FbBlock low = search_blocks(typer, choice, blocks, first, middle);
    FbBlock high = search_blocks(typer, choice, blocks, middle + 1, last);
    return (FbBlock){
        .body = fb_typer_if(typer, choice.place, compare_choice(typer, choice, FB_LE, middle), low, high)};
}

/* Runs the tests in a row until one notes its number, and then finds that block by halving. */
static FbBlock sequence_tests(FbTyper *typer, FbPlace place, const FbBranch *tests, const FbBlock *blocks,
                              int count) {
    FbVariable *variable = fb_typer_variable(typer, "choice", fb_type_scalar(FB_I32));
    FbTerm choice = fb_term_variable(typer, place, variable);
    FbBranch all = {0};
    FbStatements *outer = fb_typer_redirect(typer, &all.statements);
    fb_typer_store(typer, FB_EXPR_LET, variable, fb_term_number(place, FB_I32, (FbNumber){.i = count}));
    for (int i = 0; i < count; i++) {
        FbBranch note = {.result = fb_term_nothing(place)};
        fb_typer_redirect(typer, &note.statements);
        fb_typer_store(typer, FB_EXPR_ASSIGN, variable, fb_term_number(place, FB_I32, (FbNumber){.i = i}));
        fb_typer_redirect(typer, &all.statements);
        FbBlock test =
            close_test(typer, place, tests[i], fb_branch_close(typer, &note), empty_block(typer, place));
        FbTerm is_open = compare_choice(typer, choice, FB_EQ, count);
        fb_typer_emit(typer, fb_typer_if(typer, place, is_open, test, empty_block(typer, place)));
    }
    all.result = fb_term_of(typer, search_blocks(typer, choice, blocks, 0, count).body);
    fb_typer_redirect(typer, outer);
    return fb_branch_close(typer, &all);
}

static FbFormula *chain_formula(FbTyper *typer, const FbBranch *tests, const FbBranch *branches, int count) {
    FbTerm rest = branches[count].result;
    for (int i = count - 1; i >= 0; i--) {
        FbFormula *formula = fb_formula_pick(typer, tests[i].result, (FbTerm[]){rest, branches[i].result}, 2);
        rest = (FbTerm){FB_TERM_NODE, .type = rest.type, .formula = formula};
    }
    return rest.formula;
}

/* There is one more branch than tests. The first test's statements have been emitted. */
static FbTerm build_chain(FbTyper *typer, FbPlace place, const FbBranch *tests, FbBranch *branches,
                          int count) {
    const FbBlock *blocks = close_branches(typer, place, branches, count + 1);
    FbBlock chain =
        (count > LONGEST_NESTED_CHAIN ? sequence_tests : nest_tests)(typer, place, tests, blocks, count);
    FbTerm term = fb_term_of(typer, chain.body);
    term.formula = chain_formula(typer, tests, branches, count);
    return term;
}

FbTerm fb_type_if(FbTyper *typer, const FbSyntax *syntax) {
    int count = syntax->children.count / 2;
    FbBranch *tests = FB_NEW(typer->scratch, FbBranch, count),
             *branches = FB_NEW(typer->scratch, FbBranch, count + 1);
    tests[0].result = fb_type_condition(typer, fb_syntax_child(syntax, 0));
    for (int i = 0; i < count; i++) {
        if (i)
            type_branch(typer, &tests[i], fb_type_condition, fb_syntax_child(syntax, 2 * i));
        type_branch(typer, &branches[i], fb_type_any, fb_syntax_child(syntax, 2 * i + 1));
    }
    if (syntax->children.count % 2)
        type_branch(typer, &branches[count], fb_type_any, fb_syntax_last(syntax));
    else
        branches[count].result = fb_term_nothing(syntax->place);
    return build_chain(typer, syntax->place, tests, branches, count);
}

static void require_bools(FbTyper *typer, const FbSyntax *step, const FbType *type) {
    if (fb_type_element(type) != fb_type_scalar(FB_BOOL))
        fb_typer_fail(typer, step->place, "`%s` takes bools, not %s", step->primitive == FB_AND ? "&&" : "||",
                      fb_typer_name(typer, type));
}

FbTerm fb_type_logical(FbTyper *typer, FbTerm left, const FbSyntax *step) {
    FbBranch right = {0};
    require_bools(typer, step, left.type);
    type_branch(typer, &right, fb_type_value, fb_syntax_child(step, 0));
    require_bools(typer, step, right.result.type);
    bool decider = step->primitive == FB_OR;
    bool are_known = left.kind == FB_TERM_NUMBER && right.result.kind == FB_TERM_NUMBER;
    if (are_known && (left.error || left.number.u == decider))
        return left;
    if (are_known || left.type->kind == FB_TYPE_ARRAY || right.result.type->kind == FB_TYPE_ARRAY) {
        FB_EACH (FbExpr, statement, right.statements)
            fb_typer_emit(typer, statement);
        return fb_typer_binary(typer, step->place, step->primitive, left, right.result);
    }
    FbBranch branches[2];
    branches[decider] = right;
    branches[!decider] = (FbBranch){.result = fb_term_number(step->place, FB_BOOL, (FbNumber){.u = decider})};
    return build_chain(typer, step->place, &(FbBranch){.result = left}, branches, 1);
}

/* Returns -1 for `_`. */
static int find_case(FbTyper *typer, const FbSyntax *arm, const FbType *variant) {
    int index = -1, field_count = 0;
    if (!fb_name_is_wildcard(arm->name)) {
        if (fb_scope_variant(typer, arm) != variant)
            fb_typer_fail(typer, arm->place, "`%s` is not a case of `%s`", arm->name->text, variant->name);
        index = arm->name->declared[FB_DECLARED_FUNCTION]->index;
        field_count = variant->parts[index]->count;
    }
    if (arm->children.count - 1 != field_count)
        fb_typer_fail(typer, arm->place, "`%s` has %d field%s, but this arm names %d", arm->name->text,
                      field_count, field_count == 1 ? "" : "s", arm->children.count - 1);
    return index;
}

static void type_arm(FbTyper *typer, FbBranch *branch, const FbSyntax *arm, const FbType *fields) {
    *branch = fb_branch_new(typer, fields->count);
    FbStatements *outer = fb_typer_redirect(typer, &branch->statements);
    int mark = fb_scope_open(typer);
    for (int i = 0; i < fields->count; i++) {
        const FbSyntax *pattern = fb_syntax_child(arm, i);
        FbTerm field =
            fb_branch_add_param(typer, branch, pattern->place, fields->fields[i], fields->parts[i]);
        fb_scope_bind(typer, pattern, field, false);
    }
    branch->result = fb_type_any(typer, fb_syntax_last(arm));
    fb_scope_close(typer, mark);
    fb_typer_redirect(typer, outer);
}

/* Finds the arm for each case. Returns how many arms are used: a last `_` may have nothing left. */
static int assign_arms(FbTyper *typer, const FbSyntax *match, const FbType *variant, int *positions) {
    int used = 0;
    bool has_wildcard = false;
    for (int k = 0; k < variant->count; k++)
        positions[k] = -1;
    for (int i = 0; i < match->children.count - 1; i++) {
        const FbSyntax *arm = fb_syntax_child(match, 1 + i);
        int index = find_case(typer, arm, variant);
        if (has_wildcard || (index >= 0 && positions[index] >= 0))
            fb_typer_fail(typer, arm->place, "an earlier arm already covers `%s`", arm->name->text);
        has_wildcard = index < 0;
        for (int k = 0; k < variant->count; k++) {
            if (k == index || (has_wildcard && positions[k] < 0)) {
                positions[k] = i;
                used = i + 1;
            }
        }
    }
    for (int k = 0; k < variant->count; k++)
        if (positions[k] < 0)
            fb_typer_fail(typer, match->place,
                          "this match does not cover `%s`; add an arm for it, or `_ => ...`",
                          variant->parts[k]->name);
    return used;
}

FbTerm fb_type_match(FbTyper *typer, const FbSyntax *syntax) {
    FbTerm subject = fb_type_value(typer, fb_syntax_child(syntax, 0));
    const FbType *variant = subject.type;
    if (variant->kind != FB_TYPE_VARIANT)
        fb_typer_fail(typer, subject.place, "`match` takes a variant, not %s%s",
                      fb_typer_name(typer, variant),
                      variant->kind == FB_TYPE_ARRAY ? "; match inside a `map`" : "");
    int *positions = FB_NEW(typer->tree->arena, int, variant->count);
    int used = assign_arms(typer, syntax, variant, positions), count = syntax->children.count - 1;
    FbBranch *branches = FB_NEW(typer->scratch, FbBranch, count);
    for (int i = 0; i < count; i++) {
        const FbSyntax *arm = fb_syntax_child(syntax, 1 + i);
        int index = find_case(typer, arm, variant);
        type_arm(typer, &branches[i], arm, index < 0 ? fb_type_nothing() : variant->parts[index]);
    }
    const FbBlock *blocks = close_branches(typer, syntax->place, branches, count);
    FbExpr *node = fb_typer_node(typer, FB_EXPR_MATCH, syntax->place, blocks[0].body->type, &subject, 1);
    node->positions = positions;
    return fb_term_of(typer, fb_typer_attach(typer, node, blocks, used));
}
