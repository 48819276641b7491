#include "backends/cuda/libraries.h"

#include <dlfcn.h>
#include <string.h>

enum { OLDEST_MAJOR = 12, NEWEST_MAJOR = 13 };

static FbCudaDriver driver;
static FbNvrtc nvrtc;
static FbCupti cupti;

/* ---- Errors ---- */

static char *describe_result(CUresult result) {
    /* The toolkit's stub fails these calls too. */
    const char *name = NULL;
    const char *text = NULL;
    if (driver.cuGetErrorName(result, &name) != CUDA_SUCCESS ||
        driver.cuGetErrorString(result, &text) != CUDA_SUCCESS)
        return g_strdup_printf("error %d", (int)result);
    return g_strdup_printf("%s (%s)", text, name);
}

bool fb_cuda_check(CUresult result, const char *action, FbError **error) {
    if (result == CUDA_SUCCESS)
        return true;
    g_autofree char *reason = describe_result(result);
    return fb_fail(error, result == CUDA_ERROR_OUT_OF_MEMORY ? FB_ERROR_MEMORY : FB_ERROR_DEVICE,
                   "CUDA could not %s: %s", action, reason);
}

bool fb_nvrtc_check(nvrtcResult result, const char *action, FbError **error) {
    return result == NVRTC_SUCCESS ||
           fb_fail(error, result == NVRTC_ERROR_OUT_OF_MEMORY ? FB_ERROR_MEMORY : FB_ERROR_DEVICE,
                   "NVRTC could not %s: %s", action, nvrtc.nvrtcGetErrorString(result));
}

bool fb_cupti_check(CUptiResult result, const char *action, FbError **error) {
    if (result == CUPTI_SUCCESS)
        return true;
    const char *name = NULL;
    if (cupti.cuptiGetResultString(result, &name) != CUPTI_SUCCESS)
        name = "an unknown error";
    return fb_fail(error, FB_ERROR_DEVICE, "CUPTI could not %s: %s", action, name);
}

/* ---- Finding libraries and symbols ---- */

static bool find_symbol(void *library, const char *title, const char *name, void *function, FbError **error) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address ||
           fb_fail(error, FB_ERROR_NO_DEVICE, "%s lacks %s: fusebench needs CUDA 12 or 13", title, name);
}

/* G_STRINGIFY expands the name first. Left as written, it would find a symbol with an older ABI. */
#define FIND(title, table, name)                                                                             \
    find_symbol(library, title, G_STRINGIFY(name), (void *)&(table).name, error) &&
#define FIND_IN_DRIVER(name) FIND("the NVIDIA driver", driver, name)
#define FIND_IN_NVRTC(name) FIND("NVRTC", nvrtc, name)
#define FIND_IN_CUPTI(name) FIND("CUPTI", cupti, name)

static void *open_in_toolkit(const char *soname) {
    const char *roots[] = {g_getenv("CUDA_HOME"), g_getenv("CUDA_PATH"), FB_TOOLKIT_DIR, "/usr/local/cuda"};
    const char *folders[] = {"lib64", "lib", "extras/CUPTI/lib64"};
    void *library = dlopen(soname, RTLD_NOW);
    for (size_t r = 0; r < G_N_ELEMENTS(roots); r++) {
        for (size_t f = 0; !library && roots[r] && *roots[r] && f < G_N_ELEMENTS(folders); f++) {
            g_autofree char *path = g_build_filename(roots[r], folders[f], soname, NULL);
            library = dlopen(path, RTLD_NOW);
        }
    }
    return library;
}

/* The newest that the driver can serve. */
static void *open_toolkit_library(const char *stem, FbError **error) {
    int newest = fb_cuda_driver(NULL) ? MIN(driver.major, NEWEST_MAJOR) : NEWEST_MAJOR;
    for (int major = newest; major >= OLDEST_MAJOR; major--) {
        g_autofree char *soname = g_strdup_printf("%s.so.%d", stem, major);
        void *library = open_in_toolkit(soname);
        if (library)
            return library;
    }
    fb_fail(
        error, FB_ERROR_NO_DEVICE,
        "%s.so.%d was not found: install the CUDA %d toolkit, or point CUDA_HOME or LD_LIBRARY_PATH at it",
        stem, newest, newest);
    return NULL;
}

/* ---- The three libraries ---- */

static bool start_driver(FbError **error) {
    CUresult result = driver.cuInit(0);
    int version = 0;
    if (result == CUDA_SUCCESS)
        result = driver.cuDriverGetVersion(&version);
    if (result == CUDA_ERROR_STUB_LIBRARY)
        return fb_fail(
            error, FB_ERROR_NO_DEVICE,
            "libcuda.so.1 is the toolkit's stub, not a driver: take its folder off LD_LIBRARY_PATH");
    if (result != CUDA_SUCCESS) {
        g_autofree char *reason = describe_result(result);
        return fb_fail(error, FB_ERROR_NO_DEVICE, "the NVIDIA driver did not start: %s", reason);
    }
    driver.major = version / 1000;
    driver.minor = version % 1000 / 10;
    return driver.major >= OLDEST_MAJOR ||
           fb_fail(error, FB_ERROR_NO_DEVICE,
                   "the NVIDIA driver supports only CUDA %d.%d: update it for CUDA %d", driver.major,
                   driver.minor, OLDEST_MAJOR);
}

static bool load_driver(FbError **error) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    g_autofree char *reason = library ? NULL : g_strdup(dlerror());
    /* Container platforms mount the driver here, not always on the loader's path. */
    if (!library)
        library = dlopen("/usr/local/nvidia/lib64/libcuda.so.1", RTLD_NOW);
    if (!library)
        return fb_fail(error, FB_ERROR_NO_DEVICE, "no NVIDIA driver is installed (%s)", reason);
    return FB_DRIVER_CALLS(FIND_IN_DRIVER) find_symbol(library, "the NVIDIA driver", "cuEventElapsedTime",
                                                       (void *)&driver.elapsed_time, error) &&
           start_driver(error);
}

/* NVRTC asks for this library by its bare name, which fails if the toolkit is off the loader's path. */
static void preload_builtins(void *library) {
    Dl_info place;
    if (!dladdr(dlsym(library, "nvrtcVersion"), &place))
        return;
    g_autofree char *folder = g_path_get_dirname(place.dli_fname);
    g_autofree char *path =
        g_strdup_printf("%s/libnvrtc-builtins.so.%d.%d", folder, nvrtc.major, nvrtc.minor);
    (void)dlopen(path, RTLD_NOW); /* If it is nowhere else either, the first compile says so. */
}

static bool load_nvrtc(FbError **error) {
    void *library = open_toolkit_library("libnvrtc", error);
    bool ok = library &&
              FB_NVRTC_CALLS(FIND_IN_NVRTC)
                  fb_nvrtc_check(nvrtc.nvrtcVersion(&nvrtc.major, &nvrtc.minor), "give its version", error);
    if (ok)
        preload_builtins(library);
    return ok;
}

static bool load_cupti(FbError **error) {
    void *library = open_toolkit_library("libcupti", error);
    return library && FB_CUPTI_CALLS(FIND_IN_CUPTI) true;
}

typedef struct {
    bool (*load)(FbError **error);
    GOnce once;
    FbError *failure;
} Loader;

static void *run_loader(void *data) {
    Loader *loader = data;
    loader->load(&loader->failure);
    return NULL;
}

static bool load_once(Loader *loader, FbError **error) {
    (void)g_once(&loader->once, run_loader, loader);
    return !loader->failure || fb_fail(error, FB_ERROR_NO_DEVICE, "%s", loader->failure->message);
}

const FbCudaDriver *fb_cuda_driver(FbError **error) {
    static Loader loader = {load_driver, G_ONCE_INIT, NULL};
    return load_once(&loader, error) ? &driver : NULL;
}

const FbNvrtc *fb_nvrtc(FbError **error) {
    static Loader loader = {load_nvrtc, G_ONCE_INIT, NULL};
    return load_once(&loader, error) ? &nvrtc : NULL;
}

const FbCupti *fb_cupti(FbError **error) {
    static Loader loader = {load_cupti, G_ONCE_INIT, NULL};
    return load_once(&loader, error) ? &cupti : NULL;
}
