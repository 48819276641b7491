/* Loads and stores of records, of which each lane has one: some consecutive elements. */
#include "fusion/emit/records.h"

/* Shuffles are quick within each 16 bytes of a vector, its *cells*, and slow between them. So a cell is given
 * the records of its own lanes: the j-th *slice* holds the j-th 16 bytes of those, in each cell. */
enum { CELL_BYTES = 16, RECORD_DISTANCE_BYTES = 2048 };

typedef struct {
    const char *vector;
    int lane; /* Within a cell. */
} Pick;

static int lanes_in_cell(const FbAddress *a) {
    return CELL_BYTES / (int)fb_scalar_size(a->type);
}

/* The widest vectors have one quick instruction for any shuffle of two, which does for short records. */
static bool moves_by_cells(const FbAddress *a, int record) {
    return fb_scalar_size(a->type) >= 4 && record > 1 &&
           (record > FB_WIDEST_SHUFFLED_STRIDE || a->e->width * sizeof(float) < FB_CACHE_LINE_BYTES);
}

/* Each of `picks` follows a comma, and counts through both vectors. */
static const char *shuffle(const FbAddress *a, const char *first, const char *second, const char *picks) {
    FbEmitter *e = a->e;
    return fb_temporary(e, fb_type_text(e, a->type, 0),
                        FB_TEXT(e, "FB_SHUFFLE(%s, %s, %s%s)", fb_type_text(e, fb_unsigned_like(a->type), 0),
                                first, second, picks));
}

/* In each cell, the first half of these lanes of it come from `first`, and the others from `second`. */
static const char *shuffle_cells(const FbAddress *a, const char *first, const char *second,
                                 const int *lanes) {
    FbEmitter *e = a->e;
    int each = lanes_in_cell(a);
    g_autoptr(GString) picks = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++)
        g_string_append_printf(
            picks, ", %d", lane / each * each + lanes[lane % each] + (lane % each < each / 2 ? 0 : e->width));
    return shuffle(a, first, second, picks->str);
}

/* The first step moves pairs of lanes, so that neighbouring fields share it. */
static const char *pick_in_cells(const FbAddress *a, const Pick *picks) {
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
static const char *load_slice(const FbAddress *a, int first, int record) {
    FbEmitter *e = a->e;
    int each = lanes_in_cell(a);
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane += each)
        g_string_append_printf(cells, "%sas_%s%d(FB_LOAD_CELL(%s, %s))", lane ? ", " : "",
                               fb_scalar_kernel_name(a->type), each, a->space,
                               fb_pointer(a, first + lane * record));
    const char *type = fb_type_text(e, a->type, 0);
    return fb_temporary(e, type, FB_TEXT(e, "(%s)(%s)", type, cells->str));
}

static const char *load_wide_field(const FbAddress *a, const FbTransfer *transfer, int piece) {
    int each = lanes_in_cell(a), record = transfer->record;
    int first = piece * a->e->width * record - transfer->field, size = (int)fb_scalar_size(a->type);
    /* Slices are loaded out of order, which a processor's own prefetcher does not follow well. Each field
     * gives its share of the hints, since a burst of them would hold up the loads. */
    for (int at = transfer->field * a->e->width;
         transfer->fetches_ahead && at < (transfer->field + 1) * a->e->width; at++)
        if (at * size % FB_CACHE_LINE_BYTES == 0)
            fb_line(a->e, "FB_PREFETCH(%s, 1);", fb_pointer(a, first + at + RECORD_DISTANCE_BYTES / size));
    Pick picks[4] = {0};
    for (int lane = 0; lane < each; lane++) {
        int at = lane * record + transfer->field;
        picks[lane] = (Pick){load_slice(a, first + at / each * each, record), at % each};
    }
    return pick_in_cells(a, picks);
}

/* The records of a cell's four lanes fill whole words, however narrow their type. Those are picked as fields
 * are, and then shifted. */
static const char *load_narrow_field(const FbAddress *a, const FbTransfer *transfer, int piece) {
    enum { EACH = CELL_BYTES / 4 };
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), record = transfer->record, words = record * size;
    int first = piece * e->width * record - transfer->field;
    const FbAddress of_words = {.e = e, .type = FB_U32};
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
                                   fb_pointer(a, first + start * 4 / size), &"0123333"[wanted - start]);
        }
        picks[lane] =
            (Pick){fb_temporary(e, type, FB_TEXT(e, "(%s)(%s)", type, cells->str)), byte / 4 - slice};
        shifts[lane] = byte % 4 * 8;
    }
    g_autoptr(GString) by = g_string_new(NULL);
    for (int lane = 0; lane < e->width; lane++)
        g_string_append_printf(by, "%s%d", lane ? ", " : "", shifts[lane % EACH]);
    return fb_cast(e, FB_U32, a->type,
                   FB_TEXT(e, "(%s >> (%s)(%s))", pick_in_cells(&of_words, picks), type, by->str), piece);
}

static bool picks_from_words(const FbAddress *a, const FbTransfer *transfer) {
    int size = (int)fb_scalar_size(a->type);
    return size < 4 && a->stride == transfer->record && a->stride > 2 &&
           a->e->width * a->stride * size >= CELL_BYTES;
}

bool fb_can_load_field(const FbAddress *a, const FbTransfer *transfer) {
    return picks_from_words(a, transfer) ||
           (a->stride == transfer->record && moves_by_cells(a, transfer->record));
}

const char *fb_load_field(const FbAddress *a, const FbTransfer *transfer, int piece) {
    return (picks_from_words(a, transfer) ? load_narrow_field : load_wide_field)(a, transfer, piece);
}

static void interleave_by_cells(const FbAddress *a, const char *const *fields, int count,
                                const char **vectors) {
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

void fb_interleave(const FbAddress *a, const char *const *fields, int count, const char **vectors) {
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

/* Interleaving bytes takes many shuffles. Shifted into one int for each lane, four lanes take one. */
static void store_interleaved_bytes(const FbAddress *a, FbValue *const *values, int count, int piece) {
    FbEmitter *e = a->e;
    const char *words = fb_type_text(e, FB_U32, piece), *packed = "0U";
    for (int i = 0; i < count; i++)
        packed = FB_TEXT(e, "%s | (as_%s(%s) & %uU) << %d", packed, words, fb_use(e, values[i], piece),
                         values[i]->type == FB_BOOL ? 1U : 255U, 8 * i);
    packed = fb_temporary(e, words, packed);
    for (int lane = 0; lane < e->width; lane += 4) {
        const char *bytes = fb_temporary(
            e, "uchar16", FB_TEXT(e, "as_uchar16(%s.s%x%x%x%x)", packed, lane, lane + 1, lane + 2, lane + 3));
        for (int done = 0; done < 4 * count; done += 8) {
            int length = MIN(8, 4 * count - done);
            char picks[9] = {0};
            for (int i = 0; i < length; i++)
                picks[i] = "0123456789abcdef"[(done + i) / count * 4 + (done + i) % count];
            fb_line(e, "FB_STORE_BYTES(%d, %s, %s, %s.s%s);", length, a->space,
                    fb_pointer(a, (piece * e->width + lane) * count + done), bytes, picks);
        }
    }
}

/* The reverse of load_narrow_field: each slice is put together from its words' first parts, their second, and
 * so on. */
static void store_by_words(const FbAddress *a, FbValue *const *values, int count, int piece) {
    enum { EACH = CELL_BYTES / 4 };
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), parts = 4 / size, words = count * size;
    const FbAddress of_words = {.e = e, .type = FB_U32};
    const char *type = fb_type_text(e, FB_U32, 0), *fields[FB_LONGEST_RECORD];
    for (int i = 0; i < count; i++)
        fields[i] = fb_temporary(e, type,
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
        slice = fb_temporary(e, type, slice);
        for (int lane = 0; lane < e->width; lane += EACH)
            fb_line(e, "FB_STORE_CELL(%s, %s, %s.s%.4s);", a->space,
                    fb_pointer(a, (piece * e->width + lane) * count + first * parts), slice,
                    &"0123456789abcdef"[lane]);
    }
}

bool fb_store_narrow_records(const FbAddress *a, FbValue *const *values, int count, int piece) {
    if (count > FB_WIDEST_SHUFFLED_STRIDE && fb_scalar_size(a->type) < 4)
        store_by_words(a, values, count, piece);
    else if (count > 1 && fb_scalar_size(a->type) == 1)
        store_interleaved_bytes(a, values, count, piece);
    else
        return false;
    return true;
}
