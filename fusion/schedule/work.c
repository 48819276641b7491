/* Counts a kernel's work from its schedule: each copy of a block runs as often as the loops around it say.
 * The same count prices the kernel, and refuses it if it repeats too much. */
#include "fusion/layout/layout_steps.h"
#include "fusion/schedule/gpu.h"
#include "fusion/schedule/load_costs.h"

#include <math.h>

enum {
    MASK_SURCHARGE = 1,    /* In steps, for one whose loads and stores are masked. */
    SCALAR_CHAIN_COST = 6, /* Of a step of a reduction without lanes, which waits for the step before. */
    MOST_REPETITION = 64,  /* Of a kernel's arithmetic, against that of its operations apart. */
    MOST_REDUCTION_REPETITION = 4, /* Of one copy of a long reduction. */
    MOST_COPIED_FOR_UPDATE = 8,    /* Elements, for each one that it changes. */
    HARMLESS_OPERATIONS = 1 << 16, /* So few take less time than a launch. */
};

FbNest fb_plain_nest(const FbLayout *layout) {
    double count = fb_count_from(layout, 0);
    return (FbNest){.steps = count,
                    .walked = fb_axes_from(layout, 0),
                    .walks = count,
                    .lanes = 1,
                    .rows = 1,
                    .row_axis = FB_NO_AXIS,
                    .fold_passes = 1,
                    .fold_threads = 1,
                    .row_padding = 1,
                    .depth_padding = 1};
}

static bool is_walked(const FbNest *nest, const FbUse *use) {
    return use->loops.axes & nest->walked;
}

static int box_length(const FbNest *nest, int axis) {
    return axis == nest->row_axis ? nest->rows : nest->lane_axes >> axis == 1 ? nest->lanes : 1;
}

static bool depends_on_factor(const FbKernelSchedule *s, const FbUse *use, int side) {
    return use->loops.axes & s->nest.factor_axes[side];
}

/* What depends on both factors and on their depth is the multiplication, which the schedule has counted. */
static double count_runs_in_product(const FbKernelSchedule *s, const FbUse *use) {
    const FbLayout *layout = s->layout;
    bool has_rows = depends_on_factor(s, use, FB_ROW_FACTOR),
         has_columns = depends_on_factor(s, use, FB_COLUMN_FACTOR);
    bool is_product = layout->kind == FB_LAYOUT_PRODUCT;
    if (use->is_folded && has_rows && has_columns && (is_product || use->loops.repeats > 1))
        return 0;
    double runs = use->loops.repeats *
                  (use->is_folded && !(has_rows && has_columns) ? s->nest.factor_passes[has_columns] : 1);
    unsigned axes = use->loops.axes;
    if (is_product && !use->is_folded)
        axes |= has_columns ? ~0U : ~s->nest.factor_axes[FB_COLUMN_FACTOR];
    else if (is_product)
        axes |= ~s->nest.factor_axes[!has_columns];
    else
        axes |= ~(s->nest.factor_axes[0] | s->nest.factor_axes[1]);
    runs *= has_rows ? s->nest.row_padding : 1;
    for (int axis = 0; axis < layout->rank; axis++)
        runs *= axes >> axis & 1 ? fb_estimate(layout->extents[axis]) : 1;
    return runs;
}

static double count_runs(const FbKernelSchedule *s, const FbUse *use) {
    const FbNest *nest = &s->nest;
    if (nest->factor_axes[0])
        return count_runs_in_product(s, use);
    double runs = (is_walked(nest, use) ? nest->steps : nest->walks) * use->loops.repeats;
    runs *= nest->by_level ? nest->by_level[use->level] : 1;
    runs *= use->loops.axes & nest->lane_axes ? nest->lanes : 1;
    runs *= nest->row_axis != FB_NO_AXIS && use->loops.axes >> nest->row_axis & 1 ? nest->rows : 1;
    return runs *
           (use->is_folded ? nest->fold_passes * (use->loops.repeats == 1 ? nest->fold_threads : 1) : 1);
}

/* The factor by which the idle lanes at the ends of a CPU's rows lengthen its walk. */
static double idle_lane_factor(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    if (s->target->is_gpu ||
        !(fb_walks_domain(layout) || layout->kind == FB_LAYOUT_ROWS || layout->kind == FB_LAYOUT_SCAN ||
          layout->kind == FB_LAYOUT_UPDATE) ||
        fb_splits_narrow_rows(layout))
        return 1;
    double row =
        MAX(1, fb_count_from(layout, layout->kind == FB_LAYOUT_TILES ? layout->rank - 1 : s->first_walked));
    double steps = ceil(row / s->lanes), masked = fmod(row, s->lanes) != 0;
    return (steps + MASK_SURCHARGE * masked) * s->lanes / row;
}

/* On a CPU, what is computed outside the loop still takes a whole vector's time, unless it reduces a row. */
static double count_slots(const FbKernelSchedule *s, const FbUse *use) {
    if (s->nest.factor_axes[0])
        return count_runs(s, use) * (use->is_folded ? s->nest.depth_padding : 1) *
               (s->nest.has_scalar_columns && !depends_on_factor(s, use, FB_ROW_FACTOR)
                    ? FB_SCALAR_FACTOR_COST
                    : 1);
    if (is_walked(&s->nest, use))
        return count_runs(s, use) * idle_lane_factor(s);
    return count_runs(s, use) *
           (use->is_along_row && fb_walks_domain(s->layout) ? 1 : s->target->vector_width);
}

/* Whether a CPU computes it once for all the lanes of a step: it is in the walk, and no index of it moves
 * along that. A gather's index that stays along the last axis may still move where several are walked as one.
 */
static bool is_shared_by_lanes(const FbKernelSchedule *s, const FbUse *use, int rank) {
    const FbLayout *layout = s->layout;
    if (s->target->is_gpu || s->nest.factor_axes[0] || !is_walked(&s->nest, use) || layout->order ||
        (layout->kind != FB_LAYOUT_SWEEP && layout->kind != FB_LAYOUT_SELECT) ||
        fb_splits_narrow_rows(layout))
        return false;
    unsigned moving = 0;
    for (int axis = layout->rank - 1; axis >= s->first_walked && fb_row_multiple(layout, axis + 1) % s->lanes;
         axis--)
        moving |= (unsigned)!fb_is_number(layout->extents[axis], 1) << axis;
    for (const FbCoordinate *at = use->at; at < use->at + rank; at++)
        if (at->axis == FB_AXIS_ARBITRARY ? at->gait != FB_GAIT_STEADY || moving != 1U << (layout->rank - 1)
                                          : at->axis >= 0 && moving >> at->axis & 1)
            return false;
    return true;
}

/* Likewise for what a factor needs, if that is the same for all terms of a sum. Only the counter of those is
 * in none of the domain's loops. */
static double count_sharing_terms(const FbKernelSchedule *s, const FbUse *use, int rank) {
    for (const FbCoordinate *at = use->at; at < use->at + rank; at++)
        if (at->axis == FB_AXIS_ARBITRARY || (at->axis == FB_AXIS_SERIAL && !at->loops.axes))
            return 1;
    return use->is_folded ? MAX(1, s->nest.terms_together[depends_on_factor(s, use, FB_COLUMN_FACTOR)]) : 1;
}

/* A thread's neighbouring elements read overlapping places. Gives the share of the copies that is left, at
 * most. */
static double unshared_part(const FbKernelSchedule *s, const FbPart *part) {
    const FbLayout *layout = s->layout;
    const FbUses *copies = &part->copies;
    if (!s->nest.interior || copies->count < 2 || part->vertex->node->rank < layout->rank)
        return 1;
    double places = fb_part_planes(layout, part), wanted = copies->count;
    for (int axis = 0; axis < layout->rank; axis++) {
        int least = INT32_MAX, greatest = INT32_MIN;
        for (int i = 0; i < copies->count; i++) {
            const FbUse *copy = &copies->at[i];
            if (copy->at[axis].axis != axis || copy->loops.repeats > 1 || copy->is_folded ||
                (layout->kind == FB_LAYOUT_TILES && copy->level != copies->at[0].level))
                return 1;
            least = MIN(least, copy->at[axis].offset);
            greatest = MAX(greatest, copy->at[axis].offset);
        }
        places *= (double)greatest - least + box_length(&s->nest, axis);
        wanted *= box_length(&s->nest, axis);
    }
    return 1 - s->nest.interior * (1 - MIN(1, places / wanted));
}

static double block_cost(const FbLayout *layout, const FbVertex *vertex) {
    double spared = vertex->divergence.skipped_cost + (layout->record_axes ? vertex->gathering_cost : 0);
    /* Grouped by case, each element runs one arm of its match. */
    const FbValue *order = fb_visiting_order(vertex->node);
    return MAX(0, vertex->work.cost - spared) / (order ? order->node->case_sort.case_count : 1);
}

static void count_part(FbKernelSchedule *s, const FbPart *part, double *repeated) {
    const FbVertex *vertex = part->vertex;
    FbWorkCount *work = &s->work;
    double share = unshared_part(s, part), *evaluations = &work->evaluations[fb_part_index(s, part)];
    double plain_slots = 0;
    for (int i = 0; i < part->copies.count; i++) {
        const FbUse *copy = &part->copies.at[i];
        if (fb_product_of(s->layout, part))
            continue;
        double takers = is_shared_by_lanes(s, copy, vertex->node->rank)
                            ? s->lanes
                            : count_sharing_terms(s, copy, vertex->node->rank);
        double slots = share * count_slots(s, copy) / MAX(1, takers / s->target->vector_width);
        *evaluations += share * count_runs(s, copy) / takers;
        bool is_chain = takers > 1 && fb_reduces_axis(vertex->node) && !fb_is_unrolled(part);
        double operations = slots * MAX(block_cost(s->layout, vertex), is_chain ? SCALAR_CHAIN_COST : 0);
        work->level_operations[copy->level] += operations;
        work->operations += operations;
        plain_slots += slots / (s->nest.by_level ? s->nest.by_level[copy->level] : 1) /
                       (copy->is_folded ? s->nest.fold_passes : 1);
    }
    work->flops += *evaluations * vertex->work.flops;
    *repeated += MAX(0, plain_slots - vertex->count) * vertex->work.cost;
    bool is_fetched = fb_is_held(part) ? !s->nest.holds_in_registers : vertex->node->kind == FB_NODE_SELECT;
    for (int i = 0; is_fetched && i < part->uses.count; i++)
        work->operations += count_slots(s, &part->uses.at[i]) * vertex->node->results.count;
    for (int i = 0; i < vertex->node->results.count; i++)
        if (part->stores[i])
            work->operations += fb_result_bytes(vertex, i) /
                                (double)fb_scalar_size(vertex->node->results.at[i]->type) *
                                (s->layout->order || part->is_filtered ? FB_GATHER_COST : 1);
}

/* Outside a product's form, a contraction computes or loads its factors again for every result. */
static void count_untiled_products(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    for (FbPart *part = layout->parts.at;
         layout->parts.count > 1 && part < layout->parts.at + layout->parts.count; part++) {
        FbProduct product;
        if (fb_product_of(layout, part) || !fb_find_product(layout, part, &product))
            continue;
        s->work.repeated = 1;
        double term_bytes = product.depth * (double)fb_scalar_size(product.factors[0]->type);
        if (term_bytes * fb_count_along(&product, product.axes[FB_COLUMN_FACTOR]) <=
            (double)s->target->scratch_bytes)
            continue;
        s->work.refetched_bytes += term_bytes * fb_count_along(&product, ~0U);
        /* A sum of another operation's products may be better off here than with all of those stored. */
        if (product.multiplier == part && !product.loop_count)
            s->work.spoilt_product = part->vertex;
    }
}

void fb_count_work(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    s->work = (FbWorkCount){.evaluations = FB_NEW(s->arena, double, layout->parts.count),
                            .level_operations = FB_NEW(s->arena, double, layout->levels.count)};
    double repeated = 0;
    for (int i = 0; i < layout->parts.count; i++)
        count_part(s, &layout->parts.at[i], &repeated);
    for (int i = 0; i < layout->loads.count; i++) {
        const FbLoad *load = &layout->loads.at[i];
        /* A gather's block has paid for it already, unless its lanes lie far apart. */
        if (!load->use.is_at_border)
            s->work.operations +=
                count_slots(s, &load->use) *
                MAX(0, fb_load_cost(s, load) -
                           (fb_access(load->read) || layout->record_axes ? 0 : FB_GATHER_COST));
    }
    s->work.operations +=
        s->nest.product_operations + s->nest.scatter_operations + s->nest.sorting_operations;
    s->work.flops += s->nest.product_flops;
    s->work.repeated = MIN(1, repeated / MAX(1, s->work.operations));
    count_untiled_products(s);
}

static bool repeats_reduction(const FbKernelSchedule *s, const FbPart *part) {
    const FbNode *node = part->vertex->node;
    if (!fb_reduces_axis(node) || part->folds_row || fb_product_of(s->layout, part) || fb_is_unrolled(part))
        return false;
    for (int i = 0; i < part->copies.count; i++)
        if (count_runs(s, &part->copies.at[i]) >
            MOST_REDUCTION_REPETITION * part->vertex->count + HARMLESS_OPERATIONS)
            return true;
    return false;
}

/* Whether a small update must copy a large array, only because another part reads that. */
static bool spoils_update(const FbLayout *layout, const FbVertex *vertex) {
    const FbNode *node = vertex->node;
    const FbValue *base = node->kind == FB_NODE_UPDATE && !node->is_recast ? fb_update_base(node, 0) : NULL;
    for (int i = 0; base && i < vertex->reads.count; i++)
        if (fb_operand(vertex->reads.at[i].node, 0) == base)
            return false;
    return base && fb_reads_from_memory(layout, base) &&
           fb_estimate(fb_operand(node, 0)) >
               MOST_COPIED_FOR_UPDATE * vertex->count * vertex->puts + HARMLESS_OPERATIONS;
}

FbRefusal fb_find_waste(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double fused = 0, apart = 0, worst = 0;
    const FbVertex *culprit = NULL;
    if (s->work.spoilt_product)
        return (FbRefusal){"the contraction would lose its tiles, and read a large factor again for each row",
                           s->work.spoilt_product, true};
    for (int i = layout->parts.count - 1; layout->parts.count > 1 && i >= 0; i--) {
        const FbVertex *vertex = layout->parts.at[i].vertex;
        if (repeats_reduction(s, &layout->parts.at[i]))
            return (FbRefusal){"its reduction would run again in a loop that does not change it", vertex,
                               true};
        if (spoils_update(layout, vertex))
            return (FbRefusal){"the kernel reads the array that it updates, and would have to copy all of it",
                               vertex, true};
        double cost = vertex->work.cost + vertex->reads.count + 1;
        fused += s->work.evaluations[i] * cost;
        apart += vertex->count * cost;
        if ((s->work.evaluations[i] - vertex->count) * cost > worst) {
            worst = (s->work.evaluations[i] - vertex->count) * cost;
            culprit = vertex;
        }
    }
    if (fused > MOST_REPETITION * apart + HARMLESS_OPERATIONS)
        return (FbRefusal){"the kernel would do over 64 times the arithmetic of its operations apart",
                           culprit, true};
    return (FbRefusal){0};
}
