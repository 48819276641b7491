/* Works out each lane's position and mask from constants, and covers those positions with vectors. */
#include "fusion/emit/fixed_picks.h"

#include <inttypes.h>

enum { MOST_VISITS = 200, MOST_VECTORS = 3, WIDEST_VECTOR = 16 };

typedef struct {
    const FbEmitter *e;
    int lane, visits_left;
    bool is_unknown;
} Lane;

static bool counts_one_trip(const FbValue *value) {
    if (!fb_is_counter(value))
        return false;
    const FbNode *loop = value->region->owner;
    const FbValue *begin = fb_operand(loop, 0), *end = fb_operand(loop, 1);
    return value->type == FB_I32 && fb_is_constant(begin) && fb_is_constant(end) &&
           end->number.i - begin->number.i <= loop->loop.step;
}

static FbNumber value_in(Lane *lane, const FbValue *value) {
    const FbNode *node = value->node;
    FbNumber operands[3] = {0}, result = {0};
    if (fb_is_constant(value))
        return value->number;
    if (counts_one_trip(value))
        return fb_operand(value->region->owner, 0)->number;
    if (fb_is_from(value, FB_NODE_LANE))
        return (FbNumber){.i = lane->lane};
    if (fb_is_from(value, FB_NODE_ASSUME))
        return value_in(lane, fb_operand(node, 0));
    if (fb_is_from(value, FB_NODE_CONVERT))
        return fb_number_convert(fb_operand(node, 0)->type, value->type, value_in(lane, fb_operand(node, 0)));
    if (fb_is_from(value, FB_NODE_INSIDE))
        return (FbNumber){.u =
                              value_in(lane, fb_operand(node, 0)).u < value_in(lane, node->operands.at[0]).u};
    lane->is_unknown |= !fb_is_from(value, FB_NODE_PRIMITIVE) || fb_is_float(fb_operand(node, 0)->type) ||
                        fb_is_float(value->type) || --lane->visits_left < 0;
    for (int i = 0; !lane->is_unknown && i < node->operands.count; i++)
        operands[i] = value_in(lane, node->operands.at[i]);
    if (!lane->is_unknown)
        lane->is_unknown = !fb_primitive_apply(
            node->primitive, fb_operand(node, node->primitive == FB_WHERE ? 2 : 0)->type, operands, &result);
    return result;
}

/* The position without those of its terms that all lanes share. */
static int64_t distance_in(Lane *lane, const FbValue *position) {
    const FbNode *node = position->node;
    if (fb_is_uniform(lane->e, position))
        return 0;
    if (fb_is_from(position, FB_NODE_ASSUME))
        return distance_in(lane, fb_operand(node, 0));
    bool is_sum = fb_is_from(position, FB_NODE_PRIMITIVE) &&
                  (node->primitive == FB_ADD || node->primitive == FB_SUB) && --lane->visits_left > 0;
    if (!is_sum)
        return value_in(lane, position).i;
    int64_t first = distance_in(lane, fb_operand(node, 0)), second = distance_in(lane, fb_operand(node, 1));
    return node->primitive == FB_ADD ? first + second : first - second;
}

static bool is_active_in(Lane *lane, const FbRegion *region) {
    bool is_active = true;
    for (const FbNode *owner; (owner = region->owner) && owner->kind != FB_NODE_LAUNCH;
         region = owner->parent) {
        if (owner->kind != FB_NODE_IF)
            lane->is_unknown |= owner->kind == FB_NODE_LOOP && fb_loop_diverges(lane->e->strides, owner);
        else if (!fb_is_uniform(lane->e, fb_operand(owner, 0)))
            is_active &= (value_in(lane, fb_operand(owner, 0)).i != 0) == (region == owner->regions[0]);
    }
    return is_active;
}

/* A piece's lanes. Idle ones repeat the first that is at work. */
typedef struct {
    int64_t distances[WIDEST_VECTOR], least, greatest;
    int first_active;
} Picks;

static bool find_picks(const FbAddress *a, int piece, Picks *picks) {
    int width = a->e->width;
    bool is_active[WIDEST_VECTOR];
    *picks = (Picks){.least = INT64_MAX, .greatest = INT64_MIN, .first_active = -1};
    for (int i = width - 1; i >= 0; i--) {
        Lane lane = {a->e, piece * width + i, MOST_VISITS, false};
        if ((is_active[i] = is_active_in(&lane, a->region))) {
            picks->distances[i] = distance_in(&lane, a->position);
            picks->least = MIN(picks->least, picks->distances[i]);
            picks->greatest = MAX(picks->greatest, picks->distances[i]);
            picks->first_active = i;
        }
        if (lane.is_unknown)
            return false;
    }
    for (int i = 0; picks->first_active >= 0 && i < width; i++)
        picks->distances[i] = picks->distances[is_active[i] ? i : picks->first_active];
    return true;
}

/* Gives the vectors' starts, in rising order, and their count; or 0 if they are too many. */
static int cover(const Picks *picks, int width, int64_t *starts) {
    int count = 0;
    for (int64_t start = picks->least; start <= picks->greatest; count++) {
        if (count == MOST_VECTORS)
            return 0;
        starts[count] = MAX(picks->least, MIN(start, picks->greatest - width + 1));
        start = INT64_MAX;
        for (int i = 0; i < width; i++)
            start = picks->distances[i] >= starts[count] + width ? MIN(start, picks->distances[i]) : start;
    }
    return count;
}

const char *fb_load_fixed_picks(const FbAddress *a, int piece) {
    FbEmitter *e = a->e;
    const char *type = fb_type_text(e, a->type, piece), *vectors[MOST_VECTORS];
    Picks picks;
    int64_t starts[MOST_VECTORS];
    if (a->stride != FB_VARYING || !find_picks(a, piece, &picks))
        return NULL;
    if (picks.first_active < 0)
        return FB_TEXT(e, "(%s)0", type);
    int count = cover(&picks, e->width, starts);
    if (!count)
        return NULL;
    /* Only what lies between the lanes is sure to be in the array. */
    const char *positions = fb_temporary(e, fb_type_text(e, FB_I32, piece), fb_use(e, a->position, piece));
    for (int i = 0; i < count; i++) {
        const char *start = FB_TEXT(e, "(%s.s%x + %" PRId64 ")", positions, picks.first_active,
                                    starts[i] - picks.distances[picks.first_active]);
        vectors[i] = fb_temporary(e, type, fb_load_first(a, start, picks.greatest - picks.least + 1));
    }
    g_autoptr(GString) lanes = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++) {
        int which = 0;
        while (which + 1 < count && picks.distances[lane] >= starts[which] + e->width)
            which++;
        g_string_append_printf(lanes, "%s%s.s%x", lane ? ", " : "", vectors[which],
                               (int)(picks.distances[lane] - starts[which]));
    }
    return FB_TEXT(e, "(%s)(%s)", type, lanes->str);
}
