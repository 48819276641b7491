/* Typed tree -> IR. Tuples and variants become columns, breaks become flags, and reads become affine where
 * they can. Dead and repeated operations go here, before any strategy sees them. */
#ifndef FB_LOWER_H
#define FB_LOWER_H

#include "fusion/ir/ir.h"

/* The program itself. Fails for shapes that are already known to be wrong. The tree must outlive the result.
 */
FbFunction *fb_lower(const FbTree *tree, FbError **error);

/* A program whose outputs are the columns of all the inputs in turn. Its own inputs are numbered alike, and
 * are only those that were bound. `first_columns` receives each input's first column, and then the total. */
FbFunction *fb_lower_inputs(const FbTree *tree, int *first_columns, FbError **error);

#endif
