/* Binding a stage's names to host memory. The bindings make its signature. */
#include "backends/stage_object.h"

static bool check_side(const FbStage *stage, const char *name, const FbStageSide *side, FbError **error) {
    const FbDeviceInfo *info = &stage->device->info;
    if (!name)
        return fb_fail(error, FB_ERROR_USAGE, "the name of a parameter of stage %s is NULL", stage->name);
    if (!fb_is_scalar(side->type))
        return fb_fail(error, FB_ERROR_USAGE, "the type of '%s', %d, is not an FbScalar", name,
                       (int)side->type);
    if (side->type == FB_F64 && !info->has_f64)
        return fb_fail(error, FB_ERROR_USAGE, "'%s' is an f64, and %s has none", name, info->id);
    if (!side->data && side->count)
        return fb_fail(error, FB_ERROR_USAGE, "the memory of '%s' is NULL", name);
    if (side->count > info->max_buffer_bytes / fb_scalar_size(side->type))
        return fb_fail(error, FB_ERROR_MEMORY, "'%s' has %zu elements, too many for a buffer of %s", name,
                       side->count, info->id);
    return true;
}

/* Adds the name if it is new. */
static bool find_name(FbStage *stage, const char *name, unsigned *index, FbError **error) {
    for (*index = 0; *index < stage->parameters->len; ++*index)
        if (g_str_equal(fb_stage_parameter(stage, *index)->name, name))
            return true;
    FbStageParameter parameter = {.name = g_string_chunk_insert_const(stage->strings, name)};
    g_array_append_val(stage->parameters, parameter);
    FbStageSource source = fb_stage_source(stage);
    bool ok = fb_stage_check(&source, error);
    g_array_set_size(stage->parameters, *index + ok);
    g_array_set_size(stage->bindings, *index + ok);
    stage->is_outdated |= ok;
    return ok;
}

static void update_parameter(FbStage *stage, unsigned index) {
    const FbStageBinding *binding = fb_stage_binding(stage, index);
    const FbStageSide *side = fb_stage_side(binding);
    FbStageAccess access = binding->output.is_bound ? (side->is_scalar ? FB_STAGE_VARIABLE : FB_STAGE_WRITE)
                                                    : (side->is_scalar ? FB_STAGE_VALUE : FB_STAGE_READ);
    FbStageParameter *parameter = fb_stage_parameter(stage, index);
    stage->is_outdated |= parameter->type != side->type || parameter->access != access;
    parameter->type = side->type;
    parameter->access = access;
}

static bool bind_name(FbStage *stage, const char *name, bool is_output, FbStageSide side, FbError **error) {
    unsigned index = 0;
    if (!check_side(stage, name, &side, error) || !find_name(stage, name, &index, error))
        return false;
    side.is_bound = true;
    if (is_output || !side.is_scalar) {
        side.mirror = fb_mirror_hold(stage->device, side.data, fb_stage_side_bytes(&side));
        fb_mirror_doubt(side.mirror);
    }
    FbStageBinding *binding = fb_stage_binding(stage, index);
    FbStageSide *place = is_output ? &binding->output : &binding->input;
    /* While two names swap their arrays, one array is for a moment bound to neither. */
    if (place->mirror && place->mirror->state == FB_DEVICE_IS_NEWER)
        g_ptr_array_add(stage->unbound, place->mirror);
    else
        fb_mirror_release(place->mirror);
    *place = side;
    update_parameter(stage, index);
    return true;
}

bool fb_stage_input(FbStage *stage, const char *name, FbScalar type, const void *data, size_t count,
                    FbError **error) {
    return bind_name(stage, name, false, (FbStageSide){.type = type, .data = data, .count = count}, error);
}

bool fb_stage_output(FbStage *stage, const char *name, FbScalar type, void *data, size_t count,
                     FbError **error) {
    return bind_name(stage, name, true, (FbStageSide){.type = type, .data = data, .count = count}, error);
}

bool fb_stage_input_scalar(FbStage *stage, const char *name, FbScalar type, const void *value,
                           FbError **error) {
    return bind_name(stage, name, false,
                     (FbStageSide){.is_scalar = true, .type = type, .data = value, .count = 1}, error);
}

bool fb_stage_output_scalar(FbStage *stage, const char *name, FbScalar type, void *value, FbError **error) {
    return bind_name(stage, name, true,
                     (FbStageSide){.is_scalar = true, .type = type, .data = value, .count = 1}, error);
}

static bool check_output(const FbStage *stage, unsigned index, FbError **error) {
    const char *name = fb_stage_parameter(stage, index)->name;
    const FbStageSide *input = &fb_stage_binding(stage, index)->input;
    const FbStageSide *output = &fb_stage_binding(stage, index)->output;
    if (input->is_bound && (input->data != output->data || input->count != output->count ||
                            input->type != output->type || input->is_scalar != output->is_scalar))
        return fb_fail(
            error, FB_ERROR_USAGE,
            "'%s' is updated in place, so its input and output must have the same memory, type and size",
            name);
    for (unsigned i = 0; i < stage->bindings->len; i++) {
        const FbStageSide *other = fb_stage_side(fb_stage_binding(stage, i));
        /* An input scalar has been read by the time that the kernel starts. */
        if (i != index && other->mirror &&
            fb_memory_overlaps(output->data, fb_stage_side_bytes(output), other->data,
                               fb_stage_side_bytes(other)))
            return fb_fail(error, FB_ERROR_USAGE,
                           "the output '%s' overlaps '%s': to update memory in place, give it one name", name,
                           fb_stage_parameter(stage, i)->name);
    }
    return true;
}

bool fb_stage_check_bindings(const FbStage *stage, FbError **error) {
    for (unsigned i = 0; i < stage->bindings->len; i++)
        if (fb_stage_binding(stage, i)->output.is_bound && !check_output(stage, i, error))
            return false;
    return true;
}
