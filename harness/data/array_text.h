/* Arrays as text for people. Every result is the caller's to free. */
#ifndef HARNESS_ARRAY_TEXT_H
#define HARNESS_ARRAY_TEXT_H

#include "fusebench.h"

/* "f32[3, 4]", or "f32" at rank 0. An extent that is still open reads "?". */
char *array_type_text(const FbArray *array);
/* The values in row-major order. A long array shows its two ends, then its range and mean. */
char *array_values_text(const FbArray *array);

#endif
