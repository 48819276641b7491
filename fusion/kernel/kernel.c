/* A kernel's beginning, its arguments, and the nodes that only kernels have. */
#include "fusion/kernel/kernel.h"

#include "fusion/ir/clone.h"
#include "fusion/kernel/roots.h"

static FbValue *counter(FbKernelBuilder *k, FbNodeKind kind, int64_t count) {
    if (count == 1)
        return fb_int(k->b, 0);
    return fb_shared(k->b, k->b->function->body, &(FbNode){.kind = kind, .count = MAX(count, 1)}, FB_I32,
                     false);
}

void fb_kernel_start(FbKernelBuilder *k, FbGenerator *generator, const FbKernelSchedule *schedule,
                     FbValue *work_groups) {
    const FbLayout *layout = schedule->layout;
    FbFunction *function = fb_function_new();
    *k = (FbKernelBuilder){
        .generator = generator,
        .schedule = schedule,
        .layout = layout,
        .builder = fb_builder_start(function, function->body),
        .b = &k->builder,
        .host = generator->host,
        .lanes = schedule->target->is_gpu ? 1 : schedule->lanes,
        .launch_node = fb_node_new(generator->host, FB_NODE_LAUNCH, NULL, 0),
        .launch = FB_NEW(generator->function->arena, FbLaunch, 1),
        .work_groups = work_groups,
        .mailbox_slots = fb_int(generator->host, 0),
        .imports = g_hash_table_new(NULL, NULL),
        .spare_arguments = FB_MOST_ARGUMENTS - layout->argument_count,
        .scratch = FB_NEW(function->arena, FbValues, layout->parts.count),
    };
    for (int axis = 0; axis < layout->rank; axis++)
        k->extents[axis] = fb_import(k, layout->extents[axis]);
    k->work_group = counter(k, FB_NODE_WORK_GROUP, work_groups->greatest);
    k->thread = counter(k, FB_NODE_THREAD, schedule->threads);
    k->member = fb_with(k->b, k->thread, FB_REM, schedule->team);
    k->team = fb_with(k->b, k->thread, FB_DIV, schedule->team);
    if (schedule == generator->schedule)
        fb_add_roots(k, FB_PASSENGERS);
}

FbValue *fb_lane(FbKernelBuilder *k) {
    return counter(k, FB_NODE_LANE, k->lanes);
}

/* ---- The host's values ---- */

static FbValue *import_for_cloner(FbCloner *cloner, FbValue *host_value) {
    return fb_import(cloner->data, host_value);
}

static FbValue *compute_in_kernel(FbKernelBuilder *k, const FbValue *host_value) {
    FbValue **copies = k->generator->copies;
    k->spare_arguments -= host_value->node->operands.count;
    fb_clone_node(&(FbCloner){.builder = k->b, .copies = copies, .import = import_for_cloner, .data = k},
                  host_value->node);
    return copies[host_value->id];
}

static FbValue *load_from_device(FbKernelBuilder *k, FbValue *host_value) {
    FbNode pattern = {.kind = FB_NODE_ON_DEVICE, .operands = {&host_value, 1, 0}};
    FbValue *array = fb_is_from(host_value, FB_NODE_GATHER)
                         ? fb_operand(host_value->node, 0)
                         : fb_shared(k->host, k->host->region, &pattern, host_value->type, true);
    return fb_load(k, fb_import(k, array), fb_int(k->b, 0));
}

FbValue *fb_import(FbKernelBuilder *k, FbValue *host_value) {
    FbBuilder *b = k->b;
    if (fb_is_constant(host_value))
        return fb_constant(b, host_value->type, host_value->number);
    FbValue *value = g_hash_table_lookup(k->imports, host_value);
    if (value)
        return value;
    FbResidence residence = fb_residence(&k->generator->residences, host_value);
    FbRegion *region = b->region;
    b->region = b->function->body;
    if (residence == FB_IN_DEVICE_MEMORY)
        value = load_from_device(k, host_value);
    else if (residence == FB_IN_KERNELS && k->spare_arguments >= host_value->node->operands.count)
        value = compute_in_kernel(k, host_value);
    else
        value = fb_shared(b, b->region, &(FbNode){.kind = FB_NODE_ARGUMENT, .host_value = host_value},
                          host_value->type, host_value->is_array);
    b->region = region;
    g_hash_table_insert(k->imports, host_value, value);
    return value;
}

FbValues fb_import_all(FbKernelBuilder *k, FbValues host_values) {
    FbValues imported = fb_values(k->b, host_values.at, host_values.count);
    for (int i = 0; i < imported.count; i++)
        imported.at[i] = fb_import(k, imported.at[i]);
    return imported;
}

FbValue *fb_add_result(FbKernelBuilder *k, FbValue *result, FbValue *count) {
    fb_values_append(k->host, &k->launch_node->results, &result, 1);
    fb_values_append(k->host, &k->counts, &count, 1);
    return result;
}

FbValue *fb_add_temporary(FbKernelBuilder *k, FbScalar type, FbValue *count) {
    fb_values_append(k->host, &k->counts, &count, 1);
    return fb_node_add_result(k->host, k->launch_node, type, true);
}

FbValues fb_add_temporaries(FbKernelBuilder *k, FbValues like, FbValue *count) {
    FbValues arrays = fb_values(k->host, like.at, like.count);
    for (int i = 0; i < like.count; i++)
        arrays.at[i] = fb_add_temporary(k, like.at[i]->type, count);
    return arrays;
}

FbValue *fb_fetch_number(FbBuilder *host, FbValue *array, FbValue *number) {
    FbNode *fetch = fb_node_new(host, FB_NODE_GATHER, &array, 1);
    fetch->stays_inside = true;
    fetch->results = fb_values(host, &number, number != NULL);
    fb_append(host, fetch);
    return number ? number : fb_node_add_result(host, fetch, array->type, false);
}

/* ---- Memory and variables ---- */

FbNode *fb_effect(FbKernelBuilder *k, FbNodeKind kind, FbValue *const *operands, int count) {
    FbNode *node = fb_node_new(k->b, kind, operands, count);
    fb_append(k->b, node);
    return node;
}

FbValue *fb_scratch(FbKernelBuilder *k, FbScalar type, int64_t count) {
    FbNode *node = fb_node_new(k->b, FB_NODE_SCRATCH, NULL, 0);
    node->parent = k->b->function->body;
    node->count = MAX(count, 1);
    fb_append(k->b, node);
    return fb_node_add_result(k->b, node, type, true);
}

FbValues fb_scratch_like(FbKernelBuilder *k, FbValues like, int64_t count) {
    FbValues scratch = fb_values(k->b, like.at, like.count);
    for (int i = 0; i < like.count; i++)
        scratch.at[i] = fb_scratch(k, like.at[i]->type, count);
    return scratch;
}

FbValue *fb_load(FbKernelBuilder *k, FbValue *array, FbValue *position) {
    FbNode pattern = {.kind = FB_NODE_LOAD, .operands = {(FbValue *[]){array, position}, 2, 0}};
    return fb_shared(k->b, k->b->region, &pattern, array->type, false);
}

FbValue *fb_reload(FbKernelBuilder *k, FbValue *array, FbValue *position) {
    return fb_node_add_result(k->b, fb_effect(k, FB_NODE_LOAD, (FbValue *[]){array, position}, 2),
                              array->type, false);
}

FbNode *fb_store(FbKernelBuilder *k, FbValue *array, FbValue *position, FbValue *const *values, int count) {
    FbNode *node = fb_effect(k, FB_NODE_STORE, (FbValue *[]){array, position}, 2);
    fb_values_append(k->b, &node->operands, values, count);
    return node;
}

FbValues fb_load_imported(FbKernelBuilder *k, FbValues arrays, FbValue *position) {
    FbValues values = fb_values(k->b, arrays.at, arrays.count);
    for (int i = 0; i < arrays.count; i++)
        values.at[i] = fb_load(k, fb_import(k, arrays.at[i]), position);
    return values;
}

void fb_store_imported(FbKernelBuilder *k, FbValues arrays, FbValue *position, FbValues values) {
    for (int i = 0; i < arrays.count; i++)
        fb_store(k, fb_import(k, arrays.at[i]), position, &values.at[i], 1);
}

FbValues fb_reload_all(FbKernelBuilder *k, FbValues arrays, FbValue *position) {
    FbValues values = fb_values(k->b, arrays.at, arrays.count);
    for (int i = 0; i < arrays.count; i++)
        values.at[i] = fb_reload(k, arrays.at[i], position);
    return values;
}

void fb_store_all(FbKernelBuilder *k, FbValues arrays, FbValue *position, FbValues values) {
    for (int i = 0; i < arrays.count; i++)
        fb_store(k, arrays.at[i], position, &values.at[i], 1);
}

void fb_barrier(FbKernelBuilder *k) {
    if (k->schedule->threads > 1)
        fb_effect(k, FB_NODE_BARRIER, NULL, 0);
}

void fb_memory_barrier(FbKernelBuilder *k) {
    if (k->schedule->threads > 1)
        fb_effect(k, FB_NODE_BARRIER, NULL, 0)->orders_memory = true;
}

FbValues fb_cells(FbKernelBuilder *k, FbValues first, bool for_each_lane) {
    FbValues cells = fb_values(k->b, first.at, first.count);
    for (int i = 0; i < first.count; i++) {
        FbNode *node = fb_effect(k, FB_NODE_CELL, &first.at[i], 1);
        node->for_each_lane = for_each_lane && k->lanes > 1;
        cells.at[i] = fb_node_add_result(k->b, node, first.at[i]->type, false);
    }
    return cells;
}

FbValues fb_get(FbKernelBuilder *k, FbValues cells) {
    FbValues values = fb_values(k->b, cells.at, cells.count);
    for (int i = 0; i < cells.count; i++)
        values.at[i] =
            fb_node_add_result(k->b, fb_effect(k, FB_NODE_GET, &cells.at[i], 1), cells.at[i]->type, false);
    return values;
}

void fb_set(FbKernelBuilder *k, FbValues cells, FbValues values) {
    for (int i = 0; i < cells.count; i++)
        fb_effect(k, FB_NODE_SET, (FbValue *[]){cells.at[i], values.at[i]}, 2);
}

FbValues fb_convert_like(FbKernelBuilder *k, FbValues values, FbValues like) {
    values = fb_values(k->b, values.at, values.count);
    for (int i = 0; i < values.count; i++)
        values.at[i] = fb_convert(k->b, values.at[i], like.at[i]->type);
    return values;
}

FbValues fb_where_all(FbKernelBuilder *k, FbValue *condition, FbValues yes, FbValues no) {
    FbValues values = fb_values(k->b, yes.at, yes.count);
    for (int i = 0; i < values.count; i++)
        values.at[i] = fb_where(k->b, condition, yes.at[i], no.at[i]);
    return values;
}

FbValue *fb_blank(FbKernelBuilder *k, const FbValue *like) {
    return fb_number(k->b, like->type, CLAMP(0, like->least, like->greatest));
}
