/* Programs, built through the disk cache, and their kernels. */
#include "backends/backend.h"
#include "backends/cache.h"

#include <string.h>

/* Part of every key: change it with the layout that store_build writes. */
#define ENTRY_FORMAT "log, NUL, binary"

static const uint64_t cache_limit_bytes = UINT64_C(512) << 20;

struct FbProgram {
    char *source;
    FbBuild build;
};

/* ---- Programs ---- */

static void forget_results(FbBuild *build) {
    g_clear_pointer(&build->log, g_free);
    g_clear_pointer(&build->binary, g_bytes_unref);
}

static bool load_build(FbBuild *build, const char *folder, const char *key) {
    g_autoptr(GBytes) entry = fb_cache_load(folder, key);
    gsize size = 0;
    const char *log = entry ? g_bytes_get_data(entry, &size) : NULL;
    const char *log_end = log ? memchr(log, '\0', size) : NULL;
    if (!log_end)
        return false;
    build->log = g_strdup(log);
    /* A copy, since drivers expect a binary to be aligned. */
    build->binary = g_bytes_new(log_end + 1, size - (size_t)(log_end + 1 - log));
    if (build->device->backend->load(build, NULL))
        return true;
    forget_results(build);
    return false;
}

static void store_build(const FbBuild *build, const char *folder, const char *key) {
    GString *text = g_string_new(build->log);
    g_string_append_c(text, '\0');
    g_string_append_len(text, g_bytes_get_data(build->binary, NULL), (gssize)g_bytes_get_size(build->binary));
    g_autoptr(GBytes) entry = g_string_free_to_bytes(text);
    fb_cache_store(folder, key, entry);
    fb_cache_trim(folder, cache_limit_bytes);
}

static bool build_through_cache(FbBuild *build, const char *source, FbError **error) {
    const FbDevice *device = build->device;
    g_autofree char *folder = fb_cache_folder();
    g_autofree char *key =
        fb_cache_key((const char *[]){ENTRY_FORMAT, device->backend->name, device->info.name,
                                      device->info.driver, build->options, source, NULL});
    build->was_cached = load_build(build, folder, key);
    if (build->was_cached)
        return true;
    if (!device->backend->compile(build, source, error))
        return false;
    store_build(build, folder, key);
    return true;
}

FbProgram *fb_program_compile(FbDevice *device, const char *source, bool fast_math, FbError **error) {
    FbProgram *program = g_new0(FbProgram, 1);
    program->source = g_strdup(source);
    program->build.device = device;
    program->build.options = device->backend->build_options(device, fast_math);
    if (build_through_cache(&program->build, source, error))
        return program;
    fb_program_free(program);
    return NULL;
}

bool fb_program_was_cached(const FbProgram *program) {
    return program->build.was_cached;
}

void fb_program_free(FbProgram *program) {
    if (!program)
        return;
    FbBuild *build = &program->build;
    if (build->state) {
        /* Queued launches still need the code. */
        (void)fb_device_finish(build->device, NULL);
        build->device->backend->unload(build);
    }
    forget_results(build);
    g_free(build->options);
    g_free(program->source);
    g_free(program);
}

/* ---- Kernels ---- */

/* PoCL aborts at the launch instead of refusing it. */
static bool check_local_memory(const FbKernel *kernel, FbError **error) {
    const FbDeviceInfo *info = &kernel->build->device->info;
    if (kernel->resources.local_bytes <= (int64_t)info->local_bytes)
        return true;
    return fb_fail(error, FB_ERROR_BUILD, "kernel %s needs %d bytes of local memory, and %s has %zu",
                   kernel->name, kernel->resources.local_bytes, info->id, info->local_bytes);
}

FbKernel *fb_kernel_new(FbProgram *program, FbDevice *device, const char *name, FbError **error) {
    if (program->build.device != device) {
        fb_fail(error, FB_ERROR_USAGE, "the program of kernel %s was not built for this device", name);
        return NULL;
    }
    FbKernel *kernel = g_new(FbKernel, 1);
    *kernel = (FbKernel){.build = &program->build,
                         .name = g_strdup(name),
                         .resources = {-1, -1, -1},
                         .parameter_count = -1,
                         .max_group_size = device->info.max_group_size};
    if (device->backend->kernel_new(kernel, error) && check_local_memory(kernel, error))
        return kernel;
    fb_kernel_free(kernel);
    return NULL;
}

void fb_kernel_free(FbKernel *kernel) {
    if (!kernel)
        return;
    if (kernel->state)
        kernel->build->device->backend->kernel_free(kernel);
    g_free(kernel->name);
    g_free(kernel);
}

FbKernelResources fb_kernel_resources(const FbKernel *kernel) {
    return kernel->resources;
}

/* ---- Launches ---- */

static bool check_arguments(const FbKernel *kernel, const FbArgument *arguments, size_t count,
                            FbError **error) {
    const FbDevice *device = kernel->build->device;
    if (kernel->parameter_count >= 0 && count != (size_t)kernel->parameter_count)
        return fb_fail(error, FB_ERROR_USAGE, "kernel %s takes %d arguments, not %zu", kernel->name,
                       kernel->parameter_count, count);
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const FbBuffer *buffer = arguments[i].buffer;
        if (buffer && buffer->device != device)
            return fb_fail(error, FB_ERROR_USAGE, "argument %zu of kernel %s is another device's buffer", i,
                           kernel->name);
        size_t size = buffer ? sizeof(uint64_t) : fb_scalar_size(arguments[i].type);
        bytes = (bytes + size - 1) / size * size + size;
    }
    if (bytes > device->info.max_argument_bytes)
        return fb_fail(error, FB_ERROR_USAGE, "the arguments of kernel %s take %zu bytes, and %s allows %zu",
                       kernel->name, bytes, device->info.id, device->info.max_argument_bytes);
    return true;
}

static bool check_range(const FbKernel *kernel, const FbRange *range, FbError **error) {
    if (range->rank < 1 || range->rank > 3)
        return fb_fail(error, FB_ERROR_USAGE, "a range has 1 to 3 dimensions, not %d", range->rank);
    size_t items = 1;
    for (int d = 0; d < range->rank; d++) {
        if (!range->global[d] || !range->local[d] || range->global[d] % range->local[d])
            return fb_fail(error, FB_ERROR_USAGE, "kernel %s cannot run %zu items in groups of %zu",
                           kernel->name, range->global[d], range->local[d]);
        if (!g_size_checked_mul(&items, items, range->local[d]))
            items = SIZE_MAX;
    }
    if (kernel->required_group_size && items != kernel->required_group_size)
        return fb_fail(error, FB_ERROR_USAGE, "kernel %s needs groups of exactly %zu items, not %zu",
                       kernel->name, kernel->required_group_size, items);
    if (items > kernel->max_group_size)
        return fb_fail(error, FB_ERROR_USAGE, "kernel %s allows groups of up to %zu items on %s, not %zu",
                       kernel->name, kernel->max_group_size, kernel->build->device->info.id, items);
    return true;
}

bool fb_kernel_launch(FbKernel *kernel, const FbArgument *arguments, size_t count, const FbRange *range,
                      FbError **error) {
    return check_arguments(kernel, arguments, count, error) && check_range(kernel, range, error) &&
           kernel->build->device->backend->launch(kernel, arguments, count, range, error);
}
