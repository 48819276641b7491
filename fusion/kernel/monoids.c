/* Combining elements, and reducing them in a loop. */
#include "fusion/kernel/monoids.h"

#include "fusion/kernel/evaluate.h"

static int width_of(const FbNode *fold) {
    return fold ? fold->results.count : 1;
}

void fb_add_factor(FbKernelBuilder *k, FbMonoid *product, const FbPart *part) {
    const FbNode *fold = part ? part->vertex->node : NULL;
    FB_PUSH(k->b->function->arena, product->folds, fold);
    for (int i = 0; i < width_of(fold); i++)
        fb_extend(k, &product->neutral,
                  fb_just(k, fold ? fb_import(k, fb_operand(fold, i)) : fb_int(k->b, 0)));
    product->keeps_order |= fold && fb_keeps_order(fold);
}

FbMonoid fb_monoid_of(FbKernelBuilder *k, const FbPart *part) {
    FbMonoid monoid = {0};
    fb_add_factor(k, &monoid, part);
    return monoid;
}

FbMonoid fb_repeat_monoid(FbKernelBuilder *k, const FbMonoid *monoid, int count) {
    FbMonoid product = {.keeps_order = monoid->keeps_order};
    for (int copy = 0; copy < count; copy++) {
        for (int i = 0; i < monoid->folds.count; i++)
            FB_PUSH(k->b->function->arena, product.folds, monoid->folds.at[i]);
        fb_extend(k, &product.neutral, monoid->neutral);
    }
    return product;
}

static bool sums_within_i32(const FbNode *fold, int64_t count) {
    if (!fold || fold->fold.reduction != FB_REDUCE_SUM || fold->results.at[0]->type != FB_I64)
        return false;
    const FbValue *element = fold->regions[0]->yields.at[0];
    return element->least >= INT32_MIN / MAX(count, 1) && element->greatest <= INT32_MAX / MAX(count, 1);
}

FbMonoid fb_narrow_monoid(FbKernelBuilder *k, const FbMonoid *monoid, int64_t most_elements) {
    FbMonoid narrow = *monoid;
    narrow.neutral = fb_values(k->b, monoid->neutral.at, monoid->neutral.count);
    for (int i = 0, first = 0; i < monoid->folds.count; first += width_of(monoid->folds.at[i++]))
        if (sums_within_i32(monoid->folds.at[i], most_elements))
            narrow.neutral.at[first] = fb_int(k->b, 0);
    return narrow;
}

FbMonoid fb_factor(const FbMonoid *product, int index) {
    const FbNode *fold = product->folds.at[index];
    int first = 0;
    for (int i = 0; i < index; i++)
        first += width_of(product->folds.at[i]);
    return (FbMonoid){{product->folds.at + index, 1, 0},
                      fb_stretch_of(product->neutral, first, width_of(fold)),
                      fold && fb_keeps_order(fold),
                      first};
}

static FbValues combine_one(FbKernelBuilder *k, const FbNode *fold, FbValues left, FbValues right) {
    FbReduction reduction = fold ? fold->fold.reduction : FB_REDUCE_SUM;
    if (reduction == FB_REDUCE_SUM)
        return fb_just(k, fb_binary(k->b, left.at[0], FB_ADD, right.at[0]));
    /* The block compares and picks, which a GPU does in one instruction. */
    if (!fb_reduces_by_block(reduction) && k->schedule->target->has_shuffles && fb_is_float(left.at[0]->type))
        return fb_just(
            k, fb_binary(k->b, left.at[0], reduction == FB_REDUCE_MIN ? FB_MIN : FB_MAX, right.at[0]));
    return fb_evaluate_combiner(k, fold, left, right);
}

FbValues fb_combine(FbKernelBuilder *k, const FbMonoid *monoid, FbValues left, FbValues right) {
    FbValues combined = {0};
    for (int i = 0; i < monoid->folds.count; i++) {
        int first = combined.count, width = width_of(monoid->folds.at[i]);
        fb_extend(k, &combined,
                  combine_one(k, monoid->folds.at[i], fb_stretch_of(left, first, width),
                              fb_stretch_of(right, first, width)));
    }
    return combined;
}

/* The block of a float's min or max skips a NaN only on its right. */
static bool must_start_from_neutral(const FbKernelBuilder *k, const FbMonoid *monoid) {
    for (int i = 0; !k->schedule->target->has_shuffles && i < monoid->folds.count; i++) {
        const FbNode *fold = monoid->folds.at[i];
        if (fold && (fold->fold.reduction == FB_REDUCE_MIN || fold->fold.reduction == FB_REDUCE_MAX) &&
            fb_is_float(fold->results.at[0]->type))
            return true;
    }
    return false;
}

void fb_accumulate(FbKernelBuilder *k, const FbMonoid *monoid, FbValues *total, FbValues element) {
    if (!total->count && must_start_from_neutral(k, monoid))
        *total = monoid->neutral;
    *total = total->count ? fb_combine(k, monoid, *total, element) : element;
}

/* ---- Long runs ---- */

static bool rounds(const FbMonoid *monoid) {
    FB_EACH (FbValue, neutral, monoid->neutral)
        if (fb_is_float(neutral->type))
            return true;
    return false;
}

/* A scan's totals come from folds that keep their order, and every later element inherits their errors. */
int fb_accurate_run(const FbMonoid *monoid) {
    return monoid->keeps_order && rounds(monoid) ? FB_SCAN_RUN : FB_ACCURATE_RUN;
}

FbValues fb_cascade_start(FbKernelBuilder *k, const FbMonoid *monoid, int64_t most_terms) {
    FbValues cascade = fb_values(k->b, monoid->neutral.at, monoid->neutral.count);
    for (; most_terms > FB_SCAN_RUN && rounds(monoid); most_terms /= FB_SCAN_RUN)
        fb_extend(k, &cascade, monoid->neutral);
    return cascade;
}

FbValues fb_cascade_add(FbKernelBuilder *k, const FbMonoid *monoid, FbValues cascade, FbValues term,
                        FbValue *index) {
    int width = term.count;
    FbValues next = {0}, total = fb_combine(k, monoid, fb_stretch_of(cascade, 0, width), term);
    int64_t room = FB_SCAN_RUN;
    for (int first = width; first < cascade.count; first += width, room *= FB_SCAN_RUN) {
        FbValue *is_full = fb_with(k->b, fb_with(k->b, index, FB_AND, room - 1), FB_EQ, room - 1);
        FbValues above = fb_stretch_of(cascade, first, width);
        fb_extend(k, &next, fb_where_all(k, is_full, monoid->neutral, total));
        total = fb_where_all(k, is_full, fb_combine(k, monoid, above, total), above);
    }
    fb_extend(k, &next, total);
    return next;
}

FbValues fb_cascade_total(FbKernelBuilder *k, const FbMonoid *monoid, FbValues cascade) {
    int width = monoid->neutral.count;
    FbValues total = fb_stretch_of(cascade, 0, width);
    for (int first = width; first < cascade.count; first += width)
        total = fb_combine(k, monoid, fb_stretch_of(cascade, first, width), total);
    return total;
}

static FbValues fold_in_runs(FbKernelBuilder *k, const FbSerialFold *fold, FbValue *begin, FbValue *length,
                             int64_t step) {
    FbBuilder *b = k->b;
    FbNode *loop = fb_loop(b, fb_int(b, 0), length, step, fold->monoid->neutral);
    FbValues params = loop->regions[0]->params;
    FbValue *index = fb_binary(b, begin, FB_ADD, params.at[0]);
    loop->loop.unroll = step == 1 ? fold->unroll : 1;
    FbValues next = step == 1
                        ? fold->element(k, index, fold->data)
                        : fold_in_runs(k, fold, index,
                                       fb_with(b, fb_binary(b, length, FB_SUB, params.at[0]), FB_MIN, step),
                                       step / fb_accurate_run(fold->monoid));
    return fb_end_loop(b, fb_bool(b, true),
                       fb_combine(k, fold->monoid, fb_stretch_of(params, 1, next.count), next));
}

FbValues fb_fold_serially(FbKernelBuilder *k, const FbSerialFold *fold, FbValue *begin, FbValue *length) {
    if (length->greatest < 1)
        return fold->monoid->neutral;
    if (length->greatest == 1) {
        FbBranch branch = fb_if(k->b, fb_with(k->b, length, FB_GT, 0));
        /* No counter ties the element's reads to this branch, and outside it their index may be wrong. */
        FbRegion *outside_loop = g_steal_pointer(&k->outside_loop);
        FbValues only =
            fb_combine(k, fold->monoid, fold->monoid->neutral, fold->element(k, begin, fold->data));
        k->outside_loop = outside_loop;
        return fb_merge(k->b, &branch, only, fold->monoid->neutral);
    }
    /* In runs if it may be long, so that a sum's rounding errors stay small. */
    int64_t run = fb_accurate_run(fold->monoid), step = 1;
    while (fold->monoid->folds.count && length->greatest > step * run && step < FB_ACCURATE_RUN)
        step *= run;
    return fold_in_runs(k, fold, begin, length, step);
}
