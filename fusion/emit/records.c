/* Loads and stores of records, of which each lane has one: some consecutive elements. */
#include "fusion/emit/records.h"

enum { CELL_BYTES = 4 * FB_CELL_WORDS, FARTHEST_RECORDS = 16 };

typedef struct {
    const char *vector;
    int lane; /* Within a cell. */
} Pick;

static int lanes_in_cell(FbScalar type) {
    return CELL_BYTES / (int)fb_scalar_size(type);
}

/* The widest vectors have one quick instruction for any shuffle of two, which does for short records. */
static bool moves_by_cells(const FbEmitter *e, FbScalar type, int record) {
    return fb_scalar_size(type) >= 4 && record > 1 &&
           (record > FB_WIDEST_SHUFFLED_STRIDE || e->width * sizeof(float) < FB_CACHE_LINE_BYTES);
}

const char *fb_pick_lanes(FbEmitter *e, FbScalar type, const char *first, const char *second,
                          const char *picks) {
    return fb_temporary(e, fb_type_text(e, type, 0),
                        FB_TEXT(e, "FB_SHUFFLE(%s, %s, %s%s)", fb_type_text(e, fb_unsigned_like(type), 0),
                                first, second, picks));
}

/* In each cell, the first half of these lanes of it come from `first`, and the others from `second`. */
static const char *shuffle_cells(FbEmitter *e, FbScalar type, const char *first, const char *second,
                                 const int *lanes) {
    int each = lanes_in_cell(type);
    g_autoptr(GString) picks = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++)
        g_string_append_printf(
            picks, ", %d", lane / each * each + lanes[lane % each] + (lane % each < each / 2 ? 0 : e->width));
    return fb_pick_lanes(e, type, first, second, picks->str);
}

/* The first step moves pairs of lanes, so that neighbouring fields share it. */
static const char *pick_in_cells(FbEmitter *e, FbScalar type, const Pick *picks) {
    if (lanes_in_cell(type) == 2)
        return shuffle_cells(e, type, picks[0].vector, picks[1].vector,
                             (int[4]){picks[0].lane, picks[1].lane});
    const char *halves[2];
    int lanes[4];
    for (int i = 0; i < 4; i += 2) {
        int first = picks[i].lane, second = picks[i + 1].lane;
        halves[i / 2] = shuffle_cells(e, type, picks[i].vector, picks[i + 1].vector,
                                      (int[]){first & 2, first | 1, second & 2, second | 1});
        lanes[i] = first & 1;
        lanes[i + 1] = 2 + (second & 1);
    }
    return shuffle_cells(e, type, halves[0], halves[1], lanes);
}

/* A piece's records, from the one that comes first in memory. They may lie apart, as every other pixel
 * does. */
typedef struct {
    int first;  /* In elements from the first lane's field. */
    int period; /* From one to the next. */
    int length; /* Up to the last one's end, beyond which the array may stop. */
} Records;

static Records records_of(const FbAddress *a, const FbTransfer *transfer, int piece) {
    int width = a->e->width, lowest_lane = piece * width + (a->stride < 0 ? width - 1 : 0);
    return (Records){lowest_lane * a->stride - transfer->field, ABS(a->stride),
                     (width - 1) * ABS(a->stride) + transfer->record};
}

/* As four words. What would lie past the records is left undefined. */
static const char *load_cell(const FbAddress *a, Records records, int start) {
    int size = (int)fb_scalar_size(a->type), excess = MAX(0, start + CELL_BYTES / size - records.length);
    const char *cell =
        FB_TEXT(a->e, "FB_LOAD_CELL(%s, %s)", a->space, fb_pointer(a, records.first + start - excess));
    return excess ? FB_TEXT(a->e, "as_uint4(as_uchar16(%s).s%.16s)", cell,
                            &"0123456789abcdefffffffffffffffff"[MIN(excess * size, CELL_BYTES)])
                  : cell;
}

/* The compiler shares a slice between the fields that lie in it. */
static const char *load_slice(const FbAddress *a, Records records, int start, FbScalar type) {
    FbEmitter *e = a->e;
    int each = CELL_BYTES / (int)fb_scalar_size(type);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane += each)
        g_string_append_printf(cells, "%sas_%s%d(%s)", lane ? ", " : "", fb_scalar_kernel_name(type), each,
                               load_cell(a, records, start + lane * records.period));
    const char *vector = fb_type_text(e, type, 0);
    return fb_temporary(e, vector, FB_TEXT(e, "(%s)(%s)", vector, cells->str));
}

static const char *in_order_of_lanes(const FbAddress *a, const char *vector) {
    return a->stride < 0 ? FB_TEXT(a->e, "(%s).s%s", vector, &"fedcba9876543210"[16 - a->e->width]) : vector;
}

static const char *load_wide_field(const FbAddress *a, const FbTransfer *transfer, int piece) {
    int each = lanes_in_cell(a->type);
    Records records = records_of(a, transfer, piece);
    Pick picks[4] = {0};
    for (int lane = 0; lane < each; lane++) {
        int at = lane * records.period + transfer->field;
        picks[lane] = (Pick){load_slice(a, records, at / each * each, a->type), at % each};
    }
    return in_order_of_lanes(a, pick_in_cells(a->e, a->type, picks));
}

/* Each cell takes these of its own bytes, and 0 for a negative one. */
static const char *pick_bytes(FbEmitter *e, const char *words, const int *bytes) {
    g_autoptr(GString) picks = g_string_new(NULL);
    for (int at = 0; at < 4 * e->width; at++) {
        int byte = bytes[at % CELL_BYTES];
        g_string_append_printf(picks, ", %d", byte < 0 ? 4 * e->width : at - at % CELL_BYTES + byte);
    }
    return fb_temporary(e, fb_type_text(e, FB_U32, 0), FB_TEXT(e, "FB_PICK_BYTES(%s%s)", words, picks->str));
}

/* Where the records lie in two of the widest vectors, one shuffle gives each lane the word with its field. */
static const char *load_field_from_two_vectors(const FbAddress *a, Records records, int field) {
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), each = FB_CACHE_LINE_BYTES / size;
    const char *vectors[2];
    for (int i = 0; i < 2; i++)
        vectors[i] = fb_temporary(e, fb_type_text(e, FB_U32, 0),
                                  FB_TEXT(e, "FB_LOAD_WORDS(%s, %s)", a->space,
                                          fb_pointer(a, records.first + i * (records.length - each))));
    g_autoptr(GString) words = g_string_new(NULL), shifts = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++) {
        int at = lane * records.period + field,
            byte = size * (at < each ? at : at + 2 * each - records.length);
        g_string_append_printf(words, ", %d", byte / 4);
        g_string_append_printf(shifts, "%s%d", lane ? ", " : "", byte % 4 * 8);
    }
    return fb_temporary(e, fb_type_text(e, FB_U32, 0),
                        FB_TEXT(e, "%s >> (uint16)(%s)",
                                fb_pick_lanes(e, FB_U32, vectors[0], vectors[1], words->str), shifts->str));
}

/* The records of a cell's four lanes fill whole words, however narrow their type. If those are several
 * slices, the words are first picked as fields are. */
static const char *load_narrow_field(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    Records records = records_of(a, transfer, piece);
    int size = (int)fb_scalar_size(a->type), words = records.period * size, bytes[CELL_BYTES];
    bool is_one_slice = words <= FB_CELL_WORDS;
    if (!is_one_slice && e->width == FB_WORDS_A_LINE && records.length * size <= 2 * FB_CACHE_LINE_BYTES)
        return fb_cast(e, FB_U32, a->type,
                       in_order_of_lanes(a, load_field_from_two_vectors(a, records, transfer->field)), piece);
    Pick picks[FB_CELL_WORDS];
    for (int lane = 0; lane < FB_CELL_WORDS; lane++) {
        int byte = (lane * records.period + transfer->field) * size;
        int slice = CLAMP(words - FB_CELL_WORDS, 0, byte / CELL_BYTES * FB_CELL_WORDS);
        picks[lane] = (Pick){lane && is_one_slice ? NULL : load_slice(a, records, slice * 4 / size, FB_U32),
                             byte / 4 - slice};
        for (int i = 0; i < 4; i++)
            bytes[4 * lane + i] = i >= size ? -1 : i + (is_one_slice ? byte : 4 * lane + byte % 4);
    }
    const char *fields = pick_bytes(e, is_one_slice ? picks->vector : pick_in_cells(e, FB_U32, picks), bytes);
    return fb_cast(e, FB_U32, a->type, in_order_of_lanes(a, fields), piece);
}

bool fb_can_load_field(const FbAddress *a, const FbTransfer *transfer) {
    int size = (int)fb_scalar_size(a->type);
    if (a->stride == FB_VARYING || !transfer->record || !a->stride || a->stride % transfer->record)
        return false;
    Records records = records_of(a, transfer, 0);
    if (records.period > transfer->record && records.period > FARTHEST_RECORDS)
        return false;
    return size < 4 ? records.period > 1 && records.length * size >= CELL_BYTES
                    : moves_by_cells(a->e, a->type, records.period);
}

const char *fb_load_field(const FbAddress *a, const FbTransfer *transfer, int piece) {
    return (fb_scalar_size(a->type) < 4 ? load_narrow_field : load_wide_field)(a, transfer, piece);
}

static void interleave_by_cells(FbEmitter *e, FbScalar type, const char *const *fields, int count,
                                const char **vectors) {
    int each = lanes_in_cell(type), cells = e->width / each;
    const char *slices[FB_LONGEST_RECORD] = {0};
    for (int slice = 0; slice < count; slice++) {
        Pick picks[4] = {0};
        for (int lane = 0; lane < each; lane++)
            picks[lane] = (Pick){fields[(slice * each + lane) % count], (slice * each + lane) / count};
        slices[slice] = pick_in_cells(e, type, picks);
    }
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int cell = i * cells; cell < (i + 1) * cells; cell++)
            g_string_append_printf(text, "%s%s.s%.*s", text->len ? ", " : "", slices[cell % count], each,
                                   &"0123456789abcdef"[(ptrdiff_t)(cell / count) * each]);
        vectors[i] = FB_TEXT(e, "((%s)(%s))", fb_type_text(e, type, 0), text->str);
    }
}

void fb_interleave(FbEmitter *e, FbScalar type, const char *const *fields, int count, const char **vectors) {
    if (count > 2 && moves_by_cells(e, type, count)) {
        interleave_by_cells(e, type, fields, count, vectors);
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
            vectors[i] = fb_pick_lanes(e, type, vectors[i], fields[field], picks->str);
        }
    }
}

const char *fb_pack_fields(FbEmitter *e, FbValue *const *values, int count, int piece) {
    const char *words = fb_type_text(e, FB_U32, piece), *packed = "0U";
    int bits = 8 * (int)fb_scalar_size(values[0]->type);
    for (int i = 0; i < count; i++)
        packed = FB_TEXT(e, "%s | (as_%s(%s) & %uU) << %d", packed, words, fb_use(e, values[i], piece),
                         values[i]->type == FB_BOOL ? 1U : (1U << bits) - 1, bits * i);
    return fb_temporary(e, words, packed);
}

void fb_slice_narrow_records(FbEmitter *e, FbValue *const *values, int count, int piece,
                             const char **slices) {
    int size = (int)fb_scalar_size(values[0]->type), length = count * size, parts = 4 / size;
    for (int first = 0; first < length; first += 4) {
        const char *words = fb_pack_fields(e, values + first / size, MIN(parts, count - first / size), piece);
        for (int slice = 0; slice * FB_CELL_WORDS < length; slice++) {
            int bytes[CELL_BYTES], taken = 0;
            for (int i = 0, at = slice * CELL_BYTES; i < CELL_BYTES; i++, at++) {
                bool takes = at < FB_CELL_WORDS * length && at % length / 4 == first / 4;
                bytes[i] = takes ? at / length * 4 + at % length % 4 : -1;
                taken += takes;
            }
            if (taken)
                slices[slice] = FB_TEXT(e, "(%s | %s)", slices[slice] ? slices[slice] : "0U",
                                        pick_bytes(e, words, bytes));
        }
    }
}
