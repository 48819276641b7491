/* Chooses the domains that maps run over; see recast.h. */
#include "fusion/ir/linear.h"
#include "fusion/ir/recast.h"

#include <string.h>

enum { WIDEST_PADDING = 16 };

bool fb_constant_extents(FbValue *const *values, int rank, FbExtents *extents) {
    *extents = (FbExtents){.rank = rank};
    for (int axis = 0; axis < rank; axis++) {
        if (!fb_is_constant(values[axis]))
            return false;
        extents->at[axis] = values[axis]->number.i;
    }
    return true;
}

bool fb_equal_extents(const FbExtents *first, const FbExtents *second) {
    return first->rank == second->rank &&
           !memcmp(first->at, second->at, sizeof(int64_t) * (size_t)first->rank);
}

static double count_of(const FbExtents *extents) {
    double count = 1;
    for (int axis = 0; axis < extents->rank; axis++)
        count *= (double)extents->at[axis];
    return count;
}

FbExtents fb_recast_result(const FbRecast *recast) {
    FbExtents result = {0};
    int reduced = recast->node->kind == FB_NODE_REDUCE ? recast->node->fold.axis : FB_MAX_RANK;
    for (int axis = 0; reduced >= 0 && axis < recast->domain.rank; axis++)
        if (axis != reduced)
            result.at[result.rank++] = recast->domain.at[axis];
    return result;
}

static bool is_plain_map(const FbRecast *recast) {
    return recast->node->kind == FB_NODE_MAP && !recast->node->stencil && !recast->is_padded &&
           count_of(&recast->domain) > 0;
}

/* ---- Stencils that are written with slices ---- */

bool fb_read_is_shifted(const FbRecastRead *read, int *offsets) {
    const FbNode *node = read->node, *reader = read->reader->node;
    const FbAccess *access = fb_access(node);
    if (node->rank != reader->rank || fb_can_fault(node) || (access && access->may_leave))
        return false;
    for (int axis = 0, from; axis < node->rank; axis++) {
        if (access) {
            from = access->axis[axis];
            offsets[axis] = access->offset[axis];
        } else if (!fb_is_shifted_index(reader->regions[0], fb_operand(node, 1 + axis), &from,
                                        &offsets[axis])) {
            return false;
        }
        if (from != axis)
            return false;
    }
    return true;
}

/* What an assignment to most of an array becomes. */
static bool is_frame(const FbRecast *recast) {
    const FbStencil *stencil = fb_stencil(recast->node);
    return stencil && stencil->edge == FB_EDGE_KEEP && !stencil->kept.body;
}

/* In the padding it computes values that nothing uses, which must do no harm. */
static bool is_risky(FbNode *node, void *data) {
    (void)data;
    return fb_can_fault(node) || node->kind == FB_NODE_LOOP;
}

static void pad_if_only_a_frame_needs_it(FbRecast *map) {
    if (!is_plain_map(map) || map->has_other_uses || !map->uses.count ||
        fb_find_node(map->node->regions[0], is_risky, NULL))
        return;
    const FbRecast *first = map->uses.at[0]->reader;
    int offsets[FB_MAX_RANK] = {0}, shifts[FB_MAX_RANK];
    FB_EACH (FbRecastRead, use, map->uses) {
        FbExtents as_read;
        if (!(use->reader->is_padded || is_frame(use->reader)) ||
            !fb_equal_extents(&use->reader->domain, &first->domain) ||
            !fb_constant_extents(use->node->operands.at, use->node->rank, &as_read) ||
            !fb_equal_extents(&as_read, &map->domain) || !fb_read_is_shifted(use, offsets))
            return;
    }
    if (fb_equal_extents(&map->domain, &first->domain))
        return;
    fb_read_is_shifted(map->uses.at[0], offsets);
    for (int axis = 0; axis < map->domain.rank; axis++) {
        int64_t room = first->domain.at[axis] - map->domain.at[axis],
                in_step = (int64_t)first->shifts[axis] - offsets[axis];
        if (room < 0 || room > WIDEST_PADDING)
            return;
        shifts[axis] = (int)(map->uses.count == 1 ? CLAMP(in_step, 0, room) : room / 2);
    }
    memcpy(map->shifts, shifts, sizeof(int) * (size_t)map->domain.rank);
    map->domain = first->domain;
    map->is_padded = true;
}

void fb_pad_sliced_stencils(const FbRecasts *operations) {
    for (int i = operations->count - 1; i >= 0; i--)
        pad_if_only_a_frame_needs_it(operations->at[i]);
}

/* ---- Reshapes ---- */

static bool is_in_order(const FbRecastRead *read) {
    return fb_reads_same_element(read->node, read->reader->node);
}

/* A map that follows from a reduction takes the domain in which it can share that one's kernel. */
static void follow_producers(FbRecast *map) {
    const FbExtents *rows = NULL;
    const FbRecast *settled = NULL;
    FB_EACH (FbRecastRead, read, map->reads) {
        const FbRecast *producer = read->producer;
        if (!producer)
            continue;
        FbExtents result = fb_recast_result(producer);
        if (producer->rows && (is_in_order(read) || count_of(&result) < count_of(&map->domain))) {
            map->rows = map->rows && rows ? map->rows : producer->rows;
            rows = count_of(producer->rows) == count_of(&map->domain) ? producer->rows : rows;
        }
        settled = producer->is_settled && is_in_order(read) ? producer : settled;
    }
    map->rows = rows ? rows : map->rows;
    map->is_settled = rows || settled;
    if (map->is_settled)
        map->domain = rows ? *rows : fb_recast_result(settled);
}

static bool uses_an_index(FbNode *node, void *map) {
    FB_EACH (FbValue, operand, node->operands)
        if (operand->region == ((const FbNode *)map)->regions[0] && !operand->node)
            return true;
    return false;
}

/* Whether it reads rows of another array that end within a vector, as a slice does, or follows from such a
 * map. In a flatter domain that would take a gather. */
static bool needs_its_rows(const FbRecast *map) {
    const FbNode *node = map->node;
    FB_EACH (FbRecastRead, read, map->reads) {
        const FbAccess *access = fb_access(read->node);
        if (is_in_order(read) ? read->producer && read->producer->needs_rows
                              : access && node->rank > 1 && read->node->rank == node->rank &&
                                    access->axis[node->rank - 1] == node->rank - 1 &&
                                    map->domain.at[map->domain.rank - 1] % FB_FEWEST_LANES)
            return true;
    }
    return false;
}

/* One that does the same at every element takes its readers' domain. */
static void follow_readers(FbRecast *map) {
    const FbNode *node = map->node;
    if (map->is_settled || !map->uses.count || fb_find_node(node->regions[0], uses_an_index, (void *)node))
        return;
    FB_EACH (FbRecastRead, read, map->reads)
        if (!is_in_order(read))
            return;
    const FbExtents *domain = &map->uses.at[0]->reader->domain;
    FB_EACH (FbRecastRead, use, map->uses)
        if (!is_in_order(use) || use->reader->is_padded || !fb_equal_extents(&use->reader->domain, domain))
            return;
    if (!map->needs_rows || domain->rank >= map->domain.rank)
        map->domain = *domain;
}

void fb_move_reshapes(const FbRecasts *operations) {
    FB_EACH (FbRecast, recast, *operations) {
        const FbNode *node = recast->node;
        if (is_plain_map(recast))
            follow_producers(recast);
        recast->needs_rows = node->kind == FB_NODE_MAP && needs_its_rows(recast);
        if (node->kind != FB_NODE_REDUCE && node->kind != FB_NODE_SCAN)
            continue;
        recast->is_settled = node->fold.axis >= 0;
        recast->rows =
            node->kind == FB_NODE_REDUCE && node->fold.axis == node->rank - 1 ? &recast->domain : NULL;
    }
    for (int i = operations->count - 1; i >= 0; i--)
        if (is_plain_map(operations->at[i]))
            follow_readers(operations->at[i]);
}

/* ---- Concatenations ---- */

enum { MOST_PIECES = 32, MOST_CHANNELS = 16, LONGEST_CHANNEL_AXIS = 8, SHORTEST_PIECE = 16 };

/* The constants that a block compares one of its indices with. */
typedef struct {
    const FbRegion *block;
    int axis, count;
    int64_t least, sum;
} Cuts;

static bool spoils_cuts(FbNode *node, void *data) {
    Cuts *cuts = data;
    if (node->kind != FB_NODE_PRIMITIVE || node->primitive != FB_LT || node->operands.at[0]->node ||
        node->operands.at[0]->region != cuts->block || !fb_is_constant(node->operands.at[1]))
        return false;
    bool is_other_axis = cuts->count++ && cuts->axis != node->operands.at[0]->position;
    cuts->axis = node->operands.at[0]->position;
    cuts->least = MIN(cuts->least, node->operands.at[1]->number.i);
    cuts->sum += node->operands.at[1]->number.i;
    return is_other_axis;
}

/* The elements of a piece that follow each other in the whole. */
static int64_t run_of(const FbExtents *piece, int axis) {
    int64_t run = 1;
    for (; axis < piece->rank; axis++)
        run *= piece->at[axis];
    return run;
}

/* A map that picks among computed arrays by equal ranges of an index. Their producers can then write straight
 * into it. */
static void find_concatenated_pieces(FbRecast *map) {
    Cuts cuts = {map->node->regions[0], .least = INT32_MAX};
    FbExtents piece = map->domain;
    if (fb_find_node(cuts.block, spoils_cuts, &cuts) || !cuts.count)
        return;
    int pieces = cuts.count + 1;
    if (pieces > MOST_PIECES || cuts.least * pieces != piece.at[cuts.axis] ||
        2 * cuts.sum != cuts.least * pieces * cuts.count)
        return;
    piece.at[cuts.axis] = cuts.least;
    int64_t run = run_of(&piece, cuts.axis);
    /* Small matrices are joined better as records. */
    if (run * pieces <= FB_LONGEST_RECORD && piece.at[piece.rank - 1] < SHORTEST_PIECE)
        return;
    FB_EACH (FbRecastRead, read, map->reads) {
        FbExtents made = read->producer ? fb_recast_result(read->producer) : (FbExtents){0};
        if (run >= SHORTEST_PIECE && made.rank && count_of(&made) == count_of(&piece) && !map->pieces) {
            int64_t row = made.at[made.rank - 1];
            map->domain = row >= SHORTEST_PIECE && run % row == 0 ? made : piece;
            map->pieces = pieces;
            map->piece = piece;
        }
    }
}

/* A map that moves short last axes further out, as from interleaved colours to planes. With a piece for each
 * index of those, it reads its operand once. */
static void find_separated_channels(FbRecast *map) {
    const FbNode *read = map->reads.at[0]->node;
    const FbAccess *access = fb_access(read);
    FbExtents piece = map->domain, domain = {0};
    int last = piece.rank - 1, pieces = 1;
    for (int own = read->rank - 1; access && own > 0; own--) {
        int axis = access->axis[own];
        if (axis < 0 || axis == last ||
            piece.at[axis] > (pieces > 1 ? MOST_CHANNELS / pieces : LONGEST_CHANNEL_AXIS) ||
            !fb_is_number(read->operands.at[own], piece.at[axis]))
            break;
        pieces *= (int)piece.at[axis];
        piece.at[axis] = 1;
    }
    if (pieces < 2 || piece.at[last] < SHORTEST_PIECE)
        return;
    for (int axis = 0; axis <= last; axis++)
        if (piece.at[axis] == map->domain.at[axis])
            domain.at[domain.rank++] = piece.at[axis];
    map->pieces = pieces;
    map->piece = piece;
    map->domain = domain;
}

static bool can_run_over_a_piece(const FbRecast *map) {
    const FbNode *node = map->node;
    FbExtents written;
    return is_plain_map(map) && !map->uses.count && !map->is_settled && node->results.count == 1 &&
           !fb_operand_count(node) && fb_constant_extents(node->operands.at, node->rank, &written) &&
           fb_equal_extents(&written, &map->domain) && !fb_find_node(node->regions[0], is_risky, NULL);
}

/* Such a map runs over one piece and stores all of them, so no operation of its region may want to read on
 * from it. */
void fb_find_joined_pieces(const FbRecasts *operations) {
    FB_EACH (FbRecast, recast, *operations) {
        if (!can_run_over_a_piece(recast))
            continue;
        find_concatenated_pieces(recast);
        if (!recast->pieces && recast->reads.count == 1)
            find_separated_channels(recast);
    }
}
