/* What the Python package needs of the harness, besides the public library. The functions carry the library's
 * prefix so that they are exported with it. */
#ifndef PYTHON_BRIDGE_H
#define PYTHON_BRIDGE_H

#include "fusebench.h"

const char *fb_python_version(void);
/* Where the `fusebench` program is, beside which the suite lies. */
void fb_python_locate(const char *program);
/* The path that a file's or a suite workload's name stands for. */
char *fb_python_find_workload(const char *name, FbError **error);
/* What results call the workload in that file. */
char *fb_python_workload_name(const char *path);
/* Takes the toggles by the names that the command line has for them. `schedule` may be NULL. */
bool fb_python_set_options(FbOptions *options, const char *fusion, const char *reorder, const char *reuse,
                           const char *schedule, FbError **error);
/* The plan file, script or plug-in that the text names, or NULL. It lasts for good. */
const char *fb_python_fusion_file(const char *fusion);
/* With the parameters that `declarations` has, as for a script. It replaces its own earlier namesake. */
bool fb_python_register(const FbStrategy *strategy, const char *declarations, FbError **error);
/* Runs the executable and judges its outputs as `fusebench run --check` does. */
bool fb_python_check(FbWorkload *workload, FbInstance *instance, FbExecutable *executable,
                     const FbOptions *options, char **mismatch, FbError **error);

/* Atomically. */
bool fb_python_write_file(const char *path, const void *data, size_t size, FbError **error);
/* Fails unless the commands can read the file. */
bool fb_python_check_results(const char *path, FbError **error);
/* Under the file's lock. It replaces a file only with `force`. */
bool fb_python_save_results(const char *path, const void *data, size_t size, bool force, FbError **error);
/* Removes the lock file that a killed sweep has left. */
void fb_python_unlock_results(const char *path);

/* For a process that will end without running its exit handlers, as Python does after Ctrl-C. */
void fb_python_remove_scratch(void);
/* The same, while the driver may still be working there. */
void fb_python_remove_scratch_after_exit(void);

#endif
