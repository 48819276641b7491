/* Any pin is legal, since the schedule takes the nearest value that it can. Small ones bring the paths of
 * large arrays, such as several chunks and segments, to small arrays. */
#include "tests/differential/random_pins.h"

#include "fusion/json.h"
#include "fusion/schedule/knobs.h"

static const int choices[FB_KNOB_COUNT][6] = {
    [FB_KNOB_threads] = {32, 32, 32, 64, 128, 512},
    [FB_KNOB_team] = {1, 2, 4, 8, 32, 64},
    [FB_KNOB_lanes] = {1, 1, 2, 4, 8, 16},
    [FB_KNOB_turns] = {1, 1, 1, 2, 3, 4},
    [FB_KNOB_rows] = {1, 2, 2, 3, 4, 5},
    [FB_KNOB_chunk] = {1, 1, 16, 40, 100, 600},
    [FB_KNOB_chunk_rows] = {1, 1, 2, 3, 5, 40},
    [FB_KNOB_depth] = {1, 2, 3, 5, 40, 100},
    [FB_KNOB_segments] = {1, 2, 2, 3, 5, 40},
    [FB_KNOB_ahead] = {0, 0, 1, 1, 2, 4},
    [FB_KNOB_streams] = {1, 1, 2, 2, 4, 8},
    [FB_KNOB_overlap] = {0, 0, 1, 1, 1, 1},
    [FB_KNOB_bypass] = {0, 0, 0, 1, 1, 1},
};

static const json_t *kernel_of(const json_t *explanation, const json_t *group) {
    const json_t *ids = json_object_get(group, "operations"),
                 *last = json_array_get(ids, json_array_size(ids) - 1);
    FB_EACH_JSON (kernel, json_object_get(explanation, "kernels"))
        FB_EACH_JSON (operation, json_object_get(kernel.at, "operations"))
            if (json_equal(json_object_get(operation.at, "id"), last))
                return kernel.at;
    return NULL;
}

static void pin_group(json_t *group, const json_t *kernel, guint32 seed) {
    /* It rests on a source line, so it stays as the program shrinks. */
    guint32 line = (guint32)fb_json_int(json_array_get(json_object_get(kernel, "operations"), 0), "line");
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, line}, 2);
    const json_t *forms = json_object_get(kernel, "forms");
    if (g_rand_boolean(random))
        json_object_set(
            group, "form",
            json_array_get(forms, (size_t)g_rand_int_range(random, 0, (int)json_array_size(forms))));
    json_t *schedule = json_object();
    for (FbKnob knob = 0; knob < FB_KNOB_COUNT; knob++)
        if (g_rand_int_range(random, 0, 4))
            json_object_set_new(schedule, fb_knob_name(knob),
                                json_integer(choices[knob][g_rand_int_range(random, 0, 6)]));
    json_object_set_new(group, "schedule", schedule);
}

char *plan_with_random_pins(const FbExecutable *executable, guint32 seed) {
    g_autofree char *text = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    g_autoptr(json_t) explanation = json_loads(text, 0, NULL);
    json_t *groups = json_object_get(explanation, "groups");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *kernel = kernel_of(explanation, json_array_get(groups, i));
        if (kernel)
            pin_group(json_array_get(groups, i), kernel, seed);
    }
    return json_dumps(explanation, 0);
}
