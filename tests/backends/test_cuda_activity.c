/* CUPTI's records, built by hand from the toolkit's structs and read through the real library. */
#include "backends/cuda/activity.h"
#include "tests/backends/fixture.h"

#if CUDA_VERSION >= 13010
typedef CUpti_ActivityKernel11 KernelRecord;
#elif CUDA_VERSION >= 13000
typedef CUpti_ActivityKernel10 KernelRecord;
#else
typedef CUpti_ActivityKernel9 KernelRecord;
#endif
#if CUDA_VERSION >= 12080
typedef CUpti_ActivityMemcpy6 CopyRecord;
#else
typedef CUpti_ActivityMemcpy5 CopyRecord;
#endif

/* Nanoseconds since 1970, as CUPTI counts. */
static const uint64_t epoch = UINT64_C(1800000000000000001);

typedef struct {
    GByteArray *buffer;
    GArray *queued, *events;
    size_t dropped;
} Trace;

static void set_up(Trace *trace, const void *unused) {
    (void)unused;
    *trace = (Trace){g_byte_array_new(), g_array_new(false, false, sizeof(FbEventKind)),
                     g_array_new(false, false, sizeof(FbEvent)), 0};
}

static void tear_down(Trace *trace, const void *unused) {
    (void)unused;
    g_byte_array_unref(trace->buffer);
    g_array_unref(trace->queued);
    g_array_unref(trace->events);
}

#define ADD_RECORD(trace, Type, ...)                                                                         \
    g_byte_array_append((trace)->buffer, (guint8 *)&(Type){__VA_ARGS__}, sizeof(Type))

static void add_kernel(Trace *trace, uint32_t call, uint64_t start, uint64_t end) {
    ADD_RECORD(trace, KernelRecord, .kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, .correlationId = call,
               .start = start, .end = end);
}

static void add_copy(Trace *trace, uint8_t direction, uint32_t call, uint64_t start, uint64_t end) {
    ADD_RECORD(trace, CopyRecord, .kind = CUPTI_ACTIVITY_KIND_MEMCPY, .copyKind = direction,
               .correlationId = call, .start = start, .end = end);
}

static void queue(Trace *trace, FbEventKind kind) {
    g_array_append_val(trace->queued, kind);
}

static bool read_trace(Trace *trace, FbError **error) {
    g_autoptr(GArray) activities = g_array_new(false, false, sizeof(FbActivity));
    return fb_activity_read(fb_cupti(NULL), trace->buffer->data, trace->buffer->len, activities, error) &&
           fb_activity_match(activities, trace->dropped, trace->queued, trace->events, error);
}

static void assert_events(const Trace *trace, const FbEvent *wanted, unsigned count) {
    g_assert_cmpuint(trace->events->len, ==, count);
    for (unsigned i = 0; i < count; i++) {
        const FbEvent *event = &g_array_index(trace->events, FbEvent, i);
        g_assert_cmpint(event->kind, ==, wanted[i].kind);
        g_assert_cmpfloat(event->start_ms, ==, wanted[i].start_ms);
        g_assert_cmpfloat(event->end_ms, ==, wanted[i].end_ms);
    }
}

static void test_every_kind_in_any_order(Trace *trace, const void *unused) {
    (void)unused;
    add_kernel(trace, 14, epoch + 3000, epoch + 3001);
    add_copy(trace, CUPTI_ACTIVITY_MEMCPY_KIND_DTOH, 19, epoch + 6000, epoch + 7000);
    ADD_RECORD(trace, CUpti_ActivityAPI, .kind = CUPTI_ACTIVITY_KIND_DRIVER, .correlationId = 12);
    ADD_RECORD(trace, CUpti_ActivityMemset4, .kind = CUPTI_ACTIVITY_KIND_MEMSET, .correlationId = 12,
               .start = epoch + 1000, .end = epoch + 2000);
    add_copy(trace, CUPTI_ACTIVITY_MEMCPY_KIND_DTOD, 17, epoch + 4000, epoch + 5000);
    add_copy(trace, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, 10, epoch, epoch + 500);
    const FbEvent wanted[] = {{FB_EVENT_UPLOAD, 0, 0.0005},
                              {FB_EVENT_FILL, 0.001, 0.002},
                              {FB_EVENT_KERNEL, 0.003, 0.003001},
                              {FB_EVENT_COPY, 0.004, 0.005},
                              {FB_EVENT_DOWNLOAD, 0.006, 0.007}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        queue(trace, wanted[i].kind);
    ASSERT_OK(read_trace, trace);
    assert_events(trace, wanted, G_N_ELEMENTS(wanted));
}

static void test_the_drivers_own_copies(Trace *trace, const void *unused) {
    (void)unused;
    add_copy(trace, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, 1, epoch, epoch + 1000);
    add_copy(trace, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, 1, epoch + 2000, epoch + 3000);
    add_copy(trace, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, 2, epoch + 4000, epoch + 5000);
    add_kernel(trace, 2, epoch + 6000, epoch + 7000);
    queue(trace, FB_EVENT_UPLOAD);
    queue(trace, FB_EVENT_KERNEL);
    ASSERT_OK(read_trace, trace);
    assert_events(trace, (FbEvent[]){{FB_EVENT_UPLOAD, 0, 0.003}, {FB_EVENT_KERNEL, 0.006, 0.007}}, 2);
}

static void test_dropped(Trace *trace, const void *unused) {
    (void)unused;
    ASSERT_OK(read_trace, trace);
    assert_events(trace, NULL, 0);
    trace->dropped = 3;
    ASSERT_FAILS(FB_ERROR_DEVICE, "dropped 3 records", read_trace, trace);
}

static void test_untrue_times(Trace *trace, const void *unused) {
    (void)unused;
    queue(trace, FB_EVENT_KERNEL);
    add_kernel(trace, 1, 0, 0);
    ASSERT_FAILS(FB_ERROR_DEVICE, "without a time", read_trace, trace);
    g_byte_array_set_size(trace->buffer, 0);
    add_kernel(trace, 1, epoch + 1, epoch);
    ASSERT_FAILS(FB_ERROR_DEVICE, "ends before it starts", read_trace, trace);
}

static void test_wrong_counts(Trace *trace, const void *unused) {
    (void)unused;
    add_kernel(trace, 1, epoch, epoch + 1);
    ASSERT_FAILS(FB_ERROR_DEVICE, "1 kernels for 0 launches", read_trace, trace);
    queue(trace, FB_EVENT_KERNEL);
    queue(trace, FB_EVENT_COPY);
    ASSERT_FAILS(FB_ERROR_DEVICE, "no record of command 2 of 2", read_trace, trace);
    queue(trace, FB_EVENT_KERNEL);
    ADD_RECORD(trace, KernelRecord, .kind = CUPTI_ACTIVITY_KIND_INVALID);
    ASSERT_FAILS(FB_ERROR_DEVICE, "1 kernels for 2 launches", read_trace, trace);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(FbError) error = NULL;
    if (!fb_cupti(&error))
        return skip_all("CUPTI", error);
    g_test_add("/activity/every-kind-in-any-order", Trace, NULL, set_up, test_every_kind_in_any_order,
               tear_down);
    g_test_add("/activity/the-drivers-own-copies", Trace, NULL, set_up, test_the_drivers_own_copies,
               tear_down);
    g_test_add("/activity/dropped", Trace, NULL, set_up, test_dropped, tear_down);
    g_test_add("/activity/untrue-times", Trace, NULL, set_up, test_untrue_times, tear_down);
    g_test_add("/activity/wrong-counts", Trace, NULL, set_up, test_wrong_counts, tear_down);
    return g_test_run();
}
