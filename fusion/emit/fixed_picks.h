/* Loads whose lanes lie at distances that are known when compiling, as at the mirrored end of a row. */
#ifndef FB_FIXED_PICKS_H
#define FB_FIXED_PICKS_H

#include "fusion/emit/addresses.h"

/* The piece as a shuffle of a few whole vectors, in the memory's type; NULL if it is no such load. */
const char *fb_load_fixed_picks(const FbAddress *a, int piece);

#endif
