/* The nodes that touch memory. What moves a vector for each piece is in vector_loads.c and vector_stores.c.
 */
#include "fusion/emit/masked_hints.h"
#include "fusion/schedule/gpu.h"

static const char *to_register(FbEmitter *e, FbScalar type, const char *text, int piece) {
    text = fb_cast(e, type == FB_BOOL ? FB_U8 : type, fb_register_type(type), text, piece);
    return type == FB_BOOL ? FB_TEXT(e, "(%s) != 0", text) : text;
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
        const char *text = fb_to_memory(a, store->operands.at[2 + i], FB_BASE);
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
    if (load->transfer.is_wide) {
        load_wide(a, load);
        return;
    }
    FbEmitter *e = a->e;
    const char *pointer = fb_pointer(a, load->transfer.offset);
    if (e->omitted_test)
        pointer = FB_TEXT(e, "%s ? %s : %s", e->omitted_test, pointer, a->array);
    fb_define(e, result, FB_BASE, to_register(e, result->type, FB_TEXT(e, "*(%s)", pointer), FB_BASE));
}

static void store_scalars(const FbAddress *a, const FbNode *store) {
    if (store->transfer.is_wide)
        store_wide(a, store);
    for (int i = 0; !store->transfer.is_wide && i < store->operands.count - 2; i++)
        fb_line(a->e, "*(%s) = %s;", fb_pointer(a, store->transfer.offset + i),
                fb_to_memory(a, store->operands.at[2 + i], FB_BASE));
}

void fb_emit_load(FbEmitter *e, const FbNode *load) {
    FbAddress a = fb_address_of(e, load);
    fb_note_access(&a, load);
    const FbValue *result = load->results.at[0];
    if (fb_is_uniform(e, result)) {
        load_scalars(&a, load);
        return;
    }
    for (int piece = 0; piece < e->pieces; piece++)
        fb_define(e, result, piece,
                  to_register(e, result->type, fb_load_vector(&a, &load->transfer, piece), piece));
}

void fb_emit_store(FbEmitter *e, const FbNode *store) {
    FbAddress a = fb_address_of(e, store);
    fb_note_access(&a, store);
    bool is_uniform = true;
    FB_EACH (FbValue, operand, store->operands)
        is_uniform &= fb_is_uniform(e, operand);
    (is_uniform ? store_scalars : fb_store_vectors)(&a, store);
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
                fb_temporary(e, type, fb_in_memory_type(&a, value->type, packed, piece)));
        if (piece + 1 < e->pieces)
            before = fb_temporary(e, "int", FB_TEXT(e, "%s + FB_VOTES(%s)", before, mask));
    }
}

void fb_emit_prefetch(FbEmitter *e, const FbNode *prefetch) {
    FbAddress a = fb_address_of(e, prefetch);
    fb_note_access(&a, prefetch);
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
