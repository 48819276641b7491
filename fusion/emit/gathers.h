/* Loads for a CPU's lanes whose positions do not step evenly. Each gives the text of a vector. */
#ifndef FB_GATHERS_H
#define FB_GATHERS_H

#include "fusion/emit/addresses.h"

/* Lane by lane. */
const char *fb_gather_vector(const FbAddress *a, int piece);

/* Whether the positions come from an edge rule, which leaves all lanes near the first. */
bool fb_can_load_nearby(const FbAddress *a, const FbTransfer *transfer);
/* Picks them from two whole vectors, and gathers only if some lie outside those. */
const char *fb_load_nearby(const FbAddress *a, const FbTransfer *transfer, int piece);

#endif
