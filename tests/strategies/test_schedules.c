/* Schedules as `explain` shows them and plans pin them. The plans here write ' for ". */
#include "tests/strategies/planning.h"

static const char *const softmax = INPUT "let top = max(x, axis: 1)\n"
                                         "let e = map(x, |v, i, j| exp(v - top[i]))\n"
                                         "let all = sum(e, axis: 1)\n"
                                         "output y = map(e, |v, i, j| v / all[i])\n";
static const char *const doubling = INPUT "output y = 2 * x\n";

static json_t *explain_plan(const char *program, const char *plan, FbSchedule schedule) {
    g_autofree char *text = plan ? g_strdelimit(g_strdup(plan), "'", '"') : NULL;
    return explanation_of(program, (FbOptions){.plan = text, .schedule = schedule});
}

static const json_t *first_kernel(const json_t *explanation) {
    return json_array_get(json_object_get(explanation, "kernels"), 0);
}

static int knob(const json_t *explanation, const char *name) {
    return fb_json_int(json_object_get(first_kernel(explanation), "schedule"), name);
}

static const char *only_warning(const json_t *explanation) {
    g_assert_cmpuint(json_array_size(json_object_get(explanation, "warnings")), ==, 1);
    return json_string_value(json_array_get(json_object_get(explanation, "warnings"), 0));
}

static void test_pins_are_followed_and_priced(void) {
    g_autoptr(json_t) open = explain_plan(doubling, NULL, FB_SCHEDULE_GPU);
    g_autoptr(json_t) pinned = explain_plan(doubling,
                                            "{'groups': [{'operations': [1], 'schedule': {'threads': 32, "
                                            "'lanes': 1, 'turns': 1, 'team': null}}]}",
                                            FB_SCHEDULE_GPU);
    g_assert_cmpint(knob(open, "lanes"), ==, 4);
    g_assert_cmpint(knob(pinned, "lanes"), ==, 1);
    g_assert_cmpint(knob(pinned, "threads"), ==, 32);
    g_assert_cmpuint(json_array_size(json_object_get(pinned, "warnings")), ==, 0);
    g_assert_false(json_equal(json_object_get(first_kernel(open), "launches"),
                              json_object_get(first_kernel(pinned), "launches")));
    /* So few threads cannot keep enough loads on their way. */
    g_assert_cmpfloat(fb_json_real(pinned, "predicted_ms"), >, 1.3 * fb_json_real(open, "predicted_ms"));

    g_autofree char *saved = json_dumps(pinned, 0);
    g_autoptr(json_t) again =
        explanation_of(doubling, (FbOptions){.plan = saved, .schedule = FB_SCHEDULE_GPU});
    g_assert_true(json_equal(first_kernel(again), first_kernel(pinned)));
}

static void test_a_printed_schedule_can_be_pinned(void) {
    for (FbSchedule schedule = FB_SCHEDULE_CPU; schedule <= FB_SCHEDULE_GPU; schedule++) {
        g_autoptr(json_t) open = explain_plan(softmax, NULL, schedule);
        json_t *group = json_array_get(json_object_get(open, "groups"), 0);
        json_object_set(group, "form", json_object_get(first_kernel(open), "form"));
        json_object_set(group, "schedule", json_object_get(first_kernel(open), "schedule"));
        g_autofree char *plan = json_dumps(open, 0);
        g_autoptr(json_t) pinned = explanation_of(softmax, (FbOptions){.plan = plan, .schedule = schedule});
        g_assert_true(json_equal(first_kernel(pinned), first_kernel(open)));
        g_assert_cmpuint(json_array_size(json_object_get(pinned, "warnings")), ==, 0);
    }
}

static void test_other_pins_give_way(void) {
    const char *const cases[][2] = {
        {"'schedule': {'lanes': 3}", "cannot have `lanes` 3, and has 2"},
        {"'schedule': {'threads': 4096}", "cannot have `threads` 4096, and has 1024"},
        {"'schedule': {'bypass': 1}", "has no `bypass` to pin"},
        {"'form': 'strips'", "cannot have the form `strips`, and has `sweep`"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *plan = g_strdup_printf("{'groups': [{'operations': [1], %s}]}", cases[i][0]);
        g_autoptr(json_t) explanation = explain_plan(doubling, plan, FB_SCHEDULE_GPU);
        assert_contains(only_warning(explanation), cases[i][1]);
    }
}

static void test_a_cpu_has_one_lane_or_whole_vectors(void) {
    const char *ragged_sums = "input first: i32[4097] = |r| 9 * r\ninput x: f32[36864] = |t| f32(t)\n"
                              "output y = new([4096], |r| {\nvar s = 0.0\n"
                              "for t in first[r]..first[r + 1] { s += x[t] }\ns\n})\n";
    g_autoptr(json_t) explanation = explain_plan(
        ragged_sums, "{'groups': [{'operations': [1], 'schedule': {'lanes': 2}}]}", FB_SCHEDULE_CPU);
    assert_contains(only_warning(explanation), "cannot have `lanes` 2, and has 1");
}

static void test_streams_are_for_arrays_past_the_cache(void) {
    g_autoptr(json_t) large = explain_plan(INPUT "output y = sum(x)\n", NULL, FB_SCHEDULE_CPU);
    g_autoptr(json_t) small =
        explain_plan("input x: f32[99999] = |i| 1.0\noutput y = sum(x)\n", NULL, FB_SCHEDULE_CPU);
    g_autoptr(json_t) pixels =
        explain_plan("input x: f32[90000000, 3] = |i, c| 1.0\noutput y = sum(x)\n", NULL, FB_SCHEDULE_CPU);
    g_assert_cmpint(knob(large, "streams"), >, 1);
    g_assert_cmpint(knob(pixels, "streams"), >, 1);
    g_assert_cmpint(knob(small, "streams"), ==, 1);
}

static void test_a_chain_of_levels_shares_one_ring(void) {
    g_autoptr(json_t) explanation = explain_plan(
        INPUT "fn blur(a) { stencil(a, edge: clamp, |p| p[-1, 0] + p[0, 1] + p[1, 0]) }\n"
              "output y = blur(blur(blur(blur(blur(x)))))\n",
        "{'groups': [{'operations': [1, 2, 3, 4, 5], 'tile': [64, 512], 'placements': [{'operation': 1, "
        "'place': 'tile'}, {'operation': 2, 'place': 'tile'}, {'operation': 3, 'place': 'tile'}, "
        "{'operation': 4, 'place': 'tile'}], 'schedule': {'rows': 3, 'lanes': 16}}]}",
        FB_SCHEDULE_CPU);
    /* A step's 3 rows, and 2 older ones for each level. Apart, the levels would keep 20. */
    int halo = 4 * 16;
    g_assert_cmpint(fb_json_int(first_kernel(explanation), "local_bytes"), ==,
                    (3 + 2 * 4) * (512 + halo) * 4);
}

/* The planner's typical CPU has AVX2, and prefers one stream of stores. */
static json_t *explain_two_stencils(const char *columns, const char *element) {
    g_autofree char *program =
        g_strdup_printf("input x: f32[8192, %s] = |i, j| f32(i + j)\n"
                        "fn smooth(a) { stencil(a, edge: clamp, |p| %s) }\noutput y = smooth(smooth(x))\n",
                        columns, element);
    return explain_plan(
        program, "{'groups': [{'operations': [1, 2], 'placements': [{'operation': 1, 'place': 'tile'}]}]}",
        FB_SCHEDULE_CPU);
}

#define LIGHT_STENCIL "p[-1, 0] + p[0, 1] + p[1, 0]"

static void test_rows_that_lie_whole_pages_apart_bypass_the_cache_one_at_a_time(void) {
    g_autoptr(json_t) round = explain_two_stencils("8192", LIGHT_STENCIL);
    g_autoptr(json_t) uneven = explain_two_stencils("8000", LIGHT_STENCIL);
    g_assert_cmpint(knob(round, "bypass"), ==, 1);
    g_assert_cmpint(knob(round, "rows"), ==, 1);
    g_assert_cmpint(knob(uneven, "rows"), >, 1);
}

static void test_with_few_registers_only_light_levels_share_a_loop(void) {
    g_autoptr(json_t) light = explain_two_stencils("8000", LIGHT_STENCIL);
    g_autoptr(json_t) heavy = explain_two_stencils("8000", "exp(p[-1, 0]) + exp(p[0, 1]) + exp(p[1, 0])");
    g_assert_cmpint(knob(light, "overlap"), ==, 1);
    g_assert_cmpint(knob(heavy, "overlap"), ==, 0);
}

static void test_a_short_padded_row_has_steps_that_are_not_masked(void) {
    g_autoptr(json_t) explanation = explain_plan(
        "input x: u8[1000000, 100] = |i, j| u8(j)\noutput y = pad(x, 1)\n", NULL, FB_SCHEDULE_CPU);
    g_assert_cmpint(3 * knob(explanation, "lanes"), <=, 102);
}

static void assert_one_kernel(const char *program, const char *form) {
    g_autoptr(json_t) explanation = explain_plan(program, NULL, FB_SCHEDULE_CPU);
    g_assert_cmpuint(json_array_size(json_object_get(explanation, "kernels")), ==, 1);
    g_assert_cmpstr(fb_json_text(first_kernel(explanation), "form"), ==, form);
}

static void test_scans_over_short_axes_take_one_kernel(void) {
#define POINTS "input a: f32[4000000, 4, 3] = |i, j, c| f32(j + c)\n"
    assert_one_kernel(POINTS "output y = cumsum(a, axis: 1)\n", "sweep");
    assert_one_kernel(POINTS "output y = cumsum(a, axis: 2)\n", "sweep");
    assert_one_kernel(POINTS "output y = cumsum(reshape(a, [-1, 3]), axis: 0)\n", "scan");
}

static void test_a_norm_shares_a_kernel_with_a_gate_on_its_halves(void) {
    g_autoptr(json_t) explanation = explain_plan(
        INPUT
        "let n = x * rsqrt(sum(x * x, axis: 1, keepdims: true))\noutput y = n[:, :4096] * n[:, 4096:]\n",
        NULL, FB_SCHEDULE_CPU);
    g_assert_cmpuint(json_array_size(json_object_get(explanation, "kernels")), ==, 1);
}

static void test_a_sum_down_columns_waits_for_their_maximum_in_a_kernel_of_its_own(void) {
    g_autoptr(json_t) explanation = explain_plan(
        INPUT "output y = sum(exp(x - max(x, axis: 0, keepdims: true)), axis: 0)\n", NULL, FB_SCHEDULE_CPU);
    g_assert_cmpuint(json_array_size(json_object_get(explanation, "kernels")), ==, 2);
}

static void test_slices_keep_their_rows_before_a_sum_over_two_axes(void) {
    g_autoptr(json_t) explanation =
        explain_plan("input x: f32[40, 500, 600] = |i, j, k| 1.0\nlet d = x[:, 1:, 1:] - x[:, :-1, :-1]\n"
                     "output e = sum(exp(d), axis: [1, 2])\n",
                     NULL, FB_SCHEDULE_CPU);
    g_assert_cmpuint(json_array_size(json_object_get(first_kernel(explanation), "shape")), ==, 3);
}

/* The loop that wide tiles share would reduce the row again for each vector. */
static void test_a_chain_of_stencils_leaves_a_rows_mean_to_another_kernel(void) {
    const char *program = INPUT "let centred = x - mean(x, axis: 1, keepdims: true)\n"
                                "let across = stencil(centred, edge: clamp, |w| w[0, -1] + w[0, 1])\n"
                                "output y = stencil(across, edge: clamp, |w| w[-1, 0] + w[1, 0])\n";
    const char *plan =
        "{'groups': [{'operations': [1, 2, 3, 4, 5], 'placements': [{'operation': 4, 'place': 'tile'}]}]}";
    g_autoptr(json_t) pinned = explain_plan(program, plan, FB_SCHEDULE_CPU);
    assert_contains(only_warning(pinned), "its reduction would run again");
}

/* Each gives a program, and the form of a kernel in which its first operation would be slow. */
static void test_work_that_loses_its_lanes_stays_apart(void) {
    const char *const cases[][2] = {
        {"input x: f32[1107, 301, 3] = |i, j, c| 1.0\n"
         "let blurred = stencil(x, edge: clamp, |w| w[0, -1, 0] + w[0, 0, 0] + w[0, 1, 0])\n"
         "output y = max(blurred, axis: 1)\n",
         "columns"},
        {"input x: f32[59, 129, 130] = |i, j, k| 1.0\n"
         "let blurred = stencil(x, edge: wrap, |w| w[0, 0, -1] + w[0, 0, 0] + w[0, 0, 1])\n"
         "output y = cumsum(blurred, axis: 1)\n",
         "update"},
        {"input x: f32[1000000, 12] = |i, j| 1.0\n"
         "output y = cumsum(transpose(x), axis: 1)\n",
         "scan"},
        {"input x: f32[3255, 48, 64] = |i, j, k| 1.0\n"
         "output y = cumsum(pad(x, [0, 0, 1], [0, 0, 1]), axis: 0)\n",
         "update"},
        {"input x: f32[11074, 301] = |i, j| 1.0\n"
         "output y = cumsum(new([11074, 301, 3], |i, j, c| x[i, j] * f32(c)), axis: 0)\n",
         "update"},
        {"input x: f32[596, 129, 130] = |i, j, k| 1.0\n"
         "input w: f32[129, 129] = |i, j| 1.0\n"
         "let turned = transpose(x, [0, 2, 1])\n"
         "output y = stencil(turned, edge: clamp, |v| v[-1, 0, 0] + v[1, 0, 0]) @ w\n",
         "product"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) explanation = explain_plan(cases[i][0], NULL, FB_SCHEDULE_CPU);
        g_assert_cmpstr(json_string_value(json_object_get(first_kernel(explanation), "form")), !=,
                        cases[i][1]);
    }
}

static void test_a_reduction_does_not_go_down_the_columns_of_a_transposed_array(void) {
    const char *program = "input x: f32[3255, 48, 64] = |i, j, k| 1.0\n"
                          "let t = transpose(x, [1, 2, 0])\n"
                          "let y = t / sum(t * t, axis: 2, keepdims: true) + t\n"
                          "output y\noutput top = max(y)\n";
    g_autoptr(json_t) explanation = explain_plan(program, NULL, FB_SCHEDULE_CPU);
    g_assert_cmpuint(json_array_size(json_object_get(explanation, "kernels")), >, 1);
}

static void test_short_rows_with_borders_take_fewer_lanes(void) {
    const struct {
        const char *rows, *result;
        int lanes;
    } cases[] = {
        {"x[:, :300]", "shares", 32},
        {"pad(x[:, :300], [0, 2], [0, 2])", "shares", 16},
        {"pad(x, [0, 2], [0, 2])", "shares", 32},
        {"x[:, :130]", "sum(stencil(shares, edge: mirror, |w| w[0, -1] + w[0, 1]), axis: 1)", 8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *program = g_strdup_printf(INPUT "let p = %s\n"
                                                         "let shares = p / sum(p, axis: 1, keepdims: true)\n"
                                                         "output y = %s\n",
                                                   cases[i].rows, cases[i].result);
        g_autoptr(json_t) explanation = explain_plan(program, NULL, FB_SCHEDULE_CPU);
        g_assert_cmpint(knob(explanation, "lanes"), ==, cases[i].lanes);
    }
}

static bool prefetches_rows(int table_rows, const char *index) {
    g_autofree char *program = g_strdup_printf("input table: f32[%d, 64] = |i, j| 1.0\n"
                                               "input ids: i32[500000] = |i| 0\n"
                                               "output y = new([500000, 64], |i, j| tanh(table[%s]))\n",
                                               table_rows, index);
    g_autofree char *ir = explain_text(program, (FbOptions){0}, FB_EXPLAIN_IR);
    return strstr(ir, "prefetch");
}

static void test_gathered_rows_are_prefetched_where_they_can_be_foreseen(void) {
    g_assert_true(prefetches_rows(100000, "ids[i], j"));
    g_assert_true(prefetches_rows(500000, "i, ids[j]"));
    g_assert_true(prefetches_rows(100000, "clamp(ids[499999 - i], 0, 99999), j"));
    g_assert_false(prefetches_rows(100000, "ids[i] / 2, j"));
    g_assert_false(prefetches_rows(500000, "i, ids[i]"));
    g_assert_false(prefetches_rows(100, "ids[i], j"));
}

static void test_views_of_an_image_share_its_kernel(void) {
    const char *const cases[][2] = {
        {"flip(transpose(x, [1, 0, 2]), axis: 0)", "transpose"},
        {"transpose(x[::2, ::2], [1, 0, 2])", "transpose"},
        {"max(max(reshape(x[:, :4000], [2000, 2, 2000, 2, 3]), axis: 3), axis: 1)", "sweep"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *program =
            g_strdup_printf("input x: u8[4000, 4001, 3] = |i, j, c| u8(i + j)\noutput y = %s\n", cases[i][0]);
        g_autoptr(json_t) explanation = explain_plan(program, NULL, FB_SCHEDULE_CPU);
        g_assert_cmpuint(json_array_size(json_object_get(explanation, "kernels")), ==, 1);
        g_assert_cmpstr(json_string_value(json_object_get(first_kernel(explanation), "form")), ==,
                        cases[i][1]);
    }
}

static void test_scratch_memory_limits_occupancy(void) {
    const char *program =
        "input x: f32[4096, 40001] = |i, j| f32(i + j)\n"
        "let e = exp(x)\nlet all = sum(e, axis: 1)\noutput y = map(e, |v, i, j| v / all[i])\n";
    g_autoptr(json_t) explanation =
        explain_plan(program, "{'groups': [{'operations': [1, 2, 3], 'form': 'rows'}]}", FB_SCHEDULE_GPU);
    g_assert_cmpint(fb_json_int(first_kernel(explanation), "local_bytes"), >, 4 * 40001);
    g_assert_cmpint(fb_json_int(first_kernel(explanation), "resident_groups"), ==, 1);
}

static void test_an_axis_that_a_run_decides_is_shared_out(void) {
    const char *program = "input x: i32[9] = |i| i\nlet k = sum(x) - 5000\n"
                          "output top = max(sum(keep(new([k, 8], |i, j| f32(i + j))), axis: 0))\n";
    g_autoptr(json_t) explanation = explain_plan(program, NULL, FB_SCHEDULE_GPU);
    const json_t *sums = json_array_get(json_object_get(explanation, "kernels"), 2);
    g_assert_cmpstr(fb_json_text(sums, "form"), ==, "columns");
    g_assert_cmpint(fb_json_int(json_object_get(sums, "schedule"), "segments"), >=, 132);
}

static void test_opencl_text_needs_no_more_than_opencl_promises(void) {
    g_autoptr(FbWorkload) workload =
        load_text("input x: f32[9000000] = |i| 1.0\noutput y = scan(x, 0.0, |a, b| a + b)\n");
    g_autoptr(FbInstance) instance = fb_instance_new(workload, NULL, NULL);
    g_autoptr(FbExecutable) executable =
        fb_executable_new(instance, &(FbOptions){.schedule = FB_SCHEDULE_GPU}, NULL);
    g_autofree char *cuda = fb_executable_source(executable, FB_DIALECT_CUDA, NULL);
    g_autofree char *opencl = fb_executable_source(executable, FB_DIALECT_OPENCL, NULL);
    assert_contains(cuda, "fb_await(mailbox");
    assert_contains(opencl, "void segments_");
    g_assert_null(strstr(opencl, "fb_await(mailbox"));
}

static void test_explanations(void) {
    g_autofree char *text = explain_text(softmax, (FbOptions){.schedule = FB_SCHEDULE_GPU}, FB_EXPLAIN_TEXT);
    assert_contains(text, "form        register_rows over 8192 x 8192\n  schedule    threads 256, team 256, "
                          "lanes 4\n  occupancy ");
    g_autofree char *ir = explain_text(softmax, (FbOptions){0}, FB_EXPLAIN_IR);
    const char *at = ir;
    for (const char *const *step = (const char *[]){"lowering", "recasting", "job reordering", "loop fusion",
                                                    "building", "its rewrites", "code generation", NULL};
         *step; step++) {
        g_autofree char *heading = g_strdup_printf(", after %s\n%%", *step);
        assert_contains(at, heading);
        at = strstr(at, heading);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pins/followed", test_pins_are_followed_and_priced);
    g_test_add_func("/pins/printed", test_a_printed_schedule_can_be_pinned);
    g_test_add_func("/pins/give-way", test_other_pins_give_way);
    g_test_add_func("/pins/lanes", test_a_cpu_has_one_lane_or_whole_vectors);
    g_test_add_func("/streams", test_streams_are_for_arrays_past_the_cache);
    g_test_add_func("/rings", test_a_chain_of_levels_shares_one_ring);
    g_test_add_func("/colliding-rows", test_rows_that_lie_whole_pages_apart_bypass_the_cache_one_at_a_time);
    g_test_add_func("/shared-loop", test_with_few_registers_only_light_levels_share_a_loop);
    g_test_add_func("/padded-rows", test_a_short_padded_row_has_steps_that_are_not_masked);
    g_test_add_func("/short-scans", test_scans_over_short_axes_take_one_kernel);
    g_test_add_func("/idle-lanes", test_a_norm_shares_a_kernel_with_a_gate_on_its_halves);
    g_test_add_func("/dependent-columns",
                    test_a_sum_down_columns_waits_for_their_maximum_in_a_kernel_of_its_own);
    g_test_add_func("/sliced-rows", test_slices_keep_their_rows_before_a_sum_over_two_axes);
    g_test_add_func("/row-mean", test_a_chain_of_stencils_leaves_a_rows_mean_to_another_kernel);
    g_test_add_func("/lost-lanes", test_work_that_loses_its_lanes_stays_apart);
    g_test_add_func("/transposed-rows", test_a_reduction_does_not_go_down_the_columns_of_a_transposed_array);
    g_test_add_func("/bordered-rows", test_short_rows_with_borders_take_fewer_lanes);
    g_test_add_func("/gathered-rows", test_gathered_rows_are_prefetched_where_they_can_be_foreseen);
    g_test_add_func("/image-views", test_views_of_an_image_share_its_kernel);
    g_test_add_func("/occupancy", test_scratch_memory_limits_occupancy);
    g_test_add_func("/unknown-axis", test_an_axis_that_a_run_decides_is_shared_out);
    g_test_add_func("/opencl", test_opencl_text_needs_no_more_than_opencl_promises);
    g_test_add_func("/explain", test_explanations);
    return g_test_run();
}
