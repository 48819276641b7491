/* Takes a program through the parser, the typer and the reference interpreter, for tests. */
#ifndef FB_TESTS_LANG_RUN_H
#define FB_TESTS_LANG_RUN_H

#include "fusion/reference/reference.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbWorkload, fb_workload_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FbTree, fb_tree_free)

/* These fail the test on an error. The file's name is "test.fuse". */
FbWorkload *must_load(const char *text);
/* Also checks that the tree keeps the promises of tree.h. */
FbTree *must_type(const FbWorkload *workload);

/* Runs the workload, and checks it against the `# expect` lines in `expected`. */
void assert_outcome(const FbWorkload *workload, const char *expected);
/* The same for a program that holds its own `# expect` lines. */
void assert_program(const char *text);

/* The error from typing and running the workload, which must fail. */
FbError *error_of_workload(const FbWorkload *workload);
/* The same, from loading on. */
FbError *error_of(const char *text);
/* That the first line of the message has this part. */
void assert_says(const FbError *error, const char *part);

void assert_sound_tree(const FbTree *tree);

#endif
