/* An operation's indices in terms of the kernel's own, and how they carry over to what it reads. */
#ifndef FB_COORDINATES_H
#define FB_COORDINATES_H

#include "fusion/layout/layout.h"

enum { FB_FARTHEST_REACH = 1 << 16 };

FbCoordinate fb_own_coordinate(int axis);
FbCoordinate fb_fixed_coordinate(int index);
/* An index that a loop or a gather makes, at the place `use`, and that is equal to no other. */
FbCoordinate fb_unique_coordinate(int kind, const void *maker, const FbUse *use, FbLoops loops);

/* Along one axis of an affine read. */
FbCoordinate fb_move_coordinate(const FbLayout *layout, FbCoordinate from, const FbRead *read, int axis);
/* Where a gather reads. Also for a read that sees its producer in another shape. */
FbUse fb_follow_gather(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                       const FbRead *read);
/* Where a vector runs on into the next row, those rows lie apart in an array of another shape, such as the
 * one that a slice is cut from. */
void fb_note_rows_apart(const FbUse *reader, const FbRead *read, FbCoordinate *at);

#endif
