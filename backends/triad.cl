/* The fastest stream that a CPU allows: whole vectors in, and out past the cache.
 * FB_VECTOR is the device's float vector, and each work-item takes FB_CHUNK of them. */
#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define FB_STREAM(value, address) __builtin_nontemporal_store(value, address)
#endif
#endif
#ifndef FB_STREAM
#define FB_STREAM(value, address) (*(address) = (value))
#endif

FB_KERNEL(1)
void triad(__global FB_VECTOR *restrict a, __global const FB_VECTOR *restrict b,
           __global const FB_VECTOR *restrict c) {
    const size_t first = get_global_id(0) * FB_CHUNK;
    /* Two at a time, so that even narrow vectors fill a line before the next loads miss. */
    for (size_t i = first; i < first + FB_CHUNK; i += 2) {
        const FB_VECTOR low = b[i] + 3.0f * c[i], high = b[i + 1] + 3.0f * c[i + 1];
        FB_STREAM(low, a + i);
        FB_STREAM(high, a + i + 1);
    }
}
