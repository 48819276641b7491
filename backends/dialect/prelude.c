#include "backends/device.h"

#include "cuda_prelude.cuh.h"
#include "opencl_prelude.cl.h"

const char *fb_dialect_prelude(FbDialect dialect) {
    return dialect == FB_DIALECT_CUDA ? cuda_prelude_cuh : opencl_prelude_cl;
}
