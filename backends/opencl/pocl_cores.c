/* Gives each of PoCL's threads a core of its own. Left alone, Linux may wake two of them on one core for the
 * whole life of a process, and kernels of a millisecond or two then take twice as long. PoCL's own setting
 * takes cores by number, whichever the process was given. */
#include "backends/opencl/opencl.h"

#include <sched.h>

/* Only a thread that runs one of these commands is known to be PoCL's, and only while all of them wait for
 * each other is it known that each has a thread of its own. */
typedef struct {
    GMutex lock;
    GCond all_present;
    int present, expected;
    gint64 deadline;
    cpu_set_t free_cores;
} Meeting;

static void take_free_core(cpu_set_t *free_cores) {
    int core = 0;
    while (!CPU_ISSET(core, free_cores))
        core++;
    CPU_CLR(core, free_cores);
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET(core, &own);
    (void)sched_setaffinity(0, sizeof own, &own);
}

static void CL_CALLBACK attend(void *arguments) {
    Meeting *meeting = *(Meeting **)arguments;
    g_mutex_lock(&meeting->lock);
    meeting->present++;
    g_cond_broadcast(&meeting->all_present);
    while (meeting->present < meeting->expected &&
           g_cond_wait_until(&meeting->all_present, &meeting->lock, meeting->deadline))
        continue;
    if (meeting->present == meeting->expected)
        take_free_core(&meeting->free_cores);
    else
        meeting->present--;
    g_mutex_unlock(&meeting->lock);
}

/* The commands of one queue would run one after another. */
static void hold(Meeting *meeting, const FbOpenclDevice *device) {
    g_autofree cl_command_queue *queues = g_new0(cl_command_queue, meeting->expected);
    int count = 0;
    while (count < meeting->expected &&
           (queues[count] = clCreateCommandQueue(device->context, device->id, 0, NULL))) {
        (void)clEnqueueNativeKernel(queues[count], attend, &meeting, sizeof(Meeting *), 0, NULL, NULL, 0,
                                    NULL, NULL);
        (void)clFlush(queues[count++]);
    }
    for (int i = 0; i < count; i++) {
        (void)clFinish(queues[i]);
        clReleaseCommandQueue(queues[i]);
    }
}

void fb_pocl_spread_threads(const FbOpenclDevice *device, int threads) {
    static gint was_asked;
    static Meeting meeting;
    /* With fewer threads than cores, other processes would choose the same ones. */
    if (g_getenv("POCL_AFFINITY") || threads < 2 ||
        !g_atomic_int_compare_and_exchange(&was_asked, false, true) ||
        sched_getaffinity(0, sizeof meeting.free_cores, &meeting.free_cores) != 0 ||
        CPU_COUNT(&meeting.free_cores) != threads)
        return;
    meeting.expected = threads;
    meeting.deadline = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    hold(&meeting, device);
}
