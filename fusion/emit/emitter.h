/* What the emitter's files share. On a CPU, a value that differs between lanes is printed once for each piece
 * of them, which is one of the device's vectors. A GPU's code has no lanes. */
#ifndef FB_EMITTER_H
#define FB_EMITTER_H

#include "fusion/emit/emit.h"
#include "fusion/ir/facts.h"

/* How a value changes from one lane to the next: by a constant stride, which may be 0, or in any way. */
enum { FB_VARYING = INT32_MIN };

/* In place of a piece: the scalar that a value has in lane 0. */
enum { FB_BASE = -1 };

enum { FB_INDENT = 4 };

typedef struct {
    const FbNode *access;
    const char *line;
    size_t place; /* In the body. */
} FbMaskedHint;

typedef struct {
    const FbEmitOptions *options;
    FbArena *arena;
    FbEmitted *result;
    GString *body, *tables;
    int depth;
    int width, pieces;
    int *strides, *names;             /* By value id. */
    const FbFloatRange *float_ranges; /* By value id. */
    const char **wide_counters;       /* By value id: the long that a loop counts in. */
    int last_name;
    const char *vector_types[FB_SCALAR_COUNT];
    const char *mask;         /* The name of the active lanes' mask; NULL while all are active. */
    const char *omitted_test; /* If set, no lane may be active, and this tells whether one is. */
    bool loop_has_gathered;   /* The loop in hand has so far loaded some vector lane by lane. */
    bool *is_fetched; /* By value id: an array that has hints, or accesses that a prefetcher can follow. */
    FB_LIST(FbMaskedHint) masked_hints;
    bool has_barriers;
    int exchange_bytes; /* Of scratch memory, for shuffles. */
    bool needs_whole_warps;
} FbEmitter;

/* lanes.c */
int *fb_find_strides(const FbFunction *kernel, int lanes);
bool fb_loop_diverges(const int *strides, const FbNode *loop);

/* order.c: for a region that loads nothing that it stores. */
FbNodes fb_interleave_chains(const FbEmitter *e, const FbRegion *region);

/* emit_values.c */
void fb_line(FbEmitter *e, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define FB_TEXT(e, ...) fb_arena_printf((e)->arena, __VA_ARGS__)

static inline bool fb_is_uniform(const FbEmitter *e, const FbValue *value) {
    return e->strides[value->id] == 0;
}

static inline bool fb_is_vector(const FbEmitter *e, int piece) {
    return piece != FB_BASE && e->width > 1;
}

/* A value is defined for each piece from the first up to the end: all the pieces, or FB_BASE alone. */
static inline int fb_first_piece(const FbEmitter *e, const FbValue *value) {
    return e->strides[value->id] == FB_VARYING ? 0 : FB_BASE;
}

static inline int fb_end_piece(const FbEmitter *e, const FbValue *value) {
    return e->strides[value->id] == FB_VARYING ? e->pieces : 0;
}

/* In registers, a bool is a mask of ints, a narrow integer is an int, and so are a narrow float's bits. */
FbScalar fb_register_type(FbScalar type);
const char *fb_type_text(FbEmitter *e, FbScalar type, int piece);
const char *fb_literal(FbEmitter *e, FbScalar type, FbNumber number);
const char *fb_name(FbEmitter *e, const FbValue *value, int piece);
/* Any value as that piece, spread over the lanes if need be. */
const char *fb_use(FbEmitter *e, const FbValue *value, int piece);
const char *fb_cast(FbEmitter *e, FbScalar from, FbScalar to, const char *text, int piece);
/* `condition ? yes : no`, for a mask of ints. */
const char *fb_choose(FbEmitter *e, FbScalar type, const char *condition, const char *yes, const char *no,
                      int piece);
void fb_define(FbEmitter *e, const FbValue *value, int piece, const char *text);
/* Declares a variable that holds the text, and gives its name. */
const char *fb_temporary(FbEmitter *e, const char *type, const char *text);

/* emit_scalars.c */
const char *fb_scalar_text(FbEmitter *e, const FbNode *node, int piece);

/* emit_memory.c */
void fb_emit_load(FbEmitter *e, const FbNode *load);
void fb_emit_store(FbEmitter *e, const FbNode *store);
void fb_emit_pack(FbEmitter *e, const FbNode *pack);
void fb_emit_prefetch(FbEmitter *e, const FbNode *prefetch);
void fb_emit_table(FbEmitter *e, const FbNode *table);

/* emit_threads.c. The first prints a shuffle and any that can go with it, and returns how many. */
int fb_emit_shuffles(FbEmitter *e, FbNode *const *nodes, int available);
void fb_emit_atomic(FbEmitter *e, const FbNode *atomic);
void fb_emit_mail(FbEmitter *e, const FbNode *node);

/* emit_control.c */
bool fb_has_barriers(const FbEmitter *e, const FbRegion *region);
void fb_emit_region(FbEmitter *e, const FbRegion *region);

#endif
