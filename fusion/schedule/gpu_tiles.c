/* Chooses a GPU's schedules for stencil chains: strips in registers where they fit, else tiles in scratch
 * memory. forms/strips.c describes a strip. */
#include "fusion/schedule/gpu.h"
#include "fusion/schedule/memory.h"
#include "fusion/schedule/rings.h"
#include "fusion/schedule/tiles.h"

#include <math.h>

/* ---- Whether strips can run the layout ---- */

/* A strip's halo computes meaningless values, which must neither fault nor keep a loop going. And whatever
 * leads to a window must keep to the domain's own axes. */
static bool suits_strips(const FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        const FbVertex *vertex = part->vertex;
        const FbNode *node = vertex->node;
        bool sums_planes = fb_reduces_axis(node) && node->fold.axis == layout->rank &&
                           fb_has_planes(layout, node->operands.at, node->rank);
        if (vertex->work.may_fault || vertex->divergence.loop_registers ||
            (part->reads_tile && fb_reduces_axis(node) && !sums_planes))
            return false;
        for (int k = 0; !part->is_filtered && k < vertex->reads.count; k++) {
            const FbPart *producer = fb_layout_part(layout, vertex->reads.at[k].producer);
            if (producer && producer->reads_tile && !fb_is_aligned_read(layout, vertex->reads.at[k].node))
                return false;
        }
    }
    return true;
}

/* ---- Windows ---- */

enum { WIDEST_REACH = 64 };

static FbMargins reach_along(const FbUse *use, int axis) {
    return axis == FB_NO_AXIS ? (FbMargins){0} : use->at[axis].reach;
}

static int lead_of(const FbKernelSchedule *s, int level) {
    return s->tiling.roll_axis == FB_NO_AXIS ? 0 : s->tiling.halos[level].along[s->tiling.roll_axis].high;
}

static void note_reach(FbKernelSchedule *s, const FbUse *use) {
    for (int axis = 0; axis < s->layout->rank; axis++) {
        FbMargins halo = s->tiling.halos[use->level].along[axis], reach = use->at[axis].reach;
        s->tiling.halo.along[axis] = fb_wider_margins(
            s->tiling.halo.along[axis], (FbMargins){halo.low + reach.low, halo.high + reach.high});
    }
}

/* The halo, and from it the part that each axis plays. False if more than three axes have one. */
static bool find_axes(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    FbTiling *tiling = &s->tiling;
    fb_find_halos(s, 1, 1);
    for (int i = 0; i < layout->parts.count; i++)
        for (int k = 0; fb_is_held(&layout->parts.at[i]) && k < layout->parts.at[i].uses.count; k++)
            note_reach(s, &layout->parts.at[i].uses.at[k]);
    for (int i = 0; i < layout->loads.count; i++) {
        const FbLoad *load = &layout->loads.at[i];
        if (!load->is_streamed)
            continue;
        note_reach(s, &load->use);
        const FbAccess *access = load->read->access;
        for (int axis = 0; access->may_leave && access->edge == FB_EDGE_WRAP && axis < layout->rank; axis++)
            tiling->wraps[axis] |= access->offset[axis] != 0;
    }
    tiling->roll_axis = tiling->cross_axis = FB_NO_AXIS;
    for (int axis = 0; axis < layout->rank; axis++) {
        FbMargins halo = tiling->halo.along[axis];
        tiling->wraps[axis] |= layout->wraps[axis];
        if (MAX(halo.low, halo.high) > WIDEST_REACH)
            return false;
        if (axis == layout->rank - 1 || !(halo.low || halo.high))
            continue;
        if (tiling->cross_axis != FB_NO_AXIS)
            return false;
        *(tiling->roll_axis == FB_NO_AXIS ? &tiling->roll_axis : &tiling->cross_axis) = axis;
    }
    if (tiling->roll_axis == FB_NO_AXIS)
        tiling->roll_axis = layout->rank - 2;
    return true;
}

static void serve_use(const FbKernelSchedule *s, FbWindow *window, const FbUse *use) {
    FbMargins roll = reach_along(use, s->tiling.roll_axis), cross = reach_along(use, s->tiling.cross_axis);
    FbMargins sides = use->at[s->layout->rank - 1].reach;
    int age = window->lead - lead_of(s, use->level);
    window->oldest = MAX(window->oldest, age + roll.low);
    window->sides = fb_wider_margins(window->sides, sides);
    window->cross = fb_wider_margins(window->cross, cross);
    if (sides.low || sides.high) {
        window->side_age = MIN(window->side_age, age - roll.high);
        window->last_side_age = MAX(window->last_side_age, age + roll.low);
    }
    if (cross.low || cross.high) {
        window->cross_age = MIN(window->cross_age, age - roll.high);
        window->last_cross_age = MAX(window->last_cross_age, age + roll.low);
    }
}

static FbWindow *add_window(FbKernelSchedule *s, FbWindow window) {
    window.lead = lead_of(s, window.level);
    window.side_age = window.cross_age = INT32_MAX;
    FB_PUSH(s->arena, s->tiling.windows, window);
    return &s->tiling.windows.at[s->tiling.windows.count - 1];
}

static FbWindow *window_for(FbKernelSchedule *s, const FbLoad *load) {
    for (int i = 0; i < s->tiling.windows.count; i++) {
        FbWindow *window = &s->tiling.windows.at[i];
        if (window->read && fb_operand(window->read, 0) == fb_operand(load->read, 0) &&
            window->level == load->use.level)
            return window;
    }
    return add_window(
        s, (FbWindow){.read = load->read,
                      .level = load->use.level,
                      .planes = fb_plane_count(s->layout, load->read->operands.at, load->read->rank)});
}

static void find_windows(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    for (int i = 0; i < layout->loads.count; i++) {
        const FbLoad *load = &layout->loads.at[i];
        FbWindow *window = load->is_streamed ? window_for(s, load) : NULL;
        if (window)
            window->lead = MAX(window->lead,
                               lead_of(s, window->level) + reach_along(&load->use, s->tiling.roll_axis).high);
    }
    for (int i = 0; i < layout->loads.count; i++)
        if (layout->loads.at[i].is_streamed)
            serve_use(s, window_for(s, &layout->loads.at[i]), &layout->loads.at[i].use);
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        if (!fb_is_held(part))
            continue;
        FbWindow *window = add_window(
            s, (FbWindow){.part = part, .level = part->level, .planes = fb_part_planes(layout, part)});
        for (int k = 0; k < part->uses.count; k++)
            serve_use(s, window, &part->uses.at[k]);
    }
}

static int window_bytes(const FbKernelSchedule *s, const FbWindow *window) {
    return window->part ? fb_part_bytes(s->layout, window->part)
                        : window->planes * (int)fb_scalar_size(fb_operand(window->read, 0)->type);
}

static double window_words(const FbKernelSchedule *s, const FbWindow *window) {
    int values = window->planes * (window->part ? window->part->vertex->node->results.count : 1);
    return MAX(values, window_bytes(s, window) / 4.0);
}

/* ---- A strip's shape ---- */

enum {
    MOST_STRIP_NODES = 8000,
    MOST_LOOP_NODES = 12000, /* Once it is unrolled. */
    BYTES_AHEAD = 48,
    MOST_AHEAD = 3,
    WARPS_WITHOUT_ROLL = 8,
    SHORTEST_STRIP = 8,
};

/* The compiler keeps some more than the windows, to order instructions by. */
#define REGISTER_SLACK 1.15
#define SAFE_REGISTER_SHARE 0.85 /* Their count is only an estimate, and a spill is dear. */
/* Narrower transfers cost memory some efficiency that the price does not know of. */
#define WORTH_NARROWER 0.93

/* Near an edge, each offset that may be clamped or mirrored has a condition, which the loop does not change.
 * Few strips pay for those registers, but all must have room for them. */
static double edge_words(const FbKernelSchedule *s) {
    double words = 0;
    for (int axis = 0; axis < s->layout->rank; axis++) {
        int64_t conditions = 0;
        for (int i = 0; i < s->layout->parts.count; i++) {
            const FbStencil *stencil = fb_stencil(s->layout->parts.at[i].vertex->node);
            int each = !stencil ? 0 : stencil->edge == FB_EDGE_MIRROR ? 2 : stencil->edge == FB_EDGE_CLAMP;
            conditions = MAX(conditions, each ? each * (stencil->greatest[axis] - stencil->least[axis]) : 0);
        }
        words += (double)conditions * (axis == s->layout->rank - 1    ? s->lanes
                                       : axis == s->tiling.cross_axis ? s->rows
                                                                      : 1);
    }
    return words;
}

static double strip_words(const FbKernelSchedule *s) {
    double carried = 0, busiest = 0;
    for (int level = 0; level < s->layout->levels.count; level++) {
        double arriving = 0;
        for (int i = 0; i < s->tiling.windows.count; i++) {
            const FbWindow *window = &s->tiling.windows.at[i];
            if (window->level != level)
                continue;
            double words = window_words(s, window), own = s->lanes * s->rows;
            double sides = (window->sides.low + window->sides.high) * s->rows;
            double cross = (window->cross.low + window->cross.high) * s->lanes;
            double side_steps = MAX(0, window->last_side_age - (double)window->side_age);
            double cross_steps = MAX(0, window->last_cross_age - (double)window->cross_age);
            carried += words * (own * (window->oldest + (window->read ? s->ahead : 0)) + sides * side_steps +
                                cross * cross_steps);
            /* Near edges, reads along diagonals also hold what the edge rules have picked. */
            arriving += words * (own + sides + cross) * (1 + 2 * MIN(side_steps, cross_steps));
        }
        busiest = MAX(busiest, arriving);
    }
    return REGISTER_SLACK * (carried + busiest + s->lanes * s->rows);
}

/* Warps pass each other their outer rows, in two buffers so that one barrier a step will do. */
static int64_t crossing_bytes(const FbKernelSchedule *s) {
    int64_t bytes = 0;
    for (int i = 0; i < s->tiling.windows.count; i++) {
        const FbWindow *window = &s->tiling.windows.at[i];
        bytes += (int64_t)2 * MIN(s->rows, window->cross.low + window->cross.high) * window_bytes(s, window);
    }
    return bytes * s->threads * s->lanes;
}

static int64_t useful_length(const FbKernelSchedule *s, int axis, int64_t most, int multiple) {
    int64_t pinned = s->pins->tile[axis];
    return pinned ? MIN(most, fb_round_up((int)pinned, multiple))
                  : MIN(most, fb_even_length(fb_estimate(s->layout->extents[axis]), (double)most, multiple));
}

/* Sets the lengths that a work-group gives results for, unless halos would be most of it. */
static bool fit_halos(FbKernelSchedule *s) {
    FbTiling *tiling = &s->tiling;
    int last = s->layout->rank - 1, warps = s->threads / s->target->warp, width = s->target->warp * s->lanes;
    FbMargins sides = tiling->halo.along[last];
    int useful = width - fb_round_up(sides.low, s->lanes) - fb_round_up(sides.high, s->lanes);
    if (2 * useful < width)
        return false;
    for (int axis = 0; axis < last; axis++)
        tiling->lengths[axis] = 1;
    tiling->lengths[last] = s->pins->tile[last] ? useful_length(s, last, useful, s->lanes) : useful;
    if (tiling->cross_axis == FB_NO_AXIS) {
        tiling->lengths[last] *= warps;
        return true;
    }
    FbMargins cross = tiling->halo.along[tiling->cross_axis];
    useful = warps * s->rows - cross.low - cross.high;
    tiling->lengths[tiling->cross_axis] = useful_length(s, tiling->cross_axis, MAX(useful, 1), 1);
    return 2 * useful >= warps * s->rows;
}

/* Short strips spend more of their steps on halos, and long ones leave units idle at the end. */
static void cut_strips(FbKernelSchedule *s) {
    FbTiling *tiling = &s->tiling;
    int roll = tiling->roll_axis, warm_up = tiling->halo.along[roll].low + tiling->halo.along[roll].high;
    double height = MAX(1, fb_estimate(s->layout->extents[roll])), across = fb_tile_count(s, 0) / height;
    double room = (double)s->target->compute_units * s->resident_groups, best_time = INFINITY;
    int64_t best = MIN(s->pins->tile[roll], s->layout->reduces_all ? FB_ACCURATE_RUN : FB_LONGEST_CHUNK);
    for (int wanted = SHORTEST_STRIP; !s->pins->tile[roll] && wanted <= FB_ACCURATE_RUN / 2;
         wanted = wanted * 3 / 2) {
        int length = fb_round_up((int)fb_even_length(height, wanted, 1) + warm_up, s->turns) - warm_up;
        double time = (length + warm_up) * (MAX(1, across * ceil(height / length) / room) + 0.5);
        if (time < best_time) {
            best_time = time;
            best = length;
        }
    }
    tiling->lengths[roll] = best;
}

static void count_strips(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    const FbTiling *tiling = &s->tiling;
    int roll = tiling->roll_axis;
    s->work_groups = fb_tile_count(s, 0);
    double steps = s->work_groups, warm_up_share = 0;
    if (roll != FB_NO_AXIS) {
        double height = MAX(1, fb_estimate(layout->extents[roll])),
               strips = ceil(height / (double)tiling->lengths[roll]);
        warm_up_share = (tiling->halo.along[roll].low + tiling->halo.along[roll].high) * strips / height;
        steps *= height / strips * (1 + warm_up_share);
    }
    fb_count_vectors(s, steps * s->threads);
    s->nest.row_axis = tiling->cross_axis;
    s->nest.rows = s->rows;
    s->nest.interior = 1;
    /* All of that is halo, as the levels of tiles have it. */
    double overlap = s->nest.steps * s->lanes * s->rows / MAX(1, fb_count_from(layout, 0));
    s->nest.steps = s->nest.walks = s->nest.steps / MAX(overlap, 1);
    s->nest.by_level = FB_NEW(s->arena, double, layout->levels.count);
    for (int level = 0; level < layout->levels.count; level++)
        s->nest.by_level[level] = MAX(overlap, 1);
    /* Strips that run side by side find each other's halos in the cache. */
    s->bytes = layout->loaded_bytes * (1 + warm_up_share) + layout->stored_bytes;
    for (int i = 0; i < tiling->windows.count; i++) {
        const FbWindow *window = &tiling->windows.at[i];
        double moved =
            (window->sides.low + window->sides.high) * s->rows + 2 * (window->cross.low + window->cross.high);
        s->exchanges += steps * s->threads * moved * window_words(s, window);
    }
}

static bool try_strips(FbKernelSchedule *s, int lanes, int rows, int warps) {
    const FbLayout *layout = s->layout;
    const FbTiling *tiling = &s->tiling;
    bool rolls = tiling->roll_axis != FB_NO_AXIS, crosses = tiling->cross_axis != FB_NO_AXIS;
    int most_lanes = MIN(fb_power_at_least(fb_row_length(layout)), FB_WIDEST_TRANSFER);
    FB_CHOOSE(s, lanes, MIN(lanes, most_lanes), 1, most_lanes);
    if (crosses)
        FB_CHOOSE(s, rows, rows, 1, 8);
    fb_choose_threads(s, warps * s->target->warp, crosses ? 2 * s->target->warp : 1);
    s->team = s->target->warp;
    int nodes = layout->size * s->lanes * s->rows, oldest = 0;
    double loaded = 0;
    for (int i = 0; i < tiling->windows.count; i++) {
        oldest = MAX(oldest, tiling->windows.at[i].oldest);
        loaded +=
            tiling->windows.at[i].read ? window_bytes(s, &tiling->windows.at[i]) * s->lanes * s->rows : 0;
    }
    if (rolls) {
        FB_CHOOSE(s, ahead, CLAMP(floor(BYTES_AHEAD / MAX(loaded, 1)), 1, MOST_AHEAD), 0, 2 * MOST_AHEAD);
        /* With as many copies of the step as a window has rows, no row need move to another register. */
        int period = MAX(oldest + 1, s->ahead);
        FB_CHOOSE(s, turns, s->target->has_shuffles && period * nodes <= MOST_LOOP_NODES ? period : 1, 1,
                  4 * MOST_AHEAD);
    }
    s->bytes_in_flight = MAX(s->ahead, 1) * loaded + s->lanes * s->rows * fb_stored_element_bytes(layout);
    fb_finish_on_gpu(s, strip_words(s), crossing_bytes(s));
    if (nodes > MOST_STRIP_NODES ||
        s->registers + edge_words(s) > SAFE_REGISTER_SHARE * fb_most_registers(s->target, s->threads) ||
        crossing_bytes(s) > fb_tile_room(s) || !fit_halos(s))
        return false;
    if (rolls)
        cut_strips(s);
    count_strips(s);
    fb_count_work(s);
    return true;
}

bool fb_schedule_strips(FbKernelSchedule *s) {
    if (s->layout->has_slices)
        return false;
    static const struct { int rows, warps; } crossings[] = {{4, 8}, {2, 8}, {1, 8}, {1, 16}};
    s->nest.holds_in_registers = true;
    if (!suits_strips(s->layout) || !find_axes(s))
        return false;
    find_windows(s);
    bool rolls = s->tiling.roll_axis != FB_NO_AXIS, crosses = s->tiling.cross_axis != FB_NO_AXIS;
    FbKernelSchedule best = {.ms = INFINITY};
    for (int lanes = MIN(fb_transfer_lanes(s->layout) * (rolls ? 1 : 2), 8); lanes; lanes /= 2) {
        for (size_t i = 0; i < (crosses ? G_N_ELEMENTS(crossings) : 1); i++) {
            FbKernelSchedule trial = *s;
            int warps = crosses ? crossings[i].warps : rolls ? 1 : WARPS_WITHOUT_ROLL;
            double to_beat = best.ms * (lanes < best.lanes ? WORTH_NARROWER : 1);
            if (try_strips(&trial, lanes, crossings[i].rows, warps) &&
                (trial.ms = fb_price_on_gpu(&trial)) < to_beat)
                best = trial;
        }
    }
    if (best.layout)
        *s = best;
    return best.layout;
}

/* ---- Tiles in scratch memory ---- */

bool fb_schedule_gpu_tiles(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    int last = layout->rank - 1;
    fb_choose_threads(s, FB_USUAL_THREADS, 1);
    fb_find_halos(s, 1, 1);
    FbMargins sides = s->tiling.halos[layout->levels.count - 1].along[last];
    int halo = sides.low + sides.high;
    fb_start_tile(s, FB_WARP, MAX((layout->rank == 1 ? 8 : 2) * s->threads - halo, halo));
    fb_find_rings(s);
    /* Narrower tiles let more work-groups hide each other's barriers, until halos are most of them. */
    while (fb_ring_bytes(s) > (double)fb_fast_tile_room(s) && s->tiling.lengths[last] > 4 * halo + FB_WARP &&
           fb_shrink_tile(s))
        continue;
    /* Teams take a row each, where a step has several. */
    s->team = layout->rank > 2 ? MIN(fb_power_at_least((double)s->tiling.lengths[last] + halo), s->threads)
                               : s->threads;
    return fb_finish_tiles(s) && fb_finish_on_gpu(s, layout->levels.count, (int64_t)fb_ring_bytes(s));
}
