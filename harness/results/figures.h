/* Figures, drawn by fixed gnuplot scripts from tab-separated data. No text of a user's enters a script. */
#ifndef HARNESS_FIGURES_H
#define HARNESS_FIGURES_H

#include "backends/error.h"
#include "harness/results/comparison.h"

/* NULL past the last. */
const char *figure_name(size_t index);

/* Writes NAME.svg, .pdf, .png, .tsv and .gp into `folder` for each figure. `scripts` holds the .gp files. */
bool figures_draw(const GPtrArray *groups, const char *device, const char *scripts, const char *folder,
                  FbError **error);

#endif
