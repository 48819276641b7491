/* What the files of the OpenCL backend share. */
#ifndef FB_OPENCL_H
#define FB_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <signal.h>

#include "backends/backend.h"

/* Each checkpoint waits for the one before, so the queue holds about twice this many launches and never runs
 * dry. */
enum { FB_OPENCL_CHECKPOINT_INTERVAL = 128 };

/* An in-order queue that never runs far ahead of the device, and that times its commands on request. */
typedef struct {
    cl_command_queue handle;
    unsigned since_checkpoint; /* Launches and transfers since the last command that will be waited for. */
    cl_event checkpoint;
    unsigned pending_at_checkpoint;
    GArray *pending; /* While profiling: the commands whose times are not yet read... */
    GArray *timed;   /* ...and an FbEvent for each of the others. */
    cl_ulong origin_ns;
} FbOpenclQueue;

/* What a profile keeps of a launch list. */
typedef struct {
    FbEventKind kinds[FB_OPENCL_CHECKPOINT_INTERVAL];
    uint64_t ticks[FB_OPENCL_CHECKPOINT_INTERVAL +
                   1]; /* The runner's clock, at the start and after each launch. */
} FbOpenclListTimes;

/* The launches that are held back. */
typedef struct {
    GArray *words; /* NULL if there are none. */
    const FbKernel *runner;
    unsigned launches;
    size_t groups, widest; /* The work-groups of all launches, and of the one with most. */
    double predicted_ms;
    FbOpenclListTimes *times; /* Only while profiling. */
} FbOpenclList;

typedef struct {
    cl_device_id id;
    cl_context context;
    FbOpenclQueue queue;
    FbOpenclList list;
    bool is_pocl, has_exact_division;
    unsigned staggered_buffers; /* How many there have been. */
} FbOpenclDevice;

typedef struct {
    cl_mem handle;
    void *address;         /* Of the host memory that it lies in, if any. */
    void *block, *mapping; /* That memory if it is ours: a small buffer's, or a large one's. */
    size_t mapped_bytes;
} FbOpenclBuffer;

/* status.c */
/* True for CL_SUCCESS. `action` completes "OpenCL could not ...". */
bool fb_opencl_check(cl_int status, const char *action, FbError **error);

/* platform.c */
bool fb_opencl_list(GArray *infos, FbError **error);
bool fb_opencl_open(FbDevice *device, unsigned index, FbError **error);
void fb_opencl_close(FbDevice *device);

/* subgroups.c */
/* The value of -cl-std under which a GPU has shuffles among 32 work-items, or NULL if it has none. Compilers
 * built on Clang do not declare them for OpenCL C 1.2. */
const char *fb_opencl_shuffle_language(cl_device_id id);

/* pocl.c */
/* These go around the process's first listing of devices, which is when PoCL reads its settings. */
void fb_pocl_before_start(void);
void fb_pocl_after_start(void);
void fb_pocl_remove_scratch_folder(void);
/* The same, for a process that ends while another thread may be compiling. */
void fb_pocl_remove_scratch_folder_after_exit(void);
/* These go around each compilation for a PoCL device. `driver` starts with PoCL's version. */
void fb_pocl_before_compile(const char *driver, const char *source);
void fb_pocl_after_compile(const char *driver);
/* Fails if PoCL could not keep a build's files. */
bool fb_pocl_check_folder(FbError **error);

/* pocl_cores.c */
/* Ties PoCL's threads to the process's cores, one each, if they are as many. Only the first call counts. */
void fb_pocl_spread_threads(const FbOpenclDevice *device, int threads);

/* signals.c */
typedef struct {
    struct sigaction of[NSIG];
} FbSignalHandlers;
/* These go around any call in which a driver may start its compiler. */
FbSignalHandlers fb_signal_handlers(void);
void fb_take_back_signals(const FbSignalHandlers *before);

/* queue.c */
/* The event argument for the next command: `event`, or NULL if the queue has no use for one. */
cl_event *fb_opencl_event_slot(const FbOpenclQueue *queue, cl_event *event);
/* Follows each command that was queued, and takes over its event, which may be NULL. */
bool fb_opencl_queued(FbOpenclQueue *queue, FbEventKind kind, cl_event event, FbError **error);
/* The same for a launch list, which always has an event. It takes over `times` too. */
bool fb_opencl_queued_list(FbOpenclQueue *queue, cl_event event, unsigned launches, FbOpenclListTimes *times,
                           FbError **error);
bool fb_opencl_finish(FbDevice *device, FbError **error);
bool fb_opencl_stopwatch_read(FbDevice *device, void *stopwatch, double *ms, FbError **error);
void fb_opencl_stopwatch_free(FbDevice *device, void *stopwatch);
bool fb_opencl_profile_begin(FbDevice *device, FbError **error);
bool fb_opencl_profile_end(FbDevice *device, GArray *events, FbError **error);

static inline FbOpenclQueue *fb_opencl_queue(const FbDevice *device) {
    return &((FbOpenclDevice *)device->state)->queue;
}

/* launch_list.c */
bool fb_opencl_runs_lists(const FbDevice *device);
bool fb_opencl_list_launch(FbKernel *runner, const FbListedLaunch *launch, FbError **error);
/* Queues the launches that are held back. It goes before any other command. */
bool fb_opencl_send_list(FbDevice *device, FbError **error);

/* memory.c */
void *fb_opencl_host_new(FbDevice *device, size_t bytes, FbError **error);
void fb_opencl_host_free(FbDevice *device, void *memory);
bool fb_opencl_buffer_new(FbBuffer *buffer, FbError **error);
void fb_opencl_buffer_free(FbBuffer *buffer);
bool fb_opencl_write(FbBuffer *buffer, size_t offset, size_t bytes, const void *data, FbError **error);
bool fb_opencl_read(FbBuffer *buffer, size_t offset, size_t bytes, void *data, FbError **error);
bool fb_opencl_zero(FbBuffer *buffer, size_t bytes, FbError **error);
bool fb_opencl_copy(FbBuffer *to, FbBuffer *from, size_t bytes, FbError **error);

static inline cl_mem fb_opencl_memory(const FbBuffer *buffer) {
    return ((const FbOpenclBuffer *)buffer->state)->handle;
}

/* kernels.c */
char *fb_opencl_build_options(const FbDevice *device, bool fast_math);
bool fb_opencl_compile(FbBuild *build, const char *source, FbError **error);
bool fb_opencl_load(FbBuild *build, FbError **error);
void fb_opencl_unload(FbBuild *build);
bool fb_opencl_kernel_names(const FbBuild *build, GPtrArray *names, FbError **error);
bool fb_opencl_kernel_new(FbKernel *kernel, FbError **error);
void fb_opencl_kernel_free(FbKernel *kernel);
bool fb_opencl_launch(FbKernel *kernel, const FbArgument *arguments, size_t count, const FbRange *range,
                      void **stopwatch, FbError **error);

#endif
