/* What fuzz targets share. A target aborts when an input breaks a promise of the code under test. */
#ifndef FB_TESTS_FUZZ_H
#define FB_TESTS_FUZZ_H

#include "backends/error.h"

/* A target defines the first, and a mutator the second. libFuzzer supplies the third. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* That there is an error exactly if the call failed, that it blames the input, and that it can be printed. */
void assert_clean_outcome(bool ok, const FbError *error);

/* A path in a folder that lasts as long as the process. */
char *scratch_path(const char *name);
void write_bytes(const char *path, const void *data, size_t size);

#endif
