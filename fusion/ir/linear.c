/* Taking indices apart into terms, and putting them together again. */
#include "fusion/ir/linear.h"

#include "fusion/ir/indexing.h"

enum { MOST_VISITS = 256 }; /* Scalar code is a graph, which may be huge as a tree. */

typedef struct {
    FbLinear *sum;
    bool keeps_ranges; /* It stops where going on would lose what is known of a value's range. */
    int visits_left;
} Expansion;

static bool is_primitive(const FbValue *value, FbPrimitive primitive) {
    return fb_is_from(value, FB_NODE_PRIMITIVE) && value->node->primitive == primitive;
}

/* The constant that the value was multiplied or divided by; 0 if there is none. */
static int64_t constant_operand(const FbValue *value, FbPrimitive primitive) {
    return is_primitive(value, primitive) && fb_is_constant(value->node->operands.at[1])
               ? value->node->operands.at[1]->number.i
               : 0;
}

static void add_term(FbLinear *sum, FbLinearTerm term) {
    for (int i = 0; i < sum->count; i++) {
        FbLinearTerm *known = &sum->terms[i];
        if (known->value != term.value || known->divisor != term.divisor)
            continue;
        known->factor += term.factor;
        sum->has_cancelled_division |= !known->factor && term.divisor > 1;
        if (!known->factor)
            *known = sum->terms[--sum->count];
        return;
    }
    sum->is_overfull |= sum->count == FB_MOST_TERMS;
    if (!sum->is_overfull)
        sum->terms[sum->count++] = term;
}

static void add_quotient(FbLinear *sum, FbValue *value, int64_t divisor, int64_t factor) {
    for (;;) {
        int64_t inner = constant_operand(value, FB_DIV);
        if (!fb_is_from(value, FB_NODE_ASSUME) && (inner < 1 || inner * divisor > INT32_MAX))
            break;
        divisor *= MAX(inner, 1);
        value = fb_operand(value->node, 0);
    }
    add_term(sum, (FbLinearTerm){value, divisor, factor});
}

static bool is_small(int64_t factor) {
    return ABS(factor) <= INT32_MAX;
}

static void expand(Expansion *e, FbValue *value, int64_t factor) {
    if (fb_is_constant(value) || (value->least == value->greatest && e->visits_left > 0)) {
        e->sum->constant += factor * value->least;
        e->sum->is_overfull |= !is_small(e->sum->constant);
        e->sum->constant *= !e->sum->is_overfull;
        return;
    }
    bool may_open = e->visits_left-- > 0 && (value->cannot_wrap || !e->keeps_ranges),
         goes_deep = may_open && !e->keeps_ranges;
    int64_t multiplier = constant_operand(value, FB_MUL), modulus = constant_operand(value, FB_REM);
    if (may_open && (is_primitive(value, FB_ADD) || is_primitive(value, FB_SUB))) {
        expand(e, fb_operand(value->node, 0), factor);
        expand(e, fb_operand(value->node, 1), is_primitive(value, FB_SUB) ? -factor : factor);
    } else if (may_open && multiplier && is_small(factor * multiplier)) {
        expand(e, fb_operand(value->node, 0), factor * multiplier);
    } else if (goes_deep && fb_is_from(value, FB_NODE_ASSUME)) {
        expand(e, fb_operand(value->node, 0), factor);
    } else if (goes_deep && modulus > 0 && is_small(factor * modulus)) {
        expand(e, fb_operand(value->node, 0), factor);
        add_quotient(e->sum, fb_operand(value->node, 0), modulus, -factor * modulus);
    } else if (goes_deep && constant_operand(value, FB_DIV) > 0) {
        add_quotient(e->sum, value, 1, factor);
    } else {
        add_term(e->sum, (FbLinearTerm){value, 1, factor});
    }
}

void fb_add_linear(FbLinear *sum, FbValue *value, int64_t factor) {
    sum->is_overfull |= value->type != FB_I32;
    if (!sum->is_overfull && factor)
        expand(&(Expansion){sum, false, MOST_VISITS}, value, factor);
}

static FbValue *add_up(FbBuilder *b, const FbLinear *sum, bool is_exact) {
    FbValue *(*combine)(FbBuilder *, FbValue *, FbPrimitive, FbValue *) = is_exact ? fb_exact : fb_binary;
    FbValue *total = fb_int(b, 0);
    for (int i = 0; i < sum->count; i++) {
        FbLinearTerm term = sum->terms[i];
        total =
            combine(b, total, FB_ADD,
                    combine(b, fb_with(b, term.value, FB_DIV, term.divisor), FB_MUL, fb_int(b, term.factor)));
    }
    return combine(b, total, FB_ADD, fb_int(b, sum->constant));
}

FbValue *fb_wrapping_value(FbBuilder *b, const FbLinear *sum) {
    return add_up(b, sum, false);
}

/* If no term is negative, no partial sum exceeds the whole, which is known to fit. */
static FbValue *value_of(FbBuilder *b, const FbLinear *sum) {
    bool is_exact = true;
    for (int i = 0; i < sum->count; i++)
        is_exact &= sum->terms[i].factor > 0 && sum->terms[i].value->least >= 0 && sum->constant >= 0;
    return add_up(b, sum, is_exact);
}

bool fb_lie_within(FbValue *first, FbValue *second, int64_t distance) {
    FbLinear difference = fb_linear_of(first);
    fb_add_linear(&difference, second, -1);
    return first == second ||
           (!difference.is_overfull && !difference.count && ABS(difference.constant) < distance);
}

bool fb_is_same_index(FbValue *first, FbValue *second) {
    return fb_lie_within(first, second, 1);
}

bool fb_is_shifted_index(const FbRegion *block, FbValue *index, int *axis, int *offset) {
    FbLinear sum = fb_linear_of(index);
    const FbLinearTerm *term = sum.terms;
    *axis = sum.count ? term->value->position : -1;
    *offset = (int)sum.constant;
    return !sum.is_overfull && (!sum.count || (sum.count == 1 && term->factor == 1 && term->divisor == 1 &&
                                               term->value->region == block && !term->value->node));
}

/* Returns the count of elements, or -1 unless that is constant and within the limit. */
static int64_t add_position(FbLinear *sum, FbValue *const *extents, int rank, FbValue *const *indices,
                            int sign) {
    int64_t stride = 1;
    for (int axis = rank - 1; axis >= 0; axis--) {
        if (!fb_is_constant(extents[axis]))
            return -1;
        fb_add_linear(sum, indices[axis], sign * stride);
        stride *= extents[axis]->number.i;
        if (!is_small(stride))
            return -1;
    }
    return stride;
}

bool fb_is_same_position(const FbRegion *block, FbValue *const *extents, int rank, FbValue *const *indices) {
    FbLinear difference = {0};
    int64_t count = add_position(&difference, extents, rank, indices, 1);
    return count > 0 &&
           count == add_position(&difference, block->owner->operands.at, block->owner->rank, block->params.at,
                                 -1) &&
           !difference.is_overfull && !difference.count && !difference.constant;
}

FbValue *fb_without_cancelled_divisions(FbBuilder *b, FbValue *position) {
    FbLinear sum = fb_linear_of(position);
    return sum.has_cancelled_division && !sum.is_overfull ? value_of(b, &sum) : position;
}

/* sum = unit * whole + rest */
typedef struct {
    FbLinear whole, rest;
    double greatest_rest;
} Split;

static Split split_by(const FbLinear *sum, int64_t unit) {
    Split split = {{.constant = sum->constant / unit},
                   {.constant = sum->constant % unit},
                   (double)(sum->constant % unit)};
    for (int i = 0; i < sum->count; i++) {
        FbLinearTerm term = sum->terms[i];
        bool is_whole = term.factor % unit == 0;
        split.greatest_rest += is_whole ? 0 : (double)term.factor * (double)term.value->greatest;
        term.factor /= is_whole ? unit : 1;
        add_term(is_whole ? &split.whole : &split.rest, term);
    }
    return split;
}

FbValue *fb_divide_sum(FbBuilder *b, FbPrimitive primitive, FbValue *value, int64_t divisor) {
    FbLinear sum = {0};
    expand(&(Expansion){&sum, true, MOST_VISITS}, value, 1);
    for (int i = 0; i < sum.count; i++)
        sum.is_overfull |= sum.terms[i].factor < 0 || sum.terms[i].value->least < 0;
    if (sum.is_overfull || sum.constant < 0)
        return NULL;
    Split split = split_by(&sum, divisor);
    if (split.whole.count) {
        FbValue *of_rest = fb_with(b, value_of(b, &split.rest), primitive, divisor);
        return primitive == FB_REM ? of_rest : fb_binary(b, value_of(b, &split.whole), FB_ADD, of_rest);
    }
    /* What stays below a factor of the divisor cannot change the quotient. */
    for (int i = 0; i < sum.count; i++) {
        int64_t unit = sum.terms[i].factor;
        if (unit == 1 || divisor % unit || (split = split_by(&sum, unit)).greatest_rest >= (double)unit)
            continue;
        FbValue *of_whole = fb_with(b, value_of(b, &split.whole), primitive, divisor / unit);
        return primitive == FB_DIV
                   ? of_whole
                   : fb_binary(b, fb_with(b, of_whole, FB_MUL, unit), FB_ADD, value_of(b, &split.rest));
    }
    return NULL;
}
