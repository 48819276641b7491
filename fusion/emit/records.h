/* Moving records between memory and a vector for each field, by shuffles. */
#ifndef FB_RECORDS_H
#define FB_RECORDS_H

#include "fusion/emit/addresses.h"

/* Whether the lanes' records lie so close together that picking from them is the way to load a field. */
bool fb_can_load_field(const FbAddress *a, const FbTransfer *transfer);
const char *fb_load_field(const FbAddress *a, const FbTransfer *transfer, int piece);

/* From a vector for each field to the vectors that follow each other in memory. */
void fb_interleave(const FbAddress *a, const char *const *fields, int count, const char **vectors);
/* Stores whole records of a type that would take too many shuffles for that; false for any others. */
bool fb_store_narrow_records(const FbAddress *a, FbValue *const *values, int count, int piece);

#endif
