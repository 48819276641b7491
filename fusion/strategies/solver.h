/* Mixed integer programs, by CBC. It is opened on first use, since loading it would slow every start. */
#ifndef FB_SOLVER_H
#define FB_SOLVER_H

#include <glib.h>
#include <stdbool.h>

typedef struct FbSolver FbSolver;

/* NULL if CBC cannot be had; `*problem` then says why. */
FbSolver *fb_solver_new(const char **problem);
void fb_solver_free(FbSolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbSolver, fb_solver_free)

/* A variable from 0 to `greatest`, whose index is returned. The sum of cost times value is minimised. */
int fb_solver_add_variable(FbSolver *solver, double greatest, double cost, bool is_integer);
/* The sum of the variables, each named once, times their factors is at least `least`. */
void fb_solver_require(FbSolver *solver, int count, const int *variables, const double *factors,
                       double least);

typedef struct {
    double *values; /* The caller's, to g_free. NULL if it found no solution in time. */
    double bound;
    bool is_optimal;
} FbSolution;

/* May be called again after more requirements. */
FbSolution fb_solver_solve(const FbSolver *solver, double seconds);

#endif
