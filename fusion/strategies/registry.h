/* Finds what FbOptions.fusion names. */
#ifndef FB_REGISTRY_H
#define FB_REGISTRY_H

#include "fusebench.h"

/* A path that is not a plug-in's. */
bool fb_names_plan_file(const char *fusion);
/* By its name, or by its plug-in's path. The result lasts for the life of the process. */
const FbStrategy *fb_find_strategy(const char *fusion, FbError **error);

#endif
