/* The disk cache, alone and under a device's programs. */
#include "backends/cache.h"
#include "tests/backends/fixture.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>
#include <utime.h>

static const char *executable;

static const char *folder(void) {
    return g_getenv("FUSEBENCH_CACHE_DIR");
}

static char *key_of(const char *name) {
    return fb_cache_key((const char *[]){name, NULL});
}

static char *path_of(const char *name) {
    g_autofree char *key = key_of(name);
    return g_strdup_printf("%s/%s.build", folder(), key);
}

/* An entry whose content is its name. */
static void store(const char *name) {
    g_autofree char *key = key_of(name);
    g_autoptr(GBytes) content = g_bytes_new(name, strlen(name));
    fb_cache_store(folder(), key, content);
}

static bool hits(const char *name) {
    g_autofree char *key = key_of(name);
    g_autoptr(GBytes) content = fb_cache_load(folder(), key);
    if (content)
        g_assert_cmpmem(g_bytes_get_data(content, NULL), g_bytes_get_size(content), name, strlen(name));
    return content != NULL;
}

static void overwrite(const char *path, const char *bytes, size_t length) {
    g_assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
}

static void test_keys(void) {
    g_autofree char *first = fb_cache_key((const char *[]){"ab", "c", NULL});
    g_autofree char *second = fb_cache_key((const char *[]){"a", "bc", NULL});
    g_assert_cmpstr(first, !=, second);
}

static void test_damage(void) {
    g_assert_false(hits("kernel"));
    store("kernel");
    g_autofree char *path = path_of("kernel");
    g_autofree char *entry = NULL;
    gsize length = 0;
    g_assert_true(g_file_get_contents(path, &entry, &length, NULL));
    for (gsize i = 0; i < length; i++) {
        overwrite(path, entry, i);
        g_assert_false(hits("kernel"));
        entry[i] ^= 1;
        overwrite(path, entry, length);
        g_assert_false(hits("kernel"));
        entry[i] ^= 1;
    }
    overwrite(path, entry, length);
    g_assert_true(hits("kernel"));
    g_autofree char *other_path = path_of("other");
    overwrite(other_path, entry, length);
    g_assert_false(hits("other"));
}

static void test_trim(void) {
    empty_cache();
    const char *names[] = {"one", "two", "six"};
    GStatBuf status;
    for (int i = 0; i < 3; i++) {
        store(names[i]);
        g_autofree char *path = path_of(names[i]);
        g_assert_cmpint(g_utime(path, &(struct utimbuf){1000 + i, 1000 + i}), ==, 0);
        g_assert_cmpint(g_stat(path, &status), ==, 0);
    }
    g_autofree char *bystander = g_build_filename(folder(), "notes.build", NULL);
    overwrite(bystander, "mine", 4);
    g_assert_true(hits("one"));
    fb_cache_trim(folder(), 2 * status.st_size);
    g_assert_true(hits("one") && !hits("two") && hits("six"));
    empty_cache();
    g_assert_cmpint(g_unlink(bystander), ==, 0);
}

/* ---- Programs ---- */

/* Builds and runs a kernel that writes `value`. True if it came from the cache. */
static bool run_was_cached(int value, bool fast_math) {
    g_autofree char *text = g_strdup_printf("FB_KERNEL(1) void put(__global int *v) { v[0] = %d; }", value);
    FbProgram *program = compile(text, fast_math);
    FbKernel *kernel = new_kernel(program, "put");
    FbArgument data = {.buffer = new_buffer(sizeof(int), NULL)};
    int got = 0;
    ASSERT_OK(fb_kernel_launch, kernel, &data, 1, &(FbRange){1, {1}, {1}});
    ASSERT_OK(fb_buffer_read, data.buffer, 0, sizeof got, &got);
    g_assert_cmpint(got, ==, value);
    bool was_cached = fb_program_was_cached(program);
    fb_buffer_free(data.buffer);
    fb_kernel_free(kernel);
    fb_program_free(program);
    return was_cached;
}

static void test_program_keys(void) {
    g_assert_false(run_was_cached(1, false));
    g_assert_false(run_was_cached(2, false));
    g_assert_false(run_was_cached(1, true));
    g_assert_true(run_was_cached(1, false));
    g_assert_true(run_was_cached(2, false));
}

static void test_damaged_program(void) {
    empty_cache();
    g_assert_false(run_was_cached(3, false));
    g_autoptr(GDir) listing = g_dir_open(folder(), 0, NULL);
    g_autofree char *path = g_build_filename(folder(), g_dir_read_name(listing), NULL);
    g_autofree char *entry = NULL;
    gsize length = 0;
    g_assert_true(g_file_get_contents(path, &entry, &length, NULL));
    overwrite(path, entry, length / 2);
    g_assert_false(run_was_cached(3, false));
    g_assert_true(run_was_cached(3, false));
}

static void test_unusable_folder(void) {
    g_autofree char *usable = g_strdup(folder());
    g_setenv("FUSEBENCH_CACHE_DIR", "/dev/null/cache", true);
    g_assert_false(run_was_cached(4, false));
    g_assert_false(run_was_cached(4, false));
    g_setenv("FUSEBENCH_CACHE_DIR", usable, true);
}

/* What each process of the next test does. */
static int run_rival(void) {
    const char *id = g_getenv("FUSEBENCH_TEST_DEVICE");
    device = fb_device_open(id ? id : "opencl", NULL);
    g_assert_nonnull(device);
    run_was_cached(5, false);
    for (int i = 0; i < 50; i++)
        g_assert_true(run_was_cached(5, false));
    fb_device_close(device);
    return 0;
}

static void test_rival_processes(void) {
    GPid rivals[2];
    char *command[] = {(char *)executable, "rival", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rivals); i++)
        g_assert_true(
            g_spawn_async(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &rivals[i], NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(rivals); i++) {
        int status = -1;
        g_assert_cmpint(waitpid(rivals[i], &status, 0), ==, rivals[i]);
        g_assert_cmpint(status, ==, 0);
    }
    g_assert_true(run_was_cached(5, false));
}

int main(int argc, char **argv) {
    if (argc == 2 && g_str_equal(argv[1], "rival"))
        return run_rival();
    executable = argv[0];
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/entries/keys", test_keys);
    g_test_add_func("/entries/damage", test_damage);
    g_test_add_func("/entries/trim", test_trim);
    g_test_add_func("/programs/keys", test_program_keys);
    g_test_add_func("/programs/damaged", test_damaged_program);
    g_test_add_func("/programs/unusable-folder", test_unusable_folder);
    g_test_add_func("/programs/rival-processes", test_rival_processes);
    return run_device_tests();
}
