/* What differs between the cores of CPUs, and no device reports. */
#ifndef FB_CORES_H
#define FB_CORES_H

#include <stdbool.h>

typedef struct {
    int read_streams, store_streams; /* The most places in memory that a walk gains by working at. */
    int fetched_streams;             /* The places that a walk in order gains by prefetching at. */
    bool overwrites_slowly;          /* Fetching the lines that a kernel stores to holds up its loads. */
    bool stored_rows_collide;        /* Rows that bypass the cache together are slow, if whole pages apart. */
    bool has_narrow_divider;         /* A vector passes through the divider in parts. */
    bool prefers_levels_apart; /* A tile's levels gain little by taking turns within a plane or a row. */
} FbCoreTraits;

/* The name may be NULL. */
FbCoreTraits fb_core_traits(const char *device_name, int vector_width);

#endif
