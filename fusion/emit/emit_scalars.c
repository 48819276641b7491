/* Scalar nodes as expressions. Inactive lanes hold anything, so no expression may trap on any operand. */
#include "fusion/emit/emitter.h"

enum { SMALL_DIVIDEND = 1 << 21 };

typedef struct {
    FbEmitter *e;
    const FbNode *node;
    int piece;
    FbScalar type; /* The last operand's, in registers. */
    const char *a, *b, *c;
} Expression;

static FbScalar unsigned_type(FbScalar type) {
    return fb_scalar_size(type) == 8 ? FB_U64 : FB_U32;
}

static const char *as_type(const Expression *x, FbScalar type, const char *text) {
    FbEmitter *e = x->e;
    const char *name = fb_type_text(e, type, x->piece);
    return fb_is_vector(e, x->piece) ? FB_TEXT(e, "as_%s(%s)", name, text)
                                     : FB_TEXT(e, "(%s)(%s)", name, text);
}

static const char *spread(const Expression *x, int number) {
    return FB_TEXT(x->e, "(%s)(%d)", fb_type_text(x->e, x->type, x->piece), number);
}

/* Signed overflow is undefined in C, and the language wraps. */
static const char *in_unsigned(const Expression *x, const char *a, const char *symbol, const char *b) {
    FbScalar bits = unsigned_type(x->type);
    if (!fb_is_signed(x->type))
        return FB_TEXT(x->e, "(%s %s %s)", a, symbol, b);
    return as_type(x, x->type, FB_TEXT(x->e, "%s %s %s", as_type(x, bits, a), symbol, as_type(x, bits, b)));
}

static const char *as_mask(const Expression *x, const char *comparison) {
    bool is_wide = fb_is_vector(x->e, x->piece) && fb_scalar_size(x->type) == 8;
    return is_wide ? fb_cast(x->e, FB_I64, FB_I32, comparison, x->piece) : comparison;
}

/* Vectors have no cheap high product. A small dividend is exact as a float, and with the reciprocal rounded
 * up a little, the product errs by less than one piece in 2^21 and never downwards, so it truncates to the
 * quotient. */
static const char *divide_small(const Expression *x, const char *symbol, int64_t divisor) {
    FbEmitter *e = x->e;
    FbNumber reciprocal = {.f = (float)((1 + 0x1p-22) / (double)divisor)};
    const char *real = fb_cast(e, FB_I32, FB_F32, as_type(x, FB_I32, x->a), x->piece);
    const char *product = FB_TEXT(e, "%s * %s", real, fb_literal(e, FB_F32, reciprocal));
    const char *quotient = as_type(x, x->type, fb_cast(e, FB_F32, FB_I32, product, x->piece));
    return *symbol == '/' ? quotient : in_unsigned(x, x->a, "-", in_unsigned(x, quotient, "*", x->b));
}

/* Of a quotient or remainder that the compiler itself is to compute; see FB_QUOTIENT_4. */
static const char *kept_whole(const Expression *x, const char *result) {
    return fb_is_vector(x->e, x->piece)
               ? FB_TEXT(x->e, "FB_QUOTIENT_%d(%s, %s)", (int)fb_scalar_size(x->type),
                         fb_type_text(x->e, x->type, x->piece), result)
               : result;
}

static const char *divide(const Expression *x, const char *symbol) {
    FbEmitter *e = x->e;
    const FbValue *dividend = x->node->operands.at[0], *divisor = x->node->operands.at[1];
    bool is_signed = fb_is_signed(x->type);
    int64_t by = fb_is_constant(divisor) ? divisor->number.i : 0;
    bool is_small = dividend->least >= -SMALL_DIVIDEND && dividend->greatest <= SMALL_DIVIDEND &&
                    fb_scalar_size(x->type) == 4;
    if (fb_is_vector(e, x->piece) && is_small && by > 0 && (by & (by - 1)))
        return divide_small(x, symbol, by);
    if (by > 0 && dividend->least >= 0)
        return kept_whole(x, in_unsigned(x, x->a, symbol, x->b));
    if (by != 0 && by != -1)
        return kept_whole(x, FB_TEXT(e, "%s %s %s", x->a, symbol, x->b));
    const char *traps = is_signed
                            ? FB_TEXT(e, "(%s == %s) | (%s == %s)", x->b, spread(x, 0), x->b, spread(x, -1))
                            : FB_TEXT(e, "%s == %s", x->b, spread(x, 0));
    const char *safe = FB_TEXT(e, "(%s ? %s : %s)", traps, spread(x, 1), x->b);
    const char *result = kept_whole(x, FB_TEXT(e, "%s %s %s", x->a, symbol, safe));
    if (fb_is_vector(e, x->piece) && fb_scalar_size(x->type) == 4) {
        const char *quotient =
            FB_TEXT(e, "FB_DIVIDE(%s, %s, %s)", fb_type_text(e, x->type, x->piece), x->a, safe);
        result = *symbol == '/' ? quotient : FB_TEXT(e, "%s - %s * %s", x->a, quotient, safe);
    }
    if (!is_signed || *symbol == '%')
        return result;
    return FB_TEXT(e, "%s == %s ? %s : %s", x->b, spread(x, -1), in_unsigned(x, spread(x, 0), "-", x->a),
                   result);
}

/* For a sum that adds 1 in the lanes where something holds; NULL for any other. */
static const char *increment_text(const Expression *x) {
    const FbValue *term = x->node->operands.at[1];
    if (!fb_is_vector(x->e, x->piece) || fb_scalar_size(x->type) != 4 || !fb_is_from(term, FB_NODE_CONVERT))
        return NULL;
    const FbValue *condition = term->node->operands.at[0];
    return condition->type == FB_BOOL && !fb_is_uniform(x->e, condition)
               ? FB_TEXT(x->e, "FB_INCREMENT_SOME(%s, %s, %s)", fb_type_text(x->e, x->type, x->piece), x->a,
                         fb_use(x->e, condition, x->piece))
               : NULL;
}

static const char *integer_text(const Expression *x) {
    FbEmitter *e = x->e;
    const char *increment = x->node->primitive == FB_ADD ? increment_text(x) : NULL;
    if (increment)
        return increment;
    const char *symbol = fb_primitives[x->node->primitive].spelling;
    const char *count =
        x->b ? FB_TEXT(e, "(%s & %s)", x->b, spread(x, 8 * (int)fb_scalar_size(x->type) - 1)) : NULL;
    switch (x->node->primitive) {
    case FB_ADD:
    case FB_SUB:
    case FB_MUL:
        /* Plain signed arithmetic lets the compiler turn positions into pointers. */
        if (x->piece == FB_BASE && x->node->results.at[0]->cannot_wrap)
            return FB_TEXT(e, "%s %s %s", x->a, symbol, x->b);
        return in_unsigned(x, x->a, symbol, x->b);
    case FB_NEG:
        return in_unsigned(x, spread(x, 0), "-", x->a);
    case FB_ABS:
        return FB_TEXT(e, "%s < %s ? %s : %s", x->a, spread(x, 0), in_unsigned(x, spread(x, 0), "-", x->a),
                       x->a);
    case FB_DIV:
    case FB_REM:
        return divide(x, symbol);
    case FB_SHL:
        return in_unsigned(x, x->a, "<<", count);
    case FB_SHR:
        return FB_TEXT(e, "%s >> %s", x->a, count);
    case FB_MIN:
    case FB_MAX:
        return FB_TEXT(e, "%s %c %s ? %s : %s", x->a, x->node->primitive == FB_MIN ? '<' : '>', x->b, x->a,
                       x->b);
    case FB_POPCOUNT:
    case FB_CLZ:
        return FB_TEXT(e, "%s(%s)", symbol, x->a);
    default:
        return x->b ? FB_TEXT(e, "%s %s %s", x->a, symbol, x->b) : FB_TEXT(e, "%s%s", symbol, x->a);
    }
}

/* A comparison with NaN is false, so one instruction will do if the operand that it then picks is no NaN. */
static const char *float_extreme(const Expression *x, bool is_min) {
    FbEmitter *e = x->e;
    const FbValue *result = x->node->results.at[0], *same = fb_without_idle_extremes(e->float_ranges, result);
    if (same != result)
        return fb_use(e, same, x->piece);
    if (!fb_is_vector(e, x->piece))
        return FB_TEXT(e, "%s(%s, %s)", is_min ? "FB_MIN_NUMBER" : "FB_MAX_NUMBER", x->a, x->b);
    const char *pick =
        FB_TEXT(e, "FB_%s%s", is_min ? "LESSER" : "GREATER", x->type == FB_F32 ? "_FLOAT" : "");
    if (fb_float_range(e->float_ranges, x->node->operands.at[1]).is_known)
        return FB_TEXT(e, "%s(%s, %s)", pick, x->a, x->b);
    const char *swapped = FB_TEXT(e, "%s(%s, %s)", pick, x->b, x->a);
    return fb_float_range(e->float_ranges, x->node->operands.at[0]).is_known
               ? swapped
               : FB_TEXT(e, "%s != %s ? %s : %s", x->a, x->a, x->b, swapped);
}

static const char *float_text(const Expression *x) {
    FbEmitter *e = x->e;
    FbPrimitive primitive = x->node->primitive;
    const char *name = primitive == FB_REM   ? "fmod"
                       : primitive == FB_ABS ? "fabs"
                                             : fb_primitives[primitive].spelling;
    if (primitive == FB_MIN || primitive == FB_MAX)
        return float_extreme(x, primitive == FB_MIN);
    if (!g_ascii_isalpha(*name))
        return x->b ? FB_TEXT(e, "%s %s %s", x->a, name, x->b) : FB_TEXT(e, "%s%s", name, x->a);
    bool is_own = fb_is_vector(e, x->piece) && x->node->results.at[0]->type == FB_F32;
    if ((primitive == FB_POW || primitive == FB_REM) && fb_is_vector(e, x->piece) && !is_own)
        return FB_TEXT(e, "FB_DOUBLES_APART(%s, %s, %s)", name, x->a, x->b);
    return FB_TEXT(e, "%s%s(%s%s%s%s%s)", is_own ? "fb_" : "", name, x->a, x->b ? ", " : "", x->b ? x->b : "",
                   x->c ? ", " : "", x->c ? x->c : "");
}

static const char *primitive_text(const Expression *x) {
    FbEmitter *e = x->e;
    const FbPrimitiveInfo *info = &fb_primitives[x->node->primitive];
    if (info->rule == FB_RULE_ORDER || info->rule == FB_RULE_EQUALITY)
        return as_mask(x, FB_TEXT(e, "%s %s %s", x->a, info->spelling, x->b));
    if (x->node->primitive == FB_ISNAN)
        return as_mask(x, FB_TEXT(e, "%s != %s", x->a, x->a));
    if (x->node->primitive == FB_NOT && fb_is_vector(e, x->piece))
        return FB_TEXT(e, "~%s", x->a);
    if (x->node->primitive != FB_WHERE)
        return fb_is_float(x->node->results.at[0]->type) ? float_text(x) : integer_text(x);
    const FbValue *condition = x->node->operands.at[0];
    if (fb_is_uniform(e, condition))
        return FB_TEXT(e, "%s ? %s : %s", fb_use(e, condition, FB_BASE), x->b, x->c);
    return fb_choose(e, x->type, x->a, x->b, x->c, x->piece);
}

/* Through a narrow integer, so as to drop or to extend the bits above it. */
static const char *wrapped_to(const Expression *x, FbScalar type, const char *text) {
    return fb_cast(x->e, type, FB_I32, fb_cast(x->e, x->type, type, text, x->piece), x->piece);
}

static const char *bitcast_text(const Expression *x) {
    FbScalar from = x->node->operands.at[0]->type, to = x->node->results.at[0]->type;
    if (fb_register_type(to) == to)
        return FB_TEXT(x->e, "as_%s(%s)", fb_type_text(x->e, to, x->piece), x->a);
    return fb_is_signed(from) == fb_is_signed(to) ? x->a : wrapped_to(x, to, x->a);
}

/* Then the compiler can widen it as it loads it. Any other narrow value has a lane of 32 bits already. */
static bool is_loaded_whole(const FbEmitter *e, const FbValue *value) {
    return fb_is_from(value, FB_NODE_LOAD) && e->strides[fb_operand(value->node, 1)->id] == 1;
}

static const char *conversion_text(const Expression *x) {
    FbEmitter *e = x->e;
    const FbValue *result = x->node->results.at[0];
    FbScalar from = x->node->operands.at[0]->type, to = result->type;
    bool widens = fb_is_narrow_float(from);
    if (from == FB_BF16 && fb_is_vector(e, x->piece) && !is_loaded_whole(e, x->node->operands.at[0]))
        return FB_TEXT(e, "FB_AS(float, FB_AS(uint, %s) << 16)", x->a);
    if (widens || fb_is_narrow_float(to)) {
        g_assert((widens ? to : from) == FB_F32);
        return FB_TEXT(e, "fb_%s_%s%s(%s)", widens ? "from" : "to", fb_scalar_name(widens ? from : to),
                       fb_is_vector(e, x->piece) ? "_lanes" : "", x->a);
    }
    const char *text = from == FB_BOOL ? FB_TEXT(e, "(%s & 1)", x->a) : x->a;
    /* The conversion truncates, which is half the work of rounding a number that is not negative. */
    const FbValue *source =
        from == FB_F32 ? fb_without_idle_extremes(e->float_ranges, x->node->operands.at[0]) : result;
    if (fb_is_integer(to) && fb_is_from(source, FB_NODE_PRIMITIVE) && source->node->primitive == FB_ROUND) {
        FbFloatRange range = fb_float_range(e->float_ranges, source->node->operands.at[0]);
        if (range.is_known && range.least >= 0)
            text = FB_TEXT(e, "%s + 0x1.fffffep-2f", fb_use(e, source->node->operands.at[0], x->piece));
    }
    if (fb_is_integer(from) && !result->cannot_wrap && fb_register_type(to) != to)
        return wrapped_to(x, to, text);
    return fb_cast(e, x->type, fb_register_type(to), text, x->piece);
}

static int source_lane(const FbNode *move, int lane) {
    int bit = move->lane_bit;
    return move->kind == FB_NODE_SWAP ? lane ^ bit : lane / (2 * bit) * 2 * bit + bit - 1;
}

/* All the lanes of a piece come from one piece. */
static const char *moved_text(FbEmitter *e, const FbNode *move, int piece) {
    if (piece == FB_BASE)
        return fb_use(e, move->operands.at[0], piece);
    const char *source = fb_use(e, move->operands.at[0], source_lane(move, piece * e->width) / e->width);
    char lanes[17] = {0};
    for (int lane = 0; lane < e->width; lane++)
        lanes[lane] = "0123456789abcdef"[source_lane(move, piece * e->width + lane) % e->width];
    const char *moved =
        g_str_has_prefix("0123456789abcdef", lanes) ? source : FB_TEXT(e, "%s.s%s", source, lanes);
    FbScalar type = fb_register_type(move->results.at[0]->type);
    return move->kind == FB_NODE_MIDDLE && 2 * move->lane_bit == e->width && fb_scalar_size(type) == 4
               ? FB_TEXT(e, "FB_IN_ALL_LANES(%s, %s)", fb_type_text(e, type, piece), moved)
               : moved;
}

static const char *first_lane_text(FbEmitter *e, const FbValue *value) {
    if (e->strides[value->id] != FB_VARYING)
        return fb_use(e, value, fb_first_piece(e, value));
    return FB_TEXT(e, "%s.s0%s", fb_use(e, value, 0), value->type == FB_BOOL ? " & 1" : "");
}

static const char *votes_text(FbEmitter *e, const FbValue *condition) {
    const char *text = "0";
    for (int piece = 0; piece < e->pieces; piece++)
        text = FB_TEXT(e, "%s + FB_VOTES(%s)", text, fb_use(e, condition, piece));
    return text;
}

const char *fb_scalar_text(FbEmitter *e, const FbNode *node, int piece) {
    if (node->kind == FB_NODE_SWAP || node->kind == FB_NODE_MIDDLE)
        return moved_text(e, node, piece);
    if (node->kind == FB_NODE_FIRST)
        return first_lane_text(e, node->operands.at[0]);
    if (node->kind == FB_NODE_VOTES)
        return votes_text(e, node->operands.at[0]);
    const char *operands[3] = {0};
    FbScalar type = FB_I32;
    for (int i = 0; i < node->operands.count; i++) {
        operands[i] = fb_use(e, node->operands.at[i], piece);
        type = fb_register_type(node->operands.at[i]->type);
    }
    Expression x = {e, node, piece, type, operands[0], operands[1], operands[2]};
    switch (node->kind) {
    case FB_NODE_PRIMITIVE:
        return primitive_text(&x);
    case FB_NODE_CONVERT:
        return conversion_text(&x);
    case FB_NODE_BITCAST:
        return bitcast_text(&x);
    case FB_NODE_INSIDE:
        return as_mask(&x, FB_TEXT(e, "%s < %s", as_type(&x, unsigned_type(type), x.b),
                                   as_type(&x, unsigned_type(type), x.a)));
    case FB_NODE_ASSUME:
        return x.b;
    case FB_NODE_GET:
        return x.a;
    case FB_NODE_WORK_GROUP:
        return e->options->target->is_gpu ? "(int)get_group_id(0)" : "group";
    case FB_NODE_THREAD:
        return "(int)get_local_id(0)";
    default:
        return "0"; /* The first lane's number. */
    }
}
