/* Conveniences for reading JSON. */
#ifndef FB_FUSION_JSON_H
#define FB_FUSION_JSON_H

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static inline int fb_json_int(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static inline double fb_json_real(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline const char *fb_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* A list's items: FB_EACH_JSON (kernel, json_object_get(explanation, "kernels")) { ... } */
#define FB_EACH_JSON(item, list)                                                                             \
    for (struct {                                                                                            \
             size_t index;                                                                                   \
             const json_t *at;                                                                               \
         } item = {0, NULL};                                                                                 \
         (item.at = json_array_get(list, item.index)); item.index++)

#endif
