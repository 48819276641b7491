/* What a workload may not exceed. */
#ifndef FB_BOUNDS_H
#define FB_BOUNDS_H

#include <stdint.h>

enum {
    FB_MAX_SOURCE_BYTES = 4 << 20,
    FB_MAX_NESTING = 200,
    FB_MAX_ELEMENTS = INT32_MAX,
    FB_MAX_ARRAY_OPERATIONS = 20000,
    FB_MAX_SCALAR_OPERATIONS = 2000000,
    FB_MAX_LIST_ITEMS = 256,
    FB_MAX_CASES = 256,
    FB_MAX_TYPE_SIZE = 16384,
    /* These bound the translator's own stack, memory and time. */
    FB_MAX_TREE_DEPTH = 1900,
    FB_MAX_INLINED_NESTING = 1000,
    FB_MAX_INLINED_SYNTAX = 16000000,
    FB_MAX_EVALUATION_STEPS = 20000000,
};

/* The element count of a shape, or -1 if an extent is negative, or it or the count is past the limit. */
static inline int64_t fb_limited_count(int rank, const int64_t *shape) {
    int64_t count = 1;
    for (int axis = 0; axis < rank; axis++) {
        if (shape[axis] < 0 || shape[axis] > FB_MAX_ELEMENTS)
            return -1;
        count = (count > FB_MAX_ELEMENTS ? FB_MAX_ELEMENTS + INT64_C(1) : count) * shape[axis];
    }
    return count > FB_MAX_ELEMENTS ? -1 : count;
}

#endif
