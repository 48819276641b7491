/* What the files of the `tiles` form share: a work-group's place in its tile, and the ways to walk a level.
 */
#ifndef FB_TILE_WALK_H
#define FB_TILE_WALK_H

#include "fusion/kernel/folds.h"

typedef struct {
    FbValue *from, *to;
} FbColumnRange;

typedef struct {
    FbValue *lengths[FB_MAX_RANK]; /* Of this work-group's tile, which the array's end may cut short. */
    FbFold totals;                 /* Of the step in hand. */
    int level;                     /* The one in hand. */
    const FbColumnRange *window;   /* If set, rows are walked only there. */
} FbTileWalk;

/* tile_walk.c. Walks and edge tests go by the kernel's extents, which so become those of the level in hand.
 */
void fb_enter_level(FbKernelBuilder *k, FbTileWalk *tile, int level);
FbMargins fb_halo_of(const FbKernelBuilder *k, int level, int axis);
/* Where the level begins along an axis: tile and halo, cut to the array unless the halo wraps. */
FbValue *fb_stretch_of_level(FbKernelBuilder *k, const FbTileWalk *tile, int axis, FbValue **length);
/* The index along the axis that the level computes at this step; `exists` receives whether there is one. */
FbValue *fb_row_at_step(FbKernelBuilder *k, const FbTileWalk *tile, int axis, FbValue *step,
                        FbValue **exists);
/* Whether the index keeps so far from the ends of the level's axis. */
FbValue *fb_is_within(FbKernelBuilder *k, FbValue *index, int axis, FbMargins margins);
void fb_set_tile_index(FbKernelBuilder *k, const FbTileWalk *tile, FbPosition *at, int axis, FbValue *place);

/* Gives the element for the level's fold. `data` is the FbTileWalk. */
FbValues fb_compute_level(FbKernelBuilder *k, const FbPosition *at, void *data);
const FbFold *fb_fold_of_level(const FbTileWalk *tile);
/* One row of the level. The teams share out the last of the axes between the first and the walked one. */
void fb_walk_tile_row(FbKernelBuilder *k, FbTileWalk *tile, FbSpan *span, int axis);
/* Each of the step's rows of the level in hand, one after another. */
void fb_walk_level(FbKernelBuilder *k, FbTileWalk *tile, FbValue *step);

/* copied_halos.c: fills the halos of the row that the level has just computed, from its other end. */
void fb_copy_halos(FbKernelBuilder *k, const FbTileWalk *tile, const FbPosition *row);

/* plane_hints.c: the prefetches that the level gives before this row. */
void fb_prefetch_next_plane(FbKernelBuilder *k, const FbTileWalk *tile, const FbPosition *row);

/* shared_loop.c: the step's rows of these levels, on a CPU and with two axes. */
void fb_walk_together(FbKernelBuilder *k, FbTileWalk *tile, FbValue *step, int deepest, int shallowest);

#endif
