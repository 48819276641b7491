/* One level of a tile: where it lies, and its rows one at a time. */
#include "fusion/forms/tile_walk.h"

#include "fusion/kernel/evaluate.h"
#include "fusion/kernel/roots.h"
#include "fusion/schedule/cpu_tiles.h"
#include "fusion/schedule/tiles.h"

enum { LARGEST_TWICE_COPIED_BODY = 1024 };

FbValues fb_compute_level(FbKernelBuilder *k, const FbPosition *at, void *data) {
    const FbTileWalk *tile = data;
    if (!tile->level)
        return fb_visit_roots(k, &tile->totals.monoid, at, 1);
    for (int i = 0; i < k->layout->parts.count; i++) {
        const FbPart *part = &k->layout->parts.at[i];
        if (fb_is_held(part) && part->level == tile->level)
            fb_fill_scratch(k, part, at);
    }
    return (FbValues){0};
}

const FbFold *fb_fold_of_level(const FbTileWalk *tile) {
    static const FbFold none;
    return tile->level ? &none : &tile->totals;
}

void fb_enter_level(FbKernelBuilder *k, FbTileWalk *tile, int level) {
    FbValue *const *extents = k->layout->levels.at[level].extents;
    tile->level = level;
    for (int axis = 0; axis < k->layout->rank; axis++)
        k->extents[axis] = fb_import(k, (extents ? extents : k->layout->extents)[axis]);
}

FbMargins fb_halo_of(const FbKernelBuilder *k, int level, int axis) {
    return k->schedule->tiling.halos[level].along[axis];
}

FbValue *fb_stretch_of_level(FbKernelBuilder *k, const FbTileWalk *tile, int axis, FbValue **length) {
    FbBuilder *b = k->b;
    FbMargins halo = fb_halo_of(k, tile->level, axis);
    FbValue *before = fb_int(b, halo.low), *after = fb_int(b, halo.high);
    if (!fb_computes_wrapping_halos(k->schedule, axis)) {
        FbValue *rest = fb_binary(b, fb_binary(b, k->extents[axis], FB_SUB, k->origin[axis]), FB_SUB,
                                  tile->lengths[axis]);
        before = halo.low ? fb_binary(b, before, FB_MIN, k->origin[axis]) : before;
        after = halo.high ? fb_binary(b, after, FB_MIN, rest) : after;
    }
    *length = fb_binary(b, fb_binary(b, before, FB_ADD, tile->lengths[axis]), FB_ADD, after);
    return fb_binary(b, k->origin[axis], FB_SUB, before);
}

FbValue *fb_is_within(FbKernelBuilder *k, FbValue *index, int axis, FbMargins margins) {
    FbBuilder *b = k->b;
    return fb_binary(b, fb_with(b, index, FB_GE, margins.low), FB_AND,
                     fb_binary(b, index, FB_LT, fb_with(b, k->extents[axis], FB_SUB, margins.high)));
}

void fb_set_tile_index(FbKernelBuilder *k, const FbTileWalk *tile, FbPosition *at, int axis, FbValue *place) {
    int halo = fb_wrapping_halo(k->schedule, tile->level, axis);
    at->index[axis] = halo ? fb_wrap_index(k, place, k->extents[axis], halo)
                           : fb_assume(k->b, place, k->extents[axis], 0, 0);
    at->in_tile[axis] = halo ? place : at->index[axis];
}

/* The rows of a plane are short, and edge rules would be much of their work. So those that are near no edge
 * have a copy without. */
static void walk_row_of_plane(FbKernelBuilder *k, FbTileWalk *tile, FbSpan span) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    FbMargins borders[FB_MAX_RANK] = {0};
    FbValue *is_inner = fb_bool(b, true);
    for (int axis = 0; k->layout->size <= LARGEST_TWICE_COPIED_BODY && axis < last; axis++) {
        borders[axis] = fb_borders_of_level(k->layout, tile->level, axis);
        is_inner = fb_binary(b, is_inner, FB_AND, fb_is_within(k, span.at.index[axis], axis, borders[axis]));
    }
    if (fb_is_constant(is_inner)) {
        fb_fold_walk(k, &span, fb_fold_of_level(tile), fb_compute_level, tile);
        return;
    }
    FbBranch branch = fb_if(b, is_inner);
    FbSpan inner = span;
    for (int axis = 0; axis < last; axis++) {
        inner.at.index[axis] =
            fb_assume(b, span.at.index[axis], k->extents[axis], borders[axis].low, borders[axis].high);
        if (span.at.in_tile[axis] == span.at.index[axis])
            inner.at.in_tile[axis] = inner.at.index[axis];
    }
    fb_fold_walk(k, &inner, fb_fold_of_level(tile), fb_compute_level, tile);
    fb_else(b, &branch);
    span.is_rare = true;
    fb_fold_walk(k, &span, fb_fold_of_level(tile), fb_compute_level, tile);
    fb_end_if(b, &branch);
}

void fb_walk_tile_row(FbKernelBuilder *k, FbTileWalk *tile, FbSpan *span, int axis) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    FbValue *length, *begin = fb_stretch_of_level(k, tile, axis, &length);
    if (axis == last) {
        span->begin = tile->window ? tile->window->from : begin;
        span->length = tile->window ? fb_binary(b, tile->window->to, FB_SUB, tile->window->from) : length;
        span->level = tile->level;
        if (last > 1 && !k->schedule->target->is_gpu)
            walk_row_of_plane(k, tile, *span);
        else
            fb_fold_walk(k, span, fb_fold_of_level(tile), fb_compute_level, tile);
        if (k->schedule->tiling.copies_halos)
            fb_copy_halos(k, tile, &span->at);
        return;
    }
    bool is_shared = axis == last - 1;
    FbValue *offset = fb_for(b, is_shared ? k->team : fb_int(b, 0), length,
                             is_shared ? k->schedule->threads / k->schedule->team : 1);
    fb_set_tile_index(k, tile, &span->at, axis, fb_binary(b, begin, FB_ADD, offset));
    if (fb_fetches_whole_planes(k->schedule))
        fb_prefetch_next_plane(k, tile, &span->at);
    fb_walk_tile_row(k, tile, span, axis + 1);
    fb_end_for(b);
}

FbValue *fb_row_at_step(FbKernelBuilder *k, const FbTileWalk *tile, int axis, FbValue *step,
                        FbValue **exists) {
    FbBuilder *b = k->b;
    FbValue *length, *begin = fb_stretch_of_level(k, tile, axis, &length);
    FbValue *row = fb_binary(b, k->origin[axis], FB_ADD,
                             fb_with(b, step, FB_ADD, fb_halo_of(k, tile->level, axis).high));
    *exists = fb_inside(b, fb_binary(b, row, FB_SUB, begin), length);
    return row;
}

void fb_walk_level(FbKernelBuilder *k, FbTileWalk *tile, FbValue *step) {
    FbBuilder *b = k->b;
    int rows = k->schedule->rows;
    if (rows > 1)
        step = fb_binary(b, step, FB_ADD, fb_for(b, fb_int(b, 0), fb_int(b, rows), 1));
    FbValue *exists, *row = fb_row_at_step(k, tile, 0, step, &exists);
    FbBranch branch = fb_if(b, exists);
    FbSpan span = {0};
    fb_set_tile_index(k, tile, &span.at, 0, row);
    fb_walk_tile_row(k, tile, &span, 1);
    fb_end_if(b, &branch);
    if (rows > 1)
        fb_end_for(b);
}
