/* What the harness's tests share. Each test runs in an empty folder of its own. */
#ifndef TESTS_HARNESS_TESTING_H
#define TESTS_HARNESS_TESTING_H

#include "backends/error.h"
#include "harness/common/json.h"

#include <string.h>

#define assert_contains(text, part) assert_text_has(G_STRLOC, text, part, true)
#define assert_lacks(text, part) assert_text_has(G_STRLOC, text, part, false)

void assert_text_has(const char *where, const char *text, const char *part, bool expected);

void testing_add(const char *path, void (*test)(void));

void write_text(const char *path, const char *text);
char *read_text(const char *path);
json_t *read_json(const char *path);
bool exists(const char *path);

typedef struct {
    int status;
    char *out, *err;
} Finished;

/* Splits the line as a shell would, runs it without one, and waits. The result lasts until the next call. */
const Finished *run_command(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Runs $FUSEBENCH, and fails unless it exits with `status`. */
const Finished *fusebench(int status, const char *arguments);

#endif
