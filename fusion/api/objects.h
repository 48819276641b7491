/* What lies behind the public handles. */
#ifndef FB_OBJECTS_H
#define FB_OBJECTS_H

#include "fusion/pipeline/translation.h"
#include "fusion/runtime/machine.h"

typedef struct {
    bool is_lent;   /* By fb_instance_lend_input. */
    bool is_unsent; /* The device has older data. */
} FbInputLoan;

struct FbInstance {
    FbDevice *device; /* NULL for the reference interpreter. */
    FbTree *tree;
    FbFunction *lowered;
    double lower_ms;
    FbRates rates;               /* Zero until they are set, or the first executable is made. */
    bool counts_evaluations;     /* As in FbTarget. */
    FbKernelStore *kernel_store; /* If set, its executables share their kernels, and must agree in math. */

    FbPool input_pool;
    FbAllocation **inputs; /* By column; NULL until they are on the device. */
    int input_count;
    int *first_columns; /* By input, as are the loans. */
    FbInputLoan *loans;
    struct {
        FbFunction *blocks;
        FbTranslation *translation;
        FbMachine *machine;
        bool is_due;
    } maker; /* Computes the inputs that have blocks. */
    double upload_ms;
};

struct FbExecutable {
    FbInstance *instance;
    FbOptions options;
    FbTranslation *translation;
    char *fingerprint;

    FbMachine *machine;         /* NULL until it is prepared. */
    FbArray *reference_outputs; /* In its place, without a device. */
    bool has_outputs;
    GQueue held_outputs;
    int returned_outputs;            /* Since the last run. */
    double compile_ms, *download_ms; /* The latter for each output. */

    FbProfile profile;
    FbArena *profile_arena;
};

/* Whether fb_calibrate would have to measure. */
bool fb_calibration_is_due(const FbDevice *device);
/* Replaces typical rates by the device's own. */
bool fb_calibrate(FbDevice *device, FbRates *rates, FbError **error);
/* Takes the tree, and lowers it. */
FbInstance *fb_instance_of_tree(FbTree *tree, FbDevice *device, FbError **error);
/* Of arrays that shrink, the first whose rate is nearer to the best than to that of the largest. */
int fb_first_cached_size(const double *rates_by_size, int count);
/* Measured rates, in steps so coarse that another measurement is unlikely to change a plan. */
FbRates fb_steady_rates(FbRates measured, FbRates typical, bool is_gpu);
/* Uploads the bound inputs and computes the others, unless the device has them as they are now. */
bool fb_instance_load_inputs(FbInstance *instance, FbError **error);
void fb_instance_drop_inputs(FbInstance *instance);
/* Lets its held outputs outlive it. */
void fb_executable_disown_outputs(FbExecutable *executable);
/* Fails if the plan is certain not to fit in the device's memory. */
bool fb_check_room(const FbInstance *instance, const FbTranslation *translation, FbReuse reuse,
                   FbError **error);

#endif
