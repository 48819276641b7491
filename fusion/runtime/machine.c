/* A machine's kernels, its runs and their outputs. */
#include "fusion/runtime/machine.h"

#include <stdlib.h>

/* A stage has a program of its own, so that nothing in its body can disturb another kernel. */
static bool compile_stage(FbMachine *m, const FbKernelCode *code, bool fast_math, FbError **error) {
    FbStage *stage = fb_stage_compile(m->device, code->stage, code->name, fast_math, error);
    if (!stage)
        return false;
    m->stages[code->index] = stage;
    m->kernels[code->index] = fb_stage_kernel(stage);
    m->was_cached &= fb_stage_was_cached(stage);
    return true;
}

static FbProgram *find_or_compile(const FbMachine *m, FbKernelStore *store, bool fast_math, FbError **error) {
    FbProgram *program = fb_kernel_store_find(store, m->code);
    if (program)
        return program;
    g_autofree char *source =
        fb_unit_source(m->code, fb_device_info(m->device)->dialect, fb_unit_for(m->device, m->code->target));
    program = fb_program_compile(m->device, source, fast_math, error);
    if (program)
        fb_kernel_store_adopt(store, program, m->code);
    return program;
}

static bool compile_generated(FbMachine *m, FbKernelStore *shared, bool fast_math, FbError **error) {
    g_autoptr(FbKernelStore) own = shared ? NULL : fb_kernel_store_new();
    FbProgram *program = NULL;
    FB_EACH (FbKernelCode, kernel, m->code->kernels) {
        if (kernel->stage)
            continue;
        program = program ? program : find_or_compile(m, shared ? shared : own, fast_math, error);
        if (!program)
            return false;
        m->was_cached &= fb_program_was_cached(program);
        m->kernels[kernel->index] = m->lists_launches
                                        ? fb_list_runner_new(program, m->device, error)
                                        : fb_kernel_new(program, m->device, kernel->name, error);
        if (!m->kernels[kernel->index] ||
            (kernel->reserves_scratch &&
             !fb_kernel_reserve_local(m->kernels[kernel->index], (size_t)kernel->scratch_bytes, error)))
            return false;
    }
    return true;
}

/* Written and not filled, since Oclgrind takes what a fill leaves for uninitialised. */
FbBuffer *fb_new_zeros(FbDevice *device, size_t bytes, FbError **error) {
    FbBuffer *buffer = fb_buffer_new(device, bytes, error);
    g_autofree void *zeros = buffer ? g_malloc0(bytes) : NULL;
    if (buffer && !fb_buffer_write(buffer, 0, bytes, zeros, error))
        g_clear_pointer(&buffer, fb_buffer_free);
    return buffer;
}

FbMachine *fb_machine_new(FbDevice *device, const FbProgramCode *code, const FbTimeline *timeline,
                          const FbSource *source, const FbOptions *options, int output_count,
                          FbKernelStore *store, FbError **error) {
    g_autoptr(FbMachine) m = g_new(FbMachine, 1);
    *m = (FbMachine){
        .device = device,
        .code = code,
        .timeline = timeline,
        .source = source,
        .lists_launches = fb_unit_for(device, code->target) == FB_UNIT_LISTED,
        .updates_in_place = options->reuse == FB_REUSE_ON,
        .pool = {.device = device, .keeps_dead = options->reuse != FB_REUSE_OFF},
        .kernels = g_new0(FbKernel *, code->kernels.count + 1),
        .stages = g_new0(FbStage *, code->kernels.count + 1),
        .was_cached = true,
        .slots = g_new0(FbSlot, code->host->value_count + 1),
        .outputs = g_new0(FbOutput, output_count + 1),
        .output_count = output_count,
    };
    FB_EACH (FbKernelCode, kernel, code->kernels)
        if (kernel->stage && !compile_stage(m, kernel, options->fast_math, error))
            return NULL;
    if (!compile_generated(m, store, options->fast_math, error))
        return NULL;

    bool is_watched = false;
    FB_EACH (FbLaunch, launch, code->launches)
        is_watched |= launch->watches_faults;
    if (!is_watched)
        return g_steal_pointer(&m);
    m->fault_flag = fb_new_zeros(device, sizeof(int32_t) * (size_t)(1 + code->tally_count), error);
    return m->fault_flag ? g_steal_pointer(&m) : NULL;
}

void fb_machine_free(FbMachine *m) {
    if (!m)
        return;
    fb_machine_drop_outputs(m);
    fb_pool_drain(&m->pool);
    g_clear_pointer(&m->fault_flag, fb_buffer_free);
    g_clear_pointer(&m->mailbox, fb_buffer_free);
    for (int i = 0; i < m->code->kernels.count; i++) {
        if (m->stages[i])
            fb_stage_free(m->stages[i]);
        else
            fb_kernel_free(m->kernels[i]);
    }
    g_free(m->stages);
    g_free(m->kernels);
    g_free(m->slots);
    g_free(m->outputs);
    g_free(m);
}

void fb_clear_slot(FbMachine *m, FbSlot *slot) {
    if (slot->memory)
        fb_pool_release(&m->pool, g_steal_pointer(&slot->memory));
    slot->is_fetched = false;
}

void fb_machine_drop_outputs(FbMachine *m) {
    for (int i = 0; i < m->output_count; i++)
        fb_clear_slot(m, &m->outputs[i].slot);
}

bool fb_machine_read_tallies(FbMachine *m, uint32_t *tallies, FbError **error) {
    return !m->fault_flag || fb_buffer_read(m->fault_flag, sizeof(int32_t),
                                            sizeof *tallies * (size_t)m->code->tally_count, tallies, error);
}

bool fb_check_fault_flag(FbMachine *m) {
    int32_t flag = 0;
    if (m->may_have_faulted && !fb_buffer_read(m->fault_flag, 0, sizeof flag, &flag, m->error))
        return false;
    m->may_have_faulted = false;
    if (!flag)
        return true;
    const FbFaultSite *site = &m->code->fault_sites.at[flag - 1];
    g_autofree char *message = fb_fault_message(site->fault, NULL, 0);
    return fb_buffer_zero(m->fault_flag, sizeof flag, m->error) &&
           fb_fail_at(m->error, m->source, site->place, "%s", message);
}

bool fb_machine_run(FbMachine *m, FbRunStats *stats, FbError **error) {
    fb_machine_drop_outputs(m);
    fb_pool_restart(&m->pool);
    m->launches = m->bytes_moved = 0;
    m->error = error;
    double start = fb_now_ms();
    bool ok = fb_run_timeline(m, m->timeline, NULL);
    /* Also after a failure, since queued kernels may be reading the caller's memory. */
    ok &= fb_device_finish(m->device, error);
    *stats = (FbRunStats){fb_now_ms() - start, m->launches, m->pool.allocations, m->pool.peak_bytes,
                          m->bytes_moved};
    /* Also after a failure, to leave the flag clear. */
    if (fb_check_fault_flag(m) && ok)
        return true;
    for (int i = 0; i < m->code->host->value_count; i++)
        fb_clear_slot(m, &m->slots[i]);
    g_clear_pointer(&m->mailbox, fb_buffer_free);
    fb_machine_drop_outputs(m);
    return false;
}

bool fb_machine_read_output(FbMachine *m, int index, FbArray *array, FbError **error) {
    const FbOutput *output = &m->outputs[index];
    *array = output->form;
    size_t bytes = (size_t)fb_array_count(array) * fb_scalar_size(array->type);
    array->data = malloc(MAX(bytes, 1));
    if (!array->data)
        return fb_fail(error, FB_ERROR_MEMORY, "there is no host memory for an output of %zu bytes", bytes);
    if (!output->slot.memory && bytes)
        fb_number_store(array->type, output->slot.number, array->data);
    else if (bytes && !fb_buffer_read(output->slot.memory->buffer, 0, bytes, array->data, error))
        g_clear_pointer(&array->data, free);
    return array->data;
}

FbAllocation *fb_machine_hold_output(FbMachine *m, int index, FbArray *array) {
    FbAllocation *memory = m->outputs[index].slot.memory;
    /* With more references it is also an input or another output, which a write to it would change. */
    if (!memory || memory->references > 1 || !fb_buffer_host(memory->buffer))
        return NULL;
    *array = m->outputs[index].form;
    array->data = fb_buffer_host(memory->buffer);
    size_t bytes = (size_t)fb_array_count(array) * fb_scalar_size(array->type);
    /* What a select has left may be a small part of its buffer. */
    if (bytes < memory->capacity / 8 || !fb_buffer_read(memory->buffer, 0, bytes, array->data, NULL))
        return NULL;
    memory->references++;
    return memory;
}
