/* Errors, devices, programs and stages. Include fusebench.h, which includes this and states the rules for
 * ownership and threads. */
#ifndef FUSEBENCH_DEVICE_H
#define FUSEBENCH_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ----
 * A call that can fail returns false or NULL. Its last argument is NULL, or points at a NULL pointer that
 * then receives an error for the caller to free. */

typedef enum {
    FB_ERROR_WORKLOAD = 1, /* The program is wrong, or faulted as it ran. */
    FB_ERROR_PLAN,         /* An illegal or malformed plan. */
    FB_ERROR_FILE,
    FB_ERROR_USAGE, /* A bad argument, or a call in the wrong state. */
    FB_ERROR_NO_DEVICE,
    FB_ERROR_BUILD, /* The device's compiler refused a source or a binary. */
    FB_ERROR_DEVICE,
    FB_ERROR_MEMORY,
    FB_ERROR_INTERNAL, /* A bug in fusebench. */
    FB_ERROR_INTERRUPTED,
} FbStatus;

typedef struct {
    FbStatus status;
    int line, column; /* 0 unless the error points into a source; the message then starts FILE:LINE:COL. */
    char *message;
} FbError;

void fb_error_free(FbError *error);

/* While `*flag` is not 0, this thread's calls that plan, run or check a workload end early, and fail with
 * FB_ERROR_INTERRUPTED. Their objects stay usable. Another thread or a signal handler may set the flag. A
 * compile, and the launches that are queued, go on to their end first. NULL stops the watching. */
void fb_watch_interrupt(const volatile int *flag);

/* ---- Element types ---- */

typedef enum {
    FB_BOOL, /* One byte, 0 or 1. */
    FB_I8,
    FB_U8,
    FB_I16,
    FB_U16,
    FB_I32,
    FB_U32,
    FB_I64,
    FB_U64,
    FB_F32,
    FB_F64,
    FB_F16,  /* IEEE 754's binary16. In memory and to a stage, it is its bits in a uint16_t. */
    FB_BF16, /* Likewise: the upper half of an f32. */
} FbScalar;

const char *fb_scalar_name(FbScalar type);
size_t fb_scalar_size(FbScalar type);

/* Integers and bools are extended to 64 bits by their own sign. Any float is held exactly in `f`. */
typedef union {
    int64_t i;
    uint64_t u;
    double f;
} FbNumber;

/* ---- Devices ----
 * A device has one in-order queue. It and the objects made from it belong to one thread at a time. */

typedef struct FbDevice FbDevice;

typedef enum { FB_DIALECT_OPENCL, FB_DIALECT_CUDA } FbDialect;

typedef struct {
    const char *id; /* "opencl:0", "cuda:1" */
    const char *name, *driver;
    FbDialect dialect;
    bool is_gpu, has_f64;
    bool shares_host_memory; /* Its kernels work directly on memory from fb_host_alloc. */
    int compute_units;
    int vector_width; /* f32 lanes in a native vector; 1 on a GPU. */
    size_t max_group_size, local_bytes, max_argument_bytes;
    uint64_t memory_bytes, max_buffer_bytes, cache_bytes;
    /* What one compute unit of a GPU holds at once; 0 where the device does not say. */
    int unit_threads, unit_groups, unit_registers;
    size_t unit_local_bytes;
    size_t max_local_bytes; /* For one of the translator's work-groups. On CUDA it exceeds `local_bytes`. */
    bool has_shuffles;      /* Each 32 neighbouring threads can exchange values without local memory. */
    bool promises_progress; /* A work-group that has started goes on, even while others wait for it. */
    uint64_t core_cache_bytes; /* A CPU's second-level cache, for each core; 0 if it is not known. */
} FbDeviceInfo;

/* `id` is "opencl[:N]" or "cuda[:N]". NULL picks a GPU if there is one, else the first OpenCL device. */
FbDevice *fb_device_open(const char *id, FbError **error);
/* Free everything that was made from the device first. */
void fb_device_close(FbDevice *device);
const FbDeviceInfo *fb_device_info(const FbDevice *device);
/* Waits for everything that is queued. */
bool fb_device_finish(FbDevice *device, FbError **error);

/* ---- Programs ----
 * Whole kernels, as source or as binaries, built for one or more devices.
 *
 *   empty --load--> loaded --build--> built or failed --build again--> built or failed
 *
 * A call in the wrong state fails with FB_ERROR_USAGE, and its message names the state. */

typedef struct FbProgram FbProgram;

typedef enum { FB_PROGRAM_EMPTY, FB_PROGRAM_LOADED, FB_PROGRAM_BUILT, FB_PROGRAM_FAILED } FbProgramState;
typedef enum { FB_PROGRAM_NO_KIND, FB_PROGRAM_SOURCE, FB_PROGRAM_BINARY } FbProgramKind;

FbProgram *fb_program_new(void);
/* Its kernels stay usable until they are freed too. */
void fb_program_free(FbProgram *program);
FbProgramState fb_program_state(const FbProgram *program);
FbProgramKind fb_program_kind(const FbProgram *program);

/* Joins the strings. One ends at its NUL if `lengths` is NULL or its length is 0. */
bool fb_program_load_source(FbProgram *program, size_t count, const char *const *strings,
                            const size_t *lengths, FbError **error);

/* What fb_program_binary gives: the driver's code, under a checksum and the name of its device and driver.
 * The checksum finds accidents, not forgeries: a binary is code, so load only those that you trust. */
typedef struct {
    const void *data;
    size_t size;
} FbBinary;

typedef enum {
    FB_BINARY_OK,
    FB_BINARY_DAMAGED,
    FB_BINARY_FOREIGN, /* For another device or driver, or not from this library. */
} FbBinaryStatus;

/* Copies one binary for each device. `statuses` is NULL or receives one for each. If any is bad, this fails
 * with FB_ERROR_BUILD and the program stays empty. */
bool fb_program_load_binaries(FbProgram *program, size_t count, FbDevice *const *devices,
                              const FbBinary *binaries, FbBinaryStatus *statuses, FbError **error);

/* All zeros gives the defaults. A binary keeps the first three from when it was compiled. */
typedef struct {
    const char *flags; /* For the device's compiler, separated by white space: "-DTILE=16". */
    bool fast_math;    /* Without it, division and sqrt are exact and nothing is contracted. */
    /* The source is in the device's own language. Otherwise it is OpenCL C, and gets a prelude that lets CUDA
     * compile it too if it keeps to scalar types, math functions, local arrays, barriers and atomics. */
    bool native;
    /* Called once every device has been tried, whatever came of it, before fb_program_build returns. */
    void (*on_done)(FbProgram *program, void *data);
    void *data;
} FbBuildOptions;

/* Builds for every device, even after one has failed, through the disk cache. The error is the first
 * failure's, and cites lines as "source:LINE:COL". For binaries, a `count` of 0 means all their devices.
 * `options` may be NULL. A program cannot be built again while it has kernels. */
bool fb_program_build(FbProgram *program, size_t count, FbDevice *const *devices,
                      const FbBuildOptions *options, FbError **error);

/* What these give lasts until the program is built again or freed. */
const char *fb_program_source_text(const FbProgram *program, FbError **error);
/* The devices of its binaries or of its last build; NULL past the last. */
FbDevice *fb_program_device(const FbProgram *program, size_t index);
const char *fb_program_log(const FbProgram *program, const FbDevice *device, FbError **error);
/* All that the compiler was given: the library's options, then the flags. */
const char *fb_program_options(const FbProgram *program, const FbDevice *device, FbError **error);
bool fb_program_binary(FbProgram *program, const FbDevice *device, FbBinary *binary, FbError **error);
/* It is built, and no device had to compile it. */
bool fb_program_was_cached(const FbProgram *program);

/* ---- Kernels ---- */

typedef struct FbKernel FbKernel;

FbKernel *fb_kernel_new(FbProgram *program, FbDevice *device, const char *name, FbError **error);
void fb_kernel_free(FbKernel *kernel);
/* Every kernel of the program, sorted by name, and then NULL. */
FbKernel **fb_kernels_new(FbProgram *program, FbDevice *device, FbError **error);
void fb_kernels_free(FbKernel **kernels);
const char *fb_kernel_name(const FbKernel *kernel);

/* Each is -1 where the device does not say. */
typedef struct {
    int registers, spill_bytes, local_bytes;
} FbKernelResources;

FbKernelResources fb_kernel_resources(const FbKernel *kernel);

/* Device memory, for a kernel's arguments. */
typedef struct FbBuffer FbBuffer;

/* Uncleared, and aligned to 128 bytes. `bytes` may be 0. */
FbBuffer *fb_buffer_new(FbDevice *device, size_t bytes, FbError **error);
/* Waits for queued work first, so that the memory really is returned. */
void fb_buffer_free(FbBuffer *buffer);
/* These two wait. */
bool fb_buffer_write(FbBuffer *buffer, size_t offset, size_t bytes, const void *data, FbError **error);
bool fb_buffer_read(FbBuffer *buffer, size_t offset, size_t bytes, void *data, FbError **error);
/* These two only queue. */
bool fb_buffer_zero(FbBuffer *buffer, size_t bytes, FbError **error);
bool fb_buffer_copy(FbBuffer *to, FbBuffer *from, size_t bytes, FbError **error);

/* A buffer, or if that is NULL a number. A bool is passed as a uchar. */
typedef struct {
    FbBuffer *buffer;
    FbScalar type;
    FbNumber number;
} FbArgument;

typedef struct {
    int rank;
    size_t global[3], local[3];
} FbRange;

/* Queues a launch. Each local size divides its global size, and none is 0. The arguments must match the
 * kernel's parameters, which not every driver checks. */
bool fb_kernel_launch(FbKernel *kernel, const FbArgument *arguments, size_t count, const FbRange *range,
                      FbError **error);

/* ---- Host memory for stages ---- */

/* Uncleared, and aligned to 128 bytes. If the device shares host memory, its stages work on this memory
 * itself, or on any part of it that is as aligned, and nothing is copied. Otherwise it is copied like any
 * other, on CUDA from page-locked memory. */
void *fb_host_alloc(FbDevice *device, size_t bytes, FbError **error);
/* If a stage still has the memory bound, it goes when the stage lets go of it. */
void fb_host_free(FbDevice *device, void *memory);

/* ---- Stages ----
 * A kernel's body in OpenCL C, without its signature, and the host memory that its names stand for. The body
 * runs once for each point of a range, which it sees as the ints d0, d1 and d2. It runs on CUDA too if it
 * keeps to scalar types, math functions, local arrays, barriers and atomics. Its indexing is not checked.
 *
 * An output is zero when a run starts. A name that is both an input and an output is updated in place.
 *
 * From a run that writes it until fb_stage_sync_outputs, memory is the device's: the host must not touch it,
 * and the device's other stages that have it bound read it there, without a copy. Nor may the host change an
 * input until the runs that read it have been waited for. */

typedef struct FbStage FbStage;

/* `name` stands for the file in compile errors, which count the body's own lines. */
FbStage *fb_stage_new(FbDevice *device, const char *name, const char *body, FbError **error);
/* Waits for its runs. It never touches bound memory, so outputs that were not synchronised are lost. */
void fb_stage_free(FbStage *stage);

/* Each binds a name, or binds it anew. The body sees an array as a flat pointer, and a scalar as a variable.
 * An input scalar is read anew at each run. The memory must last until the stage is freed, or until it has
 * run with the name bound elsewhere. An output may overlap no other name's memory. */
bool fb_stage_input(FbStage *stage, const char *name, FbScalar type, const void *data, size_t count,
                    FbError **error);
bool fb_stage_output(FbStage *stage, const char *name, FbScalar type, void *data, size_t count,
                     FbError **error);
bool fb_stage_input_scalar(FbStage *stage, const char *name, FbScalar type, const void *value,
                           FbError **error);
bool fb_stage_output_scalar(FbStage *stage, const char *name, FbScalar type, void *value, FbError **error);

typedef struct {
    int rank; /* 1 to 3. Neighbouring items differ in the last id, as in an array. */
    int64_t range[3];
    /* All zeros lets the library choose. It need not divide the range, unless the body has a barrier. */
    int64_t local[3];
    bool fast_math;
} FbStageConfig;

bool fb_stage_configure(FbStage *stage, const FbStageConfig *config, FbError **error);

/* Compiles, unless that was done for these names, types, rank and math. A run does so if need be. */
bool fb_stage_prepare(FbStage *stage, FbError **error);
/* Sends the host's current input arrays, except those that are the device's. */
bool fb_stage_sync_inputs(FbStage *stage, FbError **error);
/* Queues a run and does not wait for it. It first sends the inputs that the device has not had since they
 * were bound, and fetches an input scalar that is the device's; those steps wait for earlier work. */
bool fb_stage_run(FbStage *stage, FbError **error);
/* Waits for all that the device has queued. */
bool fb_stage_wait(FbStage *stage, FbError **error);
/* Waits, and gives the outputs back to the host. */
bool fb_stage_sync_outputs(FbStage *stage, FbError **error);
/* fb_stage_sync_inputs, fb_stage_run and fb_stage_sync_outputs. */
bool fb_stage_run_and_sync(FbStage *stage, FbError **error);

typedef struct {
    size_t runs;
    uint64_t uploaded_bytes, downloaded_bytes; /* What this stage's calls have copied. */
} FbStageStats;

FbStageStats fb_stage_stats(const FbStage *stage);
/* The kernel's time by the device's clock, in run number `run`, from 0. Waits if it is not yet known. */
bool fb_stage_kernel_ms(FbStage *stage, size_t run, double *ms, FbError **error);
/* The parameters, the configuration and the generated kernel, as text to print. */
char *fb_stage_summary(const FbStage *stage);

#ifdef __cplusplus
}
#endif
#endif
