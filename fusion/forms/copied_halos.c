/* The halos of a CPU's tile whose rows are whole and wrap: each is a copy of the row's other end. */
#include "fusion/forms/tile_walk.h"
#include "fusion/kernel/held.h"
#include "fusion/schedule/tiles.h"

static void copy_columns(FbKernelBuilder *k, const FbPart *part, const FbPosition *row, int64_t from,
                         int64_t to, int count) {
    FbBuilder *b = k->b;
    int last = k->layout->rank - 1;
    for (int done = 0; done < count; done += k->lanes) {
        FbBranch branch = fb_if(b, fb_with(b, fb_lane(k), FB_LT, count - done));
        for (int plane = 0; plane < fb_part_planes(k->layout, part); plane++) {
            FbPosition at = fb_in_plane(k, row, part->vertex->result_rank, plane);
            at.in_tile[last] = fb_exact(b, fb_lane(k), FB_ADD, fb_int(b, from + done));
            FbValues values = fb_load_held(k, part, &at);
            at.in_tile[last] = fb_exact(b, fb_lane(k), FB_ADD, fb_int(b, to + done));
            fb_store_held(k, part, &at, values);
        }
        fb_end_if(b, &branch);
    }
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
