/* The rings in scratch memory that hold a tile's newest rows.
 *
 * On a CPU, a level writes its rows over those of the level before it, just behind where it reads them. The
 * lines are then in the first cache already, and a chain of levels needs one ring between them. */
#ifndef FB_RINGS_H
#define FB_RINGS_H

#include "fusion/schedule/schedule.h"

/* For the schedule's halos, `lanes` and `rows`. */
void fb_find_rings(FbKernelSchedule *s);
/* The elements between neighbours along an axis of a part's ring. */
int64_t fb_ring_pitch(const FbKernelSchedule *s, int part, int axis);
/* Of each result and plane. */
double fb_ring_elements(const FbKernelSchedule *s, int part);
double fb_ring_bytes(const FbKernelSchedule *s);

#endif
