/* Running programs on the test device: $FUSEBENCH_TEST_DEVICE, or else OpenCL. */
#ifndef FB_TEST_SUPPORT_H
#define FB_TEST_SUPPORT_H

#include "backends/error.h"
#include "fusebench.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbWorkload, fb_workload_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbInstance, fb_instance_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbExecutable, fb_executable_free)

enum { MESON_SKIP = 77 };

#define assert_ok(error) g_assert_cmpstr((error) ? (error)->message : NULL, ==, NULL)

/* Opened once. If the device is absent the process exits as a skipped test, saying why. */
FbDevice *test_device(void);
/* Happens at exit anyway, which is too late for Oclgrind. */
void close_test_device(void);

/* At its `test` preset, if it has one. */
FbWorkload *load_for_test(const char *path, FbError **error);
/* A workload of the suite, by name. */
FbWorkload *load_from_suite(const char *name);
FbWorkload *load_text(const char *text);

/* "FUSION,REORDER,REUSE[,SCHEDULE]"; the result's strings last as long as the process. */
FbOptions parse_options(const char *text);

/* A run's outputs, as FbArray. */
GArray *run_for_outputs(FbInstance *instance, FbExecutable *executable, FbRunStats *stats, FbError **error);
/* NULL if they agree: bit for bit where the language promises it, else within tolerance. */
char *compare_outputs(const FbInstance *instance, const GArray *got, const GArray *want);

/* Runs twice, checks the outputs against the reference interpreter, and returns the warm run's counts. */
FbRunStats run_checked(const FbWorkload *workload, const char *options);

#endif
