/* Building one kernel's loop nest. Both schedules use the same builders: a work-group is some teams, a team
 * is the threads that share a row, and a thread computes several lanes. On a CPU a work-group is one thread.
 */
#ifndef FB_KERNEL_H
#define FB_KERNEL_H

#include "fusion/codegen/program.h"
#include "fusion/ir/clone.h"
#include "fusion/ir/indexing.h"

typedef struct {
    FbFunction *function; /* The host's. */
    FbBuilder *host;
    const FbTarget *target;
    const FbSource *source;
    FbProgramCode *program;
    GHashTable *kernels; /* By name. */
    FbValue **copies;
    bool may_fault; /* Some kernel of the program can. */
    FbError *error;
} FbGenerator;

typedef struct {
    FbValue *index[FB_MAX_RANK];
    /* Where a tile holds the element. It differs from the index in a halo that wraps round the array. */
    FbValue *in_tile[FB_MAX_RANK];
} FbPosition;

typedef struct {
    FbValues known;    /* Its value at the position in hand, worked out by the kernel's form. */
    FbValues scratch;  /* Its on-chip buffers: one for each result, for each element of an unrolled axis. */
    FbValues partials; /* Host arrays of its segments' results. */
} FbPartState;

typedef struct {
    FbGenerator *generator;
    const FbLayout *layout;
    const FbTarget *target;
    FbBuilder builder, *b, *host;
    FbCloner cloner;
    FbNode *launch;
    FbValues counts;
    bool updates_in_place, loops_over_rows;
    int batch; /* Rows that go through each pass together. */

    int lanes, team_size, teams;
    FbValue *group, *thread, *team; /* `thread` counts within its team. */
    FbValue *extents[FB_MAX_RANK];

    FbPartState *parts;
    GHashTable *evaluated;
    const FbPosition *reader;     /* Of the block being copied. */
    int level;                    /* -1 where reads reach no neighbour. */
    FbValue *origin[FB_MAX_RANK]; /* The tile's first element; for rows, this team's slot. */
    FbValue *segments;            /* How many partial results a split reduction has. */
    /* The last axes, from `walked_axis` on, are walked as one; `along` is the position in them. */
    int walked_axis;
    FbValue *along, *walked[FB_MAX_RANK];
} FbKernelBuilder;

/* ---- kernel.c ---- */

void fb_kernel_start(FbKernelBuilder *k, FbGenerator *generator, const FbLayout *layout);
/* Sets the launch's shape. `groups` is a host value. */
void fb_kernel_shape(FbKernelBuilder *k, FbValue *groups, int team_size, int teams);
/* launches.c: emits the text and appends the launch. `share` is its part of the layout's modelled work. */
void fb_kernel_finish(FbKernelBuilder *k, const char *kind, double share);
void fb_generate_stage(FbGenerator *generator, const FbLayout *layout);

/* remainders.c: a pass over a finished kernel. */
void fb_merge_remainders(FbFunction *kernel);

FbPartState *fb_part_state(const FbKernelBuilder *k, const FbPart *part);
/* The threads of a work-group, if each needs room on chip for all the group's reductions. */
int fb_kernel_threads(const FbKernelBuilder *k);

/* A host value as the kernel sees it. */
FbValue *fb_import(FbKernelBuilder *k, FbValue *host_value);
/* An array that the launch makes: an operation's result, or a new one. Both give the host's value. */
FbValue *fb_add_result(FbKernelBuilder *k, FbValue *result, FbValue *count);
FbValue *fb_add_temporary(FbKernelBuilder *k, FbScalar type, FbValue *count);

FbValue *fb_lane(FbKernelBuilder *k);
FbValue *fb_thread_in_group(FbKernelBuilder *k);
FbValue *fb_scratch(FbKernelBuilder *k, FbScalar type, int64_t count);
FbValue *fb_load(FbKernelBuilder *k, FbValue *array, FbValue *position);
/* For scratch memory that may have been written since an equal load. */
FbValue *fb_reload(FbKernelBuilder *k, FbValue *array, FbValue *position);
FbNode *fb_store(FbKernelBuilder *k, FbValue *array, FbValue *position, FbValue *const *values, int count);
FbValues fb_reload_all(FbKernelBuilder *k, FbValues arrays, FbValue *position);
void fb_store_all(FbKernelBuilder *k, FbValues arrays, FbValue *position, FbValues values);
/* Does nothing in a work-group of one thread. */
void fb_barrier(FbKernelBuilder *k);
FbValues fb_cells(FbKernelBuilder *k, FbValues first, bool for_each_lane);
FbValues fb_get(FbKernelBuilder *k, FbValues cells);
void fb_set(FbKernelBuilder *k, FbValues cells, FbValues values);

/* ---- evaluate.c ---- */

GHashTable *fb_evaluations_new(void);
bool fb_evaluate_node(FbCloner *cloner, const FbNode *node);
/* A part's results at a position in them. */
FbValues fb_evaluate(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);
/* What a part's block yields at a position in its domain. */
FbValues fb_evaluate_block(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);
/* A reduction along an axis at a position in its result, over `length` elements from `begin`. */
FbValues fb_reduce_serially(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValue *begin,
                            FbValue *length);
/* The flat position of `at` in an array of the host's `extents`. */
FbValue *fb_address(FbKernelBuilder *k, const FbPosition *at, FbValue *const *extents, int rank);
/* `at`, in element `plane` of an unrolled axis, if the rank has one. */
FbPosition fb_in_plane(FbKernelBuilder *k, const FbPosition *at, int rank, int plane);
void fb_make_scratch(FbKernelBuilder *k, const FbPart *part, int64_t count);
/* Computes an on-chip part into its buffers. */
void fb_fill_scratch(FbKernelBuilder *k, const FbPart *part, const FbPosition *at);

/* ---- roots.c ---- */

typedef bool (*FbRootFilter)(const FbKernelBuilder *k, const FbPart *part);

/* Adds the results of the roots that pass, other than whole reductions, to the launch. */
void fb_add_roots(FbKernelBuilder *k, FbRootFilter filter);
bool fb_stores_any(const FbKernelBuilder *k, FbRootFilter filter);
/* What would be out of the cache before its next use need not be fetched into it to be written. */
bool fb_stores_past_cache(const FbKernelBuilder *k);
/* Computes those roots at `at`, and only then stores them, so that they may overwrite their inputs. */
void fb_store_roots(FbKernelBuilder *k, FbRootFilter filter, const FbPosition *at);

/* ---- walk.c ---- */

typedef struct {
    FbPosition at;                /* The indices before the walked axes. */
    FbValue *begin, *length;      /* Along the walked axes. A length below 1 walks nothing. */
    FbValue *longest;             /* No less than any team's length, and the same for them all. */
    int run;                      /* If set, each thread takes so many consecutive elements. */
    bool is_plain;                /* Not in the domain: index 0 is just a position in some array. */
    const FbPosition *stored_row; /* If set, the walk stores whole results in this row. */
} FbSpan;

/* Only lanes that are `active` may touch memory. `offset` counts from the span's beginning. */
typedef void (*FbVisit)(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active,
                        void *data);

/* Walks the span a vector at a time: unmasked and free of edge rules in the interior, masked elsewhere. */
void fb_walk(FbKernelBuilder *k, const FbSpan *span, FbVisit visit, void *data);
/* `count` rounded down to whole vectors, and at least 0. */
FbValue *fb_whole_vectors(FbKernelBuilder *k, FbValue *count);
/* The element at a tile's `index`, which may lie up to `halo` outside the extent. */
FbValue *fb_wrap_index(FbKernelBuilder *k, FbValue *index, FbValue *extent, int halo);
/* Sets the walked axes of `at` from a position along them, which the kernel remembers until `along` is
 * cleared. */
void fb_place_along(FbKernelBuilder *k, FbPosition *at, FbValue *index);
/* The indices before the walked axes, from a row's number. */
FbPosition fb_row_position(FbKernelBuilder *k, FbValue *row);
/* Threads for a row of `length` elements, if each is to take about `turns` vectors. */
int fb_team_size(const FbKernelBuilder *k, double length, int turns);
/* Elements for a work-group. */
int64_t fb_chunk_size(const FbKernelBuilder *k);

/* prefetch.c: asks for the elements that a later step of the walk will load from memory, for so many
 * slices along the first axis. */
void fb_prefetch_sources(FbKernelBuilder *k, const FbPosition *at, int slices);
/* For the ends of a row, whose masked stores must wait for their cache lines. */
void fb_prefetch_results(FbKernelBuilder *k, const FbPosition *at, FbValue *distance);
/* The pass over a row, after the first, with the most arithmetic to hide memory traffic behind. */
int fb_busiest_later_pass(const FbLayout *layout);

/* ---- folds.c ---- */

/* An associative operation on tuples of columns. */
typedef struct {
    const FbRegion *combiner; /* NULL adds. */
    FbValues neutral;
    bool keeps_order;
} FbMonoid;

typedef struct {
    FbMonoid monoid;
    FbValues cells;
} FbFold;

FbMonoid fb_monoid_of(FbKernelBuilder *k, const FbPart *part);
FbMonoid fb_counting_monoid(FbKernelBuilder *k);
FbValues fb_combine(FbKernelBuilder *k, const FbMonoid *monoid, FbValues left, FbValues right);

FbFold fb_fold_start(FbKernelBuilder *k, FbMonoid monoid);
/* Inactive lanes must hold the neutral element. */
void fb_fold_add(FbKernelBuilder *k, const FbFold *fold, FbValues element);
/* The result over `width` neighbouring threads, in each of them. */
FbValues fb_fold_finish(FbKernelBuilder *k, const FbFold *fold, int width);

/* Gives all the monoids' elements, one after another. */
typedef FbValues (*FbElements)(FbKernelBuilder *k, const FbPosition *at, void *data);

/* Reduces a span with a team, giving each monoid's result. With no monoids, it only visits. */
FbValues *fb_fold_span(FbKernelBuilder *k, const FbSpan *span, const FbMonoid *monoids, int count,
                       FbElements elements, void *data);
/* Reduces `length` partial results from `first`, in host arrays. */
FbValues fb_fold_partials(FbKernelBuilder *k, FbMonoid monoid, FbValues partials, FbValue *first,
                          FbValue *length, FbValue *longest);
int fb_ordered_run(const FbKernelBuilder *k);

/* ---- The forms ---- */

/* totals.c: the whole reductions of a sweep or of tiles. */
typedef struct {
    FB_LIST(const FbPart *) parts;
    FB_LIST(FbFold) folds;
    FbValue *groups;
} FbTotals;

FbTotals fb_totals_start(FbKernelBuilder *k, FbValue *groups);
/* The FbVisit that computes all the roots; its data is the FbTotals. */
void fb_visit_roots(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active, void *data);
/* Ends the kernel, and combines its groups' results in another if there are several. */
void fb_totals_finish(FbKernelBuilder *k, FbTotals *totals, const char *kind, double share);
bool fb_is_stored_root(const FbKernelBuilder *k, const FbPart *part);

/* segments.c: a team for each row, or for each segment of one. */
typedef struct {
    FbSpan span;
    FbValue *row, *segment, *is_real; /* Teams past the last row walk nothing. */
    FbValue *rows;                    /* The host's count of them. */
    FbValue *first_row, *own_rows;    /* This group's. */
} FbSegment;

/* Shapes the launch. `team_bytes` is scratch memory for each team. */
FbSegment fb_segments_shape(FbKernelBuilder *k, int segments, int64_t team_bytes);
/* The segment in the group's row `offset`. */
FbSegment fb_segment_at(FbKernelBuilder *k, FbSegment own, FbValue *offset);
/* Enters the loop over this group's rows. */
FbSegment fb_segments_start(FbKernelBuilder *k, FbSegment own);
void fb_segments_end(FbKernelBuilder *k);
/* The host's length for cutting `length` into segments that are multiples of `unit`. */
FbValue *fb_segment_length(FbBuilder *host, FbValue *length, int segments, int unit);

/* compaction.c: calls `store` with the elements of the span that the select passes, and their indices in its
 * result. */
void fb_compact_span(FbKernelBuilder *k, const FbSpan *span, FbValue *first_index,
                     void (*store)(FbKernelBuilder *k, FbValues yields, FbValue *index));

void fb_generate_sweep(FbGenerator *generator, const FbLayout *layout);
/* The last launch of a split reduction: a sweep over `rank` axes that combines the partial results. */
void fb_generate_rejoin(FbGenerator *generator, const FbLayout *layout, int rank, FbValues *partials,
                        int segments);
void fb_generate_tiles(FbGenerator *generator, const FbLayout *layout);
void fb_generate_rows(FbGenerator *generator, const FbLayout *layout);
void fb_generate_scan(FbGenerator *generator, const FbLayout *layout);
void fb_generate_select(FbGenerator *generator, const FbLayout *layout);
void fb_generate_sort(FbGenerator *generator, const FbLayout *layout);

#endif
