/* How a CPU walks overlapped tiles. */
#ifndef FB_CPU_TILES_H
#define FB_CPU_TILES_H

#include "fusion/schedule/schedule.h"

/* Whether the tile gains more from a further row in each step than from a second vector in each row. */
bool fb_tile_prefers_rows(const FbLayout *layout, const FbTarget *target);
/* For a schedule that has its lanes: the tile's halos, lengths and rings, `rows` and `overlap`. */
void fb_choose_cpu_tile(FbKernelSchedule *s);
/* Whether the tile's prefetches are those of forms/plane_hints.c. */
bool fb_fetches_whole_planes(const FbKernelSchedule *s);

#endif
