/* The schedules of sort, argsort and top_k, on both kinds of device. A work-group sorts a tile of `rows` by
 * `chunk` records in scratch memory, of which it holds `turns` vectors in registers at once. */
#ifndef FB_SORT_SCHEDULES_H
#define FB_SORT_SCHEDULES_H

#include "fusion/schedule/schedule.h"

/* Each is an FbForm's `choose`. */
bool fb_schedule_top_k(FbKernelSchedule *s);
bool fb_schedule_row_sort(FbKernelSchedule *s);
bool fb_schedule_merge_sort(FbKernelSchedule *s);

/* The elements of a row before the sort, and those that it keeps. */
static inline FbValue *fb_unsorted_length(const FbLayout *layout) {
    return layout->pivot->vertex->node->operands.at[layout->rank - 1];
}

static inline FbValue *fb_sorted_length(const FbLayout *layout) {
    return layout->extents[layout->rank - 1];
}

/* The records in one vector of the network: a CPU's lanes, or a warp's threads if they have shuffles. */
static inline int fb_network_width(const FbKernelSchedule *s) {
    return !s->target->is_gpu ? s->lanes : s->target->has_shuffles ? s->target->warp : 1;
}

/* Those that are in registers at once. */
static inline int fb_bundle_size(const FbKernelSchedule *s) {
    return fb_network_width(s) * s->turns;
}

/* Whether a top_k passes over the records that are no better than what it has. */
static inline bool fb_sifts(const FbKernelSchedule *s) {
    return !s->target->is_gpu && s->rows == 1;
}

/* A sifted row that is short enough is first held on chip, in heats that find a good bar. 0 if it is not. */
int fb_slots_for_losers(const FbKernelSchedule *s);

/* Whether so few pass that it pays to branch round the vectors without any. */
bool fb_skips_vectors(const FbKernelSchedule *s);

/* The length of the sorted runs in which a top_k keeps its best. */
int fb_kept_run(const FbKernelSchedule *s);

#endif
