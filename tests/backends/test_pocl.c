/* PoCL's folder for its builds, and its threads' cores. Each test is a new process, since both are set once.
 */
#define _GNU_SOURCE
#include "tests/backends/fixture.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <glob.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

#define KERNEL "__kernel void warns(__global char *v) { v[0] = 1000; v[1] == 1; }"

/* Each test's POCL_CACHE_DIR. */
static const char *parent(void) {
    return g_getenv("POCL_CACHE_DIR");
}

static size_t count_matches(const char *pattern) {
    g_autofree char *path = g_build_filename(parent(), pattern, NULL);
    glob_t found = {0};
    size_t count = glob(path, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void open_and_compile(int times) {
    device = fb_device_open("opencl", NULL);
    g_assert_nonnull(device);
    for (int i = 0; i < times; i++) {
        empty_cache();
        fb_program_free(compile(KERNEL, false));
    }
    fb_device_close(device);
}

static void test_unusable_folder(void) {
    g_setenv("POCL_CACHE_DIR", "/dev/null/cache", true);
    g_setenv("XDG_CACHE_HOME", "/dev/null/cache", true);
    open_and_compile(1);
    g_assert_cmpstr(parent(), ==, "/dev/null/cache");
}

/* PoCL keeps a program.bc for each program that it has really compiled. */
static void test_a_cold_compile_is_no_hit(void) {
    open_and_compile(2);
    g_assert_cmpuint(count_matches("fusebench-pocl-*/*/*/program.bc"), ==, 2);
}

static char *make_old_folder(const char *name) {
    char *path = g_build_filename(parent(), name, NULL);
    g_assert_cmpint(g_mkdir(path, 0700) | utime(path, &(struct utimbuf){0}), ==, 0);
    return path;
}

static void test_abandoned_folders_go(void) {
    g_autofree char *in_use = make_old_folder("fusebench-pocl-in-use");
    g_autofree char *abandoned = make_old_folder("fusebench-pocl-abandoned");
    int lock = open(in_use, O_RDONLY);
    g_assert_cmpint(flock(lock, LOCK_EX), ==, 0);
    open_and_compile(0);
    g_assert_false(g_file_test(abandoned, G_FILE_TEST_EXISTS));
    g_assert_cmpint(g_rmdir(in_use), ==, 0);
    close(lock);
}

static int count_cores(pid_t thread, cpu_set_t *cores) {
    g_assert_cmpint(sched_getaffinity(thread, sizeof *cores, cores), ==, 0);
    return CPU_COUNT(cores);
}

/* Those to which some thread of this process is tied. */
static int count_taken_cores(void) {
    cpu_set_t taken, own;
    CPU_ZERO(&taken);
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *name; (name = g_dir_read_name(threads));)
        if (count_cores((pid_t)strtol(name, NULL, 10), &own) == 1)
            CPU_OR(&taken, &taken, &own);
    return CPU_COUNT(&taken);
}

/* Gives their number. */
static int open_with_threads_for_all_cores(int extra_threads) {
    cpu_set_t cores;
    int count = count_cores(0, &cores);
    g_autofree char *threads = g_strdup_printf("%d", count + extra_threads);
    g_setenv("POCL_MAX_PTHREAD_COUNT", threads, true);
    open_and_compile(0);
    g_assert_cmpint(count_cores(0, &cores), ==, count);
    return count;
}

static void test_each_thread_gets_a_core(void) {
    int cores = open_with_threads_for_all_cores(0);
    g_assert_cmpint(count_taken_cores(), ==, cores);
}

static void test_surplus_threads_stay_free(void) {
    int cores = open_with_threads_for_all_cores(1);
    g_assert_cmpint(count_taken_cores(), ==, cores == 1);
}

static void test_users_affinity_holds(void) {
    g_setenv("POCL_AFFINITY", "0", true);
    int cores = open_with_threads_for_all_cores(0);
    g_assert_cmpint(count_taken_cores(), ==, cores == 1);
}

typedef struct {
    const char *name;
    void (*run)(void);
} Test;

/* The process must print nothing, and leave nothing behind. */
static void run_in_new_process(const void *test) {
    if (g_test_subprocess()) {
        ((const Test *)test)->run();
        return;
    }
    g_autofree char *folder = g_dir_make_tmp("fusebench-test-XXXXXX", NULL);
    g_setenv("POCL_CACHE_DIR", folder, true);
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_passed();
    g_test_trap_assert_stderr("");
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv) {
    static const Test tests[] = {{"/pocl/unusable-folder", test_unusable_folder},
                                 {"/pocl/cold-compile", test_a_cold_compile_is_no_hit},
                                 {"/pocl/abandoned-folders-go", test_abandoned_folders_go},
                                 {"/pocl/each-thread-gets-a-core", test_each_thread_gets_a_core},
                                 {"/pocl/surplus-threads-stay-free", test_surplus_threads_stay_free},
                                 {"/pocl/users-affinity-holds", test_users_affinity_holds}};
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add_data_func(tests[i].name, &tests[i], run_in_new_process);
    return run_tests();
}
