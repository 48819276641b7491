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
    for (size_t i = first; i < first + FB_CHUNK; i++)
        FB_STREAM(b[i] + 3.0f * c[i], a + i);
}
