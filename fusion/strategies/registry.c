#include "fusion/strategies/registry.h"

#include "backends/error.h"
#include "fusion/strategies/strategies.h"

#include <dlfcn.h>
#include <string.h>

#define ENTRY_POINT "fb_strategy_plugin"

extern const FbStrategy fb_none_strategy, fb_views_strategy, fb_vertical_strategy, fb_greedy_strategy,
    fb_dominator_strategy, fb_priority_strategy, fb_score_strategy, fb_mincut_strategy, fb_optimal_strategy,
    fb_auto_strategy, fb_search_strategy;

const FbStrategy *const fb_built_in_strategies[] = {
    &fb_none_strategy,      &fb_views_strategy,    &fb_vertical_strategy, &fb_greedy_strategy,
    &fb_dominator_strategy, &fb_priority_strategy, &fb_score_strategy,    &fb_mincut_strategy,
    &fb_optimal_strategy,   &fb_auto_strategy,     &fb_search_strategy,   NULL};

enum { BUILT_IN_COUNT = G_N_ELEMENTS(fb_built_in_strategies) - 1 };

static GPtrArray *registered;
static GRecMutex lock;

static const FbStrategy *strategy_at(size_t index) {
    if (index < BUILT_IN_COUNT)
        return fb_built_in_strategies[index];
    index -= BUILT_IN_COUNT;
    g_rec_mutex_lock(&lock);
    const FbStrategy *strategy = registered && index < registered->len ? registered->pdata[index] : NULL;
    g_rec_mutex_unlock(&lock);
    return strategy;
}

const char *fb_strategy_name(size_t index) {
    const FbStrategy *strategy = strategy_at(index);
    return strategy ? strategy->name : NULL;
}

const char *fb_strategy_summary(size_t index) {
    const FbStrategy *strategy = strategy_at(index);
    return strategy ? strategy->summary : NULL;
}

static const FbStrategy *strategy_named(const char *name) {
    const FbStrategy *strategy;
    for (size_t i = 0; (strategy = strategy_at(i)); i++)
        if (strcmp(name, strategy->name) == 0)
            break;
    return strategy;
}

static bool check_strategy(const FbStrategy *strategy, FbStatus status, const char *origin, FbError **error) {
    if (!strategy)
        return fb_fail(error, status, "%s: the strategy is NULL", origin);
    if (strategy->version != FB_STRATEGY_VERSION)
        return fb_fail(error, status,
                       "%s: the strategy is for version %d of the interface, and this is version %d; "
                       "set its `version` to FB_STRATEGY_VERSION and build it again",
                       origin, strategy->version, FB_STRATEGY_VERSION);
    const char *name = strategy->name;
    if (!name || !*name || name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")])
        return fb_fail(error, status, "%s: a strategy needs a name of letters, digits, `_` and `-`", origin);
    return true;
}

bool fb_strategy_register(const FbStrategy *strategy, FbError **error) {
    if (!check_strategy(strategy, FB_ERROR_USAGE, __func__, error))
        return false;
    g_rec_mutex_lock(&lock);
    bool is_new = !strategy_named(strategy->name);
    if (is_new) {
        FbStrategy *copy = g_memdup2(strategy, sizeof *strategy);
        copy->name = g_strdup(strategy->name);
        copy->summary = g_strdup(strategy->summary ? strategy->summary : "");
        registered = registered ? registered : g_ptr_array_new();
        g_ptr_array_add(registered, copy);
    }
    g_rec_mutex_unlock(&lock);
    return is_new ||
           fb_fail(error, FB_ERROR_USAGE, "there is a fusion strategy `%s` already", strategy->name);
}

static bool names_plugin(const char *fusion) {
    return g_str_has_suffix(fusion, ".so");
}

bool fb_names_plan_file(const char *fusion) {
    return strpbrk(fusion, "/.") && !names_plugin(fusion);
}

static const FbStrategy *load_plugin(const char *path, FbError **error) {
    /* A bare name would be looked for among the system's libraries. */
    g_autofree char *file = g_canonicalize_filename(path, NULL);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        fb_fail(error, FB_ERROR_FILE, "cannot load the plug-in %s: %s", path, dlerror());
        return NULL;
    }
    const FbStrategy *(*entry)(void);
    void *symbol = dlsym(library, ENTRY_POINT);
    memcpy((void *)&entry, (const void *)&symbol, sizeof entry);
    const FbStrategy *strategy = entry ? entry() : NULL;
    if (!entry)
        fb_fail(error, FB_ERROR_FILE, "%s: not a strategy plug-in: it does not define " ENTRY_POINT, path);
    else if (check_strategy(strategy, FB_ERROR_FILE, path, error))
        return strategy;
    dlclose(library);
    return NULL;
}

const FbStrategy *fb_find_strategy(const char *fusion, FbError **error) {
    if (names_plugin(fusion))
        return load_plugin(fusion, error);
    const FbStrategy *strategy = strategy_named(fusion);
    if (strategy)
        return strategy;
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; fb_strategy_name(i); i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", fb_strategy_name(i));
    fb_fail(error, FB_ERROR_USAGE, "there is no fusion strategy `%s`; the strategies are %s", fusion,
            known->str);
    return NULL;
}
