/* How a group of operations lies in one kernel, on any device: the domain that the kernel runs over, and each
 * place at which an operation is computed or an array is read. A group without a layout is illegal. */
#ifndef FB_LAYOUT_H
#define FB_LAYOUT_H

#include "fusion/layout/graph.h"

enum {
    FB_MOST_PLANES = 4,
    FB_MOST_OPERATIONS = 256,
    FB_LONGEST_RECORD_AXIS = 16,
    FB_LONGEST_WHOLE_AXIS = 32, /* A shorter loop is not worth a CPU's second launch. */
};

/* An operation in a group. */
typedef struct {
    FbVertex *vertex;
    bool is_home;    /* Here it is computed in full; in other groups, only as they need it. */
    uint64_t needed; /* At home: the fb_result_bit of each result that is read from memory. */
    FbPlacement placement;
} FbMember;

typedef FB_LIST(FbMember) FbMembers; /* In program order. */

static inline uint64_t fb_result_bit(int result) {
    return UINT64_C(1) << MIN(result, 63);
}

typedef enum {
    FB_LAYOUT_SWEEP,        /* One pass over a domain: maps, whole reductions, and reductions down columns. */
    FB_LAYOUT_TILES,        /* A sweep whose stencils read what earlier levels have left on chip. */
    FB_LAYOUT_ROWS,         /* A pass over each row for each reduction that the next must wait for. */
    FB_LAYOUT_PRODUCT,      /* A contraction, with what its factors are made from and what follows from it. */
    FB_LAYOUT_PRODUCT_ROWS, /* Passes over the rows of one contraction, which end as a factor of another. */
    FB_LAYOUT_UPDATE,
    FB_LAYOUT_SCATTER,
    FB_LAYOUT_ROW_SORT, /* Its domain is that of the sort's results. */
    FB_LAYOUT_SCAN,
    FB_LAYOUT_SELECT,
    FB_LAYOUT_CASE_SORT,
    FB_LAYOUT_STAGE,
} FbLayoutKind;

/* The loops in which something changes, and so is computed anew. */
typedef struct {
    unsigned axes;  /* Of the domain, a bit for each. */
    double repeats; /* The trips of the loops within one element, such as a reduction's. */
} FbLoops;

/* `step` times the domain's index along `axis`, plus `start`. */
typedef struct {
    bool is_known;
    int axis;
    int64_t step, start;
    bool is_guarded; /* Somewhere in the domain it lies outside the array, where a branch keeps it from being
                        read. */
} FbProgression;

/* An index of an operation, in terms of the kernel's own. */
typedef struct {
    int axis;               /* Of the kernel's domain, or one of the kinds below. */
    int offset;             /* Away from the edges. For a fixed index, the index. */
    FbMargins reach;        /* The offsets on the way, at their farthest. */
    bool is_regular;        /* Every array on the way had the domain's extent. */
    bool may_leave;         /* An edge rule lies on the way. */
    bool is_behind_edge;    /* One lies before the last gather. */
    bool is_joined;         /* It is walked as one with other axes, so its gait holds only beside theirs. */
    bool is_picked;         /* An element of some array gives it, */
    bool is_beside_picked;  /* and a stencil has moved it since. */
    FbGait gait;            /* Of an arbitrary one. */
    FbProgression gathered; /* Likewise: what the last gather made, before `offset`. */
    uint64_t history;       /* Equal for indices that are surely equal. */
    FbLoops loops;
} FbCoordinate;

enum { FB_AXIS_FIXED = -1, FB_AXIS_SERIAL = -2, FB_AXIS_ARBITRARY = -3 };

/* A place at which an operation's element is wanted. */
typedef struct {
    int level;
    FbCoordinate at[FB_MAX_RANK];
    FbLoops loops;
    FbLoops guarded;   /* Those around the last gather on the way, out of which nothing can move. */
    bool is_folded;    /* It feeds the scan, the select, a reduction that can be split, or a scattered row's
                          slot. */
    bool is_along_row; /* Its innermost loop is that of a reduction of long rows. */
    bool crosses_rows; /* Behind a reshape, a vector runs on from one row into the next. */
    bool is_at_border; /* Some read on the way is. */
    int whole_axes;    /* Behind a gather: how many of the domain's last axes it has left as they are. */
} FbUse;

typedef FB_LIST(FbUse) FbUses;

/* A member, as it lies in the kernel. */
typedef struct FbPart {
    FbVertex *vertex;
    FbPlacement placement;
    bool is_root;      /* Computed at every element, to be stored or to find its faults. */
    bool *stores;      /* For each result. */
    bool is_filtered;  /* Its domain is what the group's select passes. */
    bool folds_row;    /* A reduction that a pass over the row computes. */
    bool folds_column; /* A reduction down the columns, to which such a pass adds each row. */
    bool can_split;    /* A long reduction along an axis, wanted only at the element in hand. */
    bool is_unrolled;  /* A reduction along a record, which is not short and yet gets no loop. */
    bool reads_tile;   /* It lies in a tile, or is computed from a part that does. */
    bool follows_tail; /* It is the last of two products, or is computed from that. */
    int level;         /* The pass that computes it, if it is a root, on chip or folds a row. */
    double cone_cost;  /* With all that it would bring along if inlined. */
    FbUses uses;       /* Where its results are wanted. */
    FbUses copies;     /* Where its block runs. */

    /* A passenger is a root whose elements are visited by the loop of another part, its carrier. */
    const struct FbPart *carrier;
    const FbNode *ranges; /* That loop, unless it is a reduction's. */
} FbPart;

enum { FB_ROW_FACTOR, FB_COLUMN_FACTOR, FB_MOST_PRODUCT_LOOPS = 4 };

/* A contraction: sums of the products of two factors, each of which lacks some of the result's axes. The
 * column factor is the one with the last axis. */
typedef struct {
    FbPart *part;             /* A sum along an axis, or a map whose block is `loops`. */
    const FbPart *multiplier; /* Whose block has the factors: that part, or a map that it sums. */
    FbValue *factors[2];
    unsigned axes[2];         /* Of the result: those that only this factor has. */
    bool runs_along_depth[2]; /* Its neighbours in memory are those of the same sum. */
    bool is_gathered[2];      /* They are not, nor those along the last of its own axes. */
    double depth;             /* The terms in a sum; an estimate if only a run can tell. */
    int window;               /* The terms come in runs of so many, as a convolution's do; else 1. */
    const FbNode *loops[FB_MOST_PRODUCT_LOOPS];
    int loop_count;
    bool rounds_terms; /* The loop multiplies and then adds, and so must the kernel. */
} FbProduct;

/* What a one-hot reduction compares with its index along `bin_axis`. */
typedef struct {
    FbValue *value;
    const FbPart *part; /* Whose block has the value, */
    FbAccess place;     /* and where that block runs for each of the reduction's terms. */
    int bin_axis;
} FbKey;

/* Updates of a target's slots. The domain's first `index_rank` axes number the updates, and any others run
 * along a slot, which is then a row. */
typedef struct {
    FbPart *part; /* A scatter; or a one-hot reduction, whose terms are the domain and one axis more. */
    int index_rank;
    FbValue *slot_extents[FB_MAX_RANK];
    int slot_rank;
    FbKey key; /* A scatter's has no value. */
} FbScatter;

/* One pass over the domain. Tiles run from the highest level down, and rows from level 0 up. */
typedef struct {
    FbMargins margins[FB_MAX_RANK]; /* How far its reads reach. */
    FbMargins edges[FB_MAX_RANK];   /* Beyond these, none of them leaves its array. A slice's never does. */
    FbMargins tested_borders[FB_MAX_RANK]; /* Of its blocks, in the domain's indices. */
    FbValue *const
        *extents; /* Of the parts that it holds in tiles, which may exceed the domain's; or NULL. */
} FbLevel;

/* An array that the kernel reads from memory. */
typedef struct {
    FbValue *array;
    const FbNode *read;
    double bytes;
    double places;         /* The distinct elements that each read takes, added up. */
    bool is_same_element;  /* Read only at the element in hand, */
    int last_level;        /* and by no later pass than this. */
    bool is_streamed;      /* Read in step with the domain, */
    int lead[FB_MAX_RANK]; /* at most so far ahead of the element in hand. */
    bool has_reduced_rows; /* A loop within the kernel reduces them. */
} FbSourceArray;

/* One read of such an array, at one place. */
typedef struct {
    const FbNode *read;
    FbUse use;
    bool is_streamed;
} FbLoad;

typedef struct {
    const char *reason; /* NULL where nothing is refused. */
    const FbVertex *culprit;
    bool can_repair; /* A plan with such a group is changed, and not refused: it may have been legal
                        elsewhere. */
} FbRefusal;

typedef struct {
    FbRefusal refusal;

    FbLayoutKind kind;
    int rank; /* The domain. A root may have a short last axis more, whose elements are its planes. */
    FbValue *extents[FB_MAX_RANK];
    FB_LIST(FbPart) parts;
    FB_LIST(FbLevel) levels;
    FB_LIST(FbSourceArray) sources;
    FB_LIST(FbLoad) loads;
    FbPart *pivot; /* The group's scan, select, update, sort or stage. */
    FbProduct products[2];
    int product_count;
    FbScatter scatter;
    FbValue *order; /* The permutation that the sweep follows, or NULL. */

    int collapsible;         /* So many last axes can be walked as one. */
    bool has_edge_in_walk;   /* Stencils move along the first of those, and the others are short. */
    unsigned used_indices;   /* The axes whose index some block computes with. */
    bool wraps[FB_MAX_RANK]; /* Halos along this axis go round the array. */
    int record_axes; /* In a sweep over records, `extents` goes on for so many axes after the domain's. */
    bool reduces_all, has_passengers, folds_columns;
    bool keeps_order; /* One of those reductions needs its elements in order. */
    bool transposes;  /* Some read's lanes run down a column, and the next row's down the next. */
    bool has_slices;  /* Some level is larger than the domain, or read through a slice. */
    bool holds_more;  /* Than it would without `in_registers`. */

    int size, argument_count;
    bool is_oversized; /* Past the limits on those two, which only a lone operation may be. */
    FbDivergence divergence;
    double loaded_bytes, stored_bytes;
} FbLayout;

/* What decides the placements that a plan leaves open. */
typedef struct {
    bool in_registers; /* Holding a value costs nothing, and any row fits. */
    int64_t row_bytes; /* Otherwise, the room for rows on chip. */
    bool is_gpu; /* It needs many threads, so a reduction that can be split stays so, even if lanes lie idle.
                  */
} FbPlacementRules;

enum { FB_MOST_ARGUMENTS = 128 }; /* What every device allows, so that plans move between devices. */

/* An illegal group's layout holds the reason. One that nothing needs has no parts. */
FbLayout *fb_layout_new(FbArena *arena, const FbMembers *members, FbPlacementRules rules);
/* NULL if the operation is not in the group. */
FbPart *fb_layout_part(const FbLayout *layout, const FbVertex *vertex);
const FbPart *fb_part_of(const FbLayout *layout, const FbNode *operation);

/* NULL unless the kernel computes the part as a product. */
const FbProduct *fb_product_of(const FbLayout *layout, const FbPart *part);
/* The elements along some axes of a product's result. */
double fb_count_along(const FbProduct *product, unsigned axes);

static inline double fb_greatest_depth(const FbProduct *product) {
    const FbNode *node = product->part->vertex->node;
    return product->loop_count ? product->depth : (double)node->operands.at[node->fold.axis]->greatest;
}

/* Of the array that is read, along the axes from `first` on. */
static inline double fb_bytes_from(const FbNode *read, int first) {
    return fb_estimate_count(read->operands.at + first, read->rank - first) *
           (double)fb_scalar_size(fb_operand(read, 0)->type);
}

/* A tile's levels may be larger than the domain, which its `edges` take no account of. */
static inline FbMargins fb_edges_of_level(const FbLayout *layout, int level, int axis) {
    const FbLevel *own = &layout->levels.at[level];
    return layout->kind == FB_LAYOUT_TILES ? own->margins[axis] : own->edges[axis];
}

/* Between these, a pass meets no edge rule, and its tests of the index have one answer. */
static inline FbMargins fb_borders_of_level(const FbLayout *layout, int level, int axis) {
    return fb_wider_margins(fb_edges_of_level(layout, level, axis),
                            layout->levels.at[level].tested_borders[axis]);
}

static inline bool fb_scatters_rows(const FbLayout *layout) {
    return layout->scatter.index_rank < layout->rank;
}

static inline bool fb_may_skip_updates(const FbLayout *layout) {
    return layout->scatter.key.value || layout->scatter.part->vertex->node->skips_outside;
}

/* The shape over which a root is computed. */
int fb_root_shape(const FbLayout *layout, const FbPart *root, FbValue *const **extents);
/* Whether an axis is so short that it is unrolled. */
bool fb_is_short(const FbValue *extent);
/* Whether the part is a reduction along an axis that gets no loop. */
bool fb_is_unrolled(const FbPart *part);
/* Whether a shape of this rank is the domain's rank and a short last axis, or a record's axes. */
bool fb_has_planes(const FbLayout *layout, FbValue *const *extents, int rank);
/* A plane's index along an axis after the domain's, in a shape of this rank. */
int fb_plane_index(const FbLayout *layout, int rank, int axis, int plane);
/* The elements along those axes; 1 without any. */
int fb_plane_count(const FbLayout *layout, FbValue *const *extents, int rank);

static inline int fb_part_planes(const FbLayout *layout, const FbPart *part) {
    return fb_plane_count(layout, part->vertex->result_extents, part->vertex->result_rank);
}

/* Whether it reduces a long axis, after which comes only a last one that would leave lanes empty. */
bool fb_reduces_narrow_rows(const FbPart *part);
/* Whether it reduces its last axis, and that is long enough to share among lanes. */
bool fb_reduces_long_rows(const FbPart *part);
/* Whether some reductions can be split, and all of them are such. */
bool fb_splits_narrow_rows(const FbLayout *layout);

/* The bytes of its results for one element of the domain. */
int fb_part_bytes(const FbLayout *layout, const FbPart *part);

/* Whether the kernel is a sweep, with or without tiles. */
static inline bool fb_walks_domain(const FbLayout *layout) {
    return layout->kind == FB_LAYOUT_SWEEP || layout->kind == FB_LAYOUT_TILES;
}

static inline bool fb_has_row_passes(const FbLayout *layout) {
    return layout->kind == FB_LAYOUT_ROWS || layout->kind == FB_LAYOUT_PRODUCT_ROWS;
}

/* Whether it lies in a tile or a row, and something reads it there. */
static inline bool fb_is_held(const FbPart *part) {
    return (part->placement == FB_PLACE_TILE || part->placement == FB_PLACE_ROW) && part->uses.count;
}

/* The elements of the domain's axes from `first` on; an estimate where only a run can tell. */
static inline double fb_count_from(const FbLayout *layout, int first) {
    return fb_estimate_count(layout->extents + first, layout->rank - first);
}

static inline double fb_row_length(const FbLayout *layout) {
    return fb_count_from(layout, layout->rank - 1);
}

/* A bit for each axis of the domain from `first` on. */
static inline unsigned fb_axes_from(const FbLayout *layout, int first) {
    return (1U << layout->rank) - (1U << first);
}

bool fb_reads_from_memory(const FbLayout *layout, const FbValue *array);

/* Whether what a select passes is stored, or leads to some result. If not, only the count is wanted. */
bool fb_stores_passed(const FbLayout *layout);

/* progressions.c: what the index is where no edge is near. */
FbProgression fb_progression_of(FbCoordinate at);

/* Whether two reads are of one array, which they see in the same shape. */
static inline bool fb_read_same_array(const FbNode *first, const FbNode *second) {
    return fb_operand(first, 0) == fb_operand(second, 0) && first->rank == second->rank &&
           fb_same_extents(first->operands.at, second->operands.at, first->rank);
}

/* Whether the read stays on the reader's own axes, in an array of the domain's shape. */
bool fb_is_aligned_read(const FbLayout *layout, const FbNode *read);
/* Whether the first axes are the kernel's own, and any other one is a plane's. */
bool fb_is_own_place(const FbUse *use, int rank, int own_rank);

#endif
