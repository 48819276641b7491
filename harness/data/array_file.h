/* Arrays in files: .npy or .png, by the path's extension. */
#ifndef HARNESS_ARRAY_FILE_H
#define HARNESS_ARRAY_FILE_H

#include "backends/error.h"
#include "fusebench.h"

bool array_file_check_extension(const char *path, FbError **error);

/* Reads a file for an input of this form, whose element type it must have. The caller frees array->data. */
bool array_file_read(const char *path, const FbArray *form, FbArray *array, FbError **error);
bool array_file_write(const char *path, const FbArray *array, FbError **error);

/* An empty list of FbArray that owns the data of its elements. */
GArray *array_list_new(void);

#endif
