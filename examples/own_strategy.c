/* A fusion strategy, registered by the program that uses it: merge two kernels if the cost model sees a gain.
 */
#include <fusebench.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char text[] = "input x: f32[1000] = |i| f32(i)\n"
                           "output y = sqrt(2.0 * x + 1.0)\n";

static FbError *error;

static void check(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static void merge_neighbours(FbProposal *proposal, void *data) {
    (void)data;
    FbIndices kernels = fb_proposal_kernels(proposal);
    for (int i = 1; i < kernels.count; i++) {
        const int *pair = &kernels.at[i - 1];
        double apart_ms = fb_group_info(proposal, pair[0]).ms + fb_group_info(proposal, pair[1]).ms;
        FbOutcome together = fb_ask_merge(proposal, pair, 2);
        if (!together.refusal && together.ms < apart_ms)
            kernels.at[i] = fb_merge_groups(proposal, pair, 2);
    }
    fb_indices_free(&kernels);
}

int main(void) {
    FbStrategy strategy = {.version = FB_STRATEGY_VERSION,
                           .name = "neighbours",
                           .summary = "Merges kernels that follow each other.",
                           .propose = merge_neighbours};
    check(fb_strategy_register(&strategy, &error));

    FbDevice *device = fb_device_open(NULL, &error);
    FbWorkload *workload = device ? fb_workload_load_string("chain.fuse", text, strlen(text), &error) : NULL;
    FbInstance *instance = workload ? fb_instance_new(workload, device, &error) : NULL;
    FbExecutable *executable =
        instance ? fb_executable_new(instance, &(FbOptions){.fusion = "neighbours"}, &error) : NULL;
    FbRunStats stats;
    check(executable && fb_executable_run(executable, &stats, &error));
    printf("3 operations, launches %d\n", (int)stats.launches);

    fb_executable_free(executable);
    fb_instance_free(instance);
    fb_workload_free(workload);
    fb_device_close(device);
}
