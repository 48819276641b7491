/* A translation, explained: one JSON document, which is also a plan file, and two renderings of it. */
#ifndef FB_EXPLAIN_H
#define FB_EXPLAIN_H

#include "fusion/plan/plan_file.h"
#include "fusion/runtime/translation.h"

json_t *fb_explain(const FbTranslation *translation, const char *workload, const char *fusion);
/* The operations and loops of a program, before any plan. */
json_t *fb_describe_graph(FbFunction *function);

char *fb_explanation_text(const json_t *explanation);
char *fb_explanation_dot(const json_t *explanation);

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

/* Constant extents as numbers, and the others as null. */
json_t *fb_shape_json(FbValue *const *extents, int rank);

#endif
