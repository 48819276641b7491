/* Stages as the runtime uses them: their parameters come from a declaration, and their arguments are already
 * on the device. fb_stage_free frees them. */
#ifndef FB_STAGE_H
#define FB_STAGE_H

#include "backends/stage_source.h"

/* Copies `source`. */
FbStage *fb_stage_compile(FbDevice *device, const FbStageSource *source, const char *kernel_name,
                          bool fast_math, FbError **error);
FbKernel *fb_stage_kernel(const FbStage *stage);
bool fb_stage_was_cached(const FbStage *stage);
/* As fb_stage_launch. */
bool fb_stage_queue(FbStage *stage, const FbArgument *arguments, const int64_t *range, const int64_t *local,
                    FbError **error);

#endif
