/* A plug-in that calls back into the program that loads it. */
#include <fusebench.h>

#include <stdio.h>

static void count_kernels(FbProposal *proposal, void *data) {
    (void)data;
    FbIndices kernels = fb_proposal_kernels(proposal);
    char note[64];
    snprintf(note, sizeof note, "the plug-in saw %d kernels", kernels.count);
    fb_proposal_note(proposal, note);
    fb_indices_free(&kernels);
}

const FbStrategy *fb_strategy_plugin(void) {
    static const FbStrategy strategy = {.version = FB_STRATEGY_VERSION,
                                        .name = "counter",
                                        .summary = "Fuses nothing.",
                                        .propose = count_kernels};
    return &strategy;
}
