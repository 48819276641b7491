/* Hints for arrays that a kernel mostly touches under masks, as it does where rows are short. */
#ifndef FB_MASKED_HINTS_H
#define FB_MASKED_HINTS_H

#include "fusion/emit/addresses.h"

/* For each load, store or prefetch, before its text. */
void fb_note_access(const FbAddress *a, const FbNode *node);
/* Once the body is whole. */
void fb_insert_masked_hints(FbEmitter *e);

#endif
