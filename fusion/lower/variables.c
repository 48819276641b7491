/* Variables in SSA form: their present values, and how those merge after a branch. */
#include "fusion/lower/lowering.h"

static void change(FbLowering *l, int variable, FbValues value, bool is_new) {
    FbChange record = {variable, is_new, l->variables[variable]};
    g_array_append_val(l->changes, record);
    l->variables[variable] = value;
}

void fb_declare(FbLowering *l, int variable, FbValues value) {
    change(l, variable, value, true);
}

void fb_assign(FbLowering *l, int variable, FbValues value) {
    change(l, variable, value, false);
}

void fb_undo(FbLowering *l, guint first_change) {
    for (guint i = l->changes->len; i > first_change; i--) {
        const FbChange *record = &g_array_index(l->changes, FbChange, i - 1);
        l->variables[record->variable] = record->before;
    }
    g_array_set_size(l->changes, first_change);
}

/* Undoes an arm. Returns each variable that it changed, once, with its last value in `before`. */
static GArray *take_changes(FbLowering *l, guint first_change) {
    GArray *changed = g_array_new(false, false, sizeof(FbChange));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = first_change; i < l->changes->len; i++) {
        FbChange record = g_array_index(l->changes, FbChange, i);
        record.before = l->variables[record.variable];
        if (g_hash_table_add(seen, &l->variables[record.variable]))
            g_array_append_val(changed, record);
    }
    fb_undo(l, first_change);
    return changed;
}

FbFork fb_fork(FbLowering *l, FbValue *condition) {
    return (FbFork){.branch = fb_if(l->b, condition), .first_change = l->changes->len};
}

void fb_fork_else(FbLowering *l, FbFork *fork, FbValues result) {
    fork->yes = take_changes(l, fork->first_change);
    fork->yes_result = result;
    fb_else(l->b, &fork->branch);
}

FbValues fb_join(FbLowering *l, FbFork *fork, FbValues result) {
    g_autoptr(GArray) yes = fork->yes;
    g_autoptr(GArray) no = take_changes(l, fork->first_change);
    /* Each variable that outlives the branch, with its value after either arm. */
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) merged = g_array_new(false, false, sizeof(FbChange));
    for (int side = 0; side < 2; side++) {
        GArray *changed = side ? no : yes;
        for (guint i = 0; i < changed->len; i++) {
            FbChange record = g_array_index(changed, FbChange, i);
            FbValues *key = &l->variables[record.variable], *pair = g_hash_table_lookup(sides, key);
            if (record.is_new && !pair && side)
                continue;
            if (!pair) {
                pair = FB_NEW(l->arena, FbValues, 2);
                pair[!side] = record.is_new ? (FbValues){0} : *key;
                g_hash_table_insert(sides, key, pair);
                g_array_append_val(merged, record);
            }
            pair[side] = record.before;
        }
    }
    FbValues values[2] = {fb_values(l->b, fork->yes_result.at, result.count),
                          fb_values(l->b, result.at, result.count)};
    for (guint i = 0; i < merged->len; i++) {
        FbChange *record = &g_array_index(merged, FbChange, i);
        const FbValues *pair = g_hash_table_lookup(sides, &l->variables[record->variable]);
        /* A variable that only one arm declares ends with it. */
        record->before.count = pair[1].count;
        for (int side = 0; side < 2; side++)
            fb_values_append(l->b, &values[side], pair[side].at, pair[1].count);
    }
    FbValues all = fb_merge(l->b, &fork->branch, values[0], values[1]);
    int next = result.count;
    for (guint i = 0; i < merged->len; i++) {
        const FbChange *record = &g_array_index(merged, FbChange, i);
        if (record->before.count)
            change(l, record->variable, fb_slice(all, next, record->before.count), record->is_new);
        next += record->before.count;
    }
    return fb_slice(all, 0, result.count);
}

int fb_break_flag(const FbLowering *l) {
    return l->tree->variable_count;
}

bool fb_may_have_broken(const FbLowering *l) {
    return !fb_is_number(l->variables[fb_break_flag(l)].at[0], false);
}

FbFork fb_unless_broken(FbLowering *l) {
    FbFork fork = fb_fork(l, fb_unary(l->b, FB_NOT, l->variables[fb_break_flag(l)].at[0]));
    fb_assign(l, fb_break_flag(l), fb_one(l, fb_bool(l->b, false)));
    return fork;
}

/* What the skipped code is taken to have given. Nothing uses it, so it stays the same where it can. */
static FbValues stand_ins(FbLowering *l, FbValues values) {
    values = fb_values(l->b, values.at, values.count);
    for (int i = 0; i < values.count; i++) {
        FbValue *value = values.at[i];
        if (fb_is_constant(value) || value->region->is_open)
            continue;
        values.at[i] = value->is_array ? fb_shared(l->b, l->b->region, &(FbNode){.kind = FB_NODE_NO_ARRAY},
                                                   value->type, true)
                                       : fb_number(l->b, value->type, 0);
    }
    return values;
}

FbValues fb_end_unless_broken(FbLowering *l, FbFork *fork, FbValues result) {
    fb_fork_else(l, fork, result);
    fb_assign(l, fb_break_flag(l), fb_one(l, fb_bool(l->b, true)));
    for (guint i = 0; i < fork->yes->len; i++) {
        const FbChange *record = &g_array_index(fork->yes, FbChange, i);
        if (record->is_new)
            fb_declare(l, record->variable, stand_ins(l, record->before));
    }
    return fb_join(l, fork, stand_ins(l, result));
}
