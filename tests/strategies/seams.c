/* A plug-in that makes small programs cross the seams between tiles. It fuses as `auto` does, merges what
 * more it can, puts whatever a stencil reads in a tile, and makes tiles tiny. Loops take STEPS rounds a
 * launch. */
#include "fusebench.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const FbSearchTask *task;
    json_t *plan; /* Always legal. It is an explanation, so it also holds the graph and the kernels. */
} Editor;

static json_t *explain(const FbSearchTask *task, const json_t *plan, FbError **error) {
    FbOptions options = task->options;
    char *text = plan ? json_dumps(plan, 0) : NULL;
    options.fusion = "auto";
    options.plan = text;
    FbExecutable *executable = fb_executable_new(task->instance, &options, error);
    free(text);
    text = executable ? fb_executable_explain(executable, FB_EXPLAIN_JSON) : NULL;
    json_t *explanation = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    fb_executable_free(executable);
    return explanation;
}

/* Takes the edited copy, and keeps it if it is legal. */
static void keep_if_legal(Editor *editor, json_t *edited) {
    json_t *explanation = explain(editor->task, edited, NULL);
    json_decref(edited);
    json_decref(explanation ? editor->plan : NULL);
    editor->plan = explanation ? explanation : editor->plan;
}

static json_t *item(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static json_t *graph_item(const Editor *editor, const char *key, size_t index) {
    return item(json_object_get(editor->plan, "graph"), key, index);
}

static void block_loop(Editor *editor, const json_t *loop) {
    json_t *edited = json_deep_copy(editor->plan), *id = json_object_get(loop, "id");
    for (size_t i = 0; item(edited, "loops", i); i++)
        if (json_equal(json_object_get(item(edited, "loops", i), "loop"), id))
            json_array_remove(json_object_get(edited, "loops"), i);
    json_array_append_new(json_object_get(edited, "loops"), json_pack("{sOsi}", "loop", id, "steps", STEPS));
    keep_if_legal(editor, edited);
}

static void merge_with_next(Editor *editor, size_t group) {
    json_t *edited = json_deep_copy(editor->plan);
    json_array_extend(json_object_get(item(edited, "groups", group + 1), "operations"),
                      json_object_get(item(edited, "groups", group), "operations"));
    json_array_remove(json_object_get(edited, "groups"), group);
    keep_if_legal(editor, edited);
}

static bool is_read_by_stencil(const Editor *editor, const json_t *id) {
    const json_t *operation, *read;
    for (size_t i = 0; (operation = graph_item(editor, "operations", i)); i++)
        for (size_t k = 0; (read = item(operation, "reads", k)); k++)
            if (json_equal(json_object_get(read, "producer"), id) &&
                strcmp(json_string_value(json_object_get(read, "pattern")), "stencil") == 0)
                return true;
    return false;
}

static void place_in_tile(Editor *editor, size_t group, json_t *id) {
    json_t *edited = json_deep_copy(editor->plan), *own = item(edited, "groups", group);
    if (!json_object_get(own, "placements"))
        json_object_set_new(own, "placements", json_array());
    json_array_append_new(json_object_get(own, "placements"),
                          json_pack("{sOss}", "operation", id, "place", "tile"));
    keep_if_legal(editor, edited);
}

static char *search(const FbSearchTask *task, void *data, FbError **error) {
    (void)data;
    Editor editor = {task, explain(task, NULL, error)};
    if (!editor.plan)
        return NULL;
    for (size_t i = 0; graph_item(&editor, "loops", i); i++)
        block_loop(&editor, graph_item(&editor, "loops", i));
    for (size_t count = json_array_size(json_object_get(editor.plan, "groups")); count > 1; count--)
        merge_with_next(&editor, count - 2);
    for (size_t group = 0; item(editor.plan, "groups", group); group++) {
        json_object_set_new(item(editor.plan, "groups", group), "tile",
                            json_pack("[iiiiii]", STEPS + 1, 2, 3, 2, 3, 2));
        json_t *id;
        for (size_t i = 0; (id = item(item(editor.plan, "groups", group), "operations", i)); i++)
            if (is_read_by_stencil(&editor, id))
                place_in_tile(&editor, group, id);
    }
    char *text = json_dumps(editor.plan, 0);
    json_decref(editor.plan);
    return text;
}

const FbStrategy *fb_strategy_plugin(void) {
    static const FbStrategy seams = {FB_STRATEGY_VERSION, "seams", .search = search};
    return &seams;
}
