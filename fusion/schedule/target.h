/* What scheduling and code generation know of a device. */
#ifndef FB_TARGET_H
#define FB_TARGET_H

#include "fusebench.h"
#include "fusion/schedule/cores.h"

enum {
    FB_CACHE_LINE_BYTES = 64,
    FB_WORDS_A_LINE = FB_CACHE_LINE_BYTES / 4,
    FB_PAGE_BYTES = 4096,
    FB_WARP = 32
};

/* The cost model's view of a machine. */
typedef struct {
    double memory_bytes_per_ms, cache_bytes_per_ms;
    double cache_bytes;
    double operations_per_ms; /* Simple operations on one element. */
    double launch_ms;
} FbRates;

/* What one compute unit of a GPU holds at once. */
typedef struct {
    int threads, work_groups, registers;
    int64_t scratch_bytes;
} FbUnitLimits;

typedef struct {
    bool is_gpu; /* It gets the GPU's schedules, whatever the device really is. */
    int compute_units;
    int vector_width;               /* Lanes in one vector type; 1 on a GPU. */
    int most_threads;               /* In a work-group; 1 on a CPU. */
    int warp;                       /* The threads that exchange values by shuffles. */
    int64_t scratch_bytes;          /* On-chip memory that a work-group may use, */
    int64_t declared_scratch_bytes; /* and how much of it without asking the driver first. */
    int64_t
        resident_bytes; /* On a CPU: what rings and panels may fill, and still stay in the second cache. */
    FbCoreTraits core;  /* On a CPU. */
    FbUnitLimits unit;
    bool has_shuffles; /* If not, they go through scratch memory. */
    bool promises_progress, has_f64;
    bool counts_evaluations; /* Kernels tally each operation's elements, to check the cost model by. */
    FbRates rates;
} FbTarget;

/* Of an array that a CPU's lanes pick from by shuffles, faster than they would gather. AVX-512 shuffles two
 * vectors at once, and has twice the registers. */
static inline int fb_most_shuffled_bytes(int vector_width) {
    return vector_width == FB_WORDS_A_LINE ? 1024 : vector_width == FB_WORDS_A_LINE / 2 ? 128 : 0;
}

/* The same rates, in the public header's units and back. */
FbModel fb_model_of_rates(FbRates rates);
FbRates fb_rates_of_model(FbModel model);

/* Without `info`, a typical device for the schedule. */
FbTarget fb_target_for(const FbDeviceInfo *info, FbSchedule schedule);
/* The same, less all that OpenCL 1.2 lacks. */
FbTarget fb_portable_target(FbTarget target);

#endif
