/* The geometry of overlapped tiles, on any device. A work-group walks a strip of the first axis. At each step
 * every level computes more rows of its tile and halo, ahead of the levels that read it, into a ring that
 * holds just enough of them. */
#ifndef FB_TILES_H
#define FB_TILES_H

#include "fusion/schedule/schedule.h"

/* Along the last axis, a halo starts at a multiple of `alignment` and spans a multiple of `whole`. */
void fb_find_halos(FbKernelSchedule *s, int alignment, int whole);
/* Whether the tile spans the last axis at every level, so that its halos there lie outside the array. */
bool fb_tile_has_whole_rows(const FbKernelSchedule *s);
/* Whether the levels compute halos beyond the array's ends along the axis. */
bool fb_computes_wrapping_halos(const FbKernelSchedule *s, int axis);
/* The columns that `copies_halos` fills beside each of a held part's rows, in whole vectors. */
FbMargins fb_copied_halo(const FbKernelSchedule *s, const FbPart *part);
/* How far the level's tile may lie outside the array, along an axis that wraps; 0 in other kernels. */
int fb_wrapping_halo(const FbKernelSchedule *s, int level, int axis);
/* Sets each length that the plan leaves open, to about what is given for its axis. */
void fb_start_tile(FbKernelSchedule *s, double middle, double last);
/* Shortens the open axis whose halo matters least; false if there is none. */
bool fb_shrink_tile(FbKernelSchedule *s);
/* Shrinks the tile until it fits, cuts the strips, and counts their work. False, with a refusal, if it
 * cannot. */
bool fb_finish_tiles(FbKernelSchedule *s);

/* The length nearest below `wanted` that cuts the extent into even parts. */
int64_t fb_even_length(double extent, double wanted, int multiple);
/* The tiles along the axes from the given one on. */
double fb_tile_count(const FbKernelSchedule *s, int first_axis);

#endif
