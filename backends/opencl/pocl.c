/* PoCL's settings. It takes them only from the environment, where the user's own choices win. */
#include "backends/opencl/opencl.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SCRATCH_PREFIX "fusebench-pocl-"

enum { SECONDS_TO_TAKE_THE_LOCK = 60 };

static char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    (void)remove(path);
    return 0;
}

static void remove_scratch_folder(void) {
    (void)nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* Returns a descriptor that holds the folder's lock, or -1. A process holds its own folder's until it ends.
 */
static int lock_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0) {
        close(folder);
        return -1;
    }
    return folder;
}

/* A process that was killed could not remove its own. */
static void remove_abandoned_folders(void) {
    g_autoptr(GDir) entries = g_dir_open(g_get_tmp_dir(), 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
        struct stat status;
        bool is_old = g_str_has_prefix(name, SCRATCH_PREFIX) && lstat(path, &status) == 0 &&
                      status.st_uid == geteuid() && time(NULL) - status.st_mtime > SECONDS_TO_TAKE_THE_LOCK;
        int folder = is_old ? lock_folder(path) : -1;
        if (folder >= 0) {
            (void)nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
            close(folder);
        }
    }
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
    remove_abandoned_folders();
    scratch_folder = g_dir_make_tmp(SCRATCH_PREFIX "XXXXXX", NULL);
    if (!scratch_folder)
        return;
    (void)lock_folder(scratch_folder);
    (void)atexit(remove_scratch_folder);
    g_setenv("POCL_CACHE_DIR", scratch_folder, true);
}

void fb_pocl_after_start(void) {
    /* So that a child process makes a folder of its own. */
    if (scratch_folder)
        g_unsetenv("POCL_CACHE_DIR");
}
