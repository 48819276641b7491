/* Reductions along rows of any length on a GPU: a work-group loops over a row once for each pass. A thread
 * meets the same elements in each, so a row in scratch memory needs no barrier. Rows that are only reduced
 * can also go through the loop several at a time, and in segments. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/collectives.h"
#include "fusion/kernel/column_totals.h"
#include "fusion/kernel/loads.h"
#include "fusion/kernel/roots.h"
#include "fusion/kernel/team_walk.h"
#include "fusion/schedule/memory.h"

typedef struct {
    FbPosition *rows; /* Past the last, that one again. */
    FbValue *real_rows, *segment;
    int level;
    FbMonoid of_row;
} Band;

static FbValues visit_vectors(FbKernelBuilder *k, const FbVectors *vectors, void *data) {
    const Band *band = data;
    int count = vectors->turns * vectors->lanes, rows = k->schedule->rows;
    FbPosition **at = FB_KERNEL_NEW(k, FbPosition *, rows);
    for (int row = 0; row < rows; row++) {
        at[row] = fb_place_vectors(k, &band->rows[row], vectors);
        fb_preload(k, band->level, at[row], count);
    }
    FbValues totals = {0};
    for (int row = 0; row < rows; row++) {
        FbValues total = {0};
        for (int i = 0; i < count; i++)
            fb_accumulate(k, &band->of_row, &total, fb_element_of_pass(k, band->level, &at[row][i]));
        fb_extend(k, &totals, total);
        fb_store_roots(k, fb_roots_of_pass(band->level), at[row], count);
    }
    return totals;
}

static void run_pass(FbKernelBuilder *k, Band *band, FbTeamWalk walk) {
    const FbKernelSchedule *s = k->schedule;
    band->of_row = fb_monoid_of_pass(k, band->level);
    FbMonoid monoid = fb_repeat_monoid(k, &band->of_row, s->rows);
    walk.monoid = &monoid;
    FbValues totals = fb_across_threads(k, &monoid, fb_walk_team(k, &walk), s->threads, 1);
    int width = band->of_row.neutral.count;
    for (int row = 0; row < s->rows && width; row++)
        fb_provide_folded(k, &band->of_row, &band->rows[row], fb_stretch_of(totals, row * width, width));
}

static Band place_band(FbKernelBuilder *k, FbValue *number, FbValue *segments) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int axis = k->layout->rank - 2;
    Band band = {.rows = FB_KERNEL_NEW(k, FbPosition, s->rows),
                 .segment = fb_binary(b, number, FB_REM, segments)};
    fb_place_band(k, band.rows, fb_binary(b, number, FB_DIV, segments), s->rows);
    FbValue *first = band.rows[0].index[axis];
    band.real_rows = fb_chunk_length(k, k->extents[axis], first, s->rows);
    for (int row = 1; row < s->rows; row++) {
        FbValue *offset = fb_with(b, fb_with(b, band.real_rows, FB_SUB, 1), FB_MIN, row);
        band.rows[row] = band.rows[0];
        fb_set_index(&band.rows[row], axis,
                     fb_assume(b, fb_binary(b, first, FB_ADD, offset), k->extents[axis], 0, 0));
    }
    return band;
}

static void store_partials(FbKernelBuilder *k, const Band *band, const FbPosition *row, FbValues partials) {
    int rank = k->layout->rank - 1;
    FbPosition own = fb_in_plane(k, row, rank, 0);
    FbValues totals = {0};
    FB_EACH (const FbNode, fold, band->of_row.folds)
        fb_extend(k, &totals, fb_evaluate(k, fb_part_of(k->layout, fold), &own));
    FbValue *first = fb_binary(k->b, band->segment, FB_MUL, fb_product(k->b, k->extents, rank));
    fb_store_imported(k, partials,
                      fb_binary(k->b, first, FB_ADD, fb_address(k, row, k->layout->extents, rank)), totals);
}

static void run_band(FbKernelBuilder *k, FbValue *number, FbValue *segments, FbValues partials) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int last = k->layout->rank - 1;
    Band band = place_band(k, number, fb_import(k, segments));
    FbValue *longest =
        fb_import(k, fb_segment_length(k->host, k->layout->extents[last], segments, s->threads * s->lanes));
    FbTeamWalk walk = {.begin = fb_binary(b, band.segment, FB_MUL, longest),
                       .turns = s->turns,
                       .lanes = s->lanes,
                       .keeps_order = fb_monoid_of_split(k).keeps_order,
                       .ends_in_vectors = true,
                       .visit = visit_vectors,
                       .data = &band};
    walk.length = fb_binary(b, longest, FB_MIN, fb_binary(b, k->extents[last], FB_SUB, walk.begin));
    k->outside_loop = b->region;
    for (band.level = 0; band.level < (partials.count ? 1 : k->layout->levels.count); band.level++)
        run_pass(k, &band, walk);
    k->outside_loop = NULL;
    for (int row = 0; row < s->rows; row++) {
        FbBranch branch = fb_if(
            b, fb_binary(b, fb_with(b, k->thread, FB_EQ, 0), FB_AND, fb_with(b, band.real_rows, FB_GT, row)));
        if (partials.count)
            store_partials(k, &band, &band.rows[row], partials);
        else
            fb_store_roots(k, FB_ROOTS_OF_ROW, &band.rows[row], 1);
        fb_end_if(b, &branch);
    }
}

static FbValues run_with_column_totals(FbKernelBuilder *k) {
    FbBuilder *b = k->b;
    int rows = k->schedule->chunk_rows;
    fb_start_column_totals(k);
    FbValue *first = fb_with(b, k->work_group, FB_MUL, rows);
    FbValue *offset = fb_for(b, fb_int(b, 0), fb_chunk_length(k, k->extents[0], first, rows), 1);
    run_band(k, fb_exact(b, first, FB_ADD, offset), fb_int(k->host, 1), (FbValues){0});
    fb_barrier(k);
    fb_end_for(b);
    return fb_store_column_totals(k);
}

void fb_generate_gpu_rows(FbGenerator *generator, const FbKernelSchedule *s) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *host = generator->host;
    const FbLayout *layout = s->layout;
    FbValue *segments = fb_count_segments(generator),
            *bands = fb_divide_up(host, fb_count_bands(host, layout, s->rows), s->chunk_rows);
    fb_kernel_start(k, generator, s, fb_binary(host, bands, FB_MUL, segments));
    k->updates_in_place = true;
    fb_hold_rows(k, fb_row_slots(s));
    FbValues partials = {0};
    if (s->segments > 1)
        partials = fb_add_temporaries(
            k, fb_monoid_of_split(k).neutral,
            fb_binary(host, fb_product(host, layout->extents, layout->rank - 1), FB_MUL, segments));
    else
        fb_add_roots(k, FB_ALL_ROOTS);
    if (layout->folds_columns)
        partials = run_with_column_totals(k);
    else
        run_band(k, k->work_group, segments, partials);
    fb_kernel_finish(k, "rows", 1);
    if (s->join)
        fb_generate_gpu_join(generator, s->join, partials);
}
