/* Plans without a device, so that the cost model's rates are the same on every machine. */
#ifndef FB_TEST_PLANNING_H
#define FB_TEST_PLANNING_H

#include "fusion/explain/explain.h"
#include "tests/fusion/support.h"

#include <string.h>

#define assert_contains(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

/* An input for the tests' programs, too large for any cache. */
#define INPUT "input x: f32[8192, 8192] = |i, j| f32(i + j)\n"

/* NULL if planning fails. */
char *explain_workload(const FbWorkload *workload, FbOptions options, FbExplainFormat format,
                       FbError **error);
char *explain_text(const char *program, FbOptions options, FbExplainFormat format);
json_t *explanation_of(const char *program, FbOptions options);

/* Each kernel's operations, as in "1 2 | 1 3". Both the numbers and the kernels are sorted. */
char *kernels_of(const json_t *explanation);
char *planned_kernels(const char *program, FbOptions options);

#define assert_kernels(program, option, expected)                                                            \
    do {                                                                                                     \
        g_autofree char *planned = planned_kernels(program, (FbOptions){option});                            \
        g_assert_cmpstr(planned, ==, expected);                                                              \
    } while (0)

/* That planning fails with this status, and a message that holds `part`. */
void assert_refused(const char *program, FbOptions options, FbStatus status, const char *part);

bool has_cbc(void);
/* A file beside the test's program. */
char *write_file(const char *name, const char *text, gssize length);

#endif
