#include "fusion/lang/builtins.h"

#include <glib.h>
#include <string.h>

enum { ANY = G_MAXINT };

static const FbBuiltin operations[] = {
    {FB_BUILTIN_CLAMP, "clamp", 3, 3, .usage = NULL},
    {FB_BUILTIN_NEW, "new", 2, 2, .usage = "new([h, w], |y, x| ...)"},
    {FB_BUILTIN_MAP, "map", 2, ANY, .usage = "map(a, b, |p, q| ...)"},
    {FB_BUILTIN_STENCIL, "stencil", 2, ANY, "edge", .usage = "stencil(a, edge: clamp, |w| ...)"},
    {FB_BUILTIN_REDUCE, "reduce", 3, 3, "axis", .usage = "reduce(a, init, |p, q| ...)"},
    {FB_BUILTIN_SCAN, "scan", 3, 3, .usage = "scan(a, init, |p, q| ...)"},
    {FB_BUILTIN_SELECT, "select", 2, 2, .usage = "select(a, |p| ...)"},
    {FB_BUILTIN_ZIP, "zip", 2, ANY, .usage = "zip(a, b)"},
    {FB_BUILTIN_SUM, "sum", 1, 1, "axis", .usage = "sum(a) or sum(a, axis: 0)"},
    {FB_BUILTIN_KEEP, "keep", 1, 1, .usage = "keep(a)"},
    {FB_BUILTIN_SIZE, "size", 1, 2, .usage = "size(a) or size(a, 0)"},
};

FbBuiltin fb_builtin_primitive(FbPrimitive primitive) {
    const FbPrimitiveInfo *info = &fb_primitives[primitive];
    return (FbBuiltin){FB_BUILTIN_PRIMITIVE, info->spelling, info->arity, info->arity,
                       .primitive = primitive};
}

FbBuiltin fb_builtin_named(const char *name) {
    for (int primitive = 0; primitive < FB_PRIMITIVE_COUNT; primitive++)
        if (name[0] == fb_primitives[primitive].spelling[0] &&
            !strcmp(name, fb_primitives[primitive].spelling))
            return fb_builtin_primitive(primitive);
    for (int scalar = 0; scalar < FB_SCALAR_COUNT; scalar++)
        if (!strcmp(name, fb_scalar_name(scalar)))
            return (FbBuiltin){FB_BUILTIN_CONVERSION, fb_scalar_name(scalar), 1, 1, .scalar = scalar};
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        if (!strcmp(name, operations[i].name))
            return operations[i];
    return (FbBuiltin){.kind = FB_BUILTIN_NONE};
}
