/* Loads for a CPU's lanes: whole vectors where their positions step evenly, and lane by lane where not. */
#include "fusion/emit/fixed_picks.h"
#include "fusion/emit/gathers.h"
#include "fusion/emit/records.h"
#include "fusion/emit/small_tables.h"

#include <inttypes.h>

static const char *whole_vector(const FbAddress *a, int offset) {
    return FB_TEXT(a->e, "FB_LOAD(%s, %s, %s)", fb_type_text(a->e, a->type, 0), a->space,
                   fb_pointer(a, offset));
}

/* Loads the span of the piece's lanes, the last vector overlapping so as to end with it, and picks from
 * those. */
static const char *shuffled_vector(const FbAddress *a, int piece) {
    FbEmitter *e = a->e;
    int step = ABS(a->stride), span = step * (e->width - 1) + 1;
    int first = piece * e->width * a->stride - (a->stride < 0 ? span - 1 : 0);
    const char *type = fb_type_text(e, a->type, piece), *vectors[FB_WIDEST_SHUFFLED_STRIDE] = {0};
    for (int i = 0; i * e->width < span; i++)
        vectors[i] = fb_temporary(e, type, whole_vector(a, first + MIN(i * e->width, span - e->width)));
    g_autoptr(GString) lanes = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++) {
        int at = step * (a->stride < 0 ? e->width - 1 - lane : lane), which = at / e->width;
        g_string_append_printf(lanes, "%s%s.s%x", lane ? ", " : "", vectors[which],
                               at - MIN(which * e->width, span - e->width));
    }
    return FB_TEXT(e, "(%s)(%s)", type, lanes->str);
}

/* How far lane 0 lies past a whole number of vectors; -1 if that is not known. */
static int misalignment(const FbEmitter *e, const FbValue *position, int depth) {
    const FbNode *node = position->node;
    if (fb_is_constant(position) || position->multiple % e->width == 0)
        return fb_is_constant(position) ? (int)(position->number.u % (unsigned)e->width) : 0;
    if (node && node->kind == FB_NODE_ASSUME)
        return misalignment(e, fb_operand(node, 0), depth);
    if (!node || node->kind != FB_NODE_PRIMITIVE || depth == FB_DEEPEST_POSITION ||
        (node->primitive != FB_ADD && node->primitive != FB_SUB))
        return -1;
    int left = misalignment(e, node->operands.at[0], depth + 1),
        right = misalignment(e, node->operands.at[1], depth + 1);
    return left < 0 || right < 0 ? -1
                                 : (left + (node->primitive == FB_ADD ? right : e->width - right)) % e->width;
}

/* A vector as wide as a cache line straddles two unless it is aligned. A stencil does better to load the
 * aligned ones, which its other reads of the row share, and to shift them. */
static const char *contiguous_vector(const FbAddress *a, int piece) {
    FbEmitter *e = a->e;
    int shift = misalignment(e, a->position, 0);
    if (shift <= 0 || e->width * fb_scalar_size(a->type) != FB_CACHE_LINE_BYTES)
        return whole_vector(a, piece * e->width);
    int first = piece * e->width - shift;
    return FB_TEXT(e, "FB_LOAD_SHIFTED(%s, %s, %s, %s, %d)", fb_type_text(e, a->type, piece), a->space,
                   fb_pointer(a, first), fb_pointer(a, first + e->width), shift);
}

static bool can_load_span(const FbAddress *a, const FbTransfer *transfer) {
    return a->stride != FB_VARYING &&
           (ABS(a->stride) <= FB_WIDEST_SHUFFLED_STRIDE || fb_can_load_field(a, transfer));
}

static const char *strided_vector(const FbAddress *a, const FbTransfer *transfer, int piece) {
    return a->stride == 1                   ? whole_vector(a, piece * a->e->width)
           : fb_can_load_field(a, transfer) ? fb_load_field(a, transfer, piece)
                                            : shuffled_vector(a, piece);
}

/* The greatest position at which the records of a piece's lanes can start, and still end within the array. */
static int64_t last_start_of_span(const FbAddress *a, const FbTransfer *transfer) {
    return transfer->array_length - (int64_t)(a->e->width - 1) * ABS(a->stride) - transfer->record;
}

/* Past the end of a row lies the next. So idle lanes can load too, except at the ends of the whole array. */
static const char *vector_with_idle_lanes(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    const char *vector = fb_temporary(e, fb_type_text(e, a->type, piece), "0");
    int lowest_lane = piece * e->width + (a->stride < 0 ? e->width - 1 : 0);
    fb_line(e, "if ((ulong)((long)%s + %d) <= %" PRId64 ") {", fb_use(e, a->position, FB_BASE),
            lowest_lane * a->stride - transfer->field, last_start_of_span(a, transfer));
    fb_line(e, "%s = %s;", vector, strided_vector(a, transfer, piece));
    fb_line(e, "} else {");
    fb_line(e, "%s = %s;", vector, fb_gather_vector(a, piece));
    fb_line(e, "}");
    return vector;
}

/* Each field gives its share of the hints for the lanes' span, since a burst of them would hold up the loads.
 * A walk backwards along a short row comes to the row after it next. */
static void give_hints(const FbAddress *a, const FbTransfer *transfer, int piece) {
    enum { DISTANCE_BYTES = 2048, LONGEST_ROW_BYTES = 32 << 10 };
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), span = e->width * ABS(a->stride),
        share = span / transfer->record;
    int64_t distance = a->stride > 0                                     ? DISTANCE_BYTES / size
                       : transfer->row_length * size > LONGEST_ROW_BYTES ? -DISTANCE_BYTES / size
                                                                         : transfer->row_length - span;
    for (int at = transfer->field * share; at < (transfer->field + 1) * share; at++)
        if ((piece * span + at) * size % FB_CACHE_LINE_BYTES == 0)
            fb_line(e, "FB_PREFETCH(%s, 1);",
                    fb_pointer(a, piece * e->width * a->stride - transfer->field + at + distance));
}

static bool has_masked_loads(const FbAddress *a) {
    return a->e->width == FB_WORDS_A_LINE || fb_scalar_size(a->type) == 4;
}

const char *fb_load_vector(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    if (transfer->fetches_ahead && a->stride != 1 && can_load_span(a, transfer))
        give_hints(a, transfer, piece);
    if (!e->mask && can_load_span(a, transfer))
        return a->stride == 1 ? contiguous_vector(a, piece) : strided_vector(a, transfer, piece);
    bool has_room = can_load_span(a, transfer) && last_start_of_span(a, transfer) >= 0;
    if (a->stride == 1 && (has_masked_loads(a) || !has_room))
        return FB_TEXT(e, "FB_LOAD_SOME(%zu, %s, %s, %s, %s, %s)", fb_scalar_size(a->type),
                       fb_type_text(e, a->type, piece), a->array, fb_pointer(a, piece * e->width),
                       fb_lane_positions(a, piece), fb_piece_mask(e, piece));
    if (has_room && ABS(a->stride) <= FB_LONGEST_MASKED_RECORD)
        return vector_with_idle_lanes(a, transfer, piece);
    const char *picked = fb_load_fixed_picks(a, piece);
    picked = picked ? picked : fb_look_up_in_vectors(a, transfer, piece);
    if (picked)
        return picked;
    if (fb_can_load_nearby(a, transfer))
        return fb_load_nearby(a, transfer, piece);
    e->loop_has_gathered |= fb_scalar_size(a->type) >= 4;
    return fb_gather_vector(a, piece);
}
