/* OpenCL buffers, and the commands that move their bytes. */
#include "backends/opencl/opencl.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    WIDEST_VECTOR = 128,
    PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    /* Arrays that start alike fight over the same cache sets when a kernel streams them together. These
     * starts differ both within a page, for L1, and in their page, for L2. Within a page they keep 512 bytes
     * apart, since a load waits for a recent store to the same place in any page. */
    STAGGER_STEP = 4096 + 5 * 512,
    STAGGER_COUNT = 32,
};

static void *allocate(size_t alignment, size_t bytes, FbError **error) {
    void *memory = aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
    if (!memory)
        fb_fail(error, FB_ERROR_MEMORY, "cannot allocate %zu bytes: %s", bytes, g_strerror(errno));
    return memory;
}

/* Whole pages, which is what some drivers ask of memory that they are to use in place. */
void *fb_opencl_host_new(FbDevice *device, size_t bytes, FbError **error) {
    (void)device;
    return allocate(PAGE, bytes, error);
}

void fb_opencl_host_free(FbDevice *device, void *memory) {
    (void)device;
    free(memory);
}

static size_t next_stagger(FbOpenclDevice *device) {
    return (size_t)(device->staggered_buffers++ % STAGGER_COUNT) * STAGGER_STEP;
}

/* The allocator starts all its large blocks alike within a page. */
static void *allocate_block(FbOpenclDevice *device, FbOpenclBuffer *buffer, size_t bytes, FbError **error) {
    size_t stagger = bytes > PAGE ? next_stagger(device) % PAGE : 0;
    buffer->block = allocate(bytes > PAGE ? PAGE : WIDEST_VECTOR, stagger + bytes, error);
    return buffer->block ? (char *)buffer->block + stagger : NULL;
}

/* Memory on huge pages, which a CPU first touches several times faster than what PoCL allocates. */
static void *map_memory(FbOpenclDevice *device, FbOpenclBuffer *buffer, size_t bytes, FbError **error) {
    size_t stagger = next_stagger(device);
    size_t mapped_bytes = HUGE_PAGE + stagger + bytes;
    char *mapping = mmap(NULL, mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) {
        fb_fail(error, FB_ERROR_MEMORY, "cannot allocate %zu bytes: %s", bytes, g_strerror(errno));
        return NULL;
    }
    (void)madvise(mapping, mapped_bytes, MADV_HUGEPAGE); /* Only a hint. */
    buffer->mapping = mapping;
    buffer->mapped_bytes = mapped_bytes;
    return mapping + (HUGE_PAGE - (uintptr_t)mapping % HUGE_PAGE) % HUGE_PAGE + stagger;
}

static void free_state(FbOpenclBuffer *state) {
    if (state->handle)
        clReleaseMemObject(state->handle);
    if (state->mapping)
        munmap(state->mapping, state->mapped_bytes);
    free(state->block);
    g_free(state);
}

bool fb_opencl_buffer_new(FbBuffer *buffer, FbError **error) {
    FbOpenclDevice *device = buffer->device->state;
    FbOpenclBuffer *state = g_new0(FbOpenclBuffer, 1);
    state->address = buffer->host;
    bool is_large = !buffer->device->info.is_gpu && buffer->bytes >= HUGE_PAGE;
    /* A launch list names each buffer by its address. */
    if (!buffer->host && (is_large || fb_opencl_runs_lists(buffer->device))) {
        if (is_large)
            state->address = buffer->host = map_memory(device, state, buffer->bytes, error);
        else
            state->address = allocate_block(device, state, buffer->bytes, error);
        if (!state->address) {
            free_state(state);
            return false;
        }
    }
    cl_int status = CL_SUCCESS;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (state->address ? CL_MEM_USE_HOST_PTR : 0);
    state->handle = clCreateBuffer(device->context, flags, buffer->bytes, state->address, &status);
    if (!fb_opencl_check(status, "allocate a buffer", error)) {
        free_state(state);
        return false;
    }
    buffer->state = state;
    return true;
}

void fb_opencl_buffer_free(FbBuffer *buffer) {
    free_state(buffer->state);
}

bool fb_opencl_write(FbBuffer *buffer, size_t offset, size_t bytes, const void *data, FbError **error) {
    if (!fb_opencl_send_list(buffer->device, error))
        return false;
    FbOpenclQueue *queue = fb_opencl_queue(buffer->device);
    cl_event event = NULL;
    cl_int status = clEnqueueWriteBuffer(queue->handle, fb_opencl_memory(buffer), CL_TRUE, offset, bytes,
                                         data, 0, NULL, fb_opencl_event_slot(queue, &event));
    return fb_opencl_check(status, "write a buffer", error) &&
           fb_opencl_queued(queue, FB_EVENT_UPLOAD, event, error) && fb_opencl_finish(buffer->device, error);
}

bool fb_opencl_read(FbBuffer *buffer, size_t offset, size_t bytes, void *data, FbError **error) {
    if (!fb_opencl_send_list(buffer->device, error))
        return false;
    FbOpenclQueue *queue = fb_opencl_queue(buffer->device);
    cl_event event = NULL;
    cl_int status = clEnqueueReadBuffer(queue->handle, fb_opencl_memory(buffer), CL_TRUE, offset, bytes, data,
                                        0, NULL, fb_opencl_event_slot(queue, &event));
    return fb_opencl_check(status, "read a buffer", error) &&
           fb_opencl_queued(queue, FB_EVENT_DOWNLOAD, event, error);
}

bool fb_opencl_zero(FbBuffer *buffer, size_t bytes, FbError **error) {
    static const cl_uchar zero = 0;
    if (!fb_opencl_send_list(buffer->device, error))
        return false;
    FbOpenclQueue *queue = fb_opencl_queue(buffer->device);
    cl_event event = NULL;
    cl_int status = clEnqueueFillBuffer(queue->handle, fb_opencl_memory(buffer), &zero, sizeof zero, 0, bytes,
                                        0, NULL, fb_opencl_event_slot(queue, &event));
    return fb_opencl_check(status, "zero a buffer", error) &&
           fb_opencl_queued(queue, FB_EVENT_FILL, event, error);
}

bool fb_opencl_copy(FbBuffer *to, FbBuffer *from, size_t bytes, FbError **error) {
    if (!fb_opencl_send_list(to->device, error))
        return false;
    FbOpenclQueue *queue = fb_opencl_queue(to->device);
    cl_event event = NULL;
    cl_int status = clEnqueueCopyBuffer(queue->handle, fb_opencl_memory(from), fb_opencl_memory(to), 0, 0,
                                        bytes, 0, NULL, fb_opencl_event_slot(queue, &event));
    return fb_opencl_check(status, "copy a buffer", error) &&
           fb_opencl_queued(queue, FB_EVENT_COPY, event, error);
}
