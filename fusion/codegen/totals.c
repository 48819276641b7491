/* The roots of a sweep or of tiles: stored maps, and reductions of the whole domain. */
#include "fusion/codegen/kernel.h"

bool fb_is_stored_root(const FbKernelBuilder *k, const FbPart *part) {
    (void)k;
    return !part->is_filtered;
}

static bool is_filtered(const FbKernelBuilder *k, const FbPart *part) {
    (void)k;
    return part->is_filtered;
}

FbTotals fb_totals_start(FbKernelBuilder *k, FbValue *groups) {
    FbArena *arena = k->generator->function->arena;
    FbTotals totals = {.groups = groups};
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (!part->is_root || !fb_reduces_all(part->vertex->node))
            continue;
        FbFold fold = fb_fold_start(k, fb_monoid_of(k, part));
        FB_PUSH(arena, totals.parts, part);
        FB_PUSH(arena, totals.folds, fold);
    }
    fb_add_roots(k, fb_is_stored_root);
    return totals;
}

/* What comes after a select runs only for the elements that pass; the rest count as neutral. */
static FbValues filtered_element(FbKernelBuilder *k, const FbPart *part, const FbPosition *at,
                                 FbValues neutral) {
    FbPartState *select = fb_part_state(k, k->layout->pivot);
    FbValues yields = fb_evaluate(k, k->layout->pivot, at);
    FbBranch branch = fb_if(k->b, yields.at[0]);
    /* No block looks at its index, so any value will do that is not that of another element. */
    FbValue *token = fb_get(k, fb_cells(k, fb_values(k->b, (FbValue *[]){fb_int(k->b, 0)}, 1), false)).at[0];
    FbPosition passed = {{token}, {token}};
    select->known = yields;
    fb_store_roots(k, is_filtered, &passed);
    FbValues element = part ? fb_evaluate_block(k, part, &passed) : neutral;
    select->known = (FbValues){0};
    return fb_merge(k->b, &branch, element, neutral);
}

static int plane_count(const FbKernelBuilder *k, const FbPart *part, int *rank) {
    FbValue *const *extents;
    *rank = fb_root_shape(k->layout, part, &extents);
    return MAX(1, fb_unrolled_length(k->layout, extents, *rank));
}

/* The planes of an unrolled axis follow each other in each lane, so they can be combined there first. */
static FbValues element_of(FbKernelBuilder *k, const FbPart *part, const FbMonoid *monoid,
                           const FbPosition *at) {
    int rank, planes = plane_count(k, part, &rank);
    FbValues total = monoid->neutral;
    for (int plane = 0; plane < planes; plane++) {
        FbPosition own = fb_in_plane(k, at, rank, plane);
        FbValues element = part->is_filtered ? filtered_element(k, part, &own, monoid->neutral)
                                             : fb_evaluate_block(k, part, &own);
        total = planes == 1 ? element : fb_combine(k, monoid, total, element);
    }
    return total;
}

void fb_visit_roots(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active, void *data) {
    (void)offset;
    const FbTotals *totals = data;
    FbBuilder *b = k->b;
    FbValues elements = {0}, neutral = {0};
    FbBranch branch = fb_if(b, active);
    bool has_filtered = false;
    for (int i = 0; i < totals->parts.count; i++) {
        const FbMonoid *monoid = &totals->folds.at[i].monoid;
        fb_values_append(b, &elements, element_of(k, totals->parts.at[i], monoid, at).at,
                         monoid->neutral.count);
        fb_values_append(b, &neutral, monoid->neutral.at, monoid->neutral.count);
        has_filtered |= totals->parts.at[i]->is_filtered;
    }
    /* Maps after a select that nothing reduces are here only to find their faults. */
    int rank;
    for (int plane = 0; k->layout->pivot && !has_filtered && plane < plane_count(k, k->layout->pivot, &rank);
         plane++) {
        FbPosition own = fb_in_plane(k, at, rank, plane);
        filtered_element(k, NULL, &own, (FbValues){0});
    }
    fb_store_roots(k, fb_is_stored_root, at);
    elements = fb_merge(b, &branch, elements, neutral);
    for (int i = 0, next = 0; i < totals->folds.count; next += totals->folds.at[i++].cells.count)
        fb_fold_add(k, &totals->folds.at[i],
                    (FbValues){elements.at + next, totals->folds.at[i].cells.count, 0});
}

/* Stores a total for the group: as the reduction's result if `groups` is NULL. Returns the host's arrays. */
static FbValues store_total(FbKernelBuilder *k, const FbPart *part, FbValues total, FbValue *groups) {
    const FbValues *results = &part->vertex->node->results;
    FbValues arrays = fb_values(k->host, results->at, results->count);
    FbBranch branch = fb_if(k->b, fb_with(k->b, fb_thread_in_group(k), FB_EQ, 0));
    for (int i = 0; i < arrays.count; i++) {
        arrays.at[i] = groups ? fb_add_temporary(k, results->at[i]->type, groups)
                              : fb_add_result(k, results->at[i], fb_int(k->host, 1));
        fb_store(k, fb_import(k, arrays.at[i]), k->group, &total.at[i], 1);
    }
    fb_end_if(k->b, &branch);
    return arrays;
}

void fb_totals_finish(FbKernelBuilder *k, FbTotals *totals, const char *kind, double share) {
    FbGenerator *generator = k->generator;
    const FbLayout *layout = k->layout;
    bool is_alone = fb_is_number(totals->groups, 1);
    FbValues *partials = FB_NEW(generator->function->arena, FbValues, totals->parts.count);
    for (int i = 0; i < totals->parts.count; i++) {
        FbValues total = fb_fold_finish(k, &totals->folds.at[i], k->team_size * k->teams);
        partials[i] = store_total(k, totals->parts.at[i], total, is_alone ? NULL : totals->groups);
    }
    fb_kernel_finish(k, kind, share);
    if (is_alone || !totals->parts.count)
        return;

    fb_kernel_start(k, generator, layout);
    k->lanes = generator->target->vector_width;
    fb_kernel_shape(k, fb_int(k->host, 1), fb_team_size(k, fb_estimate(totals->groups), 1), 1);
    FbValue *count = fb_import(k, totals->groups);
    for (int i = 0; i < totals->parts.count; i++) {
        FbMonoid monoid = fb_monoid_of(k, totals->parts.at[i]);
        store_total(k, totals->parts.at[i],
                    fb_fold_partials(k, monoid, partials[i], fb_int(k->b, 0), count, count), NULL);
    }
    fb_kernel_finish(k, "total", 0);
}
