/* The traits of each kind of core. Those of one that was measured stand for all of its maker and width. */
#include "fusion/schedule/cores.h"

#include <string.h>

enum { AVX512_WIDTH = 16 };

static const FbCoreTraits zen_3 = {
    .read_streams = 4, .store_streams = 1, .fetched_streams = 4, .stored_rows_collide = true};
static const FbCoreTraits zen_5 = {
    .read_streams = 4, .store_streams = 1, .fetched_streams = 1, .prefers_levels_apart = true};
static const FbCoreTraits ice_lake = {
    .read_streams = 16, .store_streams = 8, .fetched_streams = 4, .overwrites_slowly = true};

FbCoreTraits fb_core_traits(const char *device_name, int vector_width) {
    if (!device_name || !strstr(device_name, "Intel"))
        return vector_width == AVX512_WIDTH ? zen_5 : zen_3;
    FbCoreTraits traits = ice_lake;
    traits.has_narrow_divider = vector_width == AVX512_WIDTH;
    return traits;
}
