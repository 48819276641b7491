/* Fusion across the rounds of a host loop. Same-element work moves into one map, loop and all. Stencil steps
 * are unrolled, several to a round, for the checker to put into one tiled kernel. */
#include "fusion/ir/boundaries.h"
#include "fusion/ir/clone.h"
#include "fusion/ir/indexing.h"
#include "fusion/ir/updates.h"
#include "fusion/plan/plan.h"

typedef struct {
    const FbNode *loop;
    bool moves_whole;
    FbValue *order;
    int maps;
    const char *refusal;
} Survey;

static bool is_inside(const FbNode *loop, const FbValue *value) {
    return fb_region_contains(loop->regions[0], value->region);
}

static const FbNode *operation_around(const FbNode *node) {
    while (node->parent->in_block)
        node = node->parent->owner;
    return node;
}

static bool has_loop_shape(const FbNode *loop, const FbNode *map) {
    return map->rank == loop->rank && fb_same_extents(map->operands.at, loop->operands.at, loop->rank);
}

typedef struct {
    const FbNode *producer;
    bool is_used;
} Usage;

static void note_use(FbValue *value, void *data) {
    Usage *usage = data;
    usage->is_used |= value->node == usage->producer;
}

static bool can_fault(FbNode *node, void *data) {
    (void)data;
    return fb_can_fault(node);
}

/* Directly, or through other maps that lack the loop's shape. Boundary conditions take such maps in. */
static bool feeds_only_updates(const FbNode *loop, const FbNode *map) {
    Usage usage = {map, fb_find_node(map->regions[0], can_fault, NULL)};
    FB_EACH (FbValue, yield, loop->regions[0]->yields)
        note_use(yield, &usage);
    FB_EACH (FbNode, node, loop->regions[0]->nodes)
        if (node->kind == FB_NODE_UPDATE && fb_update_base(node, 0))
            note_use(fb_update_base(node, 0), &usage);
        else if (node->kind != FB_NODE_MAP || has_loop_shape(loop, node))
            fb_visit_inputs(node, note_use, &usage);
    return !usage.is_used;
}

static const char *map_refusal(Survey *survey, const FbNode *map) {
    const FbNode *loop = survey->loop;
    FbValue *order = fb_visiting_order(map);
    survey->maps += has_loop_shape(loop, map);
    if (!has_loop_shape(loop, map) && (survey->moves_whole || !feeds_only_updates(loop, map)))
        return "it has a map of another shape than the arrays that it carries";
    if (order && (is_inside(loop, order) || (survey->order && survey->order != order)))
        return "it groups elements by cases that differ from one map to the next";
    survey->order = order ? order : survey->order;
    return !survey->moves_whole && map->parent != loop->regions[0]
               ? "it has a map in a branch or an inner loop"
               : NULL;
}

static bool find_obstacle(FbNode *node, void *data) {
    Survey *survey = data;
    bool reads_variant = (node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER) &&
                         is_inside(survey->loop, fb_operand(node, 0));
    if (node->kind == FB_NODE_MAP)
        survey->refusal = map_refusal(survey, node);
    else if (!survey->moves_whole && fb_is_boundary_update(node, survey->loop))
        return false;
    else if (fb_is_operation(node) || node->kind == FB_NODE_KEEP || fb_guards_shapes(node))
        survey->refusal = "it holds more than maps and scalar code";
    else if (reads_variant && !node->parent->in_block)
        survey->refusal = "the host reads its arrays";
    else if (reads_variant && survey->moves_whole && !fb_reads_same_element(node, operation_around(node)))
        survey->refusal = "its maps read other elements than their own";
    return survey->refusal;
}

static Survey survey_loop(const FbNode *loop, int steps) {
    Survey survey = {.loop = loop, .moves_whole = steps == FB_WHOLE_LOOP};
    if (!loop->rank)
        survey.refusal = "it does not carry arrays of one unchanging shape";
    else if (!survey.moves_whole && (!loop->loop.step || !fb_is_number(loop->regions[0]->yields.at[0], true)))
        survey.refusal = "its rounds cannot be counted beforehand";
    else if (!fb_find_node(loop->regions[0], find_obstacle, &survey) && !survey.maps)
        survey.refusal = "it has no map";
    return survey;
}

const char *fb_loop_refusal(const FbNode *loop, int steps) {
    if (steps != FB_WHOLE_LOOP && (steps < 1 || steps > FB_MOST_STEPS))
        return "a launch takes 1 to 64 rounds, or the whole loop";
    if (steps == FB_WHOLE_LOOP && fb_loop_has_updates(loop))
        return fb_update_loop_refusal(loop);
    return steps == 1 ? NULL : survey_loop(loop, steps).refusal;
}

/* ---- The whole loop as a map: each of its arrays becomes that array's element ---- */

typedef struct {
    const FbNode *loop;
    FbValue **indices;
} Absorber;

static FbValue *import_element(FbCloner *cloner, FbValue *value) {
    const Absorber *absorber = cloner->data;
    FbValue *copy = cloner->copies[value->id];
    return value->is_array && !is_inside(absorber->loop, value) ? fb_read_same_element(cloner->builder, copy)
                                                                : copy;
}

static bool absorb_node(FbCloner *cloner, const FbNode *node) {
    const Absorber *absorber = cloner->data;
    FbBuilder *b = cloner->builder;
    FbValue *result = NULL;
    if (node->kind == FB_NODE_MAP) {
        fb_bind(cloner, &node->results, fb_inline(cloner, node->regions[0], absorber->indices).at);
        return true;
    }
    if (node->kind == FB_NODE_NO_ARRAY) {
        result = fb_number(b, node->results.at[0]->type, 0);
    } else if (node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER) {
        FbValue *array = cloner->copies[fb_operand(node, 0)->id];
        FbValues extents = fb_copies_of(cloner, node->operands.at, node->rank);
        FbValues indices =
            fb_copies_of(cloner, node->operands.at + node->rank + 1, fb_operand_count(node) - 1);
        result = is_inside(absorber->loop, fb_operand(node, 0)) ? array
                 : node->kind == FB_NODE_READ ? fb_read(b, array, extents.at, node->rank, node->access)
                                              : fb_element(b, array, extents.at, node->rank, indices.at);
    }
    if (result)
        fb_bind(cloner, &node->results, &result);
    return result;
}

static bool drop_map(FbCloner *cloner, const FbNode *node) {
    for (int i = 0; node->kind == FB_NODE_MAP && i < node->results.count; i++)
        cloner->copies[node->results.at[i]->id] =
            fb_shared(cloner->builder, cloner->builder->region, &(FbNode){.kind = FB_NODE_NO_ARRAY},
                      node->results.at[i]->type, true);
    return node->kind == FB_NODE_MAP;
}

static void move_into_map(FbCloner *cloner, const FbNode *loop) {
    FbBuilder *b = cloner->builder;
    FbValue *order = survey_loop(loop, FB_WHOLE_LOOP).order;
    FbNode *map =
        fb_node_new(b, FB_NODE_MAP, fb_copies_of(cloner, loop->operands.at, loop->rank).at, loop->rank);
    map->rank = loop->rank;
    map->id = loop->id;
    if (order)
        fb_values_append(b, &map->operands, &cloner->copies[order->id], 1);
    FbRegion *block = fb_enter_block(b, map);
    Absorber absorber = {loop, block->params.at};
    fb_clone_node(&(FbCloner){b, cloner->copies, absorb_node, import_element, &absorber}, loop);
    FB_EACH (FbValue, result, loop->results)
        if (result->is_array)
            fb_values_append(b, &block->yields, &cloner->copies[result->id], 1);
    fb_leave(b);
    fb_append(b, map);

    /* The loop's scalars never depend on its arrays, so the host can work them out without the maps. */
    fb_clone_node(&(FbCloner){.builder = b, .copies = cloner->copies, .replace = drop_map}, loop);
    FB_EACH (FbValue, result, loop->results)
        if (result->is_array)
            cloner->copies[result->id] = fb_node_add_result(b, map, result->type, true);
}

/* ---- Several rounds in one ---- */

static FbValues unroll(FbCloner *cloner, const FbNode *loop, FbValue *begin, FbValue *end, int steps,
                       FbValues carried) {
    FbBuilder *b = cloner->builder;
    if (begin == end)
        return carried;
    b->place = loop->place;
    FbNode *copy = fb_loop(b, begin, end, steps, carried);
    copy->id = loop->id;
    FbValues params = copy->regions[0]->params, arguments = fb_values(b, params.at, params.count);
    for (int step = 0; step < steps; step++) {
        arguments.at[0] = fb_with(b, params.at[0], FB_ADD, step);
        arguments = fb_inline(cloner, loop->regions[0], arguments.at);
    }
    return fb_end_loop(b, fb_bool(b, true), fb_values(b, arguments.at + 1, carried.count));
}

static void unroll_rounds(FbCloner *cloner, const FbNode *loop, int steps) {
    FbBuilder *b = cloner->builder;
    FbValue *begin = fb_copy_of(cloner, fb_operand(loop, 0));
    FbValue *end = fb_binary(b, begin, FB_MAX, fb_copy_of(cloner, fb_operand(loop, 1)));
    FbValue *trips = fb_binary(b, fb_convert(b, end, FB_U64), FB_SUB, fb_convert(b, begin, FB_U64));
    FbValue *left = fb_convert(b, fb_with(b, trips, FB_REM, steps), end->type),
            *split = fb_binary(b, end, FB_SUB, left);
    FbValues carried = fb_copies_of(cloner, loop->operands.at + loop->rank + 2, loop->results.count);
    carried = unroll(cloner, loop, begin, split, steps, carried);
    carried = unroll(cloner, loop, split, end, fb_is_constant(left) ? (int)left->number.i : 1, carried);
    fb_bind(cloner, &loop->results, carried.at);
}

typedef struct {
    const FbPlan *plan;
    FbError **error;
    bool is_refused;
} Rewriter;

static bool rewrite_loop(FbCloner *cloner, const FbNode *node) {
    Rewriter *rewriter = cloner->data;
    if (node->kind == FB_NODE_UPDATE && fb_takes_several_rounds(rewriter->plan, node->parent)) {
        fb_copy_boundary_as_map(cloner, node);
        return true;
    }
    if (node->kind != FB_NODE_LOOP || node->parent->in_block)
        return false;
    int steps = fb_plan_steps(rewriter->plan, node->id);
    const char *refusal = fb_loop_refusal(node, steps);
    if (refusal)
        rewriter->is_refused = !fb_fail(rewriter->error, FB_ERROR_PLAN, "illegal plan: loop %d (line %d): %s",
                                        node->id, node->place.line, refusal);
    if (refusal || steps == 1)
        return false;
    if (steps == FB_WHOLE_LOOP && fb_loop_has_updates(node))
        fb_move_into_update(cloner, node);
    else if (steps == FB_WHOLE_LOOP)
        move_into_map(cloner, node);
    else
        unroll_rounds(cloner, node, steps);
    return true;
}

static bool is_loop_numbered(FbNode *node, void *id) {
    return node->kind == FB_NODE_LOOP && node->id && node->id == *(const int *)id;
}

FbFunction *fb_apply_loop_plan(const FbFunction *function, const FbPlan *plan, FbError **error) {
    for (int i = 0; i < plan->loops.count; i++) {
        if (!fb_find_node(function->body, is_loop_numbered, &plan->loops.at[i].id)) {
            fb_fail(error, FB_ERROR_PLAN, "illegal plan: there is no loop %d", plan->loops.at[i].id);
            return NULL;
        }
    }
    Rewriter rewriter = {.plan = plan, .error = error};
    g_autoptr(FbFunction) copy = fb_clone_function(function, rewrite_loop, &rewriter);
    fb_prune(copy);
    return !rewriter.is_refused && fb_verify(copy, "loop fusion", error) ? g_steal_pointer(&copy) : NULL;
}
