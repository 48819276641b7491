/* Which parts give a kernel's results, and where those go. */
#include "fusion/kernel/roots.h"

#include "fusion/kernel/column_totals.h"

static bool is_among(const FbLayout *layout, FbRoots roots, const FbPart *part) {
    if (!part->is_root || fb_is_total(part) || part->folds_column ||
        (part->carrier && roots != FB_PASSENGERS))
        return false;
    switch (roots) {
    case FB_PASSENGERS:
        return part->carrier;
    case FB_ALL_ROOTS:
        return true;
    case FB_UNFILTERED_ROOTS:
    case FB_FILTERED_ROOTS:
        return part->is_filtered == (roots == FB_FILTERED_ROOTS);
    case FB_ROOTS_BEFORE_SELECT:
    case FB_ROOTS_FROM_SELECT:
        return (part->is_filtered || part == layout->pivot) == (roots == FB_ROOTS_FROM_SELECT);
    case FB_ROOTS_OF_ROW:
        return part->vertex->result_rank < layout->rank;
    default:
        return part->vertex->result_rank == layout->rank && roots == fb_roots_of_pass(part->level);
    }
}

bool fb_has_roots(const FbLayout *layout, FbRoots roots) {
    for (int i = 0; i < layout->parts.count; i++)
        if (is_among(layout, roots, &layout->parts.at[i]))
            return true;
    return false;
}

static bool stores_array(const FbPart *part, int result) {
    return part->stores[result] && part->vertex->node->results.at[result]->is_array;
}

void fb_add_roots(FbKernelBuilder *k, FbRoots roots) {
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        const FbVertex *vertex = part->vertex;
        for (int r = 0; is_among(k->layout, roots, part) && r < vertex->node->results.count; r++)
            if (stores_array(part, r))
                fb_add_result(k, vertex->node->results.at[r],
                              vertex->node->kind == FB_NODE_UPDATE ? fb_operand(vertex->node, r)
                              : k->filtered_room
                                  ? k->filtered_room
                                  : fb_product(k->host, vertex->result_extents, vertex->result_rank));
    }
}

FbValue *fb_add_roots_with_room(FbKernelBuilder *k) {
    const FbLayout *layout = k->layout;
    k->filtered_room = fb_product(k->host, layout->extents, layout->rank);
    fb_add_roots(k, FB_ROOTS_FROM_SELECT);
    k->launch->filtered = fb_values(k->host, k->launch_node->results.at, k->launch_node->results.count);
    g_hash_table_insert(k->imports, layout->pivot->vertex->node->results.at[0],
                        fb_import(k, g_steal_pointer(&k->filtered_room)));
    return k->launch->passed = fb_add_temporary(k, FB_I32, fb_int(k->host, 1));
}

static FbValues evaluate_plane(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, int plane) {
    FbPosition own = fb_in_plane(k, at, part->vertex->result_rank, plane);
    return fb_evaluate(k, part, &own);
}

static void compute_roots(FbKernelBuilder *k, FbRoots roots, const FbPosition *at, bool may_store) {
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        /* Pieces are stored as they are computed. */
        bool is_due = is_among(k->layout, roots, part) && (may_store || !fb_joins_pieces(part->vertex->node));
        for (int plane = 0; is_due && plane < fb_part_planes(k->layout, part); plane++)
            evaluate_plane(k, part, at, plane);
    }
}

void fb_compute_roots(FbKernelBuilder *k, FbRoots roots, const FbPosition *at) {
    compute_roots(k, roots, at, false);
}

static void store_result(FbKernelBuilder *k, const FbPart *part, int result, const FbPosition *at,
                         FbValue *const *values, int count) {
    const FbVertex *vertex = part->vertex;
    /* A record's is a multiple of the element's own, which a walk may know to be aligned. */
    int rank = count > 1 ? k->layout->rank : vertex->result_rank;
    FbValue *address =
        fb_exact(k->b, fb_address(k, at, vertex->result_extents, rank), FB_MUL, fb_int(k->b, count));
    fb_store(k, fb_import(k, vertex->node->results.at[result]), address, values, count)
        ->transfer.bypasses_cache = k->schedule->bypass;
}

static void store_root(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    const FbVertex *vertex = part->vertex;
    FbPosition first = fb_in_plane(k, at, vertex->result_rank, 0);
    int planes = fb_part_planes(k->layout, part);
    for (int r = 0; r < vertex->node->results.count; r++) {
        FbValue *values[FB_LONGEST_RECORD];
        if (!stores_array(part, r) || vertex->node->kind == FB_NODE_UPDATE)
            continue;
        for (int plane = 0; plane < planes; plane++)
            values[plane] = evaluate_plane(k, part, at, plane).at[r];
        store_result(k, part, r, &first, values, planes);
    }
}

void fb_store_roots(FbKernelBuilder *k, FbRoots roots, const FbPosition *at, int count) {
    for (int i = 0; i < count; i++)
        compute_roots(k, roots, &at[i], true);
    for (int i = 0; i < count; i++)
        for (int which = 0; which < k->layout->parts.count; which++)
            if (is_among(k->layout, roots, &k->layout->parts.at[which]))
                store_root(k, &k->layout->parts.at[which], &at[i]);
}

void fb_store_passed(FbKernelBuilder *k, FbValues yields, FbValue *index) {
    const FbPart *select = k->layout->pivot;
    FbPosition passed = {0};
    fb_set_index(&passed, 0, fb_assume(k->b, index, fb_import(k, select->vertex->result_extents[0]), 0, 0));
    fb_provide(k, select, &passed, yields);
    bool repeats = k->repeats_first_launch;
    k->repeats_first_launch = false;
    fb_store_roots(k, FB_ROOTS_FROM_SELECT, &passed, 1);
    k->repeats_first_launch = repeats;
}

/* ---- Passengers ---- */

static void check_elements(FbKernelBuilder *k, const FbPart *part, FbValue *is_due, FbValue *begin,
                           FbValue *end) {
    FbBuilder *b = k->b;
    FbBranch branch = fb_if(b, is_due);
    FbPosition at = {0};
    fb_set_index(&at, 0,
                 fb_assume(b, fb_for(b, begin, end, 1), fb_import(k, part->vertex->result_extents[0]), 0, 0));
    fb_evaluate(k, part, &at);
    fb_end_for(b);
    fb_end_if(b, &branch);
}

/* The first element also looks for faults before the first range, and the last after the last. */
static void check_beyond_ranges(FbKernelBuilder *k, const FbPart *part, FbValue *index) {
    FbBuilder *b = k->b;
    FbValue *count = fb_import(k, part->vertex->result_extents[0]), *bounds[2];
    for (int i = 0; i < 2; i++) {
        FbValue *bound = fb_convert(b, k->generator->copies[fb_operand(part->ranges, i)->id], FB_I64);
        bounds[i] = fb_convert(
            b, fb_binary(b, fb_with(b, bound, FB_MAX, 0), FB_MIN, fb_convert(b, count, FB_I64)), FB_I32);
    }
    check_elements(k, part, fb_with(b, index, FB_EQ, 0), fb_int(b, 0), bounds[0]);
    check_elements(k, part, fb_binary(b, fb_with(b, index, FB_ADD, 1), FB_EQ, k->extents[0]), bounds[1],
                   count);
}

void fb_visit_passengers(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *carrier,
                         const FbPosition *at) {
    for (const FbPart *part = k->layout->parts.at; part < k->layout->parts.at + k->layout->parts.count;
         part++) {
        if (part->carrier != carrier)
            continue;
        if (part->ranges) {
            check_beyond_ranges(k, part, at->index[0]);
            continue;
        }
        FbValues values = fb_evaluate_within(k, limits, part, at);
        for (int r = 0; r < values.count; r++)
            if (stores_array(part, r))
                store_result(k, part, r, at, &values.at[r], 1);
    }
}

/* ---- Whole reductions ---- */

bool fb_is_total(const FbPart *part) {
    return part->is_root && fb_reduces_all(part->vertex->node);
}

FbMonoid fb_monoid_of_totals(FbKernelBuilder *k) {
    FbMonoid totals = {0};
    for (int i = 0; i < k->layout->parts.count; i++)
        if (fb_is_total(&k->layout->parts.at[i]))
            fb_add_factor(k, &totals, &k->layout->parts.at[i]);
    return totals;
}

/* What comes after a select runs only for the elements that pass; the rest count as neutral. */
static FbValues filtered_element(FbKernelBuilder *k, const FbPart *part, const FbPosition *at,
                                 FbValues neutral) {
    FbValues yields = fb_evaluate(k, k->layout->pivot, at);
    FbBranch branch = fb_if(k->b, yields.at[0]);
    /* No block looks at its index, so any value will do that is not that of another element. */
    FbPosition passed = {0};
    fb_set_index(&passed, 0, fb_get(k, fb_cells(k, fb_just(k, fb_int(k->b, 0)), false)).at[0]);
    fb_provide(k, k->layout->pivot, &passed, yields);
    fb_store_roots(k, FB_FILTERED_ROOTS, &passed, 1);
    return fb_merge(k->b, &branch, part ? fb_evaluate_block(k, part, &passed) : neutral, neutral);
}

/* The planes of an unrolled axis follow each other in each lane, so they can be combined there first. Without
 * a part, it only runs what follows the select. */
static FbValues element_of(FbKernelBuilder *k, const FbPart *part, const FbMonoid *monoid,
                           const FbPosition *at) {
    FbValue *const *extents;
    int rank = fb_root_shape(k->layout, part ? part : k->layout->pivot, &extents);
    FbValues total = {0};
    for (int plane = 0; plane < fb_plane_count(k->layout, extents, rank); plane++) {
        FbPosition own = fb_in_plane(k, at, rank, plane);
        fb_accumulate(k, monoid, &total,
                      !part || part->is_filtered ? filtered_element(k, part, &own, monoid->neutral)
                                                 : fb_evaluate_block(k, part, &own));
    }
    return total;
}

FbValues fb_element_of_totals(FbKernelBuilder *k, const FbMonoid *totals, const FbPosition *at) {
    FbValues elements = {0};
    bool has_filtered = false;
    for (int i = 0, factors = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (!fb_is_total(part))
            continue;
        FbMonoid factor = fb_factor(totals, factors++);
        fb_extend(k, &elements, element_of(k, part, &factor, at));
        has_filtered |= part->is_filtered;
    }
    /* Maps after a select that nothing reduces are here only to find their faults. */
    if (k->layout->pivot && k->layout->kind == FB_LAYOUT_SWEEP && !has_filtered)
        element_of(k, NULL, &(FbMonoid){0}, at);
    return elements;
}

FbValues fb_visit_roots(FbKernelBuilder *k, const FbMonoid *totals, const FbPosition *at, int count) {
    FbValues total = {0};
    for (int i = 0; i < count; i++)
        fb_accumulate(k, totals, &total, fb_element_of_totals(k, totals, &at[i]));
    fb_store_roots(k, FB_UNFILTERED_ROOTS, at, count);
    return total;
}

/* ---- Reductions along an axis ---- */

FbMonoid fb_monoid_of_split(FbKernelBuilder *k) {
    FbMonoid monoid = {0};
    for (int i = 0; i < k->layout->parts.count; i++)
        if (fb_is_split(k->schedule, &k->layout->parts.at[i]))
            fb_add_factor(k, &monoid, &k->layout->parts.at[i]);
    return monoid;
}

static bool folds_in_pass(const FbPart *part, int level) {
    return part->folds_row && part->uses.count && part->level == level;
}

FbMonoid fb_monoid_of_pass(FbKernelBuilder *k, int level) {
    FbMonoid monoid = {0};
    for (int i = 0; i < k->layout->parts.count; i++)
        if (folds_in_pass(&k->layout->parts.at[i], level))
            fb_add_factor(k, &monoid, &k->layout->parts.at[i]);
    return monoid;
}

FbValues fb_element_of_pass(FbKernelBuilder *k, int level, const FbPosition *at) {
    FbValues elements = {0};
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (k->scratch[i].count && part->level == level)
            fb_fill_scratch(k, part, at);
        if (folds_in_pass(part, level))
            fb_extend(k, &elements, fb_evaluate_block(k, part, at));
    }
    fb_add_to_column_totals(k, level, at);
    return elements;
}

void fb_provide_folded(FbKernelBuilder *k, const FbMonoid *monoid, const FbPosition *at, FbValues values) {
    for (int i = 0; i < monoid->folds.count; i++) {
        FbMonoid factor = fb_factor(monoid, i);
        fb_provide(k, fb_part_of(k->layout, monoid->folds.at[i]), at, fb_factor_values(&factor, values));
    }
}
