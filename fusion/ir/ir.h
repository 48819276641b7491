/* One structured SSA form for the three layers of a program: host code, the blocks of its array operations,
 * and the loop nests of kernels. A region sees the values of the regions around it. Tuples and variants are
 * gone: a value is one number, or one column of numbers. */
#ifndef FB_IR_H
#define FB_IR_H

#include "fusion/ir/kinds.h"
#include "fusion/lang/tree.h"

typedef struct FbValue FbValue;
typedef struct FbNode FbNode;
typedef struct FbRegion FbRegion;
typedef FB_LIST(FbValue *) FbValues;
typedef FB_LIST(FbNode *) FbNodes;

enum {
    FB_FEWEST_LANES = 8,           /* That a row should fill on a CPU. */
    FB_LONGEST_RECORD = 64,        /* The most consecutive elements that a lane loads or stores at once. */
    FB_WIDEST_SHUFFLED_STRIDE = 4, /* Of lanes that are picked from whole vectors. */
};

typedef enum { FB_FAULT_INDEX, FB_FAULT_DIVISION, FB_FAULT_EXTENT, FB_FAULT_REQUIREMENT } FbFault;

/* An affine read: index k is the operation's index axis[k] plus offset[k], or with axis -1 just the offset.
 * Beyond the array, clamp, wrap and mirror pick an element; under other edges the value is not used. */
typedef struct {
    int axis[FB_MAX_RANK], offset[FB_MAX_RANK];
    FbEdge edge;
    bool may_leave; /* A stencil's read; any other stays inside. */
} FbAccess;

/* A stage's operands are those of its declaration, the count of each result, the range, and any local
 * size. */
typedef struct {
    const FbStageDeclaration *declaration;
    int argument_count;
} FbStageCall;

typedef struct {
    const FbNumber *numbers;
    int count;
} FbTable;

/* How far an index keeps from the two ends of an extent. */
typedef struct {
    int low, high;
} FbMargins;

static inline FbMargins fb_wider_margins(FbMargins first, FbMargins second) {
    return (FbMargins){MAX(first.low, second.low), MAX(first.high, second.high)};
}

typedef struct {
    int64_t step;    /* At 0 the loop has no bounds. */
    bool is_written; /* By the user, so it may depend on data. */
    int unroll;      /* The copies of its body that a GPU's compiler is to make; 0 leaves that to it. */
} FbLoopControl;

typedef struct {
    int axis; /* -1 reduces all axes. */
    FbReduction reduction;
} FbFolding;

typedef struct {
    int case_count;
    bool within_windows; /* It groups each stretch that stays in the cache, and not the whole array. */
} FbCaseSorting;

/* A load gives, and a store takes, one value for each of some consecutive elements. */
typedef struct {
    int offset;   /* Added to the position. */
    bool is_wide; /* The elements are aligned to their total size, and move as one. */
    bool bypasses_cache, fetches_ahead;
    bool is_distant; /* A prefetch, for a line that the first cache would lose before its use. */
    /* If set, the array is made of records of so many elements, and this is one's field. */
    int record, field;
    int64_t array_length, row_length; /* At the least, and set beside `record`. A row is made of records. */
} FbTransfer;

/* Which thread of the warp gives the value: the one whose number differs in these bits, is lower or higher by
 * so much, or is this. Where there is no such thread, a thread keeps its own value. */
typedef enum { FB_SHUFFLE_XOR, FB_SHUFFLE_UP, FB_SHUFFLE_DOWN, FB_SHUFFLE_FROM } FbShuffle;

struct FbValue {
    int id;
    FbScalar type;
    bool is_array;
    FbRegion *region; /* NULL for a constant. */
    FbNode *node;     /* NULL for a constant or a region's param. */
    int position;     /* Among the node's results or the region's params. */
    FbNumber number;  /* A constant's. */

    /* What is known of an integer, in the lanes that are at work. An array's range is that of its
     * elements. */
    int64_t least, greatest;
    int multiple;     /* A power of two that divides it in lane 0. */
    bool cannot_wrap; /* Its own operation does not overflow. */
    FbValue *below;   /* If set, value + margin < below. */
    int margin;

    unsigned
        indices; /* In a block, once fb_find_dependences has run: a bit for each index that it depends on. */
};

/* Further bits among those: it depends on the counter of a loop in the block, or on what such a loop carries.
 */
enum { FB_COUNTED = 1 << (FB_MAX_RANK + 1), FB_CARRIED = FB_COUNTED << 1 };

struct FbNode {
    FbNodeKind kind;
    FbPrimitive primitive;
    int rank;
    union { /* The kind's attributes. */
        FbTable table;
        FbMargins margins;
        struct {
            FbFault fault;
            const char *message; /* A requirement's. */
        };
        int slot;
        struct {
            bool regroups;     /* An update that is a scan of floats. */
            bool joins_pieces; /* One that fills a new array with equal pieces, from the same element of each.
                                */
        };
        struct {
            int case_count;    /* An `if` that is an arm of a match has the match's; any other has 0. */
            bool is_edge_rule; /* Its arms only load from near the ends of arrays that have elements. */
            bool is_hot_path;  /* Its first arm is the one that mostly runs, and loads nothing that it stores.
                                */
        };
        FbLoopControl loop;
        const FbAccess *access;
        bool stays_inside; /* A gather that cannot fault. */
        int input_column, output_index;
        const struct FbLaunch *launch;
        const FbStencil *stencil; /* NULL for a map that is none. */
        struct {
            FbFolding fold;
            bool skips_outside; /* A scatter for which an index out of range is no fault. */
        };
        FbCaseSorting case_sort;
        FbStageCall stage;
        FbValue *host_value;
        int64_t count;
        FbTransfer transfer;
        bool for_each_lane;
        int lane_bit;
        FbShuffle shuffle;
        bool clears_slot;
        bool orders_memory; /* A barrier for arrays in memory too, and not only for those on chip. */
        int counter;
    };
    FbValues operands, results;
    FbRegion *regions[2];
    FbRegion *parent;
    FbPlace place;
    int id; /* Array operations and host loops are numbered from 1, and their copies keep the number. */
    bool is_recast; /* An operation that runs over another domain than it was written in. */
    int mark;       /* For the pass at work. */
};

struct FbRegion {
    FbNode *owner;
    FbRegion *parent;
    FbValues params, yields;
    FbNodes nodes;
    bool in_block; /* Inside an array operation. */
    bool is_open;  /* A builder is in it, or in a region within it. */
};

typedef struct {
    FbArena *arena;
    FbRegion *body;
    GHashTable *constants;
    int value_count, last_id;
} FbFunction;

FbFunction *fb_function_new(void);
void fb_function_free(FbFunction *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbFunction, fb_function_free)

FbValue *fb_value_new(FbFunction *function, FbScalar type, bool is_array);
const char *fb_node_name(const FbNode *node);

static inline FbValue *fb_operand(const FbNode *node, int index) {
    return node->operands.at[node->rank + index];
}

static inline int fb_operand_count(const FbNode *node) {
    return node->operands.count - node->rank;
}

static inline bool fb_is_constant(const FbValue *value) {
    return !value->region;
}

static inline bool fb_is_number(const FbValue *value, int64_t number) {
    return fb_is_constant(value) && !fb_is_float(value->type) && value->number.i == number;
}

static inline bool fb_is_from(const FbValue *value, FbNodeKind kind) {
    return value->node && value->node->kind == kind;
}

/* Of a loop that counts up. */
static inline bool fb_is_counter(const FbValue *value) {
    const FbNode *owner = value->region->owner;
    return owner && owner->kind == FB_NODE_LOOP && owner->loop.step > 0 &&
           value == value->region->params.at[0];
}

static inline bool fb_is_operation(const FbNode *node) {
    return fb_node_kinds[node->kind].traits & FB_IS_OPERATION;
}

/* NULL for a gather. */
static inline const FbAccess *fb_access(const FbNode *read) {
    return read->kind == FB_NODE_READ ? read->access : NULL;
}

static inline const FbStencil *fb_stencil(const FbNode *node) {
    return node->kind == FB_NODE_MAP ? node->stencil : NULL;
}

/* Whether it writes some elements of arrays, whose shape is not its domain's. */
static inline bool fb_writes_in_place(const FbNode *node) {
    return node->kind == FB_NODE_UPDATE || node->kind == FB_NODE_SCATTER;
}

/* It needs no form of its own: a sweep, tiles or rows store its pieces as they would a map. */
static inline bool fb_joins_pieces(const FbNode *node) {
    return node->kind == FB_NODE_UPDATE && node->joins_pieces;
}

/* NULL if the result starts with any contents. A scatter's may be a number, which fills it. */
static inline FbValue *fb_update_base(const FbNode *update, int slot) {
    return fb_operand_count(update) > update->results.count ? fb_operand(update, update->results.count + slot)
                                                            : NULL;
}

/* A combining block that the user wrote need not commute. */
static inline bool fb_keeps_order(const FbNode *fold) {
    return fold->fold.reduction == FB_REDUCE_BLOCK;
}

bool fb_region_contains(const FbRegion *outer, const FbRegion *inner);
bool fb_same_extents(FbValue *const *first, FbValue *const *second, int rank);
bool fb_reads_same_element(const FbNode *read, const FbNode *operation);
/* The shape of an operation's results; returns the rank. An update's is just its domain. */
int fb_result_shape(const FbNode *operation, FbValue **extents);
/* Whether a read or gather sees an operation's result in another shape than it is made in. */
bool fb_is_reshaped(const FbNode *read);
/* Whether an affine read leaves out some index of its operation, as a broadcast does. */
bool fb_drops_an_index(const FbNode *read, int reader_rank);
/* Whether this very node, apart from its regions, can raise a run-time error. */
bool fb_can_fault(const FbNode *node);
/* A check that later nodes rely on to stay inside their arrays. */
bool fb_guards_shapes(const FbNode *node);
char *fb_fault_message(FbFault fault, const FbNumber *numbers, int count);
/* Of a check, with the values of its operands after the condition. */
char *fb_check_message(const FbNode *check, const FbNumber *numbers);

/* Calls `visit` on every node within the region, outer before inner, until it returns true. */
bool fb_find_node(const FbRegion *region, bool (*visit)(FbNode *node, void *data), void *data);
/* Calls `visit` for each use, by the node or within it, of a value from outside it. Not for constants. */
void fb_visit_inputs(const FbNode *node, void (*visit)(FbValue *value, void *data), void *data);

/* A likely value of a run-time extent or bound, for costs and work sizes only. */
double fb_estimate(const FbValue *value);
double fb_estimate_count(FbValue *const *extents, int rank);

#endif
