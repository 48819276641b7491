/* The network goes over a tile in passes. In each, a CPU's thread or a GPU's warp takes a bundle of vectors
 * into its registers, and does all the stages that stay within it. */
#include "fusion/kernel/network.h"

#include "fusion/kernel/collectives.h"
#include "fusion/kernel/folds.h"
#include "fusion/schedule/sorts.h"

/* ---- Records ---- */

FbValue *fb_precedes(FbKernelBuilder *k, FbValues first, FbValues second) {
    FbBuilder *b = k->b;
    int last = first.count - 1;
    FbValue *precedes = fb_binary(b, first.at[last], FB_LT, second.at[last]);
    for (int i = last - 1; i >= 0; i--) {
        FbValue *wins_tie = fb_binary(b, fb_binary(b, first.at[i], FB_EQ, second.at[i]), FB_AND, precedes);
        precedes = fb_binary(b, fb_binary(b, first.at[i], FB_LT, second.at[i]), FB_OR, wins_tie);
    }
    return precedes;
}

FbValues fb_padding(FbKernelBuilder *k) {
    FbValues record = {0};
    FB_EACH (FbValue, word, k->layout->pivot->vertex->node->results)
        fb_extend(k, &record, fb_just(k, fb_constant(k->b, word->type, fb_number_greatest(word->type))));
    return record;
}

/* That of the lane, or the thread, whose number differs in `bits`. */
static FbValues exchanged(FbKernelBuilder *k, FbValues record, int bits) {
    if (!bits)
        return record;
    return k->schedule->target->is_gpu ? fb_shuffle(k, record, FB_SHUFFLE_XOR, fb_int(k->b, bits))
                                       : fb_move_lanes(k, FB_NODE_SWAP, record, bits);
}

FbValues fb_reverse_lanes(FbKernelBuilder *k, FbValues record) {
    return exchanged(k, record, k->lanes - 1);
}

/* The lesser of the two, or where `takes_greater` the other. A CPU's masks are narrower than 64-bit words,
 * and extremes spare it converting them. */
static FbValues pick(FbKernelBuilder *k, FbValues own, FbValues other, FbValue *takes_greater) {
    FbBuilder *b = k->b;
    if (own.count == 1 && (own.at[0]->type == FB_I32 || !k->schedule->target->is_gpu)) {
        FbValue *least = fb_binary(b, own.at[0], FB_MIN, other.at[0]);
        return fb_just(k, fb_where(b, takes_greater, fb_binary(b, own.at[0], FB_MAX, other.at[0]), least));
    }
    FbValue *is_less = fb_precedes(k, other, own);
    if (fb_is_constant(takes_greater))
        return takes_greater->number.i ? fb_where_all(k, is_less, own, other)
                                       : fb_where_all(k, is_less, other, own);
    return fb_where_all(k, fb_binary(b, is_less, FB_XOR, takes_greater), other, own);
}

FbValues fb_lesser_record(FbKernelBuilder *k, FbValues first, FbValues second) {
    return pick(k, first, second, fb_bool(k->b, false));
}

FbValues fb_greater_record(FbKernelBuilder *k, FbValues first, FbValues second) {
    return pick(k, first, second, fb_bool(k->b, true));
}

/* ---- Stages within a bundle ---- */

static FbValue *network_lane(FbKernelBuilder *k) {
    return k->schedule->target->is_gpu ? fb_with(k->b, k->thread, FB_REM, fb_network_width(k->schedule))
                                       : fb_lane(k);
}

/* Compares each record with the one `distance` away, or if `mirrors` with its mirror image in a run of twice
 * that. A vector that is mirrored stays so: later stages pair it only with others that are, and a bitonic
 * sequence is one from either end. */
static void run_stage(FbKernelBuilder *k, FbValues *vectors, int distance, bool mirrors) {
    FbBuilder *b = k->b;
    int width = fb_network_width(k->schedule), partner_bits = mirrors ? 2 * distance - 1 : distance;
    for (int turn = 0; turn < k->schedule->turns; turn++) {
        int partner = turn ^ partner_bits / width;
        if (partner < turn)
            continue;
        FbValues own = vectors[turn], other = exchanged(k, vectors[partner], partner_bits % width);
        if (partner == turn) {
            vectors[turn] =
                pick(k, own, other, fb_with(b, fb_with(b, network_lane(k), FB_AND, distance), FB_NE, 0));
            continue;
        }
        vectors[turn] = pick(k, own, other, fb_bool(b, false));
        vectors[partner] = pick(k, own, other, fb_bool(b, true));
    }
}

/* The stages that halve runs of length `run`, until they are of length `last`. */
static void halve_runs(FbKernelBuilder *k, FbValues *vectors, int run, int last, bool mirrors_first) {
    for (int distance = run / 2; distance >= last; distance /= 2)
        run_stage(k, vectors, distance, mirrors_first && distance == run / 2);
}

/* ---- Passes over a tile ---- */

static int bits_of(int power) {
    return g_bit_nth_lsf((gulong)power, -1);
}

typedef struct {
    FbValues *vectors;
    FbValue **slots;
} Bundle;

/* Enters a loop over the stretches of `size` slots, which the warps take in turn. Gives the first slot. */
static FbValue *each_stretch(FbKernelBuilder *k, int size, FbValue *live) {
    const FbKernelSchedule *s = k->schedule;
    int threads = s->target->is_gpu ? fb_network_width(s) : 1;
    FbValue *first = fb_with(k->b, fb_with(k->b, k->thread, FB_DIV, threads), FB_MUL, size);
    return fb_for(k->b, first, live, (int64_t)s->threads / threads * size);
}

static void end_pass(FbKernelBuilder *k) {
    fb_end_for(k->b);
    fb_barrier(k);
}

/* Vectors that lie `stride` apart. The first half starts at `first`, and the second as if at `second`. */
static Bundle load_bundle(FbKernelBuilder *k, FbValues tile, FbValue *first, FbValue *second,
                          FbValue *stride) {
    FbBuilder *b = k->b;
    int turns = k->schedule->turns;
    Bundle bundle = {FB_KERNEL_NEW(k, FbValues, turns), FB_KERNEL_NEW(k, FbValue *, turns)};
    for (int turn = 0; turn < turns; turn++) {
        FbValue *start = fb_exact(b, turn < turns / 2 ? first : second, FB_ADD, network_lane(k));
        bundle.slots[turn] = fb_exact(b, start, FB_ADD, fb_with(b, stride, FB_MUL, turn));
        bundle.vectors[turn] = fb_reload_all(k, tile, bundle.slots[turn]);
    }
    return bundle;
}

static Bundle begin_close_pass(FbKernelBuilder *k, FbValues tile, FbValue *live) {
    FbValue *first = each_stretch(k, fb_bundle_size(k->schedule), live);
    return load_bundle(k, tile, first, first, fb_int(k->b, fb_network_width(k->schedule)));
}

static void end_bundle_pass(FbKernelBuilder *k, FbValues tile, Bundle bundle) {
    for (int turn = 0; turn < k->schedule->turns; turn++)
        fb_store_all(k, tile, bundle.slots[turn], bundle.vectors[turn]);
    end_pass(k);
}

/* The first stages on runs of length `run`, which leave runs that are `turns` times shorter. */
static void spread_pass(FbKernelBuilder *k, FbValues tile, FbValue *run, bool mirrors, FbValue *live) {
    FbBuilder *b = k->b;
    int turns = k->schedule->turns, width = fb_network_width(k->schedule);
    FbValue *stride = fb_with(b, run, FB_SHR, bits_of(turns)), *whole_runs = fb_unary(b, FB_NEG, run);
    FbValue *end = fb_binary(b, fb_binary(b, live, FB_ADD, fb_with(b, run, FB_SUB, 1)), FB_AND, whole_runs);
    FbValue *counter = each_stretch(k, turns * width, end),
            *start = fb_binary(b, counter, FB_AND, whole_runs);
    FbValue *offset = fb_binary(b, fb_with(b, counter, FB_DIV, turns), FB_AND, fb_with(b, stride, FB_SUB, 1));
    FbValue *image = mirrors ? fb_binary(b, fb_with(b, stride, FB_SUB, width), FB_SUB, offset) : offset;
    FbValue *first = fb_binary(b, start, FB_ADD, offset);
    Bundle bundle = load_bundle(k, tile, first, fb_binary(b, start, FB_ADD, image), stride);
    halve_runs(k, bundle.vectors, turns * width, width, mirrors);
    end_bundle_pass(k, tile, bundle);
}

/* Sorts runs whose length is 2 to the power of `bits`, and at most `longest`. The last pass may do some
 * stages again, which changes nothing. */
static void sort_bitonic(FbKernelBuilder *k, FbValues tile, FbValue *bits, int longest, FbValue *live) {
    FbBuilder *b = k->b;
    int size = fb_bundle_size(k->schedule);
    if (longest > size) {
        FbValue *done =
            fb_for(b, fb_int(b, 0), fb_with(b, bits, FB_SUB, bits_of(size)), bits_of(k->schedule->turns));
        spread_pass(k, tile, fb_binary(b, fb_int(b, 1), FB_SHL, fb_binary(b, bits, FB_SUB, done)), false,
                    live);
        fb_end_for(b);
    }
    Bundle bundle = begin_close_pass(k, tile, live);
    halve_runs(k, bundle.vectors, MIN(longest, size), 1, false);
    end_bundle_pass(k, tile, bundle);
}

FbValue *fb_bits_to_cover(FbBuilder *b, FbValue *count) {
    FbValue *last = fb_with(b, fb_with(b, count, FB_SUB, 1), FB_MAX, 0);
    return fb_binary(b, fb_int(b, 32), FB_SUB, fb_unary(b, FB_CLZ, last));
}

FbValues fb_new_tile(FbKernelBuilder *k, int slots) {
    return fb_scratch_like(k, fb_padding(k), slots);
}

void fb_pad_tile(FbKernelBuilder *k, FbValues tile, FbValue *live) {
    FbBuilder *b = k->b;
    FbValue *covering = fb_binary(b, fb_int(b, 1), FB_SHL, fb_bits_to_cover(b, live));
    FbValue *first = each_stretch(k, fb_network_width(k->schedule),
                                  fb_with(b, covering, FB_MAX, fb_bundle_size(k->schedule)));
    fb_store_all(k, tile, fb_exact(b, first, FB_ADD, network_lane(k)), fb_padding(k));
    end_pass(k);
}

void fb_sort_runs(FbKernelBuilder *k, FbValues tile, int from, int to, FbValue *live) {
    FbBuilder *b = k->b;
    int size = fb_bundle_size(k->schedule), turns = k->schedule->turns;
    if (from < MIN(to, size)) {
        Bundle bundle = begin_close_pass(k, tile, live);
        for (int run = 2 * from; run <= MIN(to, size); run *= 2)
            halve_runs(k, bundle.vectors, run, 1, true);
        end_bundle_pass(k, tile, bundle);
    }
    if (to <= MAX(from, size))
        return;
    FbValue *last = fb_with(b, fb_bits_to_cover(b, live), FB_MIN, bits_of(to));
    FbValue *bits = fb_for(b, fb_int(b, bits_of(MAX(from, size)) + 1), fb_with(b, last, FB_ADD, 1), 1);
    spread_pass(k, tile, fb_binary(b, fb_int(b, 1), FB_SHL, bits), true, live);
    sort_bitonic(k, tile, fb_with(b, bits, FB_SUB, bits_of(turns)), to / turns, live);
    fb_end_for(b);
}

void fb_sort_bitonic_runs(FbKernelBuilder *k, FbValues tile, int run, FbValue *live) {
    if (run > 1)
        sort_bitonic(k, tile, fb_int(k->b, bits_of(run)), run, live);
}

void fb_keep_least(FbKernelBuilder *k, FbValues best, FbValues other, int run, FbValue *live) {
    FbBuilder *b = k->b;
    int width = fb_network_width(k->schedule);
    FbValue *first = each_stretch(k, width, live), *slot = fb_exact(b, first, FB_ADD, network_lane(k));
    FbValue *image = fb_exact(b, fb_with(b, first, FB_XOR, MAX(run - width, 0)), FB_ADD, network_lane(k));
    FbValues mirrored = exchanged(k, fb_reload_all(k, other, image), MIN(run, width) - 1);
    fb_store_all(k, best, slot, fb_lesser_record(k, fb_reload_all(k, best, slot), mirrored));
    end_pass(k);
    fb_sort_bitonic_runs(k, best, run, live);
}
