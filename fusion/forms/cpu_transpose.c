/* A sweep on a CPU that reads some arrays across their rows. A work-group turns a tile of each into scratch
 * memory, a square of vectors at a time, and then walks the tile's rows. A lane has 32 bits or more, so
 * narrow elements share one: first the loads of a bundle, and then neighbouring columns. */
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/folds.h"
#include "fusion/kernel/loads.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/kernel/products.h"
#include "fusion/schedule/turned_loads.h"

enum { FAR_BYTES = 1024 };

typedef struct {
    const FbMonoid *totals;
    FbValue *lengths[FB_MAX_RANK];
    FbValues buffers; /* One for each bundle. */
    int pitch;
    FbValue *first_row, *first_column; /* Of the buffers. */
    FbValue *row;                      /* In hand. */
} Tile;

/* ---- Several narrow values in one ---- */

static int bits_of(FbScalar type) {
    return 8 * (int)fb_scalar_size(type);
}

static FbValue *join_bits(FbBuilder *b, FbValues values, FbScalar type) {
    if (values.count == 1)
        return values.at[0];
    FbValue *joined = fb_number(b, FB_U32, 0);
    int shift = 0;
    FB_EACH (FbValue, value, values) {
        FbValue *bits = fb_convert(b, fb_bitcast(b, value, fb_unsigned_like(value->type)), FB_U32);
        joined = fb_binary(b, joined, FB_OR, fb_with(b, bits, FB_SHL, shift));
        shift += bits_of(value->type);
    }
    return fb_convert(b, joined, type);
}

static FbValue *take_bits(FbBuilder *b, FbValue *joined, int shift, FbScalar type) {
    if (joined->type == type)
        return joined;
    FbValue *bits = fb_with(b, fb_convert(b, joined, FB_U32), FB_SHR, shift);
    return fb_bitcast(b, fb_convert(b, bits, fb_unsigned_like(type)), type);
}

/* ---- Turning ---- */

/* Of an element of the domain, in the buffers. */
static FbValue *slot_of(FbKernelBuilder *k, const Tile *tile, FbValue *row, FbValue *column) {
    FbBuilder *b = k->b;
    FbValue *start = fb_exact(b, fb_exact(b, row, FB_SUB, tile->first_row), FB_MUL, fb_int(b, tile->pitch));
    return fb_exact(b, start, FB_ADD, fb_exact(b, column, FB_SUB, tile->first_column));
}

static FbPosition place_in_tile(FbKernelBuilder *k, FbValue *row, FbValue *column) {
    FbPosition at = {0};
    for (int axis = 0; axis < k->layout->rank; axis++) {
        FbValue *index = axis == k->layout->rank - 1              ? column
                         : axis == k->schedule->tiling.cross_axis ? row
                                                                  : k->origin[axis];
        fb_set_index(&at, axis, fb_assume(k->b, index, k->extents[axis], 0, 0));
    }
    return at;
}

/* A square that would pass the end of an axis moves back, and turns some elements a second time. */
static FbValue *start_of_square(FbKernelBuilder *k, int axis, FbValue *wanted, int side) {
    FbBuilder *b = k->b;
    FbValue *latest = fb_with(b, fb_with(b, k->extents[axis], FB_SUB, side), FB_MAX, 0);
    return fb_binary(b, wanted, FB_MIN, latest);
}

/* In an array that is narrower than a square, the columns past the last are that one again. */
static FbValues load_column(FbKernelBuilder *k, const FbBundle *bundle, FbValue *rows, FbValue *first,
                            int offset) {
    FbValue *width = k->extents[k->layout->rank - 1],
            *column = fb_exact(k->b, first, FB_ADD, fb_int(k->b, offset));
    if (width->least < fb_widest_square(k->schedule))
        column = fb_binary(k->b, column, FB_MIN, fb_with(k->b, width, FB_SUB, 1));
    FbPosition at = place_in_tile(k, rows, column);
    FbValues values = {0};
    FB_EACH (const FbLoad, load, bundle->loads)
        fb_extend(k, &values, fb_just(k, fb_load_for(k, load, &at)));
    return values;
}

/* Meanwhile it asks for the columns of the next square. */
static FbValues load_square(FbKernelBuilder *k, const FbBundle *bundle, FbValue *row, FbValue *column) {
    FbBuilder *b = k->b;
    int each = fb_columns_in_a_lane(bundle), side = each * k->lanes;
    FbValue *rows = fb_exact(b, row, FB_ADD, fb_lane(k)),
            *height = k->extents[k->schedule->tiling.cross_axis],
            *next = start_of_square(k, k->layout->rank - 1,
                                    fb_with(b, column, FB_ADD, fb_widest_square(k->schedule)), side);
    FbBranch inside =
        fb_if(b, height->least < k->lanes ? fb_binary(b, rows, FB_LT, height) : fb_bool(b, true));
    FbValues vectors = {0}, blanks = {0};
    /* Such columns may compete for the same places in the first cache. */
    bool lie_far_apart =
        fb_estimate_count(k->layout->extents, k->layout->rank - 1) * (double)fb_scalar_size(bundle->type) >=
        FAR_BYTES;
    for (int i = 0; i < k->lanes; i++) {
        FbValues columns = {0};
        for (int own = i * each; own < (i + 1) * each; own++) {
            fb_extend(k, &columns,
                      fb_just(k, join_bits(b, load_column(k, bundle, rows, column, own), bundle->type)));
            FbValues wanted = load_column(k, bundle, rows, next, own);
            FB_EACH (FbValue, value, wanted)
                fb_prefetch_loads_of(k, value, lie_far_apart);
        }
        fb_extend(k, &vectors, fb_just(k, join_bits(b, columns, FB_U32)));
        fb_extend(k, &blanks, fb_just(k, fb_blank(k, vectors.at[i])));
    }
    return fb_merge(b, &inside, vectors, blanks);
}

static void turn_square(FbKernelBuilder *k, const Tile *tile, int which, FbValue *row, FbValue *column) {
    FbBuilder *b = k->b;
    const FbBundle *bundle = &k->schedule->tiling.bundles.at[which];
    int each = fb_columns_in_a_lane(bundle);
    FbValues vectors = load_square(k, bundle, row, column);
    fb_turn_square(k, vectors.at);
    FbValue *slot =
        fb_exact(b, slot_of(k, tile, row, column), FB_ADD, fb_exact(b, fb_lane(k), FB_MUL, fb_int(b, each)));
    for (int i = 0; i < k->lanes; i++) {
        FbValue *columns[sizeof(uint32_t)];
        for (int own = 0; own < each; own++)
            columns[own] = take_bits(b, vectors.at[i], own * bits_of(bundle->type), bundle->type);
        fb_store(k, tile->buffers.at[which], fb_exact(b, slot, FB_ADD, fb_int(b, (int64_t)i * tile->pitch)),
                 columns, each);
    }
}

static FbValue *end_of_tile(FbKernelBuilder *k, const Tile *tile, int axis) {
    return fb_exact(k->b, k->origin[axis], FB_ADD, tile->lengths[axis]);
}

static void turn_tile(FbKernelBuilder *k, Tile *tile) {
    FbBuilder *b = k->b;
    const FbTiling *tiling = &k->schedule->tiling;
    int last = k->layout->rank - 1, cross = tiling->cross_axis, widest = fb_widest_square(k->schedule);
    FbValue *wanted = fb_with(b, fb_with(b, k->origin[last], FB_SUB, tiling->extra_columns), FB_MAX, 0);
    tile->first_column = start_of_square(k, last, wanted, widest);
    tile->first_row = start_of_square(k, cross, k->origin[cross], k->lanes);
    for (int i = 0; i < tiling->bundles.count; i++)
        fb_extend(
            k, &tile->buffers,
            fb_just(k, fb_scratch(k, tiling->bundles.at[i].type, tiling->lengths[cross] * tile->pitch)));
    FbValue *column =
        start_of_square(k, last, fb_for(b, tile->first_column, end_of_tile(k, tile, last), widest), widest);
    FbValue *row = start_of_square(
        k, cross, fb_for(b, tile->first_row, end_of_tile(k, tile, cross), k->lanes), k->lanes);
    for (int i = 0; i < tiling->bundles.count; i++) {
        int side = k->lanes * fb_columns_in_a_lane(&tiling->bundles.at[i]);
        FbValue *offset = side < widest ? fb_for(b, fb_int(b, 0), fb_int(b, widest), side) : fb_int(b, 0);
        turn_square(k, tile, i, row, fb_exact(b, column, FB_ADD, offset));
        if (side < widest)
            fb_end_for(b);
    }
    fb_end_for(b);
    fb_end_for(b);
}

/* ---- Walking ---- */

static FbValues visit_element(FbKernelBuilder *k, const FbPosition *at, void *data) {
    const Tile *tile = data;
    FbValue *slot = slot_of(k, tile, tile->row, at->index[k->layout->rank - 1]);
    for (int i = 0; i < tile->buffers.count; i++) {
        FbValue *joined = fb_load(k, tile->buffers.at[i], slot);
        int shift = 0;
        FB_EACH (const FbLoad, load, k->schedule->tiling.bundles.at[i].loads) {
            FbScalar type = fb_operand(load->read, 0)->type;
            fb_provide_load(k, load, at, take_bits(k->b, joined, shift, type));
            shift += bits_of(type);
        }
    }
    return fb_visit_roots(k, tile->totals, at, 1);
}

/* Two tiles meet where a cache line of the row's results starts, so that neither has to mask its stores
 * there. */
static FbSpan span_of_row(FbKernelBuilder *k, const Tile *tile) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1, extra = k->schedule->tiling.extra_columns;
    FbSpan span = {place_in_tile(k, tile->row, k->origin[last]), k->origin[last],
                   .length = tile->lengths[last]};
    if (!extra)
        return span;
    FbValue *setback =
        fb_with(b, fb_address(k, &span.at, k->layout->extents, k->layout->rank), FB_AND, extra - 1);
    FbValue *end = end_of_tile(k, tile, last);
    end = fb_where(b, fb_binary(b, end, FB_LT, k->extents[last]), fb_binary(b, end, FB_SUB, setback), end);
    span.begin = fb_with(b, fb_binary(b, k->origin[last], FB_SUB, setback), FB_MAX, 0);
    span.length =
        fb_with(b, fb_binary(b, end, FB_SUB, span.begin), FB_MIN, k->schedule->tiling.lengths[last] + extra);
    return span;
}

void fb_generate_cpu_transpose(FbGenerator *generator, const FbKernelSchedule *s) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder;
    FbValue *counts[FB_MAX_RANK];
    FbTotals totals = fb_start_with_totals(k, generator, s, fb_count_tiles(generator->host, s, counts));
    k->updates_in_place = true;
    Tile tile = {&totals.monoid, .pitch = fb_turned_pitch(s)};
    fb_place_tile(k, counts, tile.lengths);
    turn_tile(k, &tile);
    FbValues total = fb_cells(k, totals.monoid.neutral, false);
    tile.row = fb_for(b, k->origin[s->tiling.cross_axis], end_of_tile(k, &tile, s->tiling.cross_axis), 1);
    FbSpan span = span_of_row(k, &tile);
    span.stored_row = fb_has_roots(k->layout, FB_UNFILTERED_ROOTS) ? &span.at : NULL;
    FbValues of_row = fb_fold_span(k, &span, &totals.monoid, visit_element, &tile);
    fb_set(k, total, fb_combine(k, &totals.monoid, fb_get(k, total), of_row));
    fb_end_for(b);
    fb_finish_with_totals(k, &totals, fb_get(k, total), "transpose");
}
