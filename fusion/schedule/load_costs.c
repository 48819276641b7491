/* Prices a load by how the elements of its lanes lie in the array. */
#include "fusion/schedule/load_costs.h"

#include "fusion/layout/layout_steps.h"
#include "fusion/schedule/gpu.h"

enum {
    STRIDED_COST = 3,
    LOOPED_STENCIL_COST = 5,
    EDGE_COST = 20,
    NEAR_COST = 32,
    OWN_LINE_COST = 64,
    OWN_PAGE_COST = 400
};
enum { FIRST_CACHE_BYTES = 48 << 10, UNHINTED_COLUMN_COST = 128, MEMORY_WAIT_COST = 16384 };

static bool is_turned(const FbKernelSchedule *s, const FbLoad *load) {
    FB_EACH (const FbLoad, turned, s->tiling.turned)
        if (turned == load)
            return true;
    return false;
}

/* The further apart its lanes read, the fewer share a cache line, a prefetch or a page. */
static double cost_of_stride(double bytes) {
    return bytes < FB_CACHE_LINE_BYTES
               ? NEAR_COST
               : CLAMP(OWN_PAGE_COST * bytes / FB_PAGE_BYTES, OWN_LINE_COST, OWN_PAGE_COST);
}

/* The lanes of a row's reduction go along its axis, which behind a transposition is not the array's last. */
static double row_reduction_cost(const FbLoad *load) {
    for (int axis = load->read->rank - 1; axis >= 0; axis--)
        if (load->use.at[axis].axis == FB_AXIS_SERIAL) {
            double stride = fb_bytes_from(load->read, axis + 1);
            return stride >= FB_CACHE_LINE_BYTES ? cost_of_stride(stride) : 1;
        }
    return 1;
}

/* Of a large array. Lanes that gather within such a row get no hints, so each row waits for memory. */
static bool lies_in_picked_row(const FbKernelSchedule *s, const FbLoad *load, int lane_axis) {
    bool is_picked = false;
    for (const FbCoordinate *at = load->use.at; at < load->use.at + lane_axis; at++)
        is_picked |= at->is_picked && at->gait == FB_GAIT_STEADY;
    return is_picked && fb_bytes_from(load->read, 0) > (double)s->target->resident_bytes;
}

static double cpu_gather_cost(const FbKernelSchedule *s, const FbLoad *load) {
    const FbLayout *layout = s->layout;
    const FbNode *read = load->read;
    if (fb_scalar_size(fb_operand(read, 0)->type) <= sizeof(float) &&
        fb_bytes_from(read, 0) <= fb_most_shuffled_bytes(s->target->vector_width))
        return STRIDED_COST;
    int axis = read->rank - 1;
    while (axis >= 0 && load->use.at[axis].axis != layout->rank - 1 &&
           (load->use.at[axis].axis != FB_AXIS_ARBITRARY || load->use.at[axis].gait == FB_GAIT_STEADY))
        axis--;
    double stride = axis < 0 ? 0 : fb_bytes_from(read, axis + 1);
    double length = axis < 0 ? 0 : fb_estimate(read->operands.at[axis]);
    /* The next walk down a long column finds none of this one's lines in the cache, and fetches them again.
     */
    double fetched = MIN(stride, FB_CACHE_LINE_BYTES);
    bool loses_lines = !(layout->transposes && layout->kind == FB_LAYOUT_SWEEP) &&
                       MIN(length, fb_row_length(layout)) * fetched > (double)s->target->resident_bytes;
    bool is_rough =
        axis >= 0 && load->use.at[axis].axis == FB_AXIS_ARBITRARY && load->use.at[axis].gait == FB_GAIT_ROUGH;
    /* Lanes that run on into the next row must each divide for their indices. */
    bool is_slow = is_rough && (length * stride > FIRST_CACHE_BYTES || load->use.crosses_rows);
    double cost = MAX(cost_of_stride(stride), is_slow ? OWN_LINE_COST : 0);
    if (is_rough && lies_in_picked_row(s, load, axis))
        cost = MAX(cost, MIN(MEMORY_WAIT_COST / length, OWN_PAGE_COST));
    /* A loop down the columns gets hints only for lanes that are neighbours. */
    if (layout->kind == FB_LAYOUT_UPDATE && layout->pivot->vertex->puts > 1 && s->ahead)
        cost = MAX(cost, UNHINTED_COLUMN_COST);
    return loses_lines ? MAX(cost, OWN_PAGE_COST * fetched / FB_CACHE_LINE_BYTES) : cost;
}

/* A CPU that copies a factor across its rows takes all their axes as one. The lanes are then neighbours only
 * if those are the array's last, and no edge rule moves them. */
static bool gathers_across_rows(const FbKernelSchedule *s, const FbLoad *load) {
    const FbProduct *product = s->layout->products;
    if (s->target->is_gpu || s->layout->kind != FB_LAYOUT_PRODUCT ||
        product->runs_along_depth[FB_ROW_FACTOR] || product->is_gathered[FB_ROW_FACTOR])
        return false;
    bool is_behind_row = false;
    for (const FbCoordinate *at = load->use.at; at < load->use.at + load->read->rank; at++) {
        bool is_row = at->axis >= 0 && product->axes[FB_ROW_FACTOR] >> at->axis & 1 &&
                      !fb_is_number(s->layout->extents[at->axis], 1);
        if ((is_row && at->may_leave) || (is_behind_row && at->axis == FB_AXIS_SERIAL))
            return true;
        is_behind_row |= is_row;
    }
    return false;
}

static double interior_cost(const FbKernelSchedule *s, const FbLoad *load) {
    const FbLayout *layout = s->layout;
    const FbCoordinate *at = load->use.at;
    int rank = load->read->rank;
    bool varies = false;
    for (int axis = 0; axis < rank; axis++)
        varies |=
            at[axis].axis == FB_AXIS_ARBITRARY
                ? at[axis].gait == FB_GAIT_ROUGH || (at[axis].gait == FB_GAIT_IN_STEP && axis < rank - 1)
                : at[axis].axis == layout->rank - 1;
    /* A product reads each factor along whichever axis is contiguous, or beside its multiply-adds. */
    if (load->use.is_folded && layout->product_count)
        return s->target->is_gpu              ? sizeof(float) / (double)FB_WIDEST_TRANSFER
               : gathers_across_rows(s, load) ? OWN_LINE_COST
               : s->nest.has_scalar_columns   ? 1.0 / FB_SCALAR_FACTOR_COST
                                              : 1;
    if (!varies)
        return load->use.is_along_row && !s->target->is_gpu ? row_reduction_cost(load) : 1;
    /* The lanes go down such rows, and each picks its own from the vectors in between. */
    if (!s->target->is_gpu && load->use.is_folded && fb_splits_narrow_rows(layout))
        return fb_row_length(layout) > FB_MOST_PLANES ? 3 * STRIDED_COST : STRIDED_COST;
    if (layout->record_axes)
        return fb_gait_of(layout, at[rank - 1]) == FB_GAIT_IN_STEP ? 1 : STRIDED_COST;
    int last =
        at[rank - 1].axis == FB_AXIS_FIXED || at[rank - 1].axis == FB_AXIS_SERIAL ? rank - 2 : rank - 1;
    while (!s->target->is_gpu && last > 0 && last < rank - 1 && at[last].axis == FB_AXIS_FIXED &&
           fb_estimate_count(load->read->operands.at + last, rank - last) <= FB_LONGEST_RECORD)
        last--;
    double scattered = s->target->is_gpu || layout->order ? FB_GATHER_COST : cpu_gather_cost(s, load);
    if (layout->order || at[MAX(last, 0)].axis != layout->rank - 1)
        return is_turned(s, load) ? STRIDED_COST : scattered;
    if (at[rank - 1].axis == FB_AXIS_SERIAL && s->team == 1)
        return scattered;
    return s->target->is_gpu ? 1.0 / s->lanes : last == rank - 1 ? 1 : STRIDED_COST;
}

/* A row's two borders load under a mask, unless a gather or another read lies between the edge rule and the
 * load. */
static bool scatters_at_borders(const FbLayout *layout, const FbLoad *load, const FbCoordinate *at) {
    if (at->axis == FB_AXIS_ARBITRARY)
        return at->gait == FB_GAIT_IN_STEP;
    const FbAccess *access = fb_access(load->read);
    return at->axis == layout->rank - 1 && !layout->record_axes && layout->kind != FB_LAYOUT_TILES &&
           !(access && access->may_leave && access->offset[at - load->use.at]);
}

/* An edge rule scatters the lanes. Those that go along a reduction's axis are never known to be away from the
 * edges. */
static double edge_cost(const FbKernelSchedule *s, const FbLoad *load) {
    const FbUse *use = &load->use;
    bool is_narrow = use->is_folded && fb_splits_narrow_rows(s->layout);
    bool lanes_go_along = is_narrow || use->is_along_row || (use->is_folded && s->layout->product_count);
    for (const FbCoordinate *at = use->at; !s->target->is_gpu && at < use->at + load->read->rank; at++) {
        if (at->may_leave && at->axis == FB_AXIS_SERIAL && lanes_go_along)
            return is_narrow ? OWN_LINE_COST : EDGE_COST;
        if (at->is_behind_edge && at == use->at + load->read->rank - 1 && lanes_go_along)
            return NEAR_COST;
        if (at->may_leave && scatters_at_borders(s->layout, load, at))
            return EDGE_COST * MIN(1, 2 * s->lanes / fb_row_length(s->layout));
    }
    return 0;
}

/* In a loop down the columns, each step works out its edge rules anew, and shares no load with the next. */
static double looped_stencil_cost(const FbKernelSchedule *s, const FbLoad *load) {
    bool has_edge = false, is_looped = false;
    for (const FbCoordinate *at = load->use.at; at < load->use.at + load->read->rank; at++) {
        has_edge |= at->may_leave;
        is_looped |= at->axis == FB_AXIS_SERIAL;
    }
    return has_edge && is_looped && !s->target->is_gpu && s->layout->kind == FB_LAYOUT_SWEEP
               ? LOOPED_STENCIL_COST
               : 0;
}

/* A stencil's other rows are in the cache if its own come in order. Beside a picked one, each is a further
 * wait for memory, which the first of its loads pays. */
static double neighbouring_row_cost(const FbKernelSchedule *s, const FbLoad *load) {
    const FbCoordinate *last = &load->use.at[load->read->rank - 1];
    for (const FbCoordinate *at = load->use.at; !s->target->is_gpu && at < last; at++)
        if (at->is_beside_picked && !last->offset &&
            fb_bytes_from(load->read, 0) > (double)s->target->resident_bytes)
            return OWN_LINE_COST;
    return 0;
}

double fb_load_cost(const FbKernelSchedule *s, const FbLoad *load) {
    return interior_cost(s, load) + edge_cost(s, load) + looped_stencil_cost(s, load) +
           neighbouring_row_cost(s, load);
}
