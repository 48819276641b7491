/* How many places in memory a CPU's kernel works at side by side. A core that goes through an array in order
 * keeps too few lines on their way to get its share of memory's rate. */
#ifndef FB_STREAMS_H
#define FB_STREAMS_H

#include "fusion/schedule/schedule.h"

/* The arrays that are read in step with the domain, and those that are stored so. */
int fb_count_streamed_arrays(const FbLayout *layout);
int fb_count_stored_arrays(const FbLayout *layout);
/* The fewest consecutive elements whose results fill whole cache lines, in every array that is stored. */
int fb_elements_filling_lines(const FbLayout *layout);
/* What a walk aligns its bypassing stores to, since a line that they share with masked ones is slow. */
static inline int fb_store_alignment(const FbLayout *layout) {
    return MAX(FB_WORDS_A_LINE, fb_elements_filling_lines(layout));
}

/* Sets `streams`, for walks of `length` elements whose order is free, which read and store so many arrays. */
void fb_choose_walked_streams(FbKernelSchedule *s, int arrays, double length, int stored_arrays);
/* Does that for a walk through the domain. It also raises `ahead`, so that hints fetch the arrays as several
 * streams wherever the order is not free. */
void fb_choose_streams(FbKernelSchedule *s, double length, int stored_arrays);

/* The time of the kernel's arithmetic, over that of moving its bytes to and from memory. */
double fb_arithmetic_over_traffic(const FbKernelSchedule *s);

#endif
