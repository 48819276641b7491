/* The scripts that ship with the program, and running them. `stem` is a script's name without ".gp". */
#ifndef HARNESS_GNUPLOT_H
#define HARNESS_GNUPLOT_H

#include "backends/error.h"

/* Fails if the folder has a script of that name which is not the shipped one. */
bool gnuplot_check_unedited(const char *stem, const char *folder, FbError **error);
bool gnuplot_copy_script(const char *stem, const char *folder, FbError **error);
/* Runs the folder's script, and writes STEM.svg, .pdf and .png beside it, each atomically. */
bool gnuplot_render(const char *stem, const char *folder, bool svg_only, FbError **error);

#endif
