/* Cuts a span into its interior and its borders, and visits their vectors. */
#include "fusion/kernel/walk.h"

#include "fusion/kernel/prefetch.h"
#include "fusion/schedule/streams.h"
#include "fusion/schedule/tiles.h"

enum { SHORTEST_REALIGNED_ROW = 6, LONGEST_SHORT_ROW = 16 }; /* In steps of the walk. */
enum { LARGEST_COPIED_BODY = 256, LARGEST_COPIED_TILE = 1024 };
enum { MOST_WRITTEN_OUT_VECTORS = 16, LARGEST_WRITTEN_OUT_ROW = 4096 };

static FbValue *walked_extent(FbKernelBuilder *k) {
    return fb_product(k->b, k->extents + k->schedule->first_walked,
                      k->layout->rank - k->schedule->first_walked);
}

static FbValue *whole_vectors(FbKernelBuilder *k, FbValue *count) {
    return fb_with(k->b, fb_with(k->b, fb_with(k->b, count, FB_MAX, 0), FB_DIV, k->lanes), FB_MUL, k->lanes);
}

int fb_aligned_elements(const FbKernelBuilder *k) {
    return MIN(fb_store_alignment(k->layout), k->lanes);
}

/* Only aligned stores can bypass the cache. Rows that start anywhere get a masked head to make them so. */
static bool realigns(FbKernelBuilder *k, const FbSpan *span) {
    const FbLayout *layout = k->layout;
    if (!span->stored_row || !k->schedule->bypass || k->lanes < FB_WORDS_A_LINE)
        return false;
    return span->is_plain ||
           (!layout->order && k->schedule->first_walked > 0 &&
            walked_extent(k)->multiple % fb_store_alignment(k->layout) &&
            fb_count_from(layout, k->schedule->first_walked) >= SHORTEST_REALIGNED_ROW * k->lanes);
}

/* The first offset in the span, at `least` or more, where the unmasked stretch can start. */
static FbValue *interior_start(FbKernelBuilder *k, const FbSpan *span, FbValue *least) {
    FbBuilder *b = k->b;
    if (!realigns(k, span))
        return whole_vectors(k, fb_with(b, least, FB_ADD, k->lanes - 1));
    least = fb_with(b, least, FB_MAX, 0);
    FbValue *first = fb_binary(b, span->begin, FB_ADD, least);
    if (!span->is_plain) {
        FbValue *row = fb_address(k, span->stored_row, k->layout->extents, k->schedule->first_walked);
        first = fb_binary(b, fb_binary(b, row, FB_MUL, walked_extent(k)), FB_ADD, first);
    }
    return fb_binary(b, least, FB_ADD,
                     fb_with(b, fb_unary(b, FB_NEG, first), FB_AND, fb_store_alignment(k->layout) - 1));
}

static void know_aligned(FbKernelBuilder *k, const FbSpan *span, const FbPosition *at) {
    if (!realigns(k, span))
        return;
    FbPosition stored = *at;
    for (int axis = 0; axis < k->schedule->first_walked; axis++)
        stored.index[axis] = span->stored_row->index[axis];
    fb_address(k, &stored, k->layout->extents, k->layout->rank)->multiple = fb_aligned_elements(k);
}

typedef struct {
    const FbSpan *span;
    FbVisit visit;
    void *data;
    FbValue *extent; /* Of the walked axes together. */
    int low_margin, high_margin;
    int wrapping_halo;   /* How far the span may lie outside the extent. */
    FbValue *tile_shift; /* If set, the tile holds the span so much further on: a whole extent, or 0. */
    int stream_length;   /* If set, the interior is stretches of this length, which take turns. */
} Walk;

static void visit_vector(FbKernelBuilder *k, const Walk *walk, FbValue *offset, FbValue *end,
                         bool is_interior) {
    FbBuilder *b = k->b;
    FbValue *lane = fb_lane(k), *active = fb_bool(b, true);
    /* Only lanes past the end can overflow. */
    FbValue *(*add)(FbBuilder *, FbValue *, FbPrimitive, FbValue *) = is_interior ? fb_exact : fb_binary;
    FbValue *place = add(b, add(b, walk->span->begin, FB_ADD, offset), FB_ADD, lane), *index;
    if (!is_interior && k->lanes > 1)
        active = fb_binary(b, lane, FB_LT, fb_binary(b, end, FB_SUB, offset));
    FbPosition at = walk->span->at;
    if (walk->span->is_plain) {
        at.index[0] = place;
        if (is_interior && realigns(k, walk->span))
            place->multiple = fb_aligned_elements(k);
        walk->visit(k, &at, fb_binary(b, offset, FB_ADD, lane), active, walk->data);
        return;
    }
    if (is_interior)
        index = place = fb_assume(b, place, walk->extent, walk->low_margin, walk->high_margin);
    else if (walk->wrapping_halo)
        index = fb_wrap_index(k, place, walk->extent, walk->wrapping_halo);
    else
        index = place = fb_assume(b, place, walk->extent, 0, 0);
    if (k->layout->order) {
        FbBranch branch = fb_if(b, active);
        FbValue *next = fb_load(k, fb_import(k, k->layout->order), index), *first = fb_int(b, 0);
        next = fb_merge(b, &branch, fb_values(b, &next, 1), fb_values(b, &first, 1)).at[0];
        index = place = fb_assume(b, next, walk->extent, 0, 0);
    }
    fb_place_along(k, &at, k->schedule->first_walked, index);
    if (walk->tile_shift)
        at.in_tile[k->layout->rank - 1] = add(b, walk->tile_shift, FB_ADD, place);
    else if (index != place)
        at.in_tile[k->layout->rank - 1] = place;
    if (is_interior)
        know_aligned(k, walk->span, &at);
    else if (realigns(k, walk->span))
        fb_prefetch_results(k, &at, walk->extent);
    if (walk->stream_length && k->schedule->ahead)
        fb_prefetch_along_streams(k, &at, 0);
    else
        fb_prefetch_sources(k, walk->span->level, &at, 1);
    walk->visit(k, &at, fb_binary(b, offset, FB_ADD, lane), active, walk->data);
}

static void walk_stretch(FbKernelBuilder *k, const Walk *walk, FbValue *from, FbValue *to, bool is_interior) {
    if (is_interior && walk->stream_length) {
        FbValue *end =
            fb_binary(k->b, from, FB_ADD,
                      fb_with(k->b, fb_binary(k->b, to, FB_SUB, from), FB_MIN, walk->stream_length));
        FbValue *first = fb_for(k->b, from, end, k->lanes);
        visit_vector(k, walk, fb_for(k->b, first, to, walk->stream_length), to, true);
        fb_end_for(k->b);
        fb_end_for(k->b);
        return;
    }
    visit_vector(k, walk, fb_for(k->b, from, to, k->lanes), to, is_interior);
    fb_end_for(k->b);
}

/* In a short row, a copy for each border is worth its compile time, since its masks are constants. */
static bool affords_own_borders(const FbKernelBuilder *k, const FbSpan *span) {
    if (k->layout->kind == FB_LAYOUT_TILES)
        return !span->is_rare && k->layout->size <= LARGEST_COPIED_TILE;
    return span->length->greatest <= (int64_t)LONGEST_SHORT_ROW * k->lanes &&
           k->layout->size <= LARGEST_COPIED_BODY;
}

/* Without a loop, a tile's neighbouring steps share the vectors that they both load. */
static void walk_short_interior(FbKernelBuilder *k, const Walk *walk, int64_t from, int64_t to) {
    int64_t vectors = (to - from) / k->schedule->target->vector_width;
    if (vectors > MOST_WRITTEN_OUT_VECTORS || vectors * k->layout->size > LARGEST_WRITTEN_OUT_ROW ||
        k->layout->kind != FB_LAYOUT_TILES) {
        walk_stretch(k, walk, fb_int(k->b, from), fb_int(k->b, to), true);
        return;
    }
    /* A loop of one trip keeps in it all that depends on the lanes. It also keeps its loads from the next
     * level, which finds other values in the same places of a ring. */
    FbValue *end = fb_int(k->b, to), *first = fb_for(k->b, fb_int(k->b, from), end, MAX(to - from, k->lanes));
    for (int64_t offset = 0; from + offset < to; offset += k->lanes)
        visit_vector(k, walk, fb_exact(k->b, first, FB_ADD, fb_int(k->b, offset)), end, true);
    fb_end_for(k->b);
}

/* A tight loop over the interior, with one copy of the masked code for the borders on either side. */
static void walk_alone(FbKernelBuilder *k, const Walk *walk, FbValue *interior_from, FbValue *interior_to) {
    FbBuilder *b = k->b;
    FbValue *zero = fb_int(b, 0), *length = walk->span->length;
    FbValue *from = interior_start(k, walk->span, interior_from);
    FbValue *whole = whole_vectors(k, fb_binary(b, interior_to, FB_SUB, from));
    if (realigns(k, walk->span) && fb_store_alignment(k->layout) > k->lanes)
        whole = fb_with(b, fb_with(b, whole, FB_DIV, fb_store_alignment(k->layout)), FB_MUL,
                        fb_store_alignment(k->layout));
    FbValue *to = fb_binary(b, from, FB_ADD, whole);
    if (fb_is_constant(from) && fb_is_constant(to) && affords_own_borders(k, walk->span)) {
        if (from->number.i)
            walk_stretch(k, walk, zero, fb_binary(b, from, FB_MIN, length), false);
        walk_short_interior(k, walk, from->number.i, to->number.i);
        walk_stretch(k, walk, to, length, false);
        return;
    }
    if (fb_is_number(from, 0)) {
        walk_stretch(k, walk, from, to, true);
        walk_stretch(k, walk, to, length, false);
        return;
    }
    FbValue *is_first = fb_with(b, fb_for(b, zero, fb_int(b, 2), 1), FB_EQ, 0);
    walk_stretch(k, walk, fb_where(b, is_first, zero, to),
                 fb_where(b, is_first, fb_binary(b, from, FB_MIN, length), length), false);
    walk_stretch(k, walk, from, fb_where(b, is_first, to, zero), true);
    fb_end_for(b);
}

static void walk_as_team(FbKernelBuilder *k, const Walk *walk, FbValue *interior_from, FbValue *interior_to,
                         bool has_interior, bool has_border) {
    FbBuilder *b = k->b;
    FbValue *offset = fb_for(b, k->member, walk->span->length, k->schedule->team);
    FbValue *is_interior = fb_binary(b, fb_binary(b, offset, FB_GE, interior_from), FB_AND,
                                     fb_with(b, fb_binary(b, interior_to, FB_SUB, offset), FB_GE, k->lanes));
    FbBranch branch = fb_if(b, has_interior && has_border ? is_interior : fb_bool(b, has_interior));
    if (has_interior)
        visit_vector(k, walk, offset, walk->span->length, true);
    fb_else(b, &branch);
    if (has_border || !has_interior)
        visit_vector(k, walk, offset, walk->span->length, false);
    fb_end_if(b, &branch);
    fb_end_for(b);
}

static int stream_length(const FbKernelBuilder *k, const FbSpan *span) {
    int64_t longest = MIN(span->length->greatest, FB_LONGEST_CHUNK);
    if (!span->is_unordered || k->schedule->streams < 2 || longest < (int64_t)k->schedule->streams * k->lanes)
        return 0;
    return fb_round_up((int)(longest / k->schedule->streams) + 1, MAX(k->lanes, FB_CACHE_LINE_BYTES));
}

static void walk_span(FbKernelBuilder *k, const Walk *walk) {
    FbBuilder *b = k->b;
    const FbSpan *span = walk->span;
    FbValue *interior_from = fb_int(b, 0), *interior_to = span->length;
    if (walk->low_margin || walk->wrapping_halo)
        interior_from = fb_binary(b, fb_int(b, walk->low_margin), FB_SUB, span->begin);
    if (walk->high_margin || walk->wrapping_halo)
        interior_to =
            fb_binary(b, interior_to, FB_MIN,
                      fb_binary(b, fb_with(b, walk->extent, FB_SUB, walk->high_margin), FB_SUB, span->begin));
    bool has_interior = walk->extent->greatest >= (int64_t)walk->low_margin + walk->high_margin + k->lanes;
    bool has_border = walk->low_margin || walk->high_margin || walk->wrapping_halo ||
                      span->length->multiple % k->lanes || realigns(k, span);
    FbRegion *outer = k->outside_loop;
    k->outside_loop = span->is_plain ? NULL : b->region;
    if (k->schedule->target->is_gpu)
        walk_as_team(k, walk, interior_from, interior_to, has_interior, has_border);
    else if (has_interior && has_border)
        walk_alone(k, walk, interior_from, interior_to);
    else
        walk_stretch(k, walk, fb_int(b, 0), span->length, has_interior);
    k->outside_loop = outer;
}

bool fb_loads_at_level(const FbLayout *layout, int level) {
    for (int i = 0; i < layout->loads.count; i++)
        if (layout->loads.at[i].use.level == level)
            return true;
    return false;
}

/* What lies before the array, in it and after it are each a stretch of the array, which needs no gather. */
static void walk_each_period(FbKernelBuilder *k, Walk walk) {
    FbBuilder *b = k->b;
    FbSpan own = *walk.span;
    walk.tile_shift = fb_exact(b, fb_for(b, fb_int(b, -1), fb_int(b, 2), 1), FB_MUL, walk.extent);
    FbValue *begin = fb_binary(b, own.begin, FB_SUB, walk.tile_shift);
    FbValue *end = fb_binary(b, fb_binary(b, begin, FB_ADD, own.length), FB_MIN, walk.extent);
    own.begin = fb_with(b, begin, FB_MAX, 0);
    own.length = fb_with(b, fb_binary(b, end, FB_SUB, own.begin), FB_MAX, 0);
    walk.span = &own;
    walk.wrapping_halo = 0;
    walk_span(k, &walk);
    fb_end_for(b);
}

int fb_edge_axis(const FbKernelBuilder *k) {
    return k->layout->has_edge_in_walk ? k->schedule->first_walked : k->layout->rank - 1;
}

/* Those of the first walked axis, in elements of the walk. */
static FbMargins margins_of_walk(FbKernelBuilder *k, int level) {
    const FbLevel *own = &k->layout->levels.at[level];
    int first = k->schedule->first_walked;
    FbValue *inner = fb_product(k->b, k->extents + first + 1, k->layout->rank - 1 - first);
    FbMargins margins =
        first == fb_edge_axis(k) ? fb_edges_of_level(k->layout, level, first) : (FbMargins){0};
    if (!k->schedule->target->is_gpu)
        margins = fb_wider_margins(margins, own->tested_borders[first]);
    if (!fb_is_constant(inner) || inner->number.i * MAX(margins.low, margins.high) > INT32_MAX / 4)
        return (FbMargins){0};
    return (FbMargins){margins.low * (int)inner->number.i, margins.high * (int)inner->number.i};
}

void fb_walk(FbKernelBuilder *k, const FbSpan *span, FbVisit visit, void *data) {
    const FbLayout *layout = k->layout;
    int last = layout->rank - 1;
    Walk walk = {span, visit, data, span->is_plain ? span->length : walked_extent(k),
                 .stream_length = stream_length(k, span)};
    if (!span->is_plain && !layout->order) {
        FbMargins margins = margins_of_walk(k, span->level);
        walk.low_margin = margins.low;
        walk.high_margin = margins.high;
        walk.wrapping_halo = fb_wrapping_halo(k->schedule, span->level, last);
    }
    /* Places up to two extents away must fit an int. */
    if (walk.wrapping_halo && walk.wrapping_halo <= walk.extent->least &&
        walk.extent->greatest < INT32_MAX / 4 && !k->schedule->target->is_gpu &&
        fb_loads_at_level(layout, span->level))
        walk_each_period(k, walk);
    else
        walk_span(k, &walk);
}
