/* There is code for a whole chunk, with wide transfers and no tests, and for the one that a row's end cuts
 * short. */
#include "fusion/forms/scan_chunk.h"

#include "fusion/kernel/loads.h"
#include "fusion/kernel/roots.h"

static bool selects(const FbKernelBuilder *k) {
    return k->layout->kind == FB_LAYOUT_SELECT;
}

FbMonoid fb_monoid_of_pivot(FbKernelBuilder *k) {
    return fb_monoid_of(k, selects(k) ? NULL : k->layout->pivot);
}

FbValues fb_scanned_values(FbKernelBuilder *k, FbValues yields) {
    return selects(k) ? fb_just(k, fb_convert(k->b, yields.at[0], FB_I32)) : yields;
}

/* Of the thread's element in the chunk; see fb_scan_team. */
static FbValue *offset_of(FbKernelBuilder *k, int element) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int width = MIN(s->team, s->target->warp);
    FbValue *vector =
        fb_binary(b, fb_with(b, fb_with(b, k->member, FB_DIV, width), FB_MUL, (int64_t)width * s->turns),
                  FB_ADD, fb_with(b, k->member, FB_REM, width));
    return fb_with(b, fb_with(b, vector, FB_MUL, s->lanes), FB_ADD,
                   element / s->lanes * width * s->lanes + element % s->lanes);
}

/* The elements that lie inside or outside together. */
static int run_length(const FbKernelBuilder *k, const FbScanChunk *chunk, bool is_whole) {
    return is_whole || chunk->length->multiple % k->schedule->lanes == 0 ? k->schedule->lanes : 1;
}

static FbValue *is_inside(FbKernelBuilder *k, const FbScanChunk *chunk, int element, bool is_whole) {
    return is_whole ? fb_bool(k->b, true) : fb_binary(k->b, offset_of(k, element), FB_LT, chunk->length);
}

static FbValues yields_outside(FbKernelBuilder *k, const FbScanChunk *chunk) {
    if (!selects(k))
        return chunk->monoid.neutral;
    FbValues blanks = fb_just(k, fb_bool(k->b, false));
    const FbValues *yields = &k->layout->pivot->vertex->node->regions[0]->yields;
    for (int i = 1; i < yields->count; i++)
        fb_extend(k, &blanks, fb_just(k, fb_blank(k, yields->at[i])));
    return blanks;
}

/* Past the end it computes the last elements again, since a branch for each load would make them wait in
 * turn. */
static FbValues compute_yields(FbKernelBuilder *k, const FbScanChunk *chunk, bool is_whole) {
    FbBuilder *b = k->b;
    int count = k->schedule->turns * k->schedule->lanes, run = run_length(k, chunk, is_whole);
    FbPosition *at = FB_KERNEL_NEW(k, FbPosition, count);
    for (int first = 0; first < count; first += run) {
        FbValue *offset = fb_where(b, is_inside(k, chunk, first, is_whole), offset_of(k, first),
                                   fb_with(b, chunk->length, FB_SUB, run));
        fb_place_vector(k, &chunk->row, fb_exact(b, chunk->begin, FB_ADD, offset), run, at + first);
    }
    fb_preload(k, 0, at, count);
    FbValues yields = {0}, outside = yields_outside(k, chunk);
    for (int i = 0; i < count; i++) {
        FbValues own = fb_evaluate_block(k, k->layout->pivot, &at[i]);
        fb_extend(k, &yields, fb_where_all(k, is_inside(k, chunk, i - i % run, is_whole), own, outside));
    }
    return yields;
}

static FbValue *is_whole_chunk(FbKernelBuilder *k, const FbScanChunk *chunk) {
    return fb_with(k->b, chunk->length, FB_GE, k->schedule->chunk);
}

static FbValues compute_last_yields(FbKernelBuilder *k, const FbScanChunk *chunk) {
    FbValues none = {0};
    for (int i = 0; i < k->schedule->turns * k->schedule->lanes; i++)
        fb_extend(k, &none, yields_outside(k, chunk));
    FbBranch branch =
        fb_if(k->b, chunk->may_be_empty ? fb_with(k->b, chunk->length, FB_GT, 0) : fb_bool(k->b, true));
    return fb_merge(k->b, &branch, compute_yields(k, chunk, false), none);
}

static FbValues of_element(const FbKernelBuilder *k, FbValues all, int element) {
    int width = all.count / (k->schedule->turns * k->schedule->lanes);
    return fb_stretch_of(all, element * width, width);
}

FbValues fb_scan_chunk(FbKernelBuilder *k, FbScanChunk *chunk) {
    const FbKernelSchedule *s = k->schedule;
    chunk->monoid = fb_monoid_of_pivot(k);
    FbBranch branch = fb_if(k->b, is_whole_chunk(k, chunk));
    FbValues whole = compute_yields(k, chunk, true), of_vectors = {0};
    fb_else(k->b, &branch);
    chunk->yields = fb_merge(k->b, &branch, whole, compute_last_yields(k, chunk));
    chunk->within = (FbValues){0};
    for (int turn = 0; turn < s->turns; turn++) {
        FbValues total = {0};
        for (int lane = 0; lane < s->lanes; lane++) {
            fb_accumulate(k, &chunk->monoid, &total,
                          fb_scanned_values(k, of_element(k, chunk->yields, turn * s->lanes + lane)));
            fb_extend(k, &chunk->within, total);
        }
        fb_extend(k, &of_vectors, total);
    }
    chunk->vectors = fb_scan_team(k, &chunk->monoid, of_vectors, s->turns);
    return chunk->vectors.total;
}

/* Of the row, up to the element and with it. */
static FbValues total_at(FbKernelBuilder *k, const FbScanChunk *chunk, FbValues before, int element) {
    int width = chunk->monoid.neutral.count;
    fb_accumulate(k, &chunk->monoid, &before,
                  fb_stretch_of(chunk->vectors.before, element / k->schedule->lanes * width, width));
    return fb_combine(k, &chunk->monoid, before, of_element(k, chunk->within, element));
}

static void store_runs(FbKernelBuilder *k, const FbScanChunk *chunk, FbValues before, bool is_whole) {
    FbBuilder *b = k->b;
    int count = k->schedule->turns * k->schedule->lanes, run = run_length(k, chunk, is_whole);
    FbPosition *at = FB_KERNEL_NEW(k, FbPosition, run);
    for (int first = 0; first < count; first += run) {
        FbBranch branch = fb_if(b, is_inside(k, chunk, first, is_whole));
        fb_place_vector(k, &chunk->row, fb_exact(b, chunk->begin, FB_ADD, offset_of(k, first)), run, at);
        for (int i = 0; !selects(k) && i < run; i++)
            fb_provide(k, k->layout->pivot, &at[i], total_at(k, chunk, before, first + i));
        fb_store_roots(k, selects(k) ? FB_ROOTS_BEFORE_SELECT : FB_ALL_ROOTS, at, run);
        fb_end_if(b, &branch);
    }
}

void fb_finish_chunk(FbKernelBuilder *k, const FbScanChunk *chunk, FbValues before,
                     bool stores_before_select) {
    FbBuilder *b = k->b;
    FbValue *is_whole = is_whole_chunk(k, chunk);
    /* A result may take the place of an element that another thread has read too. */
    if (k->updates_in_place && !(fb_is_number(is_whole, true) && fb_is_constant(chunk->is_real)))
        fb_memory_barrier(k);
    FbBranch real = fb_if(b, chunk->is_real);
    if (!selects(k) || stores_before_select) {
        FbBranch branch = fb_if(b, is_whole);
        store_runs(k, chunk, before, true);
        fb_else(b, &branch);
        store_runs(k, chunk, before, false);
        fb_end_if(b, &branch);
    }
    for (int i = 0; selects(k) && i < k->schedule->turns * k->schedule->lanes; i++) {
        FbValues yields = of_element(k, chunk->yields, i);
        FbValue *index = fb_with(b, total_at(k, chunk, before, i).at[0], FB_SUB, 1);
        FbBranch passes = fb_if(b, yields.at[0]);
        fb_store_passed(k, yields, index);
        fb_end_if(b, &passes);
    }
    fb_end_if(b, &real);
}
