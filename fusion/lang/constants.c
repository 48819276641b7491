/* Folds primitives whose operands are known. */
#include "fusion/lang/typer.h"

bool fb_rule_needs_floats(FbRule rule) {
    return rule == FB_RULE_FLOAT || rule == FB_RULE_MATH || rule == FB_RULE_TEST || rule == FB_RULE_SCALE;
}

bool fb_rule_gives_bool(FbRule rule) {
    return rule == FB_RULE_ORDER || rule == FB_RULE_EQUALITY || rule == FB_RULE_TEST;
}

FbTerm fb_numbers_fold(FbTyper *typer, FbPlace place, FbPrimitive primitive, const FbTerm *operands,
                       FbScalar result) {
    FbTerm folded = fb_term_number(place, result, (FbNumber){0});
    FbNumber numbers[3] = {{0}};
    for (int i = 0; i < fb_primitives[primitive].arity; i++) {
        numbers[i] = operands[i].number;
        folded.error = folded.error ? folded.error : operands[i].error;
    }
    FbScalar type = primitive == FB_WHERE ? result : operands[0].type->scalar;
    if (!folded.error && !fb_primitive_apply(primitive, type, numbers, &folded.number))
        folded.error =
            fb_arena_copy(typer->scratch, &(FbDeferredError){.place = place}, sizeof(FbDeferredError));
    return folded;
}

static bool overflows(FbPrimitive primitive, int64_t a, int64_t b) {
    int64_t exact;
    switch (primitive) {
    case FB_NEG:
    case FB_ABS:
        return a == INT64_MIN;
    case FB_ADD:
        return __builtin_add_overflow(a, b, &exact);
    case FB_SUB:
        return __builtin_sub_overflow(a, b, &exact);
    case FB_MUL:
        return __builtin_mul_overflow(a, b, &exact);
    case FB_DIV:
        return a == INT64_MIN && b == -1;
    case FB_SHL:
        return (a < 0 ? ~a : a) > INT64_MAX >> (b & 63);
    default:
        return false;
    }
}

static FbScalar working_type(const FbPrimitiveInfo *info, const FbTerm *operands) {
    for (int i = 0; i < info->arity; i++)
        if (fb_is_float(operands[i].type->scalar))
            return FB_F64;
    return fb_rule_needs_floats(info->rule) ? FB_F64 : fb_term_storage(operands[info->arity - 1]);
}

FbTerm fb_constants_fold(FbTyper *typer, FbPlace place, FbPrimitive primitive, const FbTerm *operands) {
    const FbPrimitiveInfo *info = &fb_primitives[primitive];
    FbScalar type = working_type(info, operands);
    FbTerm wide[] = {operands[0], operands[0], operands[0]};
    for (int i = 0; i < info->arity; i++)
        wide[i] = fb_term_cast(typer, operands[i], operands[i].type->scalar == FB_BOOL ? FB_BOOL : type);
    if (info->rule == FB_RULE_SCALE)
        wide[1] = fb_term_cast(typer, wide[1], FB_I32);
    FbTerm folded =
        fb_numbers_fold(typer, place, primitive, wide, fb_rule_gives_bool(info->rule) ? FB_BOOL : type);
    if (type == FB_I64 && !folded.error && overflows(primitive, wide[0].number.i, wide[1].number.i))
        fb_typer_fail(
            typer, place,
            "this constant overflows i64; to let it wrap, convert an operand with i64(x) or u64(x)");
    FbTerm constant = fb_term_literal(place, (FbLiteral){folded.type->scalar, folded.number});
    constant.error = folded.error;
    return constant;
}
