/* One pass over a domain on a CPU, a chunk for each work-group. */
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/axis_reductions.h"
#include "fusion/kernel/column_hints.h"
#include "fusion/kernel/folds.h"

typedef struct {
    FbValue *length, *rows, *pieces, *count; /* The host's: a row is cut into pieces. */
} Chunks;

static Chunks count_chunks(FbBuilder *host, const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    Chunks chunks = {.length =
                         fb_product(host, layout->extents + s->first_walked, layout->rank - s->first_walked),
                     .rows = fb_product(host, layout->extents, s->first_walked)};
    chunks.pieces = fb_divide_up(host, chunks.length, s->chunk);
    chunks.count = fb_binary(host, fb_divide_up(host, chunks.rows, s->chunk_rows), FB_MUL, chunks.pieces);
    return chunks;
}

/* Enters the loop over the chunk's rows, and gives its span in each. */
static FbSpan enter_chunk(FbKernelBuilder *k, const Chunks *chunks, FbValue *chunk) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbValue *pieces = fb_with(b, fb_import(k, chunks->pieces), FB_MAX, 1), *rows = fb_import(k, chunks->rows);
    bool one_row = fb_is_number(rows, 1);
    FbValue *first_row =
        one_row ? fb_int(b, 0) : fb_with(b, fb_binary(b, chunk, FB_DIV, pieces), FB_MUL, s->chunk_rows);
    FbSpan span = {.begin =
                       fb_with(b, one_row ? chunk : fb_binary(b, chunk, FB_REM, pieces), FB_MUL, s->chunk)};
    span.length =
        fb_with(b, fb_binary(b, fb_import(k, chunks->length), FB_SUB, span.begin), FB_MIN, s->chunk);
    FbValue *row_count = fb_with(b, fb_binary(b, rows, FB_SUB, first_row), FB_MIN, s->chunk_rows);
    span.at = fb_row_position(k, fb_binary(b, first_row, FB_ADD, fb_for(b, fb_int(b, 0), row_count, 1)));
    return span;
}

typedef struct {
    FbMonoid totals;
    FbValues partials; /* A join's. */
} Sweep;

typedef struct {
    FbValues partials;
    const FbPosition *at;
} Column;

static FbValues load_partials(FbKernelBuilder *k, FbValue *segment, void *data) {
    const Column *column = data;
    return fb_load_imported(k, column->partials, fb_partial_position(k, segment, column->at));
}

static FbValues visit_element(FbKernelBuilder *k, const FbPosition *at, void *data) {
    const Sweep *sweep = data;
    if (sweep->partials.count) {
        FbMonoid split = fb_monoid_of_split(k);
        FbSerialFold fold = {&split, load_partials, &(Column){sweep->partials, at}, 0};
        fb_provide_folded(
            k, &split, at,
            fb_fold_serially(k, &fold, fb_int(k->b, 0), fb_import(k, fb_count_partials(k->generator))));
    }
    return fb_visit_roots(k, &sweep->totals, at, 1);
}

static void generate_sweep(FbGenerator *generator, const FbKernelSchedule *schedule, FbValues partials) {
    FbKernelBuilder builder, *k = &builder;
    Chunks chunks = count_chunks(generator->host, schedule);
    FbTotals totals = fb_start_with_totals(k, generator, schedule, chunks.count);
    k->updates_in_place = true;
    FbFold fold = fb_fold_start(k, totals.monoid, FB_MOST_IN_A_LANE);
    FbSpan span = enter_chunk(k, &chunks, k->work_group);
    span.stored_row =
        k->layout->kind != FB_LAYOUT_UPDATE && fb_has_roots(k->layout, FB_UNFILTERED_ROOTS) ? &span.at : NULL;
    fb_fold_walk(k, &span, &fold, visit_element, &(Sweep){totals.monoid, partials});
    fb_end_for(k->b);
    fb_hint_columns(k);
    fb_finish_with_totals(k, &totals, fb_fold_finish(k, &fold),
                          partials.count                        ? "total"
                          : k->layout->kind == FB_LAYOUT_UPDATE ? "update"
                          : k->layout->reduces_all              ? "reduce"
                                                                : "map");
}

void fb_generate_cpu_sweep(FbGenerator *generator, const FbKernelSchedule *schedule) {
    generate_sweep(generator, schedule, (FbValues){0});
}

void fb_generate_cpu_join(FbGenerator *generator, const FbKernelSchedule *join, FbValues partials) {
    generate_sweep(generator, join, partials);
}

/* ---- A long reduction down the columns: each work-group takes a segment of the rows ---- */

enum { MOST_BANDS = 256 }; /* That are added to one total, which must stay accurate. */

/* A segment is read in bands of a few rows, each of which is added to the segment's partial results. */
typedef struct {
    FbValue *segment, *band;
    FbValue *band_length; /* In rows. */
    FbValues partials;
} Split;

static FbValue *extent_along_fold(const FbPart *part) {
    return part->vertex->node->operands.at[part->vertex->node->fold.axis];
}

/* The host's. */
static FbValue *segment_length(FbKernelBuilder *k, const FbPart *part) {
    return fb_segment_length(k->host, extent_along_fold(part), fb_count_segments(k->generator), 1);
}

/* Gives the length of the work-group's segment of the part's axis. */
static FbValue *own_segment(FbKernelBuilder *k, const Split *split, const FbPart *part, FbValue **begin) {
    FbBuilder *b = k->b;
    FbValue *length = fb_import(k, segment_length(k, part));
    *begin = fb_binary(b, split->segment, FB_MUL, length);
    return fb_binary(b, length, FB_MIN, fb_binary(b, fb_import(k, extent_along_fold(part)), FB_SUB, *begin));
}

static FbValues reduce_band(FbKernelBuilder *k, const FbPosition *at, void *data) {
    const Split *split = data;
    FbBuilder *b = k->b;
    FbValues values = {0};
    FbValue *done = fb_binary(b, split->band, FB_MUL, split->band_length);
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (!fb_is_split(k->schedule, part))
            continue;
        FbValue *begin, *length = own_segment(k, split, part, &begin);
        length = fb_binary(b, fb_binary(b, length, FB_SUB, done), FB_MIN, split->band_length);
        fb_extend(k, &values, fb_reduce_serially(k, part, at, fb_binary(b, begin, FB_ADD, done), length));
    }
    FbMonoid monoid = fb_monoid_of_split(k);
    FbValue *position = fb_partial_position(k, split->segment, at);
    FbBranch is_later = fb_if(b, fb_with(b, split->band, FB_GT, 0));
    FbValues earlier = fb_reload_all(k, fb_import_all(k, split->partials), position);
    values = fb_merge(b, &is_later, fb_combine(k, &monoid, earlier, values), values);
    fb_store_imported(k, split->partials, position, values);
    return (FbValues){0};
}

/* There is a band even in an empty segment, to store the neutral element. */
static void enter_bands(FbKernelBuilder *k, Split *split) {
    FbBuilder *b = k->b, *host = k->host;
    FbValue *longest = fb_int(host, 1);
    for (int i = 0; i < k->layout->parts.count; i++)
        if (fb_is_split(k->schedule, &k->layout->parts.at[i]))
            longest = fb_binary(host, longest, FB_MAX, segment_length(k, &k->layout->parts.at[i]));
    longest = fb_import(k, longest);
    split->band_length = fb_with(b, fb_divide_up(b, longest, MOST_BANDS), FB_MAX, k->schedule->depth);
    FbValue *last = fb_binary(b, fb_with(b, longest, FB_SUB, 1), FB_DIV, split->band_length);
    split->band = fb_for(b, fb_int(b, 0), fb_with(b, last, FB_ADD, 1), 1);
}

/* The row `at` is too narrow for the lanes, which go down the segment instead. */
static void reduce_narrow_segment(FbKernelBuilder *k, FbPosition at, const Split *split) {
    for (int i = 0, first = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (!fb_is_split(k->schedule, part))
            continue;
        int width = part->vertex->node->results.count;
        FbValue *begin, *length = own_segment(k, split, part, &begin);
        FbValues planes = fb_reduce_narrow_rows(k, part, &at, begin, length);
        for (int plane = 0; plane * width < planes.count; plane++) {
            fb_set_index(&at, k->layout->rank - 1, fb_int(k->b, plane));
            fb_store_imported(k, fb_stretch_of(split->partials, first, width),
                              fb_partial_position(k, split->segment, &at),
                              fb_stretch_of(planes, plane * width, width));
        }
        first += width;
    }
}

void fb_generate_cpu_columns(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *host = generator->host;
    const FbLayout *layout = schedule->layout;
    Chunks chunks = count_chunks(host, schedule);
    FbValue *segments = fb_count_segments(generator);
    fb_kernel_start(k, generator, schedule, fb_binary(host, chunks.count, FB_MUL, segments));
    FbValue *each = fb_with(k->b, fb_import(k, chunks.count), FB_MAX, 1);
    FbValue *count = fb_binary(host, fb_product(host, layout->extents, layout->rank), FB_MUL, segments);
    Split split = {fb_binary(k->b, k->work_group, FB_DIV, each),
                   .partials = fb_add_temporaries(k, fb_monoid_of_split(k).neutral, count)};
    FbValue *chunk = fb_binary(k->b, k->work_group, FB_REM, each);
    if (fb_splits_narrow_rows(layout) && fb_is_number(chunks.pieces, 1)) {
        reduce_narrow_segment(k, enter_chunk(k, &chunks, chunk).at, &split);
    } else {
        /* The chunk's rows follow each other in memory, so a band takes them all. */
        enter_bands(k, &split);
        FbSpan span = enter_chunk(k, &chunks, chunk);
        fb_fold_span(k, &span, &(FbMonoid){0}, reduce_band, &split);
        fb_end_for(k->b);
    }
    fb_end_for(k->b);
    fb_hint_columns(k);
    fb_kernel_finish(k, "columns", 1);
    fb_generate_cpu_join(generator, schedule->join, split.partials);
}
