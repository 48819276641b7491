/* Recovers from an operation's block what other compilers know by its name: that it is a matrix product or an
 * addition, and the strides of its operands. The published strategies' rules are in those terms. */
#include "fusion/ir/linear.h"
#include "fusion/lang/primitives.h"
#include "fusion/plan/proposal.h"

enum { MOST_VISITS = 256 }; /* Scalar code is a graph, which may be huge as a tree. */

static bool is_read(const FbNode *node) {
    return node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER;
}

static bool follows_from_read(const FbValue *value, int *visits_left) {
    const FbNode *node = value->node;
    if (!node || !value->region->in_block)
        return value->indices & FB_CARRIED;
    bool follows = is_read(node) || node->regions[0] || --*visits_left < 0;
    for (int i = 0; !follows && i < node->operands.count; i++)
        follows = follows_from_read(node->operands.at[i], visits_left);
    return follows;
}

static void add_gathered_index(FbStrideInfo *info, const FbNode *reader, FbValue *index, int64_t stride) {
    FbLinear sum = fb_linear_of(index);
    info->is_indirect |= follows_from_read(index, &(int){MOST_VISITS});
    info->is_strided &= !sum.is_overfull;
    for (int i = 0; i < sum.count; i++) {
        const FbLinearTerm *term = &sum.terms[i];
        info->is_strided &=
            term->divisor == 1 && !term->value->node && term->value->region == reader->regions[0];
        if (info->is_strided)
            info->strides[term->value->position] += term->factor * stride;
    }
    info->start += info->is_strided ? sum.constant * stride : 0;
}

static FbStrideInfo strides_of(const FbNode *reader, const FbRead *read) {
    const FbNode *node = read->node;
    const FbAccess *access = fb_access(node);
    FbStrideInfo info = {!read->in_combiner, .elements = fb_estimate_count(node->operands.at, node->rank)};
    int64_t stride = 1;
    for (int axis = node->rank - 1; axis >= 0; axis--) {
        if (!access)
            add_gathered_index(&info, reader, fb_operand(node, 1 + axis), stride);
        if (access && access->axis[axis] >= 0)
            info.strides[access->axis[axis]] += stride;
        info.start += access ? access->offset[axis] * stride : 0;
        /* Estimates of extents may multiply to more than any array has. */
        stride = (int64_t)MIN((double)stride * fb_estimate(node->operands.at[axis]), INT32_MAX);
    }
    return info;
}

static FbContraction contraction_of(const FbVertex *vertex, const FbStrideInfo *strides) {
    const FbNode *sum = vertex->node;
    if (!fb_reduces_axis(sum) || sum->fold.reduction != FB_REDUCE_SUM || vertex->reads.count != 2)
        return FB_CONTRACTION_NONE;
    const FbValue *term = sum->regions[0]->yields.at[0];
    if (fb_is_from(term, FB_NODE_CONVERT))
        term = fb_operand(term->node, 0);
    if (!fb_is_from(term, FB_NODE_PRIMITIVE) || term->node->primitive != FB_MUL)
        return FB_CONTRACTION_NONE;
    unsigned kept = 0, first = fb_operand(term->node, 0)->indices,
             second = fb_operand(term->node, 1)->indices;
    for (int axis = 0; axis < sum->rank; axis++)
        kept |= axis != sum->fold.axis && !fb_is_number(sum->operands.at[axis], 1) ? 1U << axis : 0;
    /* A window slides: one index of the image moves with the sum and with the result. */
    for (int i = 0; i < vertex->reads.count; i++) {
        const FbNode *read = vertex->reads.at[i].node;
        for (int axis = 0; read->kind == FB_NODE_GATHER && !strides[i].is_indirect && axis < read->rank;
             axis++) {
            unsigned indices = fb_operand(read, 1 + axis)->indices;
            if (indices >> sum->fold.axis & 1 && indices & kept)
                return FB_CONTRACTION_CONVOLUTION;
        }
    }
    return kept & first & ~second && kept & second & ~first ? FB_CONTRACTION_MATRIX : FB_CONTRACTION_VECTOR;
}

static const char *sole_function(const FbNode *operation) {
    const FbRegion *block = operation->regions[0];
    const FbNode *node =
        operation->kind == FB_NODE_MAP && block->yields.count == 1 ? block->yields.at[0]->node : NULL;
    if (!node || node->kind != FB_NODE_PRIMITIVE || node->parent != block)
        return NULL;
    FB_EACH (FbValue, operand, node->operands)
        if (operand->node && operand->region->in_block && !is_read(operand->node))
            return NULL;
    return fb_primitives[node->primitive].spelling;
}

static bool is_unary(const FbNode *operation) {
    if (operation->kind != FB_NODE_MAP || operation->regions[0]->yields.count != 1)
        return false;
    const FbNode *node = operation->regions[0]->yields.at[0]->node;
    while (node && (node->kind == FB_NODE_CONVERT || node->kind == FB_NODE_PRIMITIVE) &&
           node->operands.count == 1)
        node = fb_operand(node, 0)->node;
    return node && is_read(node);
}

static bool count_special_function(FbNode *node, void *count) {
    *(int *)count += node->kind == FB_NODE_PRIMITIVE &&
                     (fb_primitives[node->primitive].rule == FB_RULE_MATH || node->primitive == FB_SQRT);
    return false;
}

FbVertexTraits fb_vertex_traits(FbArena *arena, const FbVertex *operation) {
    const FbNode *node = operation->node;
    FbStrideInfo *strides = FB_NEW(arena, FbStrideInfo, operation->reads.count);
    for (int i = 0; i < operation->reads.count; i++)
        strides[i] = strides_of(node, &operation->reads.at[i]);
    FbVertexTraits traits = {contraction_of(operation, strides), node->kind == FB_NODE_UPDATE,
                             sole_function(node), is_unary(node), .strides = strides};
    if (node->regions[0])
        fb_find_node(node->regions[0], count_special_function, &traits.special_functions);
    const FbStencil *stencil = fb_stencil(node);
    for (int axis = 0; axis < FB_MAX_RANK; axis++)
        traits.window[axis] =
            stencil && axis < node->rank ? (int)(stencil->greatest[axis] - stencil->least[axis] + 1) : 1;
    return traits;
}
