/* A block's tests of its own indices that come out otherwise only near the ends of an axis, as a padding's or
 * a boundary condition's do. In the interior they fold away. */
#ifndef FB_BORDERS_H
#define FB_BORDERS_H

#include "fusion/ir/ir.h"

enum { FB_WIDEST_TESTED_BORDER = 32 };

/* The arm of a branch in the operation's block that only its borders take; -1 if there is none. */
int fb_border_arm(const FbNode *operation, const FbNode *branch);
/* Whether only the borders come to the node. */
bool fb_is_at_border(const FbNode *operation, const FbNode *node);
/* Whether no element with these indices comes to it. A negative one stands for any. */
bool fb_is_skipped_at(const FbNode *operation, const FbNode *node, const int *indices);
/* Gives margins for each axis, between which all such tests have one answer. */
void fb_find_tested_borders(const FbNode *operation, FbMargins *margins);

#endif
