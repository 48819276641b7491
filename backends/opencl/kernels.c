/* Building OpenCL programs and launching their kernels. */
#include "backends/build_log.h"
#include "backends/opencl/opencl.h"

/* ---- Programs ---- */

char *fb_opencl_build_options(const FbDevice *device, bool fast_math) {
    const FbOpenclDevice *state = device->state;
    /* Not -cl-fast-relaxed-math, which assumes that nothing is NaN or infinite. */
    const char *math = fast_math                   ? " -cl-mad-enable -DFB_FAST_MATH"
                       : state->has_exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt"
                                                   : "";
    const char *language = device->info.has_shuffles ? fb_opencl_shuffle_language(state->id) : NULL;
    return g_strconcat("-cl-std=", language ? language : "CL1.2", " -w", math, NULL);
}

static char *read_log(cl_program program, cl_device_id id) {
    size_t size = 0;
    if (clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return g_strdup("");
    char *log = g_malloc0(size + 1);
    if (clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL) != CL_SUCCESS)
        log[0] = '\0';
    return log;
}

/* This is also when PoCL makes its machine code. */
static bool read_binary(cl_program program, FbBuild *build, FbError **error) {
    size_t size = 0;
    cl_int status = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    if (!fb_opencl_check(status, "make a program's binary", error))
        return false;
    unsigned char *binary = g_malloc0(size);
    status = clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    build->binary = g_bytes_new_take(binary, size);
    return fb_opencl_check(status, "read a program's binary", error);
}

static bool keep_program(FbBuild *build, cl_program program, bool built) {
    if (built)
        build->state = program;
    else
        clReleaseProgram(program);
    return built;
}

bool fb_opencl_compile(FbBuild *build, const char *source, FbError **error) {
    const FbOpenclDevice *device = build->device->state;
    if (device->is_pocl && !fb_pocl_check_folder(error))
        return false;
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    if (!fb_opencl_check(status, "create a program", error))
        return false;
    /* OpenCL has no switch for a driver's own cache, and a hit there would spoil a cold compile's time. */
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *options = g_strconcat(build->options, " -DFB_BUILD=", unique, NULL);
    if (device->is_pocl)
        fb_pocl_before_compile(build->device->info.driver, source);
    FbSignalHandlers handlers = fb_signal_handlers();
    status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    fb_take_back_signals(&handlers);
    build->log = read_log(program, device->id);
    bool built = status == CL_BUILD_PROGRAM_FAILURE ? fb_fail_build(error, build->log)
                                                    : fb_opencl_check(status, "build a program", error) &&
                                                          read_binary(program, build, error);
    if (device->is_pocl)
        fb_pocl_after_compile(build->device->info.driver);
    return keep_program(build, program, built);
}

bool fb_opencl_load(FbBuild *build, FbError **error) {
    const FbOpenclDevice *device = build->device->state;
    if (device->is_pocl && !fb_pocl_check_folder(error))
        return false;
    size_t size = 0;
    const unsigned char *binary = g_bytes_get_data(build->binary, &size);
    cl_int status = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithBinary(device->context, 1, &device->id, &size, &binary, NULL, &status);
    if (!fb_opencl_check(status, "load a binary", error))
        return false;
    status = clBuildProgram(program, 1, &device->id, build->options, NULL, NULL);
    return keep_program(build, program, fb_opencl_check(status, "build a binary", error));
}

void fb_opencl_unload(FbBuild *build) {
    clReleaseProgram(build->state);
}

bool fb_opencl_kernel_names(const FbBuild *build, GPtrArray *names, FbError **error) {
    size_t size = 0;
    cl_int status = clGetProgramInfo(build->state, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    g_autofree char *list = g_malloc0(size + 1);
    if (status == CL_SUCCESS && size)
        status = clGetProgramInfo(build->state, CL_PROGRAM_KERNEL_NAMES, size, list, NULL);
    g_auto(GStrv) parts = g_strsplit(list, ";", -1);
    for (char **name = parts; *name; name++)
        g_ptr_array_add(names, g_strdup(*name));
    return fb_opencl_check(status, "list a program's kernels", error);
}

/* ---- Kernels ---- */

static bool query(cl_kernel handle, cl_device_id id, cl_kernel_work_group_info what, size_t size, void *value,
                  FbError **error) {
    return fb_opencl_check(clGetKernelWorkGroupInfo(handle, id, what, size, value, NULL), "describe a kernel",
                           error);
}

static bool describe_kernel(FbKernel *kernel, cl_kernel handle, FbError **error) {
    cl_device_id id = ((const FbOpenclDevice *)kernel->build->device->state)->id;
    cl_uint parameters = 0;
    cl_ulong local_bytes = 0;
    size_t required[3] = {0};
    size_t largest = 0;
    cl_int status = clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof parameters, &parameters, NULL);
    if (!fb_opencl_check(status, "describe a kernel", error) ||
        !query(handle, id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, error) ||
        !query(handle, id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, error) ||
        !query(handle, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest, &largest, error))
        return false;
    kernel->parameter_count = (int)parameters;
    kernel->resources.local_bytes = (int)MIN(local_bytes, INT_MAX);
    kernel->required_group_size = required[0] * required[1] * required[2];
    /* Some drivers report a cautious limit even for a kernel that they compiled for larger groups. */
    if (!kernel->required_group_size)
        kernel->max_group_size = largest;
    return true;
}

bool fb_opencl_kernel_new(FbKernel *kernel, FbError **error) {
    cl_int status = CL_SUCCESS;
    cl_kernel handle = clCreateKernel(kernel->build->state, kernel->name, &status);
    if (status == CL_INVALID_KERNEL_NAME)
        return fb_fail(error, FB_ERROR_USAGE, "the program has no kernel named %s", kernel->name);
    if (!fb_opencl_check(status, "create a kernel", error))
        return false;
    if (!describe_kernel(kernel, handle, error)) {
        clReleaseKernel(handle);
        return false;
    }
    kernel->state = handle;
    return true;
}

void fb_opencl_kernel_free(FbKernel *kernel) {
    (void)fb_opencl_send_list(kernel->build->device, NULL); /* It may be that list's runner. */
    clReleaseKernel(kernel->state);
}

static cl_int set_argument(cl_kernel handle, cl_uint index, const FbArgument *argument) {
    if (argument->buffer) {
        cl_mem memory = fb_opencl_memory(argument->buffer);
        return clSetKernelArg(handle, index, sizeof(cl_mem), &memory);
    }
    uint64_t value = 0;
    fb_number_store(argument->type, argument->number, &value);
    return clSetKernelArg(handle, index, fb_scalar_size(argument->type), &value);
}

bool fb_opencl_launch(FbKernel *kernel, const FbArgument *arguments, size_t count, const FbRange *range,
                      void **stopwatch, FbError **error) {
    if (!fb_opencl_send_list(kernel->build->device, error))
        return false;
    for (cl_uint i = 0; i < count; i++) {
        cl_int status = set_argument(kernel->state, i, &arguments[i]);
        if (status != CL_SUCCESS) {
            g_autofree char *action = g_strdup_printf("pass argument %u to kernel %s", i, kernel->name);
            return fb_opencl_check(status, action, error);
        }
    }
    FbOpenclQueue *queue = fb_opencl_queue(kernel->build->device);
    cl_event event = NULL;
    cl_event *slot = fb_opencl_event_slot(queue, &event);
    cl_int status = clEnqueueNDRangeKernel(queue->handle, kernel->state, (cl_uint)range->rank, NULL,
                                           range->global, range->local, 0, NULL, stopwatch ? &event : slot);
    if (status != CL_SUCCESS) {
        g_autofree char *action = g_strdup_printf("launch kernel %s", kernel->name);
        return fb_opencl_check(status, action, error);
    }
    if (!stopwatch)
        return fb_opencl_queued(queue, FB_EVENT_KERNEL, event, error);
    *stopwatch = event;
    if (slot)
        clRetainEvent(event);
    /* The caller may not wait for a long time, and a driver need not start before then. */
    return fb_opencl_queued(queue, FB_EVENT_KERNEL, slot ? event : NULL, error) &&
           fb_opencl_check(clFlush(queue->handle), "start the queued commands", error);
}
