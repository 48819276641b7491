/* The device's streaming rate and arithmetic peak. They drift on a shared machine, so they are sampled among
 * the blocks. */
#ifndef HARNESS_CEILINGS_H
#define HARNESS_CEILINGS_H

#include "backends/error.h"
#include "harness/common/json.h"

typedef struct Ceilings Ceilings;

/* The reference interpreter, a NULL device, has none. */
Ceilings *ceilings_new(FbDevice *device);
void ceilings_free(Ceilings *ceilings);

/* Takes a few samples, unless the last ones are recent. */
bool ceilings_sample(Ceilings *ceilings, FbError **error);
/* Gives a case the medians so far, or null: "bandwidth_gbs" and "peak_gflops". */
void ceilings_record(const Ceilings *ceilings, json_t *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ceilings, ceilings_free)

#endif
