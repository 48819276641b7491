/* The steps by which fb_layout_new fills in a layout, once it has its form and domain. */
#ifndef FB_LAYOUT_STEPS_H
#define FB_LAYOUT_STEPS_H

#include "fusion/plan/layout.h"

/* Returns false. */
bool fb_refuse(FbLayout *layout, const FbVertex *culprit, const char *reason);

/* uses.c: follows the reads from the roots back, to find where each part is computed and what that costs. */
bool fb_trace_uses(FbArena *arena, FbLayout *layout, const FbTarget *target);

/* tiles.c: halos, tile sizes and rolling buffers, and the work that halos repeat. */
bool fb_fit_tiles(FbLayout *layout, const FbGroup *group, const FbTarget *target);

/* The on-chip bytes for one position of the domain. */
int fb_part_width(const FbLayout *layout, const FbPart *part);

/* placement.c */
bool fb_is_own_index(FbCoordinate coordinate, int axis);
/* Whether the first axes are the kernel's own, and any other one is unrolled. */
bool fb_is_own_place(const FbUse *use, int rank, int own_rank);
/* `row_bytes` counts what the rows take up on chip. */
bool fb_place_part(FbLayout *layout, FbPart *part, const FbTarget *target, int64_t *row_bytes);

#endif
