/* Bodies, branches and loops, the same on the host and in blocks. */
#include "fusion/lower/lowering.h"

enum { MOST_UNROLLED_READS = 128 };

FbValues fb_lower_body(FbLowering *l, const FbExpr *body) {
    FbValues value = {0};
    for (int next = 0; next < body->operand_count;) {
        /* One guard covers all statements up to the next possible break, so that they can fuse. */
        bool guarded = fb_may_have_broken(l);
        FbFork guard = guarded ? fb_unless_broken(l) : (FbFork){0};
        do
            value = fb_lower_expr(l, body->operands[next++]);
        while (next < body->operand_count && !fb_may_have_broken(l));
        value.count = next < body->operand_count ? 0 : fb_leaf_count(l, body->type);
        if (guarded)
            value = fb_end_unless_broken(l, &guard, value);
    }
    return value;
}

FbValues fb_lower_if(FbLowering *l, const FbExpr *expr, FbValue *condition) {
    if (fb_is_constant(condition))
        return fb_lower_expr(l, expr->blocks[!condition->number.i].body);
    FbFork fork = fb_fork(l, condition);
    fb_fork_else(l, &fork, fb_lower_expr(l, expr->blocks[0].body));
    return fb_join(l, &fork, fb_lower_expr(l, expr->blocks[1].body));
}

static FbValues lower_arm(FbLowering *l, const FbExpr *match, int which, FbValues subject) {
    const FbBlock *arm = &match->blocks[match->positions[which]];
    const FbType *variant = match->operands[0]->type;
    return fb_lower_block(l, arm,
                          arm->param_count ? fb_unpack_case(l, variant, which, subject) : (FbValues){0});
}

/* An arm that builds its own case gives the subject's tag. If all do, the tags are seen never to change. */
static FbValues reuse_tag(FbLowering *l, const FbExpr *match, FbValues result, int which, FbValue *tag) {
    const FbColumns *columns = fb_columns_of(l, match->type);
    result = fb_values(l->b, result.at, result.count);
    for (int i = 0; i < result.count; i++)
        if (columns->leaves.at[i].is_tag && fb_is_number(result.at[i], which))
            result.at[i] = tag;
    return result;
}

static FbValues lower_arms(FbLowering *l, const FbExpr *match, FbValues subject, const int *cases, int count,
                           bool last_is_shared) {
    FbValue *tag = subject.at[0];
    if (count == 1) {
        FbValues result = lower_arm(l, match, cases[0], subject);
        return last_is_shared ? result : reuse_tag(l, match, result, cases[0], tag);
    }
    FbFork fork = fb_fork(l, fb_with(l->b, tag, FB_EQ, cases[0]));
    fork.branch.node->immediate[0] = match->operands[0]->type->count;
    fb_fork_else(l, &fork, lower_arms(l, match, subject, cases, 1, false));
    return fb_join(l, &fork, lower_arms(l, match, subject, cases + 1, count - 1, last_is_shared));
}

FbValues fb_lower_match(FbLowering *l, const FbExpr *expr, FbValues subject) {
    int case_count = expr->operands[0]->type->count;
    if (case_count == 1 || fb_is_constant(subject.at[0]))
        return lower_arm(l, expr, case_count == 1 ? 0 : (int)subject.at[0]->number.i, subject);
    /* Only `_` serves several cases. It goes last, where it needs no test. */
    g_autofree int *served = g_new0(int, expr->block_count), *cases = g_new0(int, case_count);
    for (int which = 0; which < case_count; which++)
        served[expr->positions[which]]++;
    int count = 0, shared = -1;
    for (int which = 0; which < case_count; which++) {
        if (served[expr->positions[which]] == 1)
            cases[count++] = which;
        else
            shared = which;
    }
    if (shared >= 0)
        cases[count++] = shared;
    return lower_arms(l, expr, subject, cases, count, shared >= 0);
}

/* ---- Loops ---- */

typedef struct {
    GPtrArray *assigned; /* Variables from outside the loop. */
    GHashTable *seen;
} Assignments;

static void note_variable(Assignments *found, FbVariable *variable, bool assigns) {
    if (g_hash_table_add(found->seen, variable) && assigns)
        g_ptr_array_add(found->assigned, variable);
}

static void find_assignments(const FbExpr *expr, Assignments *found) {
    for (int i = 0; i < expr->operand_count; i++)
        find_assignments(expr->operands[i], found);
    for (int i = 0; i < expr->block_count; i++)
        find_assignments(expr->blocks[i].body, found);
    if (expr->stencil && expr->stencil->value)
        find_assignments(expr->stencil->value, found);
    if (expr->kind == FB_EXPR_LET || expr->kind == FB_EXPR_ASSIGN)
        note_variable(found, expr->variable, expr->kind == FB_EXPR_ASSIGN);
    for (int i = 0; expr->kind == FB_EXPR_STAGE && i < expr->stage->result_count; i++)
        note_variable(found, expr->stage->results[i].variable, expr->stage->results[i].updates >= 0);
}

typedef struct {
    const FbExpr *expr;
    GPtrArray *variables;
    FB_LIST(FbLeaf) leaves; /* Of all those variables in turn. */
    bool *varies;           /* For each leaf. */
} Loop;

static FbValues current_leaves(FbLowering *l, const Loop *loop) {
    FbValues leaves = {0};
    for (guint i = 0; i < loop->variables->len; i++) {
        FbValues value = l->variables[((FbVariable *)loop->variables->pdata[i])->id];
        fb_values_append(l->b, &leaves, value.at, value.count);
    }
    return leaves;
}

static FbValues varying_leaves(FbLowering *l, const Loop *loop, FbValues leaves) {
    FbValues carried = {0};
    for (int i = 0; i < leaves.count; i++)
        if (loop->varies[i])
            FB_PUSH(l->arena, carried, leaves.at[i]);
    return carried;
}

static FbValues assign_carried(FbLowering *l, const Loop *loop, FbValues leaves, FbValue *const *carried) {
    leaves = fb_values(l->b, leaves.at, leaves.count);
    for (int i = 0; i < leaves.count; i++) {
        if (!loop->varies[i])
            continue;
        g_assert(carried && loop->leaves.at);
        leaves.at[i] = *carried++;
        if (loop->leaves.at[i].is_extent)
            leaves.at[i]->least = 0;
    }
    int next = 0;
    for (guint i = 0; i < loop->variables->len; i++) {
        const FbVariable *variable = loop->variables->pdata[i];
        fb_assign(l, variable->id, fb_slice(leaves, next, fb_leaf_count(l, variable->type)));
        next += fb_leaf_count(l, variable->type);
    }
    return leaves;
}

/* Puts the shape that all the carried arrays always have, if any, before the loop's operands. */
static void record_common_shape(FbLowering *l, const Loop *loop, FbValues leaves, FbNode *node) {
    FbValues shape = {0};
    for (int first = 0, end = 0; first < leaves.count; first = end + 1) {
        for (end = first; end < leaves.count && loop->leaves.at[end].is_extent; end++)
            if (loop->varies[end])
                return;
        if (end == first)
            continue;
        if (shape.count &&
            (shape.count != end - first || !fb_same_extents(shape.at, leaves.at + first, shape.count)))
            return;
        shape = fb_values(l->b, leaves.at + first, end - first);
    }
    node->rank = shape.count;
    fb_values_append(l->b, &shape, node->operands.at, node->operands.count);
    node->operands = shape;
}

/* Returns whether to go on. */
static FbValue *lower_round(FbLowering *l, const FbExpr *loop, FbValue *counter) {
    fb_assign(l, fb_break_flag(l), fb_one(l, fb_bool(l->b, false)));
    FbValue *go_on = fb_bool(l->b, true);
    if (loop->kind == FB_EXPR_FOR) {
        fb_lower_block(l, &loop->blocks[0], fb_one(l, counter));
    } else {
        fb_lower_expr(l, loop->blocks[1].body);
        go_on = fb_lower_expr(l, loop->blocks[0].body).at[0];
    }
    return fb_binary(l->b, go_on, FB_AND, fb_unary(l->b, FB_NOT, l->variables[fb_break_flag(l)].at[0]));
}

/* Fails, having learnt of it, if a leaf that was taken to be invariant is not. */
static bool try_loop(FbLowering *l, const Loop *loop, FbValue *begin, FbValue *end) {
    guint first_change = l->changes->len;
    FbValues before = current_leaves(l, loop);
    l->b->place = loop->expr->place;
    FbNode *node =
        fb_loop(l->b, begin, end, loop->expr->kind == FB_EXPR_FOR, varying_leaves(l, loop, before));
    node->immediate[1] = true;
    FbValue **params = node->regions[0]->params.at;
    assign_carried(l, loop, before, params + 1);
    FbValue *go_on = lower_round(l, loop->expr, params[0]);
    FbValues after = current_leaves(l, loop);
    fb_undo(l, first_change);
    bool held = true;
    for (int i = 0; i < after.count; i++) {
        held &= loop->varies[i] || after.at[i] == before.at[i];
        loop->varies[i] |= after.at[i] != before.at[i];
    }
    if (!held) {
        fb_leave(l->b);
        return false;
    }
    record_common_shape(l, loop, before, node);
    assign_carried(l, loop, before, fb_end_loop(l->b, go_on, varying_leaves(l, loop, after)).at);
    return true;
}

/* Extents and tags are taken to be invariant until shown otherwise, so that constant extents stay constant
 * and elements that are grouped by case stay grouped. */
static void lower_loop(FbLowering *l, const FbExpr *expr, FbValue *begin, FbValue *end) {
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < expr->block_count; i++)
        find_assignments(expr->blocks[i].body, &(Assignments){variables, seen});
    Loop loop = {.expr = expr, .variables = variables, .varies = g_hash_table_lookup(l->variant, expr)};
    for (guint i = 0; i < variables->len; i++) {
        const FbColumns *columns = fb_columns_of(l, ((FbVariable *)variables->pdata[i])->type);
        for (int k = 0; k < columns->leaves.count; k++)
            FB_PUSH(l->arena, loop.leaves, columns->leaves.at[k]);
    }
    if (!loop.varies) {
        loop.varies = FB_NEW(l->arena, bool, loop.leaves.count);
        for (int i = 0; i < loop.leaves.count; i++)
            loop.varies[i] =
                !loop.leaves.at[i].is_extent && !(loop.leaves.at[i].is_tag && loop.leaves.at[i].is_array);
        g_hash_table_insert(l->variant, (gpointer)expr, loop.varies);
    }
    while (!try_loop(l, &loop, begin, end) && !l->is_too_large)
        continue;
}

/* The stencil reads that unrolling every loop with constant bounds would make. */
static double count_reads(const FbExpr *expr) {
    double own = expr->kind == FB_EXPR_NEIGHBOUR, inner = 0;
    for (int i = 0; i < expr->operand_count; i++)
        own += count_reads(expr->operands[i]);
    for (int i = 0; i < expr->block_count; i++)
        inner += count_reads(expr->blocks[i].body);
    if (expr->kind == FB_EXPR_FOR && expr->operands[0]->kind == FB_EXPR_CONSTANT &&
        expr->operands[1]->kind == FB_EXPR_CONSTANT)
        inner *= MAX(0, (double)expr->operands[1]->number.i - (double)expr->operands[0]->number.i);
    return own + inner;
}

void fb_lower_for(FbLowering *l, const FbExpr *expr, FbValue *begin, FbValue *end) {
    if (fb_is_number(fb_binary(l->b, begin, FB_LT, end), false))
        return;
    /* Unrolled, a stencil's offsets are constants, which makes its reads affine. */
    uint64_t trips = end->number.u - begin->number.u;
    double reads = l->stencil && fb_is_constant(begin) && fb_is_constant(end)
                       ? (double)trips * count_reads(expr->blocks[0].body)
                       : 0;
    if (reads == 0 || reads > MOST_UNROLLED_READS) {
        lower_loop(l, expr, begin, end);
        return;
    }
    for (uint64_t trip = 0; trip < trips; trip++)
        fb_lower_block(l, &expr->blocks[0], fb_one(l, fb_with(l->b, begin, FB_ADD, (int64_t)trip)));
    fb_assign(l, fb_break_flag(l), fb_one(l, fb_bool(l->b, false)));
}

/* As `if c { do body while c }`, so that the condition can fuse with the body that it follows. */
void fb_lower_while(FbLowering *l, const FbExpr *expr) {
    FbValue *condition = fb_lower_expr(l, expr->blocks[0].body).at[0];
    if (fb_is_number(condition, false) || l->is_too_large)
        return;
    FbFork fork = fb_fork(l, condition);
    lower_loop(l, expr, fb_int(l->b, 0), fb_int(l->b, 0));
    fb_fork_else(l, &fork, (FbValues){0});
    fb_join(l, &fork, (FbValues){0});
}
