/* Updates in place. They are safe where the elements of a domain keep to *tracks*: each index of the domain
 * picks along one axis of the array, in the same way wherever the array is read or written. No two elements
 * then meet. */
#ifndef FB_UPDATES_H
#define FB_UPDATES_H

#include "fusion/ir/clone.h"

/* By the domain's axes: the array's axis, and the constant that is added to the index. */
typedef struct {
    int axes[FB_MAX_RANK], offsets[FB_MAX_RANK];
} FbTrack;

/* The track of a read, gather, peek or put within `operation`; false if it keeps to none. */
bool fb_find_track(const FbNode *operation, const FbNode *access, FbTrack *track);

/* Copies a read or gather as a peek into the update's result `slot`, or a peek or put with that slot.
 * `own` stands for the indices of the operation that it is in. */
void fb_copy_in_place(FbCloner *cloner, const FbNode *access, int slot, FbValue *const *own);

/* If the node is a map in a loop that changes only the row where an index equals a host value, copies it as
 * an update of that row and returns true. */
bool fb_copy_row_assignment(FbCloner *cloner, const FbNode *node);

#endif
