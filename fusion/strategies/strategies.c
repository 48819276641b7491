#include "fusion/strategies/strategies.h"

#include <string.h>

static const FbStrategy none = {"none", "A kernel for each operation.", NULL, NULL};

static const FbStrategy *const strategies[] = {&none, &fb_vertical_strategy, &fb_auto_strategy};

const char *fb_strategy_name(size_t index) {
    return index < G_N_ELEMENTS(strategies) ? strategies[index]->name : NULL;
}

const char *fb_strategy_summary(size_t index) {
    return index < G_N_ELEMENTS(strategies) ? strategies[index]->summary : NULL;
}

const FbStrategy *fb_find_strategy(const char *name, FbError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++) {
        if (strcmp(name, strategies[i]->name) == 0)
            return strategies[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", strategies[i]->name);
    }
    fb_fail(error, FB_ERROR_USAGE, "there is no fusion strategy `%s`; the strategies are %s", name,
            known->str);
    return NULL;
}
