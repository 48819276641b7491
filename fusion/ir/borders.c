/* Finds what tests of indices give at some place in the domain, or throughout its interior. */
#include "fusion/ir/borders.h"

#include "fusion/ir/linear.h"

#include <string.h>

enum { INTERIOR_TO_BORDER = 8, DEEPEST_TEST = 2 * FB_MAX_RANK };

typedef enum { NEVER, ALWAYS, UNKNOWN } Answer;

typedef struct {
    const FbNode *operation;
    const int *indices;             /* If set, the place that is asked about. Otherwise it is the interior, */
    FbMargins margins[FB_MAX_RANK]; /* which lies between these. */
} Place;

/* Whether `from` <= index < `to`. */
static Answer lies_between(Place *place, FbValue *index, int64_t from, int64_t to) {
    int axis, offset;
    if (!fb_is_shifted_index(place->operation->regions[0], index, &axis, &offset) || axis < 0 ||
        !fb_is_constant(place->operation->operands.at[axis]) || (place->indices && place->indices[axis] < 0))
        return UNKNOWN;
    int64_t extent = place->operation->operands.at[axis]->number.i, cuts[] = {from - offset, to - offset};
    if (extent + offset > INT32_MAX) /* The sum may wrap. */
        return UNKNOWN;
    if (place->indices)
        return cuts[0] <= place->indices[axis] && place->indices[axis] < cuts[1] ? ALWAYS : NEVER;
    FbMargins margins = place->margins[axis];
    for (int i = 0; i < 2; i++) {
        int64_t distance = MAX(0, MIN(cuts[i], extent - cuts[i]));
        if (distance > MIN(FB_WIDEST_TESTED_BORDER, extent / INTERIOR_TO_BORDER))
            return UNKNOWN;
        int *margin = 2 * cuts[i] < extent ? &margins.low : &margins.high;
        *margin = MAX(*margin, (int)distance);
    }
    place->margins[axis] = margins;
    return cuts[0] <= extent / 2 && extent / 2 < cuts[1] ? ALWAYS : NEVER;
}

static Answer opposite(Answer answer) {
    return answer == UNKNOWN ? UNKNOWN : answer == ALWAYS ? NEVER : ALWAYS;
}

static Answer compare(Place *place, FbPrimitive primitive, FbValue *left, FbValue *right) {
    if (primitive == FB_GT || primitive == FB_GE)
        return compare(place, primitive == FB_GT ? FB_LT : FB_LE, right, left);
    if (primitive == FB_NE)
        return opposite(compare(place, FB_EQ, left, right));
    if (left->type != FB_I32 || fb_is_constant(left) == fb_is_constant(right))
        return UNKNOWN;
    bool is_below = fb_is_constant(right);
    int64_t bound = (is_below ? right : left)->number.i, is_strict = primitive == FB_LT;
    return lies_between(place, is_below ? left : right,
                        is_below && primitive != FB_EQ ? INT32_MIN : bound + is_strict,
                        !is_below && primitive != FB_EQ ? INT32_MAX : bound + 1 - is_strict);
}

static Answer answer_to(Place *place, const FbValue *test, int depth) {
    const FbNode *node = test->node;
    if (fb_is_from(test, FB_NODE_INSIDE) && fb_is_constant(node->operands.at[0]))
        return lies_between(place, node->operands.at[1], 0, node->operands.at[0]->number.i);
    if (!fb_is_from(test, FB_NODE_PRIMITIVE) || test->type != FB_BOOL || depth > DEEPEST_TEST)
        return UNKNOWN;
    FbValue *const *operands = node->operands.at;
    FbRule rule = fb_primitives[node->primitive].rule;
    if (rule == FB_RULE_ORDER || rule == FB_RULE_EQUALITY)
        return compare(place, node->primitive, operands[0], operands[1]);
    if (node->primitive == FB_NOT)
        return opposite(answer_to(place, operands[0], depth + 1));
    if (node->primitive != FB_AND && node->primitive != FB_OR)
        return UNKNOWN;
    Answer first = answer_to(place, operands[0], depth + 1),
           second = answer_to(place, operands[1], depth + 1),
           deciding = node->primitive == FB_AND ? NEVER : ALWAYS;
    return first == deciding || second == deciding ? deciding : first == second ? first : UNKNOWN;
}

static int skipped_arm(Place place, const FbNode *branch) {
    Answer answer = branch->kind == FB_NODE_IF ? answer_to(&place, fb_operand(branch, 0), 0) : UNKNOWN;
    return answer == UNKNOWN ? -1 : answer == ALWAYS;
}

static bool is_skipped(Place place, const FbNode *node) {
    for (const FbRegion *region = node->parent; region->owner != place.operation;
         region = region->owner->parent) {
        int arm = skipped_arm(place, region->owner);
        if (arm >= 0 && region == region->owner->regions[arm])
            return true;
    }
    return false;
}

/* A stencil's own border is known by its reach. */
int fb_border_arm(const FbNode *operation, const FbNode *branch) {
    return fb_stencil(operation) ? -1 : skipped_arm((Place){.operation = operation}, branch);
}

bool fb_is_at_border(const FbNode *operation, const FbNode *node) {
    return !fb_stencil(operation) && is_skipped((Place){.operation = operation}, node);
}

bool fb_is_skipped_at(const FbNode *operation, const FbNode *node, const int *indices) {
    return is_skipped((Place){operation, .indices = indices}, node);
}

static bool note_test(FbNode *node, void *place) {
    if (node->results.count == 1)
        answer_to(place, node->results.at[0], DEEPEST_TEST);
    return false;
}

void fb_find_tested_borders(const FbNode *operation, FbMargins *margins) {
    Place interior = {.operation = operation};
    fb_find_node(operation->regions[0], note_test, &interior);
    memcpy(margins, interior.margins, sizeof interior.margins);
}
