/* Finds the few least records of each row without sorting it. A work-group keeps its best so far in sorted
 * runs, and takes the row a chunk at a time: it sorts the chunk into like runs, and keeps the lesser half of
 * each pair. If rows are few, a first launch does that for segments of them, and a second for what those have
 * kept. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/folds.h"
#include "fusion/kernel/network.h"
#include "fusion/kernel/places.h"
#include "fusion/kernel/records.h"
#include "fusion/schedule/sorts.h"

typedef struct {
    FbValues best, fresh; /* Tiles. */
    FbValues losers;      /* If there are heats: a tile for the whole row, less its winners. */
    FbValue *slots;
    const FbRecords *source;
    FbPatch segment;
} Search;

static void take_in_fresh(FbKernelBuilder *k, const Search *search) {
    int run = fb_kept_run(k->schedule);
    fb_sort_runs(k, search->fresh, 1, run, search->slots);
    fb_keep_least(k, search->best, search->fresh, run, search->slots);
}

static void take_every_chunk(FbKernelBuilder *k, const Search *search) {
    FbBuilder *b = k->b;
    FbPatch chunk = search->segment;
    FbValue *offset = fb_for(b, fb_int(b, 0), chunk.length, k->schedule->chunk);
    chunk.begin = fb_exact(b, chunk.begin, FB_ADD, offset);
    chunk.length = fb_chunk_length(k, chunk.length, offset, k->schedule->chunk);
    if (!fb_is_number(chunk.length, k->schedule->chunk) || !fb_is_number(chunk.row_count, k->schedule->rows))
        fb_pad_tile(k, search->fresh, search->slots);
    fb_fill_tile(k, search->fresh, search->source, &chunk);
    take_in_fresh(k, search);
    fb_end_for(b);
}

typedef struct {
    FbValue *left;   /* The segment's records that have not been read, or less than none. */
    FbValue *filled; /* The fresh tile's. Some may lie past its end. */
} Progress;

static Progress enter_search(FbKernelBuilder *k, Progress from) {
    FbValue *zero = fb_int(k->b, 0);
    FbValues carried = fb_values(k->b, (FbValue *[]){from.left, from.filled}, 2);
    FbValues params = fb_loop(k->b, zero, zero, 0, carried)->regions[0]->params;
    return (Progress){params.at[1], params.at[2]};
}

static Progress leave_search(FbKernelBuilder *k, FbValue *go_on, Progress next) {
    FbValues last = fb_end_loop(k->b, go_on, fb_values(k->b, (FbValue *[]){next.left, next.filled}, 2));
    return (Progress){last.at[0], last.at[1]};
}

/* The records at the same place in each chunk run a heat, and the winners fill the fresh tile. They set a bar
 * that few losers pass. The losers' first chunk is padding, and the search starts in its last vector. */
static Progress run_heats(FbKernelBuilder *k, const Search *search) {
    FbBuilder *b = k->b;
    const FbPatch *segment = &search->segment;
    int chunk = k->schedule->chunk;
    fb_pad_tile(k, search->fresh, search->slots);
    FbValue *end = fb_with(b, segment->length, FB_MAX, chunk),
            *offset = fb_for(b, fb_int(b, 0), end, k->lanes);
    FbValues runner = fb_read_records(k, search->source, segment->row, offset,
                                      fb_binary(b, segment->length, FB_SUB, offset));
    FbValue *heat = fb_exact(b, fb_with(b, offset, FB_AND, chunk - 1), FB_ADD, fb_lane(k));
    FbValues leader = fb_reload_all(k, search->fresh, heat);
    fb_store_all(k, search->fresh, heat, fb_lesser_record(k, runner, leader));
    fb_store_all(k, search->losers, fb_exact(b, offset, FB_ADD, fb_lane(k)),
                 fb_greater_record(k, runner, leader));
    fb_end_for(b);
    return (Progress){fb_with(b, end, FB_SUB, chunk - k->lanes), search->slots};
}

/* Past the segment's end, it is padding. */
static FbValues next_vector(FbKernelBuilder *k, const Search *search, FbValue *left) {
    FbBuilder *b = k->b;
    const FbPatch *segment = &search->segment;
    if (!search->losers.count) {
        FbValue *end = fb_binary(b, segment->begin, FB_ADD, segment->length);
        return fb_read_records(k, search->source, segment->row, fb_binary(b, end, FB_SUB, left), left);
    }
    FbValue *offset = fb_binary(b, fb_with(b, segment->length, FB_MAX, k->schedule->chunk), FB_SUB, left);
    offset = fb_where(b, fb_with(b, left, FB_GT, 0), offset, fb_int(b, 0));
    return fb_reload_all(k, search->losers, fb_exact(b, offset, FB_ADD, fb_lane(k)));
}

/* Adds the records before `bar` to the fresh tile, until that is full or the segment ends. */
static Progress sift(FbKernelBuilder *k, const Search *search, FbValues bar, Progress from) {
    FbBuilder *b = k->b;
    Progress now = enter_search(k, from);
    FbValues vector = next_vector(k, search, now.left);
    FbValue *passes = fb_precedes(k, vector, bar);
    FbBranch branch = fb_if(b, fb_skips_vectors(k->schedule) ? fb_with(b, fb_votes(k, passes), FB_GT, 0)
                                                             : fb_bool(b, true));
    FbValue *filled = fb_pack(k, search->fresh, now.filled, passes, vector);
    Progress next = {.filled = fb_merge(b, &branch, fb_just(k, filled), fb_just(k, now.filled)).at[0]};
    next.left = fb_with(b, now.left, FB_SUB, k->lanes);
    FbValue *has_room = fb_binary(b, next.filled, FB_LT, search->slots);
    return leave_search(k, fb_binary(b, has_room, FB_AND, fb_with(b, next.left, FB_GT, 0)), next);
}

/* The last record that would be kept so far is the bar that others must pass. What overflows the fresh tile
 * starts the next. */
static void take_promising_records(FbKernelBuilder *k, const Search *search) {
    FbBuilder *b = k->b;
    FbValue *last = fb_with(b, fb_import(k, fb_sorted_length(k->layout)), FB_SUB, 1);
    Progress now = enter_search(k, search->losers.count ? run_heats(k, search)
                                                        : (Progress){search->segment.length, fb_int(b, 0)});
    now = sift(k, search, fb_reload_all(k, search->best, fb_with(b, last, FB_MAX, 0)), now);
    FbValue *slot = fb_exact(b, fb_for(b, now.filled, search->slots, k->lanes), FB_ADD, fb_lane(k));
    fb_store_all(k, search->fresh, slot, fb_padding(k));
    fb_end_for(b);
    take_in_fresh(k, search);
    fb_store_all(k, search->fresh, fb_lane(k),
                 fb_reload_all(k, search->fresh, fb_exact(b, search->slots, FB_ADD, fb_lane(k))));
    now.filled = fb_with(b, fb_binary(b, now.filled, FB_SUB, search->slots), FB_MAX, 0);
    leave_search(k, fb_with(b, fb_binary(b, now.left, FB_MAX, now.filled), FB_GT, 0), now);
}

/* A launch. With the host's count of `segments`, it gives what each of them keeps, one after another; and
 * without, the group's results. */
static FbRecords keep_least(FbGenerator *generator, const FbKernelSchedule *s, const FbRecords *source,
                            FbValue *segments, double share) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder, *host = generator->host;
    FbValue *parts = segments ? segments : fb_int(host, 1), *kept = fb_sorted_length(s->layout);
    FbValue *part = fb_start_sorting(k, generator, s, parts);
    FbRecords results = segments ? fb_add_temporary_records(k, fb_binary(host, parts, FB_MUL, kept))
                                 : fb_add_sorted_records(k);
    int slots = s->rows * s->chunk;
    Search search = {.best = fb_new_tile(k, slots), .slots = fb_int(b, slots), .source = source};
    search.fresh = fb_new_tile(k, slots + (fb_sifts(s) ? k->lanes : 0));
    if (fb_slots_for_losers(s))
        search.losers = fb_new_tile(k, fb_slots_for_losers(s));
    FbPatch *segment = &search.segment;
    *segment = fb_enter_tiles(k, parts);
    FbValue *length = fb_import(k, fb_segment_length(host, source->length, parts, s->chunk));
    segment->begin = fb_binary(b, part, FB_MUL, length);
    segment->length =
        fb_binary(b, length, FB_MIN, fb_binary(b, fb_import(k, source->length), FB_SUB, segment->begin));

    fb_pad_tile(k, search.best, search.slots);
    (fb_sifts(s) ? take_promising_records : take_every_chunk)(k, &search);
    fb_sort_runs(k, search.best, fb_kept_run(s), s->chunk, search.slots);
    segment->length = fb_import(k, kept);
    segment->begin = fb_binary(b, part, FB_MUL, segment->length);
    fb_drain_tile(k, search.best, &results, segment);
    fb_leave_tiles(k);
    fb_kernel_finish(k, "top_k", share);
    return results;
}

void fb_generate_top_k(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbBuilder *host = generator->host;
    FbRecords source = fb_unsorted_records(schedule->layout);
    if (schedule->segments > 1) {
        /* Fewer where a run finds the rows short, so that they never keep more than a row has. */
        FbValue *most = fb_with(host, fb_with(host, source.length, FB_DIV, schedule->chunk), FB_MAX, 1);
        source =
            keep_least(generator, schedule, &source, fb_with(host, most, FB_MIN, schedule->segments), 0.9);
    }
    keep_least(generator, schedule, &source, NULL, schedule->segments > 1 ? 0.1 : 1);
}
