/* The halos of a CPU's tile whose rows are whole and wrap: each is a copy of the row's other end. */
#include "fusion/forms/tile_walk.h"
#include "fusion/kernel/held.h"
#include "fusion/schedule/tiles.h"

static void copy_columns(FbKernelBuilder *k, const FbPart *part, const FbPosition *row, int64_t from,
                         int64_t to, int count) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    if (!count)
        return;
    FbValue *column = fb_exact(b, fb_for(b, fb_int(b, 0), fb_int(b, count), k->lanes), FB_ADD, fb_lane(k));
    FbBranch branch = fb_if(b, fb_with(b, column, FB_LT, count));
    for (int plane = 0; plane < fb_part_planes(k->layout, part); plane++) {
        FbPosition at = fb_in_plane(k, row, part->vertex->result_rank, plane);
        at.in_tile[last] = fb_exact(b, column, FB_ADD, fb_int(b, from));
        FbValues values = fb_load_held(k, part, &at);
        at.in_tile[last] = fb_exact(b, column, FB_ADD, fb_int(b, to));
        fb_store_held(k, part, &at, values);
    }
    fb_end_if(b, &branch);
    fb_end_for(b);
}

void fb_copy_halos(FbKernelBuilder *k, const FbTileWalk *tile, const FbPosition *row) {
    const FbLayout *layout = k->layout;
    int64_t length = layout->extents[layout->rank - 1]->number.i;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++) {
        if (!fb_is_held(part) || part->level != tile->level)
            continue;
        FbMargins halo = fb_copied_halo(k->schedule, part);
        copy_columns(k, part, row, length - halo.low, -halo.low, halo.low);
        copy_columns(k, part, row, 0, length, halo.high);
    }
}
