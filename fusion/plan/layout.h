/* How a group of operations lies in one kernel. This is the one legality check: a group is legal if it has a
 * layout. The cost model and the code generator both work from it. */
#ifndef FB_LAYOUT_H
#define FB_LAYOUT_H

#include "fusion/plan/graph.h"
#include "fusion/plan/target.h"

typedef struct {
    FbVertex *vertex;
    bool is_home;    /* Here it is computed in full; in other groups, only as they need it. */
    uint64_t needed; /* At home: the fb_result_bit of each result that is read from memory. */
    FbPlacement placement;
} FbMember;

static inline uint64_t fb_result_bit(int result) {
    return UINT64_C(1) << MIN(result, 63);
}

typedef struct {
    FB_LIST(FbMember) members; /* In program order. */
    int64_t tile[FB_MAX_RANK]; /* 0 where open. */
} FbGroup;

typedef enum {
    FB_FORM_SWEEP, /* One pass over a domain: maps, whole reductions, and short reductions along an axis. */
    FB_FORM_TILES, /* A sweep whose stencil inputs are computed on chip, rolling along the first axis. */
    FB_FORM_ROWS,  /* A pass over each row for each reduction that the next must wait for. */
    FB_FORM_SCAN,
    FB_FORM_SELECT,
    FB_FORM_SORT,
    FB_FORM_STAGE,
} FbForm;

enum { FB_MOST_UNROLLED = 4, FB_MOST_OPERATIONS = 256 };

/* An index of an operation, in terms of the kernel's own. */
typedef struct {
    int axis;         /* Of the kernel's domain, or one of the kinds below. */
    int low, high;    /* The offsets on the way, at their farthest. */
    bool is_regular;  /* Every array on the way had the domain's extent. */
    uint64_t history; /* Equal for indices that are surely equal. */
} FbCoordinate;

enum { FB_AXIS_FIXED = -1, FB_AXIS_SERIAL = -2, FB_AXIS_ARBITRARY = -3 };

/* One copy of an operation's block in the kernel. */
typedef struct {
    int level;
    FbCoordinate at[FB_MAX_RANK];
    double runs;
} FbUse;

typedef struct {
    FbVertex *vertex;
    FbPlacement placement;
    bool is_root;     /* Computed at every element, to be stored or to find its faults. */
    bool *stores;     /* For each result. */
    bool is_filtered; /* Its domain is what the group's select passes. */
    bool folds_row;   /* A reduction that a pass of FB_FORM_ROWS computes. */
    bool is_split;    /* A reduction along an axis that a launch of its own could start, in segments. */
    int level;        /* The pass that computes it, if it is a root, on chip or folds a row. */
    int rows_kept;    /* In a tile. */
    double cone_cost; /* With all that it would bring along if inlined. */
    double runs;      /* How often its block runs, halos aside. */
    FB_LIST(FbUse) uses;
} FbPart;

/* One pass over the domain. Tiles run from the highest level down, and rows from level 0 up. */
typedef struct {
    int low[FB_MAX_RANK], high[FB_MAX_RANK]; /* The halo that it computes around a tile. */
    int low_margin, high_margin;             /* How far its reads reach along the last axis. */
    int first_margin;                        /* And along the first, either way. */
    double operations;
} FbLevel;

/* An array that the kernel reads from memory. */
typedef struct {
    FbValue *array;
    const FbNode *read;
    double bytes;
    bool is_same_element;  /* Read only at the element in hand, */
    int last_level;        /* and by no later pass than this. */
    bool is_streamed;      /* Read in step with the domain, */
    int lead[FB_MAX_RANK]; /* at most so far ahead of the element in hand. */
} FbSourceArray;

typedef struct {
    const char *refusal; /* Why the group is illegal; NULL if it is legal. */
    const FbVertex *culprit;

    FbForm form;
    FB_LIST(FbPart) parts;
    FbPart *pivot;  /* The group's scan, select, sort or stage. */
    FbValue *order; /* The permutation that the sweep follows, or NULL. */
    int rank;       /* The domain. A root may have a short last axis more, which is unrolled. */
    FbValue *extents[FB_MAX_RANK];
    int collapsible;       /* So many last axes can be walked as one. */
    unsigned used_indices; /* The axes whose index some block computes with. */
    bool keeps_order;      /* A reduction needs its elements in order. */
    bool reduces_all;
    bool transposes; /* Some read's lanes run down a column, and the next row's down the next. */
    int lanes;       /* Elements that a work-item computes at once. */

    FB_LIST(FbLevel) levels;
    bool wraps[FB_MAX_RANK]; /* Halos along this axis go round the array. */
    int64_t tile[FB_MAX_RANK];
    bool is_skewed; /* Each level of the tiles runs a slice further ahead, so that all can share a loop. */
    int slices;     /* That a level of the tiles computes at each step, sharing their reads. */
    FB_LIST(FbSourceArray) sources;

    int size;
    bool is_oversized; /* Past the limits on size or arguments, which only a lone operation may be. */
    FbDivergence divergence;
    double operations, flops, bytes, stored_bytes, working_set;
    double overlap; /* The factor by which halos repeat work. */
} FbLayout;

/* An illegal group's layout holds the reason. One that nothing needs has no parts. */
FbLayout *fb_layout_new(FbArena *arena, const FbGroup *group, const FbTarget *target);
/* NULL if the operation is not in the group. */
FbPart *fb_layout_part(const FbLayout *layout, const FbVertex *vertex);

/* The shape over which a root is computed. */
int fb_root_shape(const FbLayout *layout, const FbPart *root, FbValue *const **extents);
/* The length of the short last axis by which a shape of this rank exceeds the domain; 0 if it does not. */
int fb_unrolled_length(const FbLayout *layout, FbValue *const *extents, int rank);

/* tiles.c: along the axes from the given one on. */
double fb_tile_count(const FbLayout *layout, int first_axis);

/* cost.c: the modelled time of a legal layout. */
double fb_layout_ms(const FbLayout *layout, const FbTarget *target);
/* The share of its operations that computes elements once more than they need to be. */
double fb_layout_repeated(const FbLayout *layout);
/* The segments that its split reductions are cut into; 1 for no split. */
int fb_layout_segments(const FbLayout *layout, const FbTarget *target);

#endif
