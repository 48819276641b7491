/* Takes the backend's place in a build without the CUDA toolkit's headers. */
#include "backends/backend.h"
#include "backends/cuda/offline.h"

static bool fail_absent(FbError **error) {
    return fb_fail(
        error, FB_ERROR_NO_DEVICE,
        "this fusebench was built without CUDA: install the CUDA toolkit (12 or 13), and configure "
        "with -Dcuda=enabled -Dtoolkit_dir=FOLDER");
}

static bool list_nothing(GArray *infos, FbError **error) {
    (void)infos;
    return fail_absent(error);
}

const FbBackend fb_cuda_backend = {.name = "cuda", .list = list_nothing};

GArray *fb_nvrtc_survey(const char *source, int architecture, bool fast_math, FbError **error) {
    (void)source, (void)architecture, (void)fast_math;
    fail_absent(error);
    return NULL;
}
