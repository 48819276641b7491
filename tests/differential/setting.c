/* Draws a trial's setting, lists plainer ones, and keeps a setting in a saved failure. */
#include "tests/differential/setting.h"

#include "fusebench.h"

#include <string.h>

#define PICK(random, Item, ...)                                                                              \
    ((Item[]){__VA_ARGS__}[g_rand_int_range(random, 0, G_N_ELEMENTS(((Item[]){__VA_ARGS__})))])

#define SETTING_COMMENT "\n# setting "

typedef const char *Word;

static const char *const optional_keys[] = {
    "pin_seed", "counts", "vector_width", "compute_units", "cache_bytes", "core_cache_bytes", "maker"};

/* A search takes many seconds, and runs only plans of the kinds that `random` makes. */
static Word any_strategy(GRand *random) {
    int count = 0;
    while (fb_strategy_name(count))
        count++;
    Word name = fb_strategy_name(g_rand_int_range(random, 0, count));
    bool is_absent = strcmp(name, "optimal") == 0 && !HAS_CBC;
    return is_absent || strcmp(name, "search") == 0 ? "auto" : name;
}

json_t *random_setting(guint32 seed, int number) {
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, (guint32)number}, 2);
    Word other = any_strategy(random),
         fusion = PICK(random, Word, "random", "random", "random", "auto", other, other);
    Word reorder = PICK(random, Word, "on", "index", "index", "off");
    Word reuse = PICK(random, Word, "on", "on", "on", "on", "pool", "off");
    g_autofree char *options =
        g_strjoin(",", fusion, reorder, reuse, (seed + number) % 2 ? "gpu" : "cpu", NULL);
    json_t *setting = json_pack("{ss}", "options", options);
    if (strcmp(fusion, "random") == 0)
        json_object_set_new(setting, "plan_seed", json_integer(g_rand_int_range(random, 0, 1000000)));
    json_object_set_new(setting, "vector_width", json_integer(PICK(random, int, 4, 8, 8, 16, 16)));
    json_object_set_new(setting, "compute_units", json_integer(PICK(random, int, 1, 2, 8, 64)));
    json_object_set_new(setting, "cache_bytes", json_integer(PICK(random, int, 256, 1 << 15, 1 << 25)));
    if (g_rand_boolean(random))
        json_object_set_new(setting, "pin_seed", json_integer(g_rand_int_range(random, 0, 1000000)));
    if (!g_rand_int_range(random, 0, 3))
        json_object_set_new(setting, "counts", json_true());
    json_object_set_new(setting, "core_cache_bytes", json_integer(PICK(random, int, 0, 1 << 21)));
    json_object_set_new(setting, "maker", json_string(PICK(random, Word, "Intel", "AMD")));
    return setting;
}

static void add_with_option(json_t *settings, const json_t *setting, int position, Word word) {
    g_auto(GStrv) words = g_strsplit(json_string_value(json_object_get(setting, "options")), ",", -1);
    if (strcmp(words[position], word) == 0)
        return;
    g_free(words[position]);
    words[position] = g_strdup(word);
    g_autofree char *options = g_strjoinv(",", words);
    json_t *plainer = json_deep_copy(setting);
    json_object_set_new(plainer, "options", json_string(options));
    if (position == 0)
        json_object_del(plainer, "plan_seed");
    json_array_append_new(settings, plainer);
}

json_t *plainer_settings(const json_t *setting) {
    json_t *settings = json_array();
    add_with_option(settings, setting, 0, "auto");
    add_with_option(settings, setting, 1, "off");
    add_with_option(settings, setting, 2, "off");
    for (size_t i = 0; i < G_N_ELEMENTS(optional_keys); i++) {
        g_autoptr(json_t) plainer = json_deep_copy(setting);
        if (json_object_del(plainer, optional_keys[i]) == 0)
            json_array_append(settings, plainer);
    }
    return settings;
}

char *case_file(const char *program, const json_t *setting) {
    g_autofree char *json = json_dumps(setting, 0);
    return g_strconcat(program, SETTING_COMMENT, json, "\n", NULL);
}

json_t *settings_in(const char *file) {
    json_t *settings = json_array();
    for (const char *at = file; (at = strstr(at, SETTING_COMMENT));) {
        at += strlen(SETTING_COMMENT);
        json_t *setting = json_loads(at, JSON_DISABLE_EOF_CHECK, NULL);
        json_array_append_new(settings, setting);
        if (!json_is_string(json_object_get(setting, "options"))) {
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}
