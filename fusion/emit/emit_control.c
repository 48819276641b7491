/* Branches and loops. Where the lanes disagree, all run the code under a mask, and it is skipped once no lane
 * is left. So wherever memory is touched, some lane is active, unless there is an `omitted_test`. */
#include "fusion/emit/emitter.h"

#include <inttypes.h>

enum { CHEAPER_THAN_A_TEST = 24, FEWEST_STEPS_TO_A_SEAM = 2, LARGEST_COPIED_ARMS = 100 };

static const char *any_lane(FbEmitter *e, const char *mask) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int piece = 0; piece < e->pieces; piece++)
        g_string_append_printf(text, "%s%s_%d", piece ? " | " : "", mask, piece);
    return FB_TEXT(e, "FB_ANY(%s)", text->str);
}

/* Declares the mask of the active lanes in which `condition` is `wanted`; all of them if it is NULL. */
static const char *narrow_mask(FbEmitter *e, const FbValue *condition, bool wanted) {
    const char *name = FB_TEXT(e, "m%d", ++e->last_name), *type = fb_type_text(e, FB_I32, 0);
    for (int piece = 0; piece < e->pieces; piece++) {
        const char *own = condition ? FB_TEXT(e, "%s%s", wanted ? "" : "~", fb_use(e, condition, piece))
                                    : FB_TEXT(e, "(%s)(-1)", type);
        fb_line(e, "%s %s_%d = %s%s;", type, name, piece,
                e->mask ? FB_TEXT(e, "%s_%d & ", e->mask, piece) : "", own);
    }
    return name;
}

static void declare(FbEmitter *e, const FbValue *variable, const FbValue *first) {
    for (int piece = fb_first_piece(e, variable); piece < fb_end_piece(e, variable); piece++)
        fb_define(e, variable, piece, first ? fb_use(e, first, piece) : "0");
}

/* With a mask, only in its lanes. */
static void assign(FbEmitter *e, const FbValue *variable, const FbValue *value, const char *mask) {
    for (int piece = fb_first_piece(e, variable); piece < fb_end_piece(e, variable); piece++) {
        const char *name = fb_name(e, variable, piece), *text = fb_use(e, value, piece);
        fb_line(e, "%s = %s;", name,
                mask ? fb_choose(e, variable->type, FB_TEXT(e, "%s_%d", mask, piece), text, name, piece)
                     : text);
    }
}

static bool touches_memory_or_loops(FbNode *node, void *data) {
    (void)data;
    return node->kind == FB_NODE_LOAD || node->kind == FB_NODE_STORE || node->kind == FB_NODE_LOOP;
}

static bool gathers(FbNode *node, void *emitter) {
    int stride =
        node->kind == FB_NODE_LOAD ? ((const FbEmitter *)emitter)->strides[fb_operand(node, 1)->id] : 0;
    return stride != 0 && stride != 1;
}

/* A border has an edge rule for each read to the side, and their tests would cost more than their loads. */
static bool is_worth_a_test(FbEmitter *e, const FbNode *branch, const FbRegion *arm) {
    if (branch->is_edge_rule)
        return fb_find_node(arm, gathers, e);
    return fb_find_node(arm, touches_memory_or_loops, NULL) || fb_region_work(arm).cost > CHEAPER_THAN_A_TEST;
}

static void emit_masked_arm(FbEmitter *e, const FbNode *branch, int arm) {
    const FbRegion *region = branch->regions[arm];
    if (!region->nodes.count && !branch->results.count)
        return;
    const char *outer = e->mask, *mask = narrow_mask(e, fb_operand(branch, 0), arm == 0);
    const char *outer_test = e->omitted_test;
    bool is_tested = is_worth_a_test(e, branch, region);
    fb_line(e, "%s{", is_tested ? FB_TEXT(e, "if (%s) ", any_lane(e, mask)) : "");
    e->mask = mask;
    e->omitted_test = is_tested ? NULL : any_lane(e, mask);
    fb_emit_region(e, region);
    e->omitted_test = outer_test;
    e->mask = outer;
    /* The first arm may write all lanes, since the second will put its own right. */
    for (int i = 0; i < branch->results.count; i++)
        assign(e, branch->results.at[i], region->yields.at[i], arm ? mask : NULL);
    fb_line(e, "}");
}

static bool waits_for_others(FbNode *node, void *target) {
    return node->kind == FB_NODE_BARRIER ||
           (node->kind == FB_NODE_SHUFFLE && !((const FbTarget *)target)->has_shuffles);
}

bool fb_has_barriers(const FbEmitter *e, const FbRegion *region) {
    return e->options->threads > 1 && fb_find_node(region, waits_for_others, (void *)e->options->target);
}

static bool ends_by_streaming(const FbRegion *arm) {
    bool streams = false;
    FB_EACH (FbNode, node, arm->nodes)
        streams = node->kind == FB_NODE_STORE ? node->transfer.bypasses_cache : streams;
    return streams;
}

static void emit_arm(FbEmitter *e, const FbNode *branch, int arm) {
    const FbRegion *region = branch->regions[arm];
    fb_emit_region(e, region);
    for (int i = 0; i < branch->results.count; i++)
        assign(e, branch->results.at[i], region->yields.at[i], NULL);
    if (fb_has_barriers(e, region))
        fb_line(e, "FB_AFTER_BARRIERS");
    if (e->width > 1 && ends_by_streaming(region))
        fb_line(e, "FB_AFTER_STREAMS");
}

static bool loads_narrow_elements(FbNode *node, void *data) {
    (void)data;
    return node->kind == FB_NODE_LOAD && fb_scalar_size(node->results.at[0]->type) < 4;
}

/* Whether the lanes count up and are compared with a constant, as in a concatenation. They then disagree in
 * one vector of a row. The others are worth a copy of the arms without masks, which cost narrow types the
 * most. */
static bool has_seam(const FbEmitter *e, const FbNode *branch) {
    const FbValue *condition = fb_operand(branch, 0);
    if (e->mask || !fb_is_from(condition, FB_NODE_PRIMITIVE) || condition->node->primitive != FB_LT)
        return false;
    const FbValue *index = condition->node->operands.at[0], *seam = condition->node->operands.at[1];
    return index->type == FB_I32 && e->strides[index->id] == 1 && index->greatest < INT32_MAX &&
           fb_is_constant(seam) && seam->number.i >= (int64_t)FEWEST_STEPS_TO_A_SEAM * e->options->lanes &&
           fb_region_work(branch->regions[0]).size + fb_region_work(branch->regions[1]).size <=
               LARGEST_COPIED_ARMS &&
           (fb_find_node(branch->regions[0], loads_narrow_elements, NULL) ||
            fb_find_node(branch->regions[1], loads_narrow_elements, NULL));
}

static void emit_divergent_if(FbEmitter *e, const FbNode *branch) {
    bool is_copied = has_seam(e, branch);
    if (is_copied) {
        const FbNode *test = fb_operand(branch, 0)->node;
        const char *first_lane = fb_use(e, test->operands.at[0], FB_BASE);
        int64_t seam = test->operands.at[1]->number.i;
        fb_line(e, "if (%s <= %" PRId64 ") {", first_lane, seam - e->options->lanes);
        emit_arm(e, branch, 0);
        fb_line(e, "} else if (%s >= %" PRId64 ") {", first_lane, seam);
        emit_arm(e, branch, 1);
        fb_line(e, "} else {");
    }
    emit_masked_arm(e, branch, 0);
    emit_masked_arm(e, branch, 1);
    if (is_copied)
        fb_line(e, "}");
}

static void emit_if(FbEmitter *e, const FbNode *branch) {
    FB_EACH (FbValue, result, branch->results)
        declare(e, result, NULL);
    if (!fb_is_uniform(e, fb_operand(branch, 0))) {
        emit_divergent_if(e, branch);
        return;
    }
    fb_line(e, branch->is_hot_path ? "if (FB_MOSTLY(%s)) {" : "if (%s) {",
            fb_use(e, fb_operand(branch, 0), FB_BASE));
    emit_arm(e, branch, 0);
    if (branch->regions[1]->nodes.count || branch->results.count)
        fb_line(e, "} else {");
    emit_arm(e, branch, 1);
    fb_line(e, "}");
}

/* After a fault the data is meaningless, and a loop that depends on it might never end. */
static const char *unless_failed(FbEmitter *e, const FbNode *loop) {
    bool is_fixed =
        loop->loop.step && fb_is_constant(fb_operand(loop, 0)) && fb_is_constant(fb_operand(loop, 1));
    bool watches = e->options->program_may_fault && loop->loop.is_written && !is_fixed;
    e->result->watches_faults |= watches;
    return watches ? " && !failed" : "";
}

/* The results hold the carried values, and the body works on copies, so that they may trade places. */
static void emit_round(FbEmitter *e, const FbNode *loop, const char *mask) {
    const FbRegion *body = loop->regions[0];
    for (int i = 0; i < loop->results.count; i++)
        declare(e, body->params.at[1 + i], loop->results.at[i]);
    fb_emit_region(e, body);
    for (int i = 0; i < loop->results.count; i++)
        assign(e, loop->results.at[i], body->yields.at[1 + i], mask);
}

static void emit_uniform_loop(FbEmitter *e, const FbNode *loop) {
    const FbValue *counter = loop->regions[0]->params.at[0], *end = fb_operand(loop, 1),
                  *go_on = loop->regions[0]->yields.at[0];
    int64_t step = loop->loop.step;
    const char *name = FB_TEXT(e, "i%d", ++e->last_name);
    /* A long step may pass the greatest int on its way out, and a CPU wants a long to step pointers by. */
    bool is_wide = step > 1 && (e->width > 1 || end->greatest > INT32_MAX - step);
    FbScalar type = is_wide ? FB_I64 : counter->type;
    e->wide_counters[counter->id] = is_wide ? name : NULL;
    /* Unoptimised, a `break` leaves an unreachable block, which PoCL takes for a way round the next barrier.
     */
    const char *flag = e->has_barriers && !fb_is_number(go_on, true) ? FB_TEXT(e, "%s_goes_on", name) : NULL;
    const char *unless_ended =
        flag ? FB_TEXT(e, "%s && %s", unless_failed(e, loop), flag) : unless_failed(e, loop);
    if (flag)
        fb_line(e, "int %s = 1;", flag);
    if (loop->loop.unroll && e->options->target->has_shuffles)
        fb_line(e, "FB_UNROLL(%d)", loop->loop.unroll);
    else if ((step > 1 || loop->loop.unroll) && e->options->threads > 1)
        fb_line(e, "FB_SHARED_LOOP");
    if (step)
        fb_line(e, "for (%s %s = %s; %s < %s%s; %s += %" PRId64 ") {", fb_scalar_kernel_name(type), name,
                fb_use(e, fb_operand(loop, 0), FB_BASE), name, fb_use(e, end, FB_BASE), unless_ended, name,
                step);
    else
        fb_line(e, "while (1%s) {", unless_ended);
    if (step)
        fb_define(e, counter, FB_BASE, fb_cast(e, type, counter->type, name, FB_BASE));
    emit_round(e, loop, NULL);
    if (flag)
        fb_line(e, "%s = %s;", flag, fb_use(e, go_on, FB_BASE));
    else if (!fb_is_number(go_on, true))
        fb_line(e, "if (!%s) break;", fb_use(e, go_on, FB_BASE));
    fb_line(e, "}");
}

static void keep_lanes_in_bounds(FbEmitter *e, const FbNode *loop, const char *mask) {
    const FbValue *counter = loop->regions[0]->params.at[0];
    for (int piece = 0; loop->loop.step && piece < e->pieces; piece++) {
        const char *test =
            FB_TEXT(e, "%s < %s", fb_use(e, counter, piece), fb_use(e, fb_operand(loop, 1), piece));
        fb_line(e, "%s_%d &= %s;", mask, piece,
                fb_scalar_size(counter->type) == 8 ? fb_cast(e, FB_I64, FB_I32, test, piece) : test);
    }
}

static void emit_divergent_loop(FbEmitter *e, const FbNode *loop) {
    const FbValue *counter = loop->regions[0]->params.at[0], *go_on = loop->regions[0]->yields.at[0];
    const char *outer = e->mask, *mask = narrow_mask(e, NULL, true);
    if (loop->loop.step)
        declare(e, counter, fb_operand(loop, 0));
    keep_lanes_in_bounds(e, loop, mask);
    fb_line(e, "while (%s%s) {", any_lane(e, mask), unless_failed(e, loop));
    e->mask = mask;
    emit_round(e, loop, mask);
    e->mask = outer;
    for (int piece = 0; !fb_is_number(go_on, true) && piece < e->pieces; piece++)
        fb_line(e, "%s_%d &= %s;", mask, piece, fb_use(e, go_on, piece));
    /* A lane that has left stands still, so that its counter cannot overflow. */
    for (int piece = fb_first_piece(e, counter); loop->loop.step && piece < fb_end_piece(e, counter); piece++)
        fb_line(e, "%s += %s;", fb_name(e, counter, piece),
                piece == FB_BASE
                    ? "1"
                    : fb_cast(e, FB_I32, counter->type, FB_TEXT(e, "%s_%d & 1", mask, piece), piece));
    keep_lanes_in_bounds(e, loop, mask);
    fb_line(e, "}");
}

static void emit_loop(FbEmitter *e, const FbNode *loop) {
    /* A tile of sums needs nearly all the registers, and the compiler would rather spill those than the
     * constants of the code around it. */
    if (e->width > 1 && loop->loop.unroll > 1 && loop->results.count * e->pieces >= e->width)
        fb_line(e, "FB_VACATE_REGISTERS");
    for (int i = 0; i < loop->results.count; i++)
        declare(e, loop->results.at[i], fb_operand(loop, 2 + i));
    bool outer_has_gathered = e->loop_has_gathered;
    e->loop_has_gathered = false;
    if (fb_loop_diverges(e->strides, loop))
        emit_divergent_loop(e, loop);
    else
        emit_uniform_loop(e, loop);
    e->loop_has_gathered |= outer_has_gathered;
}

/* The first fault stays, since later ones may only follow from it. */
static void emit_check(FbEmitter *e, const FbNode *check) {
    const FbValue *condition = fb_operand(check, 0);
    FbFaultSite site = {check->fault, check->place};
    g_array_append_val(e->result->fault_sites, site);
    e->result->watches_faults = true;
    const char *fails = !e->mask && fb_is_uniform(e, condition)
                            ? FB_TEXT(e, "!%s", fb_use(e, condition, FB_BASE))
                            : any_lane(e, narrow_mask(e, condition, false));
    if (!e->options->target->is_gpu)
        fails = FB_TEXT(e, "!FB_MOSTLY(!(%s))", fails);
    fb_line(e, "if (%s) { failed = 1; if (!*fault) *fault = first_site + %u; }", fails,
            e->result->fault_sites->len);
}

/* What is the same in all lanes is computed once. */
static void emit_tally(FbEmitter *e, const FbNode *tally) {
    bool varies = false;
    for (int i = 0; i < tally->results.count; i++)
        declare(e, tally->results.at[i], tally->operands.at[i]);
    FB_EACH (FbValue, operand, tally->operands)
        varies |= !fb_is_uniform(e, operand);
    g_autoptr(GString) lanes = g_string_new(FB_TEXT(e, "%d", !varies ? 1 : e->mask ? 0 : e->options->lanes));
    for (int lane = 0; varies && e->mask && lane < e->options->lanes; lane++)
        g_string_append_printf(lanes, " - %s_%d.s%x", e->mask, lane / e->width, lane % e->width);
    e->result->watches_faults = true;
    fb_line(e, "atomic_add(fault + %d, %s);", 1 + tally->counter, lanes->str);
}

static void emit_node(FbEmitter *e, const FbNode *node) {
    switch (node->kind) {
    case FB_NODE_IF:
        emit_if(e, node);
        break;
    case FB_NODE_LOOP:
        emit_loop(e, node);
        break;
    case FB_NODE_CHECK:
        emit_check(e, node);
        break;
    case FB_NODE_LOAD:
        fb_emit_load(e, node);
        break;
    case FB_NODE_STORE:
        fb_emit_store(e, node);
        break;
    case FB_NODE_PACK:
        fb_emit_pack(e, node);
        break;
    case FB_NODE_PREFETCH:
        fb_emit_prefetch(e, node);
        break;
    case FB_NODE_TABLE:
        fb_emit_table(e, node);
        break;
    case FB_NODE_CELL:
        declare(e, node->results.at[0], node->operands.at[0]);
        break;
    case FB_NODE_SET:
        assign(e, node->operands.at[0], node->operands.at[1], NULL);
        break;
    case FB_NODE_BARRIER:
        fb_line(e, node->orders_memory ? "FB_MEMORY_BARRIER" : "FB_BARRIER");
        break;
    case FB_NODE_PUBLISH:
    case FB_NODE_AWAIT:
    case FB_NODE_TICKET:
        fb_emit_mail(e, node);
        break;
    case FB_NODE_ATOMIC:
        fb_emit_atomic(e, node);
        break;
    case FB_NODE_TALLY:
        emit_tally(e, node);
        break;
    case FB_NODE_ARGUMENT:
    case FB_NODE_SCRATCH:
        break;
    default:
        for (int piece = fb_first_piece(e, node->results.at[0]); piece < fb_end_piece(e, node->results.at[0]);
             piece++)
            fb_define(e, node->results.at[0], piece, fb_scalar_text(e, node, piece));
    }
}

void fb_emit_region(FbEmitter *e, const FbRegion *region) {
    const FbNode *owner = region->owner;
    bool is_hot = owner && owner->kind == FB_NODE_IF && owner->is_hot_path && region == owner->regions[0];
    /* Machines with narrower vectors have too few registers to gain by it. */
    FbNodes nodes = is_hot && e->width == FB_WORDS_A_LINE ? fb_interleave_chains(e, region) : region->nodes;
    for (int i = 0; i < nodes.count;) {
        if (nodes.at[i]->kind == FB_NODE_SHUFFLE)
            i += fb_emit_shuffles(e, nodes.at + i, nodes.count - i);
        else
            emit_node(e, nodes.at[i++]);
    }
}
