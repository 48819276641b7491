/* What code generation leaves: host code whose operations have become launches, and the kernels' text. */
#ifndef FB_PROGRAM_H
#define FB_PROGRAM_H

#include "backends/stage_source.h"
#include "fusion/schedule/schedule.h"

typedef struct {
    int index;
    const char *name; /* From a hash of its text, so equal kernels are compiled once. */
    const char *text;
    int threads;
    int64_t scratch_bytes;
    bool reserves_scratch; /* It has more than a kernel can declare, so its launches must ask for it. */
    int widest_loads, widest_stores; /* As in FbEmitted. */
    const FbStageSource *stage;      /* NULL for a generated kernel. */
    FB_LIST(int) lines;              /* Ascending. */
} FbKernelCode;

/* A place where a kernel can fault. */
typedef struct {
    FbFault fault;
    FbPlace place;
} FbFaultSite;

/* A launch node's operands are these, then each result's element count, then all that the kernel reads. */
enum { FB_LAUNCH_GROUPS, FB_LAUNCH_ELEMENTS, FB_LAUNCH_MAILBOX_SLOTS, FB_LAUNCH_COUNTS };

/* Two bounds on what a launch touches of an array; infinite where there is none but the array's size. */
typedef struct {
    double bytes, bytes_per_element;
} FbTouched;

typedef struct FbLaunch {
    FbKernelCode *code;
    const FbKernelSchedule *schedule; /* Its group's, also for a join. */
    FbValues arguments;      /* The kernel's, in order: host numbers, arrays and the launch's own results. */
    FbTouched *touched;      /* For each argument. */
    FbValues *may_overwrite; /* For each result, the arrays whose buffer it may take if they die here. */
    FbValue **bases;         /* For each result, NULL or the array whose contents it starts with. */
    bool uses_mailbox;       /* One more argument, */
    bool leaves_mail;        /* which must be emptied afterwards. */
    bool watches_faults;     /* Two more: the fault flag, and this number. */
    int first_fault_site;
    /* A select in one pass has room for all elements in `filtered`, and says in `passed` how many it
     * wrote. */
    FbValue *passed;
    FbValues filtered;
    int first_tally;                          /* That of its group's first part; see `counts_evaluations`. */
    const FbNode *stage;                      /* For a stage, in place of the groups and arguments. */
    double flops_per_element, ms_per_element; /* Modelled. */
} FbLaunch;

typedef struct {
    const FbTarget *target;
    const FbFunction *host;
    FB_LIST(FbKernelCode *) kernels;
    FB_LIST(FbLaunch *) launches;
    FB_LIST(FbFaultSite) fault_sites; /* The flag holds an index into these, plus 1. */
    int tally_count;                  /* The tallies follow the flag in its buffer. */
} FbProgramCode;

/* One unit that compiles: all the kernels, the generated ones, or those as the entries of launch lists. */
typedef enum { FB_UNIT_ALL, FB_UNIT_GENERATED, FB_UNIT_LISTED } FbUnit;
char *fb_unit_source(const FbProgramCode *program, FbDialect dialect, FbUnit unit);

#endif
