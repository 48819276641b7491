/* The numbers in a schedule. `explain` prints them, a plan can pin them, and `search` varies them. */
#ifndef FB_KNOBS_H
#define FB_KNOBS_H

#include "fusebench.h"

/* Name, and whether it is a power of two. docs/plans.md says what each means in each form. */
#define FB_KNOBS(X)                                                                                          \
    X(threads, true)     /* In a work-group. */                                                              \
    X(team, true)        /* The threads that share a row or a column. */                                     \
    X(lanes, true)       /* The neighbouring elements that a thread computes at once: a vector. */           \
    X(turns, false)      /* The vectors of a row that it computes at once. */                                \
    X(rows, false)       /* The rows that it computes at once. */                                            \
    X(chunk, false)      /* The elements of a row that a work-group takes at a time, */                      \
    X(chunk_rows, false) /* and the rows. */                                                                 \
    X(depth, false)      /* The terms of a product's sums that it takes at a time. */                        \
    X(segments, false)   /* The work-groups among which a reduction or scan is split. */                     \
    X(ahead, false)      /* How far loads are asked for before their use. */                                 \
    X(streams, true)     /* The stretches of a chunk that are walked by turns. */                            \
    X(overlap, false)    /* 1 if different passes share a loop. */                                           \
    X(bypass, false)     /* 1 if stores go past the cache. */

typedef enum {
#define X(name, is_power) FB_KNOB_##name,
    FB_KNOBS(X)
#undef X
        FB_KNOB_COUNT
} FbKnob;

typedef struct {
    int values[FB_KNOB_COUNT];
    unsigned are_set; /* A bit for each. */
} FbKnobs;

static inline bool fb_knob_is_set(const FbKnobs *knobs, FbKnob knob) {
    return knobs->are_set >> knob & 1;
}

static inline void fb_set_knob(FbKnobs *knobs, FbKnob knob, int value) {
    knobs->values[knob] = value;
    knobs->are_set |= 1U << knob;
}

const char *fb_knob_name(FbKnob knob);

/* What a plan fixes of a group's schedule. All zeros leaves everything open. */
typedef struct {
    const char *form;
    int64_t tile[FB_MAX_RANK];
    FbKnobs knobs;
} FbPins;

#endif
