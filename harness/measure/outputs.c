#include "harness/measure/outputs.h"

#include "harness/data/array_file.h"
#include "harness/measure/configuration.h"

GArray *outputs_read(const Subject *subject, FbExecutable *executable, FbError **error) {
    g_autoptr(GArray) outputs = array_list_new();
    for (size_t i = 0; fb_instance_output(subject->instance, i); i++) {
        FbArray output;
        if (!fb_executable_read_output(executable, i, &output, error))
            return NULL;
        g_array_append_val(outputs, output);
    }
    return g_steal_pointer(&outputs);
}

GArray *outputs_of_all_off(const Subject *subject, const FbOptions *like, FbError **error) {
    FbOptions options = configuration_all_off(like);
    g_autoptr(FbExecutable) executable = fb_executable_new(subject->instance, &options, error);
    if (!executable || !fb_executable_run(executable, NULL, error))
        return NULL;
    return outputs_read(subject, executable, error);
}

GArray *outputs_of_reference(const Subject *subject, FbError **error) {
    g_autoptr(FbInstance) instance = fb_instance_new(subject->workload, NULL, error);
    if (!instance)
        return NULL;
    Subject interpreted = {.workload = subject->workload, .instance = instance};
    return outputs_of_all_off(&interpreted, &(FbOptions){0}, error);
}

static char *first_mismatch(const Subject *subject, const GArray *got, const GArray *want, bool demand_bits,
                            const char *standard) {
    for (guint i = 0; i < want->len; i++) {
        const FbOutputInfo *output = fb_instance_output(subject->instance, i);
        double tolerance = demand_bits && output->exact ? 0 : output->tolerance;
        g_autofree char *mismatch =
            fb_array_mismatch(&g_array_index(got, FbArray, i), &g_array_index(want, FbArray, i), tolerance);
        if (mismatch)
            return g_strdup_printf("output %s differs from %s: %s", output->name, standard, mismatch);
    }
    return NULL;
}

char *outputs_differ_from_reference(const Subject *subject, const GArray *got, const GArray *want) {
    return first_mismatch(subject, got, want, false, "the reference interpreter");
}

char *outputs_differ_from_all_off(const Subject *subject, const FbOptions *options, const GArray *got,
                                  const GArray *want) {
    /* Contraction crosses fused operations, so fast math gives up the promise of equal bits. */
    char *mismatch = first_mismatch(subject, got, want, !options->fast_math, ALL_OFF_LABEL);
    if (!mismatch || !options->fast_math)
        return mismatch;
    char *advice =
        g_strconcat(mismatch, "; --fast-math changes rounding, which `within` can allow for", NULL);
    g_free(mismatch);
    return advice;
}
