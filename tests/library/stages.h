/* Short ways to set up a stage of ints. */
#ifndef FB_TEST_STAGES_H
#define FB_TEST_STAGES_H

#include "tests/backends/fixture.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbStage, fb_stage_free)

static inline FbStage *new_stage(const char *body, int64_t range) {
    FbStage *stage = fb_stage_new(device, "test", body, NULL);
    ASSERT_OK(fb_stage_configure, stage, &(FbStageConfig){.rank = 1, .range = {range}});
    return stage;
}

static inline void bind_ints(FbStage *stage, const int *from, int *to, size_t count) {
    ASSERT_OK(fb_stage_output, stage, "to", FB_I32, to, count);
    ASSERT_OK(fb_stage_input, stage, "from", FB_I32, from, count);
}

static inline FbStage *new_increment(const int *from, int *to, size_t count) {
    FbStage *stage = new_stage("to[d0] = from[d0] + 1;", (int64_t)count);
    bind_ints(stage, from, to, count);
    return stage;
}

static inline void assert_copied(const FbStage *stage, size_t uploaded, size_t downloaded) {
    g_assert_cmpuint(fb_stage_stats(stage).uploaded_bytes, ==, uploaded);
    g_assert_cmpuint(fb_stage_stats(stage).downloaded_bytes, ==, downloaded);
}

#endif
