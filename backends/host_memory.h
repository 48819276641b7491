/* The blocks that fb_host_alloc has given out. */
#ifndef FB_HOST_MEMORY_H
#define FB_HOST_MEMORY_H

#include "backends/backend.h"

enum { FB_HOST_ALIGNMENT = 128 };

typedef struct FbHostBlock FbHostBlock;

/* The block that has all these bytes, kept alive until it is released; or NULL. */
FbHostBlock *fb_host_block_hold(const FbDevice *device, const void *memory, size_t bytes);
void fb_host_block_release(FbHostBlock *block);

#endif
