/* Chains of reductions along rows that fit a team's registers. The code has no loop, so whatever a later pass
 * needs is still at hand, and the row is read once. Threads past the end of a row, or past the last row,
 * compute the last again, and then count as neutral and store nothing. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/collectives.h"
#include "fusion/kernel/loads.h"
#include "fusion/kernel/roots.h"

typedef struct {
    FbPosition row, *at;           /* Of each lane of each turn. */
    FbValue *is_real, **is_inside; /* The row, and each turn. */
    bool repeats_elements;
} Row;

static Row place_row(FbKernelBuilder *k, FbValue *rows, bool keeps_order) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int teams = s->threads / s->team;
    FbValue *first = fb_with(b, k->work_group, FB_MUL, teams),
            *count = fb_chunk_length(k, rows, first, teams);
    FbValue *width = k->extents[k->layout->rank - 1];
    Row row = {.row =
                   fb_row_position(k, fb_binary(b, first, FB_ADD,
                                                fb_binary(b, k->team, FB_MIN, fb_with(b, count, FB_SUB, 1)))),
               .at = FB_KERNEL_NEW(k, FbPosition, s->turns * s->lanes),
               .is_real = fb_binary(b, k->team, FB_LT, count),
               .is_inside = FB_KERNEL_NEW(k, FbValue *, s->turns)};
    row.repeats_elements = !fb_is_constant(row.is_real);
    for (int turn = 0; turn < s->turns; turn++) {
        FbValue *column =
            fb_with(b, fb_with(b, k->member, FB_MUL, (int64_t)s->lanes * (keeps_order ? s->turns : 1)),
                    FB_ADD, (int64_t)turn * s->lanes * (keeps_order ? 1 : s->team));
        row.is_inside[turn] = fb_binary(b, column, FB_LT, width);
        row.repeats_elements |= !fb_is_number(row.is_inside[turn], true);
        column = fb_where(b, row.is_inside[turn], column, fb_with(b, width, FB_SUB, s->lanes));
        fb_place_vector(k, &row.row, column, s->lanes, row.at + (ptrdiff_t)turn * s->lanes);
    }
    return row;
}

static void store_pass(FbKernelBuilder *k, const Row *row, FbRoots roots) {
    const FbKernelSchedule *s = k->schedule;
    for (int i = 0; i < s->turns * s->lanes; i++)
        fb_compute_roots(k, roots, &row->at[i]);
    /* A result may take the place of an element that another thread reads too. */
    if (row->repeats_elements)
        fb_memory_barrier(k);
    for (int turn = 0; turn < s->turns; turn++) {
        FbBranch branch = fb_if(k->b, fb_binary(k->b, row->is_real, FB_AND, row->is_inside[turn]));
        fb_store_roots(k, roots, row->at + (ptrdiff_t)turn * s->lanes, s->lanes);
        fb_end_if(k->b, &branch);
    }
}

static void run_pass(FbKernelBuilder *k, const Row *row, int level) {
    const FbKernelSchedule *s = k->schedule;
    FbMonoid monoid = fb_monoid_of_pass(k, level);
    fb_preload(k, level, row->at, s->turns * s->lanes);
    FbValues total = monoid.neutral;
    for (int turn = 0; monoid.folds.count && turn < s->turns; turn++) {
        FbValues of_vector = {0};
        for (int lane = 0; lane < s->lanes; lane++)
            fb_accumulate(k, &monoid, &of_vector,
                          fb_element_of_pass(k, level, &row->at[turn * s->lanes + lane]));
        fb_accumulate(k, &monoid, &total, fb_where_all(k, row->is_inside[turn], of_vector, monoid.neutral));
    }
    if (fb_has_roots(k->layout, fb_roots_of_pass(level)))
        store_pass(k, row, fb_roots_of_pass(level));
    fb_provide_folded(k, &monoid, &row->row, fb_across_threads(k, &monoid, total, s->team, 1));
}

void fb_generate_register_rows(FbGenerator *generator, const FbKernelSchedule *s) {
    FbKernelBuilder builder, *k = &builder;
    const FbLayout *layout = s->layout;
    FbValue *rows = fb_product(generator->host, layout->extents, layout->rank - 1);
    fb_kernel_start(k, generator, s, fb_divide_up(generator->host, rows, s->threads / s->team));
    k->updates_in_place = true;
    fb_add_roots(k, FB_ALL_ROOTS);
    Row row = place_row(k, fb_import(k, rows), fb_monoid_of_split(k).keeps_order);
    for (int level = 0; level < layout->levels.count; level++)
        run_pass(k, &row, level);
    FbBranch branch = fb_if(k->b, fb_binary(k->b, row.is_real, FB_AND, fb_with(k->b, k->member, FB_EQ, 0)));
    fb_store_roots(k, FB_ROOTS_OF_ROW, &row.row, 1);
    fb_end_if(k->b, &branch);
    fb_kernel_finish(k, "rows", 1);
}
