/* The plans that a CPU gets for shapes on which the obvious kernel is slow. */
#include "tests/strategies/planning.h"

static json_t *on_a_cpu(const char *program) {
    return explanation_of(program, (FbOptions){.schedule = FB_SCHEDULE_CPU});
}

static size_t count_kernels(const char *program) {
    g_autoptr(json_t) explanation = on_a_cpu(program);
    return json_array_size(json_object_get(explanation, "kernels"));
}

static json_t *last_kernel(const char *program) {
    g_autoptr(json_t) explanation = on_a_cpu(program);
    const json_t *kernels = json_object_get(explanation, "kernels");
    return json_incref(json_array_get(kernels, json_array_size(kernels) - 1));
}

static int knob(const json_t *kernel, const char *name) {
    return fb_json_int(json_object_get(kernel, "schedule"), name);
}

static void test_a_few_long_columns_are_scanned_in_segments(void) {
    g_autoptr(json_t) tall =
        last_kernel("input x: f32[640000, 10] = |i, j| 1.0\noutput y = cumsum(x, axis: 0)\n");
    g_assert_cmpfloat(fb_json_real(tall, "work_groups"), >=, 16);
    g_assert_cmpuint(
        count_kernels("input x: f32[640000, 1000] = |i, j| 1.0\noutput y = cumsum(x, axis: 0)\n"), ==, 1);
}

static void test_narrow_products_take_records_or_tiles(void) {
    const struct {
        int depth, columns;
        const char *form;
        size_t rank;
    } cases[] = {{10, 10, "sweep", 1}, {10, 16, "product", 2}, {32, 3, "product", 2}, {100, 3, "columns", 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *program = g_strdup_printf("input x: f32[400000, %d] = |i, j| 1.0\n"
                                                   "input w: f32[%d, %d] = |i, j| 1.0\noutput y = x @ w\n",
                                                   cases[i].depth, cases[i].depth, cases[i].columns);
        g_autoptr(json_t) kernel = last_kernel(program);
        g_assert_cmpstr(fb_json_text(kernel, "form"), ==, cases[i].form);
        g_assert_cmpuint(json_array_size(json_object_get(kernel, "shape")), ==, cases[i].rank);
    }
}

static void test_short_rows_are_turned_in_squares(void) {
    g_autoptr(json_t) kernel = last_kernel(
        "input x: f32[64, 14, 14, 1024] = |n, y, x, c| 1.0\noutput y = transpose(x, [0, 3, 1, 2])\n");
    g_assert_cmpstr(fb_json_text(kernel, "form"), ==, "transpose");
}

static void test_a_slice_has_no_border(void) {
#define HALVES "input x: f32[8000, 200] = |i, j| 1.0\n"
    g_autoptr(json_t) first = last_kernel(HALVES "output y = sigmoid(x[:, :100])\n");
    g_autoptr(json_t) second = last_kernel(HALVES "output y = sigmoid(x[:, 100:])\n");
    g_assert_cmpint(knob(second, "lanes"), ==, knob(first, "lanes"));
}

static void test_rows_that_share_an_array_share_a_work_group(void) {
    g_autoptr(json_t) kernel = last_kernel(
        "input x: f32[3, 4000000] = |i, j| 1.0\ninput w: f32[3, 3] = |i, j| 1.0\noutput y = w @ x\n");
    g_assert_cmpint(knob(kernel, "chunk_rows"), ==, 3);
}

/* Each would be legal as one kernel, and slower. */
static void test_slow_fusions_are_declined(void) {
    const char *const programs[] = {
        /* Every picked row would bring its neighbours from memory. */
        "input x: f32[50000, 200] = |i, j| 1.0\ninput ids: i32[50000] = |i| 0\n"
        "output y = take(stencil(x, edge: clamp, |w| w[-2, 0] + w[-1, 0] + w[1, 0] + w[2, 0]), ids, axis: "
        "0)\n",
        /* A factor would gather its strided elements, behind the edge rule. */
        "input x: f32[150000, 64] = |i, j| 1.0\ninput w: f32[32, 32] = |i, j| 1.0\n"
        "output y = stencil(x[:, ::2], edge: wrap, |v| v[0, -2] + v[0, -1] + v[0, 1] + v[0, 2]) @ w\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        g_assert_cmpuint(count_kernels(programs[i]), >, 1);
    /* The sum would be left to the second launch, whose lanes run along the three channels. */
    g_assert_cmpuint(
        count_kernels("input x: f32[10000, 1001, 3] = |i, j, c| 1.0\noutput y = softmax(x, axis: 1)\n"), >=,
        3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/long-columns", test_a_few_long_columns_are_scanned_in_segments);
    g_test_add_func("/narrow-products", test_narrow_products_take_records_or_tiles);
    g_test_add_func("/short-turned-rows", test_short_rows_are_turned_in_squares);
    g_test_add_func("/far-slice", test_a_slice_has_no_border);
    g_test_add_func("/shared-array", test_rows_that_share_an_array_share_a_work_group);
    g_test_add_func("/slow-fusions", test_slow_fusions_are_declined);
    return g_test_run();
}
