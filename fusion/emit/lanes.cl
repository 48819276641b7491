/* Vectors of FB_WIDTH lanes, for the CPU schedule. A mask is a vector of ints, each -1 or 0. Compiler
 * extensions are used only where they exist; the plain OpenCL C beside them means the same. */
#define FB_JOIN_NOW(a, b) a##b
#define FB_JOIN(a, b) FB_JOIN_NOW(a, b)
#define FB_VECTOR(scalar) FB_JOIN(scalar, FB_WIDTH)

#if FB_WIDTH == 4
#define FB_EACH_LANE(g, p, i) g(p, i, 0, 0), g(p, i, 1, 1), g(p, i, 2, 2), g(p, i, 3, 3)
#elif FB_WIDTH == 8
#define FB_EACH_LANE(g, p, i) \
    g(p, i, 0, 0), g(p, i, 1, 1), g(p, i, 2, 2), g(p, i, 3, 3), g(p, i, 4, 4), g(p, i, 5, 5), g(p, i, 6, 6), g(p, i, 7, 7)
#else
#define FB_EACH_LANE(g, p, i) \
    g(p, i, 0, 0), g(p, i, 1, 1), g(p, i, 2, 2), g(p, i, 3, 3), g(p, i, 4, 4), g(p, i, 5, 5), g(p, i, 6, 6), g(p, i, 7, 7), \
    g(p, i, 8, 8), g(p, i, 9, 9), g(p, i, a, 10), g(p, i, b, 11), g(p, i, c, 12), g(p, i, d, 13), g(p, i, e, 14), g(p, i, f, 15)
#endif

/* A kernel's body is compiled once, however many callers it has. Unless told, Clang would split its widest vectors. */
#if defined(__clang__) && defined(__AVX512F__)
#define FB_BODY __attribute__((noinline, min_vector_width(512)))
#else
#define FB_BODY __attribute__((noinline))
#endif

#define FB_LANE_NUMBER(first, unused, digit, number) first + number
#define FB_LANES(type, first) ((type)(FB_EACH_LANE(FB_LANE_NUMBER, first, 0)))
#define FB_LANE_ELEMENT(array, positions, digit, number) array[positions.s##digit]
#define FB_GATHER(type, array, positions) ((type)(FB_EACH_LANE(FB_LANE_ELEMENT, array, positions)))

#define FB_SCATTER(scalar, array, positions, values, mask) \
    { \
        union { FB_VECTOR(int) all; int lane[FB_WIDTH]; } at = {positions}, on = {mask}; \
        union { FB_VECTOR(scalar) all; scalar lane[FB_WIDTH]; } own = {values}; \
        for (int lane = 0; lane < FB_WIDTH; lane++) \
            if (on.lane[lane]) \
                (array)[at.lane[lane]] = own.lane[lane]; \
    }

#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FB_LOOSE(scalar) \
    typedef FB_VECTOR(scalar) __attribute__((aligned(1))) FB_JOIN(fb_loose_, FB_VECTOR(scalar));
FB_LOOSE(char) FB_LOOSE(uchar) FB_LOOSE(short) FB_LOOSE(ushort) FB_LOOSE(int) FB_LOOSE(uint)
FB_LOOSE(long) FB_LOOSE(ulong) FB_LOOSE(float)
#ifdef cl_khr_fp64
FB_LOOSE(double)
#endif
#define FB_MOSTLY(condition) __builtin_expect(condition, 1)
#define FB_CONVERT(type, vector) __builtin_convertvector(vector, type)
#define FB_PREFETCH(pointer, cache_level) __builtin_prefetch((const void *)(size_t)(pointer), 0, 4 - cache_level)
#define FB_LOAD(type, space, pointer) (*(space const fb_loose_##type *)(pointer))
#define FB_STORE(type, space, pointer, vector) *(space fb_loose_##type *)(pointer) = vector
typedef uint4 __attribute__((aligned(1))) fb_cell;
#define FB_LOAD_CELL(space, pointer) (*(space const fb_cell *)(pointer))
#define FB_LOAD_WORDS(space, pointer) FB_LOAD(uint16, space, pointer)
#define FB_STORE_AS(type, space, pointer, vector) \
    { typedef type __attribute__((aligned(1), may_alias)) loose; *(space loose *)(pointer) = vector; }
#define FB_SHUFFLE(indices, first, second, ...) __builtin_shufflevector(first, second, __VA_ARGS__)
typedef uchar fb_bytes __attribute__((vector_size(4 * FB_WIDTH)));
#define FB_PICK_BYTES(words, ...) FB_VECTOR(as_uint)(__builtin_shufflevector((fb_bytes)(words), (fb_bytes)((words) & 0), __VA_ARGS__))
#define FB_STREAM(type, space, pointer, vector) __builtin_nontemporal_store(vector, (space type *)(pointer))
/* The compiler would merge the last stores of two arms into one that goes through the cache. */
#define FB_AFTER_STREAMS __asm__ volatile("");
#else
#define FB_MOSTLY(condition) (condition)
#define FB_CONVERT(type, vector) FB_JOIN(convert_, type)(vector)
#define FB_LOAD(type, space, pointer) FB_VECTOR(vload)(0, pointer)
#define FB_STORE(type, space, pointer, vector) FB_VECTOR(vstore)(vector, 0, pointer)
#define FB_LOAD_CELL(space, pointer) as_uint4(vload16(0, (space const uchar *)(pointer)))
#define FB_LOAD_WORDS(space, pointer) \
    (uint16)(FB_LOAD_CELL(space, pointer), FB_LOAD_CELL(space, (space const uchar *)(pointer) + 16), \
             FB_LOAD_CELL(space, (space const uchar *)(pointer) + 32), FB_LOAD_CELL(space, (space const uchar *)(pointer) + 48))
#define FB_STORE_AS(type, space, pointer, vector) \
    { \
        union { type all; uchar byte[sizeof(type)]; } own = {vector}; \
        for (int at = 0; at < (int)sizeof(type); at++) \
            ((space uchar *)(pointer))[at] = own.byte[at]; \
    }
/* Each 16 bytes are picked as the first 16 are, and a pick past those gives 0. */
FB_FUNCTION FB_VECTOR(uint) fb_pick_bytes(FB_VECTOR(uint) words, uchar16 picks) {
    union { FB_VECTOR(uint) all; uchar16 cell[FB_WIDTH / 4]; } own = {words};
    for (int at = 0; at < FB_WIDTH / 4; at++)
        own.cell[at] = shuffle2(own.cell[at], (uchar16)0, min(picks, (uchar16)16));
    return own.all;
}
#define FB_FIRST_PICKS(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) (uchar16)(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#define FB_PICK_BYTES(words, ...) fb_pick_bytes(words, FB_FIRST_PICKS(__VA_ARGS__, 0))
#define FB_SHUFFLE(indices, first, second, ...) shuffle2(first, second, (indices)(__VA_ARGS__))
#define FB_STREAM FB_STORE_AS
#define FB_AFTER_STREAMS
#define FB_PREFETCH(pointer, cache_level)
#endif

/* AVX-512 can narrow and store in one instruction, which the compiler prefers, though it goes through the cache. */
#if defined(__clang__) && defined(__AVX512F__)
#define FB_STREAM_NARROW(type, space, pointer, vector) \
    { type narrowed = vector; __asm__("" : "+x"(narrowed)); FB_STREAM(type, space, pointer, narrowed); }
#else
#define FB_STREAM_NARROW FB_STREAM
#endif

/* Makes the compiler keep nothing in a vector register across this place. */
#define FB_LOW_REGISTERS \
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#define FB_HIGH_REGISTERS \
    "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31"
#if defined(__clang__) && defined(__AVX512F__)
#define FB_VACATE_REGISTERS __asm__ volatile("" ::: FB_LOW_REGISTERS, FB_HIGH_REGISTERS);
#elif defined(__clang__) && defined(__x86_64__)
#define FB_VACATE_REGISTERS __asm__ volatile("" ::: FB_LOW_REGISTERS);
#else
#define FB_VACATE_REGISTERS
#endif

/* If only the upper half of a vector is used, the compiler may take the lower from any register. A loop's step then
 * waits for whatever the last step puts there. */
#if defined(__clang__) && defined(__AVX2__) && FB_WIDTH == 8
#define FB_IN_ALL_LANES(type, vector) ({ type whole = vector; __asm__("" : "+x"(whole)); whole; })
#else
#define FB_IN_ALL_LANES(type, vector) (vector)
#endif

/* Consecutive elements in the lanes of a mask. `positions` are theirs, and 0 in the other lanes. */
#define FB_LOAD_SOME(bytes, ...) FB_LOAD_SOME_##bytes(__VA_ARGS__)
#define FB_STORE_SOME(bytes, ...) FB_STORE_SOME_##bytes(__VA_ARGS__)
#define FB_LOAD_EACH(type, array, pointer, positions, mask) FB_GATHER(type, array, positions)
#define FB_STORE_EACH(scalar, array, pointer, positions, values, mask) FB_SCATTER(scalar, array, positions, values, mask)
#define FB_PLAIN(type, pointer) ((type *)(size_t)(pointer))

#if defined(__clang__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__) && FB_WIDTH == 16
#define FB_ANY(mask) __builtin_ia32_cvtd2mask512(mask)
#define FB_VOTES(mask) __builtin_popcount(FB_ANY(mask))
/* The lanes that are dropped may lie outside the array, but they share a cache line with one that is kept. */
#define FB_LOAD_SHIFTED(type, space, first, second, shift) \
    as_##type(__builtin_ia32_alignd512(FB_LOAD(int16, space, second), FB_LOAD(int16, space, first), shift))
/* The compiler would take three instructions, to make ones of the mask and add them. */
#define FB_INCREMENT_SOME(type, counts, mask) \
    ({ type sum = counts; __asm__("vpsubd %2, %0, %0 %{%1%}" : "+v"(sum) : "Yk"(FB_ANY(mask)), "v"((int16)-1)); sum; })
#define FB_GATHER_WORDS(type, array, positions) \
    as_##type(__builtin_ia32_gathersiv16si((int16)0, FB_PLAIN(void, array), positions, 0xffff, 4))
#define FB_LOAD_MASKED(kind, like, type, pointer, mask) \
    as_##type(__builtin_ia32_loaddqu##kind##_mask(FB_PLAIN(void, pointer), (like##16)0, FB_ANY(mask)))
#define FB_STORE_MASKED(kind, like, pointer, values, mask) \
    __builtin_ia32_storedqu##kind##_mask(FB_PLAIN(void, pointer), as_##like##16(values), FB_ANY(mask))
#define FB_LOAD_SOME_1(type, array, pointer, positions, mask) FB_LOAD_MASKED(qi128, char, type, pointer, mask)
#define FB_LOAD_SOME_2(type, array, pointer, positions, mask) FB_LOAD_MASKED(hi256, short, type, pointer, mask)
#define FB_LOAD_SOME_4(type, array, pointer, positions, mask) FB_LOAD_MASKED(si512, int, type, pointer, mask)
/* The compiler would shift a whole mask by way of the stack, and wait for that store. */
#define FB_LOWER_HALF(mask) __builtin_ia32_cvtd2mask256((mask).lo)
#define FB_UPPER_HALF(mask) __builtin_ia32_cvtd2mask256((mask).hi)
#define FB_LOAD_HALF(pointer, bits) as_long8(__builtin_ia32_loaddqudi512_mask(FB_PLAIN(void, pointer), (long8)0, bits))
#define FB_LOAD_SOME_8(type, array, pointer, positions, mask) \
    as_##type((long16)(FB_LOAD_HALF(pointer, FB_LOWER_HALF(mask)), FB_LOAD_HALF(pointer + 8, FB_UPPER_HALF(mask))))
#define FB_STORE_SOME_1(scalar, array, pointer, positions, values, mask) FB_STORE_MASKED(qi128, char, pointer, values, mask)
#define FB_STORE_SOME_2(scalar, array, pointer, positions, values, mask) FB_STORE_MASKED(hi256, short, pointer, values, mask)
#define FB_STORE_SOME_4(scalar, array, pointer, positions, values, mask) FB_STORE_MASKED(si512, int, pointer, values, mask)
#define FB_STORE_SOME_8(scalar, array, pointer, positions, values, mask) \
    __builtin_ia32_storedqudi512_mask(FB_PLAIN(void, pointer), as_long16(values).lo, FB_LOWER_HALF(mask)); \
    __builtin_ia32_storedqudi512_mask(FB_PLAIN(void, pointer + 8), as_long16(values).hi, FB_UPPER_HALF(mask))
#else
#define FB_LOAD_SHIFTED(type, space, first, second, shift) FB_LOAD(type, space, first + shift)
#define FB_INCREMENT_SOME(type, counts, mask) as_##type(FB_VECTOR(as_uint)(counts) - FB_VECTOR(as_uint)(mask))
#define FB_GATHER_WORDS FB_GATHER
#if defined(__clang__) && defined(__AVX2__) && FB_WIDTH == 8
typedef int fb_native_int __attribute__((vector_size(32)));
#define FB_ANY(mask) __builtin_ia32_movmskps256(as_float8(mask))
#define FB_VOTES(mask) __builtin_popcount(FB_ANY(mask))
#define FB_LOAD_SOME_4(type, array, pointer, positions, mask) \
    as_##type(__builtin_ia32_maskloadd256(FB_PLAIN(const fb_native_int, pointer), mask))
/* A masked store is slow on some processors, and a border's vectors are mostly whole or empty. */
#define FB_STORE_SOME_4(scalar, array, pointer, positions, values, mask) \
    if (FB_ANY(mask) == 0xff) \
        *FB_PLAIN(fb_loose_int8, pointer) = as_int8(values); \
    else if (FB_ANY(mask)) \
        __builtin_ia32_maskstored256(FB_PLAIN(fb_native_int, pointer), mask, as_int8(values))
/* Other sizes have no quick masks. Idle lanes may load whatever shares a page with an active one. */
#define FB_FOR_LANES(lane, mask) for (int left = FB_ANY(mask), lane; left && (lane = __builtin_ctz(left), 1); left &= left - 1)
#define FB_LOAD_UNMASKED(type, array, pointer, positions, mask) \
    ({ \
        type loaded = 0; \
        if (FB_MOSTLY(FB_ANY(mask) && (size_t)(pointer) % 4096 <= 4096 - sizeof(type))) \
            loaded = *FB_PLAIN(const fb_loose_##type, pointer); \
        else \
            FB_FOR_LANES(lane, mask) loaded[lane] = (pointer)[lane]; \
        loaded; \
    })
#define FB_STORE_UNMASKED(scalar, array, pointer, positions, values, mask) \
    if (FB_ANY(mask) == 0xff) { \
        *FB_PLAIN(fb_loose_##scalar##8, pointer) = values; \
    } else { \
        union { scalar##8 all; scalar lane[8]; } own = {values}; \
        FB_FOR_LANES(lane, mask) (pointer)[lane] = own.lane[lane]; \
    }
#else
#define FB_LOAD_UNMASKED FB_LOAD_EACH
#define FB_STORE_UNMASKED FB_STORE_EACH
#if defined(__clang__) && __clang_major__ >= 14 && (defined(__x86_64__) || defined(__aarch64__))
#define FB_ANY(mask) (__builtin_reduce_or(mask) < 0)
#else
#define FB_ANY(mask) any(mask)
#endif
int fb_votes(FB_VECTOR(int) mask) {
    union { FB_VECTOR(int) all; int lane[FB_WIDTH]; } on = {mask};
    int count = 0;
    for (int lane = 0; lane < FB_WIDTH; lane++)
        count -= on.lane[lane];
    return count;
}
#define FB_VOTES fb_votes
#define FB_LOAD_SOME_4 FB_LOAD_EACH
#define FB_STORE_SOME_4 FB_STORE_EACH
#endif
#define FB_LOAD_SOME_1 FB_LOAD_UNMASKED
#define FB_LOAD_SOME_2 FB_LOAD_UNMASKED
#define FB_LOAD_SOME_8 FB_LOAD_UNMASKED
#define FB_STORE_SOME_1 FB_STORE_UNMASKED
#define FB_STORE_SOME_2 FB_STORE_UNMASKED
#define FB_STORE_SOME_8 FB_STORE_UNMASKED
#endif

/* The lanes of a mask, moved to the front in their order. What follows them is undefined. */
#if defined(__clang__) && defined(__AVX512F__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__) && FB_WIDTH == 16
#define FB_PACK_4(type, values, mask) as_##type(__builtin_ia32_compresssi512_mask(as_int16(values), as_int16(values), FB_ANY(mask)))
#elif defined(__clang__) && defined(__AVX2__) && FB_WIDTH == 8
/* For each mask, its lanes' numbers in four bits each. FB_ORDERS_n lists the masks of the lanes up to n. */
#define FB_ORDERS_0(later) later, (later) << 4
#define FB_ORDERS_1(later) FB_ORDERS_0(later), FB_ORDERS_0((later) << 4 | 1)
#define FB_ORDERS_2(later) FB_ORDERS_1(later), FB_ORDERS_1((later) << 4 | 2)
#define FB_ORDERS_3(later) FB_ORDERS_2(later), FB_ORDERS_2((later) << 4 | 3)
#define FB_ORDERS_4(later) FB_ORDERS_3(later), FB_ORDERS_3((later) << 4 | 4)
#define FB_ORDERS_5(later) FB_ORDERS_4(later), FB_ORDERS_4((later) << 4 | 5)
#define FB_ORDERS_6(later) FB_ORDERS_5(later), FB_ORDERS_5((later) << 4 | 6)
__constant int fb_pack_orders[256] = {FB_ORDERS_6(0), FB_ORDERS_6(7)};
#define FB_PACK_4(type, values, mask) \
    as_##type(__builtin_ia32_permvarsi256(as_int8(values), (int8)fb_pack_orders[FB_ANY(mask)] >> 4 * FB_LANES(int8, 0)))
#else
FB_FUNCTION FB_VECTOR(int) fb_pack_lanes(FB_VECTOR(int) values, FB_VECTOR(int) mask) {
    union { FB_VECTOR(int) all; int lane[FB_WIDTH]; } own = {values}, on = {mask}, packed = {values};
    for (int lane = 0, count = 0; lane < FB_WIDTH; count -= on.lane[lane++])
        packed.lane[count] = own.lane[lane];
    return packed.all;
}
#define FB_PACK_4(type, values, mask) as_##type(fb_pack_lanes(FB_AS(int, values), mask))
#endif
#define FB_PACK_AS(type, values, mask) FB_PACK_4(type, values, mask)
#define FB_PACK_HALF(values, shift, mask) \
    (FB_CONVERT(FB_VECTOR(ulong), FB_PACK_AS(FB_VECTOR(uint), FB_CONVERT(FB_VECTOR(uint), FB_AS(ulong, values) >> shift), mask)) << shift)
#define FB_PACK_8(type, values, mask) as_##type(FB_PACK_HALF(values, 0, mask) | FB_PACK_HALF(values, 32, mask))

/* Lanes of 32 bits from two vectors, each of which starts at most `lead` before some lane's position, which may be any int. A lane takes the
 * first vector's unless its offset from that one's start is far. */
#define FB_NEARBY_START(position, lead, latest) (position <= lead ? 0 : position < latest + lead ? position - lead : latest)
#define FB_IS_FAR(offsets) (offsets >= (uint)FB_WIDTH)
#if defined(__clang__) && defined(__AVX512F__) && FB_WIDTH == 16
#define FB_PERMUTE(vector, offsets) as_int16(__builtin_ia32_permvarsi512(as_int16(vector), as_int16(offsets)))
#elif defined(__clang__) && defined(__AVX2__) && FB_WIDTH == 8
#define FB_PERMUTE(vector, offsets) as_int8(__builtin_ia32_permvarsi256(as_int8(vector), as_int8(offsets)))
#else
#define FB_PERMUTE(vector, offsets) shuffle(FB_AS(int, vector), offsets)
#endif
#if defined(__clang__) && defined(__AVX512F__) && FB_WIDTH == 16
#define FB_PERMUTE_TWO(first, second, offsets) as_int16(__builtin_ia32_vpermi2vard512(first, as_int16(offsets), second))
#else
#define FB_PERMUTE_TWO(first, second, offsets) \
    ((offsets & (uint)FB_WIDTH) != 0u ? FB_PERMUTE(second, offsets) : FB_PERMUTE(first, offsets))
#endif
#define FB_PICK_NEARBY(type, first, in_first, second, in_second) \
    as_##type(FB_IS_FAR(in_first) ? FB_PERMUTE(second, in_second) : FB_PERMUTE(first, in_first))

/* With a NaN, these give `b`. The compiler would at times move other arithmetic into the choice. */
#define FB_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define FB_GREATER(a, b) ((a) > (b) ? (a) : (b))
#if defined(__clang__) && defined(__AVX512F__) && FB_WIDTH == 16
#define FB_LESSER_FLOAT(a, b) as_float16(__builtin_ia32_minps512(a, b, 4))
#define FB_GREATER_FLOAT(a, b) as_float16(__builtin_ia32_maxps512(a, b, 4))
#elif defined(__clang__) && defined(__AVX__) && FB_WIDTH == 8
#define FB_LESSER_FLOAT(a, b) as_float8(__builtin_ia32_minps256(a, b))
#define FB_GREATER_FLOAT(a, b) as_float8(__builtin_ia32_maxps256(a, b))
#else
#define FB_LESSER_FLOAT FB_LESSER
#define FB_GREATER_FLOAT FB_GREATER
#endif

/* LLVM 15 moves a shuffle of two quotients to their operands. A lane that nothing uses then has an undefined divisor,
 * which spoils all lanes. So it must not see where a quotient of so many bytes comes from. */
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FB_HIDDEN(place, type, vector) ({ type hidden = vector; __asm__("" : place(hidden)); hidden; })
#else
#define FB_HIDDEN(place, type, vector) (vector)
#endif
#if (defined(__AVX512F__) && FB_WIDTH == 16) || (defined(__AVX__) && FB_WIDTH == 8)
#define FB_QUOTIENT_4(type, vector) FB_HIDDEN("+v", type, vector)
#else
#define FB_QUOTIENT_4 FB_QUOTIENT_8
#endif
#define FB_QUOTIENT_8(type, vector) FB_HIDDEN("+m", type, vector)

/* CPUs have no vector instruction to divide integers, and a double holds the quotient of two ints exactly enough. */
#ifdef cl_khr_fp64
#define FB_DIVIDE(type, a, b) FB_CONVERT(type, FB_CONVERT(FB_VECTOR(double), a) / FB_CONVERT(FB_VECTOR(double), b))
#else
#define FB_DIVIDE(type, a, b) FB_QUOTIENT_4(type, (a) / (b))
#endif

/* In PoCL's vector pow and fmod of doubles, some values in one lane spoil the results of others. */
#define FB_LANE_pow(x, y, digit, number) pow((x).s##digit, (y).s##digit)
#define FB_LANE_fmod(x, y, digit, number) fmod((x).s##digit, (y).s##digit)
#define FB_DOUBLES_APART(function, x, y) ((FB_VECTOR(double))(FB_EACH_LANE(FB_LANE_##function, x, y)))

/* The dialect's conversions of f16 and bf16, for vectors. Each lane has the bits in an int. */
#define FB_AS(scalar, vector) FB_JOIN(as_, FB_VECTOR(scalar))(vector)

/* On x86, one shuffle of 16-bit words does the work of a shift and a change of width. */
#if defined(__clang__) && defined(__AVX2__)
typedef short fb_words __attribute__((vector_size(4 * FB_WIDTH)));
#define FB_UPPER_WORD(unused, also_unused, digit, number) 2 * number + 1
#define FB_FROM_UPPER_WORDS(bits) \
    FB_CONVERT(FB_VECTOR(int), FB_AS(ushort, __builtin_shufflevector((fb_words)bits, (fb_words)bits, FB_EACH_LANE(FB_UPPER_WORD, 0, 0))))
#else
#define FB_FROM_UPPER_WORDS(bits) FB_AS(int, bits >> 16)
#endif

FB_FUNCTION FB_VECTOR(float) fb_from_bf16_lanes(FB_VECTOR(int) bits) {
#if defined(__clang__) && defined(__AVX512BW__) && FB_WIDTH == 16
    /* The compiler would shuffle two vectors, one of them zeros, which takes Intel's cores half as long again. */
    float16 value;
    __asm__("vpermw %g1, %2, %0 %{%3%}%{z%}"
            : "=v"(value)
            : "v"(FB_CONVERT(short16, bits)), "v"(FB_LANES(int16, 0) << 16), "Yk"(0xaaaaaaaaU));
    return value;
#elif defined(__clang__) && defined(__AVX2__) && FB_WIDTH == 8
    /* AVX2 shuffles within halves, and a load can fill both. The compiler must not undo that. */
    short16 twice = FB_CONVERT(short8, bits).s0123456701234567;
    __asm__("" : "+x"(twice));
    return as_float8(__builtin_shufflevector(twice, (short16)0, 16, 0, 16, 1, 16, 2, 16, 3, 16, 12, 16, 13, 16, 14, 16, 15));
#else
    return FB_AS(float, FB_AS(uint, bits) << 16);
#endif
}

FB_FUNCTION FB_VECTOR(int) fb_to_bf16_lanes(FB_VECTOR(float) value) {
#if defined(__clang__) && defined(__AVX512F__) && FB_WIDTH == 16
    /* AVX-512's own conversion flushes denormals. `fixupimm` makes every NaN one that survives the rounding. */
    uint16 bits = as_uint16(__builtin_ia32_fixupimmps512_mask(value, value, (int16)0x33, 0, 0xffff, 4));
    /* If it knew both numbers, the compiler would take two more instructions. */
    uint16 for_odd = 0x8000;
    __asm__("" : "+v"(for_odd));
    bits += (bits & 0x10000U) == 0 ? (uint16)0x7fff : for_odd;
#else
    FB_VECTOR(uint) bits = FB_AS(uint, value);
    bits = FB_ROUNDED_TO_BF16(bits) | FB_AS(uint, FB_IS_NAN(FB_AS(int, value)));
#endif
    return FB_FROM_UPPER_WORDS(bits);
}

FB_FUNCTION FB_VECTOR(float) fb_from_f16_lanes(FB_VECTOR(int) bits) {
    FB_VECTOR(ushort) halves = FB_CONVERT(FB_VECTOR(ushort), bits);
#if defined(__clang__) && defined(__AVX512F__) && FB_WIDTH == 16
    return __builtin_ia32_vcvtph2ps512_mask(as_short16(halves), (float16)0, 0xffff, 4);
#elif defined(__clang__) && defined(__F16C__) && FB_WIDTH == 8
    return __builtin_ia32_vcvtph2ps256(as_short8(halves));
#else
    return FB_VECTOR(vload_half)(0, (const __private half *)&halves);
#endif
}

FB_FUNCTION FB_VECTOR(int) fb_to_f16_lanes(FB_VECTOR(float) value) {
    FB_VECTOR(ushort) halves;
#if defined(__clang__) && defined(__AVX512F__) && FB_WIDTH == 16
    halves = as_ushort16(__builtin_ia32_vcvtps2ph512_mask(value, 0, (short16)0, 0xffff));
#elif defined(__clang__) && defined(__F16C__) && FB_WIDTH == 8
    halves = as_ushort8(__builtin_ia32_vcvtps2ph256(value, 0));
#else
    FB_JOIN(FB_VECTOR(vstore_half), _rte)(value, 0, (__private half *)&halves);
#endif
    return FB_CONVERT(FB_VECTOR(int), halves);
}
