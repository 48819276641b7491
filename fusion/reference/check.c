/* The language's rule for whether one array passes for another. */
#include "fusion/lang/types.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Runs of this many elements are skipped if their bytes are equal. */
enum { RUN_LENGTH = 1024 };

typedef struct {
    const FbArray *got, *want;
    double tolerance;
    double rms; /* Negative until it is needed. */
    int64_t failures, first_failure;
} Check;

int64_t fb_array_count(const FbArray *array) {
    uint64_t count = 1;
    for (int axis = 0; axis < array->rank; axis++)
        count *= (uint64_t)array->shape[axis];
    return (int64_t)count;
}

static const char *address_of(const FbArray *array, int64_t at) {
    return (const char *)array->data + (size_t)at * fb_scalar_size(array->type);
}

static inline double real_at(const FbArray *array, int64_t at) {
    if (array->type == FB_F32)
        return ((const float *)array->data)[at];
    if (array->type == FB_F64)
        return ((const double *)array->data)[at];
    return fb_number_convert(array->type, FB_F64, fb_number_load(array->type, address_of(array, at))).f;
}

static double finite_rms(const FbArray *array) {
    int64_t count = fb_array_count(array), finite = 0;
    long double squares = 0; /* The square of a large f64 needs the wider exponent. */
    for (int64_t at = 0; at < count; at++) {
        double value = real_at(array, at);
        if (isfinite(value)) {
            squares += (long double)value * value;
            finite++;
        }
    }
    return finite ? (double)sqrtl(squares / finite) : 0;
}

static bool passes(Check *check, int64_t at) {
    FbScalar type = check->want->type;
    if (check->tolerance == 0 && !fb_is_float(type))
        return !memcmp(address_of(check->got, at), address_of(check->want, at), fb_scalar_size(type));
    double got = real_at(check->got, at), want = real_at(check->want, at), distance = fabs(got - want);
    if (!isfinite(got) || !isfinite(want))
        return got == want || (isnan(got) && isnan(want));
    if (distance <= check->tolerance * fabs(want))
        return true;
    if (check->rms < 0)
        check->rms = finite_rms(check->want);
    return distance <= check->tolerance * check->rms;
}

static void find_failures(Check *check) {
    int64_t count = fb_array_count(check->want);
    size_t size = fb_scalar_size(check->want->type);
    for (int64_t start = 0; start < count; start += RUN_LENGTH) {
        int64_t end = MIN(start + RUN_LENGTH, count);
        if (!memcmp(address_of(check->got, start), address_of(check->want, start),
                    (size_t)(end - start) * size))
            continue;
        for (int64_t at = start; at < end; at++)
            if (!passes(check, at) && check->failures++ == 0)
                check->first_failure = at;
    }
}

static const char *real_text(FbArena *arena, double value, const char *format) {
    return g_ascii_formatd(FB_NEW(arena, char, G_ASCII_DTOSTR_BUF_SIZE), G_ASCII_DTOSTR_BUF_SIZE, format,
                           value);
}

static const char *element_text(FbArena *arena, const FbArray *array, int64_t at) {
    FbNumber number = fb_number_load(array->type, address_of(array, at));
    if (fb_is_float(array->type))
        return real_text(arena, number.f, array->type == FB_F32 ? "%.9g" : "%.17g");
    return fb_is_signed(array->type) ? fb_arena_printf(arena, "%" PRId64, number.i)
                                     : fb_arena_printf(arena, "%" PRIu64, number.u);
}

static const char *describe_failures(FbArena *arena, const Check *check) {
    const FbArray *want = check->want;
    const char *values = fb_arena_printf(
        arena, "got %s, want %s (tolerance %s)", element_text(arena, check->got, check->first_failure),
        element_text(arena, want, check->first_failure), real_text(arena, check->tolerance, "%g"));
    if (!want->rank)
        return values;
    int64_t index[FB_MAX_RANK], rest = check->first_failure;
    for (int axis = want->rank - 1; axis >= 0; rest /= want->shape[axis--])
        index[axis] = rest % want->shape[axis];
    return fb_arena_printf(arena, "%" PRId64 " of %" PRId64 " elements differ, the first at %s: %s",
                           check->failures, fb_array_count(want), fb_shape_name(arena, want->rank, index),
                           values);
}

char *fb_array_mismatch(const FbArray *got, const FbArray *want, double tolerance) {
    g_autoptr(FbArena) arena = fb_arena_new();
    if (got->type != want->type || got->rank != want->rank ||
        memcmp(got->shape, want->shape, sizeof(int64_t) * (size_t)want->rank) != 0)
        return g_strdup_printf("got %s%s, want %s%s", fb_scalar_name(got->type),
                               fb_shape_name(arena, got->rank, got->shape), fb_scalar_name(want->type),
                               fb_shape_name(arena, want->rank, want->shape));
    Check check = {got, want, tolerance, .rms = -1};
    find_failures(&check);
    return check.failures ? g_strdup(describe_failures(arena, &check)) : NULL;
}
