/* Trials run in a child process, so that a crash or a hang is one more verdict. */
#ifndef FB_TEST_WORKER_H
#define FB_TEST_WORKER_H

#include "fusion/json.h"

#include <stdbool.h>
#include <sys/types.h>

/* It starts when it is first needed. This process must never open a device itself. */
typedef struct {
    json_t *(*trial)(const json_t *request);
    int seconds; /* For a trial, before it counts as a hang. */
    pid_t child;
    int requests, verdicts, trials;
} Worker;

/* The verdict, as in trial.h. Exits as a skipped test if the device is absent. */
json_t *worker_try(Worker *worker, const char *program, const json_t *setting, bool runs);
void worker_stop(Worker *worker);

/* NULL unless the verdict is a failure. */
static inline const char *failure_of(const json_t *verdict) {
    return json_string_value(json_object_get(verdict, "failure"));
}

#endif
