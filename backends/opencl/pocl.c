/* PoCL's settings. It takes them only from the environment, where the user's own choices win. */
#include "backends/opencl/opencl.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    (void)remove(path);
    return 0;
}

static void remove_scratch_folder(void) {
    (void)nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void fb_pocl_before_start(void) {
    /* A binary holds each kernel in a form for any launch shape. By default PoCL ignores that form and
     * compiles another at the first launch of each shape, which doubles the cold time. */
    g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", false);

    /* PoCL's own cache repeats ours, but it grows without bound, keeps a damaged file for ever and stops all
     * builds if it is read-only. So it lasts only as long as the process. It stays on because without it,
     * freeing a program deletes the files of every other that was loaded from the same binary. */
    if (g_getenv("POCL_CACHE_DIR") || g_getenv("POCL_KERNEL_CACHE"))
        return;
    scratch_folder = g_dir_make_tmp("fusebench-pocl-XXXXXX", NULL);
    if (!scratch_folder)
        return;
    (void)atexit(remove_scratch_folder);
    g_setenv("POCL_CACHE_DIR", scratch_folder, true);
}

void fb_pocl_after_start(void) {
    /* So that a child process makes a folder of its own. */
    if (scratch_folder)
        g_unsetenv("POCL_CACHE_DIR");
}
