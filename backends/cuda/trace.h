/* Tracing with CUPTI. A process has one trace at a time, and none while another profiler holds CUPTI. */
#ifndef FB_CUDA_TRACE_H
#define FB_CUDA_TRACE_H

#include "backends/error.h"

bool fb_trace_start(FbError **error);
/* Call it once the GPU is idle. It stops even if it fails; `queued` and `events` are fb_activity_match's. */
bool fb_trace_stop(const GArray *queued, GArray *events, FbError **error);

#endif
