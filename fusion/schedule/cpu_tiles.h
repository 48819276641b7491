/* How a CPU walks overlapped tiles. */
#ifndef FB_CPU_TILES_H
#define FB_CPU_TILES_H

#include "fusion/schedule/schedule.h"

/* For a schedule that has its lanes: the tile's halos, lengths and rings, `rows` and `overlap`. */
void fb_choose_cpu_tile(FbKernelSchedule *s);

#endif
