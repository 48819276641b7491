/* Gathers from an array so small that a few vectors hold it, such as a palette or a codebook. */
#ifndef FB_SMALL_TABLES_H
#define FB_SMALL_TABLES_H

#include "fusion/emit/addresses.h"

/* The piece as shuffles of the whole array, in the memory's type; NULL if it is no such load. */
const char *fb_look_up_in_vectors(const FbAddress *a, const FbTransfer *transfer, int piece);

#endif
