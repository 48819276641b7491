/* Hands the Python package's calls on to the harness. */
#include "python/bridge.h"

#include "backends/opencl/opencl.h"
#include "fusion/strategies/registry.h"
#include "harness/common/catalog.h"
#include "harness/common/files.h"
#include "harness/measure/configuration.h"
#include "harness/measure/outputs.h"
#include "harness/results/claim.h"
#include "harness/results/results.h"

const char *fb_python_version(void) {
    return FB_VERSION;
}

void fb_python_locate(const char *program) {
    shipped_beside(program);
}

char *fb_python_find_workload(const char *name, FbError **error) {
    return catalog_find_one(name, error);
}

char *fb_python_workload_name(const char *path) {
    return catalog_name(path);
}

bool fb_python_set_options(FbOptions *options, const char *fusion, const char *reorder, const char *reuse,
                           const char *schedule, FbError **error) {
    return configuration_set_toggles(options, fusion, reorder, reuse, error) &&
           (!schedule || configuration_set_schedule(options, schedule, error));
}

const char *fb_python_fusion_file(const char *fusion) {
    return configuration_file(&(FbOptions){.fusion = fusion});
}

bool fb_python_register(const FbStrategy *strategy, const char *declarations, FbError **error) {
    FbStrategy declared = *strategy;
    g_autofree FbStrategyParameter *parameters =
        fb_declare_parameters(&declared, declarations, strategy->name, error);
    return parameters && fb_strategy_replace(&declared, error);
}

bool fb_python_check(FbWorkload *workload, FbInstance *instance, FbExecutable *executable,
                     const FbOptions *options, char **mismatch, FbError **error) {
    Subject subject = {.workload = workload, .instance = instance};
    g_autoptr(GArray) outputs =
        fb_executable_run(executable, NULL, error) ? outputs_read(&subject, executable, error) : NULL;
    g_autoptr(Standard) standard = outputs ? standard_for(&subject, options, error) : NULL;
    return standard && standard_check(standard, outputs, options, mismatch, error);
}

bool fb_python_write_file(const char *path, const void *data, size_t size, FbError **error) {
    return file_write(path, data, size, error);
}

bool fb_python_check_results(const char *path, FbError **error) {
    g_autoptr(json_t) results = results_read(path, READ_TIMES, error);
    return results != NULL;
}

bool fb_python_save_results(const char *path, const void *data, size_t size, bool force, FbError **error) {
    g_autoptr(Claim) claim = claim_new(path, error);
    if (claim && claim_found_contents(claim) && !force)
        return fb_fail(error, FB_ERROR_FILE, "%s exists already; choose another name, or give force=True",
                       path);
    return claim && file_write_by_name(path, data, size, error);
}

void fb_python_unlock_results(const char *path) {
    Claim *claim = claim_new(path, NULL);
    g_clear_pointer(&claim, claim_free);
}

void fb_python_remove_scratch(void) {
    fb_pocl_remove_scratch_folder();
}

void fb_python_remove_scratch_after_exit(void) {
    fb_pocl_remove_scratch_folder_after_exit();
}
