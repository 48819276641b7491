/* Where a load or store goes, as text, and what the files that print those share. */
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
    const FbRegion *region; /* That the access is in. */
} FbAddress;

FbAddress fb_address_of(FbEmitter *e, const FbNode *node);
/* To the element `offset` after the first lane's. */
const char *fb_pointer(const FbAddress *a, int64_t offset);

const char *fb_piece_mask(FbEmitter *e, int piece);
/* A vector of them, with 0 for the lanes that are not at work. */
const char *fb_lane_positions(const FbAddress *a, int piece);

/* The vector at a position, given as text, of which only the first `count` elements may be touched. */
const char *fb_load_first(const FbAddress *a, const char *position, int64_t count);

/* From the register type of `type`, or of the value. */
const char *fb_in_memory_type(const FbAddress *a, FbScalar type, const char *text, int piece);
const char *fb_to_memory(const FbAddress *a, const FbValue *value, int piece);

/* vector_loads.c; in the memory's type. */
const char *fb_load_vector(const FbAddress *a, const FbTransfer *transfer, int piece);
/* vector_stores.c */
void fb_store_vectors(const FbAddress *a, const FbNode *store);

#endif
