/* The device's arithmetic peak, from a hand-written kernel of f32 multiply-adds. */
#ifndef HARNESS_PEAK_H
#define HARNESS_PEAK_H

#include "backends/device.h"

typedef struct PeakMeter PeakMeter;

/* Compiles and warms up. */
PeakMeter *peak_meter_new(FbDevice *device, FbError **error);
/* Times one pass by the wall clock. A multiply-add counts as two operations. */
bool peak_meter_sample(PeakMeter *meter, double *gflops, FbError **error);
void peak_meter_free(PeakMeter *meter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PeakMeter, peak_meter_free)

#endif
