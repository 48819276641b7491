/* Saved binaries. Drivers crash on damaged code, so none reaches them unless it is whole and their own.
 *
 * The layout: MAGIC, a checksum of the rest, the fields as strings that end in NUL, and the driver's code. */
#include "backends/program.h"

#include <string.h>

#define MAGIC "fusebench binary 1\n"

enum { MAGIC_LENGTH = sizeof MAGIC - 1, DIGEST_LENGTH = 64, HEADER_LENGTH = MAGIC_LENGTH + DIGEST_LENGTH };
enum { FIELD_DEVICE, FIELD_OPTIONS, FIELD_LOG, FIELD_COUNT };

static char *identify(const FbDevice *device) {
    return g_strdup_printf("%s on %s %s", device->info.name, device->backend->name, device->info.driver);
}

static char *checksum_of(const char *data, size_t size) {
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)data, size);
}

GBytes *fb_binary_pack(const FbBuild *build) {
    g_autofree char *identity = identify(build->device);
    const char *fields[FIELD_COUNT] = {identity, build->options, build->log};
    GString *package = g_string_new(NULL);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        g_string_append_len(package, fields[i], (gssize)strlen(fields[i]) + 1);
    g_string_append_len(package, g_bytes_get_data(build->binary, NULL),
                        (gssize)g_bytes_get_size(build->binary));
    g_autofree char *checksum = checksum_of(package->str, package->len);
    g_string_prepend(g_string_prepend(package, checksum), MAGIC);
    return g_string_free_to_bytes(package);
}

/* Where the code starts, or NULL if the binary is not whole. */
static const char *read_fields(const char *data, size_t size, const char **fields) {
    if (size < HEADER_LENGTH)
        return NULL;
    const char *next = data + HEADER_LENGTH;
    g_autofree char *checksum = checksum_of(next, size - HEADER_LENGTH);
    if (memcmp(data + MAGIC_LENGTH, checksum, DIGEST_LENGTH) != 0)
        return NULL;
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const char *end = memchr(next, '\0', (size_t)(data + size - next));
        if (!end)
            return NULL;
        fields[i] = next;
        next = end + 1;
    }
    return next < data + size ? next : NULL;
}

FbBinaryStatus fb_binary_unpack(FbBuild *build, const FbBinary *binary, FbError **error) {
    const char *id = build->device->info.id;
    const char *data = binary->data;
    if (!data || binary->size < MAGIC_LENGTH || memcmp(data, MAGIC, MAGIC_LENGTH) != 0) {
        fb_fail(error, FB_ERROR_BUILD, "the binary for %s is not one that this version of fusebench saves",
                id);
        return FB_BINARY_FOREIGN;
    }
    const char *fields[FIELD_COUNT];
    const char *code = read_fields(data, binary->size, fields);
    if (!code) {
        fb_fail(error, FB_ERROR_BUILD, "the binary for %s is damaged or cut short", id);
        return FB_BINARY_DAMAGED;
    }
    g_autofree char *identity = identify(build->device);
    if (!g_str_equal(identity, fields[FIELD_DEVICE])) {
        fb_fail(error, FB_ERROR_BUILD, "the binary was built for %s, and %s is %s", fields[FIELD_DEVICE], id,
                identity);
        return FB_BINARY_FOREIGN;
    }
    build->options = g_strdup(fields[FIELD_OPTIONS]);
    build->log = g_strdup(fields[FIELD_LOG]);
    build->binary = g_bytes_new(code, (size_t)(data + binary->size - code));
    build->was_cached = true;
    return FB_BINARY_OK;
}
