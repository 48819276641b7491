/* How values, types and constants are spelt. */
#include "fusion/emit/emitter.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void fb_line(FbEmitter *e, const char *format, ...) {
    e->depth -= format[0] == '}';
    g_string_append_printf(e->body, "%*s", FB_INDENT * e->depth, "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(e->body, format, arguments);
    va_end(arguments);
    e->depth += e->body->str[e->body->len - 1] == '{';
    g_string_append_c(e->body, '\n');
}

FbScalar fb_register_type(FbScalar type) {
    return fb_scalar_size(type) < 4 ? FB_I32 : type;
}

const char *fb_type_text(FbEmitter *e, FbScalar type, int piece) {
    const char *name = fb_scalar_kernel_name(type);
    if (!e->vector_types[type])
        e->vector_types[type] = FB_TEXT(e, "%s%d", name, e->width);
    return fb_is_vector(e, piece) ? e->vector_types[type] : name;
}

static const char *float_literal(FbEmitter *e, FbScalar type, double number) {
    if (!isfinite(number))
        return FB_TEXT(e, "((%s)%s)", fb_scalar_kernel_name(type),
                       isnan(number) ? "NAN"
                       : number < 0  ? "-INFINITY"
                                     : "INFINITY");
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, type == FB_F32 ? "%.9g" : "%.17g", number);
    return FB_TEXT(e, signbit(number) ? "(%s%s%s)" : "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0",
                   type == FB_F32 ? "f" : "");
}

const char *fb_literal(FbEmitter *e, FbScalar type, FbNumber number) {
    number = fb_is_narrow_float(type) ? fb_number_bitcast(type, FB_U16, number) : number;
    type = fb_register_type(type);
    if (fb_is_float(type))
        return float_literal(e, type, number.f);
    if (!fb_is_signed(type))
        return FB_TEXT(e, "%" PRIu64 "%s", number.u, type == FB_U64 ? "UL" : "U");
    const char *suffix = type == FB_I64 ? "L" : "";
    /* The least integer has no literal of its own type. */
    if (number.i == (type == FB_I64 ? INT64_MIN : INT32_MIN))
        return FB_TEXT(e, "(%" PRId64 "%s - 1)", number.i + 1, suffix);
    return FB_TEXT(e, number.i < 0 ? "(%" PRId64 "%s)" : "%" PRId64 "%s", number.i, suffix);
}

/* Numbered as they are met, so that equal kernels print alike. */
const char *fb_name(FbEmitter *e, const FbValue *value, int piece) {
    if (!e->names[value->id])
        e->names[value->id] = ++e->last_name;
    if (piece == FB_BASE)
        return FB_TEXT(e, "%c%d", value->is_array ? 'a' : 'v', e->names[value->id]);
    return FB_TEXT(e, "v%d_%d", e->names[value->id], piece);
}

const char *fb_use(FbEmitter *e, const FbValue *value, int piece) {
    int stride = e->strides[value->id];
    if (stride == FB_VARYING)
        return fb_name(e, value, piece);
    const char *base =
        fb_is_constant(value) ? fb_literal(e, value->type, value->number) : fb_name(e, value, FB_BASE);
    FbScalar type = fb_register_type(value->type);
    if (piece == FB_BASE)
        return base;
    const char *own = fb_type_text(e, type, piece);
    if (!stride)
        return FB_TEXT(e, "((%s)(%s%s))", own, value->type == FB_BOOL ? "-" : "", base);
    FbScalar bits = fb_scalar_size(type) == 8 ? FB_U64 : FB_U32;
    const char *scalar = fb_scalar_kernel_name(bits);
    return FB_TEXT(e, "as_%s((%s)%s + FB_LANES(%s, %d) * (%s)%d)", own, scalar, base,
                   fb_type_text(e, bits, piece), piece * e->width, scalar, stride);
}

const char *fb_cast(FbEmitter *e, FbScalar from, FbScalar to, const char *text, int piece) {
    if (from == to)
        return text;
    const char *type = fb_type_text(e, to, piece);
    return fb_is_vector(e, piece) ? FB_TEXT(e, "FB_CONVERT(%s, %s)", type, text)
                                  : FB_TEXT(e, "(%s)(%s)", type, text);
}

const char *fb_choose(FbEmitter *e, FbScalar type, const char *condition, const char *yes, const char *no,
                      int piece) {
    if (fb_is_vector(e, piece) && fb_scalar_size(type) == 8)
        condition = fb_cast(e, FB_I32, FB_I64, condition, piece);
    return FB_TEXT(e, "%s ? %s : %s", condition, yes, no);
}

void fb_define(FbEmitter *e, const FbValue *value, int piece, const char *text) {
    fb_line(e, "%s %s = %s;", fb_type_text(e, fb_register_type(value->type), piece), fb_name(e, value, piece),
            text);
}

const char *fb_temporary(FbEmitter *e, const char *type, const char *text) {
    const char *name = FB_TEXT(e, "t%d", ++e->last_name);
    fb_line(e, "%s %s = %s;", type, name, text);
    return name;
}
