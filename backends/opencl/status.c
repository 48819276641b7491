/* OpenCL's status codes as errors. */
#include "backends/opencl/opencl.h"

#define ROW(code, status)                                                                                    \
    { #code, code, status }

static const struct {
    const char *name;
    cl_int code;
    FbStatus status;
} codes[] = {
    ROW(CL_DEVICE_NOT_AVAILABLE, FB_ERROR_NO_DEVICE),
    ROW(CL_COMPILER_NOT_AVAILABLE, FB_ERROR_DEVICE),
    ROW(CL_MEM_OBJECT_ALLOCATION_FAILURE, FB_ERROR_MEMORY),
    ROW(CL_OUT_OF_RESOURCES, FB_ERROR_DEVICE),
    ROW(CL_OUT_OF_HOST_MEMORY, FB_ERROR_MEMORY),
    ROW(CL_PROFILING_INFO_NOT_AVAILABLE, FB_ERROR_DEVICE),
    ROW(CL_BUILD_PROGRAM_FAILURE, FB_ERROR_BUILD),
    ROW(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, FB_ERROR_DEVICE),
    ROW(CL_INVALID_VALUE, FB_ERROR_DEVICE),
    ROW(CL_INVALID_COMMAND_QUEUE, FB_ERROR_DEVICE),
    ROW(CL_INVALID_MEM_OBJECT, FB_ERROR_USAGE),
    ROW(CL_INVALID_BINARY, FB_ERROR_BUILD),
    ROW(CL_INVALID_BUILD_OPTIONS, FB_ERROR_BUILD),
    ROW(CL_INVALID_ARG_VALUE, FB_ERROR_USAGE),
    ROW(CL_INVALID_ARG_SIZE, FB_ERROR_USAGE),
    ROW(CL_INVALID_KERNEL_ARGS, FB_ERROR_USAGE),
    ROW(CL_INVALID_WORK_GROUP_SIZE, FB_ERROR_USAGE),
    ROW(CL_INVALID_WORK_ITEM_SIZE, FB_ERROR_USAGE),
    ROW(CL_INVALID_BUFFER_SIZE, FB_ERROR_MEMORY),
    ROW(CL_INVALID_GLOBAL_WORK_SIZE, FB_ERROR_USAGE),
};

bool fb_opencl_check(cl_int status, const char *action, FbError **error) {
    if (status == CL_SUCCESS)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        if (codes[i].code == status)
            return fb_fail(error, codes[i].status, "OpenCL could not %s: %s", action, codes[i].name);
    return fb_fail(error, FB_ERROR_DEVICE, "OpenCL could not %s: error %d", action, status);
}
