/* Stands in for libFuzzer's main: gives a target each file below the folders that are named. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

static int replay(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (folder) {
        int count = 0;
        for (const char *name; (name = g_dir_read_name(folder));) {
            g_autofree char *below = g_build_filename(path, name, NULL);
            count += replay(below);
        }
        return count;
    }
    fprintf(stderr, "%s\n", path);
    g_autofree char *contents = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    /* Without the final zero byte, so that a sanitizer sees a read past the end. */
    g_autofree uint8_t *exact = size ? g_memdup2(contents, size) : g_malloc(1);
    LLVMFuzzerTestOneInput(exact, size);
    return 1;
}

int main(int argc, char **argv) {
    g_assert_cmpint(argc, >, 1);
    for (int i = 1; i < argc; i++)
        g_assert_cmpint(replay(argv[i]), >, 0);
    return 0;
}
