/* What lies behind a program. */
#ifndef FB_BACKENDS_PROGRAM_H
#define FB_BACKENDS_PROGRAM_H

#include "backends/backend.h"

struct FbProgram {
    int references; /* The caller's, and one for each kernel. */
    FbProgramState state;
    FbProgramKind kind;
    char *source;
    GPtrArray *builds;
};

/* program.c */
/* Raises the error of a call in the wrong state. `action` completes "cannot ...". Returns false. */
bool fb_fail_state(const FbProgram *program, const char *action, FbError **error);
/* NULL if it has none for that device. */
FbBuild *fb_program_find_build(const FbProgram *program, const FbDevice *device);

/* build.c */
/* Needs `device` and `options`, and sets the rest. */
bool fb_build_compile(FbBuild *build, const char *source, FbError **error);
void fb_build_unload(FbBuild *build);
void fb_build_free(FbBuild *build);

/* binary.c */
GBytes *fb_binary_pack(const FbBuild *build);
/* Needs `device`, and sets `options`, `log` and `binary`. Raises an error unless the status is good. */
FbBinaryStatus fb_binary_unpack(FbBuild *build, const FbBinary *binary, FbError **error);

#endif
