#include "harness/measure/streaming.h"

#include "backends/survey.h"
#include "harness/measure/statistics.h"

enum { PASSES = 3, PAUSE_US = G_USEC_PER_SEC / 2 };

struct Streaming {
    FbDevice *device;
    FbBandwidthMeter *meter;
    GArray *rates;
    gint64 due_at;
};

Streaming *streaming_new(FbDevice *device) {
    Streaming *streaming = g_new0(Streaming, 1);
    streaming->device = device;
    streaming->rates = g_array_new(FALSE, FALSE, sizeof(double));
    return streaming;
}

void streaming_free(Streaming *streaming) {
    g_clear_pointer(&streaming->meter, fb_bandwidth_meter_free);
    g_array_unref(streaming->rates);
    g_free(streaming);
}

bool streaming_sample(Streaming *streaming, FbError **error) {
    if (!streaming->device || g_get_monotonic_time() < streaming->due_at)
        return true;
    if (!streaming->meter)
        streaming->meter = fb_bandwidth_meter_new(streaming->device, error);
    if (!streaming->meter)
        return false;
    for (int pass = 0; pass < PASSES; pass++) {
        double rate;
        if (!fb_bandwidth_meter_sample(streaming->meter, &rate, error))
            return false;
        g_array_append_val(streaming->rates, rate);
    }
    streaming->due_at = g_get_monotonic_time() + PAUSE_US;
    return true;
}

double streaming_rate(const Streaming *streaming) {
    return median((const double *)streaming->rates->data, streaming->rates->len);
}
