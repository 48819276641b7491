/* The element types, and single values of them. */
#ifndef FB_SCALAR_H
#define FB_SCALAR_H

#include "fusebench_device.h"

enum { FB_SCALAR_COUNT = FB_F64 + 1 };

static inline bool fb_is_scalar(FbScalar type) {
    return (unsigned)type < FB_SCALAR_COUNT;
}

static inline bool fb_is_float(FbScalar type) {
    return type == FB_F32 || type == FB_F64;
}

static inline bool fb_is_integer(FbScalar type) {
    return type != FB_BOOL && !fb_is_float(type);
}

static inline bool fb_is_signed(FbScalar type) {
    return type == FB_I8 || type == FB_I16 || type == FB_I32 || type == FB_I64;
}

/* How kernels spell the type in memory: "uchar" for a bool. */
const char *fb_scalar_kernel_name(FbScalar type);

FbNumber fb_number_load(FbScalar type, const void *memory);
void fb_number_store(FbScalar type, FbNumber number, void *memory);

#endif
