/* What the lowering of scans shares with that of reductions. */
#ifndef FB_LOWER_FOLDS_H
#define FB_LOWER_FOLDS_H

#include "fusion/lower/operations.h"

/* Leaves the fold's first block with its element, and enters its second. Returns the two elements there. */
FbValues fb_enter_combiner(FbLowering *l, FbNode *node, FbValues element);
/* Gives the fold its element and its combining block. Returns its columns. */
FbValues fb_finish_fold(FbLowering *l, const FbExpr *expr, FbNode *node, FbValues element,
                        const FbValues *operands);

FbValues fb_without_axis(FbLowering *l, FbValues values, int axis);
FbValues fb_with_axis(FbLowering *l, FbValues values, int axis, FbValue *value);

#endif
