/* The device's streaming rate. It drifts on a shared machine, so it is sampled among the blocks. */
#ifndef HARNESS_STREAMING_H
#define HARNESS_STREAMING_H

#include "backends/error.h"

typedef struct Streaming Streaming;

/* The reference interpreter, a NULL device, has no rate. */
Streaming *streaming_new(FbDevice *device);
void streaming_free(Streaming *streaming);

/* Takes a few samples, unless the last ones are recent. */
bool streaming_sample(Streaming *streaming, FbError **error);
/* The median so far in GB/s, or NaN. */
double streaming_rate(const Streaming *streaming);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Streaming, streaming_free)

#endif
