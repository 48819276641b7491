/* A stage is launched as a row of groups, each a rectangle, which keeps clear of CUDA's limits on the other
 * axes. The last axis of the range is the fastest, as in an array. FB_LAST numbers that axis. */
const uint fb_sizes[3] = {
    FB_LAST == 0 ? (uint)get_local_size(0) : (uint)get_local_size(1) / (FB_LAST == 2 ? fb_middle_size : 1),
    FB_LAST == 0 ? 1 : FB_LAST == 1 ? (uint)get_local_size(0) : fb_middle_size,
    FB_LAST == 2 ? (uint)get_local_size(0) : 1};
const uint fb_items[3] = {
    FB_LAST == 0 ? (uint)get_local_id(0) : (uint)get_local_id(1) / (FB_LAST == 2 ? fb_middle_size : 1),
    FB_LAST == 0 ? 0 : FB_LAST == 1 ? (uint)get_local_id(0) : (uint)get_local_id(1) % fb_middle_size,
    FB_LAST == 2 ? (uint)get_local_id(0) : 0};
const uint fb_extents[3] = {fb_extent0, FB_LAST > 0 ? fb_extent1 : 1, FB_LAST > 1 ? fb_extent2 : 1};
const uint fb_counts[3] = {(fb_extents[0] - 1) / fb_sizes[0] + 1, (fb_extents[1] - 1) / fb_sizes[1] + 1,
                           (fb_extents[2] - 1) / fb_sizes[2] + 1};
const uint fb_groups[3] = {(uint)get_group_id(0) / fb_counts[2] / fb_counts[1],
                           (uint)get_group_id(0) / fb_counts[2] % fb_counts[1],
                           (uint)get_group_id(0) % fb_counts[2]};
const uint fb_ids[3] = {fb_groups[0] * fb_sizes[0] + fb_items[0], fb_groups[1] * fb_sizes[1] + fb_items[1],
                        fb_groups[2] * fb_sizes[2] + fb_items[2]};
#if !FB_HAS_BARRIER
if (fb_ids[0] >= fb_extents[0] || fb_ids[1] >= fb_extents[1] || fb_ids[2] >= fb_extents[2])
    return;
#endif
const int d0 = (int)fb_ids[0], d1 = (int)fb_ids[1], d2 = (int)fb_ids[2];

/* The body sees the range that it asked for. */
#define get_work_dim() (FB_LAST + 1u)
#define get_global_id(axis) ((size_t)fb_ids[axis])
#define get_global_size(axis) ((size_t)fb_extents[axis])
#define get_local_id(axis) ((size_t)fb_items[axis])
#define get_local_size(axis) ((size_t)fb_sizes[axis])
#define get_group_id(axis) ((size_t)fb_groups[axis])
#define get_num_groups(axis) ((size_t)fb_counts[axis])

/* Not in the prelude, because CUDA spells its own qualifiers with these words. */
#ifdef __CUDACC__
#undef __constant
#define __constant const
#define constant const
#define global
#define private
#define local __shared__
#endif
