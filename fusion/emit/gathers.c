/* Gathers, and the two loads and a shuffle that stand in for one where the lanes stay close: at the edge of
 * an array, or in one that is stretched. */
#include "fusion/emit/gathers.h"

#include <inttypes.h>
#include <math.h>

enum { DEEPEST_EDGE_RULE = 8, MOST_VISITS = 32, NARROWEST_VECTOR = 8 };

const char *fb_gather_vector(const FbAddress *a, int piece) {
    return FB_TEXT(a->e, "FB_GATHER%s(%s, %s, %s)", fb_scalar_size(a->type) == 4 ? "_WORDS" : "",
                   fb_type_text(a->e, a->type, piece), a->array, fb_lane_positions(a, piece));
}

/* Whether it only shifts, mirrors, wraps and picks among indices that step by one at most. */
static bool stays_together(const FbEmitter *e, const FbValue *value, int depth) {
    const FbNode *node = value->node;
    if (e->strides[value->id] != FB_VARYING)
        return ABS(e->strides[value->id]) <= 1;
    if (fb_is_from(value, FB_NODE_ASSUME) || fb_is_from(value, FB_NODE_CONVERT))
        return fb_is_integer(fb_operand(node, 0)->type) && stays_together(e, fb_operand(node, 0), depth);
    if (!fb_is_from(value, FB_NODE_PRIMITIVE) || depth > DEEPEST_EDGE_RULE)
        return false;
    FbPrimitive primitive = node->primitive;
    if (primitive == FB_REM)
        return fb_is_constant(fb_operand(node, 1)) && e->strides[fb_operand(node, 0)->id] == 1;
    bool stays = primitive == FB_ADD || primitive == FB_SUB || primitive == FB_MIN || primitive == FB_MAX ||
                 primitive == FB_ABS || primitive == FB_NEG || primitive == FB_WHERE;
    for (int i = primitive == FB_WHERE; stays && i < node->operands.count; i++)
        stays = stays_together(e, node->operands.at[i], depth + 1);
    return stays;
}

static double constant_of(const FbValue *value) {
    return !fb_is_constant(value) ? NAN : fb_number_convert(value->type, FB_F64, value->number).f;
}

/* What the value gains from lane to lane at most, rounding apart; NaN unless it never falls. */
static double rise_of(const FbEmitter *e, const FbValue *value, int *visits_left) {
    const FbNode *node = value->node;
    if (e->strides[value->id] != FB_VARYING)
        return e->strides[value->id] < 0 ? NAN : e->strides[value->id];
    if (fb_is_from(value, FB_NODE_ASSUME) || fb_is_from(value, FB_NODE_CONVERT))
        return rise_of(e, fb_operand(node, 0), visits_left);
    if (!fb_is_from(value, FB_NODE_PRIMITIVE) || --*visits_left < 0)
        return NAN;
    /* A float that becomes an index is first kept within limits. */
    if (node->primitive == FB_WHERE)
        return fb_is_uniform(e, fb_operand(node, 1))   ? rise_of(e, fb_operand(node, 2), visits_left)
               : fb_is_uniform(e, fb_operand(node, 2)) ? rise_of(e, fb_operand(node, 1), visits_left)
                                                       : NAN;
    double first = rise_of(e, node->operands.at[0], visits_left),
           by = constant_of(node->operands.at[node->operands.count - 1]);
    switch (node->primitive) {
    case FB_FLOOR:
    case FB_CEIL:
    case FB_ROUND:
    case FB_TRUNC:
        return first;
    case FB_ADD:
    case FB_MIN:
    case FB_MAX:
        return first + rise_of(e, node->operands.at[1], visits_left);
    case FB_SUB:
        return fb_is_uniform(e, node->operands.at[1]) ? first : NAN;
    case FB_MUL:
        return by > 0 ? first * by : NAN;
    case FB_DIV:
        return by > 0 ? first / by : NAN;
    case FB_SHR:
        return first / exp2(by);
    default:
        return NAN;
    }
}

/* The vectors that hold the elements of lanes that rise slowly, as in an upsampling; 0 for other lanes. */
static int vectors_under_rise(const FbAddress *a) {
    double rise = rise_of(a->e, a->position, &(int){MOST_VISITS});
    return rise > 0 && rise < 2 ? (int)ceil(rise) : 0;
}

bool fb_can_load_nearby(const FbAddress *a, const FbTransfer *transfer) {
    const FbEmitter *e = a->e;
    return a->stride == FB_VARYING && fb_scalar_size(a->type) <= 4 && e->width >= NARROWEST_VECTOR &&
           transfer->array_length >= (int64_t)2 * e->width &&
           (stays_together(e, a->position, 0) || vectors_under_rise(a));
}

/* Whether it picks between indices that both count up, as only the rule `wrap` does, or is a remainder of a
 * long row. */
static bool wraps(const FbEmitter *e, const FbValue *value) {
    const FbNode *node = value->node;
    if (e->strides[value->id] != FB_VARYING)
        return false;
    if (node->kind == FB_NODE_PRIMITIVE && node->primitive == FB_REM)
        return fb_operand(node, 1)->least >= e->width;
    bool is_choice = node->kind == FB_NODE_PRIMITIVE && node->primitive == FB_WHERE,
         found = is_choice && e->strides[fb_operand(node, 1)->id] == 1 &&
                 e->strides[fb_operand(node, 2)->id] == 1;
    for (int i = node->rank + is_choice; !found && i < node->operands.count; i++)
        found = wraps(e, node->operands.at[i]);
    return found;
}

/* The vectors lie on either side of the first lane's element, or after it if the lanes only rise. If they
 * wrap round a long row, one lies at each end. A processor's own gather would wait for the stores that bypass
 * the cache, so the rare other case goes lane by lane. */
const char *fb_load_nearby(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    FbScalar held = fb_register_type(a->type);
    const char *type = fb_type_text(e, a->type, piece), *starts[2], *offsets[2], *halves[2];
    const char *positions = fb_temporary(e, fb_type_text(e, FB_I32, piece), fb_use(e, a->position, piece));
    int rising = vectors_under_rise(a);
    for (int i = 0; i < 2; i++) {
        int lane = i && transfer->row_length >= e->width && wraps(e, a->position) ? e->width - 1 : 0,
            lead = lane ? lane : i * (rising ? 1 - rising : 1) * e->width;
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
