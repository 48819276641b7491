/* What the parts of the emitter share. A value that differs between lanes is printed once for each part of
 * the lanes: a part is one vector on a CPU, and one scalar on a GPU. */
#ifndef FB_EMITTER_H
#define FB_EMITTER_H

#include "fusion/codegen/emit.h"

/* How a value changes from one lane to the next: by a constant stride, which may be 0, or in any way. */
enum { FB_VARYING = INT32_MIN };

/* In place of a part: the scalar that a value has in lane 0. */
enum { FB_BASE = -1 };

typedef struct {
    bool is_known; /* The value is no NaN, and lies within these. */
    double least, greatest;
} FbFloatRange;

typedef struct {
    const FbEmitOptions *options;
    FbArena *arena;
    FbEmitted *result;
    GString *body, *tables;
    int depth;
    int width, parts;
    int *strides, *names;             /* By value id. */
    const FbFloatRange *float_ranges; /* By value id. */
    const char **wide_counters;       /* By value id: the long that a loop counts in. */
    int last_name;
    const char *vector_types[FB_SCALAR_COUNT];
    const char *mask; /* The name of the active lanes' mask; NULL while all are active. */
} FbEmitter;

/* lanes.c */
int *fb_find_strides(const FbFunction *kernel);
bool fb_loop_diverges(const int *strides, const FbNode *loop);

/* float_ranges.c */
FbFloatRange *fb_find_float_ranges(const FbFunction *kernel);
FbFloatRange fb_float_range(const FbEmitter *e, const FbValue *value);
/* The float under any `min` and `max` that cannot change it. */
const FbValue *fb_without_idle_extremes(const FbEmitter *e, const FbValue *value);

/* emit_values.c */
void fb_line(FbEmitter *e, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define FB_TEXT(e, ...) fb_arena_printf((e)->arena, __VA_ARGS__)

static inline bool fb_is_uniform(const FbEmitter *e, const FbValue *value) {
    return e->strides[value->id] == 0;
}

static inline bool fb_is_vector(const FbEmitter *e, int part) {
    return part != FB_BASE && e->width > 1;
}

/* A value is defined for each part from the first up to the end: all the parts, or FB_BASE alone. */
static inline int fb_first_part(const FbEmitter *e, const FbValue *value) {
    return e->strides[value->id] == FB_VARYING ? 0 : FB_BASE;
}

static inline int fb_end_part(const FbEmitter *e, const FbValue *value) {
    return e->strides[value->id] == FB_VARYING ? e->parts : 0;
}

/* In registers, a bool is a mask of ints and a narrow integer is an int. */
FbScalar fb_register_type(FbScalar type);
const char *fb_type_text(FbEmitter *e, FbScalar type, int part);
const char *fb_literal(FbEmitter *e, FbScalar type, FbNumber number);
const char *fb_name(FbEmitter *e, const FbValue *value, int part);
/* Any value as that part, spread over the lanes if need be. */
const char *fb_use(FbEmitter *e, const FbValue *value, int part);
const char *fb_cast(FbEmitter *e, FbScalar from, FbScalar to, const char *text, int part);
/* `condition ? yes : no`, for a mask of ints. */
const char *fb_choose(FbEmitter *e, FbScalar type, const char *condition, const char *yes, const char *no,
                      int part);
void fb_define(FbEmitter *e, const FbValue *value, int part, const char *text);

/* emit_scalars.c */
const char *fb_scalar_text(FbEmitter *e, const FbNode *node, int part);

/* emit_memory.c */
void fb_emit_load(FbEmitter *e, const FbNode *load);
void fb_emit_store(FbEmitter *e, const FbNode *store);
void fb_emit_prefetch(FbEmitter *e, const FbNode *prefetch);
void fb_emit_table(FbEmitter *e, const FbNode *table);

/* emit_control.c */
void fb_emit_region(FbEmitter *e, const FbRegion *region);

#endif
