/* Loads and stores: whole vectors where the lanes' positions step evenly, and lane by lane where not. */
#include "fusion/emit/records.h"
#include "fusion/schedule/gpu.h"

enum { NARROWEST_STREAM_BYTES = 16 };

static const char *mask_of(FbEmitter *e, int piece) {
    return FB_TEXT(e, "%s_%d", e->mask, piece);
}

static const char *to_register(FbEmitter *e, FbScalar type, const char *text, int piece) {
    text = fb_cast(e, type == FB_BOOL ? FB_U8 : type, fb_register_type(type), text, piece);
    return type == FB_BOOL ? FB_TEXT(e, "(%s) != 0", text) : text;
}

static const char *in_memory_type(const FbAddress *a, FbScalar type, const char *text, int piece) {
    return fb_cast(a->e, fb_register_type(type), a->type,
                   type == FB_BOOL ? FB_TEXT(a->e, "(%s & 1)", text) : text, piece);
}

static const char *to_memory(const FbAddress *a, const FbValue *value, int piece) {
    return in_memory_type(a, value->type, fb_use(a->e, value, piece), piece);
}

/* ---- Without lanes: one element, or several in one wide transfer ---- */

/* Narrow types move as words, which every device has vectors of. */
static FbScalar word_type(const FbAddress *a, int count) {
    size_t size = fb_scalar_size(a->type);
    return size >= 4 ? a->type : size * (size_t)count == 2 ? FB_U16 : FB_U32;
}

static int word_count(const FbAddress *a, int count) {
    return count * (int)fb_scalar_size(a->type) / (int)fb_scalar_size(word_type(a, count));
}

static const char *wide_type(const FbAddress *a, int count) {
    const char *name = fb_scalar_kernel_name(word_type(a, count));
    return word_count(a, count) > 1 ? FB_TEXT(a->e, "%s%d", name, word_count(a, count)) : name;
}

static bool is_widest(const FbAddress *a, int count) {
    return count * (int)fb_scalar_size(a->type) == FB_WIDEST_TRANSFER;
}

static void load_wide(const FbAddress *a, const FbNode *load) {
    FbEmitter *e = a->e;
    int count = load->results.count, each = count / word_count(a, count);
    e->result->widest_loads += is_widest(a, count);
    const char *type = wide_type(a, count);
    const char *words = fb_temporary(
        e, type, FB_TEXT(e, "*(%s const %s *)(%s)", a->space, type, fb_pointer(a, load->transfer.offset)));
    for (int i = 0; i < count; i++) {
        const char *text = each == count ? words : FB_TEXT(e, "%s.%c", words, "xyzw"[i / each]);
        if (each > 1)
            text = FB_TEXT(e, "(%s)(%s >> %d)", fb_scalar_kernel_name(a->type), text,
                           i % each * 8 * (int)fb_scalar_size(a->type));
        fb_define(e, load->results.at[i], FB_BASE, to_register(e, load->results.at[i]->type, text, FB_BASE));
    }
}

static void store_wide(const FbAddress *a, const FbNode *store) {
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
    e->result->widest_stores += is_widest(a, count);
    const char *type = wide_type(a, count);
    const char *whole = fb_temporary(e, type, FB_TEXT(e, each == count ? "%s" : "{%s}", words->str));
    fb_line(e, "*(%s %s *)(%s) = %s;", a->space, type, fb_pointer(a, store->transfer.offset), whole);
}

static void load_scalars(const FbAddress *a, const FbNode *load) {
    const FbValue *result = load->results.at[0];
    if (load->transfer.is_wide)
        load_wide(a, load);
    else
        fb_define(a->e, result, FB_BASE,
                  to_register(a->e, result->type,
                              FB_TEXT(a->e, "*(%s)", fb_pointer(a, load->transfer.offset)), FB_BASE));
}

static void store_scalars(const FbAddress *a, const FbNode *store) {
    if (store->transfer.is_wide)
        store_wide(a, store);
    for (int i = 0; !store->transfer.is_wide && i < store->operands.count - 2; i++)
        fb_line(a->e, "*(%s) = %s;", fb_pointer(a, store->transfer.offset + i),
                to_memory(a, store->operands.at[2 + i], FB_BASE));
}

/* ---- One vector for each piece ---- */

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

/* ---- Choosing among those ---- */

static const char *lane_positions(const FbAddress *a, int piece) {
    FbEmitter *e = a->e;
    const char *positions = fb_use(e, a->position, piece);
    return fb_temporary(e, fb_type_text(e, FB_I32, piece),
                        e->mask ? FB_TEXT(e, "%s & %s", positions, mask_of(e, piece)) : positions);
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

static const char *strided_vector(const FbAddress *a, const FbTransfer *transfer, int piece) {
    return fb_can_load_field(a, transfer) ? fb_load_field(a, transfer, piece) : shuffled_vector(a, piece);
}

static const char *gathered_vector(const FbAddress *a, int piece) {
    return FB_TEXT(a->e, "FB_GATHER%s(%s, %s, %s)", fb_scalar_size(a->type) == 4 ? "_WORDS" : "",
                   fb_type_text(a->e, a->type, piece), a->array, lane_positions(a, piece));
}

/* Under a test of the indices, as in a padding, most of a large array's vectors have all their lanes. */
static const char *mostly_whole_vector(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    const char *vector = fb_temporary(e, fb_type_text(e, a->type, piece), "0");
    fb_line(e, "if (FB_ANY(~%s)) {", mask_of(e, piece));
    fb_line(e, "%s = %s;", vector, gathered_vector(a, piece));
    fb_line(e, "} else {");
    fb_line(e, "%s = %s;", vector, strided_vector(a, transfer, piece));
    fb_line(e, "}");
    return vector;
}

static const char *load_vector(const FbAddress *a, const FbTransfer *transfer, int piece) {
    FbEmitter *e = a->e;
    const char *type = fb_type_text(e, a->type, piece);
    if (!e->mask && a->stride == 1)
        return contiguous_vector(a, piece);
    if (a->stride == 1)
        return FB_TEXT(e, "FB_LOAD_SOME(%zu, %s, %s, %s, %s, %s)", fb_scalar_size(a->type), type, a->array,
                       fb_pointer(a, piece * e->width), lane_positions(a, piece), mask_of(e, piece));
    bool is_near = a->stride != FB_VARYING && ABS(a->stride) <= FB_WIDEST_SHUFFLED_STRIDE,
         has_records = a->stride == transfer->record;
    if (!e->mask && (is_near || fb_can_load_field(a, transfer)))
        return strided_vector(a, transfer, piece);
    if (is_near && has_records && transfer->fetches_ahead)
        return mostly_whole_vector(a, transfer, piece);
    e->loop_has_gathered |= fb_scalar_size(a->type) >= 4;
    return gathered_vector(a, piece);
}

/* A processor's gather may wait until all such stores before it have reached memory. */
static bool bypasses_cache(const FbEmitter *e, const FbNode *store) {
    return store->transfer.bypasses_cache && !e->loop_has_gathered;
}

static void store_whole_vectors(const FbAddress *a, const char *const *values, int count, int piece,
                                bool streams) {
    FbEmitter *e = a->e;
    const char *type = fb_type_text(e, a->type, piece);
    streams &= a->position->multiple % e->width == 0 &&
               e->width * (int)fb_scalar_size(a->type) >= NARROWEST_STREAM_BYTES;
    const char *store = !streams                      ? "FB_STORE"
                        : fb_scalar_size(a->type) < 4 ? "FB_STREAM_NARROW"
                                                      : "FB_STREAM";
    const char *vectors[FB_LONGEST_RECORD] = {0};
    fb_interleave(a, values, count, vectors);
    for (int i = 0; i < count; i++)
        fb_line(e, "%s(%s, %s, %s, %s);", store, type, a->space,
                fb_pointer(a, (piece * count + i) * e->width), vectors[i]);
}

static void store_vectors(const FbAddress *a, const FbNode *store, int piece) {
    FbEmitter *e = a->e;
    int count = store->operands.count - 2;
    const char *type = fb_type_text(e, a->type, piece), *values[FB_LONGEST_RECORD] = {0};
    if (!e->mask && a->stride == count && fb_store_narrow_records(a, store->operands.at + 2, count, piece))
        return;
    for (int i = 0; i < count; i++)
        values[i] = fb_temporary(e, type, to_memory(a, store->operands.at[2 + i], piece));
    if (!e->mask && a->stride == count) {
        store_whole_vectors(a, values, count, piece, bypasses_cache(e, store));
        return;
    }
    const char *positions = lane_positions(a, piece), *scalar = fb_scalar_kernel_name(a->type);
    const char *mask = e->mask ? mask_of(e, piece) : FB_TEXT(e, "(int%d)(-1)", e->width);
    if (a->stride == 1 && count == 1) {
        fb_line(e, "FB_STORE_SOME(%zu, %s, %s, %s, %s, %s, %s);", fb_scalar_size(a->type), scalar, a->array,
                fb_pointer(a, piece * e->width), positions, values[0], mask);
        return;
    }
    for (int i = 0; i < count; i++)
        fb_line(e, "FB_SCATTER(%s, %s + %d, %s, %s, %s);", scalar, a->array, i, positions, values[i], mask);
}

/* A piece of a narrow type may be too short to bypass the cache, where several together are not. */
static bool stream_joined_pieces(const FbAddress *a, const FbNode *store) {
    FbEmitter *e = a->e;
    int length = NARROWEST_STREAM_BYTES / (int)fb_scalar_size(a->type), joined = length / e->width;
    if (!bypasses_cache(e, store) || e->mask || a->stride != 1 || store->operands.count != 3 || joined < 2 ||
        e->pieces % joined || a->position->multiple % length)
        return false;
    const char *type = FB_TEXT(e, "%s%d", fb_scalar_kernel_name(a->type), length);
    for (int first = 0; first < e->pieces; first += joined) {
        const char *pieces = to_memory(a, store->operands.at[2], first);
        for (int piece = first + 1; piece < first + joined; piece++)
            pieces = FB_TEXT(e, "%s, %s", pieces, to_memory(a, store->operands.at[2], piece));
        fb_line(e, "FB_STREAM_NARROW(%s, %s, %s, ((%s)(%s)));", type, a->space,
                fb_pointer(a, first * e->width), type, pieces);
    }
    return true;
}

void fb_emit_load(FbEmitter *e, const FbNode *load) {
    FbAddress a = fb_address_of(e, load);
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
    FbAddress a = fb_address_of(e, store);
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
    FbAddress a = fb_address_of(e, pack);
    const FbValue *condition = pack->operands.at[2], *value = pack->operands.at[3];
    FbScalar held = fb_register_type(value->type);
    const char *before = "0";
    for (int piece = 0; piece < e->pieces; piece++) {
        const char *mask = fb_use(e, condition, piece), *type = fb_type_text(e, a.type, piece);
        const char *packed = FB_TEXT(e, "FB_PACK_%zu(%s, %s, %s)", fb_scalar_size(held),
                                     fb_type_text(e, held, piece), fb_use(e, value, piece), mask);
        fb_line(e, "FB_STORE(%s, %s, %s + %s, %s);", type, a.space, fb_pointer(&a, 0), before,
                fb_temporary(e, type, in_memory_type(&a, value->type, packed, piece)));
        if (piece + 1 < e->pieces)
            before = fb_temporary(e, "int", FB_TEXT(e, "%s + FB_VOTES(%s)", before, mask));
    }
}

void fb_emit_prefetch(FbEmitter *e, const FbNode *prefetch) {
    FbAddress a = fb_address_of(e, prefetch);
    if (a.stride != FB_VARYING)
        fb_line(e, "FB_PREFETCH(%s + %s, %d);", fb_pointer(&a, 0),
                fb_use(e, prefetch->operands.at[2], FB_BASE), prefetch->transfer.is_distant ? 2 : 1);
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
    e->loop_has_gathered |= !fb_is_uniform(e, result);
    for (int piece = fb_first_piece(e, result); piece < fb_end_piece(e, result); piece++) {
        const char *index = fb_use(e, table->operands.at[0], piece),
                   *index_type = fb_type_text(e, FB_I32, piece);
        index = fb_temporary(e, index_type,
                             FB_TEXT(e, "(%s >= 0) & (%s < %d) ? %s : (%s)(0)", index, index,
                                     table->table.count, index, index_type));
        const char *item = fb_is_vector(e, piece) ? FB_TEXT(e, "FB_GATHER(%s, %s, %s)",
                                                            fb_type_text(e, stored, piece), name, index)
                                                  : FB_TEXT(e, "%s[%s]", name, index);
        fb_define(e, result, piece, FB_TEXT(e, "as_%s(%s)", fb_type_text(e, type, piece), item));
    }
}
