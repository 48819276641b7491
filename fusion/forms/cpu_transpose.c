/* A sweep on a CPU that reads some arrays across their rows. A work-group turns a tile of each into scratch
 * memory, a square of vectors at a time, and then walks the tile's rows. */
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/folds.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/kernel/products.h"

typedef struct {
    const FbMonoid *totals;
    FbValue *lengths[FB_MAX_RANK];
    FbValues turned; /* A buffer for each turned load. */
    int pitch;
    FbValue *row; /* In hand, within the tile. */
} Tile;

static FbValue *slot_of(FbKernelBuilder *k, const Tile *tile, FbValue *row, FbValue *column) {
    return fb_exact(k->b, fb_exact(k->b, row, FB_MUL, fb_int(k->b, tile->pitch)), FB_ADD, column);
}

static FbPosition place_in_tile(FbKernelBuilder *k, FbValue *row, FbValue *column) {
    FbPosition at = {0};
    for (int axis = 0; axis < k->layout->rank; axis++) {
        FbValue *offset = axis == k->layout->rank - 1              ? column
                          : axis == k->schedule->tiling.cross_axis ? row
                                                                   : fb_int(k->b, 0);
        fb_set_index(
            &at, axis,
            fb_assume(k->b, fb_exact(k->b, k->origin[axis], FB_ADD, offset), k->extents[axis], 0, 0));
    }
    return at;
}

/* Columns past the last are that one again. Meanwhile it asks for those of the next squares. */
static void turn_square(FbKernelBuilder *k, const Tile *tile, int which, FbValue *row, FbValue *column) {
    FbBuilder *b = k->b;
    const FbLoad *load = k->schedule->tiling.turned.at[which];
    int last = k->layout->rank - 1, cross = k->schedule->tiling.cross_axis;
    FbValue *last_column = fb_with(b, tile->lengths[last], FB_SUB, 1),
            *own_row = fb_exact(b, row, FB_ADD, fb_lane(k));
    FbBranch inside =
        fb_if(b, k->extents[cross]->multiple % k->lanes ? fb_binary(b, own_row, FB_LT, tile->lengths[cross])
                                                        : fb_bool(b, true));
    FbValues vectors = {0}, blanks = {0};
    for (int i = 0; i < 2 * k->lanes; i++) {
        FbPosition at =
            place_in_tile(k, own_row, fb_binary(b, fb_with(b, column, FB_ADD, i), FB_MIN, last_column));
        FbValue *vector = fb_load_for(k, load, &at);
        if (i >= k->lanes) {
            fb_prefetch_loads_of(k, vector);
            continue;
        }
        fb_extend(k, &vectors, fb_just(k, vector));
        fb_extend(k, &blanks, fb_just(k, fb_blank(k, vector)));
    }
    vectors = fb_merge(b, &inside, vectors, blanks);
    fb_turn_square(k, vectors.at);
    for (int i = 0; i < k->lanes; i++)
        fb_store(k, tile->turned.at[which],
                 slot_of(k, tile, fb_with(b, row, FB_ADD, i), fb_exact(b, column, FB_ADD, fb_lane(k))),
                 &vectors.at[i], 1);
}

static FbValues visit_element(FbKernelBuilder *k, const FbPosition *at, void *data) {
    const Tile *tile = data;
    int last = k->layout->rank - 1;
    FbValue *slot = slot_of(k, tile, tile->row, fb_exact(k->b, at->index[last], FB_SUB, k->origin[last]));
    for (int i = 0; i < tile->turned.count; i++)
        fb_provide_load(k, k->schedule->tiling.turned.at[i], at, fb_load(k, tile->turned.at[i], slot));
    return fb_visit_roots(k, tile->totals, at, 1);
}

void fb_generate_cpu_transpose(FbGenerator *generator, const FbKernelSchedule *s) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder;
    FbValue *counts[FB_MAX_RANK];
    FbTotals totals = fb_start_with_totals(k, generator, s, fb_count_tiles(generator->host, s, counts));
    k->updates_in_place = true;
    int last = s->layout->rank - 1, cross = s->tiling.cross_axis;
    /* An odd number of vectors, so that rows do not compete for the same places in the cache. */
    Tile tile = {&totals.monoid, .pitch = ((int)s->tiling.lengths[last] / s->lanes | 1) * s->lanes};
    fb_place_tile(k, counts, tile.lengths);
    FbValue *zero = fb_int(b, 0);
    for (int i = 0; i < s->tiling.turned.count; i++) {
        FbScalar type = fb_operand(s->tiling.turned.at[i]->read, 0)->type;
        fb_extend(k, &tile.turned, fb_just(k, fb_scratch(k, type, s->tiling.lengths[cross] * tile.pitch)));
    }
    FbValue *column = fb_for(b, zero, tile.lengths[last], s->lanes),
            *row = fb_for(b, zero, tile.lengths[cross], s->lanes);
    for (int i = 0; i < s->tiling.turned.count; i++)
        turn_square(k, &tile, i, row, column);
    fb_end_for(b);
    fb_end_for(b);
    FbValues total = fb_cells(k, totals.monoid.neutral, false);
    tile.row = fb_for(b, zero, tile.lengths[cross], 1);
    FbSpan span = {place_in_tile(k, tile.row, zero), k->origin[last], .length = tile.lengths[last]};
    span.stored_row = fb_has_roots(k->layout, FB_UNFILTERED_ROOTS) ? &span.at : NULL;
    FbValues of_row = fb_fold_span(k, &span, &totals.monoid, visit_element, &tile);
    fb_set(k, total, fb_combine(k, &totals.monoid, fb_get(k, total), of_row));
    fb_end_for(b);
    fb_finish_with_totals(k, &totals, fb_get(k, total), "transpose");
}
