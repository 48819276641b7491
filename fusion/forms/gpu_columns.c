/* Reductions down columns on a GPU. Neighbouring threads take neighbouring vectors of columns, so the members
 * of a team, which share one, lie far apart. Long columns are also cut into segments, which a second launch
 * joins as if they were short columns. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/axis_reductions.h"
#include "fusion/kernel/collectives.h"
#include "fusion/kernel/roots.h"

typedef struct {
    FbPosition *at; /* Of each lane. */
    FbValue *flat, *member, *segment;
    FbValues partials; /* In a join: what it reduces. */

    /* The reductions in hand, which are equally long. */
    FbMonoid of_lane, monoid;
    FbValue
        *first; /* The loop in hand visits `turns` elements, `spacing` apart, from `first + index * pitch`. */
    int turns, spacing, pitch;
} Columns;

static FbValue *partial_position(FbKernelBuilder *k, const Columns *columns, FbValue *segment, int lane) {
    FbValue *first = fb_exact(k->b, segment, FB_MUL, fb_product(k->b, k->extents, k->layout->rank));
    return fb_with(k->b, fb_exact(k->b, first, FB_ADD, columns->flat), FB_ADD, lane);
}

static FbValues element_at(FbKernelBuilder *k, const Columns *columns, FbValue *index) {
    FbValues elements = {0};
    for (int lane = 0; lane < k->schedule->lanes; lane++) {
        if (columns->partials.count) {
            fb_extend(k, &elements,
                      fb_load_imported(k, columns->partials, partial_position(k, columns, index, lane)));
            continue;
        }
        FB_EACH (const FbNode, fold, columns->of_lane.folds) {
            const FbPart *part = fb_part_of(k->layout, fold);
            FbPosition own = fb_along_axis(k, part, &columns->at[lane], index);
            fb_extend(k, &elements, fb_evaluate_block(k, part, &own));
        }
    }
    return elements;
}

static FbValues reduce_step(FbKernelBuilder *k, FbValue *step, void *data) {
    const Columns *columns = data;
    FbBuilder *b = k->b;
    FbValue *index =
        fb_exact(b, columns->first, FB_ADD, fb_exact(b, step, FB_MUL, fb_int(b, columns->pitch)));
    FbValues total = {0};
    for (int turn = 0; turn < columns->turns; turn++)
        fb_accumulate(k, &columns->monoid, &total,
                      element_at(k, columns, fb_with(b, index, FB_ADD, (int64_t)turn * columns->spacing)));
    return total;
}

static FbValues run_loop(FbKernelBuilder *k, Columns *columns, int turns, FbValue *steps) {
    columns->turns = turns;
    columns->pitch = turns * columns->spacing;
    FbValues total = fb_fold_serially(k, &(FbSerialFold){&columns->monoid, reduce_step, columns, 1},
                                      fb_int(k->b, 0), steps);
    columns->first = fb_binary(k->b, columns->first, FB_ADD, fb_with(k->b, steps, FB_MUL, columns->pitch));
    return total;
}

/* The members take turns along the column, or a stretch each if order matters. Gives each lane's totals. */
static FbValues reduce_stretch(FbKernelBuilder *k, Columns *columns, FbValue *begin, FbValue *length) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    columns->monoid = fb_repeat_monoid(k, &columns->of_lane, s->lanes);
    length = fb_with(b, length, FB_MAX, 0);
    FbValue *each = fb_divide_up(b, length, s->team), *offset = columns->member, *count;
    if (columns->monoid.keeps_order) {
        offset = fb_binary(b, offset, FB_MUL, each);
        count = fb_with(b, fb_binary(b, each, FB_MIN, fb_binary(b, length, FB_SUB, offset)), FB_MAX, 0);
    } else {
        count = length->multiple % s->team
                    ? fb_divide_up(b, fb_with(b, fb_binary(b, length, FB_SUB, offset), FB_MAX, 0), s->team)
                    : each;
    }
    columns->first = fb_binary(b, begin, FB_ADD, offset);
    columns->spacing = columns->monoid.keeps_order ? 1 : s->team;
    FbValues total = run_loop(k, columns, s->turns, fb_with(b, count, FB_DIV, s->turns));
    total =
        fb_combine(k, &columns->monoid, total, run_loop(k, columns, 1, fb_with(b, count, FB_REM, s->turns)));
    return fb_across_threads(k, &columns->monoid, total, s->team, s->threads / s->team);
}

static FbValue *length_of(const FbNode *fold) {
    return fold->operands.at[fold->fold.axis];
}

static void provide_lanes(FbKernelBuilder *k, const Columns *columns, FbValues totals) {
    int width = columns->of_lane.neutral.count;
    for (int lane = 0; lane < k->schedule->lanes; lane++)
        fb_provide_folded(k, &columns->of_lane, &columns->at[lane],
                          fb_stretch_of(totals, lane * width, width));
}

/* Reductions of one length share a loop, and so their loads. */
static void reduce_segment(FbKernelBuilder *k, Columns *columns, const FbMonoid *split) {
    FbBuilder *b = k->b;
    g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);
    FB_EACH (const FbNode, first, split->folds) {
        if (!g_hash_table_add(lengths, length_of(first)))
            continue;
        columns->of_lane = (FbMonoid){0};
        FB_EACH (const FbNode, fold, split->folds)
            if (length_of(fold) == length_of(first))
                fb_add_factor(k, &columns->of_lane, fb_part_of(k->layout, fold));
        FbValue *longest =
            fb_import(k, fb_segment_length(k->host, length_of(first), fb_count_segments(k->generator),
                                           k->schedule->team));
        FbValue *begin = fb_binary(b, columns->segment, FB_MUL, longest);
        FbValue *length =
            fb_binary(b, longest, FB_MIN, fb_binary(b, fb_import(k, length_of(first)), FB_SUB, begin));
        provide_lanes(k, columns, reduce_stretch(k, columns, begin, length));
    }
}

/* Starts the kernel, and gives whether the thread is to store its vector's results. Those past the last
 * vector do that one again, so that they can take part in the collectives. */
static FbValue *start_columns(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *s,
                              FbValue *segments, Columns *columns) {
    FbBuilder *b = &k->builder, *host = generator->host;
    int spacing = s->threads / s->team;
    FbValue *vectors = fb_with(host, fb_product(host, s->layout->extents, s->layout->rank), FB_DIV, s->lanes);
    FbValue *bundles = fb_divide_up(host, vectors, spacing);
    fb_kernel_start(k, generator, s, fb_binary(host, bundles, FB_MUL, segments));
    FbValue *indices[2], *counts[] = {fb_import(k, segments), fb_import(k, bundles)};
    fb_unflatten(b, k->work_group, counts, 2, indices);
    FbValue *first = fb_with(b, indices[1], FB_MUL, spacing), *own = fb_with(b, k->thread, FB_REM, spacing);
    FbValue *count = fb_chunk_length(k, fb_import(k, vectors), first, spacing);
    columns->segment = fb_is_number(segments, 1) ? fb_int(b, 0) : indices[0];
    columns->member = fb_with(b, k->thread, FB_DIV, spacing);
    columns->flat =
        fb_with(b, fb_binary(b, first, FB_ADD, fb_binary(b, own, FB_MIN, fb_with(b, count, FB_SUB, 1))),
                FB_MUL, s->lanes);
    columns->at = FB_KERNEL_NEW(k, FbPosition, s->lanes);
    fb_place_vector(k, &(FbPosition){0}, columns->flat, s->lanes, columns->at);
    k->outside_loop = b->region;
    return fb_binary(b, fb_with(b, columns->member, FB_EQ, 0), FB_AND, fb_binary(b, own, FB_LT, count));
}

static void store_results(FbKernelBuilder *k, const Columns *columns, FbValue *stores) {
    k->outside_loop = NULL;
    fb_add_roots(k, FB_ALL_ROOTS);
    FbBranch branch = fb_if(k->b, stores);
    fb_store_roots(k, FB_ALL_ROOTS, columns->at, k->schedule->lanes);
    fb_end_if(k->b, &branch);
}

static FbValues store_partials(FbKernelBuilder *k, const Columns *columns, FbValue *stores,
                               const FbMonoid *split) {
    FbValue *count = fb_binary(k->host, fb_product(k->host, k->layout->extents, k->layout->rank), FB_MUL,
                               fb_count_segments(k->generator));
    FbValues partials = fb_add_temporaries(k, split->neutral, count);
    FbBranch branch = fb_if(k->b, stores);
    for (int lane = 0; lane < k->schedule->lanes; lane++) {
        FbValues totals = {0};
        FB_EACH (const FbNode, fold, split->folds)
            fb_extend(k, &totals, fb_evaluate(k, fb_part_of(k->layout, fold), &columns->at[lane]));
        fb_store_imported(k, partials, partial_position(k, columns, columns->segment, lane), totals);
    }
    fb_end_if(k->b, &branch);
    return partials;
}

void fb_generate_gpu_columns(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    Columns columns = {0};
    FbValue *stores = start_columns(k, generator, schedule, fb_count_segments(generator), &columns);
    FbMonoid split = fb_monoid_of_split(k);
    reduce_segment(k, &columns, &split);
    FbValues partials = {0};
    if (schedule->join)
        partials = store_partials(k, &columns, stores, &split);
    else
        store_results(k, &columns, stores);
    fb_kernel_finish(k, "columns", 1);
    if (schedule->join)
        fb_generate_gpu_join(generator, schedule->join, partials);
}

void fb_generate_gpu_join(FbGenerator *generator, const FbKernelSchedule *join, FbValues partials) {
    FbKernelBuilder builder, *k = &builder;
    Columns columns = {.partials = partials};
    FbValue *stores = start_columns(k, generator, join, fb_int(generator->host, 1), &columns);
    columns.of_lane = fb_monoid_of_split(k);
    provide_lanes(k, &columns,
                  reduce_stretch(k, &columns, fb_int(k->b, 0), fb_import(k, fb_count_partials(generator))));
    store_results(k, &columns, stores);
    fb_kernel_finish(k, "total", 0);
}
