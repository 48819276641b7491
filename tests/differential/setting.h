/* All that decides a trial besides its program, as a JSON object:
 *
 *   "options"        as for parse_options. The strategy `random` makes a random legal plan.
 *   "plan_seed"      for that strategy
 *   "plan"           a plan file's object, in place of the strategy
 *   "pin_seed"       pins forms and schedules at random, in either's plan
 *   "counts"         if true, the kernels count their evaluations, which the cost model must come near
 *   "vector_width", "compute_units", "cache_bytes", "core_cache_bytes", "maker"
 *                    what the translator is told of the device, so that small arrays take the paths of large
 *                    ones, and one machine those of others
 *
 * Only "options" is needed. */
#ifndef FB_TEST_SETTING_H
#define FB_TEST_SETTING_H

#include "fusion/json.h"

json_t *random_setting(guint32 seed, int number);

/* The settings that differ from this one in one respect, in which they are plainer. */
json_t *plainer_settings(const json_t *setting);

/* The program, and then a `# setting` comment, so that its lines keep their numbers. */
char *case_file(const char *program, const json_t *setting);
/* Those of such a file. It may have any number. NULL if one is malformed. */
json_t *settings_in(const char *file);

#endif
