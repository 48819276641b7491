/* Copies nodes, regions and functions through a builder, with their operands replaced. */
#include "fusion/ir/clone.h"

#include "fusion/ir/facts.h"
#include "fusion/ir/indexing.h"

FbValue *fb_copy_of(FbCloner *cloner, FbValue *original) {
    if (fb_is_constant(original))
        return fb_constant(cloner->builder, original->type, original->number);
    if (cloner->import && !original->region->in_block)
        return cloner->import(cloner, original);
    return cloner->copies[original->id];
}

FbValues fb_copies_of(FbCloner *cloner, FbValue *const *originals, int count) {
    FbValues copies = fb_values(cloner->builder, originals, count);
    for (int i = 0; i < count; i++)
        copies.at[i] = fb_copy_of(cloner, originals[i]);
    return copies;
}

void fb_bind(FbCloner *cloner, const FbValues *originals, FbValue *const *copies) {
    for (int i = 0; i < originals->count; i++)
        cloner->copies[originals->at[i]->id] = copies[i];
}

FbValues fb_inline(FbCloner *cloner, const FbRegion *region, FbValue *const *arguments) {
    fb_bind(cloner, &region->params, arguments);
    FB_EACH (FbNode, node, region->nodes) {
        cloner->builder->place = node->place;
        if (!cloner->replace || !cloner->replace(cloner, node))
            fb_clone_node(cloner, node);
    }
    return fb_copies_of(cloner, region->yields.at, region->yields.count);
}

static FbValues clone_if(FbCloner *cloner, const FbNode *node, FbValue *condition) {
    FbValue *no_arguments = NULL;
    if (fb_is_constant(condition))
        return fb_inline(cloner, node->regions[!condition->number.i], &no_arguments);
    FbBranch branch = fb_if(cloner->builder, condition);
    branch.node->case_count = node->case_count;
    branch.node->is_edge_rule = node->is_edge_rule;
    branch.node->is_hot_path = node->is_hot_path;
    FbValues yes = fb_inline(cloner, node->regions[0], &no_arguments);
    fb_else(cloner->builder, &branch);
    return fb_merge(cloner->builder, &branch, yes, fb_inline(cloner, node->regions[1], &no_arguments));
}

static FbValues clone_loop(FbCloner *cloner, const FbNode *node, FbValues operands) {
    FbBuilder *b = cloner->builder;
    FbValue **own = operands.at + node->rank;
    FbNode *loop = fb_loop(b, own[0], own[1], node->loop.step, fb_values(b, own + 2, node->results.count));
    FbValues params = loop->regions[0]->params;
    /* The original's yields show what a round can leave. */
    for (int i = 1; i < params.count; i++) {
        fb_know_range(params.at[i], node->regions[0]->params.at[i]);
        fb_know_either(params.at[i], own[1 + i], node->regions[0]->yields.at[i]);
        params.at[i]->multiple = 1;
    }
    FbValues yields = fb_inline(cloner, node->regions[0], params.at);
    loop->loop = node->loop;
    if (!b->region->in_block) {
        loop->id = node->id;
        loop->rank = node->rank;
        loop->operands = operands;
    }
    return fb_end_loop(b, yields.at[0], fb_values(b, yields.at + 1, yields.count - 1));
}

static FbValues clone_plain(FbCloner *cloner, const FbNode *node, FbValues operands) {
    FbBuilder *b = cloner->builder;
    FbNode *copy = fb_arena_copy(b->function->arena, node, sizeof *node);
    copy->operands = operands;
    copy->results = (FbValues){0};
    copy->parent = b->region;
    for (int i = 0; i < 2 && node->regions[i]; i++) {
        FbRegion *region = i == 0 ? fb_enter_block(b, copy) : fb_enter(b, copy, 1);
        while (region->params.count < node->regions[i]->params.count)
            fb_add_param(b, node->regions[i]->params.at[region->params.count]->type, false);
        region->yields = fb_inline(cloner, node->regions[i], region->params.at);
        fb_leave(b);
    }
    FB_EACH (FbValue, result, node->results)
        fb_know_range(fb_node_add_result(b, copy, result->type, result->is_array), result);
    fb_know_elements(copy);
    fb_append(b, copy);
    return copy->results;
}

/* NULL for a node that the builder has no way to fold. */
static FbValue *clone_scalar(FbBuilder *b, const FbNode *node, FbValues operands) {
    FbValue **own = operands.at + node->rank;
    FbScalar type = node->results.count ? node->results.at[0]->type : FB_BOOL;
    switch (node->kind) {
    case FB_NODE_PRIMITIVE:
        return fb_primitive(b, node->primitive, own);
    case FB_NODE_CONVERT:
        return fb_convert(b, own[0], type);
    case FB_NODE_BITCAST:
        return fb_bitcast(b, own[0], type);
    case FB_NODE_TABLE:
        return fb_table(b, type, node->table.numbers, node->table.count, own[0]);
    case FB_NODE_INSIDE:
        return fb_inside(b, own[0], fb_convert(b, operands.at[0], FB_I32));
    case FB_NODE_ASSUME:
        return fb_assume(b, own[0], operands.at[0], node->margins.low, node->margins.high);
    case FB_NODE_CHECK:
        if (node->message)
            fb_require(b, operands, node->message);
        else
            fb_check(b, own[0], node->fault, own + 1, operands.count - 1);
        return own[0];
    case FB_NODE_READ:
        return fb_read(b, own[0], operands.at, node->rank, node->access);
    case FB_NODE_GATHER:
        return fb_element(b, own[0], operands.at, node->rank, own + 1);
    default:
        return NULL;
    }
}

void fb_clone_node(FbCloner *cloner, const FbNode *node) {
    FbValues operands = fb_copies_of(cloner, node->operands.at, node->operands.count);
    FbValue *scalar = clone_scalar(cloner->builder, node, operands);
    FbValues results = scalar                       ? (FbValues){&scalar, 1, 1}
                       : node->kind == FB_NODE_IF   ? clone_if(cloner, node, operands.at[0])
                       : node->kind == FB_NODE_LOOP ? clone_loop(cloner, node, operands)
                                                    : clone_plain(cloner, node, operands);
    fb_bind(cloner, &node->results, results.at);
}

void fb_indices_of_read(FbCloner *cloner, const FbNode *read, FbValue *const *own, FbValue **indices) {
    FbBuilder *b = cloner->builder;
    const FbAccess *access = fb_access(read);
    for (int axis = 0; axis < read->rank; axis++) {
        FbValue *index = !access ? fb_copy_of(cloner, fb_operand(read, 1 + axis))
                         : access->axis[axis] < 0
                             ? fb_int(b, access->offset[axis])
                             : fb_with(b, own[access->axis[axis]], FB_ADD, access->offset[axis]);
        indices[axis] = fb_assume(b, index, fb_copy_of(cloner, read->operands.at[axis]), 0, 0);
    }
}

FbValue *fb_read_at(FbCloner *cloner, const FbNode *read, FbValue *const *own) {
    FbValue *indices[FB_MAX_RANK];
    fb_indices_of_read(cloner, read, own, indices);
    return fb_element(cloner->builder, fb_copy_of(cloner, fb_operand(read, 0)),
                      fb_copies_of(cloner, read->operands.at, read->rank).at, read->rank, indices);
}

bool fb_move_read(FbCloner *cloner, const FbNode *node) {
    if (node->kind == FB_NODE_READ)
        fb_bind(cloner, &node->results, (FbValue *[]){fb_read_at(cloner, node, cloner->data)});
    return node->kind == FB_NODE_READ;
}

FbFunction *fb_clone_function(const FbFunction *original, bool (*replace)(FbCloner *, const FbNode *),
                              void *data) {
    FbFunction *copy = fb_function_new();
    copy->last_id = original->last_id;
    FbBuilder builder = fb_builder_start(copy, copy->body);
    g_autofree FbValue **copies = g_new0(FbValue *, original->value_count + 1);
    fb_inline(&(FbCloner){.builder = &builder, .copies = copies, .replace = replace, .data = data},
              original->body, copies);
    fb_builder_finish(&builder);
    return copy;
}
