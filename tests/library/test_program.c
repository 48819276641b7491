/* Programs: their states, their sources and their binaries. */
#include "tests/backends/fixture.h"

#include <glib/gstdio.h>
#include <string.h>

static const char two_kernels[] = "__kernel void put(__global int *v) { v[0] = VALUE; }\n"
                                  "__kernel void also(__global int *v) { v[0] = -1; }\n";
static char *executable;

static FbDevice *open_again(void) {
    const char *id = g_getenv("FUSEBENCH_TEST_DEVICE");
    FbDevice *opened = fb_device_open(id ? id : "opencl", NULL);
    g_assert_nonnull(opened);
    return opened;
}

static FbProgram *loaded(const char *source) {
    FbProgram *program = fb_program_new();
    ASSERT_OK(fb_program_load_source, program, 1, &source, NULL);
    return program;
}

static FbProgram *built(void) {
    FbProgram *program = loaded(two_kernels);
    ASSERT_OK(fb_program_build, program, 1, &device, &(FbBuildOptions){.flags = "-DVALUE=7"});
    return program;
}

static int value_from(FbKernel *kernel, FbDevice *on) {
    FbArgument out = {.buffer = fb_buffer_new(on, sizeof(int), NULL)};
    int value = 0;
    ASSERT_OK(fb_kernel_launch, kernel, &out, 1, &(FbRange){1, {1}, {1}});
    ASSERT_OK(fb_buffer_read, out.buffer, 0, sizeof value, &value);
    fb_buffer_free(out.buffer);
    return value;
}

static int value_put(FbProgram *program, FbDevice *on) {
    FbKernel *kernel = fb_kernel_new(program, on, "put", NULL);
    g_assert_nonnull(kernel);
    int value = value_from(kernel, on);
    fb_kernel_free(kernel);
    return value;
}

static void assert_unbuilt(FbProgram *program, const char *state) {
    FbBinary binary;
    ASSERT_FAILS(FB_ERROR_USAGE, state, fb_kernel_new, program, device, "put");
    ASSERT_FAILS(FB_ERROR_USAGE, state, fb_kernels_new, program, device);
    ASSERT_FAILS(FB_ERROR_USAGE, state, fb_program_binary, program, device, &binary);
    g_assert_false(fb_program_was_cached(program));
}

static void note_state(FbProgram *program, void *states) {
    g_string_append_c(states, "ELBF"[fb_program_state(program)]);
}

static void test_states(void) {
    const char *source = two_kernels;
    g_autoptr(GString) reported = g_string_new(NULL);
    FbBuildOptions options = {.on_done = note_state, .data = reported};
    FbProgram *program = fb_program_new();
    g_assert_cmpint(fb_program_kind(program), ==, FB_PROGRAM_NO_KIND);
    assert_unbuilt(program, "'empty'");
    ASSERT_FAILS(FB_ERROR_USAGE, "'empty'", fb_program_build, program, 1, &device, &options);
    ASSERT_FAILS(FB_ERROR_USAGE, "'empty'", fb_program_source_text, program);

    ASSERT_OK(fb_program_load_source, program, 1, &source, NULL);
    g_assert_cmpint(fb_program_kind(program), ==, FB_PROGRAM_SOURCE);
    assert_unbuilt(program, "'loaded'");
    ASSERT_FAILS(FB_ERROR_USAGE, "'loaded'", fb_program_log, program, device);
    ASSERT_FAILS(FB_ERROR_USAGE, "'loaded'", fb_program_load_source, program, 1, &source, NULL);
    ASSERT_FAILS(FB_ERROR_USAGE, "is empty", fb_program_build, program, 0, NULL, &options);
    ASSERT_FAILS(FB_ERROR_USAGE, "twice", fb_program_build, program, 2, (FbDevice *[]){device, device}, NULL);

    ASSERT_FAILS(FB_ERROR_BUILD, "source:1:", fb_program_build, program, 1, &device, &options);
    assert_unbuilt(program, "'failed'");
    g_assert_nonnull(strstr(fb_program_log(program, device, NULL), "VALUE"));

    options.flags = "-DVALUE=7";
    ASSERT_OK(fb_program_build, program, 1, &device, &options);
    FbKernel *kernel = new_kernel(program, "put");
    ASSERT_FAILS(FB_ERROR_USAGE, "'built'", fb_program_build, program, 1, &device, &options);
    ASSERT_FAILS(FB_ERROR_USAGE, "'built'", fb_program_load_binaries, program, 1, &device, NULL, NULL);
    g_assert_cmpstr(reported->str, ==, "FB");
    fb_program_free(program);
    g_assert_cmpint(value_from(kernel, device), ==, 7);
    fb_kernel_free(kernel);
}

static void test_strings(void) {
    g_autoptr(FbProgram) program = fb_program_new();
    const char *strings[] = {"one, ignored", " two", " three", NULL};
    ASSERT_FAILS(FB_ERROR_USAGE, "string 3 is NULL", fb_program_load_source, program, 4, strings, NULL);
    ASSERT_FAILS(FB_ERROR_USAGE, "NUL at byte 1", fb_program_load_source, program, 1,
                 (const char *[]){"a\0b"}, (size_t[]){3});
    ASSERT_OK(fb_program_load_source, program, 3, strings, (size_t[]){3, 0, sizeof " three"});
    g_assert_cmpstr(fb_program_source_text(program, NULL), ==, "one two three");
}

static void test_devices_and_flags(void) {
    FbDevice *devices[] = {device, open_again()};
    FbProgram *program = built();
    ASSERT_FAILS(FB_ERROR_USAGE, "not built for", fb_program_log, program, devices[1]);
    ASSERT_FAILS(FB_ERROR_BUILD, "", fb_program_build, program, 2, devices,
                 &(FbBuildOptions){.flags = "--nonesuch"});
    ASSERT_OK(fb_program_build, program, 2, devices,
              &(FbBuildOptions){.flags = " -DBASE=4 \t -DVALUE=BASE*2 "});
    for (size_t i = 0; i < 2; i++) {
        g_assert_true(fb_program_device(program, i) == devices[i]);
        g_assert_true(
            g_str_has_suffix(fb_program_options(program, devices[i], NULL), " -DBASE=4 -DVALUE=BASE*2"));
        g_assert_cmpint(value_put(program, devices[i]), ==, 8);
    }
    g_assert_null(fb_program_device(program, 2));
    fb_program_free(program);
    fb_device_close(devices[1]);
}

static void test_all_kernels(void) {
    g_autoptr(FbProgram) program = built();
    FbKernel **kernels = fb_kernels_new(program, device, NULL);
    g_assert_cmpstr(fb_kernel_name(kernels[0]), ==, "also");
    g_assert_cmpint(value_from(kernels[1], device), ==, 7);
    g_assert_null(kernels[2]);
    fb_kernels_free(kernels);
    ASSERT_FAILS(FB_ERROR_USAGE, "no kernel named absent", fb_kernel_new, program, device, "absent");
}

static void test_included_file(void) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("fusebench-XXXXXX.h", &path, NULL), NULL);
    g_autofree char *source = g_strdup_printf("#include \"%s\"\n%s", path, two_kernels);
    g_autoptr(FbProgram) program = loaded(source);
    for (int value = 1; value <= 2; value++) {
        g_autofree char *header = g_strdup_printf("#define VALUE %d\n", value);
        g_assert_true(g_file_set_contents(path, header, -1, NULL));
        ASSERT_OK(fb_program_build, program, 1, &device, NULL);
        g_assert_cmpint(value_put(program, device), ==, value);
    }
    g_unlink(path);
}

/* ---- Binaries ---- */

static FbBinaryStatus status_of(const void *data, size_t size) {
    g_autoptr(FbProgram) program = fb_program_new();
    g_autoptr(FbError) error = NULL;
    FbBinaryStatus status = FB_BINARY_OK;
    bool ok = fb_program_load_binaries(program, 1, &device, &(FbBinary){data, size}, &status, &error);
    g_assert_true(ok == (status == FB_BINARY_OK) && ok == !error);
    g_assert_cmpint(fb_program_state(program), ==, ok ? FB_PROGRAM_LOADED : FB_PROGRAM_EMPTY);
    return status;
}

static void test_damage(void) {
    g_autoptr(FbProgram) program = built();
    FbBinary binary;
    ASSERT_OK(fb_program_binary, program, device, &binary);
    g_autofree char *bytes = g_memdup2(binary.data, binary.size);
    for (size_t i = 0; i < binary.size; i += i < 300 ? 1 : 997) {
        FbBinaryStatus want = i < strlen("fusebench binary 1\n") ? FB_BINARY_FOREIGN : FB_BINARY_DAMAGED;
        g_autofree char *start = g_memdup2(bytes, i);
        g_assert_cmpint(status_of(start, i), ==, want);
        bytes[i] ^= 1;
        g_assert_cmpint(status_of(bytes, binary.size), ==, want);
        bytes[i] ^= 1;
    }
    g_assert_cmpint(status_of(bytes, binary.size), ==, FB_BINARY_OK);
}

/* What the second process of the next test does. */
static int run_saved(const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    device = open_again();
    FbProgram *program = fb_program_new();
    ASSERT_OK(fb_program_load_binaries, program, 1, &device, &(FbBinary){bytes, size}, NULL);
    g_assert_cmpint(fb_program_kind(program), ==, FB_PROGRAM_BINARY);
    ASSERT_FAILS(FB_ERROR_USAGE, "'binary'", fb_program_source_text, program);
    ASSERT_FAILS(FB_ERROR_USAGE, "no flags", fb_program_build, program, 0, NULL,
                 &(FbBuildOptions){.flags = "-DX"});
    ASSERT_OK(fb_program_build, program, 0, NULL, NULL);
    FbBinary again;
    ASSERT_OK(fb_program_binary, program, device, &again);
    g_assert_cmpmem(again.data, again.size, bytes, size);
    g_assert_true(g_str_has_suffix(fb_program_options(program, device, NULL), "-DVALUE=7"));
    g_assert_cmpint(value_put(program, device), ==, 7);
    fb_program_free(program);
    fb_device_close(device);
    return 0;
}

static void test_next_process(void) {
    g_autoptr(FbProgram) program = built();
    FbBinary binary;
    ASSERT_OK(fb_program_binary, program, device, &binary);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, binary.data, (gssize)binary.size, NULL));
    empty_cache();
    int status = -1;
    g_assert_true(g_spawn_sync(NULL, (char *[]){executable, "saved", path, NULL}, NULL, 0, NULL, NULL, NULL,
                               NULL, &status, NULL));
    g_unlink(path);
    g_assert_cmpint(status, ==, 0);
    /* Compiling would have left an entry. */
    g_autoptr(GDir) cache = g_dir_open(g_getenv("FUSEBENCH_CACHE_DIR"), 0, NULL);
    g_assert_null(g_dir_read_name(cache));
}

int main(int argc, char **argv) {
    if (argc == 3 && g_str_equal(argv[1], "saved"))
        return run_saved(argv[2]);
    executable = argv[0];
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/states", test_states);
    g_test_add_func("/source/strings", test_strings);
    g_test_add_func("/source/devices-and-flags", test_devices_and_flags);
    g_test_add_func("/source/all-kernels", test_all_kernels);
    g_test_add_func("/source/included-file", test_included_file);
    g_test_add_func("/binary/damage", test_damage);
    g_test_add_func("/binary/next-process", test_next_process);
    return run_device_tests();
}
