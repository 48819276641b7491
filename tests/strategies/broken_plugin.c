/* Built once for each way that a plug-in can be wrong. */
#include <fusebench.h>

#ifdef NO_ENTRY_POINT
const FbStrategy *some_other_name(void) {
#else
const FbStrategy *fb_strategy_plugin(void) {
#endif
    static const FbStrategy strategy = {.version = FB_STRATEGY_VERSION + 1, .name = "later"};
    return &strategy;
}
