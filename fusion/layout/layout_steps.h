/* The steps by which fb_layout_new fills in a layout, once it has its kind and domain. */
#ifndef FB_LAYOUT_STEPS_H
#define FB_LAYOUT_STEPS_H

#include "fusion/layout/layout.h"

/* Returns false. */
static inline bool fb_refuse(FbLayout *layout, const FbVertex *culprit, const char *reason) {
    layout->refusal = (FbRefusal){.reason = reason, .culprit = culprit};
    return false;
}

static inline FbLevel *fb_level_at(FbArena *arena, FbLayout *layout, int level) {
    while (layout->levels.count <= level)
        FB_PUSH(arena, layout->levels, (FbLevel){0});
    return &layout->levels.at[level];
}

/* uses.c: follows the reads from the roots back, to find where each part is computed. */
bool fb_trace_uses(FbArena *arena, FbLayout *layout, FbPlacementRules rules);

/* coordinates.c */
FbGait fb_gait_of(const FbLayout *layout, FbCoordinate at);
/* A fixed coordinate's index; -1 for any other, or if it is not known. */
int fb_known_index(FbCoordinate at);

/* progressions.c: a gather's index along an axis. */
FbProgression fb_follow_progression(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                                    const FbNode *gather, int axis);

/* How far the domain's index must keep from its ends, for a gathered one to meet no edge of an axis of
 * `extent`. */
FbMargins fb_margins_behind_gather(const FbLayout *layout, FbCoordinate at, const FbValue *extent);

/* products.c: whether the part is a contraction that is large enough to gain from tiles of sums. */
bool fb_find_product(const FbLayout *layout, FbPart *part, FbProduct *product);
/* The map of the same group that an affine read takes its element from; or NULL. */
FbPart *fb_inlined_map(const FbLayout *layout, const FbNode *read);
FbValue *fb_element_behind(const FbPart *map, const FbNode *read);

/* scatters.c: whether the part is a scatter, or as good as one. If so, `domain` gets the updates' extents. */
bool fb_find_scatter(const FbLayout *layout, FbPart *part, FbScatter *scatter, FbValue **domain);
/* Whether a one-hot reduction is quicker as a scatter than term by term. */
bool fb_one_hot_pays(const FbVertex *reduction, FbPlacementRules rules);
/* Whether the part is a scatter of rows, and the read serves to find an update's slot. */
bool fb_reads_index_of_row(const FbLayout *layout, const FbPart *part, const FbNode *read);
/* Whether the layout's scatter computes all of another root, and need store none of it. */
bool fb_fits_beside_scatter(const FbLayout *layout, const FbPart *root);

/* passengers.c: gives a carrier to each root that can have one. */
void fb_find_passengers(FbLayout *layout);

/* placement.c. A row that it keeps comes off the room in `rules`. */
bool fb_place_part(FbArena *arena, FbLayout *layout, FbPart *part, FbPlacementRules *rules);
bool fb_is_own_index(FbCoordinate coordinate, int axis);

/* short_records.c. Whether a sweep over records may do better than this layout. */
bool fb_has_records(const FbLayout *usual);
/* Gives `records`, which has only its parts so far, a domain; false if its roots have none. */
bool fb_choose_records(const FbLayout *usual, FbLayout *records);
/* Once it is traced: whether its lanes are full, and load whole records or nothing of their own. */
bool fb_records_fill_lanes(const FbLayout *records);

/* collapse.c. How many of the domain's last axes a read, a gather or a put in the operation leaves as they
 * are. */
int fb_count_whole_axes(const FbLayout *layout, const FbNode *operation, const FbNode *access);
/* These lower the layout's `collapsible`: for a read of `rank` axes, and for the stores of a join. */
void fb_limit_collapse_by_read(FbLayout *layout, const FbUse *use, int rank, bool is_gpu);
void fb_limit_collapse_by_pieces(FbLayout *layout, const FbNode *update);

#endif
