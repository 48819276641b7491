/* Scalars, tuples, variants, variables and control flow, on the host and in blocks alike. */
#include "fusion/reference/machine.h"

#include <inttypes.h>

static FbNumber number_of(FbMachine *machine, const FbExpr *node);

static FbNumber apply_primitive(FbMachine *machine, const FbExpr *node) {
    FbNumber operands[3], result;
    for (int i = 0; i < node->operand_count; i++)
        operands[i] = number_of(machine, node->operands[i]);
    const FbType *type = node->primitive == FB_WHERE ? node->type : node->operands[0]->type;
    if (!fb_primitive_apply(node->primitive, type->scalar, operands, &result))
        fb_machine_fail(machine, node->place, "integer division by zero");
    return result;
}

/* Of any scalar node. The commonest kinds go no further. */
static FbNumber number_of(FbMachine *machine, const FbExpr *node) {
    FbSlot slot = {{0}};
    switch (node->kind) {
    case FB_EXPR_CONSTANT:
        return node->number;
    case FB_EXPR_VARIABLE:
        return fb_machine_slots(machine, node->variable)->number;
    case FB_EXPR_PRIMITIVE:
        return apply_primitive(machine, node);
    case FB_EXPR_CONVERT:
        return fb_number_convert(node->operands[0]->type->scalar, node->type->scalar,
                                 number_of(machine, node->operands[0]));
    default:
        fb_machine_evaluate(machine, node, &slot);
        return slot.number;
    }
}

static void evaluate_number(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    result->number = number_of(machine, node);
}

static void read_cell(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    int cell = node->kind == FB_EXPR_INPUT ? machine->tree->variable_count + node->index : node->variable->id;
    fb_slots_copy(result, machine->cells[cell].slots, node->type->width);
    fb_machine_retain(node->type, result);
}

static void evaluate_row(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    for (int i = 0; i < node->operand_count; result += node->operands[i++]->type->width)
        fb_machine_evaluate(machine, node->operands[i], result);
}

FbSlot *fb_machine_operands(FbMachine *machine, const FbExpr *node) {
    FbSlot *operands = machine->top;
    for (int i = 0; i < node->operand_count; i++)
        fb_machine_evaluate(machine, node->operands[i],
                            fb_machine_push(machine, node->operands[i]->type->width));
    return operands;
}

void fb_machine_release_operands(FbMachine *machine, const FbExpr *node, FbSlot *operands) {
    for (int i = 0; i < node->operand_count; operands += node->operands[i++]->type->width)
        fb_machine_release(machine, node->operands[i]->type, operands);
}

static void build_case(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    for (int i = 0; i < node->type->width; i++)
        result[i].number.i = i ? 0 : node->index;
    evaluate_row(machine, node, result + 1);
}

int fb_slot_of_part(const FbType *tuple, int index) {
    int slot = 0;
    for (int i = 0; i < index; i++)
        slot += tuple->parts[i]->width;
    return slot;
}

void fb_slots_read_field(const FbExpr *node, const FbSlot *variant, FbSlot *field) {
    int64_t tag = variant->number.i;
    const FbType *fields = fb_type_element(node->operands[0]->type)->parts[tag];
    fb_slots_copy(field, variant + 1 + fb_slot_of_part(fields, node->positions[tag]),
                  fb_type_element(node->type)->width);
}

static void read_member(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    const FbType *whole = node->operands[0]->type;
    if (whole->kind == FB_TYPE_ARRAY) {
        fb_machine_array_operation(machine, node, result);
        return;
    }
    FbSlot *value = fb_machine_operands(machine, node);
    if (node->kind == FB_EXPR_FIELD)
        fb_slots_read_field(node, value, result);
    else
        fb_slots_copy(result, value + fb_slot_of_part(whole, node->index), node->type->width);
    fb_machine_retain(node->type, result);
    fb_machine_release(machine, whole, value);
}

/* Of operand 1 + `axis`. A negative index is huge when read as unsigned. */
static int64_t checked_index(FbMachine *machine, const FbExpr *node, int axis, FbNumber index,
                             int64_t extent) {
    if (index.u < (uint64_t)extent)
        return index.i;
    bool is_negative = fb_is_signed(node->operands[1 + axis]->type->scalar) && index.i < 0;
    fb_machine_fail(machine, node->place, "index out of range: %s%" PRIu64 " %s %" PRId64,
                    is_negative ? "-" : "", is_negative ? 0 - index.u : index.u,
                    node->kind == FB_EXPR_ITEM
                        ? "in a list of"
                        : fb_arena_printf(machine->arena, "on axis %d, of extent", axis),
                    extent);
}

static void read_item(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    int length = node->operands[0]->type->count;
    const FbSlot *operands = fb_machine_operands(machine, node);
    *result = operands[checked_index(machine, node, 0, operands[length].number, length)];
}

static void read_element(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    FbSlot *operands = fb_machine_operands(machine, node);
    const FbHostArray *array = operands->array;
    int64_t index[FB_MAX_RANK], at = 0;
    for (int axis = 0; axis < array->rank; axis++)
        index[axis] = checked_index(machine, node, axis, operands[1 + axis].number, array->shape[axis]);
    for (int axis = 0; axis < array->rank; axis++)
        at = at * array->shape[axis] + index[axis];
    fb_host_array_load(array, at, result);
    fb_machine_release(machine, node->operands[0]->type, operands);
}

static void read_neighbour(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    fb_machine_neighbour(machine, fb_machine_operands(machine, node), result);
}

static void read_size(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    const FbType *type = node->operands[0]->type;
    FbSlot *subject = fb_machine_operands(machine, node);
    const FbHostArray *array = type->kind == FB_TYPE_WINDOW ? machine->stencil.arrays->array : subject->array;
    result->number.i = node->index < 0 ? array->count : array->shape[node->index];
    fb_machine_release(machine, type, subject);
}

static void release_dead(FbMachine *machine, const FbExpr *statement) {
    const GPtrArray *cells = g_hash_table_lookup(machine->deaths, statement);
    for (guint i = 0; cells && i < cells->len; i++) {
        const FbCell *cell = cells->pdata[i];
        fb_machine_release(machine, cell->type, cell->slots);
    }
}

/* What a break skips still lets go of its arrays. */
static void run_body(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    for (int i = 0; i < node->operand_count; i++) {
        if (!machine->is_breaking)
            fb_machine_evaluate(machine, node->operands[i], result);
        if (!machine->in_block)
            release_dead(machine, node->operands[i]);
    }
}

static void run_store(FbMachine *machine, const FbExpr *node, FbSlot *result G_GNUC_UNUSED) {
    const FbSlot *value = fb_machine_operands(machine, node);
    const FbCell *cell = &machine->cells[node->variable->id];
    if (machine->is_breaking)
        return;
    if (cell->type->holds_arrays)
        fb_machine_release(machine, cell->type, cell->slots);
    fb_slots_copy(cell->slots, value, cell->type->width);
}

static void run_if(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    fb_machine_evaluate(machine, node->blocks[number_of(machine, node->operands[0]).u ? 0 : 1].body, result);
}

static void run_match(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    const FbSlot *variant = fb_machine_operands(machine, node), *field = variant + 1;
    const FbBlock *arm = &node->blocks[node->positions[variant->number.i]];
    for (int i = 0; i < arm->param_count; field += arm->params[i++]->type->width)
        fb_slots_copy(fb_machine_slots(machine, arm->params[i]), field, arm->params[i]->type->width);
    fb_machine_evaluate(machine, arm->body, result);
}

static void run_for(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    const FbVariable *counter = node->blocks[0].params[0];
    bool is_signed = fb_is_signed(counter->type->scalar);
    FbNumber at = number_of(machine, node->operands[0]), end = number_of(machine, node->operands[1]);
    for (; !machine->is_breaking && (is_signed ? at.i < end.i : at.u < end.u); at.u++) {
        fb_machine_slots(machine, counter)->number = at;
        fb_machine_evaluate(machine, node->blocks[0].body, result);
    }
    machine->is_breaking = false;
}

static void run_while(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    while (!machine->is_breaking && number_of(machine, node->blocks[0].body).u)
        fb_machine_evaluate(machine, node->blocks[1].body, result);
    machine->is_breaking = false;
}

static void run_break(FbMachine *machine, const FbExpr *node G_GNUC_UNUSED, FbSlot *result G_GNUC_UNUSED) {
    machine->is_breaking = true;
}

static void run_output(FbMachine *machine, const FbExpr *node, FbSlot *result G_GNUC_UNUSED) {
    FbSlot *value = fb_machine_operands(machine, node);
    fb_machine_output(machine, node, value);
    fb_machine_release_operands(machine, node, value);
}

static void (*const evaluators[])(FbMachine *, const FbExpr *, FbSlot *) = {
    [FB_EXPR_CONSTANT] = evaluate_number,
    [FB_EXPR_VARIABLE] = read_cell,
    [FB_EXPR_PRIMITIVE] = evaluate_number,
    [FB_EXPR_CONVERT] = evaluate_number,
    [FB_EXPR_TUPLE] = evaluate_row,
    [FB_EXPR_LIST] = evaluate_row,
    [FB_EXPR_CASE] = build_case,
    [FB_EXPR_PART] = read_member,
    [FB_EXPR_FIELD] = read_member,
    [FB_EXPR_ITEM] = read_item,
    [FB_EXPR_ELEMENT] = read_element,
    [FB_EXPR_NEIGHBOUR] = read_neighbour,
    [FB_EXPR_SIZE] = read_size,
    [FB_EXPR_BODY] = run_body,
    [FB_EXPR_LET] = run_store,
    [FB_EXPR_ASSIGN] = run_store,
    [FB_EXPR_IF] = run_if,
    [FB_EXPR_MATCH] = run_match,
    [FB_EXPR_FOR] = run_for,
    [FB_EXPR_WHILE] = run_while,
    [FB_EXPR_BREAK] = run_break,
    [FB_EXPR_INPUT] = read_cell,
    [FB_EXPR_OUTPUT] = run_output,
    [FB_EXPR_NEW] = fb_machine_array_operation,
    [FB_EXPR_MAP] = fb_machine_array_operation,
    [FB_EXPR_STENCIL] = fb_machine_array_operation,
    [FB_EXPR_ZIP] = fb_machine_array_operation,
    [FB_EXPR_REDUCE] = fb_machine_array_operation,
    [FB_EXPR_SCAN] = fb_machine_array_operation,
    [FB_EXPR_SELECT] = fb_machine_array_operation,
    [FB_EXPR_KEEP] = evaluate_row,
};

void fb_machine_evaluate(FbMachine *machine, const FbExpr *node, FbSlot *result) {
    FbSlot *top = machine->top;
    evaluators[node->kind](machine, node, result);
    machine->top = top;
}
