/* Indices from flat positions, and back. The kernel remembers what it has unflattened, so that an array of
 * the same shape gets the plain position again, and the divisions fall away. */
#include "fusion/kernel/places.h"

#include "fusion/ir/linear.h"

#include <string.h>

typedef struct Flattening {
    int first; /* The first of the domain's axes that `flat` runs over. */
    FbValue *flat, *index[FB_MAX_RANK];
    const struct Flattening *earlier; /* With the same last index. */
} Flattening;

static void remember(FbKernelBuilder *k, const FbPosition *at, int first, FbValue *flat) {
    FbValue *last = at->index[k->layout->rank - 1];
    if (k->layout->rank - first < 2)
        return;
    if (!k->flattenings)
        k->flattenings = g_hash_table_new(NULL, NULL);
    Flattening *flattening = FB_KERNEL_NEW(k, Flattening, 1);
    *flattening = (Flattening){first, flat, .earlier = g_hash_table_lookup(k->flattenings, last)};
    memcpy(flattening->index, at->index, sizeof at->index);
    g_hash_table_insert(k->flattenings, last, flattening);
}

/* The longest that gave the array's axes from `axis` on their indices. */
static const Flattening *recall(const FbKernelBuilder *k, const FbPosition *at, FbValue *const *extents,
                                int axis, int rank) {
    const FbLayout *layout = k->layout;
    for (int count = MIN(rank - axis, layout->rank); k->flattenings && count > 1; count--) {
        int first = layout->rank - count;
        const Flattening *found = g_hash_table_lookup(k->flattenings, at->index[axis + count - 1]);
        for (; found; found = found->earlier)
            if (found->first == first && fb_same_extents(at->index + axis, found->index + first, count) &&
                fb_same_extents(extents + axis, layout->extents + first, count) &&
                (fb_is_constant(found->flat) || fb_region_contains(found->flat->region, k->b->region)))
                return found;
    }
    return NULL;
}

FbValue *fb_address(FbKernelBuilder *k, const FbPosition *at, FbValue *const *extents, int rank) {
    FbBuilder *b = k->b;
    FbValue *flat = fb_int(b, 0);
    for (int axis = 0; axis < rank;) {
        const Flattening *run = recall(k, at, extents, axis, rank);
        int count = run ? k->layout->rank - run->first : 1;
        FbValue *extent = run ? fb_product(b, k->extents + run->first, count) : fb_import(k, extents[axis]);
        flat = fb_exact(b, fb_exact(b, flat, FB_MUL, extent), FB_ADD, run ? run->flat : at->index[axis]);
        axis += count;
    }
    return fb_without_cancelled_divisions(b, flat);
}

FbValue *fb_partial_position(FbKernelBuilder *k, FbValue *segment, const FbPosition *at) {
    FbValue *first = fb_binary(k->b, segment, FB_MUL, fb_product(k->b, k->extents, k->layout->rank));
    return fb_binary(k->b, first, FB_ADD, fb_address(k, at, k->layout->extents, k->layout->rank));
}

FbPosition fb_in_plane(FbKernelBuilder *k, const FbPosition *at, int rank, int plane) {
    FbPosition position = {.frame = at->frame};
    for (int axis = 0; axis < rank; axis++) {
        position.index[axis] = axis < k->layout->rank
                                   ? at->index[axis]
                                   : fb_int(k->b, fb_plane_index(k->layout, rank, axis, plane));
        position.in_tile[axis] = axis < k->layout->rank ? at->in_tile[axis] : position.index[axis];
    }
    return position;
}

FbPosition fb_row_position(FbKernelBuilder *k, FbValue *row) {
    FbPosition at = {0};
    fb_unflatten(k->b, row, k->extents, k->schedule->first_walked, at.index);
    memcpy(at.in_tile, at.index, sizeof at.index);
    return at;
}

void fb_place_along(FbKernelBuilder *k, FbPosition *at, int first, FbValue *flat) {
    fb_unflatten(k->b, flat, k->extents + first, k->layout->rank - first, at->index + first);
    for (int axis = first; axis < k->layout->rank; axis++)
        at->in_tile[axis] = at->index[axis];
    remember(k, at, first, flat);
}

/* The lanes share the indices before the fewest last axes that hold whole vectors. */
void fb_place_vector(FbKernelBuilder *k, const FbPosition *row, FbValue *flat, int lanes, FbPosition *at) {
    FbBuilder *b = k->b;
    int rank = k->layout->rank, first = k->schedule->first_walked, inner = rank - 1;
    while (inner > first && fb_product(b, k->extents + inner, rank - inner)->multiple < lanes)
        inner--;
    FbPosition shared = *row;
    FbValue *extents[FB_MAX_RANK];
    memcpy(extents, k->extents, sizeof extents);
    extents[inner] = fb_product(b, k->extents + inner, rank - inner);
    fb_unflatten(b, flat, extents + first, inner + 1 - first, shared.index + first);
    FbValue *start = fb_assume(b, shared.index[inner], extents[inner], 0, lanes - 1);
    for (int axis = first; axis < inner; axis++)
        shared.in_tile[axis] = shared.index[axis];
    for (int lane = 0; lane < lanes; lane++) {
        at[lane] = shared;
        fb_place_along(k, &at[lane], inner, fb_with(b, start, FB_ADD, lane));
        if (inner > first)
            remember(k, &at[lane], first, fb_exact(b, flat, FB_ADD, fb_int(b, lane)));
    }
}

static void cut_into_bands(FbBuilder *b, FbValue *const *extents, int rank, int rows, FbValue **counts) {
    for (int axis = 0; axis < rank - 1; axis++)
        counts[axis] = fb_divide_up(b, extents[axis], axis == rank - 2 ? rows : 1);
}

FbValue *fb_count_bands(FbBuilder *host, const FbLayout *layout, int rows) {
    FbValue *counts[FB_MAX_RANK] = {0};
    cut_into_bands(host, layout->extents, layout->rank, rows, counts);
    return fb_product(host, counts, layout->rank - 1);
}

void fb_place_band(FbKernelBuilder *k, FbPosition *at, FbValue *band, int rows) {
    int rank = k->layout->rank;
    FbValue *counts[FB_MAX_RANK] = {0};
    cut_into_bands(k->b, k->extents, rank, rows, counts);
    fb_unflatten(k->b, band, counts, rank - 1, at->index);
    for (int axis = 0; axis < rank - 1; axis++)
        fb_set_index(at, axis,
                     fb_assume(k->b, fb_with(k->b, at->index[axis], FB_MUL, axis == rank - 2 ? rows : 1),
                               k->extents[axis], 0, 0));
}

FbPosition fb_moved(FbKernelBuilder *k, const FbPosition *at, int axis, int offset) {
    FbPosition moved = *at;
    if (offset)
        fb_set_index(&moved, axis, fb_with(k->b, at->index[axis], FB_ADD, offset));
    return moved;
}

int64_t fb_lane_step(FbValue *index) {
    FbLinear sum = fb_linear_of(index);
    for (const FbLinearTerm *term = sum.terms; !sum.is_overfull && term < sum.terms + sum.count; term++)
        if (term->divisor == 1 && fb_is_from(term->value, FB_NODE_LANE))
            return term->factor;
    return 0;
}

FbValue *fb_wrap_index(FbKernelBuilder *k, FbValue *index, FbValue *extent, int halo) {
    FbBuilder *b = k->b;
    FbValue *period = fb_convert(b, extent, index->type);
    if (halo > extent->least)
        index = fb_binary(b, index, FB_REM, fb_with(b, period, FB_MAX, 1));
    index =
        fb_where(b, fb_with(b, index, FB_LT, 0), fb_binary(b, index, FB_ADD, period),
                 fb_where(b, fb_binary(b, index, FB_LT, period), index, fb_binary(b, index, FB_SUB, period)));
    return fb_assume(b, fb_convert(b, index, FB_I32), extent, 0, 0);
}

FbValue *fb_chunk_length(FbKernelBuilder *k, FbValue *whole, FbValue *begin, int64_t chunk) {
    if (whole->least > 0 && (fb_is_constant(whole) ? whole->number.i : whole->multiple) % chunk == 0)
        return fb_int(k->b, chunk);
    return fb_with(k->b, fb_binary(k->b, whole, FB_SUB, begin), FB_MIN, chunk);
}

FbValue *fb_count_segments(const FbGenerator *generator) {
    const FbKernelSchedule *s = generator->schedule;
    FbBuilder *host = generator->host;
    FbValue *most = fb_int(host, 1);
    for (int i = 0; i < s->layout->parts.count; i++) {
        const FbNode *node = s->layout->parts.at[i].vertex->node;
        if (!fb_is_split(s, &s->layout->parts.at[i]))
            continue;
        FbValue *length = node->operands.at[node->fold.axis];
        most = fb_binary(host, most, FB_MAX,
                         fb_is_constant(length)
                             ? length
                             : fb_with(host, length, FB_DIV, (int64_t)s->team * FB_SHORTEST_RUN));
    }
    return fb_with(host, most, FB_MIN, s->segments);
}

FbValue *fb_count_partials(const FbGenerator *generator) {
    const FbKernelSchedule *s = generator->schedule;
    return s->layout->folds_columns ? fb_int(generator->host, s->join->segments)
                                    : fb_count_segments(generator);
}

FbValue *fb_segment_length(FbBuilder *host, FbValue *length, FbValue *segments, int unit) {
    if (fb_is_number(segments, 1))
        return length;
    FbValue *step = fb_with(host, fb_convert(host, segments, FB_I64), FB_MUL, unit);
    FbValue *rounded =
        fb_binary(host, fb_convert(host, length, FB_I64), FB_ADD, fb_with(host, step, FB_SUB, 1));
    return fb_with(host, fb_convert(host, fb_binary(host, rounded, FB_DIV, step), FB_I32), FB_MUL, unit);
}

FbValue *fb_count_tiles(FbBuilder *host, const FbKernelSchedule *schedule, FbValue **counts) {
    const FbLayout *layout = schedule->layout;
    for (int axis = 0; axis < layout->rank; axis++)
        counts[axis] = fb_divide_up(host, layout->extents[axis], schedule->tiling.lengths[axis]);
    return fb_product(host, counts, layout->rank);
}

void fb_place_tile(FbKernelBuilder *k, FbValue *const *counts, FbValue **lengths) {
    FbBuilder *b = k->b;
    int rank = k->layout->rank;
    FbValue *own_counts[FB_MAX_RANK] = {0}, *indices[FB_MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        own_counts[axis] = fb_import(k, counts[axis]);
    fb_unflatten(b, k->work_group, own_counts, rank, indices);
    for (int axis = 0; axis < rank; axis++) {
        int64_t length = k->schedule->tiling.lengths[axis];
        k->origin[axis] = fb_with(b, indices[axis], FB_MUL, length);
        lengths[axis] = fb_chunk_length(k, k->extents[axis], k->origin[axis], length);
    }
}
