/* The built-in strategies. Each is one file, which sees only plan/planner.h. */
#ifndef FB_STRATEGIES_H
#define FB_STRATEGIES_H

#include "fusion/plan/planner.h"

extern const FbStrategy fb_vertical_strategy, fb_auto_strategy;

const FbStrategy *fb_find_strategy(const char *name, FbError **error);

#endif
