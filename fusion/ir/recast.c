/* Copies a function with its maps in the domains that domains.c chooses, and with each read in the shape that
 * its array is made in. */
#include "fusion/ir/recast.h"

#include "fusion/ir/clone.h"
#include "fusion/ir/facts.h"
#include "fusion/ir/indexing.h"
#include "fusion/ir/updates.h"

typedef struct {
    FbArena *arena;
    GHashTable *operations, *reads; /* By node. */
    FB_LIST(FbRecasts) regions;
    FbRecast *current;
    FbValue *indices[FB_MAX_RANK]; /* Of the operation in hand, in the domain that it was written in. */
    bool leaves_dead_reads;
} Recaster;

/* ---- Finding the operations and their reads ---- */

static FbRecast *maker_of(const Recaster *r, const FbValue *value) {
    FbRecast *maker = value->node ? g_hash_table_lookup(r->operations, value->node) : NULL;
    return maker && maker->node->kind != FB_NODE_SELECT && maker->node->kind != FB_NODE_ROW_SORT &&
                   !fb_writes_in_place(maker->node)
               ? maker
               : NULL;
}

static void note_other_use(FbValue *value, void *data) {
    FbRecast *maker = maker_of(data, value);
    if (maker)
        maker->has_other_uses = true;
}

static void note_other_uses(Recaster *r, const FbValues *values) {
    FB_EACH (FbValue, value, *values)
        note_other_use(value, r);
}

static bool note_read(FbNode *node, void *data) {
    Recaster *r = data;
    if (node->kind != FB_NODE_READ && node->kind != FB_NODE_GATHER)
        return false;
    FbRecast *maker = maker_of(r, fb_operand(node, 0));
    FbRecastRead *read = FB_NEW(r->arena, FbRecastRead, 1);
    *read = (FbRecastRead){r->current,
                           maker && maker->node->parent == r->current->node->parent ? maker : NULL, node};
    FB_PUSH(r->arena, r->current->reads, read);
    if (read->producer)
        FB_PUSH(r->arena, maker->uses, read);
    else if (maker)
        maker->has_other_uses = true;
    g_hash_table_insert(r->reads, node, read);
    return false;
}

static bool any_use(FbNode *node, void *data) {
    note_other_uses(data, &node->operands);
    return false;
}

static void survey_region(Recaster *r, const FbRegion *region) {
    FbRecasts operations = {0};
    FB_EACH (FbNode, node, region->nodes) {
        FbRecast recast = {.node = node};
        if (!fb_is_operation(node) || !node->regions[0] ||
            !fb_constant_extents(node->operands.at, node->rank, &recast.domain)) {
            fb_visit_inputs(node, note_other_use, r);
            for (int k = 0; k < 2 && node->regions[k] && !fb_is_operation(node); k++)
                survey_region(r, node->regions[k]);
            continue;
        }
        r->current = fb_arena_copy(r->arena, &recast, sizeof recast);
        any_use(node, r);
        fb_find_node(node->regions[0], note_read, r);
        fb_find_node(node->regions[1], any_use, r);
        g_hash_table_insert(r->operations, node, r->current);
        FB_PUSH(r->arena, operations, r->current);
    }
    note_other_uses(r, &region->yields);
    FB_PUSH(r->arena, r->regions, operations);
}

/* ---- Copying ---- */

static FbValues values_of(FbBuilder *b, const FbExtents *extents) {
    FbValues values = {0};
    for (int axis = 0; axis < extents->rank; axis++)
        FB_PUSH(b->function->arena, values, fb_int(b, extents->at[axis]));
    return values;
}

static bool has_new_domain(const FbRecast *recast) {
    FbExtents written;
    fb_constant_extents(recast->node->operands.at, recast->node->rank, &written);
    return !fb_equal_extents(&written, &recast->domain);
}

/* Between arrays of the frame's shape, a shifted slice is a stencil's read. NULL for any other read. */
static FbValue *read_neighbour(FbBuilder *b, const FbRecastRead *read, FbValue *array) {
    const FbRecast *reader = read->reader,
                   *padded = read->producer && read->producer->is_padded ? read->producer : NULL;
    FbAccess access = {.edge = FB_EDGE_CLAMP, .may_leave = true};
    FbExtents extents;
    bool is_whole = fb_constant_extents(read->node->operands.at, read->node->rank, &extents) &&
                    fb_equal_extents(&extents, &reader->domain);
    if (!(padded || (reader->is_padded && is_whole)) || !fb_read_is_shifted(read, access.offset))
        return NULL;
    for (int axis = 0; axis < reader->domain.rank; axis++) {
        access.axis[axis] = axis;
        access.offset[axis] += (padded ? padded->shifts[axis] : 0) - reader->shifts[axis];
    }
    return fb_read(b, array, values_of(b, &reader->domain).at, reader->domain.rank, &access);
}

/* NULL if the read can be copied as it is. */
static FbValue *recast_read(FbCloner *cloner, const FbRecastRead *read) {
    const Recaster *r = cloner->data;
    FbBuilder *b = cloner->builder;
    const FbNode *node = read->node;
    const FbAccess *access = fb_access(node);
    FbValue *array = fb_copy_of(cloner, fb_operand(node, 0)), *neighbour = read_neighbour(b, read, array);
    if (neighbour || fb_can_fault(node) || (access && access->may_leave))
        return neighbour;
    bool has_moved = has_new_domain(read->reader);
    if (fb_reads_same_element(node, read->reader->node) && !read->reader->is_padded && !read->reader->pieces)
        return fb_read_same_element(b, array);
    FbExtents as_read, as_made = read->producer ? fb_recast_result(read->producer) : (FbExtents){0};
    bool is_reshaped = read->producer && fb_constant_extents(node->operands.at, node->rank, &as_read) &&
                       !fb_equal_extents(&as_read, &as_made);
    if (!has_moved && !is_reshaped)
        return NULL;

    FbValues extents = fb_copies_of(cloner, node->operands.at, node->rank);
    FbValue *indices[FB_MAX_RANK], *own[FB_MAX_RANK];
    fb_indices_of_read(cloner, node, r->indices, indices);
    FbValue *value = fb_element(b, array, extents.at, node->rank, indices);
    if (!is_reshaped)
        return value;
    FbValues made = values_of(b, &as_made);
    fb_reshape_indices(b, extents, indices, made, own);
    FbValue *in_own_shape = fb_element(b, array, made.at, made.count, own);
    return fb_is_from(in_own_shape, FB_NODE_READ) || !fb_is_from(value, FB_NODE_READ) ? in_own_shape : value;
}

/* With the padding as its margins, the interior needs no edge rule. */
static const FbStencil *padding_as_stencil(FbBuilder *b, const FbRecast *recast) {
    FbStencil *stencil = FB_NEW(b->function->arena, FbStencil, 1);
    for (int axis = 0; axis < recast->domain.rank; axis++) {
        stencil->least[axis] = -recast->shifts[axis];
        stencil->greatest[axis] =
            recast->domain.at[axis] - recast->node->operands.at[axis]->number.i - recast->shifts[axis];
    }
    return stencil;
}

FbNode *fb_enter_recast_map(FbBuilder *b, const FbNode *original, FbValues domain) {
    FbNode *map = fb_node_new(b, FB_NODE_MAP, domain.at, domain.count);
    map->rank = domain.count;
    map->id = original->id;
    map->is_recast = true;
    fb_enter_block(b, map);
    return map;
}

void fb_leave_recast_map(FbCloner *cloner, const FbNode *original, FbValues yields) {
    FbBuilder *b = cloner->builder;
    FbNode *map = b->region->owner;
    b->region->yields = yields;
    fb_leave(b);
    FB_EACH (FbValue, result, original->results)
        fb_node_add_result(b, map, result->type, true);
    fb_know_elements(map);
    fb_append(b, map);
    fb_bind(cloner, &original->results, map->results.at);
}

static void recast_map(FbCloner *cloner, const FbRecast *recast) {
    Recaster *r = cloner->data;
    FbBuilder *b = cloner->builder;
    const FbNode *node = recast->node;
    FbValues domain = values_of(b, &recast->domain),
             written = fb_copies_of(cloner, node->operands.at, node->rank);
    FbNode *map = fb_enter_recast_map(b, node, domain);
    map->stencil = recast->is_padded ? padding_as_stencil(b, recast) : NULL;
    const FbRegion *block = map->regions[0];
    for (int axis = 0; recast->is_padded && axis < node->rank; axis++) {
        FbValue *index =
            fb_with(b, fb_with(b, block->params.at[axis], FB_SUB, recast->shifts[axis]), FB_MAX, 0);
        r->indices[axis] = fb_with(b, index, FB_MIN, written.at[axis]->number.i - 1);
    }
    if (!recast->is_padded)
        fb_reshape_indices(b, domain, block->params.at, written, r->indices);
    fb_leave_recast_map(cloner, node, fb_inline(cloner, node->regions[0], r->indices));
}

/* In each copy of the block the index has one piece's range, so the choice among the pieces folds away. */
static void recast_pieces(FbCloner *cloner, const FbRecast *recast) {
    Recaster *r = cloner->data;
    FbBuilder *b = cloner->builder;
    const FbNode *node = recast->node;
    FbValues domain = values_of(b, &recast->domain),
             whole = fb_copies_of(cloner, node->operands.at, node->rank),
             piece = values_of(b, &recast->piece);
    FbNode *update = fb_node_new(b, FB_NODE_UPDATE, domain.at, domain.count);
    fb_values_append(b, &update->operands, (FbValue *[]){fb_product(b, whole.at, whole.count)}, 1);
    update->rank = domain.count;
    update->id = node->id;
    update->is_recast = update->joins_pieces = true;
    FbValue *within[FB_MAX_RANK];
    fb_reshape_indices(b, domain, fb_enter_block(b, update)->params.at, piece, within);
    for (int i = 0; i < recast->pieces; i++) {
        for (int axis = node->rank - 1, rest = i; axis >= 0; axis--) {
            int64_t length = recast->piece.at[axis];
            int count = (int)(whole.at[axis]->number.i / length);
            r->indices[axis] = fb_with(b, length > 1 || count == 1 ? within[axis] : fb_int(b, 0), FB_ADD,
                                       rest % count * length);
            rest /= count;
        }
        fb_put(b, 0, whole.at, whole.count, r->indices,
               fb_inline(cloner, node->regions[0], r->indices).at[0]);
    }
    fb_leave(b);
    fb_node_add_result(b, update, node->results.at[0]->type, true);
    fb_append(b, update);
    fb_bind(cloner, &node->results, update->results.at);
    r->leaves_dead_reads = true;
}

static bool recast_node(FbCloner *cloner, const FbNode *node) {
    Recaster *r = cloner->data;
    const FbRecast *recast = g_hash_table_lookup(r->operations, node);
    const FbRecastRead *read = g_hash_table_lookup(r->reads, node);
    if (recast && has_new_domain(recast)) {
        (recast->pieces ? recast_pieces : recast_map)(cloner, recast);
        return true;
    }
    if (!read)
        return fb_copy_row_assignment(cloner, node);
    const FbNode *reader = read->reader->node;
    for (int axis = 0; !has_new_domain(read->reader) && axis < reader->rank; axis++)
        r->indices[axis] = fb_copy_of(cloner, reader->regions[0]->params.at[axis]);
    FbValue *value = recast_read(cloner, read);
    if (value)
        fb_bind(cloner, &node->results, &value);
    return value;
}

/* ---- Elements that the host reads in a loop ---- */

/* Whether it is a float that follows from such an element, by at most `steps` of arithmetic. */
static bool follows_from_element(const FbValue *value, int steps) {
    const FbNode *node = value->node;
    if (!node || value->is_array || !fb_is_float(value->type) || !node->parent->owner)
        return false;
    if (node->kind == FB_NODE_GATHER)
        return node->rank && !fb_can_fault(node);
    bool follows = false;
    for (int i = 0; steps && (node->kind == FB_NODE_PRIMITIVE || node->kind == FB_NODE_CONVERT) &&
                    i < node->operands.count;
         i++)
        follows |= follows_from_element(node->operands.at[i], steps - 1);
    return follows;
}

/* A block reads them for itself, so that the host need not wait for the device in every round. */
static FbValue *import_or_read(FbCloner *cloner, FbValue *host_value) {
    enum { MOST_STEPS = 3 };
    FbValue *on_host = cloner->copies[host_value->id];
    if (!cloner->builder->region->in_block || !follows_from_element(host_value, MOST_STEPS))
        return on_host;
    fb_clone_node(cloner, host_value->node);
    FbValue *in_block = cloner->copies[host_value->id];
    cloner->copies[host_value->id] = on_host;
    return in_block;
}

static bool move_reads_into_blocks(FbCloner *cloner, const FbNode *node) {
    cloner->import = import_or_read;
    if (node->kind != FB_NODE_GATHER || node->parent->in_block ||
        !follows_from_element(node->results.at[0], 0))
        return false;
    fb_clone_node(cloner, node);
    /* Or the builder would answer a block's read with this one. */
    g_hash_table_remove(cloner->builder->known, cloner->copies[node->results.at[0]->id]->node);
    return true;
}

/* ---- The pass ---- */

static bool draft_node(FbCloner *cloner, const FbNode *node) {
    return move_reads_into_blocks(cloner, node) || fb_copy_short_scan(cloner, node);
}

static Recaster survey(FbArena *arena, const FbFunction *function) {
    Recaster recaster = {arena, g_hash_table_new(NULL, NULL), .reads = g_hash_table_new(NULL, NULL)};
    survey_region(&recaster, function->body);
    return recaster;
}

static void forget(Recaster *recaster) {
    g_hash_table_destroy(recaster->operations);
    g_hash_table_destroy(recaster->reads);
}

FbFunction *fb_recast(const FbFunction *function) {
    g_autoptr(FbArena) arena = fb_arena_new();
    g_autoptr(FbFunction) draft = fb_clone_function(function, draft_node, NULL);
    fb_prune(draft);
    Recaster recaster = survey(arena, draft);
    for (int i = 0; i < recaster.regions.count; i++)
        fb_turn_products(draft->arena, &recaster.regions.at[i]);
    forget(&recaster);

    recaster = survey(arena, draft);
    for (int i = 0; i < recaster.regions.count; i++) {
        fb_pad_sliced_stencils(&recaster.regions.at[i]);
        fb_move_reshapes(&recaster.regions.at[i]);
        fb_find_joined_pieces(&recaster.regions.at[i]);
    }
    /* It shares no attribute with the draft: reads get new ones, and the others are the original's. */
    FbFunction *recast = fb_clone_function(draft, recast_node, &recaster);
    forget(&recaster);
    if (recaster.leaves_dead_reads)
        fb_prune(recast);
    return recast;
}
