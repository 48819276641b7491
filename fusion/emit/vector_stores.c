/* Stores for a CPU's lanes: whole vectors where their records follow each other, and lane by lane where not.
 */
#include "fusion/emit/records.h"

enum { NARROWEST_STREAM_BYTES = 16 };

/* A processor's gather may wait until all such stores before it have reached memory. */
static bool bypasses_cache(const FbEmitter *e, const FbNode *store) {
    return store->transfer.bypasses_cache && !e->loop_has_gathered;
}

/* Stores `length` values of any type, `offset` of the array's elements after the first lane's. */
static void store_vector(const FbAddress *a, const FbNode *store, int offset, FbScalar type, int length,
                         const char *vector) {
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), bytes = length * (int)fb_scalar_size(type);
    bool streams = bypasses_cache(e, store) && bytes >= NARROWEST_STREAM_BYTES &&
                   a->position->multiple * size % bytes == 0 && offset * size % bytes == 0;
    const char *how = !streams ? (type == a->type && length == e->width ? "FB_STORE" : "FB_STORE_AS")
                      : fb_scalar_size(type) < 4 ? "FB_STREAM_NARROW"
                                                 : "FB_STREAM";
    fb_line(e, "%s(%s%d, %s, %s, %s);", how, fb_scalar_kernel_name(type), length, a->space,
            fb_pointer(a, offset), vector);
}

static void store_whole_vectors(const FbAddress *a, const FbNode *store, FbScalar type,
                                const char *const *fields, int count, int piece) {
    FbEmitter *e = a->e;
    const char *vectors[FB_LONGEST_RECORD] = {0};
    fb_interleave(e, type, fields, count, vectors);
    for (int i = 0; i < count; i++)
        store_vector(a, store, (piece * count + i) * e->width * (a->stride / count), type, e->width,
                     vectors[i]);
}

/* ---- Records of narrow types, which are put together in words ---- */

typedef struct {
    const char *vector;
    int lane;
} Word;

/* One shuffle brings in each vector after the first. */
static const char *collect_words(FbEmitter *e, const Word *words, int count) {
    const char *so_far = words[0].vector;
    unsigned done = 0;
    while (done != (1U << count) - 1) {
        const char *next = words[0].vector;
        for (int i = 0; i < count && next == words[0].vector; i++)
            next = done >> i & 1 ? next : words[i].vector;
        g_autoptr(GString) picks = g_string_new(NULL);
        bool is_first = !done;
        for (int lane = 0; lane < e->width; lane++) {
            int at = MIN(lane, count - 1);
            bool is_next = words[at].vector == next, is_own = is_first && words[at].vector == words[0].vector;
            g_string_append_printf(picks, ", %d",
                                   is_own    ? words[at].lane
                                   : is_next ? e->width + words[at].lane
                                             : lane);
            done |= (unsigned)(is_next || is_own) << at;
        }
        so_far = fb_pick_lanes(e, FB_U32, so_far, next, picks->str);
    }
    return so_far;
}

/* All the pieces' words, in the order of memory. A cell's four records fill as many as one has bytes. */
static Word *list_words(const FbAddress *a, const FbNode *store, int bytes) {
    FbEmitter *e = a->e;
    Word *words = FB_NEW(e->arena, Word, e->options->lanes / FB_CELL_WORDS * bytes), *next = words;
    for (int piece = 0; piece < e->pieces; piece++) {
        const char *slices[FB_LONGEST_RECORD] = {0};
        fb_slice_narrow_records(e, store->operands.at + 2, a->stride, piece, slices);
        for (int lane = 0; lane < e->width; lane += FB_CELL_WORDS)
            for (int word = 0; word < bytes; word++)
                *next++ = (Word){slices[word / FB_CELL_WORDS], lane + word % FB_CELL_WORDS};
    }
    return words;
}

/* Records that end within a word go in the longest vectors that their words fill. */
static void store_odd_records(const FbAddress *a, const FbNode *store) {
    FbEmitter *e = a->e;
    int size = (int)fb_scalar_size(a->type), bytes = size * a->stride;
    int count = e->options->lanes / FB_CELL_WORDS * bytes, length = e->width;
    const Word *all = list_words(a, store, bytes);
    if (bypasses_cache(e, store) && a->position->multiple * size >= NARROWEST_STREAM_BYTES)
        length = MIN(length, a->position->multiple * size / 4);
    for (int done = 0; done < count; done += length) {
        length = MIN(length, fb_power_at_most(count - done));
        const char *words = collect_words(e, all + done, length);
        if (length > 1)
            store_vector(a, store, 4 * done / size, FB_U32, length,
                         FB_TEXT(e, "%s.s%.*s", words, length, "0123456789abcdef"));
        else
            store_vector(a, store, 4 * done / size, FB_U8, 4, FB_TEXT(e, "as_uchar4(%s.s0)", words));
    }
}

static void store_whole_words(const FbAddress *a, const FbNode *store, int piece) {
    FbEmitter *e = a->e;
    int parts = MIN(4 / (int)fb_scalar_size(a->type), a->stride), count = a->stride / parts;
    FbScalar type = parts * fb_scalar_size(a->type) == 2 ? FB_U16 : FB_U32;
    const char *words[FB_LONGEST_RECORD] = {0};
    for (int i = 0; i < count; i++)
        words[i] =
            fb_cast(e, FB_U32, type,
                    fb_pack_fields(e, store->operands.at + 2 + (ptrdiff_t)i * parts, parts, piece), piece);
    store_whole_vectors(a, store, type, words, count, piece);
}

static void store_narrow_records(const FbAddress *a, const FbNode *store) {
    int bytes = (int)fb_scalar_size(a->type) * a->stride;
    if (bytes > 2 && bytes % 4)
        store_odd_records(a, store);
    else
        for (int piece = 0; piece < a->e->pieces; piece++)
            store_whole_words(a, store, piece);
}

/* A piece of a narrow type may be too short to bypass the cache, where several together are not. */
static bool stream_joined_pieces(const FbAddress *a, const FbNode *store) {
    FbEmitter *e = a->e;
    int length = NARROWEST_STREAM_BYTES / (int)fb_scalar_size(a->type), joined = length / e->width;
    if (!bypasses_cache(e, store) || a->stride != 1 || joined < 2 || e->pieces % joined ||
        a->position->multiple % length)
        return false;
    for (int first = 0; first < e->pieces; first += joined) {
        const char *pieces = fb_to_memory(a, store->operands.at[2], first);
        for (int piece = first + 1; piece < first + joined; piece++)
            pieces = FB_TEXT(e, "%s, %s", pieces, fb_to_memory(a, store->operands.at[2], piece));
        store_vector(a, store, first * e->width, a->type, length,
                     FB_TEXT(e, "((%s%d)(%s))", fb_scalar_kernel_name(a->type), length, pieces));
    }
    return true;
}

/* ---- Where some lanes are idle, or the records lie apart ---- */

/* Each element takes the mask of the lane whose record it is in. Those past a record's `count` are left
 * alone. */
static void store_some_records(const FbAddress *a, FbValue *const *values, int count, int piece) {
    FbEmitter *e = a->e;
    FbScalar held = fb_register_type(values[0]->type);
    const char *fields[FB_LONGEST_RECORD] = {0}, *vectors[FB_LONGEST_RECORD] = {0};
    const char *ints = fb_type_text(e, FB_I32, piece), *own = fb_piece_mask(e, piece);
    for (int i = 0; i < a->stride; i++)
        fields[i] =
            fb_temporary(e, fb_type_text(e, held, piece), fb_use(e, values[MIN(i, count - 1)], piece));
    fb_interleave(e, held, fields, a->stride, vectors);
    for (int i = 0; i < a->stride; i++) {
        g_autoptr(GString) picks = g_string_new(NULL);
        for (int at = i * e->width; at < (i + 1) * e->width; at++)
            g_string_append_printf(picks, ", %d", at % a->stride < count ? at / a->stride : e->width);
        int offset = (piece * a->stride + i) * e->width;
        const char *mask =
            a->stride > 1 ? fb_pick_lanes(e, FB_I32, own, FB_TEXT(e, "((%s)(0))", ints), picks->str) : own;
        const char *positions = fb_temporary(e, ints,
                                             FB_TEXT(e, "as_%s((uint)%s + FB_LANES(u%s, %d)) & %s", ints,
                                                     fb_use(e, a->position, FB_BASE), ints, offset, mask));
        const char *vector = fb_temporary(e, fb_type_text(e, a->type, piece),
                                          fb_in_memory_type(a, values[0]->type, vectors[i], piece));
        fb_line(e, "FB_STORE_SOME(%zu, %s, %s, %s, %s, %s, %s);", fb_scalar_size(a->type),
                fb_scalar_kernel_name(a->type), a->array, fb_pointer(a, offset), positions, vector, mask);
    }
}

static void store_piece(const FbAddress *a, const FbNode *store, int piece) {
    FbEmitter *e = a->e;
    int count = store->operands.count - 2;
    /* Only the widest vectors have masked stores that beat a few single ones. */
    bool leaves_gaps =
        a->stride > count && a->stride <= FB_WIDEST_SHUFFLED_STRIDE && e->width == FB_WORDS_A_LINE;
    if (leaves_gaps || (e->mask && a->stride == count && count <= FB_LONGEST_MASKED_RECORD)) {
        store_some_records(a, store->operands.at + 2, count, piece);
        return;
    }
    const char *fields[FB_LONGEST_RECORD] = {0};
    for (int i = 0; i < count; i++)
        fields[i] = fb_temporary(e, fb_type_text(e, a->type, piece),
                                 fb_to_memory(a, store->operands.at[2 + i], piece));
    if (!e->mask && a->stride == count) {
        store_whole_vectors(a, store, a->type, fields, count, piece);
        return;
    }
    const char *positions = fb_lane_positions(a, piece);
    for (int i = 0; i < count; i++)
        fb_line(e, "FB_SCATTER(%s, %s + %d, %s, %s, %s);", fb_scalar_kernel_name(a->type), a->array, i,
                positions, fields[i], fb_piece_mask(e, piece));
}

static void store_pieces(const FbAddress *a, const FbNode *store) {
    bool is_whole = !a->e->mask && a->stride == store->operands.count - 2;
    if (is_whole && a->stride > 1 && fb_scalar_size(a->type) < 4)
        store_narrow_records(a, store);
    else if (!is_whole || !stream_joined_pieces(a, store))
        for (int piece = 0; piece < a->e->pieces; piece++)
            store_piece(a, store, piece);
}

/* ---- Results that take the place of what the kernel reads ---- */

static bool may_share_buffer(const FbEmitter *e, const FbNode *node) {
    return node && node->kind == FB_NODE_ARGUMENT &&
           g_hash_table_contains(e->options->overlapping, node->host_value);
}

/* The test for whether this launch has given the array the buffer of one that it reads; NULL if none can. */
static const char *overwrites_source(const FbAddress *a, const FbValue *array) {
    FbEmitter *e = a->e;
    const char *test = NULL;
    FB_EACH (FbNode, other, e->options->kernel->body->nodes)
        if (may_share_buffer(e, array->node) && may_share_buffer(e, other) &&
            !g_hash_table_contains(e->options->written, other->host_value))
            test = FB_TEXT(e, "%s%s(size_t)%s == (size_t)%s", test ? test : "", test ? " || " : "", a->array,
                           fb_name(e, other->results.at[0], FB_BASE));
    return test;
}

/* In place, the loads have brought the lines into the cache already, and bypassing it takes half as long
 * again. */
void fb_store_vectors(const FbAddress *a, const FbNode *store) {
    FbEmitter *e = a->e;
    const char *is_in_place =
        bypasses_cache(e, store) && !e->mask ? overwrites_source(a, store->operands.at[0]) : NULL;
    if (!is_in_place) {
        store_pieces(a, store);
        return;
    }
    FbNode through_cache = *store;
    through_cache.transfer.bypasses_cache = false;
    fb_line(e, "if (%s) {", is_in_place);
    store_pieces(a, &through_cache);
    fb_line(e, "} else {");
    store_pieces(a, store);
    fb_line(e, "FB_AFTER_STREAMS");
    fb_line(e, "}");
}
