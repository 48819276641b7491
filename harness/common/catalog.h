/* Finding workload files. */
#ifndef HARNESS_CATALOG_H
#define HARNESS_CATALOG_H

#include "backends/error.h"

/* The paths that `names` stand for, in order and each once. A name is a file, a folder to search, or a
 * workload or family of the suite. No names at all stand for the whole suite. */
GPtrArray *catalog_find(char *const *names, FbError **error);
char *catalog_find_one(const char *name, FbError **error);

/* The file's name without folder and extension. */
char *catalog_name(const char *path);

#endif
