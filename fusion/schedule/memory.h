/* The one owner of on-chip memory: a CPU's caches, and a GPU's scratch memory and registers. Schedules ask
 * here what they may take. */
#ifndef FB_MEMORY_H
#define FB_MEMORY_H

#include "fusion/schedule/schedule.h"

/* What a thread can pass at once, where shuffles go through scratch memory. */
enum { FB_EXCHANGE_BYTES = 32 };

FbPlacementRules fb_placement_rules(const FbTarget *target, bool in_registers);

/* For the rows that a kernel holds, with each padded to whole vectors. */
int64_t fb_held_row_bytes(const FbKernelSchedule *s);
/* Of a work-group's reductions down the columns. */
int64_t fb_column_total_bytes(const FbKernelSchedule *s);
/* If not, it sets the refusal. */
bool fb_has_room_for_column_totals(FbKernelSchedule *s);
int64_t fb_row_slots(const FbKernelSchedule *s);
/* The rows that a CPU can hold for a batch. */
int64_t fb_most_batched_rows(const FbKernelSchedule *s);

/* One element of each of the kernel's reductions and scans. */
int64_t fb_folded_bytes(const FbLayout *layout);
/* What a work-group of `threads` needs to combine its threads' values. */
int64_t fb_collective_bytes(const FbKernelSchedule *s, int threads);
/* The largest work-group that leaves room for that. */
int fb_most_threads(const FbKernelSchedule *s);
/* What is left beside it, for tiles and the like. */
int64_t fb_tile_room(const FbKernelSchedule *s);
/* The same for rings, which on a CPU may be as large as its cache allows. */
int64_t fb_ring_room(const FbKernelSchedule *s);
/* Less than that, where it makes the tiles faster: what a CPU's first cache holds, or what lets a GPU's unit
 * hold several work-groups. */
int64_t fb_fast_tile_room(const FbKernelSchedule *s);

/* The most registers that each of `threads` can have. */
int fb_most_registers(const FbTarget *target, int threads);
/* The work-groups that a unit holds at once, given the schedule's `threads`, `registers` and
 * `scratch_bytes`. */
int fb_resident_groups(const FbKernelSchedule *s);

#endif
