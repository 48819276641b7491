/* What planning and code generation know of a device. */
#ifndef FB_TARGET_H
#define FB_TARGET_H

#include "fusebench.h"

enum { FB_CACHE_LINE_BYTES = 64, FB_WORDS_A_LINE = FB_CACHE_LINE_BYTES / 4 };

/* The cost model's view of a machine. */
typedef struct {
    double memory_bytes_per_ms, cache_bytes_per_ms;
    double cache_bytes;
    double operations_per_ms; /* Simple operations on one element. */
    double launch_ms;
} FbRates;

typedef struct {
    bool gpu_schedule;
    int vector_width; /* Lanes in one vector type; 1 under the GPU schedule. */
    int threads;      /* In a work-group; 1 under the CPU schedule. */
    int compute_units;
    int most_arguments;
    int64_t scratch_bytes; /* On-chip memory that a work-group may use. */
    FbRates rates;
} FbTarget;

/* Without `info`, a typical device for the schedule. */
FbTarget fb_target_for(const FbDeviceInfo *info, FbSchedule schedule);

#endif
