/* Sweeps over records, for a CPU. A *record* is an array's last few axes, if they hold few elements: a
 * point, a small matrix, ten classes' scores. Lanes along those axes would be partly empty, and would have to
 * be combined for every reduction. So each lane takes a record of its own, and the work on it is unrolled. */
#include "fusion/layout/layout_steps.h"

#include <string.h>

enum { FEWEST_RECORDS = 32, LARGEST_BODY = 2800, MOST_RECORD_BYTES = 256 };

static bool fits_a_record(FbValue *const *extents, int rank) {
    for (int axis = 0; axis < rank; axis++)
        if (!fb_is_constant(extents[axis]) || extents[axis]->number.i < 1 ||
            extents[axis]->number.i > FB_LONGEST_RECORD_AXIS)
            return false;
    return fb_estimate_count(extents, rank) <= FB_LONGEST_RECORD;
}

static bool reduces_records(const FbNode *node) {
    return fb_reduces_axis(node) && node->fold.axis == node->rank - 1 &&
           fits_a_record(node->operands.at + node->fold.axis, 1);
}

static bool reduces_within_record(const FbLayout *records, const FbNode *node) {
    return reduces_records(node) || (fb_reduces_axis(node) && node->fold.axis >= records->rank &&
                                     fits_a_record(node->operands.at + node->fold.axis, 1));
}

/* A vector that is partly empty must take such elements one by one. */
static bool stores_planes(const FbLayout *layout) {
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++)
        if (part->is_root && fb_part_planes(layout, part) > 1)
            return true;
    return false;
}

/* As a concatenation does, whose lanes each take one side; or a pooling, which reshapes what it reads. */
static bool picks_fields(const FbLayout *layout) {
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++)
        for (const FbRead *read = part->vertex->reads.at;
             read < part->vertex->reads.at + part->vertex->reads.count; read++)
            if (read->node->kind == FB_NODE_GATHER ||
                (fb_layout_part(layout, read->producer) && fb_is_reshaped(read->node)))
                return true;
    return false;
}

static bool walks_within_records(const FbLayout *layout) {
    FbValue *const *walked = layout->extents + layout->rank - layout->collapsible;
    return layout->collapsible < layout->rank && fits_a_record(walked, layout->collapsible) &&
           fb_estimate_count(walked, layout->collapsible) <= FB_LONGEST_RECORD_AXIS &&
           (int)fb_estimate_count(walked, layout->collapsible) %
               (stores_planes(layout) || picks_fields(layout) ? FB_LONGEST_RECORD_AXIS : FB_FEWEST_LANES) &&
           !fb_splits_narrow_rows(layout);
}

/* A tile of sums would be all edge, or its vectors partly empty. */
static bool multiplies_records(const FbLayout *layout) {
    if (!layout->product_count)
        return false;
    FbValue *const *last = layout->extents + layout->rank - 1;
    bool all_small = (layout->rank > 2 && fits_a_record(last - 1, 2)) ||
                     (fits_a_record(last, 1) && fb_row_length(layout) < FB_LONGEST_RECORD_AXIS);
    for (int i = 0; i < layout->product_count; i++)
        all_small &= layout->products[i].depth <= FB_LONGEST_RECORD_AXIS && !layout->products[i].loop_count;
    return all_small;
}

bool fb_has_records(const FbLayout *usual) {
    if (multiplies_records(usual))
        return true;
    if ((usual->kind != FB_LAYOUT_SWEEP && usual->kind != FB_LAYOUT_ROWS) || usual->pivot || usual->order ||
        usual->has_passengers || usual->folds_columns || usual->keeps_order)
        return false;
    for (const FbPart *part = usual->parts.at; part < usual->parts.at + usual->parts.count; part++)
        if (usual->kind == FB_LAYOUT_ROWS
                ? reduces_records(part->vertex->node)
                : reduces_within_record(usual, part->vertex->node) && !fb_is_unrolled(part))
            return true;
    return usual->kind == FB_LAYOUT_SWEEP && ((usual->rank > 1 && walks_within_records(usual)) ||
                                              (stores_planes(usual) && picks_fields(usual)));
}

/* Only the innermost reductions are unrolled, or the copies of their blocks would multiply. */
static void unroll_reductions(FbLayout *records) {
    int deepest = 0;
    for (const FbPart *part = records->parts.at; part < records->parts.at + records->parts.count; part++)
        deepest = reduces_within_record(records, part->vertex->node) ? MAX(deepest, part->vertex->node->rank)
                                                                     : deepest;
    for (FbPart *part = records->parts.at; part < records->parts.at + records->parts.count; part++)
        part->is_unrolled =
            reduces_within_record(records, part->vertex->node) && part->vertex->node->rank == deepest;
}

bool fb_choose_records(const FbLayout *usual, FbLayout *records) {
    FbValue *const *extents;
    int longest = 0;
    for (const FbPart *part = records->parts.at; part < records->parts.at + records->parts.count; part++) {
        int rank = part->is_root ? fb_root_shape(records, part, &extents) : 0;
        if (rank > longest)
            memcpy(records->extents, extents, sizeof(FbValue *) * (size_t)rank);
        longest = MAX(longest, rank);
    }
    records->kind = FB_LAYOUT_SWEEP;
    records->reduces_all = usual->kind == FB_LAYOUT_SWEEP && usual->reduces_all;
    records->rank = longest;
    /* A reduction's lanes are as well off along the axis before, so it keeps its records small. */
    bool may_be_large = multiplies_records(usual) ||
                        (usual->kind == FB_LAYOUT_SWEEP && usual->rank > 1 && walks_within_records(usual));
    while (records->rank > MAX(1, longest - (may_be_large ? 3 : 2)) &&
           fits_a_record(records->extents + records->rank - 1, longest - records->rank + 1) &&
           (may_be_large || fb_estimate_count(records->extents + records->rank - 1,
                                              longest - records->rank + 1) <= FB_LONGEST_RECORD_AXIS))
        records->rank--;
    records->record_axes = longest - records->rank;
    unroll_reductions(records);
    for (const FbPart *part = records->parts.at; part < records->parts.at + records->parts.count; part++) {
        int rank = part->is_root ? fb_root_shape(records, part, &extents) : 0;
        if (part->is_root &&
            (rank < records->rank || !fb_same_extents(extents, records->extents, records->rank) ||
             (rank > records->rank && !fb_has_planes(records, extents, rank))))
            return false;
    }
    return records->rank > 0;
}

static bool loads_whole_records(const FbLayout *records, const FbLoad *load) {
    const FbNode *read = load->read;
    int lanes = -1;
    for (int axis = 0; axis < read->rank; axis++) {
        FbGait gait = fb_gait_of(records, load->use.at[axis]);
        if (gait == FB_GAIT_ROUGH || (lanes >= 0 && load->use.at[axis].axis != FB_AXIS_FIXED))
            return false;
        lanes = gait == FB_GAIT_IN_STEP ? axis : lanes;
    }
    FbValue *const *record = read->operands.at + lanes + 1;
    int axes = read->rank - lanes - 1;
    double bytes = fb_estimate_count(record, axes) * (double)fb_scalar_size(read->results.at[0]->type);
    return lanes < 0 || (fits_a_record(record, axes) && bytes <= MOST_RECORD_BYTES);
}

bool fb_records_fill_lanes(const FbLayout *records) {
    double count = fb_count_from(records, 0);
    if (records->kind != FB_LAYOUT_SWEEP || records->size > LARGEST_BODY ||
        fb_count_from(records, records->rank - records->collapsible) < FEWEST_RECORDS)
        return false;
    for (int i = 0; i < records->loads.count; i++)
        if (!records->loads.at[i].use.is_at_border && !loads_whole_records(records, &records->loads.at[i]))
            return false;
    /* Few long loops are better shared out along their own axis. */
    for (const FbPart *part = records->parts.at; part < records->parts.at + records->parts.count; part++)
        for (int i = 0; i < part->copies.count; i++)
            if (part->copies.at[i].loops.repeats > count)
                return false;
    return true;
}
