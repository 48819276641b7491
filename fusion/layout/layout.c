/* Picks a group's kind and domain, and refuses the groups that have none. */
#include "fusion/layout/layout_steps.h"

#include <string.h>

enum { OWN_ARGUMENTS = 16 }; /* Kept for extents, partial results and the fault flag. */

typedef struct {
    FbArena *arena;
    const FbMembers *members;
    FbPlacementRules rules;
} Request;

static void add_parts(FbLayout *layout, const Request *request) {
    FbArena *arena = request->arena;
    layout->parts.at = FB_NEW(arena, FbPart, request->members->count);
    layout->parts.count = request->members->count;
    for (int i = 0; i < request->members->count; i++) {
        const FbMember *member = &request->members->at[i];
        const FbNode *node = member->vertex->node;
        FbPart *part = &layout->parts.at[i];
        part->vertex = member->vertex;
        part->stores = FB_NEW(arena, bool, node->results.count);
        part->is_root = member->is_home &&
                        (member->needed || member->vertex->work.may_fault || node->kind == FB_NODE_STAGE);
        for (int k = 0; k < node->results.count; k++)
            part->stores[k] =
                member->needed & fb_result_bit(k) || (fb_writes_in_place(node) && part->is_root);
    }
}

static bool find_pivot(FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        const FbNode *node = part->vertex->node;
        if ((node->kind == FB_NODE_STAGE || node->kind == FB_NODE_CASE_SORT) && layout->parts.count > 1)
            return fb_refuse(layout, part->vertex, "a stage or a sort by case has a kernel to itself");
        if (node->kind != FB_NODE_MAP && node->kind != FB_NODE_REDUCE && !fb_joins_pieces(node)) {
            if (layout->pivot)
                return fb_refuse(layout, part->vertex,
                                 "a kernel holds one scan, select, sort, update or scatter");
            layout->pivot = part;
        }
        if (fb_visiting_order(node) && layout->order && fb_visiting_order(node) != layout->order)
            return fb_refuse(layout, part->vertex,
                             "it groups its elements by other cases than the kernel does");
        if (fb_visiting_order(node))
            layout->order = fb_visiting_order(node);
    }
    return true;
}

static bool contains(FbValue *const *values, int count, const FbValue *value) {
    for (int i = 0; i < count; i++)
        if (values[i] == value)
            return true;
    return false;
}

static bool mark_filtered(FbLayout *layout) {
    const FbNode *select = layout->pivot ? layout->pivot->vertex->node : NULL;
    for (int i = 0; select && select->kind == FB_NODE_SELECT && i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        const FbVertex *vertex = part->vertex;
        const FbValue *count = select->results.at[0];
        part->is_filtered = vertex->node->rank == 1 && vertex->node->operands.at[0] == count;
        if (contains(vertex->scalars.at, vertex->scalars.count, count) ||
            (!part->is_filtered && contains(vertex->node->operands.at, vertex->node->rank, count)))
            return fb_refuse(layout, vertex, "it needs the finished result of the select");
    }
    return true;
}

/* Whether a map reads each element of a scan for all the planes of its own. */
static bool spreads_scan(const FbPart *producer, const FbVertex *reader, const FbRead *read) {
    const FbNode *scan = producer->vertex->node, *map = reader->node;
    return scan->kind == FB_NODE_SCAN && map->kind == FB_NODE_MAP && read->node->kind == FB_NODE_READ &&
           map->rank == scan->rank + 1 && fb_same_extents(map->operands.at, scan->operands.at, scan->rank) &&
           fb_is_short(map->operands.at[scan->rank]);
}

static bool check_reads(FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbVertex *vertex = layout->parts.at[i].vertex;
        for (int k = 0; fb_writes_in_place(vertex->node) && k < vertex->node->results.count; k++)
            if (fb_update_base(vertex->node, k) && fb_update_base(vertex->node, k)->is_array &&
                fb_part_of(layout, fb_update_base(vertex->node, k)->node))
                return fb_refuse(layout, vertex, "the array that it updates must be in memory first");
        for (int k = 0; k < vertex->reads.count; k++) {
            const FbRead *read = &vertex->reads.at[k];
            const FbPart *producer = fb_layout_part(layout, read->producer);
            if (producer && read->in_combiner)
                return fb_refuse(layout, vertex, "its combining block reads an array of the same kernel");
            if (producer && fb_writes_in_place(producer->vertex->node))
                return fb_refuse(layout, vertex, "it reads an array that the kernel is still updating");
            if (producer && (producer == layout->pivot || producer->is_filtered) &&
                (!(read->is_same_element || spreads_scan(producer, vertex, read)) ||
                 fb_is_reshaped(read->node)))
                return fb_refuse(layout, vertex,
                                 "it reads other elements of a scan, select or sort than its own");
        }
    }
    return true;
}

static bool check_arguments(FbLayout *layout) {
    g_autoptr(GHashTable) scalars = g_hash_table_new(NULL, NULL);
    int count = OWN_ARGUMENTS + layout->sources.count;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        const FbNode *node = part->vertex->node;
        FB_EACH (FbValue, scalar, part->vertex->scalars)
            count += g_hash_table_add(scalars, scalar);
        for (int axis = 0; axis < node->rank; axis++)
            count += !fb_is_constant(node->operands.at[axis]) &&
                     g_hash_table_add(scalars, node->operands.at[axis]);
        for (int k = 0; k < node->results.count; k++)
            count += node->kind == FB_NODE_REDUCE ? 2 : part->stores[k];
        layout->is_oversized |= count > FB_MOST_ARGUMENTS;
        if (count > FB_MOST_ARGUMENTS && layout->parts.count > 1)
            return fb_refuse(layout, part->vertex, "the kernel would have too many arguments");
    }
    layout->argument_count = count;
    return true;
}

/* ---- Kinds and domains ---- */

static void set_domain(FbLayout *layout, FbLayoutKind kind, FbValue *const *extents, int rank) {
    layout->kind = kind;
    layout->rank = rank;
    memmove(layout->extents, extents, sizeof(FbValue *) * (size_t)rank);
}

static bool has_domain(const FbLayout *layout, FbValue *const *extents, int rank) {
    return rank == layout->rank && fb_same_extents(extents, layout->extents, rank);
}

static bool trace(FbLayout *layout, const Request *request) {
    layout->refusal = (FbRefusal){0};
    for (int i = 0; i < layout->parts.count; i++)
        layout->parts.at[i].placement = request->members->at[i].placement;
    return fb_trace_uses(request->arena, layout, request->rules);
}

static bool is_row_reduction(const FbNode *node) {
    return fb_reduces_axis(node) && node->fold.axis == node->rank - 1 &&
           !fb_is_short(node->operands.at[node->rank - 1]);
}

static bool can_fold_column(const FbLayout *layout, const FbPart *part) {
    const FbNode *node = part->vertex->node;
    bool fits = part->is_root && fb_reduces_axis(node) && node->fold.axis == 0 && layout->rank == 2 &&
                has_domain(layout, node->operands.at, node->rank) && fb_is_constant(layout->extents[0]) &&
                layout->extents[0]->number.i > FB_LONGEST_WHOLE_AXIS && fb_is_constant(layout->extents[1]);
    FB_EACH (FbVertex, user, part->vertex->users)
        fits &= !fb_layout_part(layout, user);
    return fits;
}

static bool try_rows(FbLayout *layout, const Request *request) {
    const FbNode *last = NULL;
    for (int i = 0; i < layout->parts.count; i++)
        last = is_row_reduction(layout->parts.at[i].vertex->node) ? layout->parts.at[i].vertex->node : last;
    if (!last || layout->pivot || layout->order)
        return false;
    set_domain(layout, FB_LAYOUT_ROWS, last->operands.at, last->rank);
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        const FbNode *node = part->vertex->node;
        FbValue *const *extents;
        int rank = fb_root_shape(layout, part, &extents);
        part->folds_row = is_row_reduction(node) && has_domain(layout, node->operands.at, node->rank);
        layout->folds_columns |= part->folds_column = can_fold_column(layout, part);
        if (part->is_root && !part->folds_column &&
            (fb_reduces_all(node) || rank < layout->rank - 1 || rank > layout->rank ||
             !fb_same_extents(extents, layout->extents, rank)))
            return false;
    }
    return trace(layout, request);
}

/* ---- Contractions ---- */

static bool roots_have_shape_of(const FbLayout *layout, const FbVertex *product) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        FbValue *const *extents;
        if (part->is_root && (fb_reduces_all(part->vertex->node) || fb_joins_pieces(part->vertex->node) ||
                              fb_root_shape(layout, part, &extents) != product->result_rank ||
                              !fb_same_extents(extents, product->result_extents, product->result_rank)))
            return false;
    }
    return true;
}

/* Whether the rows of `head` can be what `tail` sums along, with a lane for each row in both. */
static bool feeds_rows_to(const FbProduct *head, const FbProduct *tail) {
    const FbVertex *first = head->part->vertex, *last = tail->part->vertex;
    int rank = first->result_rank;
    unsigned rows = 1U << (rank - 2);
    return !tail->loop_count && last->result_rank == rank &&
           fb_same_extents(first->result_extents, last->result_extents, rank - 1) &&
           last->node->operands.at[last->node->fold.axis] == first->result_extents[rank - 1] &&
           head->axes[FB_ROW_FACTOR] & rows && tail->axes[FB_ROW_FACTOR] & rows;
}

static bool try_product_rows(FbLayout *layout, const Request *request) {
    const FbPart *tail = layout->products[1].part;
    const FbVertex *head = layout->products[0].part->vertex;
    set_domain(layout, FB_LAYOUT_PRODUCT_ROWS, head->result_extents, head->result_rank);
    bool fits = true;
    for (int i = 0; i < layout->parts.count; i++) {
        FbPart *part = &layout->parts.at[i];
        const FbNode *node = part->vertex->node;
        part->follows_tail = part == tail;
        FB_EACH (FbVertex, producer, part->vertex->producers)
            part->follows_tail |=
                fb_layout_part(layout, producer) && fb_layout_part(layout, producer)->follows_tail;
        part->folds_row = is_row_reduction(node) && has_domain(layout, node->operands.at, node->rank) &&
                          !part->follows_tail;
        fits &= part->follows_tail || !part->is_root;
    }
    fits = fits && trace(layout, request) && layout->levels.count == tail->level + 1 &&
           layout->products[0].part->uses.count;
    for (int i = 0; !fits && i < layout->parts.count; i++)
        layout->parts.at[i].folds_row = layout->parts.at[i].follows_tail = false;
    return fits;
}

static bool try_products(FbLayout *layout, const Request *request) {
    FbProduct *products = layout->products, last;
    int index = layout->pivot || layout->order ? -1 : layout->parts.count - 1;
    while (index >= 0 && !(fb_find_product(layout, &layout->parts.at[index], &last) &&
                           roots_have_shape_of(layout, last.part->vertex)))
        index--;
    if (index < 0)
        return false;
    layout->product_count = 2;
    products[1] = last;
    while (--index >= 0)
        if (fb_find_product(layout, &layout->parts.at[index], products) && feeds_rows_to(products, &last) &&
            try_product_rows(layout, request))
            return true;
    layout->product_count = 1;
    products[0] = last;
    set_domain(layout, FB_LAYOUT_PRODUCT, last.part->vertex->result_extents, last.part->vertex->result_rank);
    layout->product_count = trace(layout, request) && last.part->uses.count;
    return layout->product_count;
}

/* ---- Scatters ---- */

static bool try_scatter(FbLayout *layout, const Request *request, FbPart *part) {
    FbValue *domain[FB_MAX_RANK];
    if (!fb_find_scatter(layout, part, &layout->scatter, domain))
        return false;
    set_domain(layout, FB_LAYOUT_SCATTER, domain, part->vertex->result_rank);
    if (layout->order)
        return fb_refuse(layout, part->vertex, "a scatter needs the order that grouping by case changes");
    for (const FbPart *other = layout->parts.at; other < layout->parts.at + layout->parts.count; other++)
        if (other->is_root && other != part && !fb_fits_beside_scatter(layout, other))
            return fb_refuse(layout, other->vertex, "a scatter's kernel computes only what its updates need");
    return trace(layout, request);
}

static bool try_one_hot(FbLayout *layout, const Request *request) {
    FbPart *last = &layout->parts.at[layout->parts.count - 1];
    if (!layout->pivot && last->is_root && fb_one_hot_pays(last->vertex, request->rules) &&
        try_scatter(layout, request, last))
        return true;
    layout->scatter = (FbScatter){0};
    return false;
}

/* ---- Other kinds ---- */

/* Whether a good share of the work computes elements that another lane computes too. */
static bool repeats_much(const FbLayout *layout) {
    double repeated = 0, all = 0;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        double runs = 0;
        for (int k = 0; k < part->copies.count; k++)
            runs += fb_count_from(layout, 0) * part->copies.at[k].loops.repeats;
        repeated += MAX(0, runs - part->vertex->count) * part->vertex->work.cost;
        all += runs * part->vertex->work.cost;
    }
    return 4 * repeated > all + fb_count_from(layout, 0) * (layout->loads.count + 1);
}

static bool check_carriers(FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *carrier = layout->parts.at[i].carrier;
        if (carrier && (layout->kind != FB_LAYOUT_SWEEP || carrier->carrier || carrier->uses.count != 1 ||
                        carrier->vertex->result_rank != layout->rank))
            return fb_refuse(layout, layout->parts.at[i].vertex,
                             "its shape differs from that of another result of the kernel");
    }
    return true;
}

static bool try_sweep(FbLayout *layout, const Request *request) {
    layout->rank = FB_MAX_RANK + 1;
    layout->folds_columns = false;
    fb_find_passengers(layout);
    for (int i = 0; i < layout->parts.count; i++)
        if (layout->parts.at[i].carrier)
            layout->parts.at[layout->parts.at[i].carrier - layout->parts.at].is_root = true;
    bool all_alike = !layout->has_passengers;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < layout->parts.count; i++) {
            FbPart *part = &layout->parts.at[i];
            FbValue *const *extents;
            int rank = fb_root_shape(layout, part, &extents);
            part->folds_row = part->folds_column = false;
            if (!part->is_root || part->carrier)
                continue;
            if (pass == 0 && rank < layout->rank)
                set_domain(layout, FB_LAYOUT_SWEEP, extents, rank);
            if (pass == 1 && !has_domain(layout, extents, rank) &&
                !(fb_has_planes(layout, extents, rank) && has_domain(layout, extents, rank - 1)))
                return fb_refuse(layout, part->vertex,
                                 "its shape differs from that of another result of the kernel");
            all_alike &= pass == 0 || rank == layout->rank;
            layout->reduces_all |= fb_reduces_all(part->vertex->node);
            layout->keeps_order |= fb_reduces_all(part->vertex->node) && fb_keeps_order(part->vertex->node);
        }
    }
    if (layout->order && layout->keeps_order)
        return fb_refuse(layout, layout->parts.at[0].vertex,
                         "a reduction needs the order that grouping by case changes");
    bool traced = trace(layout, request);
    if (traced && layout->has_passengers)
        return check_carriers(layout);
    for (int i = 0; traced && request->rules.is_gpu && i < layout->parts.count; i++)
        if (layout->parts.at[i].can_split)
            return true;
    if (traced && fb_splits_narrow_rows(layout))
        return true;
    /* A short last axis would leave lanes empty, unless it can be walked as one with the axis before it.
     * Unrolled, its elements also share the work on arrays that lack it. */
    if (all_alike && !layout->order && layout->rank > 1 && fb_is_short(layout->extents[layout->rank - 1]) &&
        (!traced || layout->collapsible < 2 || repeats_much(layout))) {
        set_domain(layout, FB_LAYOUT_SWEEP, layout->extents, layout->rank - 1);
        if (trace(layout, request))
            return true;
        set_domain(layout, FB_LAYOUT_SWEEP, layout->extents, layout->rank + 1);
        traced = traced && trace(layout, request);
    }
    return traced;
}

/* It only replaces another layout, so that a group which is legal on a CPU is so on a GPU too. */
static void try_records(FbLayout *layout, const Request *request) {
    FbLayout records = {0};
    add_parts(&records, request);
    if (fb_choose_records(layout, &records) && trace(&records, request) && fb_records_fill_lanes(&records))
        *layout = records;
}

/* Whether the elements that pass must be written out; if not, they only need reducing. */
static bool compacts(const FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        for (int k = 0; part->is_filtered && part->vertex->node->kind == FB_NODE_MAP &&
                        k < part->vertex->node->results.count;
             k++)
            if (part->stores[k])
                return true;
        if (part->is_filtered && part->vertex->used_indices)
            return true;
        for (int k = 0; part->is_filtered && k < part->vertex->reads.count; k++) {
            const FbRead *read = &part->vertex->reads.at[k];
            const FbAccess *access = fb_access(read->node);
            for (int axis = 0; access && axis < read->node->rank; axis++)
                if (access->axis[axis] == 0 &&
                    !(read->is_same_element && fb_layout_part(layout, read->producer)))
                    return true;
        }
    }
    return layout->pivot->is_root;
}

static bool try_pivot(FbLayout *layout, const Request *request) {
    const FbNode *pivot = layout->pivot->vertex->node;
    if (pivot->kind == FB_NODE_SCATTER)
        return try_scatter(layout, request, layout->pivot);
    set_domain(layout,
               pivot->kind == FB_NODE_SCAN        ? FB_LAYOUT_SCAN
               : pivot->kind == FB_NODE_SELECT    ? FB_LAYOUT_SELECT
               : pivot->kind == FB_NODE_ROW_SORT  ? FB_LAYOUT_ROW_SORT
               : pivot->kind == FB_NODE_UPDATE    ? FB_LAYOUT_UPDATE
               : pivot->kind == FB_NODE_CASE_SORT ? FB_LAYOUT_CASE_SORT
                                                  : FB_LAYOUT_STAGE,
               pivot->kind == FB_NODE_ROW_SORT ? layout->pivot->vertex->result_extents : pivot->operands.at,
               pivot->rank);
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        FbValue *const *extents;
        int rank = fb_root_shape(layout, part, &extents);
        if (fb_visiting_order(part->vertex->node))
            return fb_refuse(layout, part->vertex,
                             "a scan, select or sort needs the order that grouping by case changes");
        bool has_planes = pivot->kind == FB_NODE_SCAN && fb_has_planes(layout, extents, rank);
        if (part->is_root && part != layout->pivot &&
            (part->vertex->node->kind != FB_NODE_MAP || !has_domain(layout, extents, rank - has_planes)))
            return fb_refuse(
                layout, part->vertex,
                "beside a scan, a sort, an update or a stored select, only maps of its shape give results");
    }
    return trace(layout, request);
}

static bool lay_out(FbLayout *layout, const Request *request) {
    if (request->members->count > FB_MOST_OPERATIONS)
        return fb_refuse(layout, request->members->at[FB_MOST_OPERATIONS].vertex,
                         "a kernel holds at most 256 operations");
    add_parts(layout, request);
    bool has_root = false;
    for (int i = 0; i < layout->parts.count; i++)
        has_root |= layout->parts.at[i].is_root;
    if (!has_root) {
        layout->parts.count = 0;
        return true;
    }
    if (!find_pivot(layout) || !mark_filtered(layout) || !check_reads(layout))
        return false;
    bool has_pivot =
        layout->pivot && (layout->pivot->vertex->node->kind != FB_NODE_SELECT || compacts(layout));
    bool traced = has_pivot ? try_pivot(layout, request)
                            : try_one_hot(layout, request) || try_products(layout, request) ||
                                  try_rows(layout, request) || try_sweep(layout, request);
    if (traced && !request->rules.is_gpu && fb_has_records(layout))
        try_records(layout, request);
    return traced && (layout->kind == FB_LAYOUT_STAGE || check_arguments(layout));
}

FbLayout *fb_layout_new(FbArena *arena, const FbMembers *members, FbPlacementRules rules) {
    FbLayout *layout = FB_NEW(arena, FbLayout, 1);
    lay_out(layout, &(Request){arena, members, rules});
    return layout;
}
