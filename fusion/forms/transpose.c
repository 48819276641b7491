/* A sweep on a GPU that reads some arrays across their rows. A work-group loads a square of each along its
 * own rows, and reads that back from scratch memory along the domain's. */
#include "fusion/forms/forms.h"
#include "fusion/forms/totals.h"
#include "fusion/kernel/loads.h"

typedef struct {
    const FbMonoid *totals;
    FbValue *lengths[FB_MAX_RANK];
    FbValues squares; /* One for each turned load. */
    int side, turns;
    bool is_whole;
} Square;

/* An element's offsets in the square: along the domain's last axis, and along its cross axis. */
typedef struct {
    FbValue *x, *y;
} Offsets;

/* A vector's lanes stay together along y. The skew puts neighbouring vectors along x into different banks. */
static FbValue *slot_of(FbKernelBuilder *k, const Square *square, FbValue *first_x, int lane, FbValue *y) {
    FbValue *skewed = fb_with(k->b, first_x, FB_MUL, square->side + 1);
    return fb_with(k->b, fb_binary(k->b, skewed, FB_ADD, y), FB_ADD, (int64_t)lane * square->side);
}

/* The thread's vector at a turn. `x` is the offset that the lanes run along, and `y` the other. */
static Offsets offsets_at(FbKernelBuilder *k, const Square *square, FbValue *turn) {
    FbBuilder *b = k->b;
    int threads = k->schedule->threads, lanes = k->schedule->lanes, each_row = square->side / lanes;
    FbValue *vector = fb_binary(b, fb_with(b, turn, FB_MUL, threads), FB_ADD, k->thread);
    if (threads < each_row)
        return (Offsets){fb_with(b, fb_with(b, vector, FB_REM, each_row), FB_MUL, lanes),
                         fb_with(b, vector, FB_DIV, each_row)};
    return (Offsets){fb_with(b, fb_with(b, k->thread, FB_REM, each_row), FB_MUL, lanes),
                     fb_binary(b, fb_with(b, k->thread, FB_DIV, each_row), FB_ADD,
                               fb_with(b, turn, FB_MUL, threads / each_row))};
}

/* The first element of a vector along the axis `along`. */
static FbPosition place_vector(FbKernelBuilder *k, Offsets offsets, int along) {
    FbPosition at = {0};
    for (int axis = 0; axis < k->layout->rank; axis++) {
        FbValue *offset = axis == k->layout->rank - 1              ? offsets.x
                          : axis == k->schedule->tiling.cross_axis ? offsets.y
                                                                   : fb_int(k->b, 0);
        fb_set_index(&at, axis,
                     fb_assume(k->b, fb_exact(k->b, k->origin[axis], FB_ADD, offset), k->extents[axis], 0,
                               axis == along ? k->schedule->lanes - 1 : 0));
    }
    return at;
}

/* Beyond the array it loads the last vector again, since a branch for each load would make them wait in
 * turn. */
static FbValues load_vectors(FbKernelBuilder *k, FbValue *step, void *data) {
    const Square *square = data;
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int cross = s->tiling.cross_axis, last = k->layout->rank - 1;
    FbValues loaded = {0}, slots = {0};
    for (int turn = 0; turn < s->turns; turn++) {
        Offsets own = offsets_at(k, square, fb_with(b, fb_with(b, step, FB_MUL, s->turns), FB_ADD, turn));
        FbValue *x = own.y, *y = own.x, *skew = fb_with(b, x, FB_AND, -s->lanes);
        Offsets inside = {fb_binary(b, x, FB_MIN, fb_with(b, square->lengths[last], FB_SUB, 1)),
                          fb_binary(b, y, FB_MIN, fb_with(b, square->lengths[cross], FB_SUB, s->lanes))};
        FbPosition first = place_vector(k, inside, cross);
        skew->multiple = MAX(skew->multiple, s->lanes);
        FbValue *slot =
            fb_binary(b, fb_binary(b, fb_with(b, x, FB_MUL, square->side), FB_ADD, skew), FB_ADD, y);
        for (int lane = 0; lane < s->lanes; lane++) {
            FbPosition at = fb_moved(k, &first, cross, lane);
            fb_extend(k, &slots, fb_just(k, fb_with(b, slot, FB_ADD, lane)));
            FB_EACH (const FbLoad, load, s->tiling.turned)
                fb_extend(k, &loaded, fb_just(k, fb_load_for(k, load, &at)));
        }
    }
    for (int i = 0; i < slots.count; i++)
        fb_store_all(k, square->squares, slots.at[i],
                     fb_stretch_of(loaded, i * square->squares.count, square->squares.count));
    return (FbValues){0};
}

static FbValues visit_vectors(FbKernelBuilder *k, FbValue *step, void *data) {
    const Square *square = data;
    FbBuilder *b = k->b;
    const FbKernelSchedule *s = k->schedule;
    int last = k->layout->rank - 1, count = square->turns * s->lanes;
    Offsets only = offsets_at(k, square, step);
    FbBranch branch = fb_if(
        b, square->is_whole ? fb_bool(b, true)
                            : fb_binary(b, fb_binary(b, only.x, FB_LT, square->lengths[last]), FB_AND,
                                        fb_binary(b, only.y, FB_LT, square->lengths[s->tiling.cross_axis])));
    FbPosition *at = FB_KERNEL_NEW(k, FbPosition, count);
    for (int turn = 0; turn < square->turns; turn++) {
        Offsets own =
            offsets_at(k, square, fb_with(b, fb_with(b, step, FB_MUL, square->turns), FB_ADD, turn));
        FbPosition first = place_vector(k, own, last);
        for (int lane = 0; lane < s->lanes; lane++) {
            FbPosition *element = &at[turn * s->lanes + lane];
            *element = fb_moved(k, &first, last, lane);
            for (int i = 0; i < square->squares.count; i++)
                fb_provide_load(k, s->tiling.turned.at[i], element,
                                fb_load(k, square->squares.at[i], slot_of(k, square, own.x, lane, own.y)));
        }
    }
    fb_preload(k, 0, at, count);
    return fb_merge(b, &branch, fb_visit_roots(k, square->totals, at, count), square->totals->neutral);
}

static FbValues visit_square(FbKernelBuilder *k, Square square, bool is_whole) {
    const FbKernelSchedule *s = k->schedule;
    square.is_whole = is_whole;
    square.turns = is_whole ? s->turns : 1;
    FbValue *steps = fb_int(k->b, square.side * square.side / (s->threads * s->lanes * square.turns));
    return fb_fold_serially(k, &(FbSerialFold){square.totals, visit_vectors, &square, 1}, fb_int(k->b, 0),
                            steps);
}

void fb_generate_transpose(FbGenerator *generator, const FbKernelSchedule *s) {
    FbKernelBuilder builder, *k = &builder;
    FbBuilder *b = &k->builder;
    FbValue *counts[FB_MAX_RANK];
    FbTotals totals = fb_start_with_totals(k, generator, s, fb_count_tiles(generator->host, s, counts));
    k->updates_in_place = true;
    int last = s->layout->rank - 1, side = (int)s->tiling.lengths[last];
    Square square = {.totals = &totals.monoid, .side = side};
    fb_place_tile(k, counts, square.lengths);
    FB_EACH (const FbLoad, load, s->tiling.turned)
        fb_extend(k, &square.squares,
                  fb_just(k, fb_scratch(k, fb_operand(load->read, 0)->type, (int64_t)side * (side + 1))));
    FbMonoid none = {0};
    fb_fold_serially(k, &(FbSerialFold){&none, load_vectors, &square, 1}, fb_int(b, 0),
                     fb_int(b, side * side / (s->threads * s->lanes * s->turns)));
    fb_barrier(k);

    FbValue *is_whole = fb_with(
        b, fb_binary(b, square.lengths[last], FB_MIN, square.lengths[s->tiling.cross_axis]), FB_GE, side);
    FbBranch branch = fb_if(b, is_whole);
    FbValues whole = visit_square(k, square, true);
    fb_else(b, &branch);
    fb_finish_with_totals(k, &totals, fb_merge(b, &branch, whole, visit_square(k, square, false)),
                          "transpose");
}
