/* Arrays in memory are flat, so a map can run over another domain than it was written in and still give the
 * same array. That lets operations share a kernel across reshapes and slices. This is what the files that
 * choose those domains share. Every operation keeps its number. */
#ifndef FB_RECAST_H
#define FB_RECAST_H

#include "fusion/ir/clone.h"
#include "fusion/ir/passes.h"

typedef struct {
    int rank;
    int64_t at[FB_MAX_RANK];
} FbExtents;

/* A read or a gather in some operation's block. */
typedef struct {
    struct FbRecast *reader, *producer; /* The latter is NULL unless an operation of the same region. */
    const FbNode *node;
} FbRecastRead;

typedef FB_LIST(FbRecastRead *) FbRecastReads;

/* An operation whose extents are constants. */
typedef struct FbRecast {
    const FbNode *node;
    FbRecastReads reads, uses;
    bool has_other_uses; /* By the host, or an operation that has no such entry. */

    FbExtents domain;        /* The one chosen. */
    bool is_padded;          /* Then it has more elements than it was written with, and those lie */
    int shifts[FB_MAX_RANK]; /* so far in. Otherwise it has as many, in the same order. */

    int pieces;      /* If there are any, it is a concatenation, and the domain has the elements */
    FbExtents piece; /* of one, whose extents divide those that it was written with. */

    bool is_settled;       /* Its domain is a reduction's, or that reduction's result's. */
    bool needs_rows;       /* It would have to gather, in a domain whose rows are joined. */
    const FbExtents *rows; /* The domain of the last reduction along rows that it follows from. */
} FbRecast;

typedef FB_LIST(FbRecast *) FbRecasts; /* One region's, in program order. */

/* False unless all are constants. */
bool fb_constant_extents(FbValue *const *values, int rank, FbExtents *extents);
bool fb_equal_extents(const FbExtents *first, const FbExtents *second);
/* Of an operation's result, in the domain that it has been given. */
FbExtents fb_recast_result(const FbRecast *recast);
/* Whether the read is at the reader's own indices plus `offsets`. */
bool fb_read_is_shifted(const FbRecastRead *read, int *offsets);

/* Builds a map that takes an operation's place and number. Its block is open between the two calls. */
FbNode *fb_enter_recast_map(FbBuilder *b, const FbNode *original, FbValues domain);
void fb_leave_recast_map(FbCloner *cloner, const FbNode *original, FbValues yields);

/* turned_products.c: changes the function in place, whose arena this is. */
void fb_turn_products(FbArena *arena, const FbRecasts *operations);

/* short_scans.c: if the node is a scan along a short axis, copies it as a map and returns true. */
bool fb_copy_short_scan(FbCloner *cloner, const FbNode *scan);

/* domains.c */
void fb_pad_sliced_stencils(const FbRecasts *operations);
void fb_move_reshapes(const FbRecasts *operations);
void fb_find_joined_pieces(const FbRecasts *operations);

#endif
