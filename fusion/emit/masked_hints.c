/* Zen 5's own prefetcher seems not to follow masked loads and stores, which so take up to three times as
 * long. Whether an array also has plain ones is known only at the end of the body, so its hints wait until
 * then. */
#include "fusion/emit/masked_hints.h"

#include "fusion/ir/linear.h"

enum { DISTANCE_BYTES = 2048, LONGEST_PITCH_BYTES = 1024, SMALLEST_ARRAY_BYTES = 1 << 20 };

enum { FOLLOWED_ROW_STEPS = 3 }; /* In a shorter row, at most one lies between the masked ones. */

/* The elements of a row, if loops take the position through rows or along a long one in small steps; else 0.
 */
static int64_t streamed_row(FbValue *position, int size) {
    FbLinear sum = fb_linear_of(position);
    int64_t row = 0;
    for (const FbLinearTerm *term = sum.terms; !sum.is_overfull && term < sum.terms + sum.count; term++) {
        if (term->divisor != 1 || !fb_is_counter(term->value) || term->factor < 1 ||
            term->factor * size > LONGEST_PITCH_BYTES)
            continue;
        if (term->value->region->owner->loop.step == 1)
            return term->factor;
        if (term->factor == 1 && term->value->greatest > LONGEST_PITCH_BYTES / size + term->value->least)
            row = LONGEST_PITCH_BYTES;
    }
    return row;
}

/* A stencil's loads of one row need the hints only once. */
static bool follows_its_neighbour(const FbEmitter *e, const FbNode *access) {
    const FbNode *last = e->masked_hints.count ? e->masked_hints.at[e->masked_hints.count - 1].access : NULL;
    return last && fb_operand(last, 0) == fb_operand(access, 0) &&
           fb_lie_within(fb_operand(last, 1), fb_operand(access, 1), e->width);
}

void fb_note_access(const FbAddress *a, const FbNode *node) {
    FbEmitter *e = a->e;
    const FbValue *array = fb_operand(node, 0);
    int size = (int)fb_scalar_size(a->type),
        elements = node->kind == FB_NODE_STORE ? node->operands.count - 2 : 1;
    if (!e->options->fetches_ahead || fb_is_from(array, FB_NODE_SCRATCH))
        return;
    int64_t row = streamed_row(fb_operand(node, 1), size);
    bool is_followed = !e->mask && a->stride && row >= (int64_t)FOLLOWED_ROW_STEPS * e->options->lanes;
    e->is_fetched[array->id] |= is_followed || node->kind == FB_NODE_PREFETCH;
    if (!e->mask || !row || a->stride != elements || node->kind == FB_NODE_PREFETCH ||
        (node->kind == FB_NODE_LOAD && node->transfer.array_length * size < SMALLEST_ARRAY_BYTES))
        return;
    if (follows_its_neighbour(e, node))
        return;
    for (int at = 0; at < e->options->lanes * elements * size; at += FB_CACHE_LINE_BYTES) {
        const char *line = FB_TEXT(e, "%*sFB_PREFETCH(%s, 1);\n", FB_INDENT * e->depth, "",
                                   fb_pointer(a, (at + DISTANCE_BYTES) / size));
        FB_PUSH(e->arena, e->masked_hints, ((FbMaskedHint){node, line, e->body->len}));
    }
}

void fb_insert_masked_hints(FbEmitter *e) {
    for (int i = e->masked_hints.count - 1; i >= 0; i--) {
        const FbMaskedHint *hint = &e->masked_hints.at[i];
        if (!e->is_fetched[fb_operand(hint->access, 0)->id])
            g_string_insert(e->body, (gssize)hint->place, hint->line);
    }
}
