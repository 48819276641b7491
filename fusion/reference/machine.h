/* The reference interpreter's state, and what its files share.
 *
 * A value is a run of slots, as many as its type's width: a tuple's parts in a row, a variant's tag and then
 * its fields. Whoever evaluates a node owns a reference to each array in the result. */
#ifndef FB_MACHINE_H
#define FB_MACHINE_H

#include "fusion/lang/types.h"

#include <setjmp.h>

/* One slot of every element of an array. Zips and parts share them. */
typedef struct {
    int references;
    FbScalar type;
    size_t size;
    void *data;
    size_t owned_bytes; /* 0 for a bound input's data. */
} FbHostColumn;

typedef struct {
    int references, rank, width;
    int64_t shape[FB_MAX_RANK], count;
    FbHostColumn *columns[];
} FbHostArray;

typedef union {
    FbNumber number;
    FbHostArray *array;
    struct {
        int operand,
            fill; /* Its array among the stencil's operands, and its first slot in the fill values. */
    } window;
} FbSlot;

/* A variable or an input. */
typedef struct {
    const FbType *type;
    FbSlot *slots;
} FbCell;

/* The stencil whose block is running. */
typedef struct {
    FbEdge edge;
    const FbSlot *arrays, *fill;
    const int64_t *centre;
} FbRunningStencil;

typedef struct {
    const FbTree *tree;
    FbArray *outputs;
    FbError **error;
    jmp_buf failure;
    FbArena *arena;
    GHashTable *arrays; /* All that are alive, for freeing after an error. */
    size_t free_bytes;

    FbCell *cells;      /* The variables by id, then the inputs. */
    GHashTable *deaths; /* From a host statement to a GPtrArray of the cells that it is the last to use. */
    FbSlot *top;        /* Of a stack of temporaries, which is known to be large enough. */
    FbRunningStencil stencil;
    bool in_block, is_breaking;
} FbMachine;

/* How many partial results a reduction or scan may hold at once. */
enum { FB_MOST_PARTIALS = 33 };

/* The temporaries last until the present node has been evaluated. */
static inline FbSlot *fb_machine_push(FbMachine *machine, int count) {
    return (machine->top += count) - count;
}

static inline void fb_slots_copy(FbSlot *to, const FbSlot *from, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[i];
}

static inline FbSlot *fb_machine_slots(const FbMachine *machine, const FbVariable *variable) {
    return machine->cells[variable->id].slots;
}

/* reference.c */
_Noreturn void fb_machine_fail(FbMachine *machine, FbPlace place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
_Noreturn void fb_machine_out_of_memory(FbMachine *machine, FbPlace place, double bytes);
void fb_machine_output(FbMachine *machine, const FbExpr *node, const FbSlot *value);

/* layout.c: gives the machine its cells, deaths and stack. */
void fb_machine_lay_out(FbMachine *machine);

/* storage.c */
/* With its columns left NULL. */
FbHostArray *fb_host_array_header(FbMachine *machine, int width, int rank, const int64_t *shape);
/* Of the node's type. It checks the shape against the limits. */
FbHostArray *fb_host_array_new(FbMachine *machine, const FbExpr *node, const int64_t *shape);
FbHostArray *fb_host_array_of_input(FbMachine *machine, const FbInput *input);
void fb_host_array_share(FbHostArray *to, int at, const FbHostArray *from, int first, int count);
void fb_host_array_load(const FbHostArray *array, int64_t at, FbSlot *element);
void fb_host_array_store(FbHostArray *array, int64_t at, const FbSlot *element);
void fb_machine_retain(const FbType *type, const FbSlot *value);
void fb_machine_release(FbMachine *machine, const FbType *type, FbSlot *value);
void fb_machine_free_arrays(FbMachine *machine);

/* interpreter.c */
void fb_machine_evaluate(FbMachine *machine, const FbExpr *node, FbSlot *result);
/* The values of all the operands in a row, as temporaries. */
FbSlot *fb_machine_operands(FbMachine *machine, const FbExpr *node);
void fb_machine_release_operands(FbMachine *machine, const FbExpr *node, FbSlot *operands);
/* Where a part of a tuple starts. */
int fb_slot_of_part(const FbType *tuple, int index);
/* Copies the field that a FB_EXPR_FIELD names out of one variant. */
void fb_slots_read_field(const FbExpr *node, const FbSlot *variant, FbSlot *field);

/* operations.c */
void fb_machine_array_operation(FbMachine *machine, const FbExpr *node, FbSlot *result);
void fb_machine_neighbour(FbMachine *machine, const FbSlot *operands, FbSlot *result);

/* reductions.c */
void fb_machine_reduce(FbMachine *machine, const FbExpr *node, const FbSlot *operands, FbSlot *result);
void fb_machine_scan(FbMachine *machine, const FbExpr *node, const FbSlot *operands, FbSlot *result);

#endif
