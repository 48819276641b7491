/* Reductions along the last axis, and chains of them with the row on chip. */
#include "fusion/codegen/kernel.h"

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

static FbValues pass_elements(FbKernelBuilder *k, const FbPosition *at, void *data) {
    (void)data;
    FbValues elements = {0};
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

static void run_pass(FbKernelBuilder *k, const FbSpan *span) {
    const FbLayout *layout = k->layout;
    FbMonoid *monoids = FB_NEW(k->b->function->arena, FbMonoid, layout->parts.count);
    int count = 0;
    for (int i = 0; i < layout->parts.count; i++)
        if (folds_now(k, &layout->parts.at[i]))
            monoids[count++] = fb_monoid_of(k, &layout->parts.at[i]);
    const FbValues *totals = fb_fold_span(k, span, monoids, count, pass_elements, NULL);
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
    FbSegment own = fb_segments_start(k, segments, row_bytes);
    k->origin[0] = fb_with(k->b, k->team, FB_MUL, row_bytes ? row_slots : 0);
    for (int i = 0; i < layout->parts.count; i++)
        if (is_kept(&layout->parts.at[i]))
            fb_make_scratch(k, &layout->parts.at[i], row_slots * k->teams);
    if (segments == 1)
        fb_add_roots(k, is_any);

    for (k->level = 0; k->level < layout->levels.count; k->level++)
        run_pass(k, &own.span);
    FbValues *partials = FB_NEW(generator->function->arena, FbValues, layout->parts.count);
    FbBranch branch = fb_if(k->b, fb_binary(k->b, own.is_real, FB_AND, fb_with(k->b, k->thread, FB_EQ, 0)));
    if (segments == 1)
        fb_store_roots(k, is_one_a_row, &own.span.at);
    else
        store_partials(k, &own, segments, partials);
    fb_end_if(k->b, &branch);
    fb_segments_end(k);
    fb_kernel_finish(k, "rows", 1);
    if (segments > 1)
        fb_generate_rejoin(generator, layout, layout->rank - 1, partials, segments);
}
