#include "harness/measure/plans.h"

json_t *plan_of(const FbExecutable *executable) {
    g_autofree char *text = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    g_autoptr(json_t) explanation = json_loads(text, 0, NULL);
    return json_pack("{s:O*, s:O*, s:O*}", "format", json_object_get(explanation, "format"), "loops",
                     json_object_get(explanation, "loops"), "groups", json_object_get(explanation, "groups"));
}

FbExecutable *plan_follow(const json_t *plan, FbInstance *instance, const FbOptions *options,
                          FbError **error) {
    g_autofree char *text = json_dumps(plan, JSON_COMPACT);
    FbOptions pinned = *options;
    pinned.plan = text;
    return fb_executable_new(instance, &pinned, error);
}
