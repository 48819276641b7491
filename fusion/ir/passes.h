/* Passes over a whole function. */
#ifndef FB_PASSES_H
#define FB_PASSES_H

#include "fusion/ir/ir.h"

/* Removes the nodes, columns and carried values that no effect needs. A possible fault is an effect, so every
 * configuration reports the same programs as wrong. */
void fb_prune(FbFunction *function);

/* A copy in which maps run over the domains that let them fuse; see recast.h. The original must outlive it.
 */
FbFunction *fb_recast(const FbFunction *function);

/* Two ways to do less arithmetic in blocks, for the same results. They leave nodes to be pruned. */
void fb_skip_zero_sums(FbFunction *function);
void fb_combine_window_rows(FbFunction *function);

/* For a finished kernel without lanes: makes one transfer, of up to 16 bytes, of the loads or stores that
 * cover an aligned stretch of an array. */
void fb_widen_transfers(FbFunction *kernel);

/* Checks scopes and types. A failure is FB_ERROR_INTERNAL and names `after`, the pass that broke them. */
bool fb_verify(const FbFunction *function, const char *after, FbError **error);

/* Equal nodes that use the same outside values print alike. */
char *fb_print_node(const FbNode *node);
char *fb_print_function(const FbFunction *function);

/* Sets `exact` on the outputs that rest on no approximate function and no float reduction or scan. */
void fb_find_exact_outputs(const FbFunction *function, FbOutputInfo *outputs);

/* Sets `indices` for each value in an operation's block. */
void fb_find_dependences(const FbRegion *block);

/* How an index changes from one lane to the next: in any way, not at all, or by a small step. */
typedef enum { FB_GAIT_ROUGH, FB_GAIT_STEADY, FB_GAIT_IN_STEP } FbGait;

/* If the lanes lie along `lanes`, which is one of the block's own indices. */
FbGait fb_gait_along(FbValue *index, const FbValue *lanes);

/* What it takes to run scalar code once. */
typedef struct {
    double cost;  /* In simple vector instructions, with both arms of every branch. */
    double flops; /* Floating-point operations, with the mean of a branch's arms. */
    int size;     /* In nodes. */
    bool may_fault;
} FbWork;

enum { FB_GATHER_COST = 10 }; /* Of a load or store whose lanes lie anywhere. */

FbWork fb_region_work(const FbRegion *region);
double fb_loop_trips(const FbNode *loop);

typedef struct {
    bool has_costly_branch; /* One that neighbouring elements may take differently. */
    double skipped_cost; /* Of the arms that all lanes skip together, at the borders or else half the time. */
    int loop_registers;  /* The most values that a loop holds for each element; 0 without a loop. */
} FbDivergence;

FbDivergence fb_find_divergence(const FbRegion *block);

#endif
