/* Boundary conditions: updates of a fixed window in an array that a loop carries, from values that the loop
 * does not change or from the window's close neighbours. Each can run as a map over the whole array, and so
 * within tiles. */
#ifndef FB_BOUNDARIES_H
#define FB_BOUNDARIES_H

#include "fusion/ir/clone.h"

bool fb_is_boundary_update(const FbNode *node, const FbNode *loop);
/* Takes in the smaller maps that make its values. */
void fb_copy_boundary_as_map(FbCloner *cloner, const FbNode *update);

#endif
