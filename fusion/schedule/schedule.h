/* A kernel's schedule: how a layout is shared out among work-groups, threads and lanes, and where each value
 * lives. It is plain data. It is chosen first, then priced, and then a form follows it and decides
 * nothing. */
#ifndef FB_SCHEDULE_H
#define FB_SCHEDULE_H

#include "fusion/layout/layout.h"
#include "fusion/schedule/knobs.h"
#include "fusion/schedule/target.h"

enum {
    FB_ACCURATE_RUN = 1024, /* The most elements that one accumulator adds up. */
    FB_SCAN_RUN = 64,       /* Likewise where their errors would pile up, as in a scan. */
    FB_SHORTEST_RUN = 32,   /* The fewest of a split reduction's elements that are worth a thread. */
    FB_LONGEST_CHUNK = 1 << 24,
    FB_NO_AXIS = -1,
};

typedef struct FbKernelSchedule FbKernelSchedule;
struct FbGenerator;

/* A kind of kernel: a row of the table in forms/table.c. */
typedef struct {
    const char *name;
    enum { FB_ON_CPU = 1, FB_ON_GPU = 2 } devices;
    FbLayoutKind kind;
    bool in_registers;                          /* As in FbPlacementRules. */
    bool (*choose)(FbKernelSchedule *schedule); /* False if the layout does not fit the form. */
    double (*price)(const FbKernelSchedule *schedule);
    void (*generate)(struct FbGenerator *generator, const FbKernelSchedule *schedule);
} FbForm;

/* ---- Tiles ---- */

typedef struct {
    FbMargins along[FB_MAX_RANK];
} FbHalo;

/* The last rows of a held part, or of an array in memory, as a thread of a strip keeps them in registers. A
 * row's age is the steps since it arrived. */
typedef struct {
    const FbPart *part; /* NULL for an array, */
    const FbNode *read; /* which has a window for each level that reads it. */
    int level, planes;
    int lead;                /* The newest row is so far ahead of the kernel's results. */
    int oldest;              /* The age of the last row that is read. */
    FbMargins sides, cross;  /* The neighbours that it takes from other lanes, and from other warps, */
    int side_age, cross_age; /* at these ages, */
    int last_side_age, last_cross_age; /* and reads until these. */
} FbWindow;

/* An array that is read across its rows, and so goes through a square on chip. */
typedef FB_LIST(const FbLoad *) FbTurnedLoads;

/* On a CPU, turned loads that go through the square as one value. Narrow ones fill up to 32 bits. */
typedef struct {
    FbTurnedLoads loads;
    FbScalar type;
} FbBundle;

/* Where a held part lies; see rings.h. */
typedef struct {
    int live_rows; /* From its newest to the oldest that is read. */
    int owner;     /* The part whose ring it lies in: itself, or the first of those that it overwrites. */
    int setback;   /* In columns, from where the owner's rows start. */
    bool is_overwritten;     /* By a part of a later level. */
    int rows, spare_columns; /* In an owner: the ring's, with room for the greatest setback. */
} FbRing;

typedef struct {
    int64_t lengths[FB_MAX_RANK]; /* The elements that a work-group gives results for. */
    FbHalo *halos;                /* By level: what it computes around them. */
    FbRing *rings;                /* By part, for tiles in scratch memory. */
    int lead; /* Where levels share a loop along their rows: the columns that each keeps ahead of the next. */
    /* The tile has whole rows, which wrap. A level copies their ends into its halos, and computes none there.
     */
    bool copies_halos;

    /* Strips: the axis that they roll along, and the one that their warps lie along; or FB_NO_AXIS. */
    int roll_axis, cross_axis;
    FbHalo halo; /* What they load around their results; for a GPU's sweep, where its interior ends. */
    bool wraps[FB_MAX_RANK];
    FB_LIST(FbWindow) windows;

    /* Transposes: `cross_axis` and the last axis span the square. */
    FbTurnedLoads turned;
    FB_LIST(FbBundle) bundles;
    int extra_columns; /* Before its own, that a CPU's tile turns too. */
} FbTiling;

/* ---- Rows between two products ---- */

/* The buffers that hold them. One is used again once no later pass reads it. */
typedef struct {
    FB_LIST(FbScalar) types;
    int **by_part; /* For each result of a part that a later pass reads, its buffer; NULL for other parts. */
    int factor;    /* The one in which the last pass leaves the second product's factor. */
} FbHeldRows;

/* ---- How often things run ---- */

/* The loops of a kernel, as far as counting needs them. */
typedef struct {
    double steps;     /* How often the innermost loop's body runs, over all threads. */
    double *by_level; /* If set, a factor on that for each level. */
    unsigned walked;  /* What depends on none of these axes is computed outside that loop, */
    double walks;     /* so many times. */
    /* A step computes `lanes` elements of whatever depends on `lane_axes`, in each of `rows` rows along
     * `row_axis`. */
    int lanes, rows, row_axis;
    unsigned lane_axes;
    double interior;     /* The share of steps in which neighbouring elements share what they read. */
    double fold_passes;  /* How often the elements of a scan or select are computed. */
    double fold_threads; /* The threads that share a split reduction. */
    bool holds_in_registers;

    /* Products. What depends on just one factor's own axes is computed so many times over. */
    unsigned factor_axes[2];
    double factor_passes[2];
    double terms_together[2]; /* Neighbours along the depth that are computed in one go; or 0. */
    double row_padding;       /* Between two products, the factor by which whole blocks exceed the rows. */
    double depth_padding;     /* The factor by which idle lanes lengthen the copying of the terms. */
    bool has_scalar_columns;  /* The columns' factor is computed an element at a time. */
    double product_operations, product_flops;

    double scatter_operations; /* For taking the updates to their slots. */
    double sorting_operations;
} FbNest;

typedef struct {
    double *evaluations;      /* By part: the elements that its block is run for. */
    double *level_operations; /* By level. */
    double operations, flops;
    double repeated;        /* The share of the operations that computes elements again, halos aside. */
    double refetched_bytes; /* Of factors that do not stay on chip from one row of results to the next. */
    const FbVertex *spoilt_product; /* One with such a factor, which a kernel of its own would tile. */
} FbWorkCount;

/* ---- The schedule ---- */

struct FbKernelSchedule {
    FbRefusal refusal; /* If it has a reason, only `layout` is set beside it. */
    const FbForm *form;
    const FbLayout *layout;
    const FbTarget *target;
    const FbPins *pins;
    FbArena *arena;

#define X(name, is_power) int name;
    FB_KNOBS(X)
#undef X
    FbKnobs chosen;   /* Those of them that the form has. */
    int first_walked; /* The axes from this one on are walked as one row. */
    FbTiling tiling;
    FbHeldRows held;
    FbKernelSchedule *join; /* Of a last launch that combines partial results; or NULL. */

    /* What follows from those, for the price. */
    FbNest nest;
    FbWorkCount work;
    int launches;
    double work_groups, bytes;
    int64_t scratch_bytes;
    int registers, resident_groups; /* On a GPU: a thread's, and a compute unit's. */
    double bytes_in_flight;         /* On a GPU: what a thread loads or stores at once. */
    double exchanges;               /* On a GPU: the values that threads pass to their neighbours. */
    double ms;
};

/* A schedule for one thread and one lane, whose numbers are yet to be chosen. */
FbKernelSchedule *fb_schedule_new(FbArena *arena, const FbLayout *layout, const FbTarget *target,
                                  const FbPins *pins);
/* Gives it a `join`, over the first `rank` axes, whose reductions come from partial results. */
FbKernelSchedule *fb_add_join(FbKernelSchedule *s, int rank);
/* Likewise for the reductions down the columns of a kernel of rows, whose work-groups are chosen. */
FbKernelSchedule *fb_add_column_join(FbKernelSchedule *s);

/* Sets a knob to `wanted`; or, if the plan pins it, to the nearest value that the bounds allow. */
#define FB_CHOOSE(s, knob, wanted, least, greatest)                                                          \
    ((s)->knob = fb_choose_knob(s, FB_KNOB_##knob, wanted, least, greatest))
int fb_choose_knob(FbKernelSchedule *s, FbKnob knob, double wanted, double least, double greatest);
/* Likewise for `chunk`, which is a multiple of `unit`. */
void fb_choose_chunk(FbKernelSchedule *s, double wanted, int unit, double greatest);

int fb_power_at_least(double number);
int fb_power_at_most(double number);

static inline int fb_round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline int fb_part_index(const FbKernelSchedule *s, const FbPart *part) {
    return (int)(part - s->layout->parts.at);
}

/* Whether this launch or its join combines the part's results from several threads or work-groups. */
bool fb_is_split(const FbKernelSchedule *s, const FbPart *part);
/* The most segments that each of the first `rank` axes' elements can have, whatever their extents turn out to
 * be. */
int fb_most_segments(const FbLayout *layout, int rank, int wanted);
/* Whether the rows need only be reduced, once, so that several work-groups can share one. */
bool fb_can_split_rows(const FbLayout *layout);

/* ---- work.c ---- */

/* A nest of one element a step, over the whole domain. */
FbNest fb_plain_nest(const FbLayout *layout);
/* Fills in `work` from `nest`. */
void fb_count_work(FbKernelSchedule *s);
/* Why the kernel repeats too much work to be allowed, if it does. */
FbRefusal fb_find_waste(const FbKernelSchedule *s);

/* ---- cost.c: milliseconds ---- */

double fb_price_on_cpu(const FbKernelSchedule *s);
double fb_price_on_gpu(const FbKernelSchedule *s);
double fb_price_stage(const FbKernelSchedule *s);

#endif
