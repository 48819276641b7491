/* Runs each of a GPU's forms at the shapes where it changes its ways. The pins write ' for ". */
#include "fusion/json.h"
#include "tests/fusion/support.h"

#include <string.h>

typedef struct {
    const char *name, *form;
    const char *program; /* With $A, $B and $C for its extents. */
    const char *pins;    /* Keys for each of the plan's groups, or NULL. */
    int shapes[16][3];   /* Up to the first that is all zeros. */
} Case;

#define VECTOR "input x: f32[$A] = |i| random(1, i)\n"
#define MATRIX "input x: f32[$A, $B] = |i, j| random(1, i * $B + j)\n"
#define VOLUME "input x: f32[$A, $B, $C] = |i, j, k| random(1, (i * $B + j) * $C + k)\n"
#define DECIDED(shape)                                                                                       \
    "let k = sum(new([$B], |i| 1))\nlet x = keep(new([" shape "], |i, j| random(1, i + 7 * j)))\n"
#define WHOLE_NUMBERS "let n = map(x, |v| u32(1000 * v))\n"
/* Affine maps compose, and do not commute. */
#define PAIRS WHOLE_NUMBERS "let pairs = map(n, |v| (u64(2 * v + 1), v))\n"
#define COMPOSE "(u64(1), u32(0)), |p, q| (p.0 * q.0, p.1 * u32(q.0) + q.1)"
#define SOFTMAX                                                                                              \
    MATRIX                                                                                                   \
    "let top = max(x, axis: 1)\nlet e = map(x, |v, i, j| exp(v - top[i]))\nlet all = sum(e, axis: 1)\n"      \
    "output y = map(e, |v, i, j| v / all[i])\n"
#define CHAIN(edge, first, second)                                                                           \
    "let a = stencil(x, edge: " edge ", |p| " first ")\nlet b = stencil(a, x, edge: " edge                   \
    ", |p, q| " second ")\n"                                                                                 \
    "let c = stencil(b, edge: " edge ", |p| " first ")\noutput c\noutput top = max(c)\n"
#define CHAIN_1D(edge) VECTOR CHAIN(edge, "p[-1] + 2 * p[2]", "p[-5] - p[1] * q[3]")
#define CHAIN_2D(edge)                                                                                       \
    MATRIX CHAIN(edge, "p[-1, 0] + 2 * p[0, 1] + p[1, -1]", "p[-2, 2] - p[0, -1] * q[1, 0]")
#define CHAIN_3D(edge)                                                                                       \
    VOLUME CHAIN(edge, "p[-1, 0, 0] + p[0, 1, 0] - p[0, 0, -1]", "p[1, -1, 1] - p[0, 0, 0] * q[0, -2, 0]")
#define TIED "let ties = floor(300 * x)\n"
#define SMALL_GROUPS "'schedule': {'threads': 32, 'lanes': 1, 'turns': 1, 'chunk': 32}"

static const Case cases[] = {
    {"softmax",
     "register_rows",
     SOFTMAX,
     NULL,
     {{301, 5},
      {70, 8},
      {33, 31},
      {9, 64},
      {9, 100},
      {5, 1000},
      {5, 1024},
      {3, 4097},
      {3, 12000},
      {2, 32768}}},
    {"softmax of short rows", "sweep", SOFTMAX, NULL, {{1001, 2}, {1000, 3}, {513, 4}}},
    {"softmax of long rows", "rows", SOFTMAX, NULL, {{2, 70000}, {2, 100001}}},
    {"softmax in scratch memory", "rows", SOFTMAX, "'form': 'rows'", {{3, 40}, {3, 5000}, {2, 30000}}},
    {"ordered rows",
     "register_rows",
     MATRIX PAIRS "output y = reduce(pairs, " COMPOSE ", axis: 1).1\n",
     NULL,
     {{50, 7}, {5, 600}}},
    {"ordered long rows",
     "rows",
     MATRIX PAIRS "output y = reduce(pairs, " COMPOSE ", axis: 1).1\n",
     "'schedule': {'threads': 64, 'rows': 2, 'segments': 3}",
     {{3, 2049}, {4, 9001}}},
    {"rows times a vector",
     "rows",
     MATRIX "input v: f32[$B] = |j| random(2, j)\noutput y = sum(map(x, |e, i, j| e * v[j]), axis: 1)\n",
     "'schedule': {'rows': 4}",
     {{9, 4100}, {8, 2051}}},

    {"rows of NaNs",
     "register_rows",
     "input x: f32[$A, $B] = |i, j| if i == 1 { nan } else { -0.0 }\noutput top = max(x, axis: 1)\n"
     "output sign = 1 / sum(map(x, |v| where(v == v, v, 1)), axis: 1)\n",
     NULL,
     {{4, 64}, {4, 1024}}},
    {"rows that a run decides",
     "rows",
     DECIDED("$A, k") "output y = sum(x, axis: 1)\n",
     NULL,
     {{3, 1}, {3, 40}, {2, 70001}}},
    {"columns that a run decides",
     "columns",
     DECIDED("k, $A") "output y = sum(x, axis: 0)\n",
     NULL,
     {{8, 1}, {8, 40}, {3, 70001}}},
    {"columns",
     "columns",
     MATRIX "output mean = sum(x, axis: 0) / $A\noutput top = max(x, axis: 0)\n",
     NULL,
     {{20000, 1}, {9000, 3}, {3000, 16}, {700, 100}, {257, 1023}, {5, 5000}}},
    {"a middle axis",
     "columns",
     VOLUME "output y = sum(x, axis: 1)\n",
     NULL,
     {{7, 900, 3}, {40, 33, 8}, {3, 300, 70}}},
    {"ordered columns",
     "columns",
     MATRIX PAIRS "output y = reduce(pairs, " COMPOSE ", axis: 0).1\n",
     NULL,
     {{5000, 2}, {301, 37}}},

    {"totals",
     "sweep",
     VECTOR WHOLE_NUMBERS "output all = sum(x)\noutput most = max(n)\noutput twice = 2 * x\n",
     NULL,
     {{1}, {1000}, {70001}}},
    {"a tree of work-groups",
     "sweep",
     VECTOR PAIRS "output y = reduce(pairs, " COMPOSE ").1\n",
     SMALL_GROUPS,
     {{33}, {1024}, {1025}, {33000}}},
    {"boxes",
     "sweep",
     MATRIX "output y = stencil(x, edge: mirror, |p| p[-1, -1] + p[2, 0] - p[0, 3])\n",
     "'schedule': {'rows': 3}",
     {{2, 3}, {41, 36}, {17, 2200}, {17, 601}}},

    {"transpose",
     "transpose",
     MATRIX "let y = new([$B, $A], |j, i| x[i, j] + f32(j))\noutput y\noutput top = max(y)\n",
     NULL,
     {{16, 16}, {128, 192}, {100, 68}, {67, 131}}},
    {"symmetrise",
     "transpose",
     MATRIX "let bytes = keep(map(x, |v| u8(200 * v)))\noutput y = map(x, |v, i, j| v + x[j, i] * "
            "f32(bytes[j, i]))\n",
     NULL,
     {{96, 96}, {75, 75}}},
    {"turn the outer axis",
     "transpose",
     VOLUME "output y = new([$C, $B, $A], |k, j, i| x[i, j, k])\n",
     NULL,
     {{40, 3, 70}}},

    {"strips, clamped", "strips", CHAIN_2D("clamp"), NULL, {{1, 5}, {2, 1}, {90, 400}, {61, 333}}},
    {"strips, wrapped", "strips", CHAIN_2D("wrap"), NULL, {{2, 5}, {90, 400}, {61, 333}}},
    {"strips, mirrored", "strips", CHAIN_2D("mirror"), NULL, {{2, 5}, {90, 400}}},
    {"strips, filled", "strips", CHAIN_2D("fill(3.0)"), NULL, {{90, 400}}},
    {"strips along one axis", "strips", CHAIN_1D("wrap"), NULL, {{3}, {8000}, {7001}}},
    {"strips in three dimensions",
     "strips",
     CHAIN_3D("clamp"),
     "'tile': [6, 0, 0]",
     {{3, 4, 5}, {26, 75, 140}}},
    {"tiles", "tiles", CHAIN_2D("mirror"), "'form': 'tiles'", {{40, 700}}},
    {"tiles in all the scratch memory",
     "tiles",
     CHAIN_2D("clamp"),
     "'form': 'tiles', 'tile': [0, 6000]",
     {{9, 6500}}},

    {"scan", "one_pass_scan", VECTOR "output y = scan(x, 0.0, |p, q| p + q)\n", NULL, {{40000}, {30001}}},
    {"look back",
     "one_pass_scan",
     VECTOR PAIRS "output y = scan(pairs, " COMPOSE ").1\n",
     SMALL_GROUPS,
     {{33}, {1024}, {1057}, {34000}}},
    {"look back in rows",
     "one_pass_scan",
     MATRIX PAIRS "output y = scan(pairs, " COMPOSE ").1\n",
     SMALL_GROUPS,
     {{3, 1100}}},
    {"two passes",
     "scan",
     VECTOR PAIRS "output y = scan(pairs, " COMPOSE ").1\n",
     "'form': 'scan', 'schedule': {'segments': 70}",
     {{50000}, {9001}}},
    {"scan rows",
     "scan",
     MATRIX PAIRS "output y = scan(pairs, " COMPOSE ").1\n",
     NULL,
     {{501, 17}, {70, 100}, {9, 3001}}},
    {"select",
     "one_pass_select",
     VECTOR "output y = 2 * select(x, |v| v > 0.3)\n",
     NULL,
     {{1}, {1000}, {50001}}},
    {"select in two passes",
     "select",
     VECTOR "output y = 2 * select(x, |v| v > 0.3)\n",
     "'form': 'select'",
     {{1}, {50001}}},

    {"sort", "row_sort", MATRIX "output y = sort(x)\n", NULL, {{3001, 3}, {70, 33}, {2, 1000}, {1, 20001}}},
    {"argsort of wide keys",
     "row_sort",
     MATRIX TIED "output y = argsort(f64(ties))\n",
     NULL,
     {{5, 100}, {2, 3000}}},
    {"merge sort", "merge_sort", MATRIX TIED "output y = argsort(ties)\n", NULL, {{2, 20001}}},
    {"merge sort in small chunks",
     "merge_sort",
     DECIDED("$A, k") "output y = sort(x, descending: true)\n",
     "'schedule': {'turns': 2, 'chunk': 128}",
     {{3, 1}, {3, 129}, {2, 1500}}},
    {"top-k",
     "top_k",
     MATRIX TIED "output y = top_k(ties, $C).1\n",
     NULL,
     {{3000, 100, 1}, {9, 256, 8}, {2, 20001, 50}, {1, 9000, 700}}},
};

static char *program_at(const Case *c, const int *shape) {
    GString *text = g_string_new(c->program);
    for (int axis = 0; axis < 3; axis++) {
        g_autofree char *name = g_strdup_printf("$%c", 'A' + axis),
                        *extent = g_strdup_printf("%d", shape[axis]);
        g_string_replace(text, name, extent, 0);
    }
    return g_string_free(text, false);
}

static json_t *explanation_of(const FbExecutable *executable) {
    g_autofree char *text = fb_executable_explain(executable, FB_EXPLAIN_JSON);
    return json_loads(text, 0, NULL);
}

/* As few kernels as can be, with the case's pins. */
static FbExecutable *plan_case(const Case *c, FbInstance *instance) {
    g_autoptr(FbError) error = NULL;
    FbOptions options = {.fusion = "greedy:rules=off:rows=on:tiles=on:ends=on", .schedule = FB_SCHEDULE_GPU};
    g_autoptr(FbExecutable) unpinned = fb_executable_new(instance, &options, &error);
    assert_ok(error);
    g_autoptr(json_t) plan = explanation_of(unpinned);
    g_autofree char *text = g_strdelimit(g_strdup_printf("{%s}", c->pins ? c->pins : ""), "'", '"');
    g_autoptr(json_t) pins = json_loads(text, 0, NULL);
    for (size_t i = 0; i < json_array_size(json_object_get(plan, "groups")); i++)
        g_assert_cmpint(json_object_update(json_array_get(json_object_get(plan, "groups"), i), pins), ==, 0);
    g_autofree char *pinned = json_dumps(plan, 0);
    options.plan = pinned;
    FbExecutable *executable = fb_executable_new(instance, &options, &error);
    assert_ok(error);
    return executable;
}

/* Other devices have less room, or promise no progress, and may take another form. */
static void assert_form(const Case *c, const FbExecutable *executable) {
    g_autoptr(json_t) explanation = explanation_of(executable);
    const json_t *kernels = json_object_get(explanation, "kernels");
    if (fb_device_info(test_device())->promises_progress)
        g_assert_cmpstr(fb_json_text(json_array_get(kernels, json_array_size(kernels) - 1), "form"), ==,
                        c->form);
}

static void assert_same_bits(const GArray *first, const GArray *second) {
    for (guint i = 0; i < first->len; i++) {
        const FbArray *a = &g_array_index(first, FbArray, i), *b = &g_array_index(second, FbArray, i);
        size_t size = fb_scalar_size(a->type);
        g_assert_cmpmem(a->data, size * (size_t)fb_array_count(a), b->data, size * (size_t)fb_array_count(b));
    }
}

static void check_shape(const Case *c, const int *shape) {
    g_test_message("at %d, %d, %d", shape[0], shape[1], shape[2]);
    g_autofree char *program = program_at(c, shape);
    g_autoptr(FbWorkload) workload = load_text(program);
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbInstance) oracle = fb_instance_new(workload, NULL, &error);
    g_autoptr(FbInstance) instance = fb_instance_new(workload, test_device(), &error);
    assert_ok(error);
    g_autoptr(FbExecutable) reference = fb_executable_new(oracle, NULL, &error);
    g_autoptr(FbExecutable) executable = plan_case(c, instance);
    assert_form(c, executable);
    g_autoptr(GArray) want = run_for_outputs(oracle, reference, NULL, &error);
    g_autoptr(GArray) got = run_for_outputs(instance, executable, NULL, &error);
    g_autoptr(GArray) again = run_for_outputs(instance, executable, NULL, &error);
    assert_ok(error);
    g_autofree char *mismatch = compare_outputs(instance, got, want);
    g_assert_cmpstr(mismatch, ==, NULL);
    assert_same_bits(got, again);
}

static void test_case(gconstpointer data) {
    const Case *c = data;
    for (int i = 0; c->shapes[i][0]; i++)
        check_shape(c, c->shapes[i]);
}

int main(int argc, char **argv) {
    test_device();
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdelimit(g_strconcat("/", cases[i].name, NULL), " ,", '-');
        g_test_add_data_func(path, &cases[i], test_case);
    }
    int status = g_test_run();
    close_test_device();
    return status;
}
