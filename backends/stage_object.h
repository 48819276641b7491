/* What lies behind a stage. */
#ifndef FB_STAGE_OBJECT_H
#define FB_STAGE_OBJECT_H

#include "backends/mirror.h"
#include "backends/stage.h"

/* The host memory of a name, as an input or as an output. */
typedef struct {
    bool is_bound, is_scalar;
    FbScalar type;
    const void *data;
    size_t count;
    FbMirror *mirror; /* NULL for an input scalar. */
} FbStageSide;

typedef struct {
    FbStageSide input, output;
} FbStageBinding;

struct FbStage {
    FbDevice *device;
    GStringChunk *strings;
    const char *name, *kernel_name, *body;
    int first_line;
    GArray *parameters;   /* FbStageParameters */
    FbStageConfig config; /* Its rank is 0 until it is configured. */
    FbKernel *kernel;     /* NULL until it is compiled. */
    bool is_outdated;     /* The kernel's text or options have changed since. */

    GArray *bindings;       /* An FbStageBinding for each parameter. */
    GPtrArray *unbound;     /* Mirrors that it has written and let go, which the next run may yet want. */
    GArray *times_ms;       /* Of the first runs... */
    GPtrArray *stopwatches; /* ...and one for each of the others, NULL if its range was empty. */
    FbStageStats stats;
};

/* stage.c */
FbStageSource fb_stage_source(const FbStage *stage);
/* NULL if the library is to choose. */
const int64_t *fb_stage_local_size(const FbStageConfig *config);

/* stage_bindings.c */
/* Refuses bindings that disagree with each other, which they may do between runs. */
bool fb_stage_check_bindings(const FbStage *stage, FbError **error);

static inline FbStageBinding *fb_stage_binding(const FbStage *stage, unsigned index) {
    return &g_array_index(stage->bindings, FbStageBinding, index);
}

static inline FbStageParameter *fb_stage_parameter(const FbStage *stage, unsigned index) {
    return &g_array_index(stage->parameters, FbStageParameter, index);
}

/* The side whose memory the kernel gets. */
static inline const FbStageSide *fb_stage_side(const FbStageBinding *binding) {
    return binding->output.is_bound ? &binding->output : &binding->input;
}

static inline size_t fb_stage_side_bytes(const FbStageSide *side) {
    return side->count * fb_scalar_size(side->type);
}

#endif
