/* The schedules of contractions. A thread keeps a tile of `rows` by `turns` sums in registers, so that each
 * value that it loads serves a whole row or column of them. On a CPU each of those is a vector. */
#ifndef FB_SCHEDULE_PRODUCTS_H
#define FB_SCHEDULE_PRODUCTS_H

#include "fusion/schedule/schedule.h"

enum { FB_PRODUCT_RUN = 4 }; /* Neighbouring elements, which a GPU's thread moves as one. */

/* Each is an FbForm's `choose`. */
bool fb_schedule_cpu_product(FbKernelSchedule *s);
bool fb_schedule_gpu_product(FbKernelSchedule *s);
bool fb_schedule_product_rows(FbKernelSchedule *s);

/* The threads or lanes of a `product_rows` kernel that each take one row. */
static inline int fb_row_takers(const FbKernelSchedule *s) {
    return s->target->is_gpu ? s->target->warp : s->lanes;
}

#endif
