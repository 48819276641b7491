/* One device's build of a program, through the disk cache. */
#include "backends/cache.h"
#include "backends/program.h"

#include <string.h>

/* Part of every key: change it with the layout that store_build writes. */
#define ENTRY_FORMAT "log, NUL, binary"

static const uint64_t cache_limit_bytes = UINT64_C(512) << 20;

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

bool fb_build_compile(FbBuild *build, const char *source, FbError **error) {
    const FbDevice *device = build->device;
    /* The key would not cover the other file. */
    if (strstr(build->options, "-include") || g_regex_match_simple("#\\s*include\\b", source, G_REGEX_RAW, 0))
        return device->backend->compile(build, source, error);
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

void fb_build_unload(FbBuild *build) {
    if (!build->state)
        return;
    /* Queued launches still need the code. */
    (void)fb_device_finish(build->device, NULL);
    build->device->backend->unload(build);
    build->state = NULL;
}

void fb_build_free(FbBuild *build) {
    fb_build_unload(build);
    forget_results(build);
    g_clear_pointer(&build->package, g_bytes_unref);
    g_free(build->options);
    g_free(build);
}
