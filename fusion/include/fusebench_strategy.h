/* Writing a fusion strategy. The built-in strategies use this interface and no other.
 *
 * A strategy only proposes. It is shown one stretch of host code at a time (the program's top level, a loop's
 * body, a branch's arm) as a graph, with a group for each vertex, and it merges those groups. Each group
 * becomes a kernel. A proposal stays legal at every step, and the checker verifies the finished plan anyway.
 *
 * Mistakes. A call with a bad index, or a change that its fb_ask_ twin would refuse, changes nothing and
 * returns -1, false, an empty list or a refusal. So does every later change to that proposal, and
 * fb_executable_new fails with FB_ERROR_PLAN and the first mistake's message.
 *
 * Ownership. A handle, and every `const` pointer that comes from it, lasts until the hook returns. A returned
 * FbIndices is the caller's, for fb_indices_free. Strings and arrays that are passed in are copied.
 *
 * Threads. Hooks run on the thread that calls fb_executable_new, and a handle belongs to that thread. Threads
 * that plan at once may run one strategy's hooks at once. Any thread may register a strategy. */
#ifndef FUSEBENCH_STRATEGY_H
#define FUSEBENCH_STRATEGY_H

#include "fusebench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int *at;
    int count;
} FbIndices;

void fb_indices_free(FbIndices *indices);

/* ---- The graph ---- */

typedef enum {
    FB_VERTEX_HOST, /* Scalar code, an input or output, a loop or a branch. It never shares a kernel. */
    FB_VERTEX_MAP,
    FB_VERTEX_STENCIL,
    FB_VERTEX_REDUCE,
    FB_VERTEX_SCAN,
    FB_VERTEX_SELECT,
    FB_VERTEX_SORT, /* By case, for job reordering. */
    FB_VERTEX_STAGE,
    FB_VERTEX_SCATTER,  /* Its domain is that of its updates. It takes producers, and never users. */
    FB_VERTEX_ROW_SORT, /* Behind sort, argsort and top_k. */
} FbVertexKind;

/* How a read relates to its reader's indices, from the plainest to the least plain. */
typedef enum {
    FB_PATTERN_SAME_ELEMENT,
    FB_PATTERN_BROADCAST, /* Some of the reader's indices, in their order. */
    FB_PATTERN_VIEW,      /* A slice, a shift or a transpose. */
    FB_PATTERN_STENCIL,
    FB_PATTERN_ARBITRARY,
} FbPattern;

typedef struct {
    int array;
    int producer; /* The operation that makes the array; -1 if none of this graph does. */
    FbPattern pattern;
    /* Unless the pattern is arbitrary, index k is the reader's index axis[k] plus offset[k], or with an axis
     * of -1 the offset alone. */
    int rank, axis[FB_MAX_RANK], offset[FB_MAX_RANK];
    double times; /* For each element of the reader. */
} FbReadInfo;

/* Sizes that only a run can tell are estimates. */
typedef struct {
    FbVertexKind kind;
    int id, line;               /* `id` is an operation's number in explanations and plan files. */
    FbIndices producers, users; /* Vertices, host code included. */

    /* Operations only. */
    int rank;
    int64_t shape[FB_MAX_RANK]; /* The domain; -1 where only a run can tell. */
    double elements;
    int reduced_axis;   /* -1 unless it reduces along one axis. */
    int instructions;   /* In its block. */
    double cost, flops; /* For each element; `cost` is in simple instructions, as the cost model has it. */
    bool is_view;       /* It only re-indexes an array. */
    bool may_fault;     /* Then some kernel must compute all of it, even if no one reads it. */
    bool escapes;       /* A result outlives this stretch of host code. */
    const FbReadInfo *reads;
    int read_count;
    FbIndices results; /* Arrays. */
} FbVertexInfo;

/* One column of numbers. An array of tuples is several. */
typedef struct {
    int producer; /* As in FbReadInfo. */
    double bytes;
    FbIndices readers; /* Operations, in program order. */
    bool is_pinned;    /* Host code or a stage needs it, so it is in memory under every plan. */
} FbArrayInfo;

/* Where in its array's memory a read goes, whatever shape the array was made in. */
typedef struct {
    /* If so, it takes the element `start` plus each of the reader's indices times its stride, edge rules
     * aside. */
    bool is_strided;
    bool is_indirect; /* An index comes from an array. */
    double elements;  /* Of the array. */
    int64_t start, strides[FB_MAX_RANK];
} FbStrideInfo;

/* A sum along an axis whose own block multiplies two factors, as those of `@`, `einsum` and `conv` do. */
typedef enum {
    FB_CONTRACTION_NONE,
    FB_CONTRACTION_VECTOR, /* One factor has all of the result's axes. */
    FB_CONTRACTION_MATRIX,
    FB_CONTRACTION_CONVOLUTION,
} FbContraction;

/* What other compilers would know of an operation from its name. */
typedef struct {
    FbContraction contraction;
    bool is_update;       /* A map that writes a part of an array, in place. */
    const char *function; /* If its block applies just one operator or function: "+", "exp". */
    bool is_unary; /* Its block only passes one read through conversions and functions of one operand. */
    int special_functions;       /* In its block: roots, exponentials and their like. */
    int window[FB_MAX_RANK];     /* The elements that a stencil reaches along each axis; otherwise 1. */
    const FbStrideInfo *strides; /* For each read. */
} FbVertexTraits;

typedef struct {
    const FbVertexInfo *vertices; /* In program order, so producers come before their users. */
    int vertex_count;
    const FbArrayInfo *arrays;
    int array_count;
    /* The cost model's rates. An instruction is one unit of FbVertexInfo.cost, on one element. */
    double bytes_per_ms, instructions_per_ms, launch_ms;
    const FbVertexTraits *traits; /* By vertex. */
} FbGraphInfo;

typedef struct FbProposal FbProposal;

const FbGraphInfo *fb_proposal_graph(const FbProposal *proposal);

/* ---- Groups ----
 * At first group i holds vertex i alone. An operation has one home, where it is computed in full; other
 * groups may recompute it as they need it. */

typedef struct {
    bool exists;    /* False once it is merged into another, or every user recomputes it. */
    bool is_kernel; /* It exists, and is not host code. */
    int size;       /* Its members. */
    int position;   /* In an order that the groups can run in. */
    int version;    /* Changes whenever the group does. */
    double ms, bytes;
} FbGroupInfo;

/* The groups that are kernels, in an order that they can run in. */
FbIndices fb_proposal_kernels(FbProposal *proposal);
/* The vertex's home. */
int fb_group_of(FbProposal *proposal, int vertex);
/* The only call that also takes a group that no longer exists. */
FbGroupInfo fb_group_info(FbProposal *proposal, int group);
bool fb_group_holds(FbProposal *proposal, int group, int vertex);
/* Vertices, in program order, recomputed ones included. */
FbIndices fb_group_members(FbProposal *proposal, int group);
/* The groups that it waits for, and those that wait for it; each once. */
FbIndices fb_group_producers(FbProposal *proposal, int group);
FbIndices fb_group_users(FbProposal *proposal, int group);
/* The given groups, then all that lie on a path between two of them. A legal merge leaves none out. */
FbIndices fb_groups_between(FbProposal *proposal, const int *groups, int count);

/* ---- Questions and changes ---- */

/* What the legality check and the cost model say of a kernel. */
typedef struct {
    const char *refusal; /* Why it is illegal; NULL if it is legal. */
    int culprit;         /* The vertex that the refusal speaks of, or -1. */
    double ms, bytes;    /* Its modelled time, and what it reads and writes in memory. */
    double repeated;     /* The share of its arithmetic that computes elements again, as under a broadcast. */
} FbOutcome;

/* One kernel for these distinct groups. fb_merge_groups returns its group, which is groups[0]. */
FbOutcome fb_ask_merge(FbProposal *proposal, const int *groups, int count);
int fb_merge_groups(FbProposal *proposal, const int *groups, int count);

/* The group `user`, computing for itself what it reads from the group `producer`. The producer goes once
 * nothing needs it. */
FbOutcome fb_ask_recompute(FbProposal *proposal, int producer, int user);
bool fb_recompute(FbProposal *proposal, int producer, int user);

/* Where an operation's elements are while its users in the group need them. */
typedef enum {
    FB_PLACE_OPEN,   /* For the translator to decide. */
    FB_PLACE_INLINE, /* Computed anew at each place that is read. */
    FB_PLACE_TILE,   /* Computed once for a tile and its halo, on chip. */
    FB_PLACE_ROW,    /* Computed once for a row, on chip. */
} FbPlacement;

FbOutcome fb_ask_placement(FbProposal *proposal, int group, int vertex, FbPlacement placement);
bool fb_set_placement(FbProposal *proposal, int group, int vertex, FbPlacement placement);

/* A tile's length along each of the first `rank` axes, up to 2^24; 0 leaves one open. It counts only in a
 * kernel that has tiles. A later change to the group's members leaves its tile open again. */
FbOutcome fb_ask_tile(FbProposal *proposal, int group, const int64_t *lengths, int rank);
bool fb_set_tile(FbProposal *proposal, int group, const int64_t *lengths, int rank);

/* Undoes every change, and counts the effort from 0, so that a strategy can try several ways and repeat the
 * best. */
void fb_proposal_restart(FbProposal *proposal);

/* ---- Reporting ---- */

/* A line for `explain` and fb_executable_note. */
void fb_proposal_note(FbProposal *proposal, const char *text);
/* For a solver: its objective's value for the proposal, and a value that it has proved none can go below.
 * fb_executable_bound gives the sums over all graphs. */
void fb_proposal_bound(FbProposal *proposal, double objective, double bound);
/* Makes fb_executable_new fail with this message. */
void fb_proposal_fail(FbProposal *proposal, const char *message);
/* The message of the first mistake or failure, or NULL. */
const char *fb_proposal_mistake(const FbProposal *proposal);
/* The work that the calls on this proposal have taken, in steps of about one operation laid out. Unlike
 * time it is the same on every run, so a strategy that limits it still makes the same plan every time. */
int64_t fb_proposal_effort(const FbProposal *proposal);
/* What is left of the time for the whole plan: of the user's limit, or else of `usual_seconds`. */
double fb_proposal_seconds_left(const FbProposal *proposal, double usual_seconds);

/* ---- Parameters ----
 * FbOptions.fusion gives them after the strategy's name, as in "priority:rules=off:loops=on". */

typedef enum { FB_PARAMETER_SWITCH, FB_PARAMETER_WHOLE, FB_PARAMETER_REAL } FbParameterKind;

typedef struct {
    /* Letters, digits, `_` and `-`. One named `seconds`, if above 0, stands for FbOptions.search_seconds. */
    const char *name;
    FbParameterKind kind;
    double usual;           /* Its default. A switch is 1 for `on` and 0 for `off`. */
    double least, greatest; /* A switch needs neither. */
    const char *summary;    /* One line. */
} FbStrategyParameter;

/* Every strategy has a switch for each, after its own parameters, and need not look at it. If one is off, the
 * fb_ask_ calls and the checker refuse what uses it. If one is on and the strategy `lacks` it, a pass after
 * `propose` uses it wherever the cost model sees a gain; for loops, fb_best_steps stands in. */
typedef enum {
    FB_TECHNIQUE_HORIZONTAL = 1 << 0, /* A kernel has parts that no dependence within it joins. */
    FB_TECHNIQUE_RECOMPUTE = 1 << 1,  /* Several kernels compute one operation that is no view. */
    FB_TECHNIQUE_ROWS = 1 << 2,       /* A kernel reduces a row, and goes over it again with the result. */
    FB_TECHNIQUE_TILES = 1 << 3,      /* Off, what would lie in a tile is inlined. */
    FB_TECHNIQUE_LOOPS = 1 << 4,      /* Off, `choose_steps` is not called. */
    FB_TECHNIQUE_ENDS = 1 << 5,       /* A contraction has producers other than views, or users, with it. */
} FbTechnique;

/* The value of one of the strategy's parameters or switches. Any other name is a mistake, and gives 0. */
double fb_proposal_parameter(FbProposal *proposal, const char *name);

/* What a text for FbOptions.fusion stands for. It never changes, so threads may share it. */
typedef struct FbSettings FbSettings;

/* NULL is "auto". It loads a plug-in, and neither reads a plan nor runs a script. */
FbSettings *fb_settings_new(const char *fusion, FbError **error);
void fb_settings_free(FbSettings *settings);
/* The same text for equal settings: the parameters are in their order, without those at their defaults. */
const char *fb_settings_label(const FbSettings *settings);
/* The path of its plan file, plug-in or script; NULL for a strategy that goes by its name. */
const char *fb_settings_file(const FbSettings *settings);
int fb_settings_revision(const FbSettings *settings);
/* The strategy's own, and then the techniques' switches; NULL past the last. A plan file has none. */
const FbStrategyParameter *fb_settings_parameter(const FbSettings *settings, size_t index);
/* NaN if it has no such parameter. */
double fb_settings_value(const FbSettings *settings, const char *name);
/* A value as a label has it, for free(). */
char *fb_parameter_text(const FbStrategyParameter *parameter, double value);

/* ---- Host loops ---- */

enum { FB_WHOLE_LOOP = -1, FB_MOST_STEPS = 64 };

typedef struct FbHostLoop FbHostLoop;

typedef struct {
    int id, line;
    double rounds;               /* An estimate, unless the bounds are constant. */
    const char *why_not_whole;   /* Why it cannot move into a kernel; NULL if its form allows that. */
    const char *why_not_several; /* Likewise, for several rounds a launch. */
} FbHostLoopInfo;

FbHostLoopInfo fb_host_loop_info(const FbHostLoop *loop);
/* One round, at `steps` rounds a launch or at FB_WHOLE_LOOP. At 1 it runs `propose` on the loop's body. */
FbOutcome fb_ask_steps(FbHostLoop *loop, int steps);
/* The tile of the kernel that takes several rounds, as for fb_set_tile. The checker judges whether it fits.
 */
bool fb_set_loop_tile(FbHostLoop *loop, const int64_t *lengths, int rank);
/* As fb_proposal_parameter. */
double fb_loop_parameter(FbHostLoop *loop, const char *name);

/* What the cost model would choose: the whole loop if it can, or else rounds a launch that double, up to
 * `most_steps`, while each doubling after the first saves the share `least_gain` of the time. More rounds
 * must be clearly better, because they also cost compile time. */
int fb_best_steps(FbHostLoop *loop, int most_steps, double least_gain);
#define FB_USUAL_STEPS_GAIN 0.05

/* ---- Strategies ---- */

/* For a strategy that tries whole plans, by way of FbOptions.plan and fb_executable_run. */
typedef struct {
    FbInstance *instance;
    const FbDeviceInfo *device; /* NULL if the instance has none. */
    FbOptions options;          /* The user's toggles. `search_seconds` is 0 if the user set no limit. */
    /* In the cache folder, and the same for the same strategy, settings, workload, params, toggles and
     * device. Neither the file nor its folder need exist. */
    const char *plan_path;
    const FbSettings *settings; /* A plan that uses a technique which is off here is refused. */
} FbSearchTask;

/* Of this interface. A strategy that was built for an earlier one still works. */
enum { FB_STRATEGY_VERSION = 2 };

/* Every hook is optional, and gets `data`. */
typedef struct {
    int version;         /* FB_STRATEGY_VERSION */
    const char *name;    /* Letters, digits, `_` and `-`. */
    const char *summary; /* One line. */
    /* Groups one graph. Not called for the body of a loop that takes more than one round a launch. */
    void (*propose)(FbProposal *proposal, void *data);
    /* The rounds that share a launch, or FB_WHOLE_LOOP. Outer loops come first, and all before `propose`. */
    int (*choose_steps)(FbHostLoop *loop, void *data);
    /* In place of those two: a plan file's text, from malloc(), whose "notes" become the executable's. */
    char *(*search)(const FbSearchTask *task, void *data, FbError **error);
    void *data;

    /* Of its method, from 1, which 0 also stands for. Raise it when the same settings come to give other
     * plans: results record it, and `compare` says where two files differ in it. */
    int revision;
    const FbStrategyParameter *parameters; /* NULL, or a list that ends in an entry without a name. */
    /* The FbTechnique bits that its method does not use, whose switches are therefore off by default. Without
     * `choose_steps` or `search`, it lacks loops anyway. Nothing is supplied to a `search`. */
    unsigned lacks;
} FbStrategy;

/* Makes a copy of the strategy known to FbOptions.fusion, for the life of the process. */
bool fb_strategy_register(const FbStrategy *strategy, FbError **error);

/* A plug-in defines this, and the library calls it. The plug-in stays loaded for the life of the process. */
const FbStrategy *fb_strategy_plugin(void);

/* What the strategy said of an executable's plan; NULL past the last. */
const char *fb_executable_note(const FbExecutable *executable, size_t index);
/* False if the strategy gave no bound. For `optimal` both are bytes, and are equal if the plan is optimal. */
bool fb_executable_bound(const FbExecutable *executable, double *objective, double *bound);

#ifdef __cplusplus
}
#endif
#endif
