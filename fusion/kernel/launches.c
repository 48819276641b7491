/* Turns a finished kernel into text, and a launch in the host's code. */
#include "fusion/kernel/launches.h"

#include "fusion/emit/emit.h"
#include "fusion/kernel/gather_hints.h"
#include "fusion/kernel/kernel.h"
#include "fusion/kernel/touched.h"

#include <string.h>

enum { HASH_DIGITS = 12 };

static void add_line(FbArena *arena, FbKernelCode *code, int line) {
    int at = 0;
    while (at < code->lines.count && code->lines.at[at] < line)
        at++;
    if (at < code->lines.count && code->lines.at[at] == line)
        return;
    FB_PUSH(arena, code->lines, line);
    memmove(code->lines.at + at + 1, code->lines.at + at, sizeof(int) * (size_t)(code->lines.count - 1 - at));
    code->lines.at[at] = line;
}

FbKernelCode *fb_name_kernel(FbGenerator *generator, const char *kind, const char *content) {
    const FbLayout *layout = generator->schedule->layout;
    FbArena *arena = generator->function->arena;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, content, -1);
    char *name = fb_arena_printf(arena, "%s_%.*s", kind, HASH_DIGITS, hash);
    FbKernelCode *code = g_hash_table_lookup(generator->kernels, name);
    if (!code) {
        code = FB_NEW(arena, FbKernelCode, 1);
        *code = (FbKernelCode){.index = generator->program->kernels.count, .name = name};
        g_hash_table_insert(generator->kernels, name, code);
        FB_PUSH(arena, generator->program->kernels, code);
    }
    for (int i = 0; i < layout->parts.count; i++)
        add_line(arena, code, layout->parts.at[i].vertex->node->place.line);
    if (!layout->parts.count)
        add_line(arena, code, generator->host->place.line);
    return code;
}

void fb_append_launch(FbGenerator *generator, FbNode *node, FbLaunch *launch, double share) {
    FbArena *arena = generator->function->arena;
    const FbKernelSchedule *schedule = launch->schedule = generator->schedule;
    double elements = MAX(1, fb_count_from(schedule->layout, 0));
    launch->first_tally = generator->first_tally;
    launch->may_overwrite = FB_NEW(arena, FbValues, node->results.count);
    launch->bases = FB_NEW(arena, FbValue *, node->results.count);
    launch->flops_per_element = share * schedule->work.flops / elements;
    launch->ms_per_element = MAX(share * schedule->ms, schedule->target->rates.launch_ms) / elements;
    node->launch = launch;
    fb_append(generator->host, node);
    FB_PUSH(arena, generator->program->launches, launch);
}

/* A result may take the buffer of an array that is read only at the element being written, and no later. */
static bool may_overwrite(const FbLayout *layout, const FbPart *part, const FbValue *result,
                          const FbSourceArray *source) {
    const FbVertex *vertex = part->vertex;
    return source->is_same_element && vertex->result_rank >= layout->rank && !part->is_filtered &&
           (layout->kind != FB_LAYOUT_ROWS || source->last_level <= part->level) &&
           fb_scalar_size(source->array->type) == fb_scalar_size(result->type) &&
           source->read->rank == vertex->result_rank &&
           fb_same_extents(source->read->operands.at, vertex->result_extents, vertex->result_rank);
}

/* An update's result starts as its base, whose buffer it may take unless the kernel reads that too. */
static void start_from_base(FbKernelBuilder *k, FbLaunch *launch, int index, FbValue *base) {
    launch->bases[index] = base;
    fb_values_append(k->host, &k->launch_node->operands, &base, base != NULL);
    fb_values_append(k->host, &launch->may_overwrite[index], &base,
                     base && !fb_reads_from_memory(k->layout, base));
}

static void find_overwrites(FbKernelBuilder *k, FbLaunch *launch, GHashTable *overlapping) {
    const FbLayout *layout = k->layout;
    for (int r = 0; r < k->bases.count; r++)
        start_from_base(k, launch, r, k->bases.at[r]);
    for (int r = 0; k->updates_in_place && r < k->launch_node->results.count; r++) {
        FbValue *result = k->launch_node->results.at[r];
        if (result->node->kind == FB_NODE_UPDATE) {
            start_from_base(k, launch, r, fb_update_base(result->node, result->position));
            continue;
        }
        for (int i = 0; i < layout->parts.count; i++) {
            const FbPart *part = &layout->parts.at[i];
            for (int s = 0; part->vertex->node == result->node && s < layout->sources.count; s++) {
                const FbSourceArray *source = &layout->sources.at[s];
                if (!may_overwrite(layout, part, result, source))
                    continue;
                fb_values_append(k->host, &launch->may_overwrite[r], &source->array, 1);
                g_hash_table_add(overlapping, source->array);
                g_hash_table_add(overlapping, result);
            }
        }
    }
}

static void record_kernel(FbKernelBuilder *k, FbLaunch *launch, const FbEmitOptions *options,
                          const char *kind) {
    FbGenerator *generator = k->generator;
    FbArena *arena = generator->function->arena;
    FbEmitted emitted = fb_emit(options);
    launch->code = fb_name_kernel(generator, kind, emitted.text);
    if (!launch->code->text) {
        g_autoptr(GString) text = g_string_new(emitted.text);
        g_string_replace(text, FB_NAME_PLACEHOLDER, launch->code->name, 0);
        launch->code->text = fb_arena_copy(arena, text->str, text->len + 1);
        launch->code->threads = options->threads;
        launch->code->scratch_bytes = emitted.scratch_bytes;
        launch->code->widest_loads = emitted.widest_loads;
        launch->code->widest_stores = emitted.widest_stores;
        launch->code->reserves_scratch = emitted.reserves_scratch;
    }
    launch->arguments = fb_values(k->host, (FbValue **)emitted.arguments->pdata, (int)emitted.arguments->len);
    launch->touched = fb_find_touched(arena, generator->schedule->layout, &launch->arguments);
    FB_EACH (FbValue, argument, launch->arguments)
        if (!g_hash_table_contains(options->written, argument))
            fb_values_append(k->host, &k->launch_node->operands, &argument, 1);
    launch->uses_mailbox = emitted.uses_mailbox;
    launch->watches_faults = emitted.watches_faults;
    launch->first_fault_site = generator->program->fault_sites.count;
    for (guint i = 0; i < emitted.fault_sites->len; i++)
        FB_PUSH(arena, generator->program->fault_sites, g_array_index(emitted.fault_sites, FbFaultSite, i));
    fb_emitted_free(&emitted);
}

static void log_kernel(const FbKernelBuilder *k, const char *kind, const char *step) {
    if (!k->generator->log)
        return;
    g_autofree char *text = fb_print_function(k->b->function);
    g_string_append_printf(k->generator->log, "# A %s kernel from line %d, after %s\n%s\n", kind,
                           k->launch_node->place.line, step, text);
}

static bool polish(FbKernelBuilder *k, const char *kind) {
    FbFunction *function = k->b->function;
    fb_prune(function);
    fb_hint_gathered_rows(k);
    log_kernel(k, kind, "building");
    /* An update reads what it has written, so its transfers must keep their order. */
    if (k->schedule->target->is_gpu && k->layout->kind != FB_LAYOUT_UPDATE)
        fb_widen_transfers(function);
    log_kernel(k, kind, "its rewrites");
    return !k->generator->error && fb_verify(function, "building a kernel", &k->generator->error);
}

void fb_kernel_finish(FbKernelBuilder *k, const char *kind, double share) {
    FbGenerator *generator = k->generator;
    const FbLayout *whole = generator->schedule->layout;
    g_autoptr(FbFunction) function = k->b->function;
    g_hash_table_destroy(k->imports);
    g_clear_pointer(&k->flattenings, g_hash_table_destroy);
    g_clear_pointer(&k->evaluations, g_hash_table_destroy);
    fb_builder_finish(k->b);
    if (!polish(k, kind))
        return;
    FbValue *own[FB_LAUNCH_COUNTS] = {[FB_LAUNCH_GROUPS] = k->work_groups,
                                      [FB_LAUNCH_ELEMENTS] = fb_product(k->host, whole->extents, whole->rank),
                                      [FB_LAUNCH_MAILBOX_SLOTS] = k->mailbox_slots};
    k->launch_node->operands = fb_values(k->host, own, FB_LAUNCH_COUNTS);
    fb_values_append(k->host, &k->launch_node->operands, k->counts.at, k->counts.count);
    fb_append_launch(generator, k->launch_node, k->launch, share);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) overlapping = g_hash_table_new(NULL, NULL);
    FB_EACH (FbValue, result, k->launch_node->results)
        g_hash_table_add(written, result);
    find_overwrites(k, k->launch, overlapping);
    FbEmitOptions options = {
        .kernel = function,
        .target = k->schedule->target,
        .lanes = k->lanes,
        .threads = k->schedule->threads,
        .program_may_fault = generator->may_fault,
        .fetches_ahead = k->schedule->ahead || k->layout->product_count,
        .written = written,
        .overlapping = overlapping,
    };
    record_kernel(k, k->launch, &options, kind);
}
