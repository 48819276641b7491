/* Shuffles the table as 32-bit words, and chooses between its vectors by the higher bits of a word's number.
 */
#include "fusion/emit/small_tables.h"

enum { WORD_BYTES = 4 };

typedef struct {
    const FbAddress *a;
    const char *type;  /* A vector of words. */
    int count;         /* Of the table's words. */
    const char *picks; /* Each lane's word. */
} Table;

static const char *vector_from(const Table *table, int first) {
    const FbAddress *a = table->a;
    FbEmitter *e = a->e;
    FbAddress words = *a;
    words.type = FB_I32;
    words.array = FB_TEXT(e, "((%s const int *)%s)", a->space, a->array);
    return fb_load_first(&words, FB_TEXT(e, "%d", first), table->count - first);
}

/* Among the words from `first` on, a power of 2 of them at most. */
static const char *pick_among(const Table *table, int first, int span) {
    FbEmitter *e = table->a->e;
    int half = span / 2;
    if (span == e->width)
        return FB_TEXT(e, "FB_PERMUTE(%s, %s)", fb_temporary(e, table->type, vector_from(table, first)),
                       table->picks);
    if (first + half >= table->count)
        return pick_among(table, first, half);
    if (half == e->width) {
        const char *low = fb_temporary(e, table->type, vector_from(table, first));
        return FB_TEXT(e, "FB_PERMUTE_TWO(%s, %s, %s)", low,
                       fb_temporary(e, table->type, vector_from(table, first + half)), table->picks);
    }
    const char *low = pick_among(table, first, half), *high = pick_among(table, first + half, half);
    return fb_temporary(e, table->type,
                        FB_TEXT(e, "(%s & %du) != 0u ? %s : %s", table->picks, half, high, low));
}

const char *fb_look_up_in_vectors(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type);
    int64_t words = (MIN(a->position->greatest, INT32_MAX) * size + WORD_BYTES) / WORD_BYTES;
    if (a->stride != FB_VARYING || size > WORD_BYTES || words < 1 ||
        words * WORD_BYTES > transfer->array_length * size ||
        words * WORD_BYTES > fb_most_shuffled_bytes(e->width))
        return NULL;
    const char *unsigned_type = fb_type_text(e, FB_U32, piece);
    const char *bytes = fb_temporary(
        e, unsigned_type, FB_TEXT(e, "FB_AS(uint, %s) * %du", fb_use(e, a->position, piece), size));
    const char *picks = size == WORD_BYTES ? FB_TEXT(e, "FB_AS(uint, %s)", fb_use(e, a->position, piece))
                                           : FB_TEXT(e, "%s / %du", bytes, WORD_BYTES);
    Table table = {a, fb_type_text(e, FB_I32, piece), (int)words, fb_temporary(e, unsigned_type, picks)};
    int span = e->width;
    while (span < words)
        span *= 2;
    const char *word = pick_among(&table, 0, span);
    if (size == WORD_BYTES)
        return FB_TEXT(e, "as_%s(%s)", fb_type_text(e, a->type, piece), word);
    return fb_cast(e, FB_U32, a->type,
                   FB_TEXT(e, "(FB_AS(uint, %s) >> (%s %% %du * 8u))", word, bytes, WORD_BYTES), piece);
}
