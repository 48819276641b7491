/* A run from start to end: inputs, outputs, errors and cleaning up. */
#include "fusion/reference/reference.h"

#include "fusion/reference/machine.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fb_machine_fail(FbMachine *machine, FbPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fb_fail_at_list(machine->error, machine->tree->source, place, format, arguments);
    va_end(arguments);
    longjmp(machine->failure, 1);
}

void fb_machine_out_of_memory(FbMachine *machine, FbPlace place, double bytes) {
    bool is_first_error = machine->error && !*machine->error;
    fb_fail_at(machine->error, machine->tree->source, place,
               "out of memory: the reference interpreter needs %.0f MiB more here; use smaller params",
               bytes / (1 << 20));
    if (is_first_error)
        (*machine->error)->status = FB_ERROR_MEMORY;
    longjmp(machine->failure, 1);
}

void fb_machine_output(FbMachine *machine, const FbExpr *node, const FbSlot *value) {
    const FbOutputInfo *info = &machine->tree->outputs.at[node->index];
    FbArray *output = &machine->outputs[node->index];
    *output = (FbArray){.type = info->type, .rank = info->rank};
    if (info->rank)
        memcpy(output->shape, value->array->shape, sizeof output->shape);
    size_t bytes = (size_t)fb_array_count(output) * fb_scalar_size(info->type);
    if (bytes > machine->free_bytes || !(output->data = malloc(MAX(bytes, 1))))
        fb_machine_out_of_memory(machine, node->place, (double)bytes);
    machine->free_bytes -= bytes;
    if (info->rank)
        memcpy(output->data, value->array->columns[0]->data, bytes);
    else
        fb_number_store(info->type, value->number, output->data);
}

static void refuse_stages(FbMachine *machine, const FbExpr *node) {
    if (node->kind == FB_EXPR_STAGE)
        fb_machine_fail(
            machine, node->place,
            "the reference interpreter cannot run stage `%s`, which is OpenCL C; run it on a device",
            node->stage->name);
    for (int i = 0; i < node->operand_count; i++)
        refuse_stages(machine, node->operands[i]);
    for (int i = 0; i < node->block_count; i++)
        refuse_stages(machine, node->blocks[i].body);
}

static void make_inputs(FbMachine *machine) {
    const FbTree *tree = machine->tree;
    for (int i = 0; i < tree->inputs.count; i++) {
        FbSlot *slot = machine->cells[tree->variable_count + i].slots;
        if (tree->inputs.at[i].data)
            slot->array = fb_host_array_of_input(machine, &tree->inputs.at[i]);
        else
            fb_machine_evaluate(machine, tree->inputs.at[i].make, slot);
    }
}

static bool run(FbMachine *machine) {
    if (setjmp(machine->failure))
        return false;
    if (machine->tree->has_stages)
        refuse_stages(machine, machine->tree->main);
    fb_machine_lay_out(machine);
    make_inputs(machine);
    fb_machine_evaluate(machine, machine->tree->main, NULL);
    return true;
}

bool fb_reference_run(const FbTree *tree, FbArray *outputs, FbError **error) {
    g_autoptr(FbArena) arena = fb_arena_new();
    g_autoptr(GHashTable) arrays = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) deaths = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    /* The system would grant more than it has, and kill the process later. */
    size_t memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    FbMachine machine = {
        tree, outputs, error, .arena = arena, .arrays = arrays, .free_bytes = memory_bytes, .deaths = deaths};
    for (int i = 0; i < tree->outputs.count; i++)
        outputs[i] = (FbArray){.data = NULL};
    bool has_run = run(&machine);
    fb_machine_free_arrays(&machine);
    for (int i = 0; !has_run && i < tree->outputs.count; i++)
        g_clear_pointer(&outputs[i].data, free);
    return has_run;
}
