/* What the backend tests share. */
#ifndef FB_TEST_BACKEND_FIXTURE_H
#define FB_TEST_BACKEND_FIXTURE_H

#include "backends/survey.h"

/* Call a function with an error as its last argument, and assert that it worked or why it did not. */
#define ASSERT_OK(function, ...)                                                                             \
    do {                                                                                                     \
        FbError *raised = NULL;                                                                              \
        bool ok = function(__VA_ARGS__, &raised);                                                            \
        assert_no_error(raised);                                                                             \
        g_assert_true(ok);                                                                                   \
    } while (0)

#define ASSERT_FAILS(status, text, function, ...)                                                            \
    do {                                                                                                     \
        g_autoptr(FbError) raised = NULL;                                                                    \
        g_assert_false(function(__VA_ARGS__, &raised));                                                      \
        assert_error(raised, status, text);                                                                  \
    } while (0)

void assert_no_error(const FbError *error);
void assert_error(const FbError *error, FbStatus status, const char *text);

/* Says why, and gives the exit status of a skipped test. */
int skip_all(const char *need, const FbError *error);
/* Runs the tests that were added, with a kernel cache of their own. */
int run_tests(void);
/* The same, with $FUSEBENCH_TEST_DEVICE open as `device`. All skip if that is a CUDA device that is absent.
 */
int run_device_tests(void);
extern FbDevice *device;

void empty_cache(void);
/* Oclgrind is a thousand times slower than a device. */
bool device_is_simulated(void);

/* These put the prelude before `text`. */
FbProgram *try_compile(const char *text, bool fast_math, FbError **error);
FbProgram *compile(const char *text, bool fast_math);
/* The FbNvrtcKernels for sm_90. Without NVRTC it marks the test as skipped, and gives NULL and no error. */
GArray *try_nvrtc(const char *text, bool fast_math, FbError **error);

FbKernel *new_kernel(FbProgram *program, const char *name);
/* Zeroed if `data` is NULL. */
FbBuffer *new_buffer(size_t bytes, const void *data);

#endif
