/* Gathers, and the two loads and a shuffle that stand in for one at the edge of an array. */
#include "fusion/emit/gathers.h"

#include <inttypes.h>

enum { DEEPEST_EDGE_RULE = 8, NARROWEST_VECTOR = 8 };

const char *fb_gather_vector(const FbAddress *a, int piece) {
    return FB_TEXT(a->e, "FB_GATHER%s(%s, %s, %s)", fb_scalar_size(a->type) == 4 ? "_WORDS" : "",
                   fb_type_text(a->e, a->type, piece), a->array, fb_lane_positions(a, piece));
}

/* Whether it only shifts, mirrors and picks among indices that step by one at most. */
static bool stays_together(const FbEmitter *e, const FbValue *value, int depth) {
    const FbNode *node = value->node;
    if (e->strides[value->id] != FB_VARYING)
        return ABS(e->strides[value->id]) <= 1;
    if (fb_is_from(value, FB_NODE_ASSUME) || fb_is_from(value, FB_NODE_CONVERT))
        return fb_is_integer(fb_operand(node, 0)->type) && stays_together(e, fb_operand(node, 0), depth);
    if (!fb_is_from(value, FB_NODE_PRIMITIVE) || depth > DEEPEST_EDGE_RULE)
        return false;
    FbPrimitive primitive = node->primitive;
    bool stays = primitive == FB_ADD || primitive == FB_SUB || primitive == FB_MIN || primitive == FB_MAX ||
                 primitive == FB_ABS || primitive == FB_NEG || primitive == FB_WHERE;
    for (int i = primitive == FB_WHERE; stays && i < node->operands.count; i++)
        stays = stays_together(e, node->operands.at[i], depth + 1);
    return stays;
}

bool fb_can_load_nearby(const FbAddress *a, const FbTransfer *transfer) {
    const FbEmitter *e = a->e;
    return a->stride == FB_VARYING && fb_scalar_size(a->type) <= 4 && e->width >= NARROWEST_VECTOR &&
           transfer->array_length >= (int64_t)2 * e->width && stays_together(e, a->position, 0);
}

/* Whether it picks between indices that both count up, as only the rule `wrap` does. */
static bool wraps(const FbEmitter *e, const FbValue *value) {
    const FbNode *node = value->node;
    if (e->strides[value->id] != FB_VARYING)
        return false;
    bool is_choice = node->kind == FB_NODE_PRIMITIVE && node->primitive == FB_WHERE,
         found = is_choice && e->strides[fb_operand(node, 1)->id] == 1 &&
                 e->strides[fb_operand(node, 2)->id] == 1;
    for (int i = node->rank + is_choice; !found && i < node->operands.count; i++)
        found = wraps(e, node->operands.at[i]);
    return found;
}

/* The vectors lie on either side of the first lane's element; or if the lanes wrap round a long row, one lies
 * at each end. A processor's own gather would wait for the stores that bypass the cache, so the rare other
 * case goes lane by lane. */
const char *fb_load_nearby(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    FbScalar held = fb_register_type(a->type);
    const char *type = fb_type_text(e, a->type, piece), *starts[2], *offsets[2], *halves[2];
    const char *positions = fb_temporary(e, fb_type_text(e, FB_I32, piece), fb_use(e, a->position, piece));
    for (int i = 0; i < 2; i++) {
        int lane = i && transfer->row_length >= e->width && wraps(e, a->position) ? e->width - 1 : 0,
            lead = lane ? lane : i * e->width;
        starts[i] = fb_temporary(e, "int",
                                 FB_TEXT(e, "FB_NEARBY_START(%s.s%x, %d, %" PRId64 ")", positions, lane, lead,
                                         transfer->array_length - e->width));
        offsets[i] = fb_temporary(e, fb_type_text(e, FB_U32, piece),
                                  FB_TEXT(e, "FB_AS(uint, %s) - (uint)%s", positions, starts[i]));
        halves[i] =
            fb_cast(e, a->type, held,
                    FB_TEXT(e, "FB_LOAD(%s, %s, %s + %s)", type, a->space, a->array, starts[i]), piece);
    }
    const char *vector = fb_temporary(e, type, "0");
    fb_line(e, "if (FB_MOSTLY(!FB_ANY(FB_IS_FAR(%s) & FB_IS_FAR(%s) & %s))) {", offsets[0], offsets[1],
            fb_piece_mask(e, piece));
    const char *picked = FB_TEXT(e, "FB_PICK_NEARBY(%s, %s, %s, %s, %s)", fb_type_text(e, held, piece),
                                 halves[0], offsets[0], halves[1], offsets[1]);
    fb_line(e, "%s = %s;", vector, fb_cast(e, held, a->type, picked, piece));
    fb_line(e, "} else {");
    fb_line(e, "%s = FB_GATHER(%s, %s, %s);", vector, type, a->array, fb_lane_positions(a, piece));
    fb_line(e, "}");
    return vector;
}
