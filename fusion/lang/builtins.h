/* The functions that every workload has. */
#ifndef FB_BUILTINS_H
#define FB_BUILTINS_H

#include "fusion/lang/primitives.h"

typedef enum {
    FB_BUILTIN_NONE,
    /* These apply to scalars, and to each element of arrays. */
    FB_BUILTIN_PRIMITIVE,
    FB_BUILTIN_CONVERSION,
    FB_BUILTIN_CLAMP,
    /* These end in a block. */
    FB_BUILTIN_NEW,
    FB_BUILTIN_MAP,
    FB_BUILTIN_STENCIL,
    FB_BUILTIN_REDUCE,
    FB_BUILTIN_SCAN,
    FB_BUILTIN_SELECT,
    /* These take only arrays and constants. */
    FB_BUILTIN_ZIP,
    FB_BUILTIN_SUM,
    FB_BUILTIN_KEEP,
    FB_BUILTIN_SIZE,
} FbBuiltinKind;

typedef struct {
    FbBuiltinKind kind;
    const char *name;
    int least_arguments, most_arguments; /* Not counting the named one. */
    const char *named_argument;          /* Or NULL. */
    const char *usage;                   /* A sample call of an array operation. */
    FbPrimitive primitive;
    FbScalar scalar; /* A conversion's target. */
} FbBuiltin;

FbBuiltin fb_builtin_named(const char *name);
FbBuiltin fb_builtin_primitive(FbPrimitive primitive);

static inline bool fb_builtin_is_elementwise(const FbBuiltin *builtin) {
    return builtin->kind >= FB_BUILTIN_PRIMITIVE && builtin->kind <= FB_BUILTIN_CLAMP;
}

static inline bool fb_builtin_takes_block(const FbBuiltin *builtin) {
    return builtin->kind >= FB_BUILTIN_NEW && builtin->kind <= FB_BUILTIN_SELECT;
}

#endif
