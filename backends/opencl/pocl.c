/* PoCL's settings. It takes them only from the environment. */
#include "backends/cache.h"
#include "backends/opencl/opencl.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#define SCRATCH_PREFIX "fusebench-pocl-"
#define FOLDER_VARIABLE "POCL_CACHE_DIR"
#define METHOD_VARIABLE "POCL_WORK_GROUP_METHOD"
#define DEFAULT_METHOD "loopvec"

enum { SECONDS_TO_TAKE_THE_LOCK = 60, LEAST_FREE_BYTES = 32 << 20 };

static char *scratch_folder, *users_folder;
static pid_t scratch_owner; /* A forked child inherits the exit handler, and must leave the folder be. */
static GMutex method_lock;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    (void)remove(path);
    return 0;
}

void fb_pocl_remove_scratch_folder(void) {
    if (scratch_folder && getpid() == scratch_owner)
        (void)nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

/* A compile cannot be stopped: it would complain of its missing files, and make the folder again. So a shell
 * waits for the end of a pipe that only this process holds. It then gives an orphaned linker a moment. */
void fb_pocl_remove_scratch_folder_after_exit(void) {
    char *command[] = {"/bin/sh", "-c", "read -r _; sleep 0.3; rm -rf \"$0\"", scratch_folder, NULL};
    int held_until_exit;
    if (scratch_folder && getpid() == scratch_owner)
        (void)g_spawn_async_with_pipes(NULL, command, NULL,
                                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                                       NULL, &held_until_exit, NULL, NULL, NULL);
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
static void remove_abandoned_folders(const char *parent) {
    g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(parent, name, NULL);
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

static bool is_fit(const char *folder) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && !(disk.f_flag & (ST_RDONLY | ST_NOEXEC)) &&
           (uint64_t)disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES;
}

static char *make_scratch_folder(const char *parent) {
    if (!parent || !*parent || g_mkdir_with_parents(parent, 0700) != 0)
        return NULL;
    remove_abandoned_folders(parent);
    /* Absolute, since the process may change its folder. */
    g_autofree char *pattern = g_build_filename(parent, SCRATCH_PREFIX "XXXXXX", NULL);
    g_autofree char *path = g_canonicalize_filename(pattern, NULL);
    if (!is_fit(parent) || !g_mkdtemp(path))
        return NULL;
    (void)lock_folder(path);
    scratch_owner = getpid();
    (void)atexit(fb_pocl_remove_scratch_folder);
    return g_steal_pointer(&path);
}

/* PoCL's own cache repeats ours, but it grows without bound, keeps a damaged file for ever, and aborts the
 * process if it cannot write or run a file there. So each process has a new one, in the first fit place. It
 * stays on because without it, freeing a program deletes the files of every other from the same binary. */
void fb_pocl_before_start(void) {
    /* A binary holds each kernel in a form for any launch shape. By default PoCL ignores that form and
     * compiles another at the first launch of each shape, which doubles the cold time. */
    g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", false);
    g_unsetenv("POCL_KERNEL_CACHE");
    /* PoCL 7 would compute values again after a barrier instead of keeping them, and gets some wrong so. */
    g_setenv("POCL_PREGION_VALUE_REMAT", "0", false);
    /* Changing a variable is safe for threads that read the environment, where adding one later is not. */
    g_setenv(METHOD_VARIABLE, DEFAULT_METHOD, false);

    users_folder = g_strdup(g_getenv(FOLDER_VARIABLE));
    g_autofree char *kernel_cache = fb_cache_folder();
    const char *places[] = {users_folder, g_get_tmp_dir(), kernel_cache, "/dev/shm"};
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !scratch_folder; i++)
        scratch_folder = make_scratch_folder(places[i]);
    if (scratch_folder)
        g_setenv(FOLDER_VARIABLE, scratch_folder, true);
}

/* So that a child process makes a folder of its own. */
void fb_pocl_after_start(void) {
    if (users_folder)
        g_setenv(FOLDER_VARIABLE, users_folder, true);
    else
        g_unsetenv(FOLDER_VARIABLE);
    g_clear_pointer(&users_folder, g_free);
}

/* PoCL 6, as on Debian 13, aborts on some sound kernels: "Instruction Combining did not reach a
 * fixpoint". Its other method of looping over a work-group does not, but gets some kernels with barriers
 * wrong. So there the method is chosen for each program, and PoCL reads the variable as it compiles. */
static bool needs_a_method(const char *driver) {
    return g_str_has_prefix(driver, "6.");
}

void fb_pocl_before_compile(const char *driver, const char *source) {
    if (!needs_a_method(driver))
        return;
    const char *prelude = fb_dialect_prelude(FB_DIALECT_OPENCL);
    const char *own_text = source + (g_str_has_prefix(source, prelude) ? strlen(prelude) : 0);
    g_mutex_lock(&method_lock);
    g_setenv(METHOD_VARIABLE, strcasestr(own_text, "barrier") ? DEFAULT_METHOD : "cbs", true);
}

void fb_pocl_after_compile(const char *driver) {
    if (!needs_a_method(driver))
        return;
    g_setenv(METHOD_VARIABLE, DEFAULT_METHOD, true);
    g_mutex_unlock(&method_lock);
}

bool fb_pocl_check_folder(FbError **error) {
    return (scratch_folder && is_fit(scratch_folder)) ||
           fb_fail(
               error, FB_ERROR_FILE,
               "PoCL needs a folder with %d MiB free, where it may write and run files; set " FOLDER_VARIABLE
               " to one",
               LEAST_FREE_BYTES >> 20);
}
