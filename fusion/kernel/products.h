/* What the forms of contractions are built from. */
#ifndef FB_KERNEL_PRODUCTS_H
#define FB_KERNEL_PRODUCTS_H

#include "fusion/kernel/evaluate.h"

/* The host's count of the terms in each sum. */
FbValue *fb_product_depth(FbBuilder *host, const FbProduct *product);
/* The host's product of the extents along `axes`, a bit for each of the domain's. */
FbValue *fb_extent_along(FbBuilder *host, const FbLayout *layout, unsigned axes);
/* Sets the indices of `at` along `axes`, from a flat position in them. */
void fb_place_among(FbKernelBuilder *k, FbPosition *at, unsigned axes, FbValue *flat);
/* A position at which every index is 0. */
FbPosition fb_first_position(FbKernelBuilder *k);
/* `index`, or the last one if it lies past the end: what is computed for it then is never used. */
FbValue *fb_at_most_last(FbKernelBuilder *k, FbValue *index, FbValue *extent, int step);

/* The stretch of the terms that a work-group takes. */
typedef struct {
    FbValue *segment, *begin, *length;
    FbValues partials; /* Empty unless the sums are split. */
} FbTermRange;

/* Starts a kernel of `tiles` work-groups for each segment, adds its results, and gives the tile's number. */
FbValue *fb_start_product(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *schedule,
                          FbValue *tiles, FbTermRange *range);
/* Stores what follows from the sums at `count` positions, or if they are partial, the sums themselves. */
void fb_deliver_sums(FbKernelBuilder *k, const FbTermRange *range, const FbPosition *at, FbValue *const *sums,
                     int count);

/* A tile of sums in registers, row after row. */
typedef struct {
    const FbProduct *product;
    int rows, columns;
    /* What the sums of one row or column are to be multiplied by at a step. */
    FbValue *(*row_factor)(FbKernelBuilder *k, int row, FbValue *step, void *data);
    FbValue *(*column_factor)(FbKernelBuilder *k, int column, FbValue *step, void *data);
    void *data;
} FbSumTile;

/* The sums before their first term. */
FbValues fb_empty_sums(FbKernelBuilder *k, const FbSumTile *tile);
FbValues fb_add_step(FbKernelBuilder *k, const FbSumTile *tile, FbValues sums, FbValue *step);
/* A loop over the steps from `begin` up to `end`. */
FbValues fb_add_steps(FbKernelBuilder *k, const FbSumTile *tile, FbValues sums, FbValue *begin, FbValue *end);

/* ---- On a CPU ---- */

/* Asks for the memory that a factor's term will be read from. */
void fb_prefetch_factor(FbKernelBuilder *k, const FbProduct *product, int side, const FbPosition *at,
                        FbValue *term);

/* Transposes a square of as many vectors as they have lanes. */
void fb_turn_square(FbKernelBuilder *k, FbValue **vectors);

/* One vector's worth of a factor, over a stretch of its depth. */
typedef struct {
    const FbProduct *product;
    int side, axis;         /* The lanes lie along this axis of the result, */
    FbPosition first;       /* from here. */
    FbValue *begin;         /* The first term. */
    FbValue *buffer, *slot; /* Where that term's vector goes, */
    int pitch;              /* and how far on the next one's. */
} FbPanel;

/* Copies `term`, which is `begin + step`. Lanes past the axis's end get 0. */
void fb_pack_term(FbKernelBuilder *k, const FbPanel *panel, FbValue *step, FbValue *term);
/* Copies `length` terms of a factor that lies along its depth in memory, square by square. The buffer must
 * have room for whole squares. */
void fb_pack_turned(FbKernelBuilder *k, const FbPanel *panel, FbValue *length);
/* A vector of terms from `begin + step`, with 0 from `length` on. */
FbValue *fb_factor_along_depth(FbKernelBuilder *k, const FbProduct *product, int side, const FbPosition *at,
                               FbValue *begin, FbValue *step, FbValue *length);

#endif
