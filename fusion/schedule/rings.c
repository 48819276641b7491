/* Sizes the rings, and finds the parts that can share one. */
#include "fusion/schedule/rings.h"

#include "fusion/schedule/tiles.h"

enum {
    NO_LEVEL = -1,
    SHORTEST_PADDED_ROW = 1024,
    PADDING_PERIOD = 16 * FB_WORDS_A_LINE,
    PADDED_REMAINDER = 11 * FB_WORDS_A_LINE,
};

static FbMargins halo_of(const FbKernelSchedule *s, int part, int axis) {
    return s->tiling.halos[s->layout->parts.at[part].level].along[axis];
}

static int own_rows(const FbKernelSchedule *s, int index) {
    const FbPart *part = &s->layout->parts.at[index];
    int rows = s->rows;
    for (int i = 0; s->layout->rank > 1 && i < part->uses.count; i++) {
        const FbUse *use = &part->uses.at[i];
        int lead = halo_of(s, index, 0).high - s->tiling.halos[use->level].along[0].high;
        rows = MAX(rows, lead + use->at[0].reach.low + s->rows);
    }
    return rows;
}

/* ---- Parts that share a ring ---- */

/* The one level, apart from its own, that reads the part. */
static int sole_reading_level(const FbPart *part) {
    int level = NO_LEVEL;
    for (int i = 0; i < part->uses.count; i++) {
        int reader = part->uses.at[i].level;
        if (reader != part->level && level != NO_LEVEL && reader != level)
            return NO_LEVEL;
        level = reader == part->level ? level : reader;
    }
    return level;
}

static bool hold_alike(const FbLayout *layout, const FbPart *first, const FbPart *second) {
    const FbValues *a = &first->vertex->node->results, *b = &second->vertex->node->results;
    bool alike = a->count == b->count && fb_part_planes(layout, first) == fb_part_planes(layout, second);
    for (int i = 0; alike && i < a->count; i++)
        alike = a->at[i]->type == b->at[i]->type && a->at[i]->least == b->at[i]->least &&
                a->at[i]->greatest == b->at[i]->greatest;
    return alike;
}

static int planes_of_level(const FbLayout *layout, int level) {
    int count = 0;
    for (const FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++)
        count += fb_is_held(part) && part->level == level ? fb_part_planes(layout, part) : 0;
    return count;
}

/* Lets the heir overwrite some part that no level reads after the heir's. A ring starts at its level's halo,
 * so the heir's element lands as far back as the level reaches, on one that it has read for the last time.
 * But what a level stores first must spare what it reads next, and so goes a vector further. */
static void inherit_ring(FbKernelSchedule *s, int heir) {
    const FbLayout *layout = s->layout;
    const FbPart *part = &layout->parts.at[heir];
    FbRing *rings = s->tiling.rings;
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *other = &layout->parts.at[i];
        if (!fb_is_held(other) || rings[i].is_overwritten || other->level <= part->level ||
            sole_reading_level(other) != part->level || !hold_alike(layout, other, part))
            continue;
        rings[i].is_overwritten = true;
        FbRing *owned = &rings[rings[heir].owner = rings[i].owner];
        rings[heir].setback = rings[i].setback + (planes_of_level(layout, part->level) > 1 ? s->lanes : 0);
        owned->spare_columns = rings[heir].setback;
        FbMargins first = halo_of(s, rings[heir].owner, 0), last = halo_of(s, heir, 0);
        if (layout->rank > 1)
            owned->rows = rings[heir].live_rows + first.low + first.high - last.low - last.high;
        return;
    }
}

void fb_find_rings(FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    s->tiling.rings = FB_NEW(s->arena, FbRing, layout->parts.count);
    for (int i = 0; i < layout->parts.count; i++) {
        int rows = fb_is_held(&layout->parts.at[i]) ? own_rows(s, i) : 0;
        s->tiling.rings[i] = (FbRing){.live_rows = rows, .owner = i, .rows = rows};
    }
    for (int level = layout->levels.count - 2; !s->target->is_gpu && level > 0; level--)
        for (int i = 0; i < layout->parts.count; i++)
            if (fb_is_held(&layout->parts.at[i]) && layout->parts.at[i].level == level)
                inherit_ring(s, i);
}

/* ---- Sizes ---- */

/* A CPU's first cache has a few places for each offset within a page, and rows that are all read at one
 * column must not compete for them. */
static int64_t padded(int64_t length) {
    if (length < SHORTEST_PADDED_ROW || length % FB_WORDS_A_LINE)
        return length;
    return length + (PADDING_PERIOD + PADDED_REMAINDER - length % PADDING_PERIOD) % PADDING_PERIOD;
}

/* The tile and its halos, along an axis that it does not roll on. */
static int64_t span_of(const FbKernelSchedule *s, int owner, int axis) {
    FbMargins halo = halo_of(s, owner, axis);
    int spare = axis == s->layout->rank - 1 ? s->tiling.rings[owner].spare_columns : 0;
    return s->tiling.lengths[axis] + halo.low + halo.high + spare;
}

/* The columns of a row that are ever filled. Halos beyond the array stay empty, or take a copy. */
static int64_t used_columns(const FbKernelSchedule *s, int owner) {
    const FbLayout *layout = s->layout;
    int last = layout->rank - 1;
    if (layout->rank < 3 || fb_computes_wrapping_halos(s, last) || !fb_tile_has_whole_rows(s))
        return span_of(s, owner, last);
    FbMargins copies = {0};
    for (int i = 0; s->tiling.copies_halos && i < layout->parts.count; i++)
        if (fb_is_held(&layout->parts.at[i]) && s->tiling.rings[i].owner == owner)
            copies = fb_wider_margins(copies, fb_copied_halo(s, &layout->parts.at[i]));
    return copies.low + s->tiling.lengths[last] + copies.high;
}

int64_t fb_ring_pitch(const FbKernelSchedule *s, int part, int axis) {
    int owner = s->tiling.rings[part].owner, last = s->layout->rank - 1;
    if (axis == last)
        return 1;
    int64_t room = span_of(s, owner, axis + 1) * fb_ring_pitch(s, part, axis + 1);
    if (s->target->is_gpu || axis < last - 2)
        return room;
    /* A plane's rows follow each other. It has one row's unused columns, since the levels start apart. */
    return axis == last - 1 ? padded(used_columns(s, owner))
                            : room + span_of(s, owner, last) - used_columns(s, owner);
}

double fb_ring_elements(const FbKernelSchedule *s, int part) {
    int owner = s->tiling.rings[part].owner;
    return s->layout->rank > 1 ? s->tiling.rings[owner].rows * (double)fb_ring_pitch(s, part, 0)
                               : (double)span_of(s, owner, 0);
}

double fb_ring_bytes(const FbKernelSchedule *s) {
    const FbLayout *layout = s->layout;
    double total = 0;
    for (int i = 0; i < layout->parts.count; i++)
        if (fb_is_held(&layout->parts.at[i]) && s->tiling.rings[i].owner == i)
            total += fb_ring_elements(s, i) * fb_part_bytes(layout, &layout->parts.at[i]);
    return total;
}
