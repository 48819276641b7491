/* What reads and gathers make of the indices at which they are wanted. */
#include "fusion/layout/coordinates.h"

#include "fusion/ir/linear.h"
#include "fusion/layout/layout_steps.h"

static uint64_t mix(uint64_t history, int64_t step) {
    uint64_t mixed = (history ^ (uint64_t)step) * UINT64_C(0x9E3779B97F4A7C15);
    return mixed ^ (mixed >> 29) ^ 1;
}

FbCoordinate fb_own_coordinate(int axis) {
    return (FbCoordinate){.axis = axis, .is_regular = true, .loops = {1U << axis, 1}};
}

FbCoordinate fb_fixed_coordinate(int index) {
    return (FbCoordinate){.axis = FB_AXIS_FIXED, .offset = index, .history = mix(0, index), .loops = {0, 1}};
}

FbCoordinate fb_unique_coordinate(int kind, const void *maker, const FbUse *use, FbLoops loops) {
    uint64_t history = mix(0, (int64_t)(uintptr_t)maker);
    for (int axis = 0; axis < FB_MAX_RANK; axis++)
        history = mix(mix(history, use->at[axis].axis), (int64_t)use->at[axis].history);
    return (FbCoordinate){.axis = kind, .history = history, .loops = loops};
}

static int index_after_edge(FbEdge edge, int64_t index, int64_t extent) {
    int64_t period = edge == FB_EDGE_WRAP ? extent : MAX(2 * (extent - 1), 1),
            phase = (index % period + period) % period;
    return (int)(edge == FB_EDGE_WRAP     ? phase
                 : edge == FB_EDGE_MIRROR ? MIN(phase, period - phase)
                                          : CLAMP(index, 0, extent - 1));
}

FbCoordinate fb_move_coordinate(const FbLayout *layout, FbCoordinate from, const FbRead *read, int axis) {
    const FbAccess *access = read->node->access;
    int offset = access->offset[axis];
    if (from.axis >= 0 && !read->is_same_element &&
        read->node->operands.at[axis] != layout->extents[from.axis])
        from.is_regular = false;
    if (!offset)
        return from;
    const FbValue *extent = read->node->operands.at[axis];
    if (from.axis == FB_AXIS_FIXED && fb_is_short(extent))
        return fb_fixed_coordinate(
            index_after_edge(access->edge, (int64_t)from.offset + offset, extent->number.i));
    from.history = mix(from.history, (int64_t)offset * 8 + access->edge);
    from.offset = (int)((unsigned)from.offset + (unsigned)offset);
    from.may_leave |= access->may_leave;
    from.is_beside_picked = from.is_picked;
    int reach = MIN(ABS(offset), FB_FARTHEST_REACH);
    bool reflects = access->edge == FB_EDGE_MIRROR;
    from.reach.low += offset < 0 || reflects ? reach : 0;
    from.reach.high += offset > 0 || reflects ? reach : 0;
    return from;
}

FbGait fb_gait_of(const FbLayout *layout, FbCoordinate at) {
    return at.axis == FB_AXIS_ARBITRARY  ? at.gait
           : at.axis == layout->rank - 1 ? FB_GAIT_IN_STEP
                                         : FB_GAIT_STEADY;
}

/* Of an index that depends on some of the reader's, and has `gait` if only the last of those varies. */
static FbGait follow_gait(const FbLayout *layout, const FbUse *reader, int rank, unsigned indices,
                          FbGait gait) {
    FbGait last = indices >> (rank - 1) & 1 ? fb_gait_of(layout, reader->at[rank - 1]) : FB_GAIT_STEADY;
    for (int axis = 0; axis < rank - 1; axis++)
        if (indices >> axis & 1 && fb_gait_of(layout, reader->at[axis]) != FB_GAIT_STEADY)
            return FB_GAIT_ROUGH;
    return last == FB_GAIT_IN_STEP || indices & FB_CARRIED ? gait : last;
}

/* That a gather's index is just the reader's own matters in rows, whose totals are at hand, and for records.
 */
static bool is_row_index(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                         const FbNode *gather, int axis) {
    const FbValue *index = fb_operand(gather, 1 + axis);
    return (fb_has_row_passes(layout) || layout->record_axes) && index->region == operation->regions[0] &&
           !index->node && gather->operands.at[axis] == operation->operands.at[index->position] &&
           fb_is_own_index(reader->at[index->position], axis);
}

/* Whether a gather's index follows from the reader's place within a record alone, as a flip's does. */
static bool picks_a_field(const FbLayout *layout, const FbUse *reader, int rank, const FbValue *index) {
    unsigned fixed = 0;
    for (int axis = 0; axis < rank; axis++)
        fixed |= (unsigned)(reader->at[axis].axis == FB_AXIS_FIXED) << axis;
    return layout->record_axes && !(index->indices & ~fixed);
}

int fb_known_index(FbCoordinate at) {
    return at.axis == FB_AXIS_FIXED && at.history == fb_fixed_coordinate(at.offset).history ? at.offset : -1;
}

static FbCoordinate picked_field(const FbUse *reader, const FbNode *operation, FbValue *index,
                                 FbCoordinate any) {
    int axis, offset;
    if (fb_is_shifted_index(operation->regions[0], index, &axis, &offset) &&
        (axis < 0 || fb_known_index(reader->at[axis]) >= 0))
        return fb_fixed_coordinate(offset + (axis < 0 ? 0 : reader->at[axis].offset));
    any.axis = FB_AXIS_FIXED;
    return any;
}

/* Of a gather's index, where the lanes lie before the reader's last axis. Long records can be loaded whole
 * only if they follow each other. */
static FbGait gait_among_records(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                                 const FbNode *gather, int axis) {
    FbValue *index = fb_operand(gather, 1 + axis);
    FbGait gait = index->indices & FB_CARRIED ? FB_GAIT_ROUGH : FB_GAIT_STEADY;
    for (int own = 0; own < operation->rank; own++) {
        FbGait of_own = index->indices >> own & 1 ? fb_gait_of(layout, reader->at[own]) : FB_GAIT_STEADY;
        if (of_own != FB_GAIT_STEADY)
            gait = of_own == FB_GAIT_IN_STEP && gait == FB_GAIT_STEADY
                       ? fb_gait_along(index, operation->regions[0]->params.at[own])
                       : FB_GAIT_ROUGH;
    }
    FbLinear sum = fb_linear_of(index);
    bool skips = sum.count != 1 || ABS(sum.terms->factor) > 1,
         is_long =
             fb_estimate_count(gather->operands.at + axis + 1, gather->rank - 1 - axis) > FB_MOST_PLANES;
    return gait == FB_GAIT_IN_STEP && skips && is_long ? FB_GAIT_ROUGH : gait;
}

/* Whether each of the producer's axes is some of the reader's together. If so, gives the first of those for
 * each, and then the reader's rank. */
static bool splits_axes(const FbNode *reader, const FbVertex *producer, int *first) {
    int own = first[0] = 0;
    for (int axis = 0; axis < producer->result_rank; first[++axis] = own) {
        const FbValue *extent = producer->result_extents[axis];
        int64_t count = 1;
        while (fb_is_constant(extent) && count < extent->number.i && own < reader->rank &&
               fb_is_constant(reader->operands.at[own]))
            count *= reader->operands.at[own++]->number.i;
        if (!fb_is_number(extent, count))
            return false;
    }
    return own == reader->rank;
}

/* The index that the reader's axes from `first` to before `end` make together, where lanes take records. */
static FbCoordinate join_coordinates(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                                     int first, int end, FbCoordinate any) {
    any.gait = FB_GAIT_STEADY;
    bool is_fixed = true;
    int64_t index = 0;
    for (int axis = first; axis < end; axis++) {
        FbGait gait = fb_gait_of(layout, reader->at[axis]);
        if (gait != FB_GAIT_STEADY)
            any.gait = any.gait == FB_GAIT_STEADY && fb_estimate_count(operation->operands.at + axis + 1,
                                                                       end - axis - 1) <= FB_MOST_PLANES
                           ? gait
                           : FB_GAIT_ROUGH;
        is_fixed &= fb_known_index(reader->at[axis]) >= 0;
        index = index * operation->operands.at[axis]->number.i + reader->at[axis].offset;
    }
    return is_fixed ? fb_fixed_coordinate((int)index) : any;
}

/* The first of the gather's last axes, if an update goes through several of those as one; else its rank. */
static int first_joined_axis(const FbNode *operation, const FbNode *gather) {
    if (operation->kind != FB_NODE_UPDATE || !operation->rank)
        return gather->rank;
    FbLinear position = {0};
    int64_t pitch = 1;
    for (int axis = gather->rank - 1;
         axis >= 0 && fb_is_constant(gather->operands.at[axis]) && pitch <= INT32_MAX;
         pitch *= gather->operands.at[axis--]->number.i) {
        fb_add_linear(&position, fb_operand(gather, 1 + axis), pitch);
        const FbLinearTerm *term = position.terms;
        if (axis < gather->rank - 1 && !position.is_overfull && position.count == 1 && term->factor == 1 &&
            term->divisor == 1 && term->value == operation->regions[0]->params.at[operation->rank - 1])
            return axis;
    }
    return gather->rank;
}

/* Looks through the few steps that keep such an index inside its array. */
static bool comes_from_array(const FbValue *index, int depth) {
    enum { DEEPEST_RULE = 6 };
    const FbNode *node = index->node;
    if (!node || !index->indices || depth > DEEPEST_RULE)
        return false;
    bool found = node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER;
    for (int i = 0; !found && i < node->operands.count; i++)
        found = comes_from_array(node->operands.at[i], depth + 1);
    return found;
}

static void note_origins(const FbUse *reader, int rank, const FbValue *index, FbCoordinate *at) {
    at->is_picked |= comes_from_array(index, 0);
    for (int axis = 0; axis < rank; axis++)
        if (index->indices >> axis & 1) {
            at->is_behind_edge |= reader->at[axis].may_leave || reader->at[axis].is_behind_edge;
            at->is_picked |= reader->at[axis].is_picked;
            at->is_beside_picked |= reader->at[axis].is_beside_picked;
        }
}

void fb_note_rows_apart(const FbUse *reader, const FbRead *read, FbCoordinate *at) {
    if (!read->is_same_element && (at->is_joined || (reader->crosses_rows && at->gait == FB_GAIT_IN_STEP)))
        at->gait = FB_GAIT_ROUGH;
}

FbUse fb_follow_gather(const FbLayout *layout, const FbUse *reader, const FbNode *operation,
                       const FbRead *read) {
    const FbNode *node = read->node;
    FbLoops loops = {reader->loops.axes, reader->loops.repeats * read->runs};
    /* A product's factor is computed only for its own axes. */
    for (int axis = 0; layout->product_count && reader->is_folded && axis < operation->rank; axis++)
        if (!(node->results.at[0]->indices >> axis & 1) && reader->at[axis].axis >= 0)
            loops.axes &= ~(1U << reader->at[axis].axis);
    FbUse use = {.level = reader->level, .loops = loops, .guarded = loops, .is_folded = reader->is_folded};
    bool is_reshaped = fb_layout_part(layout, read->producer) && fb_is_reshaped(node);
    int rank = is_reshaped ? read->producer->result_rank : node->rank;
    int first_of_split[FB_MAX_RANK + 1];
    bool splits = layout->record_axes && is_reshaped && read->is_same_element &&
                  splits_axes(operation, read->producer, first_of_split);
    use.crosses_rows = is_reshaped && read->is_same_element && rank > operation->rank &&
                       read->producer->result_extents[rank - 1]->multiple % FB_FEWEST_LANES;
    int joined = node->kind == FB_NODE_GATHER && !is_reshaped ? first_joined_axis(operation, node) : rank;
    use.crosses_rows |= joined < rank;
    if (node->kind == FB_NODE_GATHER && !read->in_combiner &&
        fb_is_own_place(reader, operation->rank, layout->rank))
        use.whole_axes = fb_count_whole_axes(layout, operation, node);
    for (int axis = 0; axis < rank; axis++) {
        FbCoordinate *at = &use.at[axis];
        *at = fb_unique_coordinate(FB_AXIS_ARBITRARY, read, reader, loops);
        if (!is_reshaped && !read->in_combiner)
            at->gathered = fb_follow_progression(layout, reader, operation, node, axis);
        if (splits)
            *at = join_coordinates(layout, reader, operation, first_of_split[axis], first_of_split[axis + 1],
                                   *at);
        else if ((is_reshaped && read->is_same_element) || axis >= joined)
            at->gait = follow_gait(layout, reader, operation->rank, ~(unsigned)FB_CARRIED,
                                   axis == rank - 1 ? FB_GAIT_IN_STEP : FB_GAIT_STEADY);
        else if (!is_reshaped && is_row_index(layout, reader, operation, node, axis))
            *at = reader->at[fb_operand(node, 1 + axis)->position];
        else if (!is_reshaped && !read->in_combiner &&
                 picks_a_field(layout, reader, operation->rank, fb_operand(node, 1 + axis)))
            *at = picked_field(reader, operation, fb_operand(node, 1 + axis), *at);
        else if (!is_reshaped && !read->in_combiner && layout->record_axes)
            at->gait = gait_among_records(layout, reader, operation, node, axis);
        else if (!is_reshaped && !read->in_combiner)
            at->gait = follow_gait(layout, reader, operation->rank, fb_operand(node, 1 + axis)->indices,
                                   read->gaits[axis]);
        fb_note_rows_apart(reader, read, at);
        if (!is_reshaped && node->kind == FB_NODE_GATHER && !read->in_combiner)
            note_origins(reader, operation->rank, fb_operand(node, 1 + axis), at);
        at->is_joined |= axis >= joined;
    }
    return use;
}
