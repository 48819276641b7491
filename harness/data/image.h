/* PNG images as arrays. Samples keep their stored values: no gamma, and no scaling of shallow depths.
 * `path` only names the file in errors. */
#ifndef HARNESS_IMAGE_H
#define HARNESS_IMAGE_H

#include "backends/error.h"
#include "fusebench.h"

/* Gives u16 for a 16-bit image and u8 for the rest, in the rank and with the channels of `form`: alpha is
 * dropped or added, and grey is repeated. The caller frees array->data. */
bool image_decode(const char *path, GBytes *file, const FbArray *form, FbArray *array, FbError **error);

/* Takes u8, u16 or bool, as [h, w] or as [h, w, 1 to 4]. */
GBytes *image_encode(const char *path, const FbArray *array, FbError **error);

#endif
