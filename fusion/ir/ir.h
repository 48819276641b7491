/* One structured SSA form for the three levels of a program: host code, the blocks of its array operations,
 * and the loop nests of kernels. A region sees the values of the regions around it. Tuples and variants are
 * gone: a value is one number, or one column of numbers. */
#ifndef FB_IR_H
#define FB_IR_H

#include "fusion/lang/tree.h"

typedef struct FbValue FbValue;
typedef struct FbNode FbNode;
typedef struct FbRegion FbRegion;
typedef FB_LIST(FbValue *) FbValues;
typedef FB_LIST(FbNode *) FbNodes;

/* A node's first `rank` operands are extents. The comments list the operands after those. */
typedef enum {
    /* Scalar code, at any level. */
    FB_NODE_PRIMITIVE,
    FB_NODE_CONVERT, /* From a float to an integer, only for a value that fits. */
    FB_NODE_BITCAST,
    FB_NODE_TABLE,  /* Index, into the `immediate[0]` numbers of `detail`. */
    FB_NODE_INSIDE, /* Index: whether it lies within the one extent. */
    FB_NODE_ASSUME, /* Index: itself, promised to lie immediate[0] and [1] inside the extent's ends. */
    FB_NODE_CHECK,  /* Condition, then numbers for the message of the FbFault immediate[0]. */
    FB_NODE_IF,     /* Condition. In a match, immediate[0] is the number of cases. */
    FB_NODE_LOOP,   /* Begin, end, carried values. Params: counter, carried. Yields: go on?, carried. The step
                       is immediate[0]; at 0 there are no bounds. On the host, the extents are those that all
                       its carried arrays always have, if there are such. immediate[1]: the user wrote it. */
    FB_NODE_READ,   /* Array, at the FbAccess `detail` from the operation's own indices. */
    FB_NODE_GATHER, /* Array, indices. Faults outside the array unless immediate[0] says that it cannot. */

    /* Host code. */
    FB_NODE_INPUT,    /* Input column immediate[0]. */
    FB_NODE_OUTPUT,   /* The number or array that is output immediate[0]. */
    FB_NODE_KEEP,     /* Array: itself. */
    FB_NODE_NO_ARRAY, /* Stands for an array on a path that never uses it. */
    FB_NODE_LAUNCH,   /* What array operations become; see codegen/program.h. */

    /* Array operations. The extents are the domain; regions[0] takes its indices and yields an element. */
    FB_NODE_MAP,    /* Optionally a permutation, in whose order the elements are visited. A stencil's `detail`
                       is its FbStencil. */
    FB_NODE_REDUCE, /* The neutral element. regions[1] combines two. Along axis immediate[0], or all axes at
                       -1; immediate[1] says that order matters. */
    FB_NODE_SCAN,   /* The neutral element. regions[1] combines two. */
    FB_NODE_SELECT, /* Yields a condition before the element, and gives the count before the columns. */
    FB_NODE_SORT,   /* Yields a case below immediate[0]. Gives the flat indices grouped by case: throughout,
                       or if immediate[1] is set, within stretches that stay in cache. */
    FB_NODE_STAGE,  /* No regions; see FbStageCall. */

    /* Kernels. A work-item computes several lanes at once. */
    FB_NODE_ARGUMENT, /* `detail` is the host's value. */
    FB_NODE_GROUP,
    FB_NODE_THREAD,
    FB_NODE_LANE,
    FB_NODE_SCRATCH, /* An on-chip array of immediate[0] elements, shared by the work-group. */
    FB_NODE_LOAD,    /* Array, position. */
    FB_NODE_STORE, /* Array, position, values for that position and the next. immediate[0]: bypass caches. */
    FB_NODE_PREFETCH, /* Array, position, distance beyond it: a hint for that cache line. */
    FB_NODE_CELL,     /* First value: a variable, with one value for each lane if immediate[0] is set. */
    FB_NODE_GET,      /* Cell. */
    FB_NODE_SET,      /* Cell, value. Not under a condition that differs between lanes. */
    FB_NODE_SWAP,     /* Value: that of the lane whose number differs in the bit immediate[0]. */
    FB_NODE_FIRST,    /* Value: that of lane 0. */
    FB_NODE_BARRIER,
    FB_NODE_KIND_COUNT
} FbNodeKind;

typedef enum { FB_FAULT_INDEX, FB_FAULT_DIVISION, FB_FAULT_SHAPES, FB_FAULT_EXTENT } FbFault;

/* An affine read: index k is the operation's index axis[k] plus offset[k], or with axis -1 just the offset.
 * Beyond the array, clamp, wrap and mirror pick an element; under other edges the value is not used. */
typedef struct {
    int axis[FB_MAX_RANK], offset[FB_MAX_RANK];
    FbEdge edge;
    bool may_leave; /* A stencil's read; any other stays inside. */
} FbAccess;

/* A stage's operands are those of its declaration, the count of each result, the range, and any local size.
 */
typedef struct {
    const FbStageDeclaration *declaration;
    int argument_count;
} FbStageCall;

struct FbValue {
    int id;
    FbScalar type;
    bool is_array;
    FbRegion *region; /* NULL for a constant. */
    FbNode *node;     /* NULL for a constant or a region's param. */
    int position;     /* Among the node's results or the region's params. */
    FbNumber number;  /* A constant's. */

    /* What is known of an integer, in the lanes that are at work. An array's range is that of its elements.
     */
    int64_t least, greatest;
    int multiple;     /* A power of two that divides it in lane 0. */
    bool cannot_wrap; /* Its own operation does not overflow. */
    FbValue *below;   /* If set, value + margin < below. */
    int margin;
};

struct FbNode {
    FbNodeKind kind;
    FbPrimitive primitive;
    int rank;
    int64_t immediate[2];
    const void *detail;
    FbValues operands, results;
    FbRegion *regions[2];
    FbRegion *parent;
    FbPlace place;
    int id;   /* Array operations and host loops are numbered from 1, and their copies keep the number. */
    int mark; /* For the pass at work. */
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

static inline bool fb_is_operation(const FbNode *node) {
    return node->kind >= FB_NODE_MAP && node->kind <= FB_NODE_STAGE;
}

bool fb_region_contains(const FbRegion *outer, const FbRegion *inner);
bool fb_same_extents(FbValue *const *first, FbValue *const *second, int rank);
bool fb_reads_same_element(const FbNode *read, const FbNode *operation);
/* Whether this very node, apart from its regions, can raise a run-time error. */
bool fb_can_fault(const FbNode *node);
/* A check that later nodes rely on to stay inside their arrays. */
bool fb_guards_shapes(const FbNode *node);
char *fb_fault_message(FbFault fault, const FbNumber *numbers, int count);

/* Calls `visit` on every node within the region, outer before inner, until it returns true. */
bool fb_find_node(const FbRegion *region, bool (*visit)(FbNode *node, void *data), void *data);
/* Calls `visit` for each use, by the node or within it, of a value from outside it. Not for constants. */
void fb_visit_inputs(const FbNode *node, void (*visit)(FbValue *value, void *data), void *data);

/* A likely value of a run-time extent or bound, for costs and work sizes only. */
double fb_estimate(const FbValue *value);
double fb_estimate_count(FbValue *const *extents, int rank);

#endif
