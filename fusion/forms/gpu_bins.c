/* Sums, minima and maxima scattered on a GPU, straight from the updates. Integers take atomics, since their
 * order changes no bit: in `bins` on a work-group's copy of the target, and in `atomics` on the target
 * itself. For other types, `bins` has a copy for each thread. */
#include "fusion/forms/gpu_scatter.h"
#include "fusion/kernel/collectives.h"
#include "fusion/kernel/loads.h"
#include "fusion/schedule/scatters.h"

enum { JOIN_UNROLL = 4 };

static void combine_atomically(FbKernelBuilder *k, FbValue *array, FbValue *position, FbValue *value) {
    FbBranch has_slot = fb_if(k->b, fb_with(k->b, position, FB_GE, 0));
    fb_effect(k, FB_NODE_ATOMIC, (FbValue *[]){array, position, value}, 3)->fold =
        k->layout->scatter.part->vertex->node->fold;
    fb_end_if(k->b, &has_slot);
}

/* A thread's copy is a column, so that no two threads share a bank. Its first row takes what is skipped. */
static FbValue *private_position(FbKernelBuilder *k, FbValue *position, FbValue *thread) {
    FbValue *row = fb_with(k->b, fb_with(k->b, position, FB_ADD, 1), FB_MUL, k->schedule->threads);
    return fb_binary(k->b, row, FB_ADD, thread);
}

static void combine_privately(FbKernelBuilder *k, FbValue *array, FbValue *position, FbValue *value) {
    position = private_position(k, position, k->thread);
    fb_store(k, array, position,
             fb_apply_update(k, fb_just(k, fb_reload(k, array, position)), fb_just(k, value)).at, 1);
}

static FbValue *count_elements(FbBuilder *host, const FbScatterSizes *sizes) {
    return fb_binary(host, sizes->updates, FB_MUL, sizes->width);
}

/* Takes the work-group's chunk into `array`. Threads past its end compute its last element and skip it, so
 * that all loads of a step can start together. */
static void take_chunk(FbKernelBuilder *k, const FbScatterSizes *sizes, FbValue *array) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbValue *begin = fb_with(b, k->work_group, FB_MUL, s->chunk);
    FbValue *length = fb_chunk_length(k, fb_import(k, count_elements(k->host, sizes)), begin, s->chunk);
    FbValue *width = fb_with(b, fb_import(k, sizes->width), FB_MAX, 1), *last = fb_with(b, length, FB_SUB, 1);
    FbValue *first = fb_for(b, k->thread, length, (int64_t)s->threads * s->turns);
    FbPosition at[FB_MOST_SCATTER_TURNS];
    FbValue *columns[FB_MOST_SCATTER_TURNS], *exists[FB_MOST_SCATTER_TURNS];
    for (int turn = 0; turn < s->turns; turn++) {
        FbValue *offset = fb_with(b, first, FB_ADD, (int64_t)turn * s->threads);
        FbValue *element = fb_exact(b, begin, FB_ADD, turn ? fb_binary(b, offset, FB_MIN, last) : offset);
        exists[turn] = fb_binary(b, offset, FB_LT, length);
        columns[turn] = fb_binary(b, element, FB_REM, width);
        at[turn] = fb_place_update(k, fb_binary(b, element, FB_DIV, width), columns[turn]);
    }
    fb_preload(k, 0, at, s->turns);
    for (int turn = 0; turn < s->turns; turn++) {
        FbUpdate update = fb_evaluate_update(k, &at[turn]);
        FbValue *has_slot = fb_binary(b, exists[turn], FB_AND, fb_with(b, update.slot, FB_GE, 0));
        FbValue *position =
            fb_where(b, has_slot, fb_slot_position(k, sizes, update.slot, columns[turn]), fb_int(b, -1));
        (fb_takes_atomics(k->layout) ? combine_atomically : combine_privately)(k, array, position,
                                                                               update.values.at[0]);
    }
    fb_end_for(b);
}

void fb_generate_atomics(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *host = generator->host;
    FbScatterSizes sizes = fb_measure_scatter(host, schedule->layout);
    FbValues bases = fb_generate_bases(generator, schedule, &sizes);
    fb_kernel_start(k, generator, schedule,
                    fb_divide_up(host, count_elements(host, &sizes), schedule->chunk));
    take_chunk(k, &sizes, fb_import(k, fb_add_scatter_results(k, &sizes, bases).at[0]));
    fb_kernel_finish(k, "atomics", 1);
}

/* ---- Bins ---- */

typedef struct {
    FbValue *array, *position, *pitch;
} Copies;

/* Each thread starts at another copy, and so in another bank. */
static FbValues load_private_copy(FbKernelBuilder *k, FbValue *index, void *data) {
    const Copies *copies = data;
    FbValue *thread = fb_with(k->b, fb_binary(k->b, index, FB_ADD, k->thread), FB_REM, k->schedule->threads);
    return fb_just(k, fb_reload(k, copies->array, private_position(k, copies->position, thread)));
}

static FbValues load_group_copy(FbKernelBuilder *k, FbValue *index, void *data) {
    FbBuilder *b = k->b;
    const Copies *copies = data;
    FbValue *group = fb_binary(b, fb_with(b, index, FB_MUL, k->schedule->team), FB_ADD, k->member);
    return fb_just(
        k, fb_load(k, copies->array,
                   fb_binary(b, fb_binary(b, group, FB_MUL, copies->pitch), FB_ADD, copies->position)));
}

/* A team for each element of the target. */
static void generate_join(FbGenerator *generator, const FbKernelSchedule *s, const FbScatterSizes *sizes,
                          FbValue *partials, FbValue *groups) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder;
    int teams = s->threads / s->team;
    fb_kernel_start(k, generator, s, fb_divide_up(generator->host, sizes->count, teams));
    fb_add_scatter_results(k, sizes, (FbValues){0});
    FbMonoid monoid = fb_monoid_of_scatter(k);
    FbValue *count = fb_import(k, sizes->count),
            *position = fb_binary(b, fb_with(b, k->work_group, FB_MUL, teams), FB_ADD, k->team);
    Copies copies = {fb_import(k, partials), fb_binary(b, position, FB_MIN, fb_with(b, count, FB_SUB, 1)),
                     count};
    FbValue *own = fb_binary(b, fb_with(b, fb_import(k, groups), FB_ADD, s->team - 1), FB_SUB, k->member);
    FbValues total = fb_fold_serially(k, &(FbSerialFold){&monoid, load_group_copy, &copies, JOIN_UNROLL},
                                      fb_int(b, 0), fb_with(b, own, FB_DIV, s->team));
    total = fb_across_threads(k, &monoid, total, s->team, 1);
    FbBranch writes =
        fb_if(b, fb_binary(b, fb_binary(b, position, FB_LT, count), FB_AND, fb_with(b, k->member, FB_EQ, 0)));
    fb_finish_bin(k, position, total);
    fb_end_if(b, &writes);
    fb_kernel_finish(k, "total", 0);
}

void fb_generate_gpu_bins(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder, *host = generator->host;
    FbScatterSizes sizes = fb_measure_scatter(host, schedule->layout);
    FbValue *groups =
        fb_with(host, fb_divide_up(host, count_elements(host, &sizes), schedule->chunk), FB_MAX, 1);
    fb_kernel_start(k, generator, schedule, groups);
    FbMonoid monoid = fb_monoid_of_scatter(k);
    int64_t room = fb_bins_on_chip(k->layout, schedule->threads);
    FbValue *bins = fb_scratch_like(k, monoid.neutral, room).at[0], *count = fb_import(k, sizes.count);
    fb_store(k, bins, fb_for(b, k->thread, fb_int(b, room), schedule->threads), monoid.neutral.at, 1);
    fb_end_for(b);
    fb_barrier(k);
    take_chunk(k, &sizes, bins);
    fb_barrier(k);

    FbValue *position = fb_for(b, k->thread, count, schedule->threads), *partials = NULL;
    FbSerialFold fold = {&monoid, load_private_copy, &(Copies){bins, position, NULL}, JOIN_UNROLL};
    FbValues total = fb_takes_atomics(k->layout)
                         ? fb_just(k, fb_reload(k, bins, position))
                         : fb_fold_serially(k, &fold, fb_int(b, 0), fb_int(b, schedule->threads));
    if (fb_is_number(groups, 1)) {
        fb_add_scatter_results(k, &sizes, (FbValues){0});
        fb_finish_bin(k, position, total);
    } else {
        partials = fb_add_temporary(k, bins->type, fb_binary(host, groups, FB_MUL, sizes.count));
        fb_store(k, fb_import(k, partials),
                 fb_binary(b, fb_binary(b, k->work_group, FB_MUL, count), FB_ADD, position), total.at, 1);
    }
    fb_end_for(b);
    fb_kernel_finish(k, "bins", 1);
    if (partials)
        generate_join(generator, schedule, &sizes, partials, groups);
}
