/* When two cases are about the same thing. */
#ifndef HARNESS_IDENTITY_H
#define HARNESS_IDENTITY_H

#include "harness/common/json.h"

#include <stdbool.h>

/* Numbers compare by value, since many tools save 3.0 as 3. A missing field equals null. */
bool same_field(const json_t *a, const json_t *b, const char *key);
/* Also true if either lacks the field. */
bool agree_on(const json_t *a, const json_t *b, const char *key);

/* The same workload name and params. */
bool same_work(const json_t *a, const json_t *b);
/* The same work, text, inputs, device, schedule and math: their times can be divided. */
bool same_conditions(const json_t *a, const json_t *b);
bool same_configuration(const json_t *a, const json_t *b);

#endif
