/* Scatters on a CPU. Updates are computed a vector at a time into a batch, and then applied one by one.
 *
 * In `bins`, each work-group takes some of the updates into a private copy of the target, and the copies are
 * then combined. In `scatter`, each owns some slots or columns, and picks its own from all the updates. */
#include "fusion/forms/forms.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/kernel/scatters.h"
#include "fusion/kernel/walk.h"
#include "fusion/schedule/scatters.h"

enum { JOINED_ELEMENTS = 4096 }; /* By one work-group. */

typedef struct {
    FbScatterSizes sizes;
    FbValues target;                      /* The arrays that the updates go into, */
    FbValue *origin;                      /* from this position on. */
    FbValue *first_column, *column_count; /* This work-group's. */
    FbValue *owner;                       /* Its number among the owners of slots; NULL if it has them all. */
    FbValue *no_slot;                     /* Stands for the slot of an update that is not to be applied. */
    bool has_spare_slot;                  /* Applying it there does no harm, which saves a branch. */

    /* The batch. Its entries count from the update `first`. */
    FbValue *first, *slots;
    FbValues values;  /* A row's are not listed, but computed as it is applied. */
    FbValue *list;    /* Some of the entries. */
    FbValue *table;   /* If set, finds the entries that share a slot; see find_first. */
    FbValue *reaches; /* If set, the greatest total that each value may be added to at once. */
    FbValue *links;   /* If set, from each entry to another of the same slot, or -1. */
} Batch;

/* ---- Stretches of memory ---- */

typedef struct {
    void (*visit)(FbKernelBuilder *k, FbValue *position, void *data);
    void *data;
} Stretch;

static void visit_active(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active,
                         void *data) {
    (void)offset;
    const Stretch *stretch = data;
    FbBranch branch = fb_if(k->b, active);
    stretch->visit(k, at->index[0], stretch->data);
    fb_end_if(k->b, &branch);
}

static void each_position(FbKernelBuilder *k, FbValue *begin, FbValue *length, Stretch stretch) {
    fb_walk(k, &(FbSpan){.begin = begin, .length = length, .is_plain = true}, visit_active, &stretch);
}

typedef struct {
    FbValues arrays, numbers;
    bool bypasses_cache;
} Fill;

static void fill(FbKernelBuilder *k, FbValue *position, void *data) {
    const Fill *with = data;
    for (int i = 0; i < with->arrays.count; i++)
        fb_store(k, with->arrays.at[i], position, &with->numbers.at[i], 1)->transfer.bypasses_cache =
            with->bypasses_cache;
}

/* ---- Batches ---- */

static Batch start_batches(FbKernelBuilder *k, FbScatterSizes sizes) {
    const FbNode *node = k->layout->scatter.part->vertex->node;
    FbValues yields = node->regions[0]->yields;
    int first_value = node->kind == FB_NODE_SCATTER;
    Batch batch = {sizes,
                   .origin = fb_int(k->b, 0),
                   .first_column = fb_int(k->b, 0),
                   .column_count = fb_import(k, sizes.width),
                   .no_slot = fb_int(k->b, -1),
                   .slots = fb_scratch(k, FB_I32, k->schedule->depth),
                   .list = fb_scratch(k, FB_I32, k->schedule->depth)};
    if (!fb_scatters_rows(k->layout))
        batch.values = fb_scratch_like(k, fb_stretch_of(yields, first_value, yields.count - first_value),
                                       k->schedule->depth);
    return batch;
}

static void list_update(FbKernelBuilder *k, FbValue *entry, void *data) {
    FbBuilder *b = k->b;
    const Batch *batch = data;
    FbPosition at = fb_place_update(k, fb_exact(b, batch->first, FB_ADD, entry), fb_int(b, 0));
    FbUpdate update = fb_evaluate_update(k, &at);
    FbValue *is_own = fb_with(b, update.slot, FB_GE, 0);
    if (batch->owner) {
        FbValue *band = fb_with(b, fb_convert(b, update.slot, FB_U32), FB_DIV, k->schedule->chunk_rows);
        FbValue *owner = fb_convert(b, fb_with(b, band, FB_REM, k->schedule->segments), FB_I32);
        is_own = fb_binary(b, is_own, FB_AND, fb_binary(b, owner, FB_EQ, batch->owner));
    }
    fb_store(k, batch->slots, entry, (FbValue *[]){fb_where(b, is_own, update.slot, batch->no_slot)}, 1);
    fb_store_all(k, batch->values, entry, update.values);
    if (batch->reaches) {
        FbValue *reach = fb_with(b, fb_unary(b, FB_ABS, update.values.at[0]), FB_MUL, FB_ACCURATE_RUN);
        reach = fb_where(b, fb_with(b, reach, FB_GT, 0), reach,
                         fb_constant(b, reach->type, fb_number_greatest(reach->type)));
        fb_store(k, batch->reaches, entry, &reach, 1);
    }
}

/* Enters the loop over the batches of `count` updates from `begin`, and gives the length of each. */
static FbValue *enter_batches(FbKernelBuilder *k, Batch *batch, FbValue *begin, FbValue *count) {
    FbValue *zero = fb_int(k->b, 0), *offset = fb_for(k->b, zero, count, k->schedule->depth);
    FbValue *length = fb_chunk_length(k, count, offset, k->schedule->depth);
    batch->first = fb_exact(k->b, begin, FB_ADD, offset);
    each_position(k, zero, length, (Stretch){list_update, batch});
    return length;
}

/* ---- Passes over a batch's entries ---- */

typedef struct {
    const Batch *batch;
    FbValue *number, *slot;
    FbValues values;
    FbValue *can_apply; /* It has a slot, if only the spare one. */
} Entry;

/* A pass may list entries for the next. A step takes the length of that list, and gives the new length. */
typedef FbValue *Step(FbKernelBuilder *k, const Entry *entry, FbValue *listed);

typedef struct {
    FbValue *count;
    bool are_listed; /* Or else they are the batch's first. */
} Entries;

static FbValue *take_turns(FbKernelBuilder *k, const Batch *batch, Entries entries, FbValue *begin, int turns,
                           Step *step, FbValue *listed) {
    FbBuilder *b = k->b;
    FbValue **loop = fb_loop(b, begin, entries.count, turns, fb_just(k, listed))->regions[0]->params.at;
    /* Memory would be idle while a batch is applied. */
    if (turns > 1 && !entries.are_listed && !fb_scatters_rows(k->layout)) {
        FbPosition at = fb_place_update(k, fb_exact(b, batch->first, FB_ADD, loop[0]), fb_int(b, 0));
        fb_prefetch_along_streams(k, &at, k->schedule->depth);
    }
    Entry own[FB_MOST_SCATTER_TURNS];
    for (int turn = 0; turn < turns; turn++) {
        FbValue *number = fb_exact(b, loop[0], FB_ADD, fb_int(b, turn));
        number = entries.are_listed ? fb_reload(k, batch->list, number) : number;
        FbValue *slot = fb_reload(k, batch->slots, number);
        own[turn] =
            (Entry){batch, number, slot, fb_reload_all(k, batch->values, number),
                    entries.are_listed || batch->has_spare_slot ? fb_bool(b, true)
                                                                : fb_binary(b, slot, FB_NE, batch->no_slot)};
    }
    listed = loop[1];
    for (int turn = 0; turn < turns; turn++)
        listed = step(k, &own[turn], listed);
    return fb_end_loop(b, fb_bool(b, true), fb_just(k, listed)).at[0];
}

/* Several entries are loaded before any is used, since a processor may hold a load back until it knows where
 * all earlier stores go. */
static Entries run_pass(FbKernelBuilder *k, const Batch *batch, Entries entries, int turns, Step *step) {
    FbBuilder *b = k->b;
    FbValue *done = fb_int(b, 0), *listed = done;
    if (turns > 1) {
        done = fb_with(b, fb_with(b, entries.count, FB_DIV, turns), FB_MUL, turns);
        listed = take_turns(k, batch, (Entries){done, entries.are_listed}, fb_int(b, 0), turns, step, listed);
    }
    return (Entries){take_turns(k, batch, entries, done, 1, step, listed), true};
}

/* It is written in any case, so that no branch depends on the data. */
static FbValue *list_if(FbKernelBuilder *k, const Entry *entry, FbValue *listed, FbValue *condition) {
    fb_store(k, entry->batch->list, listed, &entry->number, 1);
    return fb_binary(k->b, listed, FB_ADD, fb_convert(k->b, condition, FB_I32));
}

static FbValue *position_of(FbKernelBuilder *k, const Entry *entry, FbValue *column) {
    const Batch *batch = entry->batch;
    return fb_exact(k->b, batch->origin, FB_ADD, fb_slot_position(k, &batch->sizes, entry->slot, column));
}

/* The slots are fetched meanwhile. An entry without one fetches the first, which saves a branch. */
static FbValue *list_own(FbKernelBuilder *k, const Entry *entry, FbValue *listed) {
    Entry fetched = *entry;
    fetched.slot = fb_with(k->b, entry->slot, FB_MAX, 0);
    FbValue *position = position_of(k, &fetched, entry->batch->first_column);
    for (int i = 0; k->schedule->ahead && i < entry->batch->target.count; i++)
        fb_effect(k, FB_NODE_PREFETCH, (FbValue *[]){entry->batch->target.at[i], position, fb_int(k->b, 0)},
                  3);
    return list_if(k, entry, listed, entry->can_apply);
}

/* ---- Keeping sums of floats accurate ---- */

/* A term that is not much smaller than its slot's total loses no more to rounding than it would in a short
 * sum, so it is added at once. The others are listed. */
static FbValue *add_if_large(FbKernelBuilder *k, const Entry *entry, FbValue *listed) {
    FbBuilder *b = k->b;
    FbValue *target = entry->batch->target.at[0], *term = entry->values.at[0];
    FbBranch has_slot = fb_if(b, entry->can_apply);
    FbValue *position = position_of(k, entry, fb_int(b, 0)), *old = fb_reload(k, target, position);
    FbValue *reach = fb_reload(k, entry->batch->reaches, entry->number);
    FbBranch is_small = fb_if(b, fb_binary(b, fb_unary(b, FB_ABS, old), FB_GT, reach));
    FbValues longer = fb_just(k, list_if(k, entry, listed, fb_bool(b, true))), same = fb_just(k, listed);
    fb_else(b, &is_small);
    fb_store(k, target, position, (FbValue *[]){fb_binary(b, old, FB_ADD, term)}, 1);
    return fb_merge(b, &has_slot, fb_merge(b, &is_small, longer, same), same).at[0];
}

static void start_merging(FbKernelBuilder *k, Batch *batch) {
    FbBuilder *b = k->b;
    batch->table = fb_scratch(k, FB_I32, 1 << FB_SLOT_TABLE_BITS);
    each_position(k, fb_int(b, 0), fb_int(b, 1 << FB_SLOT_TABLE_BITS),
                  (Stretch){fill, &(Fill){fb_just(k, batch->table), fb_just(k, fb_int(b, -1)), false}});
    if (fb_scatters_rows(k->layout))
        batch->links = fb_scratch(k, FB_I32, k->schedule->depth);
    else
        batch->reaches = fb_scratch(k, fb_scatter_starts(k->layout).at[0]->type, k->schedule->depth);
}

/* A hash table holds the first update of each slot. Those of earlier batches count as empty places. Gives the
 * first entry with the same slot, or a negative number if this is that. */
static FbValue *find_first(FbKernelBuilder *k, const Entry *own) {
    FbBuilder *b = k->b;
    const Batch *batch = own->batch;
    FbValue *slot = own->slot, *zero = fb_int(b, 0);
    FbValue *hash = fb_with(b, fb_with(b, fb_convert(b, slot, FB_U32), FB_MUL, 0x9E3779B1), FB_SHR,
                            32 - FB_SLOT_TABLE_BITS);
    FbValue *place = fb_convert(b, hash, FB_I32);
    place = fb_loop(b, zero, zero, 0, fb_values(b, (FbValue *[]){place, zero}, 2))->regions[0]->params.at[1];
    FbValue *held = fb_binary(b, fb_reload(k, batch->table, place), FB_SUB, batch->first);
    FbBranch is_taken = fb_if(b, fb_with(b, held, FB_GE, 0));
    FbValue *collides = fb_binary(b, fb_reload(k, batch->slots, held), FB_NE, slot);
    fb_else(b, &is_taken);
    fb_store(k, batch->table, place, (FbValue *[]){fb_binary(b, batch->first, FB_ADD, own->number)}, 1);
    collides = fb_merge(b, &is_taken, fb_just(k, collides), fb_just(k, fb_bool(b, false))).at[0];
    FbValue *next = fb_with(b, fb_with(b, place, FB_ADD, 1), FB_AND, (1 << FB_SLOT_TABLE_BITS) - 1);
    return fb_end_loop(b, collides, fb_values(b, (FbValue *[]){next, held}, 2)).at[1];
}

/* A slot's terms in one batch are summed first, so that they are not lost one by one beside a large total.
 * Lists one entry for each slot. */
static FbValue *merge_repeat(FbKernelBuilder *k, const Entry *entry, FbValue *listed) {
    FbBuilder *b = k->b;
    const Batch *batch = entry->batch;
    FbValue *first = find_first(k, entry), *is_first = fb_with(b, first, FB_LT, 0);
    FbBranch branch = fb_if(b, is_first);
    if (batch->links)
        fb_store(k, batch->links, entry->number, (FbValue *[]){fb_int(b, -1)}, 1);
    fb_else(b, &branch);
    if (batch->links) {
        fb_store(k, batch->links, entry->number, (FbValue *[]){fb_reload(k, batch->links, first)}, 1);
        fb_store(k, batch->links, first, &entry->number, 1);
    } else {
        fb_store_all(k, batch->values, first,
                     fb_apply_update(k, fb_reload_all(k, batch->values, first), entry->values));
    }
    fb_end_if(b, &branch);
    return list_if(k, entry, listed, is_first);
}

/* ---- Applying a batch ---- */

static FbValues row_values(FbKernelBuilder *k, const Batch *batch, FbValue *number, FbValue *column) {
    return fb_evaluate_values(k, fb_exact(k->b, batch->first, FB_ADD, number), column);
}

static FbValues sum_linked(FbKernelBuilder *k, const Entry *entry, FbValue *column) {
    FbBuilder *b = k->b;
    FbValue *start[] = {entry->number, fb_monoid_of_scatter(k).neutral.at[0]}, *zero = fb_int(b, 0);
    FbValue **carried = fb_loop(b, zero, zero, 0, fb_values(b, start, 2))->regions[0]->params.at + 1;
    FbValue *term = row_values(k, entry->batch, carried[0], column).at[0];
    FbValue *next[] = {fb_reload(k, entry->batch->links, carried[0]), fb_binary(b, carried[1], FB_ADD, term)};
    return fb_stretch_of(fb_end_loop(b, fb_with(b, next[0], FB_GE, 0), fb_values(b, next, 2)), 1, 1);
}

static void apply_column(FbKernelBuilder *k, FbValue *column, void *data) {
    const Entry *entry = data;
    const Batch *batch = entry->batch;
    FbValue *position = position_of(k, entry, column);
    FbValues old = fb_reload_all(k, batch->target, position);
    FbValues values = batch->links                  ? sum_linked(k, entry, column)
                      : fb_scatters_rows(k->layout) ? row_values(k, batch, entry->number, column)
                                                    : entry->values;
    fb_store_all(k, batch->target, position, fb_apply_update(k, old, values));
}

static FbValue *apply(FbKernelBuilder *k, const Entry *entry, FbValue *listed) {
    Entry own = *entry;
    FbBranch has_slot = fb_if(k->b, own.can_apply);
    if (fb_scatters_rows(k->layout))
        each_position(k, own.batch->first_column, own.batch->column_count, (Stretch){apply_column, &own});
    else
        apply_column(k, fb_int(k->b, 0), &own);
    fb_end_if(k->b, &has_slot);
    return listed;
}

/* With `has_gaps`, many of its entries may have no slot. */
static void apply_batch(FbKernelBuilder *k, const Batch *batch, FbValue *length, bool has_gaps) {
    int turns = k->schedule->turns;
    Entries entries = {length, false};
    if (has_gaps || batch->links)
        entries = run_pass(k, batch, entries, FB_MOST_SCATTER_TURNS, list_own);
    if (batch->reaches)
        entries = run_pass(k, batch, entries, turns, add_if_large);
    if (batch->table)
        entries = run_pass(k, batch, entries, 1, merge_repeat);
    run_pass(k, batch, entries, batch->table ? 1 : turns, apply);
}

/* ---- Private bins ---- */

typedef struct {
    FbValues totals, recent; /* The host's. A few floats are summed a batch at a time, in the latter. */
    FbValue *copies, *pitch; /* Likewise. */
    FbValue *position;       /* In the target, while the copies are combined. */
} Bins;

static void pass_on(FbKernelBuilder *k, FbValue *position, void *data) {
    const Bins *bins = data;
    FbValues totals = fb_import_all(k, bins->totals), recent = fb_import_all(k, bins->recent);
    FbValues before = fb_reload_all(k, totals, position);
    fb_store_all(k, totals, position, fb_apply_update(k, before, fb_reload_all(k, recent, position)));
    fb_store_all(k, recent, position, fb_monoid_of_scatter(k).neutral);
}

static FbValues load_copy(FbKernelBuilder *k, FbValue *copy, void *data) {
    const Bins *bins = data;
    FbValue *origin = fb_exact(k->b, copy, FB_MUL, fb_import(k, bins->pitch));
    return fb_load_imported(k, bins->totals, fb_exact(k->b, origin, FB_ADD, bins->position));
}

static void combine_copies(FbKernelBuilder *k, FbValue *position, void *data) {
    Bins *bins = data;
    FbMonoid monoid = fb_monoid_of_scatter(k);
    bins->position = position;
    fb_finish_bin(k, position,
                  fb_fold_serially(k, &(FbSerialFold){&monoid, load_copy, bins, 0}, fb_int(k->b, 0),
                                   fb_import(k, bins->copies)));
}

static void count_into_bins(FbKernelBuilder *k, FbScatterSizes sizes, Bins *bins) {
    FbBuilder *b = k->b;
    FbValues neutral = fb_monoid_of_scatter(k).neutral;
    FbValue *room = fb_binary(k->host, bins->copies, FB_MUL, bins->pitch), *pitch = fb_import(k, bins->pitch);
    bool passes_on = fb_passes_bins_on(k->layout);
    bins->totals = fb_add_temporaries(k, neutral, room);
    bins->recent = passes_on ? fb_add_temporaries(k, neutral, room) : bins->totals;
    Batch batch = start_batches(k, sizes);
    batch.target = fb_import_all(k, bins->recent);
    batch.origin = fb_exact(b, k->work_group, FB_MUL, pitch);
    batch.no_slot = fb_import(k, sizes.slots);
    batch.has_spare_slot = !fb_scatters_rows(k->layout);
    each_position(k, batch.origin, pitch, (Stretch){fill, &(Fill){batch.target, neutral, false}});
    if (passes_on)
        each_position(k, batch.origin, pitch,
                      (Stretch){fill, &(Fill){fb_import_all(k, bins->totals), neutral, false}});
    else if (fb_scatter_rounds(k->layout))
        start_merging(k, &batch);

    FbValue *begin = fb_with(b, k->work_group, FB_MUL, k->schedule->chunk);
    FbValue *length = enter_batches(
        k, &batch, begin, fb_chunk_length(k, fb_import(k, sizes.updates), begin, k->schedule->chunk));
    apply_batch(k, &batch, length, false);
    if (passes_on)
        each_position(k, batch.origin, pitch, (Stretch){pass_on, bins});
    fb_end_for(b);
}

void fb_generate_cpu_bins(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *host = generator->host;
    FbScatterSizes sizes = fb_measure_scatter(host, schedule->layout);
    Bins bins = {.copies = fb_with(host, fb_divide_up(host, sizes.updates, schedule->chunk), FB_MAX, 1),
                 .pitch = fb_divide_up(host, fb_with(host, sizes.count, FB_ADD, 1), FB_BINS_PADDING)};
    bins.pitch = fb_with(host, bins.pitch, FB_MUL, FB_BINS_PADDING);
    fb_kernel_start(k, generator, schedule, bins.copies);
    count_into_bins(k, sizes, &bins);
    bool has_join = !fb_is_number(bins.copies, 1);
    if (has_join) {
        fb_kernel_finish(k, "bins", 1);
        fb_kernel_start(k, generator, schedule, fb_divide_up(host, sizes.count, JOINED_ELEMENTS));
    }
    fb_add_scatter_results(k, &sizes, (FbValues){0});
    FbValue *begin = fb_with(k->b, k->work_group, FB_MUL, JOINED_ELEMENTS),
            *count = fb_import(k, sizes.count);
    each_position(k, begin, has_join ? fb_chunk_length(k, count, begin, JOINED_ELEMENTS) : count,
                  (Stretch){combine_copies, &bins});
    fb_kernel_finish(k, has_join ? "total" : "bins", !has_join);
}

/* ---- Owners ---- */

/* Bands of `chunk_rows` slots go to the owners in turn. */
static void fill_own_slots(FbKernelBuilder *k, const Batch *batch, FbValues numbers) {
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    FbValue *bands = fb_import(k, fb_divide_up(k->host, batch->sizes.slots, s->chunk_rows));
    FbValue *first = fb_with(b, fb_for(b, batch->owner, bands, s->segments), FB_MUL, s->chunk_rows);
    FbValue *rows = fb_chunk_length(k, fb_import(k, batch->sizes.slots), first, s->chunk_rows);
    each_position(k, fb_slot_position(k, &batch->sizes, first, batch->first_column),
                  fb_binary(b, rows, FB_MUL, batch->column_count),
                  (Stretch){fill, &(Fill){batch->target, numbers, s->bypass}});
    fb_end_for(b);
}

static Batch start_owner(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *s) {
    FbBuilder *b = &k->builder, *host = generator->host;
    FbScatterSizes sizes = fb_measure_scatter(host, s->layout);
    FbValue *pieces = s->chunk ? fb_divide_up(host, sizes.width, s->chunk) : fb_int(host, 1);
    fb_kernel_start(k, generator, s, fb_with(host, pieces, FB_MUL, s->segments));
    FbValues starts = fb_scatter_starts(s->layout);
    bool is_filled = !starts.at[0]->is_array;
    Batch batch = start_batches(k, sizes);
    batch.target = fb_import_all(k, fb_add_scatter_results(k, &sizes, is_filled ? (FbValues){0} : starts));
    batch.owner = fb_with(b, k->work_group, FB_REM, s->segments);
    if (s->chunk) {
        batch.first_column = fb_with(b, fb_with(b, k->work_group, FB_DIV, s->segments), FB_MUL, s->chunk);
        batch.column_count = fb_chunk_length(k, batch.column_count, batch.first_column, s->chunk);
    }
    /* After a fault, any slot will do. */
    batch.has_spare_slot = s->segments == 1 && !fb_may_skip_updates(s->layout) && sizes.slots->least > 0 &&
                           !fb_scatters_rows(s->layout);
    batch.no_slot = fb_int(b, batch.has_spare_slot ? 0 : -1);
    if (is_filled)
        fill_own_slots(k, &batch, fb_import_all(k, starts));
    return batch;
}

void fb_generate_cpu_scatter(FbGenerator *generator, const FbKernelSchedule *schedule) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder;
    Batch batch = start_owner(k, generator, schedule);
    if (fb_scatter_rounds(k->layout))
        start_merging(k, &batch);
    FbValue *length = enter_batches(k, &batch, fb_int(b, 0), fb_import(k, batch.sizes.updates));
    apply_batch(k, &batch, length, schedule->segments > 1 || fb_may_skip_updates(k->layout));
    fb_end_for(b);
    fb_kernel_finish(k, "scatter", 1);
}
