/* The innermost loop of a CPU's forms and of tiles: along a row, a vector at a time. */
#ifndef FB_WALK_H
#define FB_WALK_H

#include "fusion/kernel/places.h"

typedef struct {
    FbPosition at;           /* The indices before the walked axes. */
    FbValue *begin, *length; /* Along the walked axes. A length below 1 walks nothing. */
    int level;               /* The pass that it belongs to. */
    bool is_plain;           /* Not in the domain: index 0 is just a position in some array. */
    bool is_rare;            /* Few rows take it, so its code is to be short rather than quick. */
    bool is_unordered;       /* Its vectors may be visited in any order, which is the same on every run. */
    const FbPosition
        *stored_row; /* If set, the walk stores whole results in this row; if plain, at index 0. */
} FbSpan;

/* Only lanes that are `active` may touch memory. `offset` counts from the span's beginning. */
typedef void (*FbVisit)(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active,
                        void *data);

/* Unmasked and free of edge rules in the interior, masked elsewhere. A team's threads take turns. */
void fb_walk(FbKernelBuilder *k, const FbSpan *span, FbVisit visit, void *data);
/* A vector's stores can bypass the cache if its first element's position is a multiple of this. */
int fb_aligned_elements(const FbKernelBuilder *k);
/* The axis whose edge rules the lanes meet in a walk's borders. */
int fb_edge_axis(const FbKernelBuilder *k);
/* Whether the pass reads any array from memory. */
bool fb_loads_at_level(const FbLayout *layout, int level);

#endif
