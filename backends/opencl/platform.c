/* Finding, describing and opening OpenCL devices. They are numbered across all platforms. */
#include "backends/opencl/opencl.h"

#include <string.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

typedef struct {
    cl_device_id ids[MAX_DEVICES];
    cl_uint count, platform_count;
} Devices;

/* A platform that fails to answer has no devices, and does not hide those of the others. */
static void *find_devices(void *result) {
    Devices *devices = result;
    cl_platform_id platforms[MAX_PLATFORMS];
    FbSignalHandlers handlers = fb_signal_handlers();
    fb_pocl_before_start();
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &devices->platform_count) != CL_SUCCESS)
        devices->platform_count = 0;
    for (cl_uint p = 0; p < MIN(devices->platform_count, MAX_PLATFORMS); p++) {
        cl_uint room = MAX_DEVICES - devices->count;
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, room, devices->ids + devices->count, &found) ==
            CL_SUCCESS)
            devices->count += MIN(found, room);
    }
    fb_pocl_after_start();
    fb_take_back_signals(&handlers);
    return devices;
}

static const Devices *all_devices(void) {
    static GOnce once = G_ONCE_INIT;
    static Devices devices;
    return g_once(&once, find_devices, &devices);
}

static bool query(cl_device_id id, cl_device_info what, size_t size, void *value, FbError **error) {
    return fb_opencl_check(clGetDeviceInfo(id, what, size, value, NULL), "describe a device", error);
}

#define QUERY(id, what, variable, error) query(id, what, sizeof(variable), &(variable), error)

static bool describe_names(cl_device_id id, FbDeviceInfo *info, FbError **error) {
    char name[1024];
    char driver[1024];
    char platform_version[1024];
    cl_platform_id platform = NULL;
    if (!QUERY(id, CL_DEVICE_NAME, name, error) || !QUERY(id, CL_DRIVER_VERSION, driver, error) ||
        !query(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, error))
        return false;
    /* PoCL names its LLVM only here, and the code depends on it. */
    cl_int status =
        clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version, platform_version, NULL);
    if (!fb_opencl_check(status, "describe a platform", error))
        return false;
    g_autofree char *versions = g_strdup_printf("%s (%s)", g_strstrip(driver), g_strstrip(platform_version));
    info->name = g_utf8_make_valid(g_strstrip(name), -1);
    info->driver = g_utf8_make_valid(versions, -1);
    return true;
}

static bool describe(cl_device_id id, FbDeviceInfo *info, FbError **error) {
    cl_device_type type = 0;
    cl_uint compute_units = 0;
    cl_uint float_width = 0;
    cl_uint double_width = 0;
    cl_ulong local_bytes = 0;
    cl_bool is_unified = CL_FALSE;
    if (!QUERY(id, CL_DEVICE_TYPE, type, error) ||
        !QUERY(id, CL_DEVICE_MAX_COMPUTE_UNITS, compute_units, error) ||
        !QUERY(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, float_width, error) ||
        !QUERY(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, double_width, error) ||
        !QUERY(id, CL_DEVICE_LOCAL_MEM_SIZE, local_bytes, error) ||
        !QUERY(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, info->max_group_size, error) ||
        !QUERY(id, CL_DEVICE_MAX_PARAMETER_SIZE, info->max_argument_bytes, error) ||
        !QUERY(id, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes, error) ||
        !QUERY(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer_bytes, error) ||
        !QUERY(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, info->cache_bytes, error))
        return false;
    info->dialect = FB_DIALECT_OPENCL;
    /* Oclgrind claims every type, and so stands in for a GPU. */
    info->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    /* A driver for OpenCL 2 or later need not answer. */
    info->shares_host_memory = QUERY(id, CL_DEVICE_HOST_UNIFIED_MEMORY, is_unified, NULL) && is_unified;
    info->has_f64 = double_width > 0;
    info->compute_units = (int)compute_units;
    info->vector_width = info->is_gpu ? 1 : (int)MAX(float_width, 1);
    /* OpenCL tells only of the last cache, but its CPU is the host's. */
    info->core_cache_bytes = info->is_gpu ? 0 : (uint64_t)MAX(sysconf(_SC_LEVEL2_CACHE_SIZE), 0);
    info->local_bytes = local_bytes;
    info->max_local_bytes = local_bytes;
    info->has_shuffles = info->is_gpu && fb_opencl_shuffle_language(id);
    return describe_names(id, info, error);
}

bool fb_opencl_list(GArray *infos, FbError **error) {
    const Devices *devices = all_devices();
    g_autoptr(FbError) unfit = NULL;
    if (!devices->count && devices->platform_count && !fb_pocl_check_folder(&unfit))
        return fb_fail(error, FB_ERROR_NO_DEVICE, "no OpenCL platform has a device: %s", unfit->message);
    if (!devices->count)
        return fb_fail(error, FB_ERROR_NO_DEVICE,
                       "%s: install PoCL to run on the CPU (Debian and Ubuntu: apt install pocl-opencl-icd), "
                       "or your GPU's OpenCL driver",
                       devices->platform_count ? "no OpenCL platform has a device"
                                               : "there is no OpenCL platform");
    for (cl_uint i = 0; i < devices->count; i++) {
        FbDeviceInfo info = {0};
        if (!describe(devices->ids[i], &info, error))
            return false;
        g_array_append_val(infos, info);
    }
    return true;
}

bool fb_opencl_open(FbDevice *device, unsigned index, FbError **error) {
    g_autofree FbOpenclDevice *state = g_new0(FbOpenclDevice, 1);
    state->id = all_devices()->ids[index];
    cl_device_fp_config float_config = 0;
    if (!QUERY(state->id, CL_DEVICE_SINGLE_FP_CONFIG, float_config, error))
        return false;
    state->is_pocl = strstr(device->info.driver, "PoCL") != NULL;
    state->has_exact_division = (float_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;

    cl_int status = CL_SUCCESS;
    state->context = clCreateContext(NULL, 1, &state->id, NULL, NULL, &status);
    if (!fb_opencl_check(status, "create a context", error))
        return false;
    state->queue.handle = clCreateCommandQueue(state->context, state->id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (!fb_opencl_check(status, "create a queue", error)) {
        clReleaseContext(state->context);
        return false;
    }
    if (state->is_pocl && !device->info.is_gpu)
        fb_pocl_spread_threads(state, device->info.compute_units);
    device->timer = "opencl-events";
    device->state = g_steal_pointer(&state);
    return true;
}

void fb_opencl_close(FbDevice *device) {
    FbOpenclDevice *state = device->state;
    (void)fb_opencl_finish(device, NULL);
    clReleaseCommandQueue(state->queue.handle);
    clReleaseContext(state->context);
    g_free(state);
}
