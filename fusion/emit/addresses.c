/* Pointers to the elements that loads and stores name, and values in those elements' type. */
#include "fusion/emit/addresses.h"

#include <inttypes.h>

FbAddress fb_address_of(FbEmitter *e, const FbNode *node) {
    const FbValue *array = node->operands.at[0], *position = node->operands.at[1];
    const char *space = !fb_is_from(array, FB_NODE_SCRATCH) ? "__global"
                        : e->options->target->is_gpu        ? "FB_LOCAL_POINTER"
                                                            : "__private";
    return (FbAddress){e,
                       position,
                       array->type == FB_BOOL ? FB_U8 : array->type,
                       fb_name(e, array, FB_BASE),
                       space,
                       e->strides[position->id],
                       node->parent};
}

/* A position as a sum of 64-bit terms. The compiler can then hoist the terms that a loop does not change, and
 * step a pointer, where an int sum would be worked out and widened for each access. Constant terms go to
 * `constant`, if it is given, so that equal addresses print alike. */
static const char *wide_position(FbEmitter *e, const FbValue *value, int depth, int64_t *constant) {
    const FbNode *node = value->node;
    if (node && node->kind == FB_NODE_ASSUME)
        return wide_position(e, fb_operand(node, 0), depth, constant);
    bool is_exact =
        node && node->kind == FB_NODE_PRIMITIVE && value->cannot_wrap && depth < FB_DEEPEST_POSITION;
    if (is_exact && node->primitive == FB_ADD && constant && fb_is_constant(node->operands.at[1])) {
        *constant += node->operands.at[1]->number.i;
        return wide_position(e, node->operands.at[0], depth, constant);
    }
    /* Rows of a constant length are a constant apart. */
    if (is_exact && node->primitive == FB_MUL && constant && fb_is_constant(node->operands.at[1])) {
        int64_t rows = 0, length = node->operands.at[1]->number.i;
        const char *row = wide_position(e, node->operands.at[0], depth + 1, &rows);
        *constant += rows * length;
        return FB_TEXT(e, "(%s * %" PRId64 ")", row, length);
    }
    if (is_exact && (node->primitive == FB_ADD || node->primitive == FB_SUB ||
                     (node->primitive == FB_MUL && !fb_is_uniform(e, value)))) {
        const char *left =
            wide_position(e, node->operands.at[0], depth + 1, node->primitive == FB_MUL ? NULL : constant);
        const char *right =
            wide_position(e, node->operands.at[1], depth + 1, node->primitive == FB_ADD ? constant : NULL);
        return FB_TEXT(e, "(%s %s %s)", left, fb_primitives[node->primitive].spelling, right);
    }
    const char *counter = e->wide_counters[value->id];
    return counter ? counter : FB_TEXT(e, "(long)%s", fb_use(e, value, FB_BASE));
}

/* The start of a row is added to the pointer first, so that a loop along the row keeps that pointer. Given
 * many sums of a start and the counter, the compiler would work them out in vector registers. */
static const char *from_start_of_row(FbEmitter *e, const FbValue *position, int64_t *constant) {
    const FbNode *sum = position->node;
    if (!fb_is_from(position, FB_NODE_PRIMITIVE) || sum->primitive != FB_ADD || !position->cannot_wrap ||
        !fb_is_uniform(e, sum->operands.at[0]) || sum->operands.at[0]->least < 0)
        return wide_position(e, position, 0, constant);
    const char *start = wide_position(e, sum->operands.at[0], 1, constant);
    return FB_TEXT(e, "%s + %s", start, wide_position(e, sum->operands.at[1], 1, constant));
}

const char *fb_pointer(const FbAddress *a, int64_t offset) {
    FbEmitter *e = a->e;
    const char *position =
        e->width > 1 ? from_start_of_row(e, a->position, &offset) : fb_use(e, a->position, FB_BASE);
    return FB_TEXT(e, "%s + %s + %" PRId64, a->array, position, offset);
}

const char *fb_piece_mask(FbEmitter *e, int piece) {
    return e->mask ? FB_TEXT(e, "%s_%d", e->mask, piece) : FB_TEXT(e, "((int%d)(-1))", e->width);
}

const char *fb_lane_positions(const FbAddress *a, int piece) {
    FbEmitter *e = a->e;
    const char *positions = fb_use(e, a->position, piece);
    return fb_temporary(e, fb_type_text(e, FB_I32, piece),
                        e->mask ? FB_TEXT(e, "%s & %s", positions, fb_piece_mask(e, piece)) : positions);
}

const char *fb_load_first(const FbAddress *a, const char *position, int64_t count) {
    FbEmitter *e = a->e;
    const char *type = fb_type_text(e, a->type, 0), *pointer = FB_TEXT(e, "%s + %s", a->array, position);
    if (count >= e->width)
        return FB_TEXT(e, "FB_LOAD(%s, %s, %s)", type, a->space, pointer);
    const char *ints = fb_type_text(e, FB_I32, 0), *lanes = FB_TEXT(e, "FB_LANES(%s, 0)", ints);
    const char *mask = fb_temporary(e, ints, FB_TEXT(e, "%s < %" PRId64, lanes, count));
    const char *positions = fb_temporary(e, ints, FB_TEXT(e, "(%s + %s) & %s", lanes, position, mask));
    return FB_TEXT(e, "FB_LOAD_SOME(%zu, %s, %s, %s, %s, %s)", fb_scalar_size(a->type), type, a->array,
                   pointer, positions, mask);
}

const char *fb_in_memory_type(const FbAddress *a, FbScalar type, const char *text, int piece) {
    return fb_cast(a->e, fb_register_type(type), a->type,
                   type == FB_BOOL ? FB_TEXT(a->e, "(%s & 1)", text) : text, piece);
}

const char *fb_to_memory(const FbAddress *a, const FbValue *value, int piece) {
    return fb_in_memory_type(a, value->type, fb_use(a->e, value, piece), piece);
}
