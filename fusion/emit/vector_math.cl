/* The language's float functions on FB_VECTOR(float). PoCL's built-ins aim at 1 ULP and are seldom inlined;
 * these use the slack in OpenCL's error bounds and keep C's special cases. A lane's result never depends on
 * its neighbours. Each polynomial is a minimax fit of the function's relative error over the range given. */
typedef FB_VECTOR(float) fb_floats;
typedef FB_VECTOR(int) fb_ints;
typedef FB_VECTOR(uint) fb_uints;
#define FB_BITS(x) FB_VECTOR(as_uint)(x)
#define FB_FROM_BITS(bits) FB_VECTOR(as_float)(bits)
#define FB_SIGN(x) (FB_BITS(x) & 0x80000000u)
#define FB_FLIP(x, sign) FB_FROM_BITS(FB_BITS(x) ^ (sign))
#define FB_IS_NEGATIVE(x) (FB_VECTOR(as_int)(x) < 0)

#define fb_fabs fabs
#define fb_fmod fmod
#define fb_fma fma
#define fb_sqrt sqrt
#define fb_cbrt cbrt
#define fb_asin asin
#define fb_acos acos
#define fb_sinh sinh
#define fb_cosh cosh
#define fb_asinh asinh
#define fb_acosh acosh
#define fb_atanh atanh
#define fb_erfc erfc

/* PoCL's is inaccurate where the result nears the denormals, and loses the sign of one that underflows. */
FB_FUNCTION fb_floats fb_tgamma(fb_floats x) {
    fb_ints tiny = (x < -32.0f) & (x > -44.0f);
    fb_floats rising = x;
    for (int i = 1; i < 12; i++)
        rising *= x + (float)i;
    fb_floats gamma = tgamma(tiny ? x + 12.0f : x) / (tiny ? rising : (fb_floats)1.0f);
    fb_ints negative = floor(0.5f * x) * 2.0f != floor(x);
    return ((gamma == 0.0f) & negative) ? (fb_floats)(-0.0f) : gamma;
}

/* PoCL's overflows too soon. That far out, the first terms of Stirling's series are enough. */
FB_FUNCTION fb_floats fb_lgamma(fb_floats x) {
    return x > 0x1p120f ? x * (log(x) - 1.0f) : lgamma(x);
}

/* PoCL's rounds denormal results twice. A step down by 2^-102 rounds only if the result will be 0. */
FB_FUNCTION fb_floats fb_ldexp(fb_floats x, fb_ints n) {
    for (int i = 0; i < 2; i++) {
        fb_ints step = ((n > 127) & 127) | ((n < -126) & -102);
        x *= FB_FROM_BITS((step + 127) << 23);
        n -= step;
    }
    return x * FB_FROM_BITS((clamp(n, (fb_ints)(-126), (fb_ints)127) + 127) << 23);
}

/* Without an fma instruction the built-ins are faster. */
#if !defined(__clang__) || !(defined(__FMA__) || defined(__aarch64__))
#define fb_floor floor
#define fb_ceil ceil
#define fb_round round
#define fb_trunc trunc
#define fb_exp exp
#define fb_exp2 exp2
#define fb_expm1 expm1
#define fb_log log
#define fb_log2 log2
#define fb_log10 log10
#define fb_pow pow
#define fb_atan atan
#define fb_atan2 atan2
#define fb_tanh tanh
#define fb_erf erf
#define fb_hypot hypot
#define fb_rsqrt rsqrt
/* In PoCL's vector forms of these, one large lane changes how the others round. */
#define FB_LANE_CALL(function, x, digit, number) function(x.s##digit)
FB_FUNCTION fb_floats fb_sin(fb_floats x) { return (fb_floats)(FB_EACH_LANE(FB_LANE_CALL, sin, x)); }
FB_FUNCTION fb_floats fb_cos(fb_floats x) { return (fb_floats)(FB_EACH_LANE(FB_LANE_CALL, cos, x)); }
FB_FUNCTION fb_floats fb_tan(fb_floats x) { return (fb_floats)(FB_EACH_LANE(FB_LANE_CALL, tan, x)); }
#define FB_INLINE FB_FUNCTION
#else

#define FB_INLINE FB_FUNCTION __attribute__((always_inline))
#define FB_RARELY(mask) __builtin_expect(FB_ANY(mask) != 0, 0)
#define FB_FMA(a, b, c) fma((fb_floats)(a), (fb_floats)(b), (fb_floats)(c))
/* These two let a NaN through. */
#define FB_AT_MOST(x, limit) ((x) > (limit) ? (fb_floats)(limit) : (x))
#define FB_AT_LEAST(x, limit) ((x) < (limit) ? (fb_floats)(limit) : (x))

/* c0 + c1 x + ..., in pairs, which halves the chain of dependent operations. */
#define FB_POLY2(x, c0, c1) FB_FMA(x, c1, c0)
#define FB_POLY3(x, c0, c1, c2) FB_FMA(x, FB_POLY2(x, c1, c2), c0)
#define FB_POLY4(x, c0, c1, ...) FB_FMA(x * x, FB_POLY2(x, __VA_ARGS__), FB_POLY2(x, c0, c1))
#define FB_POLY5(x, c0, c1, ...) FB_FMA(x * x, FB_POLY3(x, __VA_ARGS__), FB_POLY2(x, c0, c1))
#define FB_POLY6(x, c0, c1, ...) FB_FMA(x * x, FB_POLY4(x, __VA_ARGS__), FB_POLY2(x, c0, c1))
#define FB_POLY8(x, c0, c1, ...) FB_FMA(x * x, FB_POLY6(x, __VA_ARGS__), FB_POLY2(x, c0, c1))

/* ---- Rounding ---- */

/* One instruction each, where PoCL's take a dozen. */
#if __clang_major__ >= 14
#define fb_floor __builtin_elementwise_floor
#define fb_ceil __builtin_elementwise_ceil
#define fb_trunc __builtin_elementwise_trunc
#else
#define fb_floor floor
#define fb_ceil ceil
#define fb_trunc trunc
#endif

/* Adding a full half would carry the float just below 0.5 up to 1. */
FB_INLINE fb_floats fb_round(fb_floats x) {
    return fb_trunc(x + FB_FLIP((fb_floats)0x1.fffffep-2f, FB_SIGN(x)));
}

/* Adding this rounds a small number to an integer, and leaves that integer in the low bits of the sum. */
#define FB_ROUNDER 0x1.8p23f

/* ---- Exponentials ---- */

#define FB_LN2 0.6931472f
#define FB_LOG2E 1.442695f
#define FB_SCALE_ROUNDER (FB_ROUNDER + 254)

/* (1 + excess) 2^n, from n + FB_SCALE_ROUNDER and a number with n's sign, for n in [-151, 129]. Two factors
 * reach the denormals and infinity. At -151 the first is exactly 0, so exp(-inf) meets no slow underflow. */
FB_INLINE fb_floats fb_scale(fb_floats excess, fb_floats rounded, fb_floats side) {
    fb_floats second = FB_IS_NEGATIVE(side) ? (fb_floats)0x1p-24f : (fb_floats)0x1p24f;
    fb_floats first = FB_FROM_BITS((FB_BITS(rounded) << 23) - FB_BITS(second));
    return FB_FMA(excess, first, first) * second;
}

/* e^r - 1 for |r| <= ln(2) / 2. */
FB_INLINE fb_floats fb_expm1_reduced(fb_floats r) {
    /* Three steps deep, since loops of exp are limited by its latency. */
    fb_floats square = r * r, low = FB_FMA(square, FB_POLY2(r, 0.49999997f, 0.16666546f), r);
    return FB_FMA(square * square, FB_FMA(square, 0.0013870646f, FB_POLY2(r, 0.041667435f, 0.008366259f)), low);
}

/* 2^r - 1 for |r| <= 1/2. */
FB_INLINE fb_floats fb_exp2m1_reduced(fb_floats r) {
    return r * FB_POLY6(r, 0.6931472f, 0.24022648f, 0.055503596f, 0.0096185f, 0.0013390976f, 1.5328944e-4f);
}

#if defined(__AVX512F__) && FB_WIDTH == 16
/* One instruction scales by any power of two. Lanes that come to 0 skip it, for underflow is slow. */
FB_INLINE fb_floats fb_exp(fb_floats x) {
    x = FB_AT_MOST(x, 89.0f);
    fb_floats n = FB_FMA(x, FB_LOG2E, FB_ROUNDER) - FB_ROUNDER;
    fb_floats r = FB_FMA(n, 1.9046542e-9f, FB_FMA(n, -FB_LN2, x)), square = r * r;
    fb_floats curve = FB_POLY5(r, 0.49999997f, 0.16666546f, 0.041667435f, 0.008366259f, 0.0013870646f);
    return __builtin_ia32_scalefps512_mask(FB_FMA(square, curve, r + 1.0f), n, (fb_floats)0.0f, FB_ANY(~(x < -104.0f)), 4);
}
#else
FB_INLINE fb_floats fb_exp(fb_floats x) {
    x = FB_AT_MOST(x, 89.0f);
    x = FB_AT_LEAST(x, -104.6f);
    fb_floats rounded = FB_FMA(x, FB_LOG2E, FB_SCALE_ROUNDER), n = rounded - FB_SCALE_ROUNDER;
    fb_floats r = FB_FMA(n, 1.9046542e-9f, FB_FMA(n, -FB_LN2, x));
    return fb_scale(fb_expm1_reduced(r), rounded, x);
}
#endif

FB_INLINE fb_floats fb_exp2(fb_floats x) {
    x = FB_AT_MOST(x, 129.0f);
    x = FB_AT_LEAST(x, -151.0f);
    fb_floats rounded = x + FB_SCALE_ROUNDER;
    return fb_scale(fb_exp2m1_reduced(x - (rounded - FB_SCALE_ROUNDER)), rounded, x);
}

/* e^x - 1 for |x| <= 20. The second word of ln 2 is left out: tanh and erf are flat where it would count. */
FB_INLINE fb_floats fb_expm1_bounded(fb_floats x) {
    fb_floats rounded = FB_FMA(x, FB_LOG2E, FB_ROUNDER + 127), power = FB_FROM_BITS(FB_BITS(rounded) << 23);
    return FB_FMA(fb_expm1_reduced(FB_FMA(rounded - (FB_ROUNDER + 127), -FB_LN2, x)), power, power - 1.0f);
}

/* Beyond these bounds the 1 is all that is left, or is lost. */
FB_INLINE fb_floats fb_expm1(fb_floats x) {
    fb_floats bounded = FB_AT_MOST(x, 20.0f);
    bounded = FB_AT_LEAST(bounded, -20.0f);
    fb_floats rounded = FB_FMA(bounded, FB_LOG2E, FB_ROUNDER + 127), n = rounded - (FB_ROUNDER + 127);
    fb_floats power = FB_FROM_BITS(FB_BITS(rounded) << 23), r = FB_FMA(n, 1.9046542e-9f, FB_FMA(n, -FB_LN2, bounded));
    fb_floats result = x == 0.0f ? x : FB_FMA(fb_expm1_reduced(r), power, power - 1.0f);
    return FB_RARELY(x > 20.0f) ? (x > 20.0f ? fb_exp(x) : result) : result;
}

FB_INLINE fb_floats fb_tanh(fb_floats x) {
    fb_floats size = fabs(x), grown = fb_expm1_bounded(2.0f * FB_AT_MOST(size, 10.0f));
    return FB_FLIP(grown / (grown + 2.0f), FB_SIGN(x));
}

/* The polynomial is ln(erfc x) / x on [0, 4]. */
FB_INLINE fb_floats fb_erf(fb_floats x) {
    fb_floats size = FB_AT_MOST(fabs(x), 4.0f);
    fb_floats rate = FB_POLY8(size, -1.1283792f, -0.6366152f, -0.10282846f, 0.019376688f,
                              -3.033279e-4f, -0.0011666268f, 3.45657e-4f, -3.5153767e-5f);
    return FB_FLIP(fabs(fb_expm1_bounded(size * rate)), FB_SIGN(x));
}

/* ---- Logarithms and powers ---- */

#define FB_ROOT_HALF_BITS 0x3f3504f3u
#define FB_NOT_POSITIVE_NORMAL(x) (FB_VECTOR(as_int)(FB_BITS(x) + 0x00800000u) < 0x01000000)
#define FB_EXPONENT(offset_bits) FB_CONVERT(fb_floats, FB_VECTOR(as_int)(offset_bits) >> 23)

/* x = (1 + fraction) 2^exponent, with 1 + fraction in [sqrt(1/2), sqrt(2)). Where the logarithm is not finite,
 * the exponent is that logarithm. */
typedef struct {
    fb_floats fraction, exponent;
} fb_split_floats;

#if defined(__AVX512F__) && FB_WIDTH == 16
/* Two instructions take any float apart. A negative one has NaN for a mantissa. */
FB_INLINE fb_split_floats fb_split(fb_floats x) {
    fb_floats mantissa = __builtin_ia32_getmantps512_mask(x, 8, x, 0xffff, 4);
    fb_floats exponent = __builtin_ia32_getexpps512_mask(x, x, 0xffff, 4);
    fb_ints is_high = mantissa >= FB_FROM_BITS((fb_uints)(FB_ROOT_HALF_BITS + (1 << 23)));
    return (fb_split_floats){is_high ? FB_FMA(mantissa, 0.5f, -1.0f) : mantissa - 1.0f, is_high ? exponent + 1.0f : exponent};
}
#else
FB_INLINE fb_split_floats fb_split(fb_floats x) {
    fb_uints offset_bits = FB_BITS(x) - FB_ROOT_HALF_BITS;
    fb_floats exponent = FB_EXPONENT(offset_bits);
    if (FB_RARELY(FB_NOT_POSITIVE_NORMAL(x))) {
        offset_bits = x < FLT_MIN ? FB_BITS(x * 0x1p24f) - (FB_ROOT_HALF_BITS + (24 << 23)) : offset_bits;
        exponent = x < INFINITY ? FB_EXPONENT(offset_bits) : x;
        exponent = x == 0.0f ? (fb_floats)(-INFINITY) : x < 0.0f ? (fb_floats)NAN : exponent;
    }
    return (fb_split_floats){FB_FROM_BITS((offset_bits & 0x007fffffu) + FB_ROOT_HALF_BITS) - 1.0f, exponent};
}
#endif

/* (ln(1 + f) - f) / f^2 for a fraction of fb_split. */
FB_INLINE fb_floats fb_log_curve(fb_floats f) {
    return FB_POLY8(f, -0.4999999f, 0.33333948f, -0.25001785f, 0.19962156f,
                    -0.16570027f, 0.1491678f, -0.1430991f, 0.08740542f);
}

FB_INLINE fb_floats fb_log(fb_floats x) {
    fb_split_floats split = fb_split(x);
    fb_floats f = split.fraction;
    return FB_FMA(split.exponent, FB_LN2, FB_FMA(f * f, fb_log_curve(f), f));
}

FB_INLINE fb_floats fb_log2(fb_floats x) {
    fb_split_floats split = fb_split(x);
    fb_floats f = split.fraction;
    return FB_FMA(f, FB_LOG2E, f * f * FB_LOG2E * fb_log_curve(f)) + split.exponent;
}

/* log10(2) in two words makes the powers of ten exact. Both are positive, for an infinite exponent. */
FB_INLINE fb_floats fb_log10(fb_floats x) {
    fb_split_floats split = fb_split(x);
    fb_floats f = split.fraction;
    fb_floats small = FB_FMA(f * f * 0.4342945f, fb_log_curve(f), split.exponent * 1.5481334e-8f);
    return FB_FMA(split.exponent, 0.30102998f, FB_FMA(f, 0.4342945f, small));
}

/* C's rules for x^y, given |x|^y where both are finite and x is not 0. */
FB_INLINE fb_floats fb_pow_special(fb_floats x, fb_floats y, fb_floats power) {
    fb_floats size = fabs(x);
    fb_ints at_limit = (size == 0.0f) | (size == INFINITY), endless = fabs(y) == INFINITY;
    fb_ints whole = fb_trunc(y) == y, odd = whole & (fb_trunc(0.5f * y) * 2.0f != y);
    power = at_limit | endless ? ((size < 1.0f) ^ (y < 0.0f) ? (fb_floats)0.0f : (fb_floats)INFINITY) : power;
    power = odd ? FB_FLIP(power, FB_SIGN(x)) : power;
    power = (x != x) | (y != y) | ((x < 0.0f) & ~whole & ~at_limit) ? (fb_floats)NAN : power;
    return (y == 0.0f) | (x == 1.0f) | ((size == 1.0f) & endless) ? (fb_floats)1.0f : power;
}

/* 2^(y log2 x). The product magnifies the logarithm's error up to 150 times, so that is kept in two words:
 * log2(1 + f) = 2 log2(e) atanh(s), with s = f / (2 + f). */
FB_INLINE fb_floats fb_pow(fb_floats x, fb_floats y) {
    fb_split_floats split = fb_split(fabs(x));
    fb_floats f = split.fraction, inverse = 1.0f / (f + 2.0f), s = f * inverse, square = s * s;
    fb_floats s_low = FB_FMA(-s, f, FB_FMA(s, -2.0f, f)) * inverse;
    fb_floats high = FB_FMA(s, 2 * FB_LOG2E, split.exponent), low = FB_FMA(s, 2 * FB_LOG2E, split.exponent - high);
    low = FB_FMA(s_low, FB_POLY2(square, 2 * FB_LOG2E, 2 * FB_LOG2E), low);
    low = FB_FMA(s, FB_FMA(square, FB_POLY3(square, 0.96179825f, 0.5767564f, 0.43090573f), 3.851926e-8f), low);

    fb_floats product = y * (high + low);
    product = FB_AT_MOST(product, 129.0f);
    product = FB_AT_LEAST(product, -151.0f);
    fb_floats rounded = product + FB_SCALE_ROUNDER;
    fb_floats r = FB_FMA(y, low, FB_FMA(y, high, FB_SCALE_ROUNDER - rounded));
    r = FB_AT_MOST(r, 1.0f);
    fb_floats power = fb_scale(fb_exp2m1_reduced(FB_AT_LEAST(r, -1.0f)), rounded, product);
    if (FB_RARELY(FB_NOT_POSITIVE_NORMAL(x) | ~(fabs(y) < INFINITY)))
        power = fb_pow_special(x, y, power);
    return power;
}

#ifndef FB_NARROW_DIVIDER
/* The divider works on these while the multipliers do the rest. */
FB_INLINE fb_floats fb_rsqrt(fb_floats x) {
    return 1.0f / sqrt(x);
}
#else
/* A root and a division would queue for the one divider. Halving the bits guesses within 3.5%, a step of Newton's
 * comes within 0.2%, and one of third order does the rest. */
FB_INLINE fb_floats fb_rsqrt(fb_floats x) {
    fb_floats y = FB_FROM_BITS(0x5f376000u - (FB_BITS(x) >> 1));
    y *= FB_FMA(x * y, -0.5f * y, 1.5f);
    fb_floats miss = FB_FMA(-(x * y), y, 1.0f);
    y = FB_FMA(y * miss, FB_POLY2(miss, 0.5f, 0.375f), y);
    return FB_RARELY(FB_NOT_POSITIVE_NORMAL(x)) ? (FB_NOT_POSITIVE_NORMAL(x) ? 1.0f / sqrt(x) : y) : y;
}
#endif

/* Magnitudes compare as integers, with NaN above infinity. A power of two keeps the squares in range. */
FB_INLINE fb_floats fb_hypot(fb_floats x, fb_floats y) {
    fb_uints a = FB_BITS(fabs(x)), b = FB_BITS(fabs(y)), larger = a > b ? a : b, smaller = a > b ? b : a;
    fb_uints unit = (larger & 0x7e000000u) | 0x00800000u;
    fb_floats shrink = FB_FROM_BITS(0x7f000000u - unit);
    fb_floats u = FB_FROM_BITS(larger) * shrink, v = FB_FROM_BITS(smaller) * shrink;
    return smaller == 0x7f800000u ? (fb_floats)INFINITY : sqrt(FB_FMA(u, u, v * v)) * FB_FROM_BITS(unit);
}

/* ---- Angles ---- */

/* Up to here, three words of pi / 2 reduce an angle accurately. */
#define FB_HUGE_ANGLE 0x1p18f
#define FB_HALF_PI_EXCESS 4.371139e-8f

/* Payne and Hanek's reduction: only 96 bits of 2 / pi affect its product with a given float, modulo 4. */
static __attribute__((noinline)) void fb_reduce_huge_angles(const float *sizes, float *r, uint *quarters) {
    const uint two_over_pi[] = {0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
#pragma nounroll
    for (int lane = 0; lane < FB_WIDTH; lane++) {
        if (!(sizes[lane] > FB_HUGE_ANGLE && sizes[lane] < INFINITY))
            continue;
        uint bits = as_uint(sizes[lane]), first = (bits >> 23) - 120;
        ulong digits = (bits & 0x007fffffu) | 0x00800000u, part[3];
        for (int i = 0; i < 3; i++) {
            ulong words = (ulong)two_over_pi[first / 32 + i] << 32 | two_over_pi[first / 32 + i + 1];
            part[i] = digits * (words << first % 32 >> 32);
        }
        ulong product = (part[0] << 32) + part[1] + (part[2] >> 32); /* With 62 bits of fraction. */
        quarters[lane] = (product + (1ul << 61)) >> 62;
        long rest = product - ((ulong)quarters[lane] << 62);
        float high = rest, low = rest - (long)high;
        r[lane] = fma(high, M_PI_2_F, low * M_PI_2_F - high * FB_HALF_PI_EXCESS) * 0x1p-62f;
    }
}

/* |x| = r + quarters pi / 2, with the sine and cosine of r. Only the low bits of `quarters` count. */
typedef struct {
    fb_floats sine, cosine;
    fb_uints quarters;
} fb_angles;

FB_INLINE fb_angles fb_reduce_angle(fb_floats x) {
    fb_floats size = fabs(x), rounded = FB_FMA(size, M_2_PI_F, FB_ROUNDER), n = rounded - FB_ROUNDER;
    fb_floats r = FB_FMA(n, 1.7151245e-15f, FB_FMA(n, FB_HALF_PI_EXCESS, FB_FMA(n, -M_PI_2_F, size)));
    fb_uints quarters = FB_BITS(rounded);
    if (FB_RARELY(size > FB_HUGE_ANGLE)) {
        /* Copies, so that the common path stays in registers. */
        union { fb_floats all; float lane[FB_WIDTH]; } sizes = {size}, reduced = {r};
        union { fb_uints all; uint lane[FB_WIDTH]; } turned = {quarters};
        fb_reduce_huge_angles(sizes.lane, reduced.lane, turned.lane);
        r = reduced.all;
        quarters = turned.all;
    }
    fb_floats square = r * r;
    fb_floats sine = FB_FMA(r * square, FB_POLY3(square, -0.16666652f, 0.008332011f, -1.9495051e-4f), r);
    fb_floats curve = FB_POLY4(square, -0.5f, 0.04166664f, -0.0013887126f, 2.4411222e-5f);
    return (fb_angles){sine, FB_FMA(square, curve, 1.0f), quarters};
}

FB_INLINE fb_floats fb_turned_sine(fb_angles angle, uint more_quarters) {
    fb_uints quarters = angle.quarters + more_quarters;
    return FB_FLIP(FB_IS_NEGATIVE(quarters << 31) ? angle.cosine : angle.sine, FB_SIGN(quarters << 30));
}

FB_INLINE fb_floats fb_sin(fb_floats x) {
    return FB_FLIP(fb_turned_sine(fb_reduce_angle(x), 0), FB_SIGN(x));
}

FB_INLINE fb_floats fb_cos(fb_floats x) {
    return fb_turned_sine(fb_reduce_angle(x), 1);
}

FB_INLINE fb_floats fb_tan(fb_floats x) {
    fb_angles angle = fb_reduce_angle(x);
    return FB_FLIP(fb_turned_sine(angle, 0) / fb_turned_sine(angle, 1), FB_SIGN(x));
}

/* atan(t) for t in [0, 1], or atan(1 / t) where `steep`. */
FB_INLINE fb_floats fb_atan_reduced(fb_floats t, fb_ints steep) {
    fb_floats square = t * t;
    fb_floats curve = FB_POLY8(square, -0.33333153f, 0.19993769f, -0.14211024f, 0.10665893f,
                               -0.075519934f, 0.043209426f, -0.01636652f, 0.0029203598f);
    fb_floats angle = FB_FMA(t * square, curve, t);
    return steep ? M_PI_2_F - angle : angle;
}

FB_INLINE fb_floats fb_atan(fb_floats x) {
    fb_floats size = fabs(x);
    fb_ints steep = size > 1.0f;
    return FB_FLIP(fb_atan_reduced(steep ? 1.0f / size : size, steep), FB_SIGN(x));
}

FB_INLINE fb_floats fb_atan2(fb_floats y, fb_floats x) {
    fb_floats rise = fabs(y), run = fabs(x);
    fb_ints steep = rise > run;
    fb_floats t = (steep ? run : rise) / (steep ? rise : run);
    /* Two zeros or two infinities have no quotient. */
    t = rise == run ? (run == 0.0f ? (fb_floats)0.0f : (fb_floats)1.0f) : t;
    fb_floats angle = fb_atan_reduced(t, steep);
    return FB_FLIP(FB_IS_NEGATIVE(x) ? M_PI_F - angle : angle, FB_SIGN(y));
}
#endif

/* What rounding took from 1 + x comes back through the logarithm's slope. */
FB_INLINE fb_floats fb_log1p(fb_floats x) {
    fb_floats sum = x + 1.0f, logarithm = fb_log(sum);
    return sum == 1.0f ? x : (sum > 0.0f) & (sum < 0x1p24f) ? logarithm + (x - (sum - 1.0f)) / sum : logarithm;
}
