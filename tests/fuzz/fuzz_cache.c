/* A cache entry and a saved binary. The input is tried as it is, and behind a right checksum. */
#include "tests/fuzz/fuzz.h"

#include "backends/cache.h"
#include "backends/program.h"

#include <string.h>

#define BINARY_MAGIC "fusebench binary 1\n"

enum { CHECKSUM_LENGTH = 64 };

static bool compile(FbBuild *build, const char *source, G_GNUC_UNUSED FbError **error) {
    build->log = g_strdup("");
    build->binary = g_bytes_new(source, strlen(source));
    return true;
}

/* Like a driver, it refuses some binaries. */
static bool load(FbBuild *build, FbError **error) {
    return g_bytes_get_size(build->binary) % 3 || fb_fail(error, FB_ERROR_BUILD, "refused");
}

static const FbBackend backend = {.name = "mock", .compile = compile, .load = load};
static FbDevice device = {.backend = &backend, .info = {.id = "mock:0", .name = "name", .driver = "1"}};

static FbBuild *build_through_cache(void) {
    FbBuild *build = g_new(FbBuild, 1);
    *build = (FbBuild){.device = &device, .options = g_strdup("")};
    g_assert_true(fb_build_compile(build, "code", NULL));
    return build;
}

/* The key of the entry that such a build uses. */
static const char *entry_key(const char *folder) {
    static char *key;
    if (!key) {
        g_setenv("FUSEBENCH_CACHE_DIR", folder, true);
        fb_build_free(build_through_cache());
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        const char *name = g_dir_read_name(listing);
        key = g_strndup(name, strcspn(name, "."));
    }
    return key;
}

/* A build has either the compiler's code, or all of the entry's content. */
static void assert_built_from(const uint8_t *content, size_t size) {
    FbBuild *build = build_through_cache();
    size_t code_size, skipped = strlen(build->log) + 1;
    const void *code = g_bytes_get_data(build->binary, &code_size);
    if (build->was_cached)
        g_assert_cmpmem(code, code_size, content + skipped, size - skipped);
    else
        g_assert_cmpmem(code, code_size, "code", 4);
    fb_build_free(build);
}

static void try_as_entry(const uint8_t *data, size_t size) {
    g_autofree char *folder = scratch_path(""), *name = g_strconcat(entry_key(folder), ".build", NULL);
    g_autofree char *path = scratch_path(name);
    write_bytes(path, data, size);
    assert_built_from(data + MIN(size, CHECKSUM_LENGTH), size - MIN(size, CHECKSUM_LENGTH));
    g_autoptr(GBytes) content = g_bytes_new_static(data, size);
    fb_cache_store(folder, entry_key(folder), content);
    assert_built_from(data, size);
}

/* A binary that is accepted is saved again as the same bytes. */
static void try_as_binary(const void *data, size_t size) {
    FbBuild *build = g_new(FbBuild, 1);
    *build = (FbBuild){.device = &device};
    g_autoptr(FbError) error = NULL;
    bool ok = fb_binary_unpack(build, &(FbBinary){data, size}, &error) == FB_BINARY_OK;
    assert_clean_outcome(ok, error);
    g_autoptr(GBytes) again = ok ? fb_binary_pack(build) : NULL;
    if (again)
        g_assert_cmpmem(g_bytes_get_data(again, NULL), g_bytes_get_size(again), data, size);
    fb_build_free(build);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_as_entry(data, size);
    try_as_binary(data, size);
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size);
    g_autoptr(GString) sealed = g_string_new(BINARY_MAGIC);
    g_string_append_len(g_string_append(sealed, checksum), (const char *)data, (gssize)size);
    g_autofree void *exact = g_memdup2(sealed->str, sealed->len);
    try_as_binary(exact, sealed->len);
    return 0;
}
