/* Prefetches for a CPU's tile whose levels take whole planes. Between them, the levels fetch the next plane
 * of each array from its start to its end, a piece before each of their rows. So memory is busy throughout a
 * step, with the single stream that it serves best. */
#include "fusion/forms/tile_walk.h"
#include "fusion/schedule/streams.h"
#include "fusion/schedule/tiles.h"

typedef struct {
    FbValue *array;
    const FbNode *shape; /* A node that has its extents. */
    int level;           /* The one that touches it first. */
    int planes_ahead;    /* Of the plane that this level computes in the step in hand. */
    int rows_around;     /* Those that the level computes. */
} Fetched;

static int span_of_level(const FbKernelBuilder *k, int level, int axis) {
    FbMargins halo = fb_halo_of(k, level, axis);
    return (int)k->schedule->tiling.lengths[axis] + halo.low + halo.high;
}

/* The rows that a step computes at this level and the deeper ones. */
static int rows_from_level(const FbKernelBuilder *k, int level) {
    int rows = 0;
    for (; level < k->layout->levels.count; level++)
        rows += span_of_level(k, level, 1);
    return rows;
}

/* `turn` counts the rows that the step has computed. */
static void prefetch_piece(FbKernelBuilder *k, Fetched fetched, FbValue *step, FbValue *turn) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    bool is_whole = fb_tile_has_whole_rows(k->schedule);
    int fields = fb_plane_count(layout, fetched.shape->operands.at, fetched.shape->rank);
    int line = FB_CACHE_LINE_BYTES / (int)fb_scalar_size(fetched.array->type);
    int rows = span_of_level(k, fetched.level, 1) + 2 * fetched.rows_around;
    int columns = is_whole ? (int)fb_row_length(layout) : span_of_level(k, fetched.level, 2);
    int pieces_a_row = MAX(1, rows_from_level(k, 0) / rows);
    int length = fb_round_up((columns * fields + pieces_a_row - 1) / pieces_a_row, line);

    FbValue *row = fb_with(b, turn, FB_DIV, pieces_a_row);
    FbValue *in_tile[] = {
        fb_with(b, step, FB_ADD, fb_halo_of(k, fetched.level, 0).high + fetched.planes_ahead),
        fb_with(b, row, FB_SUB, fb_halo_of(k, fetched.level, 1).low + fetched.rows_around),
        fb_int(b, is_whole ? 0 : -fb_halo_of(k, fetched.level, 2).low),
    };
    FbValue *position = fb_int(b, 0);
    for (int axis = 0; axis < layout->rank; axis++)
        position = fb_binary(b, fb_binary(b, position, FB_MUL, fb_import(k, layout->extents[axis])), FB_ADD,
                             fb_binary(b, k->origin[axis], FB_ADD, in_tile[axis]));
    position = fb_binary(b, fb_with(b, position, FB_MUL, fields), FB_ADD,
                         fb_with(b, fb_with(b, turn, FB_REM, pieces_a_row), FB_MUL, length));
    FbValue *array = fb_import(k, fetched.array);
    FbBranch branch = fb_if(b, fb_with(b, row, FB_LT, rows));
    FbValue *operands[] = {array, position, fb_for(b, fb_int(b, 0), fb_int(b, length), line)};
    fb_effect(k, FB_NODE_PREFETCH, operands, 3)->transfer.is_distant = true;
    fb_end_for(b);
    fb_end_if(b, &branch);
}

void fb_prefetch_next_plane(FbKernelBuilder *k, const FbTileWalk *tile, const FbPosition *row) {
    FbBuilder *b = k->b;
    const FbLayout *layout = k->layout;
    FbValue *step = fb_with(b, fb_binary(b, row->in_tile[0], FB_SUB, k->origin[0]), FB_SUB,
                            fb_halo_of(k, tile->level, 0).high);
    FbValue *turn = fb_with(b, fb_binary(b, row->in_tile[1], FB_SUB, k->origin[1]), FB_ADD,
                            fb_halo_of(k, tile->level, 1).low + rows_from_level(k, tile->level + 1));
    for (const FbSourceArray *source = layout->sources.at;
         source < layout->sources.at + layout->sources.count; source++)
        if (source->is_streamed)
            prefetch_piece(k,
                           (Fetched){source->array, source->read, source->last_level, source->lead[0] + 1,
                                     source->lead[1]},
                           step, turn);
    /* Stores that go through the cache wait for their lines as loads do. */
    if (k->schedule->bypass && layout->extents[2]->multiple % fb_store_alignment(layout) == 0)
        return;
    FB_EACH (FbValue, result, k->launch_node->results)
        if (result->node->kind == FB_NODE_MAP && result->node->rank >= layout->rank)
            prefetch_piece(k, (Fetched){.array = result, .shape = result->node}, step, turn);
}
