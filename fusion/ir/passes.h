/* Passes over a whole function. */
#ifndef FB_PASSES_H
#define FB_PASSES_H

#include "fusion/ir/ir.h"

/* Removes the nodes, columns and carried values that no effect needs. A possible fault is an effect, so every
 * configuration reports the same programs as wrong. */
void fb_prune(FbFunction *function);

/* Checks scopes and types. A failure is FB_ERROR_INTERNAL and names `after`, the pass that broke them. */
bool fb_verify(const FbFunction *function, const char *after, FbError **error);

/* Equal nodes that use the same outside values print alike. */
char *fb_print_node(const FbNode *node);
char *fb_print_function(const FbFunction *function);

/* Sets `exact` on the outputs that rest on no approximate function and no float reduction or scan. */
void fb_find_exact_outputs(const FbFunction *function, FbOutputInfo *outputs);

/* What it takes to run scalar code once. */
typedef struct {
    double cost;  /* In simple vector instructions, with both arms of every branch. */
    double flops; /* Floating-point operations, with the mean of a branch's arms. */
    int size;     /* In nodes. */
    bool may_fault;
} FbWork;

FbWork fb_region_work(const FbRegion *region);
double fb_loop_trips(const FbNode *loop);

typedef struct {
    bool has_costly_branch; /* One that neighbouring elements may take differently. */
    double skipped_cost;    /* Of the arms that all lanes skip together, if each is taken half the time. */
    int loop_registers;     /* The most values that a loop holds for each element; 0 without a loop. */
} FbDivergence;

FbDivergence fb_find_divergence(const FbRegion *block);

#endif
