/* Reductions along the last axis, and chains of them with the row on chip. */
#include "fusion/codegen/kernel.h"

enum { BATCH_ELEMENTS = 512, LARGEST_BATCH = 32 };

static bool folds_now(const FbKernelBuilder *k, const FbPart *part) {
    return part->folds_row && part->uses.count && part->level == k->level;
}

static bool is_stored_now(const FbKernelBuilder *k, const FbPart *part) {
    return part->vertex->result_rank == k->layout->rank && part->level == k->level;
}

static bool is_one_a_row(const FbKernelBuilder *k, const FbPart *part) {
    return part->vertex->result_rank < k->layout->rank;
}

static bool is_kept(const FbPart *part) {
    return part->placement == FB_PLACE_ROW && part->uses.count;
}

/* The row before, whose last pass has been put off. */
typedef struct {
    FbValue *exists;
    FbPosition at;
    FbValues *totals; /* For each part. */
} Deferred;

static void swap_totals(FbKernelBuilder *k, FbValues *totals) {
    for (int i = 0; i < k->layout->parts.count; i++) {
        FbValues own = k->parts[i].known;
        k->parts[i].known = totals[i];
        totals[i] = own;
    }
}

static void store_deferred(FbKernelBuilder *k, const Deferred *deferred, const FbPosition *beside) {
    int level = k->level, last = k->layout->rank - 1;
    FbPosition at = deferred->at;
    at.index[last] = at.in_tile[last] = beside->index[last];
    FbBranch branch = fb_if(k->b, deferred->exists);
    k->level = k->layout->levels.count - 1;
    swap_totals(k, deferred->totals);
    fb_store_roots(k, is_stored_now, &at);
    swap_totals(k, deferred->totals);
    k->level = level;
    fb_end_if(k->b, &branch);
}

static FbValues pass_elements(FbKernelBuilder *k, const FbPosition *at, void *deferred) {
    FbValues elements = {0};
    if (deferred)
        store_deferred(k, deferred, at);
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (is_kept(part) && part->level == k->level)
            fb_fill_scratch(k, part, at);
        if (folds_now(k, part))
            fb_values_append(k->b, &elements, fb_evaluate_block(k, part, at).at,
                             part->vertex->node->results.count);
    }
    fb_store_roots(k, is_stored_now, at);
    return elements;
}

static void run_pass(FbKernelBuilder *k, FbSpan span, Deferred *deferred) {
    const FbLayout *layout = k->layout;
    FbMonoid *monoids = FB_NEW(k->b->function->arena, FbMonoid, layout->parts.count);
    int count = 0;
    for (int i = 0; i < layout->parts.count; i++)
        if (folds_now(k, &layout->parts.at[i]))
            monoids[count++] = fb_monoid_of(k, &layout->parts.at[i]);
    span.stored_row = deferred ? &deferred->at : fb_stores_any(k, is_stored_now) ? &span.at : NULL;
    const FbValues *totals = fb_fold_span(k, &span, monoids, count, pass_elements, deferred);
    for (int i = 0; i < layout->parts.count; i++)
        if (folds_now(k, &layout->parts.at[i]))
            k->parts[i].known = *totals++;
}

static void store_partials(FbKernelBuilder *k, const FbSegment *own, int segments, FbValues *partials) {
    FbValue *count = fb_with(k->host, own->rows, FB_MUL, segments);
    FbValue *position =
        fb_binary(k->b, fb_binary(k->b, own->segment, FB_MUL, fb_import(k, own->rows)), FB_ADD, own->row);
    for (int i = 0; i < k->layout->parts.count; i++) {
        FB_EACH (FbValue, value, k->parts[i].known) {
            FbValue *array = fb_add_temporary(k, value->type, count);
            fb_values_append(k->host, &partials[i], &array, 1);
            fb_store(k, fb_import(k, array), position, &value, 1);
        }
    }
}

static bool is_any(const FbKernelBuilder *k, const FbPart *part) {
    (void)k;
    (void)part;
    return true;
}

static void run_in_turn(FbKernelBuilder *k, FbSegment rows, int segments, FbValues *partials) {
    FbSegment own = fb_segments_start(k, rows);
    for (k->level = 0; k->level < k->layout->levels.count; k->level++)
        run_pass(k, own.span, NULL);
    FbBranch branch = fb_if(k->b, fb_binary(k->b, own.is_real, FB_AND, fb_with(k->b, k->thread, FB_EQ, 0)));
    if (segments == 1)
        fb_store_roots(k, is_one_a_row, &own.span.at);
    else
        store_partials(k, &own, segments, partials);
    fb_end_if(k->b, &branch);
    fb_segments_end(k);
}

/* A short row is one chain of dependent steps. Those of a batch are independent, so they overlap. */
static void run_in_batches(FbKernelBuilder *k, FbSegment rows, int64_t row_slots) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    FbValues *totals = FB_NEW(b->function->arena, FbValues, layout->parts.count);
    FbValue *first = fb_for(b, fb_int(b, 0), rows.own_rows, k->batch);
    FbValue *count = fb_with(b, fb_binary(b, rows.own_rows, FB_SUB, first), FB_MIN, k->batch);
    for (k->level = 0; k->level < layout->levels.count; k->level++) {
        FbValue *slot = fb_for(b, fb_int(b, 0), count, 1);
        FbSegment own = fb_segment_at(k, rows, fb_binary(b, first, FB_ADD, slot));
        k->origin[0] = fb_with(b, slot, FB_MUL, row_slots);
        for (int i = 0; i < layout->parts.count; i++)
            k->parts[i].known = fb_reload_all(k, totals[i], slot);
        run_pass(k, own.span, NULL);
        for (int i = 0; i < layout->parts.count; i++) {
            if (!folds_now(k, &layout->parts.at[i]))
                continue;
            FB_EACH (FbValue, total, k->parts[i].known)
                fb_values_append(b, &totals[i], (FbValue *[]){fb_scratch(k, total->type, k->batch)}, 1);
            fb_store_all(k, totals[i], slot, k->parts[i].known);
        }
        if (k->level == layout->levels.count - 1)
            fb_store_roots(k, is_one_a_row, &own.span.at);
        fb_end_for(b);
    }
    fb_end_for(b);
}

/* Whether the last pass only stores, and the busy one before it is the first to overwrite what it reads. */
static bool can_defer(const FbKernelBuilder *k) {
    const FbLayout *layout = k->layout;
    int last = layout->levels.count - 1;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        if ((is_kept(part) && part->level != last - 1) || (part->folds_row && part->level >= last) ||
            (part->is_root && !is_one_a_row(k, part) && part->level != last))
            return false;
    }
    return last > 1 && fb_busiest_later_pass(layout) == last - 1;
}

/* Memory takes one row's results while the next row is computed. */
static void run_deferred(FbKernelBuilder *k, FbSegment rows) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    int last = layout->levels.count - 1;
    FbValues *cells = FB_NEW(b->function->arena, FbValues, layout->parts.count);
    Deferred deferred = {.totals = FB_NEW(b->function->arena, FbValues, layout->parts.count)};
    for (int i = 0; i < layout->parts.count; i++)
        if (layout->parts.at[i].folds_row && layout->parts.at[i].uses.count)
            cells[i] = fb_cells(k, fb_monoid_of(k, &layout->parts.at[i]).neutral, false);

    FbValue *offset = fb_for(b, fb_int(b, 0), rows.own_rows, 1);
    FbSegment own = fb_segment_at(k, rows, offset);
    deferred.exists = fb_with(b, offset, FB_GT, 0);
    deferred.at = fb_segment_at(k, rows, fb_with(b, fb_with(b, offset, FB_SUB, 1), FB_MAX, 0)).span.at;
    for (int i = 0; i < layout->parts.count; i++)
        deferred.totals[i] = fb_get(k, cells[i]);
    for (k->level = 0; k->level < last; k->level++)
        run_pass(k, own.span, k->level == last - 1 ? &deferred : NULL);
    for (int i = 0; i < layout->parts.count; i++)
        fb_set(k, cells[i], k->parts[i].known);
    fb_store_roots(k, is_one_a_row, &own.span.at);
    FbBranch branch = fb_if(b, fb_binary(b, fb_with(b, offset, FB_ADD, 1), FB_EQ, rows.own_rows));
    run_pass(k, own.span, NULL);
    fb_end_if(b, &branch);
    fb_end_for(b);
}

void fb_generate_rows(FbGenerator *generator, const FbLayout *layout) {
    FbKernelBuilder builder, *k = &builder;
    fb_kernel_start(k, generator, layout);
    int segments = fb_layout_segments(layout, generator->target);
    k->updates_in_place = segments == 1;
    int64_t row_slots = (layout->extents[layout->rank - 1]->greatest + k->lanes - 1) / k->lanes * k->lanes,
            row_bytes = 0;
    for (int i = 0; i < layout->parts.count; i++)
        FB_EACH (FbValue, result, layout->parts.at[i].vertex->node->results)
            row_bytes +=
                is_kept(&layout->parts.at[i]) ? row_slots * (int64_t)fb_scalar_size(result->type) : 0;
    FbSegment rows = fb_segments_shape(k, segments, row_bytes);
    bool overlaps = k->loops_over_rows && layout->levels.count > 1;
    if (overlaps)
        k->batch = (int)CLAMP(
            MIN(BATCH_ELEMENTS / MAX(row_slots, 1), k->target->scratch_bytes / 2 / MAX(row_bytes, 1)), 1,
            LARGEST_BATCH);
    row_slots = row_bytes ? row_slots : 0;
    k->origin[0] = fb_with(k->b, k->team, FB_MUL, row_slots);
    for (int i = 0; i < layout->parts.count; i++)
        if (is_kept(&layout->parts.at[i]))
            fb_make_scratch(k, &layout->parts.at[i], row_slots * k->teams * k->batch);
    if (segments == 1)
        fb_add_roots(k, is_any);

    FbValues *partials = FB_NEW(generator->function->arena, FbValues, layout->parts.count);
    if (k->batch > 1)
        run_in_batches(k, rows, row_slots);
    else if (overlaps && can_defer(k))
        run_deferred(k, rows);
    else
        run_in_turn(k, rows, segments, partials);
    fb_kernel_finish(k, "rows", 1);
    if (segments > 1)
        fb_generate_rejoin(generator, layout, layout->rank - 1, partials, segments);
}
