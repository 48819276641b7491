/* One program under one setting, in this process. */
#ifndef FB_TEST_TRIAL_H
#define FB_TEST_TRIAL_H

#include "fusion/json.h"

/* The failure of a program that does not type-check. */
#define REFUSED_PROGRAM "the program is refused"

/* A request has "program", "setting", and "runs": whether to go on from translating to running.
 *
 * The verdict of a failure has "failure", its kind in a few words, and "detail". A verdict has "plan" if the
 * program was translated, and "skipped" if the device or the plan's tiles do not allow the trial. */
json_t *run_trial(const json_t *request);

#endif
