/* Loads and stores: whole vectors where the lanes' positions step evenly, and lane by lane where not. */
#include "fusion/emit/emitter.h"

#include <inttypes.h>

enum { WIDEST_SHUFFLED_STRIDE = 4, NARROWEST_STREAM_BYTES = 16, DEEPEST_POSITION = 6 };

typedef struct {
    FbEmitter *e;
    const FbValue *position;
    FbScalar type; /* In memory. */
    const char *array, *space;
    int stride;
} Access;

static Access access_of(FbEmitter *e, const FbNode *node) {
    const FbValue *array = node->operands.at[0], *position = node->operands.at[1];
    const char *space = !fb_is_from(array, FB_NODE_SCRATCH) ? "__global"
                        : e->options->target->is_gpu        ? "FB_LOCAL_POINTER"
                                                            : "__private";
    return (Access){e,
                    position,
                    array->type == FB_BOOL ? FB_U8 : array->type,
                    fb_name(e, array, FB_BASE),
                    space,
                    e->strides[position->id]};
}

/* A position as a sum of 64-bit terms. The compiler can then hoist the terms that a loop does not change, and
 * step a pointer, where an int sum would be worked out and widened for each access. Constant terms go to
 * `constant`, if it is given, so that equal addresses print alike. */
static const char *wide_position(FbEmitter *e, const FbValue *value, int depth, int64_t *constant) {
    const FbNode *node = value->node;
    if (node && node->kind == FB_NODE_ASSUME)
        return wide_position(e, fb_operand(node, 0), depth, constant);
    bool is_exact = node && node->kind == FB_NODE_PRIMITIVE && value->cannot_wrap && depth < DEEPEST_POSITION;
    if (is_exact && node->primitive == FB_ADD && constant && fb_is_constant(node->operands.at[1])) {
        *constant += node->operands.at[1]->number.i;
        return wide_position(e, node->operands.at[0], depth, constant);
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

static const char *pointer(const Access *a, int64_t offset) {
    FbEmitter *e = a->e;
    const char *position =
        e->width > 1 ? wide_position(e, a->position, 0, &offset) : fb_use(e, a->position, FB_BASE);
    return FB_TEXT(e, "%s + %s + %" PRId64, a->array, position, offset);
}

static const char *mask_of(FbEmitter *e, int piece) {
    return FB_TEXT(e, "%s_%d", e->mask, piece);
}

static const char *to_register(FbEmitter *e, FbScalar type, const char *text, int piece) {
    text = fb_cast(e, type == FB_BOOL ? FB_U8 : type, fb_register_type(type), text, piece);
    return type == FB_BOOL ? FB_TEXT(e, "(%s) != 0", text) : text;
}

static const char *in_memory_type(const Access *a, FbScalar type, const char *text, int piece) {
    return fb_cast(a->e, fb_register_type(type), a->type,
                   type == FB_BOOL ? FB_TEXT(a->e, "(%s & 1)", text) : text, piece);
}

static const char *to_memory(const Access *a, const FbValue *value, int piece) {
    return in_memory_type(a, value->type, fb_use(a->e, value, piece), piece);
}

static const char *temporary(FbEmitter *e, const char *type, const char *text) {
    const char *name = FB_TEXT(e, "t%d", ++e->last_name);
    fb_line(e, "%s %s = %s;", type, name, text);
    return name;
}

/* ---- Without lanes: one element, or several in one wide transfer ---- */

/* Narrow types move as words, which every device has vectors of. */
static FbScalar word_type(const Access *a, int count) {
    size_t size = fb_scalar_size(a->type);
    return size >= 4 ? a->type : size * (size_t)count == 2 ? FB_U16 : FB_U32;
}

static int word_count(const Access *a, int count) {
    return count * (int)fb_scalar_size(a->type) / (int)fb_scalar_size(word_type(a, count));
}

static const char *wide_type(const Access *a, int count) {
    const char *name = fb_scalar_kernel_name(word_type(a, count));
    return word_count(a, count) > 1 ? FB_TEXT(a->e, "%s%d", name, word_count(a, count)) : name;
}

static void load_wide(const Access *a, const FbNode *load) {
    FbEmitter *e = a->e;
    int count = load->results.count, each = count / word_count(a, count);
    const char *type = wide_type(a, count);
    const char *words = temporary(
        e, type, FB_TEXT(e, "*(%s const %s *)(%s)", a->space, type, pointer(a, load->transfer.offset)));
    for (int i = 0; i < count; i++) {
        const char *text = each == count ? words : FB_TEXT(e, "%s.%c", words, "xyzw"[i / each]);
        if (each > 1)
            text = FB_TEXT(e, "(%s)(%s >> %d)", fb_scalar_kernel_name(a->type), text,
                           i % each * 8 * (int)fb_scalar_size(a->type));
        fb_define(e, load->results.at[i], FB_BASE, to_register(e, load->results.at[i]->type, text, FB_BASE));
    }
}

static void store_wide(const Access *a, const FbNode *store) {
    FbEmitter *e = a->e;
    int count = store->operands.count - 2,
        each = (int)(fb_scalar_size(word_type(a, count)) / fb_scalar_size(a->type)),
        bits = 8 * (int)fb_scalar_size(a->type);
    g_autoptr(GString) words = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        const char *text = to_memory(a, store->operands.at[2 + i], FB_BASE);
        g_string_append(words, !i ? "" : i % each ? " | " : ", ");
        g_string_append(
            words,
            each > 1 ? FB_TEXT(e, "((uint)%s & %uU) << %d", text, (1U << bits) - 1, i % each * bits) : text);
    }
    const char *type = wide_type(a, count);
    const char *whole = temporary(e, type, FB_TEXT(e, each == count ? "%s" : "{%s}", words->str));
    fb_line(e, "*(%s %s *)(%s) = %s;", a->space, type, pointer(a, store->transfer.offset), whole);
}

static void load_scalars(const Access *a, const FbNode *load) {
    const FbValue *result = load->results.at[0];
    if (load->transfer.is_wide)
        load_wide(a, load);
    else
        fb_define(a->e, result, FB_BASE,
                  to_register(a->e, result->type, FB_TEXT(a->e, "*(%s)", pointer(a, load->transfer.offset)),
                              FB_BASE));
}

static void store_scalars(const Access *a, const FbNode *store) {
    if (store->transfer.is_wide)
        store_wide(a, store);
    for (int i = 0; !store->transfer.is_wide && i < store->operands.count - 2; i++)
        fb_line(a->e, "*(%s) = %s;", pointer(a, store->transfer.offset + i),
                to_memory(a, store->operands.at[2 + i], FB_BASE));
}

/* ---- One vector for each piece ---- */

static const char *whole_vector(const Access *a, int offset) {
    return FB_TEXT(a->e, "FB_LOAD(%s, %s, %s)", fb_type_text(a->e, a->type, 0), a->space, pointer(a, offset));
}

/* Loads the span of the piece's lanes, the last vector overlapping so as to end with it, and picks from
 * those. */
static const char *shuffled_vector(const Access *a, int piece) {
    FbEmitter *e = a->e;
    int step = ABS(a->stride), span = step * (e->width - 1) + 1;
    int first = piece * e->width * a->stride - (a->stride < 0 ? span - 1 : 0);
    const char *type = fb_type_text(e, a->type, piece), *vectors[WIDEST_SHUFFLED_STRIDE] = {0};
    for (int i = 0; i * e->width < span; i++)
        vectors[i] = temporary(e, type, whole_vector(a, first + MIN(i * e->width, span - e->width)));
    g_autoptr(GString) lanes = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++) {
        int at = step * (a->stride < 0 ? e->width - 1 - lane : lane), which = at / e->width;
        g_string_append_printf(lanes, "%s%s.s%x", lane ? ", " : "", vectors[which],
                               at - MIN(which * e->width, span - e->width));
    }
    return FB_TEXT(e, "(%s)(%s)", type, lanes->str);
}

/* ---- Records: each lane has some consecutive elements ---- */

/* Shuffles are quick within each 16 bytes of a vector, its *cells*, and slow between them. So a cell is given
 * the records of its own lanes: the j-th *slice* holds the j-th 16 bytes of those, in each cell. */
enum { CELL_BYTES = 16, RECORD_DISTANCE_BYTES = 2048 };

typedef struct {
    const char *vector;
    int lane; /* Within a cell. */
} Pick;

static int lanes_in_cell(const Access *a) {
    return CELL_BYTES / (int)fb_scalar_size(a->type);
}

/* The widest vectors have one quick instruction for any shuffle of two, which does for short records. */
static bool moves_by_cells(const Access *a, int record) {
    return fb_scalar_size(a->type) >= 4 && record > 1 &&
           (record > WIDEST_SHUFFLED_STRIDE || a->e->width * sizeof(float) < FB_CACHE_LINE_BYTES);
}

/* Each of `picks` follows a comma, and counts through both vectors. */
static const char *shuffle(const Access *a, const char *first, const char *second, const char *picks) {
    FbEmitter *e = a->e;
    return temporary(e, fb_type_text(e, a->type, 0),
                     FB_TEXT(e, "FB_SHUFFLE(%s, %s, %s%s)", fb_type_text(e, fb_unsigned_like(a->type), 0),
                             first, second, picks));
}

/* In each cell, the first half of these lanes of it come from `first`, and the others from `second`. */
static const char *shuffle_cells(const Access *a, const char *first, const char *second, const int *lanes) {
    FbEmitter *e = a->e;
    int each = lanes_in_cell(a);
    g_autoptr(GString) picks = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++)
        g_string_append_printf(
            picks, ", %d", lane / each * each + lanes[lane % each] + (lane % each < each / 2 ? 0 : e->width));
    return shuffle(a, first, second, picks->str);
}

/* The first step moves pairs of lanes, so that neighbouring fields share it. */
static const char *pick_in_cells(const Access *a, const Pick *picks) {
    if (lanes_in_cell(a) == 2)
        return shuffle_cells(a, picks[0].vector, picks[1].vector, (int[4]){picks[0].lane, picks[1].lane});
    const char *halves[2];
    int lanes[4];
    for (int i = 0; i < 4; i += 2) {
        int first = picks[i].lane, second = picks[i + 1].lane;
        halves[i / 2] = shuffle_cells(a, picks[i].vector, picks[i + 1].vector,
                                      (int[]){first & 2, first | 1, second & 2, second | 1});
        lanes[i] = first & 1;
        lanes[i + 1] = 2 + (second & 1);
    }
    return shuffle_cells(a, halves[0], halves[1], lanes);
}

/* The compiler shares a slice between the fields that lie in it. */
static const char *load_slice(const Access *a, int first, int record) {
    FbEmitter *e = a->e;
    int each = lanes_in_cell(a);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane += each)
        g_string_append_printf(cells, "%sas_%s%d(FB_LOAD_CELL(%s, %s))", lane ? ", " : "",
                               fb_scalar_kernel_name(a->type), each, a->space,
                               pointer(a, first + lane * record));
    const char *type = fb_type_text(e, a->type, 0);
    return temporary(e, type, FB_TEXT(e, "(%s)(%s)", type, cells->str));
}

static const char *load_field(const Access *a, const FbTransfer *transfer, int piece) {
    int each = lanes_in_cell(a), record = transfer->record;
    int first = piece * a->e->width * record - transfer->field, size = (int)fb_scalar_size(a->type);
    /* Slices are loaded out of order, which a processor's own prefetcher does not follow well. */
    for (int at = 0; transfer->fetches_ahead && !transfer->field && at < a->e->width * record;
         at += FB_CACHE_LINE_BYTES / size)
        fb_line(a->e, "FB_PREFETCH(%s, 1);", pointer(a, first + at + RECORD_DISTANCE_BYTES / size));
    Pick picks[4] = {0};
    for (int lane = 0; lane < each; lane++) {
        int at = lane * record + transfer->field;
        picks[lane] = (Pick){load_slice(a, first + at / each * each, record), at % each};
    }
    return pick_in_cells(a, picks);
}

/* The records of a cell's four lanes fill whole words, however narrow their type. Those are picked as fields
 * are, and then shifted. */
static const char *load_narrow_field(const Access *a, const FbTransfer *transfer, int piece) {
    enum { EACH = CELL_BYTES / 4 };
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), record = transfer->record, words = record * size;
    int first = piece * e->width * record - transfer->field;
    const Access of_words = {.e = e, .type = FB_U32};
    const char *type = fb_type_text(e, FB_U32, 0);
    Pick picks[EACH];
    int shifts[EACH];
    for (int lane = 0; lane < EACH; lane++) {
        int byte = (lane * record + transfer->field) * size;
        int slice = CLAMP(words - EACH, 0, byte / CELL_BYTES * EACH);
        g_autoptr(GString) cells = g_string_new(NULL);
        for (int cell = 0; cell < e->width / EACH; cell++) {
            /* The last cell must not read past the last record. */
            int wanted = cell * words + slice, start = MIN(wanted, e->width / EACH * words - EACH);
            g_string_append_printf(cells, "%sFB_LOAD_CELL(%s, %s).s%.4s", cell ? ", " : "", a->space,
                                   pointer(a, first + start * 4 / size), &"0123333"[wanted - start]);
        }
        picks[lane] = (Pick){temporary(e, type, FB_TEXT(e, "(%s)(%s)", type, cells->str)), byte / 4 - slice};
        shifts[lane] = byte % 4 * 8;
    }
    g_autoptr(GString) by = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++)
        g_string_append_printf(by, "%s%d", lane ? ", " : "", shifts[lane % EACH]);
    return fb_cast(e, FB_U32, a->type,
                   FB_TEXT(e, "(%s >> (%s)(%s))", pick_in_cells(&of_words, picks), type, by->str), piece);
}

/* From a vector for each field to the vectors that follow each other in memory. */
static void interleave_by_cells(const Access *a, const char *const *fields, int count, const char **vectors) {
    FbEmitter *e = a->e;
    int each = lanes_in_cell(a), cells = e->width / each;
    const char *slices[FB_LONGEST_RECORD] = {0};
    for (int slice = 0; slice < count; slice++) {
        Pick picks[4] = {0};
        for (int lane = 0; lane < each; lane++)
            picks[lane] = (Pick){fields[(slice * each + lane) % count], (slice * each + lane) / count};
        slices[slice] = pick_in_cells(a, picks);
    }
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int cell = i * cells; cell < (i + 1) * cells; cell++)
            g_string_append_printf(text, "%s%s.s%.*s", text->len ? ", " : "", slices[cell % count], each,
                                   &"0123456789abcdef"[(ptrdiff_t)(cell / count) * each]);
        vectors[i] = FB_TEXT(e, "((%s)(%s))", fb_type_text(e, a->type, 0), text->str);
    }
}

static void interleave(const Access *a, const char *const *fields, int count, const char **vectors) {
    FbEmitter *e = a->e;
    if (count > 2 && moves_by_cells(a, count)) {
        interleave_by_cells(a, fields, count, vectors);
        return;
    }
    /* Each shuffle brings in one more field. Of a list of single lanes, the compiler would make scalar code.
     */
    for (int i = 0; i < count; i++) {
        vectors[i] = fields[0];
        for (int field = 1; field < count; field++) {
            g_autoptr(GString) picks = g_string_new(NULL);
            for (int lane = 0, at = i * e->width; lane < e->width; lane++, at++)
                g_string_append_printf(picks, ", %d",
                                       at % count == field ? e->width + at / count
                                       : field == 1        ? at / count
                                                           : lane);
            vectors[i] = shuffle(a, vectors[i], fields[field], picks->str);
        }
    }
}

/* ---- Choosing among those ---- */

static const char *lane_positions(const Access *a, int piece) {
    FbEmitter *e = a->e;
    const char *positions = fb_use(e, a->position, piece);
    return temporary(e, fb_type_text(e, FB_I32, piece),
                     e->mask ? FB_TEXT(e, "%s & %s", positions, mask_of(e, piece)) : positions);
}

/* How far lane 0 lies past a whole number of vectors; -1 if that is not known. */
static int misalignment(const FbEmitter *e, const FbValue *position, int depth) {
    const FbNode *node = position->node;
    if (fb_is_constant(position) || position->multiple % e->width == 0)
        return fb_is_constant(position) ? (int)(position->number.u % (unsigned)e->width) : 0;
    if (node && node->kind == FB_NODE_ASSUME)
        return misalignment(e, fb_operand(node, 0), depth);
    if (!node || node->kind != FB_NODE_PRIMITIVE || depth == DEEPEST_POSITION ||
        (node->primitive != FB_ADD && node->primitive != FB_SUB))
        return -1;
    int left = misalignment(e, node->operands.at[0], depth + 1),
        right = misalignment(e, node->operands.at[1], depth + 1);
    return left < 0 || right < 0 ? -1
                                 : (left + (node->primitive == FB_ADD ? right : e->width - right)) % e->width;
}

/* A vector as wide as a cache line straddles two unless it is aligned. A stencil does better to load the
 * aligned ones, which its other reads of the row share, and to shift them. */
static const char *contiguous_vector(const Access *a, int piece) {
    FbEmitter *e = a->e;
    int shift = misalignment(e, a->position, 0);
    if (shift <= 0 || e->width * fb_scalar_size(a->type) != FB_CACHE_LINE_BYTES)
        return whole_vector(a, piece * e->width);
    int first = piece * e->width - shift;
    return FB_TEXT(e, "FB_LOAD_SHIFTED(%s, %s, %s, %s, %d)", fb_type_text(e, a->type, piece), a->space,
                   pointer(a, first), pointer(a, first + e->width), shift);
}

static bool picks_from_words(const Access *a, const FbTransfer *transfer) {
    int size = (int)fb_scalar_size(a->type);
    return size < 4 && a->stride == transfer->record && a->stride > 2 &&
           a->e->width * a->stride * size >= CELL_BYTES;
}

static const char *strided_vector(const Access *a, const FbTransfer *transfer, int piece) {
    if (picks_from_words(a, transfer))
        return load_narrow_field(a, transfer, piece);
    return a->stride == transfer->record && moves_by_cells(a, transfer->record)
               ? load_field(a, transfer, piece)
               : shuffled_vector(a, piece);
}

static const char *gathered_vector(const Access *a, int piece) {
    return FB_TEXT(a->e, "FB_GATHER%s(%s, %s, %s)",
                   fb_scalar_size(a->type) == 4  ? "_WORDS"
                   : fb_scalar_size(a->type) < 4 ? "_NARROW"
                                                 : "",
                   fb_type_text(a->e, a->type, piece), a->array, lane_positions(a, piece));
}

/* Under a test of the indices, as in a padding, most of a large array's vectors have all their lanes. */
static const char *mostly_whole_vector(const Access *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    const char *vector = temporary(e, fb_type_text(e, a->type, piece), "0");
    fb_line(e, "if (FB_ANY(~%s)) {", mask_of(e, piece));
    fb_line(e, "%s = %s;", vector, gathered_vector(a, piece));
    fb_line(e, "} else {");
    fb_line(e, "%s = %s;", vector, strided_vector(a, transfer, piece));
    fb_line(e, "}");
    return vector;
}

static const char *load_vector(const Access *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    const char *type = fb_type_text(e, a->type, piece);
    if (!e->mask && a->stride == 1)
        return contiguous_vector(a, piece);
    if (a->stride == 1)
        return FB_TEXT(e, "FB_LOAD_SOME(%zu, %s, %s, %s, %s, %s)", fb_scalar_size(a->type), type, a->array,
                       pointer(a, piece * e->width), lane_positions(a, piece), mask_of(e, piece));
    bool is_near = a->stride != FB_VARYING && ABS(a->stride) <= WIDEST_SHUFFLED_STRIDE,
         has_records = a->stride == transfer->record;
    if (!e->mask &&
        (is_near || picks_from_words(a, transfer) || (has_records && moves_by_cells(a, transfer->record))))
        return strided_vector(a, transfer, piece);
    return is_near && has_records && transfer->fetches_ahead ? mostly_whole_vector(a, transfer, piece)
                                                             : gathered_vector(a, piece);
}

static void store_whole_vectors(const Access *a, const char *const *values, int count, int piece,
                                bool streams) {
    FbEmitter *e = a->e;
    const char *type = fb_type_text(e, a->type, piece);
    streams &= a->position->multiple % e->width == 0 &&
               e->width * (int)fb_scalar_size(a->type) >= NARROWEST_STREAM_BYTES;
    const char *store = !streams                      ? "FB_STORE"
                        : fb_scalar_size(a->type) < 4 ? "FB_STREAM_NARROW"
                                                      : "FB_STREAM";
    const char *vectors[FB_LONGEST_RECORD] = {0};
    interleave(a, values, count, vectors);
    for (int i = 0; i < count; i++)
        fb_line(e, "%s(%s, %s, %s, %s);", store, type, a->space, pointer(a, (piece * count + i) * e->width),
                vectors[i]);
}

/* Interleaving bytes takes many shuffles. Shifted into one int for each lane, four lanes take one. */
static void store_interleaved_bytes(const Access *a, FbValue *const *values, int count, int piece) {
    FbEmitter *e = a->e;
    const char *words = fb_type_text(e, FB_U32, piece), *packed = "0U";
    for (int i = 0; i < count; i++)
        packed = FB_TEXT(e, "%s | (as_%s(%s) & %uU) << %d", packed, words, fb_use(e, values[i], piece),
                         values[i]->type == FB_BOOL ? 1U : 255U, 8 * i);
    packed = temporary(e, words, packed);
    for (int lane = 0; lane < e->width; lane += 4) {
        const char *bytes = temporary(
            e, "uchar16", FB_TEXT(e, "as_uchar16(%s.s%x%x%x%x)", packed, lane, lane + 1, lane + 2, lane + 3));
        for (int done = 0; done < 4 * count; done += 8) {
            int length = MIN(8, 4 * count - done);
            char picks[9] = {0};
            for (int i = 0; i < length; i++)
                picks[i] = "0123456789abcdef"[(done + i) / count * 4 + (done + i) % count];
            fb_line(e, "FB_STORE_BYTES(%d, %s, %s, %s.s%s);", length, a->space,
                    pointer(a, (piece * e->width + lane) * count + done), bytes, picks);
        }
    }
}

/* The reverse of load_narrow_field: each slice is put together from its words' first parts, their second, and
 * so on. */
static void store_narrow_records(const Access *a, FbValue *const *values, int count, int piece) {
    enum { EACH = CELL_BYTES / 4 };
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), parts = 4 / size, words = count * size;
    const Access of_words = {.e = e, .type = FB_U32};
    const char *type = fb_type_text(e, FB_U32, 0), *fields[FB_LONGEST_RECORD];
    for (int i = 0; i < count; i++)
        fields[i] = temporary(e, type,
                              FB_TEXT(e, "as_%s(%s) & %uU", type, fb_use(e, values[i], piece),
                                      values[i]->type == FB_BOOL ? 1U : (1U << 8 * size) - 1));
    for (int done = 0; done < words; done += EACH) {
        int first = MIN(done, words - EACH);
        const char *slice = "0U";
        for (int part = 0; part < parts; part++) {
            Pick picks[EACH];
            for (int word = 0; word < EACH; word++) {
                int element = (first + word) * parts + part;
                picks[word] = (Pick){fields[element % count], element / count};
            }
            slice = FB_TEXT(e, "%s | %s << %d", slice, pick_in_cells(&of_words, picks), 8 * size * part);
        }
        slice = temporary(e, type, slice);
        for (int lane = 0; lane < e->width; lane += EACH)
            fb_line(e, "FB_STORE_CELL(%s, %s, %s.s%.4s);", a->space,
                    pointer(a, (piece * e->width + lane) * count + first * parts), slice,
                    &"0123456789abcdef"[lane]);
    }
}

static void store_vectors(const Access *a, const FbNode *store, int piece) {
    FbEmitter *e = a->e;
    int count = store->operands.count - 2;
    const char *type = fb_type_text(e, a->type, piece), *values[FB_LONGEST_RECORD];
    if (!e->mask && a->stride == count && count > WIDEST_SHUFFLED_STRIDE && fb_scalar_size(a->type) < 4) {
        store_narrow_records(a, store->operands.at + 2, count, piece);
        return;
    }
    if (!e->mask && a->stride == count && count > 1 && fb_scalar_size(a->type) == 1) {
        store_interleaved_bytes(a, store->operands.at + 2, count, piece);
        return;
    }
    for (int i = 0; i < count; i++)
        values[i] = temporary(e, type, to_memory(a, store->operands.at[2 + i], piece));
    if (!e->mask && a->stride == count) {
        store_whole_vectors(a, values, count, piece, store->transfer.bypasses_cache);
        return;
    }
    const char *positions = lane_positions(a, piece), *scalar = fb_scalar_kernel_name(a->type);
    const char *mask = e->mask ? mask_of(e, piece) : FB_TEXT(e, "(int%d)(-1)", e->width);
    if (a->stride == 1 && count == 1) {
        fb_line(e, "FB_STORE_SOME(%zu, %s, %s, %s, %s, %s, %s);", fb_scalar_size(a->type), scalar, a->array,
                pointer(a, piece * e->width), positions, values[0], mask);
        return;
    }
    for (int i = 0; i < count; i++)
        fb_line(e, "FB_SCATTER(%s, %s + %d, %s, %s, %s);", scalar, a->array, i, positions, values[i], mask);
}

/* A piece of a narrow type may be too short to bypass the cache, where several together are not. */
static bool stream_joined_pieces(const Access *a, const FbNode *store) {
    FbEmitter *e = a->e;
    int length = NARROWEST_STREAM_BYTES / (int)fb_scalar_size(a->type), joined = length / e->width;
    if (!store->transfer.bypasses_cache || e->mask || a->stride != 1 || store->operands.count != 3 ||
        joined < 2 || e->pieces % joined || a->position->multiple % length)
        return false;
    const char *type = FB_TEXT(e, "%s%d", fb_scalar_kernel_name(a->type), length);
    for (int first = 0; first < e->pieces; first += joined) {
        const char *pieces = to_memory(a, store->operands.at[2], first);
        for (int piece = first + 1; piece < first + joined; piece++)
            pieces = FB_TEXT(e, "%s, %s", pieces, to_memory(a, store->operands.at[2], piece));
        fb_line(e, "FB_STREAM_NARROW(%s, %s, %s, ((%s)(%s)));", type, a->space, pointer(a, first * e->width),
                type, pieces);
    }
    return true;
}

void fb_emit_load(FbEmitter *e, const FbNode *load) {
    Access a = access_of(e, load);
    const FbValue *result = load->results.at[0];
    if (fb_is_uniform(e, result)) {
        load_scalars(&a, load);
        return;
    }
    for (int piece = 0; piece < e->pieces; piece++)
        fb_define(e, result, piece,
                  to_register(e, result->type, load_vector(&a, &load->transfer, piece), piece));
}

void fb_emit_store(FbEmitter *e, const FbNode *store) {
    Access a = access_of(e, store);
    bool is_uniform = true;
    FB_EACH (FbValue, operand, store->operands)
        is_uniform &= fb_is_uniform(e, operand);
    if (is_uniform) {
        store_scalars(&a, store);
        return;
    }
    if (stream_joined_pieces(&a, store))
        return;
    for (int piece = 0; piece < e->pieces; piece++)
        store_vectors(&a, store, piece);
}

void fb_emit_pack(FbEmitter *e, const FbNode *pack) {
    Access a = access_of(e, pack);
    const FbValue *condition = pack->operands.at[2], *value = pack->operands.at[3];
    FbScalar held = fb_register_type(value->type);
    const char *before = "0";
    for (int piece = 0; piece < e->pieces; piece++) {
        const char *mask = fb_use(e, condition, piece), *type = fb_type_text(e, a.type, piece);
        const char *packed = FB_TEXT(e, "FB_PACK_%zu(%s, %s, %s)", fb_scalar_size(held),
                                     fb_type_text(e, held, piece), fb_use(e, value, piece), mask);
        fb_line(e, "FB_STORE(%s, %s, %s + %s, %s);", type, a.space, pointer(&a, 0), before,
                temporary(e, type, in_memory_type(&a, value->type, packed, piece)));
        if (piece + 1 < e->pieces)
            before = temporary(e, "int", FB_TEXT(e, "%s + FB_VOTES(%s)", before, mask));
    }
}

void fb_emit_prefetch(FbEmitter *e, const FbNode *prefetch) {
    Access a = access_of(e, prefetch);
    if (a.stride != FB_VARYING)
        fb_line(e, "FB_PREFETCH(%s + %s, %d);", pointer(&a, 0), fb_use(e, prefetch->operands.at[2], FB_BASE),
                prefetch->transfer.is_distant ? 2 : 1);
}

/* Floats are listed as their bits, since NAN and INFINITY need not be constant expressions. */
static const char *define_table(FbEmitter *e, const FbNode *table, FbScalar stored) {
    FbScalar type = table->results.at[0]->type;
    const char *name = FB_TEXT(e, FB_NAME_PLACEHOLDER "_table%d", ++e->last_name);
    g_string_append_printf(e->tables, "__constant %s %s[] = {", fb_scalar_kernel_name(stored), name);
    for (int i = 0; i < table->table.count; i++) {
        FbNumber number = table->table.numbers[i];
        number = fb_is_float(type) ? fb_number_bitcast(type, fb_unsigned_like(type), number) : number;
        g_string_append_printf(e->tables, "%s%s", i ? ", " : "", fb_literal(e, stored, number));
    }
    g_string_append(e->tables, "};\n");
    return name;
}

void fb_emit_table(FbEmitter *e, const FbNode *table) {
    const FbValue *result = table->results.at[0];
    FbScalar type = fb_register_type(result->type), stored = type == FB_F32   ? FB_U32
                                                             : type == FB_F64 ? FB_U64
                                                                              : type;
    const char *name = define_table(e, table, stored);
    for (int piece = fb_first_piece(e, result); piece < fb_end_piece(e, result); piece++) {
        const char *index = fb_use(e, table->operands.at[0], piece),
                   *index_type = fb_type_text(e, FB_I32, piece);
        index = temporary(e, index_type,
                          FB_TEXT(e, "(%s >= 0) & (%s < %d) ? %s : (%s)(0)", index, index, table->table.count,
                                  index, index_type));
        const char *item = fb_is_vector(e, piece) ? FB_TEXT(e, "FB_GATHER(%s, %s, %s)",
                                                            fb_type_text(e, stored, piece), name, index)
                                                  : FB_TEXT(e, "%s[%s]", name, index);
        fb_define(e, result, piece, FB_TEXT(e, "as_%s(%s)", fb_type_text(e, type, piece), item));
    }
}
