/* One pass over a domain on a GPU, a chunk of its flat positions for each work-group. For a stencil, a thread
 * takes a box of a few rows of one vector, and the positions are those of the boxes. */
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/collectives.h"
#include "fusion/kernel/loads.h"
#include "fusion/kernel/team_walk.h"
#include "fusion/schedule/gpu.h"

static FbValues visit_all(FbKernelBuilder *k, const FbMonoid *totals, const FbPosition *at, int count) {
    fb_preload(k, 0, at, count);
    return fb_visit_roots(k, totals, at, count);
}

static FbValues visit_vectors(FbKernelBuilder *k, const FbVectors *vectors, void *totals) {
    FbVectors own = *vectors;
    if (k->layout->order) {
        own.starts = FB_KERNEL_NEW(k, FbValue *, own.turns);
        for (int turn = 0; turn < own.turns; turn++)
            own.starts[turn] = fb_load(k, fb_import(k, k->layout->order), vectors->starts[turn]);
    }
    return visit_all(k, totals, fb_place_vectors(k, &(FbPosition){0}, &own), own.turns * own.lanes);
}

/* ---- Boxes ---- */

typedef struct {
    const FbMonoid *totals;
    FbPosition corner;
    int lanes;
} Box;

static FbValues visit_rows(FbKernelBuilder *k, const Box *box, const FbPosition *corner, int rows) {
    int last = k->layout->rank - 1;
    FbPosition *at = FB_KERNEL_NEW(k, FbPosition, rows * box->lanes);
    for (int row = 0; row < rows; row++) {
        FbPosition first = fb_moved(k, corner, last - 1, row);
        for (int lane = 0; lane < box->lanes; lane++)
            at[row * box->lanes + lane] = fb_moved(k, &first, last, lane);
    }
    return visit_all(k, box->totals, at, rows * box->lanes);
}

static FbValues visit_edge_row(FbKernelBuilder *k, FbValue *row, void *data) {
    const Box *box = data;
    int axis = k->layout->rank - 2;
    FbPosition corner = box->corner;
    fb_set_index(&corner, axis, fb_assume(k->b, row, k->extents[axis], 0, 0));
    return visit_rows(k, box, &corner, 1);
}

static FbValues visit_edge(FbKernelBuilder *k, Box *box) {
    int axis = k->layout->rank - 2, rows = k->schedule->rows;
    if (rows == 1)
        return visit_rows(k, box, &box->corner, 1);
    FbValue *first = box->corner.index[axis],
            *count = fb_with(k->b, fb_binary(k->b, k->extents[axis], FB_SUB, first), FB_MIN, rows);
    return fb_fold_serially(k, &(FbSerialFold){box->totals, visit_edge_row, box, 1}, first, count);
}

/* How far a box's corner keeps from the ends of an axis, in the interior. */
static FbMargins interior_margins(const FbKernelSchedule *s, int axis) {
    FbMargins margins = s->tiling.halo.along[axis];
    margins.high += axis == s->layout->rank - 1   ? s->lanes - 1
                    : axis == s->layout->rank - 2 ? s->rows - 1
                                                  : 0;
    return margins;
}

/* Along the last axis it asks for the whole warp, which then need not run both the interior's code and the
 * edge's. */
static FbValue *is_interior(FbKernelBuilder *k, const FbPosition *corner) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbValue *holds = fb_bool(b, true);
    for (int axis = 0; axis < k->layout->rank; axis++) {
        FbMargins margins = interior_margins(s, axis), halo = s->tiling.halo.along[axis];
        FbValue *index = corner->index[axis];
        if (axis == k->layout->rank - 1 && (halo.low || halo.high)) {
            index = fb_binary(b, index, FB_SUB, fb_with(b, fb_warp_lane(k), FB_MUL, s->lanes));
            margins.high += (s->target->warp - 1) * s->lanes;
        } else if (axis == k->layout->rank - 1 || !(margins.low || margins.high)) {
            continue;
        }
        FbValue *room =
            fb_with(b, fb_with(b, k->extents[axis], FB_SUB, (int64_t)margins.low + margins.high), FB_MAX, 0);
        if (!room->greatest)
            return fb_bool(b, false);
        holds = fb_binary(b, holds, FB_AND, fb_inside(b, fb_with(b, index, FB_SUB, margins.low), room));
    }
    return holds;
}

static FbValues visit_box(FbKernelBuilder *k, const FbVectors *vectors, void *totals) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int last = k->layout->rank - 1;
    Box box = {totals, .lanes = vectors->lanes};
    FbValue *column = vectors->starts[0];
    if (last) {
        FbValue *width = fb_with(b, k->extents[last], FB_MAX, s->lanes),
                *band = fb_binary(b, column, FB_DIV, width);
        column = fb_binary(b, column, FB_SUB, fb_binary(b, band, FB_MUL, width));
        fb_place_band(k, &box.corner, band, s->rows);
    }
    fb_set_index(&box.corner, last, fb_assume(b, column, k->extents[last], 0, box.lanes - 1));
    FbValue *inside = vectors->is_whole ? is_interior(k, &box.corner) : fb_bool(b, false);
    if (fb_is_number(inside, false))
        return visit_edge(k, &box);
    FbBranch branch = fb_if(b, inside);
    FbPosition corner = {0};
    for (int axis = 0; axis <= last; axis++) {
        FbMargins margins = interior_margins(s, axis);
        fb_set_index(&corner, axis,
                     fb_assume(b, box.corner.index[axis], k->extents[axis], margins.low, margins.high));
    }
    FbValues interior = visit_rows(k, &box, &corner, s->rows);
    fb_else(b, &branch);
    return fb_merge(b, &branch, interior, fb_is_constant(inside) ? interior : visit_edge(k, &box));
}

void fb_generate_gpu_sweep(FbGenerator *generator, const FbKernelSchedule *s) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *host = generator->host;
    const FbLayout *layout = s->layout;
    FbValue *positions =
        fb_binary(host, fb_count_bands(host, layout, s->rows), FB_MUL, layout->extents[layout->rank - 1]);
    FbTotals totals = fb_start_with_totals(k, generator, s, fb_divide_up(host, positions, s->chunk));
    k->updates_in_place = true;
    FbTeamWalk walk = {.begin = fb_with(k->b, k->work_group, FB_MUL, s->chunk),
                       .turns = s->turns,
                       .lanes = s->lanes,
                       .keeps_order = layout->keeps_order,
                       .monoid = &totals.monoid,
                       .visit = fb_is_stencil(layout) ? visit_box : visit_vectors,
                       .data = &totals.monoid};
    walk.length = fb_chunk_length(k, fb_import(k, positions), walk.begin, s->chunk);
    fb_finish_with_totals(k, &totals, fb_walk_team(k, &walk), layout->reduces_all ? "reduce" : "map");
}
