/* What the harness asks about devices: which there are, and the conditions that a timing comes with. */
#ifndef FB_SURVEY_H
#define FB_SURVEY_H

#include "backends/device.h"

/* ---- Listing ---- */

typedef struct {
    FbDeviceInfo info; /* If `unavailable` is set only `id` is, and it names a backend: "opencl", "cuda". */
    char *unavailable; /* Why the backend has no device, and the cure where there is one. */
} FbListedDevice;

/* An FbListedDevice for each device, and one for each backend that has none. Free it with g_array_unref,
 * which frees the strings too. It opens no device. */
GArray *fb_device_list(void);

/* ---- Conditions ---- */

/* What times this device's profiles: "opencl-events", "cupti" or "cuda-events". A device can fall back to
 * events when a profile begins, so ask after profiling. */
const char *fb_device_timer(const FbDevice *device);

/* Evicts a GPU's L2 cache and waits, so that a sample does not find the last one's data there. It does
 * nothing on a CPU, or if `working_set_bytes` would not fit in that cache anyway. */
bool fb_device_flush_cache(FbDevice *device, uint64_t working_set_bytes, FbError **error);

/* ---- The streaming rate ----
 * A triad with non-temporal stores on a CPU and a device-to-device copy on a GPU, over arrays far larger
 * than the cache. The meter holds those arrays until it is freed. */

typedef struct FbBandwidthMeter FbBandwidthMeter;

/* Allocates, compiles and warms up. */
FbBandwidthMeter *fb_bandwidth_meter_new(FbDevice *device, FbError **error);
/* Times one pass by the wall clock, and gives the bytes read plus written in GB/s. */
bool fb_bandwidth_meter_sample(FbBandwidthMeter *meter, double *gbs, FbError **error);
void fb_bandwidth_meter_free(FbBandwidthMeter *meter);

#endif
