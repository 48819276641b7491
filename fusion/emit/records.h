/* Moving records between memory and a vector for each field, by shuffles. */
#ifndef FB_RECORDS_H
#define FB_RECORDS_H

#include "fusion/emit/addresses.h"

/* Shuffles are quick within each 16 bytes of a vector, its *cells*, and slow between them. So a cell is given
 * the records of its own lanes: the j-th *slice* holds the j-th 16 bytes of those, in each cell. */
enum { FB_CELL_WORDS = 4 };

/* Longer records move lane by lane where some lanes are idle, which takes less code. */
enum { FB_LONGEST_MASKED_RECORD = 16 };

/* Each of `picks` follows a comma, and counts through both vectors. */
const char *fb_pick_lanes(FbEmitter *e, FbScalar type, const char *first, const char *second,
                          const char *picks);

/* Whether the lanes' records lie so close together that picking from them is the way to load a field. */
bool fb_can_load_field(const FbAddress *a, const FbTransfer *transfer);
const char *fb_load_field(const FbAddress *a, const FbTransfer *transfer, int piece);

/* From a vector for each field to the vectors that follow each other in memory. */
void fb_interleave(FbEmitter *e, FbScalar type, const char *const *fields, int count, const char **vectors);

/* Shuffling narrow types takes many steps, so their fields are shifted into a word for each lane. */
const char *fb_pack_fields(FbEmitter *e, FbValue *const *values, int count, int piece);
/* The slices, as words, of a piece's records of a narrow type. `slices` comes empty. */
void fb_slice_narrow_records(FbEmitter *e, FbValue *const *values, int count, int piece, const char **slices);

#endif
