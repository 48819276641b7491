/* Copies blocks into a kernel, and turns their reads into loads, other copies and edge rules. */
#include "fusion/kernel/evaluate.h"

#include "fusion/ir/clone.h"
#include "fusion/ir/facts.h"
#include "fusion/kernel/axis_reductions.h"
#include "fusion/kernel/hoist.h"
#include "fusion/kernel/loads.h"
#include "fusion/kernel/prefetch.h"
#include "fusion/kernel/roots.h"
#include "fusion/kernel/walk.h"
#include "fusion/kernel/windows.h"

#include <string.h>

/* What is asked for: a part's results at a position. */
typedef struct {
    const FbPart *subject;
    FbPosition at;
} Question;

typedef struct {
    Question question;
    const FbRegion *scope;
    FbValues values;
} Evaluation;

/* The block being copied. */
typedef struct {
    FbKernelBuilder *k;
    FbHoistLimits limits;
    const FbPosition *at;
    int rank;
    const FbNode *operation;
    /* If set, these loops of the block run for just one value of their counters. */
    const FbProduct *product;
    FbValue *const *counters;
} Reader;

/* ---- What is known ---- */

static guint hash_question(gconstpointer key) {
    const Question *question = key;
    guint hash = g_direct_hash(question->subject);
    for (int axis = 0; axis < FB_MAX_RANK; axis++)
        hash = (hash * 31 + g_direct_hash(question->at.index[axis])) * 31 +
               g_direct_hash(question->at.in_tile[axis]);
    return hash;
}

static gboolean same_question(gconstpointer first, gconstpointer second) {
    return memcmp(first, second, sizeof(Question)) == 0;
}

FbValues fb_remember(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues values) {
    if (!k->evaluations)
        k->evaluations = g_hash_table_new(hash_question, same_question);
    Evaluation *evaluation = FB_KERNEL_NEW(k, Evaluation, 1);
    *evaluation = (Evaluation){{part, *at}, k->b->region, values};
    g_hash_table_add(k->evaluations, evaluation);
    return values;
}

static const FbValues *look_up(const FbKernelBuilder *k, const FbPart *subject, const FbPosition *at) {
    const Evaluation *found =
        k->evaluations ? g_hash_table_lookup(k->evaluations, &(Question){subject, *at}) : NULL;
    return found && fb_region_contains(found->scope, k->b->region) ? &found->values : NULL;
}

void fb_provide(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues values) {
    FbPosition own = fb_in_plane(k, at, part->vertex->result_rank, 0);
    fb_remember(k, part, &own, values);
}

/* ---- Parts in scratch memory ---- */

void fb_fill_scratch(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    for (int plane = 0; plane < fb_part_planes(k->layout, part); plane++) {
        FbPosition own = fb_in_plane(k, at, part->vertex->result_rank, plane);
        FbValues values = fb_remember(k, part, &own, fb_evaluate_block(k, part, &own));
        fb_store_held(k, part, &own, values);
    }
}

/* ---- Reads ---- */

static FbValues import_all(FbKernelBuilder *k, FbValue *const *values, int count) {
    return fb_import_all(k, fb_values(k->b, values, count));
}

/* From the shape that a read sees an array in to the one that its producer makes it in. */
static FbPosition as_made(FbKernelBuilder *k, const FbNode *read, const FbVertex *producer,
                          const FbPosition *at) {
    FbPosition own = {0};
    fb_reshape_indices(k->b, import_all(k, read->operands.at, read->rank), at->index,
                       import_all(k, producer->result_extents, producer->result_rank), own.index);
    memcpy(own.in_tile, own.index, sizeof own.index);
    return own;
}

static FbValue *fetch(const Reader *reader, const FbNode *read, const FbPart *producer,
                      const FbPosition *at) {
    if (!producer)
        return fb_load_element(reader->k, read, at);
    FbPosition own = fb_is_reshaped(read) ? as_made(reader->k, read, producer->vertex, at) : *at;
    return fb_evaluate_within(reader->k, reader->limits, producer, &own).at[fb_operand(read, 0)->position];
}

static FbValue *fetch_if(Reader reader, FbValue *condition, const FbNode *read, const FbPart *producer,
                         FbPosition at) {
    FbKernelBuilder *k = reader.k;
    FbBuilder *b = k->b;
    FbValue *blank = fb_blank(k, read->results.at[0]);
    if (fb_is_number(condition, false))
        return blank;
    FbBranch branch = fb_if(b, condition);
    if (read->kind == FB_NODE_GATHER)
        reader.limits = (FbHoistLimits){b->region, NULL};
    for (int axis = 0; axis < read->rank && read->kind == FB_NODE_GATHER; axis++)
        fb_set_index(
            &at, axis,
            fb_assume(b, fb_convert(b, at.index[axis], FB_I32), fb_import(k, read->operands.at[axis]), 0, 0));
    FbValue *value = fetch(&reader, read, producer, &at);
    return fb_merge(b, &branch, fb_just(k, value), fb_just(k, blank)).at[0];
}

/* Where a read that moves along an axis finds its element in a tile. */
static FbValue *tile_index(const Reader *reader, const FbAccess *access, int axis, FbValue *index) {
    FbBuilder *b = reader->k->b;
    const FbLayout *layout = reader->k->layout;
    FbValue *from = reader->at->index[access->axis[axis]],
            *tile_from = reader->at->in_tile[access->axis[axis]];
    if (reader->at->frame || layout->kind != FB_LAYOUT_TILES)
        return index;
    if (access->edge == FB_EDGE_WRAP && axis < layout->rank && layout->wraps[axis])
        return fb_with(b, tile_from, FB_ADD, access->offset[axis]);
    return tile_from == from ? index : fb_binary(b, tile_from, FB_ADD, fb_binary(b, index, FB_SUB, from));
}

/* The lanes inside the array stay contiguous. So do the others if it wraps; else they all read its first or
 * last element. */
static FbValue *fetch_across_edge(const Reader *reader, FbValue *inside, const FbNode *read,
                                  const FbPart *producer, FbPosition at, int axis) {
    FbKernelBuilder *k = reader->k;
    FbBuilder *b = k->b;
    FbBranch branch = fb_if(b, inside);
    branch.node->is_edge_rule = true;
    FbValue *own = fetch(reader, read, producer, &at);
    fb_else(b, &branch);
    bool is_before = read->access->offset[axis] < 0;
    FbValue *extent = fb_import(k, read->operands.at[axis]);
    if (read->access->edge == FB_EDGE_WRAP)
        at.index[axis] = fb_binary(b, at.index[axis], is_before ? FB_ADD : FB_SUB, extent);
    else
        at.index[axis] = is_before ? fb_int(b, 0) : fb_with(b, extent, FB_SUB, 1);
    at.in_tile[axis] = tile_index(reader, read->access, axis, at.index[axis]);
    FbValue *nearest = fetch(reader, read, producer, &at);
    return fb_merge(b, &branch, fb_just(k, own), fb_just(k, nearest)).at[0];
}

/* That keeps a CPU's lanes contiguous, where an edge rule would scatter them. */
static bool loads_under_mask(const FbKernelBuilder *k, const FbNode *read, const FbPart *producer, int axis) {
    const FbAccess *access = read->access;
    if (k->lanes == 1 || access->edge == FB_EDGE_MIRROR)
        return false;
    if (access->edge == FB_EDGE_WRAP)
        return !producer && !k->schedule->target->is_gpu &&
               ABS(access->offset[axis]) < read->operands.at[axis]->least;
    return !producer || producer->placement == FB_PLACE_TILE;
}

/* The read's axis whose edge the lanes meet. In a reduction's block or behind a transposition, its number is
 * not the walk's. */
static int axis_of_lanes(const Reader *reader, const FbNode *read) {
    for (int axis = 0; axis < read->rank && !reader->k->schedule->target->is_gpu; axis++) {
        int own = read->access->axis[axis];
        if (own >= 0 && read->access->offset[axis] && fb_lane_step(reader->at->index[own]))
            return axis;
    }
    return fb_edge_axis(reader->k);
}

static FbValue *read_in_place(const Reader *reader, const FbNode *read, const FbPart *producer) {
    FbKernelBuilder *k = reader->k;
    FbBuilder *b = k->b;
    const FbAccess *access = read->access;
    FbPosition at = {0};
    FbValue *inside = fb_bool(b, true);
    int edge_axis = axis_of_lanes(reader, read);
    for (int axis = 0; axis < read->rank; axis++) {
        FbValue *offset = fb_int(b, access->offset[axis]);
        if (access->axis[axis] < 0) {
            fb_set_index(&at, axis, offset);
            continue;
        }
        FbValue *from = reader->at->index[access->axis[axis]];
        at.index[axis] = fb_binary(b, from, FB_ADD, offset);
        if (access->may_leave && access->offset[axis]) {
            FbValue *extent = fb_import(k, read->operands.at[axis]);
            if (axis == edge_axis && loads_under_mask(k, read, producer, axis))
                inside = fb_inside(b, at.index[axis], extent);
            else
                at.index[axis] = fb_edge_index(b, access->edge, from, offset, extent);
        }
        at.in_tile[axis] = tile_index(reader, access, axis, at.index[axis]);
    }
    return access->edge < FB_EDGE_FILL && !fb_is_number(inside, true)
               ? fetch_across_edge(reader, inside, read, producer, at, edge_axis)
               : fetch_if(*reader, inside, read, producer, at);
}

static FbValue *evaluate_read(const Reader *reader, const FbNode *read) {
    FbKernelBuilder *k = reader->k;
    const FbPart *producer = fb_part_of(k->layout, fb_operand(read, 0)->node);
    FbFrame *frame = reader->at->frame;
    if (frame && fb_is_aligned_read(k->layout, read))
        return frame->read(frame, read, producer, reader->at);
    if (!producer || !fb_drops_an_index(read, reader->rank) || fb_is_reshaped(read))
        return read_in_place(reader, read, producer);

    FbRegion *region = k->b->region;
    FbPosition at = *reader->at;
    Reader outside = *reader;
    outside.at = &at;
    /* A tile's buffers change as the loop goes. */
    outside.limits.outside_loop = producer->reads_tile ? NULL : outside.limits.outside_loop;
    fb_hoist(k, outside.limits, read, &at);
    if (!fb_region_contains(outside.limits.element, k->b->region))
        outside.limits.element = k->b->region;
    FbValue *value = read_in_place(&outside, read, producer);
    k->b->region = region;
    return value;
}

static FbValue *evaluate_gather(FbCloner *cloner, const FbNode *gather) {
    const Reader *reader = cloner->data;
    FbKernelBuilder *k = reader->k;
    FbBuilder *b = k->b;
    FbPosition at = {0};
    FbValue *inside = fb_bool(b, true);
    for (int axis = 0; axis < gather->rank; axis++) {
        at.index[axis] = fb_copy_of(cloner, fb_operand(gather, 1 + axis));
        if (fb_can_fault(gather))
            inside = fb_binary(b, inside, FB_AND,
                               fb_inside(b, at.index[axis], fb_import(k, gather->operands.at[axis])));
    }
    fb_check(b, inside, FB_FAULT_INDEX, NULL, 0);
    return fetch_if(*reader, inside, gather, fb_part_of(k->layout, fb_operand(gather, 0)->node), at);
}

static void access_in_place(FbCloner *cloner, const FbNode *node) {
    const Reader *reader = cloner->data;
    FbKernelBuilder *k = reader->k;
    FbPosition at = {0};
    for (int axis = 0; axis < node->rank; axis++)
        fb_set_index(&at, axis, fb_copy_of(cloner, fb_operand(node, axis)));
    FbValue *array = fb_import(k, reader->operation->results.at[node->slot]),
            *address = fb_address(k, &at, node->operands.at, node->rank);
    if (node->kind == FB_NODE_PEEK) {
        fb_bind(cloner, &node->results, (FbValue *[]){fb_reload(k, array, address)});
        return;
    }
    bool is_only_written = k->schedule->bypass && !fb_part_of(k->layout, reader->operation)->vertex->peeks,
         is_aligned = address->multiple >= fb_aligned_elements(k);
    if (is_only_written && !is_aligned && k->lanes > 1 && !k->schedule->target->is_gpu)
        fb_prefetch_later_puts(k, node, array, address);
    fb_store(k, array, address, (FbValue *[]){fb_copy_of(cloner, fb_operand(node, node->rank))}, 1)
        ->transfer.bypasses_cache = is_only_written && is_aligned;
}

static bool run_loop_once(FbCloner *cloner, const FbNode *loop) {
    const Reader *reader = cloner->data;
    for (int i = 0; reader->product && i < reader->product->loop_count; i++) {
        if (reader->product->loops[i] != loop)
            continue;
        FbValue *arguments[] = {reader->counters[i], fb_copy_of(cloner, fb_operand(loop, 2))};
        fb_bind(cloner, &loop->results, fb_inline(cloner, loop->regions[0], arguments).at + 1);
        return true;
    }
    return false;
}

static bool evaluate_node(FbCloner *cloner, const FbNode *node) {
    const Reader *reader = cloner->data;
    if (node->kind == FB_NODE_PEEK || node->kind == FB_NODE_PUT) {
        access_in_place(cloner, node);
        return true;
    }
    if (node->kind == FB_NODE_LOOP && run_loop_once(cloner, node))
        return true;
    if (node->kind == FB_NODE_CHECK) {
        if (!(reader->k->knows_slot && reader->operation->kind == FB_NODE_SCATTER))
            fb_check(cloner->builder, fb_copy_of(cloner, fb_operand(node, 0)), node->fault, NULL, 0);
        return true;
    }
    if (node->kind == FB_NODE_LOOP && reader->k->repeats_first_launch) {
        FbNode sure_to_end = *node;
        sure_to_end.loop.is_written = false;
        fb_clone_node(cloner, &sure_to_end);
        return true;
    }
    if (node->kind == FB_NODE_IF && node->parent == reader->k->window) {
        fb_copy_window_test(cloner, node, reader->rank);
        return true;
    }
    if (node->kind != FB_NODE_READ && node->kind != FB_NODE_GATHER)
        return false;
    FbValue *value = node->kind == FB_NODE_READ ? evaluate_read(reader, node) : evaluate_gather(cloner, node);
    fb_bind(cloner, &node->results, &value);
    return true;
}

static FbValue *import(FbCloner *cloner, FbValue *host_value) {
    return fb_import(((const Reader *)cloner->data)->k, host_value);
}

static FbValues copy_region(Reader reader, const FbRegion *region, FbValue *const *arguments) {
    FbCloner cloner = {reader.k->b, reader.k->generator->copies, evaluate_node, import, &reader};
    return fb_inline(&cloner, region, arguments);
}

/* ---- Blocks ---- */

static FbValues tally(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues yields) {
    FbNode *node = fb_effect(k, FB_NODE_TALLY, yields.at, yields.count);
    fb_values_append(k->b, &node->operands, at->index, part->vertex->node->rank);
    node->counter = k->generator->first_tally + fb_part_index(k->schedule, part);
    FB_EACH (FbValue, yield, yields)
        fb_node_add_result(k->b, node, yield->type, false);
    return node->results;
}

/* A scatter's slot and its values may be computed apart, and then neither must bring the other along. */
static FbValues tally_block(FbKernelBuilder *k, const FbPart *part, const FbPosition *at, FbValues yields) {
    int untallied = part->vertex->node->kind == FB_NODE_SCATTER;
    FbValues results = fb_values(k->b, yields.at, untallied);
    fb_extend(k, &results, tally(k, part, at, fb_stretch_of(yields, untallied, yields.count - untallied)));
    return results;
}

FbValues fb_evaluate_block_within(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part,
                                  const FbPosition *at) {
    const FbNode *node = part->vertex->node;
    FbValues yields =
        copy_region((Reader){k, limits, at, node->rank, .operation = node}, node->regions[0], at->index);
    if (k->layout->has_passengers)
        fb_visit_passengers(k, limits, part, at);
    return k->schedule->target->counts_evaluations && yields.count ? tally_block(k, part, at, yields)
                                                                   : yields;
}

FbValues fb_evaluate_block(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    return fb_evaluate_block_within(k, fb_limits_here(k), part, at);
}

/* ---- Products ---- */

FbValue *fb_evaluate_factor(FbKernelBuilder *k, const FbProduct *product, int side, const FbPosition *at,
                            FbValue *term) {
    FbBuilder *b = k->b;
    const FbNode *node = product->multiplier->vertex->node;
    FbValue *trips[FB_MOST_PRODUCT_LOOPS] = {0}, *counters[FB_MOST_PRODUCT_LOOPS] = {0};
    for (int i = 0; i < product->loop_count; i++)
        trips[i] = fb_int(b, (int64_t)fb_loop_trips(product->loops[i]));
    fb_unflatten(b, term, trips, product->loop_count, counters);
    for (int i = 0; i < product->loop_count; i++)
        counters[i] = fb_with(b, counters[i], FB_ADD, fb_operand(product->loops[i], 0)->number.i);
    FbPosition own = product->loop_count ? *at : fb_along_axis(k, product->part, at, term);
    copy_region((Reader){k, fb_limits_here(k), &own, node->rank, node, product, counters}, node->regions[0],
                own.index);
    return k->generator->copies[product->factors[side]->id];
}

/* ---- Combiners ---- */

FbValues fb_evaluate_combiner(FbKernelBuilder *k, const FbNode *fold, FbValues left, FbValues right) {
    FbValues both = fb_values(k->b, left.at, left.count);
    fb_values_append(k->b, &both, right.at, right.count);
    return copy_region((Reader){.k = k, .limits = fb_limits_here(k)}, fold->regions[1], both.at);
}

/* ---- Parts ---- */

static FbValues compute(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part, const FbPosition *at) {
    if (at->frame && part->placement == FB_PLACE_TILE)
        return at->frame->recall(at->frame, part, at);
    if (k->scratch[fb_part_index(k->schedule, part)].count)
        return fb_load_held(k, part, at);
    return fb_reduces_axis(part->vertex->node) ? fb_reduce_axis(k, limits, part, at)
                                               : fb_evaluate_block_within(k, limits, part, at);
}

FbValues fb_evaluate_within(FbKernelBuilder *k, FbHoistLimits limits, const FbPart *part,
                            const FbPosition *at) {
    const FbValues *known = look_up(k, part, at);
    return known ? *known : fb_remember(k, part, at, compute(k, limits, part, at));
}

FbValues fb_evaluate(FbKernelBuilder *k, const FbPart *part, const FbPosition *at) {
    return fb_evaluate_within(k, fb_limits_here(k), part, at);
}
