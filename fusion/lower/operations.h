/* What the files that lower array operations share. An array is its extents, and then its columns. */
#ifndef FB_LOWER_OPERATIONS_H
#define FB_LOWER_OPERATIONS_H

#include "fusion/lower/lowering.h"

static inline FbValues fb_columns_in(const FbType *array, FbValues value) {
    return fb_slice(value, array->rank, value.count - array->rank);
}

FbValues fb_joined(FbLowering *l, FbValues first, FbValues second);

/* Enters the operation's block. */
FbNode *fb_begin_operation(FbLowering *l, FbNodeKind kind, FbValues shape);
void fb_leave_with(FbLowering *l, FbValues yields);
/* Returns the results of the operation, or of an equal one that has run by now. */
FbValues fb_finish_operation(FbLowering *l, FbNode *node);
/* Leaves a map's block with its element, and gives the array. */
FbValues fb_finish_map(FbLowering *l, const FbExpr *expr, FbNode *node, FbValues element);
/* What the block declares ends with it, so that no branch of the host carries it out. */
FbValues fb_lower_own_block(FbLowering *l, const FbBlock *block, FbValues arguments);
/* Each of the array's columns, at indices that lie inside it. */
FbValues fb_elements_at(FbLowering *l, FbValues array, int rank, FbValue *const *indices);
/* Whether the stencil's offsets all stay inside the domain, from the element in hand. */
FbValue *fb_window_is_inside(FbLowering *l, const FbStencil *stencil, const FbNode *node);

/* folds.c */
FbValues fb_lower_reduction(FbLowering *l, const FbExpr *expr, const FbValues *operands);

/* scans.c */
FbValues fb_lower_scan(FbLowering *l, const FbExpr *expr, const FbValues *operands);

/* scatters.c */
FbValues fb_lower_scatter(FbLowering *l, const FbExpr *expr, const FbValues *operands);

/* sorts.c */
FbValues fb_lower_sort(FbLowering *l, const FbExpr *expr, const FbValues *operands);

/* updates.c */
FbValues fb_lower_update(FbLowering *l, const FbExpr *expr, const FbValues *operands);

#endif
