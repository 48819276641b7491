/* Where a load or store goes, as text. */
#ifndef FB_ADDRESSES_H
#define FB_ADDRESSES_H

#include "fusion/emit/emitter.h"

enum { FB_DEEPEST_POSITION = 6 }; /* The steps of a position's arithmetic that are looked into. */

typedef struct {
    FbEmitter *e;
    const FbValue *position;
    FbScalar type; /* In memory. */
    const char *array, *space;
    int stride;
} FbAddress;

FbAddress fb_address_of(FbEmitter *e, const FbNode *node);
/* To the element `offset` after the first lane's. */
const char *fb_pointer(const FbAddress *a, int64_t offset);

#endif
