/* Follows a group's reads back from its roots. Each distinct place at which a part is read is one more copy
 * of its block in the kernel, unless the part is kept on chip. */
#include "fusion/ir/borders.h"
#include "fusion/layout/coordinates.h"
#include "fusion/layout/layout_steps.h"

#include <string.h>

enum {
    MOST_NODES = 3000, /* Compile time grows faster than kernel size beyond some such size. */
    MOST_USES = 512,
    ELEMENTS_A_LINE = 16,
};

typedef struct {
    FbArena *arena;
    FbLayout *layout;
    FbPlacementRules rules;
} Tracer;

static const FbLoops once = {0, 1};

/* Loops within an element nest, so the deeper one has the more trips. */
static FbLoops deeper(FbLoops first, FbLoops second) {
    return (FbLoops){first.axes | second.axes, MAX(first.repeats, second.repeats)};
}

static bool is_same_use(const FbLayout *layout, const FbUse *first, const FbUse *second) {
    /* A scan or select computes what it folds apart from what follows it. */
    bool same = first->level == second->level && (!layout->pivot || first->is_folded == second->is_folded);
    for (int axis = 0; axis < FB_MAX_RANK && same; axis++)
        same = first->at[axis].axis == second->at[axis].axis &&
               first->at[axis].history == second->at[axis].history &&
               first->at[axis].is_regular == second->at[axis].is_regular;
    return same;
}

static void add_use(const Tracer *tracer, FbUses *uses, const FbUse *use) {
    for (int i = 0; i < uses->count; i++) {
        FbUse *other = &uses->at[i];
        if (is_same_use(tracer->layout, other, use)) {
            other->loops = deeper(other->loops, use->loops);
            other->guarded = deeper(other->guarded, use->guarded);
            other->is_at_border &= use->is_at_border;
            return;
        }
    }
    if (uses->count <= MOST_USES)
        FB_PUSH(tracer->arena, *uses, *use);
}

static void widen_margins(const Tracer *tracer, int level, int axis, FbMargins reach) {
    FbMargins *margins = &fb_level_at(tracer->arena, tracer->layout, level)->margins[axis];
    *margins = fb_wider_margins(*margins, reach);
}

static void widen_tested_borders(const Tracer *tracer, int level, int axis, FbMargins width) {
    FbMargins *borders = &fb_level_at(tracer->arena, tracer->layout, level)->tested_borders[axis];
    *borders = fb_wider_margins(*borders, width);
}

/* How near the domain's ends a place must be for these offsets from it to leave an axis of `extent`. */
static FbMargins margins_for(const FbLayout *layout, FbCoordinate at, const FbValue *extent, int64_t least,
                             int64_t greatest) {
    const FbValue *own = layout->extents[at.axis];
    int64_t beyond = fb_is_constant(extent) && fb_is_constant(own) ? extent->number.i - own->number.i : 0;
    return (FbMargins){(int)CLAMP(-least - at.offset, 0, FB_FARTHEST_REACH),
                       (int)CLAMP(greatest + at.offset - beyond, 0, FB_FARTHEST_REACH)};
}

static void widen_edges(const Tracer *tracer, int level, int axis, FbMargins width) {
    FbMargins *edges = &fb_level_at(tracer->arena, tracer->layout, level)->edges[axis];
    *edges = fb_wider_margins(*edges, width);
}

static void note_tested_border(const Tracer *tracer, const FbVertex *vertex, const FbUse *use, int axis) {
    FbMargins own = vertex->tested_borders[axis];
    FbCoordinate at = use->at[axis];
    if (at.axis < 0 || !(own.low || own.high) || !fb_is_constant(tracer->layout->extents[at.axis]))
        return;
    FbMargins width = margins_for(tracer->layout, at, vertex->node->operands.at[axis], -own.low, own.high);
    if (MAX(width.low, width.high) <= 2 * FB_WIDEST_TESTED_BORDER)
        widen_tested_borders(tracer, use->level, at.axis, width);
}

/* Every element of `extents`, in the pass `level`. */
static void add_own_uses(const Tracer *tracer, FbUses *uses, int level, FbValue *const *extents, int rank) {
    const FbLayout *layout = tracer->layout;
    FbUse use = {.level = level, .loops = {(1U << MIN(rank, layout->rank)) - 1, 1}, .guarded = once};
    for (int axis = 0; axis < MIN(rank, layout->rank); axis++)
        use.at[axis] = fb_own_coordinate(axis);
    for (int plane = 0; plane < fb_plane_count(layout, extents, rank); plane++) {
        for (int axis = layout->rank; axis < rank && fb_has_planes(layout, extents, rank); axis++)
            use.at[axis] = fb_fixed_coordinate(fb_plane_index(layout, rank, axis, plane));
        add_use(tracer, uses, &use);
    }
    fb_level_at(tracer->arena, tracer->layout, level);
}

/* A read that drops an index is taken out of the loops that its other indices do not depend on. */
static FbUse follow_read(const Tracer *tracer, const FbUse *reader, const FbNode *operation,
                         const FbRead *read) {
    FbLayout *layout = tracer->layout;
    int reader_rank = operation->rank;
    const FbAccess *access = read->node->access;
    FbUse use = {.level = reader->level,
                 .loops = fb_drops_an_index(read->node, reader_rank) ? reader->guarded : reader->loops,
                 .guarded = reader->guarded,
                 .is_folded = reader->is_folded,
                 .is_along_row = reader->is_along_row && !fb_drops_an_index(read->node, reader_rank),
                 .crosses_rows = reader->crosses_rows,
                 .whole_axes = MIN(reader->whole_axes, fb_count_whole_axes(layout, operation, read->node))};
    for (int axis = 0; axis < read->node->rank; axis++) {
        FbCoordinate at = use.at[axis] =
            access->axis[axis] < 0 ? fb_fixed_coordinate(access->offset[axis])
                                   : fb_move_coordinate(layout, reader->at[access->axis[axis]], read, axis);
        use.loops = deeper(use.loops, at.loops);
        fb_note_rows_apart(reader, read, &use.at[axis]);
        if (at.axis == FB_AXIS_ARBITRARY && at.may_leave)
            widen_tested_borders(tracer, use.level, at.gathered.axis,
                                 fb_margins_behind_gather(layout, at, read->node->operands.at[axis]));
        if (at.axis < 0)
            continue;
        widen_margins(tracer, use.level, at.axis, at.reach);
        if (access->may_leave && access->offset[axis])
            widen_edges(tracer, use.level, at.axis,
                        margins_for(layout, at, read->node->operands.at[axis], 0, 0));
        if (access->may_leave && access->offset[axis] && access->edge == FB_EDGE_WRAP &&
            fb_layout_part(layout, read->producer))
            layout->wraps[at.axis] = true;
    }
    return use;
}

/* The distinct places that a use stands for. */
static double count_places(const FbLayout *layout, const FbUse *use) {
    double count = use->loops.repeats;
    for (int axis = 0; axis < layout->rank; axis++)
        count *= use->loops.axes >> axis & 1 ? fb_estimate(layout->extents[axis]) : 1;
    return count;
}

static FbSourceArray *find_source(const Tracer *tracer, const FbRead *read) {
    FbLayout *layout = tracer->layout;
    for (int i = 0; i < layout->sources.count; i++)
        if (layout->sources.at[i].array == read->array)
            return &layout->sources.at[i];
    FB_PUSH(tracer->arena, layout->sources,
            ((FbSourceArray){.array = read->array, .read = read->node, .is_same_element = true}));
    return &layout->sources.at[layout->sources.count - 1];
}

static void read_memory(const Tracer *tracer, const FbRead *read, const FbUse *use) {
    FbLayout *layout = tracer->layout;
    int rank = read->node->rank;
    FbSourceArray *source = find_source(tracer, read);
    /* A read of some elements still brings in the cache lines of most. */
    source->places += count_places(layout, use);
    double elements = MIN(fb_estimate_count(read->node->operands.at, rank),
                          MAX(source->places, ELEMENTS_A_LINE * count_places(layout, use)));
    source->bytes = MAX(source->bytes, elements * (double)fb_scalar_size(read->array->type));
    source->is_same_element &= !read->in_combiner && fb_is_own_place(use, rank, layout->rank) &&
                               (layout->kind == FB_LAYOUT_ROWS || use->level == 0);
    source->last_level = MAX(source->last_level, use->level);
    bool is_in_step = rank >= layout->rank, has_lanes = false;
    for (int axis = 0; axis < rank; axis++) {
        is_in_step &= axis < layout->rank ? use->at[axis].axis == axis && use->at[axis].is_regular
                                          : use->at[axis].axis == FB_AXIS_FIXED;
        has_lanes |= use->at[axis].axis == layout->rank - 1;
    }
    FbLoad load = {read->node, *use,
                   is_in_step &&
                       (rank == layout->rank || fb_has_planes(layout, read->node->operands.at, rank))};
    FB_PUSH(tracer->arena, layout->loads, load);
    source->is_streamed |= load.is_streamed;
    source->has_reduced_rows |= use->is_along_row;
    for (int axis = 0; is_in_step && axis < layout->rank; axis++)
        source->lead[axis] = MAX(source->lead[axis], use->at[axis].reach.high);
    layout->transposes |= has_lanes && layout->rank > 1 && use->at[rank - 1].axis == layout->rank - 2;
    fb_limit_collapse_by_read(layout, use, rank, tracer->rules.is_gpu);
}

static bool loops_along_axis(const FbPart *part) {
    return fb_reduces_axis(part->vertex->node) && !part->folds_row && !fb_is_unrolled(part);
}

static void note_block(const Tracer *tracer, const FbPart *part, const FbUse *use) {
    FbLayout *layout = tracer->layout;
    const FbVertex *vertex = part->vertex;
    const FbStencil *stencil = fb_stencil(vertex->node);
    layout->size += vertex->work.size + 1;
    if (fb_joins_pieces(vertex->node))
        fb_limit_collapse_by_pieces(layout, vertex->node);
    int serial_registers = loops_along_axis(part) ? vertex->node->results.count + 1 : 0;
    layout->divergence.loop_registers =
        MAX(layout->divergence.loop_registers, MAX(vertex->divergence.loop_registers, serial_registers));
    /* The branch at a stencil's border is gone in the interior. */
    layout->divergence.has_costly_branch |=
        vertex->divergence.has_costly_branch && !(stencil && stencil->edge >= FB_EDGE_BORDER);
    unsigned indices = layout->record_axes ? vertex->computed_indices : vertex->used_indices;
    for (int axis = 0; axis < vertex->node->rank; axis++) {
        FbCoordinate at = use->at[axis];
        if (at.axis >= 0 && (indices >> axis & 1))
            layout->used_indices |= 1U << at.axis;
        note_tested_border(tracer, vertex, use, axis);
        /* Offsets that are not constants show only in the stencil's reach. */
        if (!stencil || at.axis < 0)
            continue;
        widen_edges(tracer, use->level, at.axis,
                    margins_for(layout, at, vertex->node->operands.at[axis], stencil->least[axis],
                                stencil->greatest[axis]));
        widen_margins(tracer, use->level, at.axis,
                      (FbMargins){at.reach.low - (int)MAX(stencil->least[axis], -FB_FARTHEST_REACH),
                                  at.reach.high + (int)MIN(stencil->greatest[axis], FB_FARTHEST_REACH)});
    }
}

static void follow_reads(const Tracer *tracer, const FbPart *part, const FbUse *use) {
    const FbVertex *vertex = part->vertex;
    int indices[FB_MAX_RANK];
    for (int axis = 0; axis < vertex->node->rank; axis++)
        indices[axis] = fb_known_index(use->at[axis]);
    for (int i = 0; i < vertex->reads.count; i++) {
        const FbRead *read = &vertex->reads.at[i];
        /* Each field of a concatenation has one of its pieces. */
        if (tracer->layout->record_axes && fb_is_skipped_at(vertex->node, read->node, indices))
            continue;
        FbPart *producer = fb_layout_part(tracer->layout, read->producer);
        FbUse next = fb_access(read->node) && !(producer && fb_is_reshaped(read->node))
                         ? follow_read(tracer, use, vertex->node, read)
                         : fb_follow_gather(tracer->layout, use, vertex->node, read);
        next.is_at_border = use->is_at_border || read->is_at_border;
        next.is_folded |= fb_reads_index_of_row(tracer->layout, part, read->node);
        if (producer)
            add_use(tracer, &producer->uses, &next);
        else
            read_memory(tracer, read, &next);
    }
}

/* From a place in a reduction's result to the places in its block. */
static void open_axis(const Tracer *tracer, const FbPart *part, FbUse use, FbUses *places) {
    const FbNode *node = part->vertex->node;
    int axis = node->fold.axis;
    const FbValue *extent = node->operands.at[axis];
    FbLoops loops = {use.loops.axes, use.loops.repeats * fb_estimate(extent)};
    FbCoordinate serial = fb_unique_coordinate(FB_AXIS_SERIAL, part, &use, loops);
    /* A product's factor is computed only for its own axes. */
    serial.loops.axes = fb_product_of(tracer->layout, part) ? 0 : loops.axes;
    memmove(&use.at[axis + 1], &use.at[axis], sizeof(FbCoordinate) * (size_t)(node->rank - 1 - axis));
    use.is_folded |= part->can_split || fb_product_of(tracer->layout, part);
    if (part->follows_tail && fb_product_of(tracer->layout, part)) {
        use.at[axis] = fb_own_coordinate(tracer->layout->rank - 1);
        use.loops.axes |= use.at[axis].loops.axes;
        use.level = part->level;
        add_use(tracer, places, &use);
        return;
    }
    if (loops_along_axis(part)) {
        use.at[axis] = serial;
        use.is_along_row = fb_reduces_long_rows(part) && use.loops.repeats == 1;
        use.loops = loops;
        /* Nothing moves out of the loop that copies a factor. */
        use.guarded.repeats = fb_product_of(tracer->layout, part) ? loops.repeats : use.guarded.repeats;
        add_use(tracer, places, &use);
        return;
    }
    for (int index = 0; index < extent->number.i; index++) {
        use.at[axis] = fb_fixed_coordinate(index);
        add_use(tracer, places, &use);
    }
}

static bool all_uses_are_own(const FbPart *part, int rank, int own_rank) {
    for (int i = 0; i < part->uses.count; i++)
        if (!fb_is_own_place(&part->uses.at[i], rank, own_rank))
            return false;
    return true;
}

/* Where the results of the second of two products lie: in the kernel's own rows, along an axis of their own.
 */
static FbUse place_in_tail(const FbLayout *layout, int level) {
    int last = layout->rank - 1;
    FbLoops loops = {(1U << last) - 1, fb_estimate(layout->products[1].part->vertex->result_extents[last])};
    FbUse use = {.level = level, .loops = loops, .guarded = once};
    for (int axis = 0; axis < last; axis++)
        use.at[axis] = fb_own_coordinate(axis);
    use.at[last] = (FbCoordinate){.axis = FB_AXIS_SERIAL, .history = 1, .loops = {0, loops.repeats}};
    return use;
}

/* A product is computed once, for the whole domain, whichever passes read it. */
static bool copy_product(const Tracer *tracer, FbPart *part) {
    FbLayout *layout = tracer->layout;
    FbUse own = part->follows_tail ? place_in_tail(layout, part->level) : part->uses.at[0];
    for (int i = 0; i < part->uses.count; i++) {
        FbUse use = part->uses.at[i];
        use.level = own.level;
        if (part->follows_tail ? !is_same_use(layout, &use, &own)
                               : !fb_is_own_place(&use, layout->rank, layout->rank))
            return fb_refuse(layout, part->vertex,
                             "other elements of the product are read than the one in hand");
    }
    own.loops = part->follows_tail ? own.loops : (FbLoops){fb_axes_from(layout, 0), 1};
    own.guarded = once;
    own.is_folded = true;
    part->placement = FB_PLACE_INLINE;
    part->can_split = layout->kind == FB_LAYOUT_PRODUCT && !layout->products->loop_count;
    if (fb_product_of(layout, part)->loop_count)
        add_use(tracer, &part->copies, &own);
    else
        open_axis(tracer, part, own, &part->copies);
    return true;
}

/* A one-hot reduction is computed only where its index along one axis is the key. */
static void copy_one_hot(const Tracer *tracer, FbPart *part) {
    const FbLayout *layout = tracer->layout;
    FbUse use = part->uses.at[0];
    int axis = layout->scatter.key.bin_axis;
    FbCoordinate key = fb_unique_coordinate(FB_AXIS_ARBITRARY, part, &use, use.loops);
    memmove(&use.at[axis + 1], &use.at[axis], sizeof(FbCoordinate) * (size_t)(layout->rank - axis));
    use.at[axis] = key;
    add_use(tracer, &part->copies, &use);
}

static bool follows_a_reduction(const FbLayout *layout, const FbPart *reduction) {
    bool feeds[FB_MOST_OPERATIONS] = {0};
    for (const FbPart *part = reduction + 1; part-- > layout->parts.at;) {
        if (part != reduction && !feeds[part - layout->parts.at])
            continue;
        if (part != reduction && part->vertex->node->kind == FB_NODE_REDUCE)
            return true;
        FB_EACH (FbVertex, producer, part->vertex->producers)
            if (fb_layout_part(layout, producer))
                feeds[fb_layout_part(layout, producer) - layout->parts.at] = true;
    }
    return false;
}

static bool copy_reduction(const Tracer *tracer, FbPart *part) {
    FbLayout *layout = tracer->layout;
    const FbNode *node = part->vertex->node;
    int rank = node->rank - 1;
    if (part == layout->scatter.part) {
        copy_one_hot(tracer, part);
        return true;
    }
    if (part->folds_row || part->folds_column) {
        add_own_uses(tracer, &part->copies, part->level, node->operands.at, node->rank);
        return all_uses_are_own(part, rank, rank) ||
               fb_refuse(layout, part->vertex, "a row's reduction is read from another row");
    }
    if (layout->kind == FB_LAYOUT_PRODUCT_ROWS && loops_along_axis(part))
        return fb_refuse(layout, part->vertex, "between two products, only their rows can be reduced");
    part->can_split = layout->kind == FB_LAYOUT_SWEEP && !layout->pivot && loops_along_axis(part) &&
                      rank == layout->rank && all_uses_are_own(part, rank, rank) &&
                      fb_same_extents(part->vertex->result_extents, layout->extents, rank) &&
                      !follows_a_reduction(layout, part);
    for (int i = 0; i < part->uses.count; i++)
        open_axis(tracer, part, part->uses.at[i], &part->copies);
    return true;
}

static bool copy_map(const Tracer *tracer, FbPart *part) {
    FbLayout *layout = tracer->layout;
    const FbNode *node = part->vertex->node;
    if (node->kind == FB_NODE_SCAN && !all_uses_are_own(part, node->rank, node->rank))
        return fb_refuse(layout, part->vertex, "other elements of the scan are read than the one in hand");
    if (node->kind == FB_NODE_ROW_SORT && !all_uses_are_own(part, node->rank, node->rank))
        return fb_refuse(layout, part->vertex, "other elements of the sort are read than the one in hand");
    if (fb_visiting_order(node) &&
        !(all_uses_are_own(part, node->rank, layout->rank) && node->rank == layout->rank))
        return fb_refuse(layout, part->vertex,
                         "it visits its elements grouped by case, and is read in another order");
    if (part->placement == FB_PLACE_INLINE && part != layout->pivot) {
        part->copies = part->uses;
        return true;
    }
    /* A scan or select is computed where its source is, and a held part where its buffer is. */
    add_own_uses(tracer, &part->copies, part->level, node->operands.at, node->rank);
    for (int i = 0; i < part->copies.count; i++)
        part->copies.at[i].is_folded = layout->kind == FB_LAYOUT_SCAN || layout->kind == FB_LAYOUT_SELECT;
    /* A sort looks at the whole row, however few of its elements it keeps. */
    if (node->kind == FB_NODE_ROW_SORT) {
        part->copies.at[0].is_folded = true;
        part->copies.at[0].loops.repeats = MAX(1, part->vertex->count / MAX(1, fb_count_from(layout, 0)));
    }
    return true;
}

static bool trace_part(Tracer *tracer, FbPart *part) {
    FbLayout *layout = tracer->layout;
    if (part->uses.count > MOST_USES)
        return fb_refuse(layout, part->vertex, "it would be recomputed too many times");
    if (!part->uses.count)
        return true;
    bool is_copied =
        fb_product_of(layout, part)
            ? copy_product(tracer, part)
            : fb_place_part(tracer->arena, layout, part, &tracer->rules) &&
                  (fb_reduces_axis(part->vertex->node) ? copy_reduction : copy_map)(tracer, part);
    if (!is_copied)
        return false;
    for (int i = 0; i < part->copies.count; i++) {
        note_block(tracer, part, &part->copies.at[i]);
        follow_reads(tracer, part, &part->copies.at[i]);
    }
    layout->is_oversized = layout->size > MOST_NODES;
    return !layout->is_oversized || layout->parts.count == 1 ||
           fb_refuse(layout, part->vertex, "the kernel would be too large");
}

/* Forward: the pass in which each part can first be computed, and its cost if inlined. */
static void start_parts(const Tracer *tracer) {
    FbLayout *layout = tracer->layout;
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        const FbVertex *vertex = part->vertex;
        part->uses.count = part->level = 0;
        part->copies = (FbUses){0};
        part->can_split = false;
        part->cone_cost = vertex->work.cost;
        for (int k = 0; k < vertex->reads.count; k++) {
            const FbRead *read = &vertex->reads.at[k];
            const FbPart *producer = fb_layout_part(layout, read->producer);
            part->cone_cost += producer && read->is_same_element && !fb_product_of(layout, producer)
                                   ? producer->cone_cost
                                   : 1;
            if (producer)
                part->level = MAX(part->level, producer->level + producer->folds_row);
        }
        FbValue *const *extents;
        int rank = fb_root_shape(layout, part, &extents);
        FbLoops each = {fb_axes_from(layout, 0), 1};
        FbUse passed = {.at = {{.axis = FB_AXIS_ARBITRARY, .loops = each}}, .loops = each, .guarded = once};
        FbUse in_tail = part->follows_tail ? place_in_tail(layout, part->level) : passed;
        if (part->is_root && (part->is_filtered || part->follows_tail))
            add_use(tracer, &part->uses, &in_tail);
        else if ((part->is_root && !part->carrier) || part == layout->pivot)
            add_own_uses(tracer, &part->uses, part->level, extents, rank);
    }
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        if (!part->carrier || part->ranges)
            continue;
        /* It is computed as often as what its carrier folds. */
        FbUse carried = part->carrier->uses.at[0];
        carried.is_folded = loops_along_axis(part->carrier);
        open_axis(tracer, part->carrier, carried, &part->uses);
    }
}

static void sum_up(FbLayout *layout) {
    layout->loaded_bytes = layout->stored_bytes = 0;
    for (int i = 0; i < layout->sources.count; i++)
        layout->loaded_bytes += layout->sources.at[i].bytes;
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        const FbVertex *vertex = part->vertex;
        for (int k = 0; k < vertex->node->results.count; k++)
            layout->stored_bytes += part->stores[k] ? fb_result_bytes(vertex, k) : 0;
        part->reads_tile = part->placement == FB_PLACE_TILE;
        /* An update cannot take the place of an array that the kernel reads, and so starts from a copy. */
        for (int k = 0; fb_writes_in_place(vertex->node) && k < vertex->node->results.count; k++)
            if (fb_reads_from_memory(layout, fb_update_base(vertex->node, k)))
                layout->stored_bytes += 2 * fb_estimate(fb_operand(vertex->node, k)) *
                                        (double)fb_scalar_size(vertex->node->results.at[k]->type);
        for (int k = 0; layout->kind == FB_LAYOUT_TILES && k < vertex->reads.count; k++) {
            const FbPart *producer = fb_layout_part(layout, vertex->reads.at[k].producer);
            part->reads_tile |= producer && producer->reads_tile;
        }
    }
}

bool fb_trace_uses(FbArena *arena, FbLayout *layout, FbPlacementRules rules) {
    layout->levels.count = layout->sources.count = layout->loads.count = layout->size = 0;
    layout->used_indices = 0;
    layout->divergence = (FbDivergence){0};
    layout->collapsible = layout->rank;
    layout->transposes = layout->has_slices = layout->has_edge_in_walk = false;
    memset(layout->wraps, 0, sizeof layout->wraps);
    Tracer tracer = {arena, layout, rules};
    fb_level_at(arena, layout, 0);
    start_parts(&tracer);
    for (int i = layout->parts.count - 1; i >= 0; i--)
        if (!trace_part(&tracer, &layout->parts.at[i]))
            return false;
    fb_level_at(arena, layout, layout->product_count > 1 ? layout->products[1].part->level : 0);
    for (int axis = 0; layout->has_slices && axis < layout->rank; axis++)
        if (layout->wraps[axis])
            return fb_refuse(layout, layout->parts.at[0].vertex,
                             "halos cannot wrap round arrays of different shapes");
    sum_up(layout);
    return true;
}
