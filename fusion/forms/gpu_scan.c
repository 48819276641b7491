/* Scans and selects in which no work-group waits for another. A team takes a row, chunk after chunk. Where
 * rows are too few for that, a first launch reduces segments of them, so that in the second each knows what
 * came before it. */
#include "fusion/forms/forms.h"
#include "fusion/forms/scan_chunk.h"
#include "fusion/kernel/loads.h"
#include "fusion/kernel/mailbox.h"
#include "fusion/kernel/roots.h"
#include "fusion/kernel/team_walk.h"

typedef struct {
    FbValue *rows; /* The host's. */
    FbValue *row, *index, *begin, *length, *is_real;
    FbPosition at;
    FbMonoid monoid;
    FbValues partials;
} Segment;

static Segment start_segment(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *s) {
    FbBuilder *b = &k->builder, *host = generator->host;
    const FbLayout *layout = s->layout;
    int teams = s->threads / s->team;
    Segment own = {.rows = fb_product(host, layout->extents, s->first_walked)};
    fb_kernel_start(k, generator, s, fb_with(host, fb_divide_up(host, own.rows, teams), FB_MUL, s->segments));
    FbValue *first = fb_with(b, fb_with(b, k->work_group, FB_DIV, s->segments), FB_MUL, teams);
    FbValue *count = fb_chunk_length(k, fb_import(k, own.rows), first, teams);
    own.is_real = fb_binary(b, k->team, FB_LT, count);
    own.row = fb_binary(b, first, FB_ADD, fb_binary(b, k->team, FB_MIN, fb_with(b, count, FB_SUB, 1)));
    own.at = fb_row_position(k, own.row);
    FbValue *whole = fb_product(host, layout->extents + s->first_walked, layout->rank - s->first_walked);
    FbValue *longest = fb_import(k, fb_segment_length(host, whole, fb_int(host, s->segments), s->chunk));
    own.index = fb_with(b, k->work_group, FB_REM, s->segments);
    own.begin = fb_binary(b, own.index, FB_MUL, longest);
    own.length = fb_binary(b, longest, FB_MIN, fb_binary(b, fb_import(k, whole), FB_SUB, own.begin));
    own.monoid = fb_monoid_of_pivot(k);
    return own;
}

static FbValues reduce_vectors(FbKernelBuilder *k, const FbVectors *vectors, void *data) {
    const Segment *own = data;
    int count = vectors->turns * vectors->lanes;
    FbPosition *at = fb_place_vectors(k, &own->at, vectors);
    fb_preload(k, 0, at, count);
    FbValues total = {0};
    for (int i = 0; i < count; i++)
        fb_accumulate(k, &own->monoid, &total,
                      fb_scanned_values(k, fb_evaluate_block(k, k->layout->pivot, &at[i])));
    if (k->layout->kind == FB_LAYOUT_SELECT)
        fb_store_roots(k, FB_ROOTS_BEFORE_SELECT, at, count);
    return total;
}

static FbValue *partial_position(FbKernelBuilder *k, const Segment *own, FbValue *index) {
    return fb_binary(k->b, fb_with(k->b, own->row, FB_MUL, k->schedule->segments), FB_ADD, index);
}

/* Stores the segment's total among the partial results, and gives it in thread 0, with the neutral element
 * elsewhere. */
static FbValues reduce_segment(FbKernelBuilder *k, Segment *own) {
    const FbKernelSchedule *s = k->schedule;
    FbTeamWalk walk = {own->begin, own->length,  s->turns,       s->lanes, own->monoid.keeps_order,
                       false,      &own->monoid, reduce_vectors, own};
    FbValues total = fb_across_threads(k, &own->monoid, fb_walk_team(k, &walk), s->threads, 1);
    own->partials = fb_add_temporaries(k, total, fb_with(k->host, own->rows, FB_MUL, s->segments));
    FbBranch branch = fb_if(k->b, fb_with(k->b, k->thread, FB_EQ, 0));
    fb_store_imported(k, own->partials, partial_position(k, own, own->index), total);
    return fb_merge(k->b, &branch, total, own->monoid.neutral);
}

static FbValues load_partial(FbKernelBuilder *k, const FbVectors *vectors, void *data) {
    const Segment *own = data;
    return fb_load_imported(k, own->partials, partial_position(k, own, vectors->starts[0]));
}

static FbValues total_before(FbKernelBuilder *k, Segment *own) {
    if (k->schedule->segments == 1)
        return own->monoid.neutral;
    FbTeamWalk walk = {fb_int(k->b, 0), own->index,   1,  1, own->monoid.keeps_order, false,
                       &own->monoid,    load_partial, own};
    return fb_across_threads(k, &own->monoid, fb_walk_team(k, &walk), k->schedule->threads, 1);
}

static void scan_segment(FbKernelBuilder *k, Segment *own) {
    FbBuilder *b = k->b;
    int length = k->schedule->chunk;
    FbValues before = total_before(k, own);
    FbScanChunk chunk = {.row = own->at, .begin = own->begin, .length = own->length, .is_real = own->is_real};
    if (own->length->least >= 1 && own->length->greatest <= length) {
        fb_scan_chunk(k, &chunk);
        fb_finish_chunk(k, &chunk, before, false);
        return;
    }
    FbValues cascade = fb_cascade_start(k, &own->monoid, own->length->greatest / length);
    FbValues params = fb_loop(b, fb_int(b, 0), own->length, length, cascade)->regions[0]->params;
    cascade = fb_stretch_of(params, 1, cascade.count);
    before = fb_combine(k, &own->monoid, before, fb_cascade_total(k, &own->monoid, cascade));
    chunk.begin = fb_binary(b, own->begin, FB_ADD, params.at[0]);
    chunk.length = fb_chunk_length(k, own->length, params.at[0], length);
    FbValues total = fb_scan_chunk(k, &chunk);
    fb_finish_chunk(k, &chunk, before, false);
    fb_end_loop(b, fb_bool(b, true),
                fb_cascade_add(k, &own->monoid, cascade, total, fb_with(b, params.at[0], FB_DIV, length)));
}

void fb_generate_gpu_scan(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    Segment first = {0};
    if (schedule->segments > 1) {
        first = start_segment(k, generator, schedule);
        reduce_segment(k, &first);
        fb_kernel_finish(k, "segments", 0.3);
    }
    Segment own = start_segment(k, generator, schedule);
    own.partials = first.partials;
    k->updates_in_place = true;
    fb_add_roots(k, FB_ALL_ROOTS);
    scan_segment(k, &own);
    fb_kernel_finish(k, "scan", schedule->segments > 1 ? 0.7 : 1);
}

void fb_generate_gpu_select(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    Segment first = start_segment(k, generator, schedule);
    fb_add_roots(k, FB_ROOTS_BEFORE_SELECT);
    FbValues counted = reduce_segment(k, &first), sum = first.partials;
    if (schedule->segments > 1) {
        sum = fb_add_temporaries(k, counted, fb_int(k->host, 1));
        fb_reduce_across_launch(k, &first.monoid, counted, sum);
    }
    fb_kernel_finish(k, "count", 0.3);
    fb_fetch_number(generator->host, sum.at[0], schedule->layout->pivot->vertex->node->results.at[0]);
    if (!fb_stores_passed(schedule->layout))
        return;
    Segment own = start_segment(k, generator, schedule);
    own.partials = first.partials;
    k->repeats_first_launch = true;
    fb_add_roots(k, FB_ROOTS_FROM_SELECT);
    scan_segment(k, &own);
    fb_kernel_finish(k, "select", 0.7);
}
