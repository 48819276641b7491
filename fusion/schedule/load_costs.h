/* What the cost model charges for a kernel's loads. */
#ifndef FB_LOAD_COSTS_H
#define FB_LOAD_COSTS_H

#include "fusion/schedule/schedule.h"

enum { FB_SCALAR_FACTOR_COST = 8 }; /* For a product's factor that is computed without lanes. */

/* In simple operations, for one element. */
double fb_load_cost(const FbKernelSchedule *s, const FbLoad *load);

#endif
