/* Building one kernel's loop nest: its beginning and end, and the nodes that only kernels have. A work-group
 * is some teams, and a team is the threads that share a row. On a CPU a work-group is one thread. */
#ifndef FB_KERNEL_H
#define FB_KERNEL_H

#include "fusion/ir/indexing.h"
#include "fusion/kernel/generator.h"

typedef struct FbProvidedLoad FbProvidedLoad;

typedef struct {
    FbGenerator *generator;
    const FbKernelSchedule *schedule;
    const FbLayout *layout;
    FbBuilder builder, *b, *host;
    int lanes; /* Of the loop nest. A GPU's has one, and its forms repeat the code for each
                * of the schedule's. */

    /* The launch so far. */
    FbNode *launch_node;
    FbLaunch *launch;
    FbValue *work_groups, *mailbox_slots; /* The host's, */
    FbValues counts;                      /* and one for each result. */
    bool updates_in_place;
    FbValues bases;         /* The host's arrays that the first results start as. */
    FbValue *filtered_room; /* If set, the host's count of elements for what follows a select. */

    FbValue *work_group, *thread;
    FbValue *team, *member; /* The thread's team, and its number in that. */
    FbValue *extents[FB_MAX_RANK];
    GHashTable *imports;
    int spare_arguments;

    /* For places.c and evaluate.c. */
    GHashTable *flattenings, *evaluations;
    const FbProvidedLoad *provided_loads; /* The latest. */
    FbValues *scratch; /* By part: a buffer for each result of each plane, if it is held there. */
    FbValues column_totals;
    FbValue *origin[FB_MAX_RANK]; /* Those buffers' first element: of the tile, or of this row's slot. */
    /* A select's second launch must pass just what its first has counted. That one has shown the loops to
     * end, so no fault after the select may cut them short. */
    bool repeats_first_launch;
    const FbRegion *window; /* The block whose terms are being written out; see windows.h. */
    bool knows_slot;        /* Of the scatter's update in hand, whose index so needs no second check. */
    FbRegion *outside_loop; /* If set, where to compute what the loop over a row does not change. */
} FbKernelBuilder;

/* `work_groups` is a host value. */
void fb_kernel_start(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *schedule,
                     FbValue *work_groups);
/* launches.c: emits the text and appends the launch. `share` is its part of the group's modelled work. */
void fb_kernel_finish(FbKernelBuilder *k, const char *kind, double share);

/* ---- The host's values ---- */

/* A host value as the kernel sees it. */
FbValue *fb_import(FbKernelBuilder *k, FbValue *host_value);
FbValues fb_import_all(FbKernelBuilder *k, FbValues host_values);
/* An array that the launch makes: an operation's result, or a new one. Both give the host's value. */
FbValue *fb_add_result(FbKernelBuilder *k, FbValue *result, FbValue *count);
FbValue *fb_add_temporary(FbKernelBuilder *k, FbScalar type, FbValue *count);
/* One for each value, of its type. */
FbValues fb_add_temporaries(FbKernelBuilder *k, FbValues like, FbValue *count);
/* Appends host code that makes `number`, or if that is NULL a new one, the one element of `array`. */
FbValue *fb_fetch_number(FbBuilder *host, FbValue *array, FbValue *number);

/* ---- Memory and variables ---- */

FbValue *fb_lane(FbKernelBuilder *k);
FbNode *fb_effect(FbKernelBuilder *k, FbNodeKind kind, FbValue *const *operands, int count);
FbValue *fb_scratch(FbKernelBuilder *k, FbScalar type, int64_t count);
/* One for each value, of its type. */
FbValues fb_scratch_like(FbKernelBuilder *k, FbValues like, int64_t count);
FbValue *fb_load(FbKernelBuilder *k, FbValue *array, FbValue *position);
/* For scratch memory that may have been written since an equal load. */
FbValue *fb_reload(FbKernelBuilder *k, FbValue *array, FbValue *position);
FbNode *fb_store(FbKernelBuilder *k, FbValue *array, FbValue *position, FbValue *const *values, int count);
/* These take the host's arrays. */
FbValues fb_load_imported(FbKernelBuilder *k, FbValues arrays, FbValue *position);
void fb_store_imported(FbKernelBuilder *k, FbValues arrays, FbValue *position, FbValues values);
FbValues fb_reload_all(FbKernelBuilder *k, FbValues arrays, FbValue *position);
void fb_store_all(FbKernelBuilder *k, FbValues arrays, FbValue *position, FbValues values);
/* Does nothing in a work-group of one thread. */
void fb_barrier(FbKernelBuilder *k);
/* Likewise, between reading an array in memory and overwriting it. */
void fb_memory_barrier(FbKernelBuilder *k);
FbValues fb_cells(FbKernelBuilder *k, FbValues first, bool for_each_lane);
FbValues fb_get(FbKernelBuilder *k, FbValues cells);
void fb_set(FbKernelBuilder *k, FbValues cells, FbValues values);

/* ---- Lists of values ---- */

static inline FbValues fb_just(FbKernelBuilder *k, FbValue *value) {
    return fb_values(k->b, &value, 1);
}

static inline FbValues fb_stretch_of(FbValues values, int first, int count) {
    /* An empty list has no storage, and C allows no offset from a null pointer, not even 0. */
    return (FbValues){first ? values.at + first : values.at, count, 0};
}

static inline void fb_extend(FbKernelBuilder *k, FbValues *list, FbValues more) {
    fb_values_append(k->b, list, more.at, more.count);
}

/* Each value in the type of its counterpart. */
FbValues fb_convert_like(FbKernelBuilder *k, FbValues values, FbValues like);
FbValues fb_where_all(FbKernelBuilder *k, FbValue *condition, FbValues yes, FbValues no);
/* A constant that keeps to what is known of `like`: index checks have been dropped on the strength of
 * that. */
FbValue *fb_blank(FbKernelBuilder *k, const FbValue *like);

#define FB_KERNEL_NEW(k, Type, count) FB_NEW((k)->b->function->arena, Type, count)

#endif
