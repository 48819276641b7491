/* Stencil chains in registers; strip.h describes a strip. There is one copy of the loop for the strips in the
 * interior, without any edge rule, and one for the rest. */
#include "fusion/forms/forms.h"
#include "fusion/forms/strip.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/collectives.h"

typedef struct {
    FbStrip strip;
    const FbMonoid *totals;
    FbValue *lengths[FB_MAX_RANK]; /* Of the tile that it gives results for. */
    FbValue *offsets[FB_MAX_RANK]; /* Of the thread's first cell, in that. */
    FbValue *gives_results;        /* Its lanes are no part of the warp's rim. */
} Strips;

static int count_warm_up_steps(const FbTiling *tiling) {
    return tiling->halo.along[tiling->roll_axis].low + tiling->halo.along[tiling->roll_axis].high;
}

/* The offsets from a thread's first cell at which it tests or loads anything. */
static FbMargins reach_of(const FbKernelSchedule *s, int axis) {
    const FbTiling *tiling = &s->tiling;
    FbMargins reach = {0};
    for (int level = 0; level < s->layout->levels.count; level++) {
        FbMargins margins = s->layout->levels.at[level].margins[axis];
        reach = fb_wider_margins(reach, margins);
    }
    reach.high += axis == tiling->roll_axis    ? tiling->halo.along[axis].high + s->ahead
                  : axis == tiling->cross_axis ? s->rows - 1
                                               : s->lanes - 1;
    return reach;
}

static bool is_spanned(const FbKernelSchedule *s, int axis) {
    return axis == s->layout->rank - 1 || axis == s->tiling.roll_axis || axis == s->tiling.cross_axis;
}

/* Warps lie side by side along the cross axis, or without one along the last. */
static void place_thread(FbKernelBuilder *k, Strips *strips) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    const FbTiling *tiling = &s->tiling;
    int last = k->layout->rank - 1, cross = tiling->cross_axis;
    int64_t useful = tiling->lengths[last] / (cross == FB_NO_AXIS ? s->threads / s->target->warp : 1);
    FbValue *warp = fb_with(b, k->thread, FB_DIV, s->target->warp);
    FbValue *column = fb_with(b, fb_with(b, fb_warp_lane(k), FB_MUL, s->lanes), FB_SUB,
                              fb_round_up(tiling->halo.along[last].low, s->lanes));
    for (int axis = 0; axis < last; axis++)
        strips->offsets[axis] = axis == cross ? fb_with(b, fb_with(b, warp, FB_MUL, s->rows), FB_SUB,
                                                        tiling->halo.along[cross].low)
                                              : fb_int(b, 0);
    strips->offsets[last] =
        cross == FB_NO_AXIS ? fb_binary(b, column, FB_ADD, fb_with(b, warp, FB_MUL, useful)) : column;
    strips->gives_results = fb_inside(b, column, fb_int(b, useful));
}

static FbValue *is_interior(FbKernelBuilder *k, const Strips *strips) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbValue *holds = fb_bool(b, true);
    for (int axis = 0; axis < k->layout->rank; axis++) {
        if (!is_spanned(s, axis))
            continue;
        bool rolls = axis == s->tiling.roll_axis;
        FbMargins reach = reach_of(s, axis);
        int64_t low = reach.low - (rolls ? -count_warm_up_steps(&s->tiling) : strips->offsets[axis]->least);
        int64_t high = reach.high + (rolls ? s->tiling.lengths[axis] - 1 : strips->offsets[axis]->greatest);
        if (low + high >= k->extents[axis]->greatest)
            return fb_bool(b, false);
        FbValue *room = fb_with(b, fb_with(b, k->extents[axis], FB_SUB, low + high), FB_MAX, 0);
        holds = fb_binary(b, holds, FB_AND, fb_inside(b, fb_with(b, k->origin[axis], FB_SUB, low), room));
    }
    return holds;
}

static void move_to_step(FbKernelBuilder *k, Strips *strips, FbValue *step) {
    FbBuilder *b = k->b;
    FbStrip *strip = &strips->strip;
    strip->step = step;
    for (int axis = 0; axis < k->layout->rank; axis++) {
        FbValue *origin = k->origin[axis],
                *offset = axis == k->schedule->tiling.roll_axis ? step : strips->offsets[axis];
        bool spans = is_spanned(k->schedule, axis);
        FbMargins reach = spans ? reach_of(k->schedule, axis) : (FbMargins){0};
        /* A cell past the end of the longest array must not come round to its beginning. */
        FbScalar type = k->extents[axis]->greatest > INT32_MAX - FB_LONGEST_CHUNK ? FB_I64 : FB_I32;
        strip->first[axis] =
            strip->is_interior || !spans
                ? fb_assume(b, fb_exact(b, origin, FB_ADD, offset), k->extents[axis], reach.low, reach.high)
                : fb_binary(b, fb_convert(b, origin, type), FB_ADD, fb_convert(b, offset, type));
    }
}

/* Whether the cell's results are the tile's. */
static FbValue *is_due(FbKernelBuilder *k, const Strips *strips, int row, int lane) {
    FbBuilder *b = k->b;
    const FbTiling *tiling = &k->schedule->tiling;
    int last = k->layout->rank - 1, cross = tiling->cross_axis;
    FbValue *holds = strips->gives_results;
    if (!strips->strip.is_interior)
        holds = fb_binary(
            b, holds, FB_AND,
            fb_binary(b, fb_with(b, strips->offsets[last], FB_ADD, lane), FB_LT, strips->lengths[last]));
    if (cross != FB_NO_AXIS)
        holds =
            fb_binary(b, holds, FB_AND,
                      fb_inside(b, fb_with(b, strips->offsets[cross], FB_ADD, row), strips->lengths[cross]));
    return fb_binary(b, holds, FB_AND, fb_with(b, strips->strip.step, FB_GE, 0));
}

/* Gives what they add to the totals. */
static FbValues give_results(FbKernelBuilder *k, Strips *strips) {
    const FbKernelSchedule *s = k->schedule;
    FbStrip *strip = &strips->strip;
    int run = strip->is_interior || k->extents[k->layout->rank - 1]->multiple % s->lanes == 0 ? s->lanes : 1;
    FbPosition *at = FB_KERNEL_NEW(k, FbPosition, run);
    FbValues total = {0};
    for (int first = 0; first < s->rows * s->lanes; first += run) {
        int row = first / s->lanes, lane = first % s->lanes;
        FbValues of_run = {0};
        for (int i = 0; i < run; i++) {
            at[i] = fb_place_cell(strip, fb_own_cell(strip, 0, row, lane + i));
            fb_accumulate(k, strips->totals, &of_run, fb_element_of_totals(k, strips->totals, &at[i]));
            fb_compute_roots(k, FB_UNFILTERED_ROOTS, &at[i]);
        }
        FbValue *due = is_due(k, strips, row, lane);
        fb_accumulate(k, strips->totals, &total, fb_where_all(k, due, of_run, strips->totals->neutral));
        FbBranch branch = fb_if(k->b, due);
        fb_store_roots(k, FB_UNFILTERED_ROOTS, at, run);
        fb_end_if(k->b, &branch);
    }
    return total;
}

static FbValues run_step(FbKernelBuilder *k, Strips *strips, FbValue *step, FbValues carried) {
    FbStrip *strip = &strips->strip;
    move_to_step(k, strips, step);
    fb_age_windows(strip, carried);
    for (strip->level = k->layout->levels.count - 1; strip->level > 0; strip->level--) {
        fb_load_windows(strip);
        fb_compute_windows(strip);
    }
    fb_load_windows(strip);
    return give_results(k, strips);
}

static FbValues run_strip(FbKernelBuilder *k, Strips *strips, bool is_inner) {
    FbBuilder *b = k->b;
    const FbTiling *tiling = &k->schedule->tiling;
    int roll = tiling->roll_axis, width = strips->totals->neutral.count;
    strips->strip.is_interior = is_inner;
    if (roll == FB_NO_AXIS)
        return fb_combine(k, strips->totals, strips->totals->neutral,
                          run_step(k, strips, fb_int(b, 0), (FbValues){0}));
    FbValue *first_step = fb_int(b, -count_warm_up_steps(tiling));
    move_to_step(k, strips, first_step);
    FbValues carried = fb_values(b, strips->totals->neutral.at, width);
    fb_extend(k, &carried, fb_first_rows(&strips->strip));
    FbNode *loop = fb_loop(b, first_step, is_inner ? fb_int(b, tiling->lengths[roll]) : strips->lengths[roll],
                           1, carried);
    loop->loop.unroll = k->schedule->turns;
    FbValues params = loop->regions[0]->params;
    FbValues of_step =
        run_step(k, strips, params.at[0], fb_stretch_of(params, 1 + width, carried.count - width));
    carried = fb_combine(k, strips->totals, fb_stretch_of(params, 1, width), of_step);
    fb_extend(k, &carried, fb_carried_rows(&strips->strip));
    return fb_stretch_of(fb_end_loop(b, fb_bool(b, true), carried), 0, width);
}

void fb_generate_strips(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbValue *counts[FB_MAX_RANK];
    FbTotals totals =
        fb_start_with_totals(k, generator, schedule, fb_count_tiles(generator->host, schedule, counts));
    Strips strips = {.strip = {fb_strip_frame(), k}, .totals = &totals.monoid};
    fb_place_tile(k, counts, strips.lengths);
    place_thread(k, &strips);
    fb_make_windows(&strips.strip);
    FbValue *is_inner = is_interior(k, &strips);
    FbBranch branch = fb_if(k->b, is_inner);
    FbValues inner = fb_is_number(is_inner, false) ? totals.monoid.neutral : run_strip(k, &strips, true);
    fb_else(k->b, &branch);
    fb_finish_with_totals(k, &totals, fb_merge(k->b, &branch, inner, run_strip(k, &strips, false)), "strips");
}
