/* Positions in a kernel's domain, and their addresses in arrays. */
#ifndef FB_PLACES_H
#define FB_PLACES_H

#include "fusion/kernel/kernel.h"

typedef struct FbFrame FbFrame;

typedef struct {
    FbValue *index[FB_MAX_RANK];
    /* Where a tile holds the element. It differs from the index in a halo that wraps round the array. In a
     * frame, it is a constant offset from the thread's own first element. */
    FbValue *in_tile[FB_MAX_RANK];
    FbFrame *frame; /* See evaluate.h; usually NULL. */
} FbPosition;

static inline void fb_set_index(FbPosition *at, int axis, FbValue *index) {
    at->index[axis] = at->in_tile[axis] = index;
}

/* `at` for an array of this rank: with fewer axes than the domain, or in one of its planes. */
FbPosition fb_in_plane(FbKernelBuilder *k, const FbPosition *at, int rank, int plane);
/* The indices before the walked axes, from a row's number. */
FbPosition fb_row_position(FbKernelBuilder *k, FbValue *row);
/* Sets the axes of `at` from `first` on, from a flat position in them. */
void fb_place_along(FbKernelBuilder *k, FbPosition *at, int first, FbValue *flat);
/* `row` with its walked axes set, for each of `lanes` positions from `flat`, which is a multiple of
 * `lanes`. */
void fb_place_vector(FbKernelBuilder *k, const FbPosition *row, FbValue *flat, int lanes, FbPosition *at);
/* Sets the axes of `at` before the last from the number of a band, which is `rows` neighbouring rows, to the
 * band's first row. */
void fb_place_band(FbKernelBuilder *k, FbPosition *at, FbValue *band, int rows);
/* `at`, moved along an axis. */
FbPosition fb_moved(FbKernelBuilder *k, const FbPosition *at, int axis, int offset);
/* The flat position of `at` in an array of the host's `extents`. */
FbValue *fb_address(FbKernelBuilder *k, const FbPosition *at, FbValue *const *extents, int rank);
/* Of a segment's result at `at`, among the partial results of a split reduction. */
FbValue *fb_partial_position(FbKernelBuilder *k, FbValue *segment, const FbPosition *at);
/* What an index gains from one lane to the next, as a sum of terms; 0 if none of those is the lane. */
int64_t fb_lane_step(FbValue *index);
/* The element at a tile's `index`, which may lie up to `halo` outside the extent. */
FbValue *fb_wrap_index(FbKernelBuilder *k, FbValue *index, FbValue *extent, int halo);

/* The length of the chunk at `begin`, where `whole` is cut into chunks of `chunk`. */
FbValue *fb_chunk_length(FbKernelBuilder *k, FbValue *whole, FbValue *begin, int64_t chunk);
/* The host's count of bands. */
FbValue *fb_count_bands(FbBuilder *host, const FbLayout *layout, int rows);
/* The host's count of the segments of the group's split reductions. Where a run finds them short, it is less
 * than the schedule's, so that the partial results stay far smaller than the array. */
FbValue *fb_count_segments(const FbGenerator *generator);
/* And of the partial results that the join combines for each of its elements. */
FbValue *fb_count_partials(const FbGenerator *generator);
/* The host's length for cutting `length` into segments that are multiples of `unit`. */
FbValue *fb_segment_length(FbBuilder *host, FbValue *length, FbValue *segments, int unit);
/* The host's count of the schedule's tiles, and of those along each axis. */
FbValue *fb_count_tiles(FbBuilder *host, const FbKernelSchedule *schedule, FbValue **counts);
/* Sets `origin` to the work-group's tile, and gives its `lengths`, which the array's ends may cut short. */
void fb_place_tile(FbKernelBuilder *k, FbValue *const *counts, FbValue **lengths);

#endif
