/* Stages: their ids, their groups and their errors. */
#include "backends/stage_source.h"
#include "tests/backends/fixture.h"

static const FbStageParameter out_only[] = {{"out", FB_I32, FB_STAGE_WRITE}};

/* Each item adds its place to its own element, so one that runs twice or not at all shows. */
static const char mark_body[] =
    "// This has no barrier().\n"
    "const size_t place = (d0 * get_global_size(1) + d1) * get_global_size(2) + d2;\n"
    "int agrees = d0 == get_global_id(0) && d1 == get_global_id(1) && d2 == get_global_id(2);\n"
    "for (int k = 0; k < 3; k++)\n"
    "    agrees &= get_group_id(k) * get_local_size(k) + get_local_id(k) == get_global_id(k) &&\n"
    "              get_local_id(k) < get_local_size(k) && get_group_id(k) < get_num_groups(k);\n"
    "out[place] += agrees ? place + 1 : -1;\n";

/* Transposes each tile of 4 by 4. */
static const char tile_body[] = "#define SIDE 4\n"
                                "local int tile[SIDE * SIDE];\n"
                                "constant int offset[1] = {100};\n"
                                "__local int *row = tile + SIDE * get_local_id(0);\n"
                                "global int *mine = out + d0 * get_global_size(1) + d1;\n"
                                "private int column = get_local_id(1);\n"
                                "row[column] = 10 * d0 + d1;\n"
                                "barrier(CLK_LOCAL_MEM_FENCE);\n"
                                "*mine = tile[SIDE * column + get_local_id(0)] + offset[0];";

/* These are macros, functions or members in one dialect or the other. */
static const FbStageParameter awkward_names[] = {
    {"out", FB_I32, FB_STAGE_WRITE},    {"step", FB_I32, FB_STAGE_VALUE},
    {"x", FB_I8, FB_STAGE_VALUE},       {"min", FB_I32, FB_STAGE_READ},
    {"exp", FB_F32, FB_STAGE_VALUE},    {"threadIdx", FB_BOOL, FB_STAGE_VALUE},
    {"barrier", FB_I64, FB_STAGE_VALUE}};
static const char awkward_body[] = "out[d0] = step + x + min[d0] + (int)exp + threadIdx + barrier;";
static const char after_awkward[] =
    "__kernel void after(__global float *v) { float SIDE = NAN; v[0] = min(step(v[1], v[2]), SIDE); }";

typedef struct {
    FbStageSource source;
    FbProgram *program;
    FbKernel *kernel;
} Stage;

static FbStageSource source_of(const char *body, int rank) {
    return (FbStageSource){body, "test.fuse", 1, out_only, 1, rank};
}

static FbStageSource awkward_source(void) {
    return (FbStageSource){awkward_body, "test.fuse", 1, awkward_names, G_N_ELEMENTS(awkward_names), 1};
}

static Stage build_stage(FbStageSource source, const char *following_text) {
    g_autofree char *kernel_text = fb_stage_kernel_text(&source, "stage");
    g_autofree char *text = g_strconcat(kernel_text, following_text, NULL);
    FbProgram *program = compile(text, false);
    return (Stage){source, program, new_kernel(program, "stage")};
}

static void free_stage(const Stage *stage) {
    fb_kernel_free(stage->kernel);
    fb_program_free(stage->program);
}

/* The `count` ints that the stage leaves in a zeroed array. */
static int *run_stage(const Stage *stage, size_t count, const int64_t *range, const int64_t *local) {
    FbArgument out = {.buffer = new_buffer(count * sizeof(int), NULL)};
    int *values = g_new(int, count);
    ASSERT_OK(fb_stage_launch, &stage->source, stage->kernel, &out, range, local);
    ASSERT_OK(fb_buffer_read, out.buffer, 0, count * sizeof(int), values);
    fb_buffer_free(out.buffer);
    return values;
}

static void assert_covers(const Stage *stage, const int64_t *range, const int64_t *local) {
    enum { GUARD = 300 };
    int count = 1;
    for (int d = 0; d < stage->source.rank; d++)
        count *= (int)range[d];
    g_autofree int *values = run_stage(stage, count + GUARD, range, local);
    for (int i = 0; i < count + GUARD; i++)
        g_assert_cmpint(values[i], ==, i < count ? i + 1 : 0);
}

static void test_ranges(void) {
    for (int rank = 1; rank <= 3; rank++) {
        Stage stage = build_stage(source_of(mark_body, rank), "");
        assert_covers(&stage, (int64_t[]){1, 1, 1}, NULL);
        assert_covers(&stage, (int64_t[]){0, 4, 4}, NULL);
        assert_covers(&stage, (int64_t[]){301, 3, 2}, NULL);
        assert_covers(&stage, (int64_t[]){7, 11, 5}, (int64_t[]){2, 3, 4});
        assert_covers(&stage, (int64_t[]){130, 2, 1}, (int64_t[]){128, 1, 1});
        /* More groups than CUDA allows on y and z. */
        if (!device_is_simulated())
            assert_covers(&stage, (int64_t[]){70000, 2, 2}, (int64_t[]){1, 1, 1});
        free_stage(&stage);
    }
}

static void test_barrier(void) {
    Stage stage = build_stage(source_of(tile_body, 2), "");
    g_autofree int *values = run_stage(&stage, 96, (int64_t[]){12, 8}, (int64_t[]){4, 4});
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 8; x++)
            g_assert_cmpint(values[y * 8 + x], ==, 100 + 10 * (y / 4 * 4 + x % 4) + x / 4 * 4 + y % 4);
    ASSERT_FAILS(FB_ERROR_USAGE, "local size 4 must divide its range 9", fb_stage_launch, &stage.source,
                 stage.kernel, NULL, (int64_t[]){12, 9}, (int64_t[]){4, 4});
    free_stage(&stage);
}

static void test_barrier_without_local(void) {
    Stage stage = build_stage(source_of("barrier(CLK_GLOBAL_MEM_FENCE); out[d0] += d0 + 1;", 1), "");
    assert_covers(&stage, (int64_t[]){24}, NULL);
    assert_covers(&stage, (int64_t[]){7}, NULL);
    ASSERT_FAILS(FB_ERROR_USAGE, "not -1", fb_stage_launch, &stage.source, stage.kernel, NULL,
                 (int64_t[]){-1}, NULL);
    ASSERT_FAILS(FB_ERROR_USAGE, "at least 1", fb_stage_launch, &stage.source, stage.kernel, NULL,
                 (int64_t[]){4}, (int64_t[]){0});
    ASSERT_FAILS(FB_ERROR_USAGE, "groups of 65536 items", fb_stage_launch, &stage.source, stage.kernel, NULL,
                 (int64_t[]){65536}, (int64_t[]){65536});
    free_stage(&stage);
}

static void test_awkward_names(void) {
    Stage stage = build_stage(awkward_source(), after_awkward);
    FbBuffer *out = new_buffer(sizeof(int), &(int){1000});
    FbArgument arguments[] = {{.buffer = out},
                              {.type = FB_I32, .number.i = 200},
                              {.type = FB_I8, .number.i = -10},
                              {.buffer = out},
                              {.type = FB_F32, .number.f = 40},
                              {.type = FB_BOOL, .number.i = 1},
                              {.type = FB_I64, .number.i = 3}};
    int sum = 0;
    ASSERT_OK(fb_stage_launch, &stage.source, stage.kernel, arguments, (int64_t[]){1}, NULL);
    ASSERT_OK(fb_buffer_read, out, 0, sizeof sum, &sum);
    g_assert_cmpint(sum, ==, 1234);
    fb_buffer_free(out);
    free_stage(&stage);
}

static void test_reserved_names(void) {
    const char *names[] = {"half",   "NAN", "M_PI_F", "local", "class",       "new",
                           "float4", "d1",  "fb_ids", "__x",   "get_local_id"};
    FbStageParameter parameters[] = {out_only[0], out_only[0]};
    FbStageSource source = {"", "test.fuse", 1, parameters, 2, 1};
    ASSERT_FAILS(FB_ERROR_USAGE, "two parameters named 'out'", fb_stage_check, &source);
    parameters[1].name = "a\n";
    ASSERT_FAILS(FB_ERROR_USAGE, "not an identifier", fb_stage_check, &source);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        parameters[1].name = names[i];
        ASSERT_FAILS(FB_ERROR_USAGE, names[i], fb_stage_check, &source);
    }
    parameters[1].name = "locals";
    ASSERT_OK(fb_stage_check, &source);
}

/* Each gives the error of compiling `text`, or NULL after marking the test as skipped. */
static FbError *device_error(const char *text) {
    FbError *error = NULL;
    g_assert_null(try_compile(text, false, &error));
    return error;
}

static FbError *nvrtc_error(const char *text) {
    FbError *error = NULL;
    g_assert_null(try_nvrtc(text, false, &error));
    return error;
}

static void assert_cites(FbError *(*error_of)(const char *), const FbStageSource *source, int line,
                         const char *complaint) {
    g_autofree char *text = fb_stage_kernel_text(source, "stage");
    g_autoptr(FbError) error = error_of(text);
    if (!error)
        return;
    assert_error(error, FB_ERROR_BUILD, complaint);
    g_autofree char *place = g_strdup_printf("%s:%d:%d: error: ", source->file, line, error->column);
    g_assert_true(g_str_has_prefix(error->message, place));
    g_assert_cmpint(error->line, ==, line);
}

static void assert_errors_cite(FbError *(*error_of)(const char *)) {
    FbStageSource source = {"\r\n  out[0] = 1;\r\n  out[1] = nonesuch;\r\n",
                            "a \"b\"\\\n#error %s é(1):2.fuse",
                            40,
                            out_only,
                            1,
                            1};
    assert_cites(error_of, &source, 42, "nonesuch");
    source.parameters = &(FbStageParameter){"class", FB_I32, FB_STAGE_VALUE};
    assert_cites(error_of, &source, 40, "'class', a name that kernel code reserves");
}

static void test_errors(void) {
    if (device_is_simulated())
        g_test_skip("Oclgrind ignores #line");
    else
        assert_errors_cite(device_error);
}

static void test_nvrtc_errors(void) {
    assert_errors_cite(nvrtc_error);
}

static void test_nvrtc_compiles(void) {
    const FbStageSource sources[] = {source_of(mark_body, 1), source_of(mark_body, 3),
                                     source_of(tile_body, 2), awkward_source()};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autofree char *name = g_strdup_printf("stage%zu", i);
        g_autofree char *kernel_text = fb_stage_kernel_text(&sources[i], name);
        g_string_append(text, kernel_text);
    }
    g_string_append(text, after_awkward);
    FbError *error = NULL;
    g_autoptr(GArray) kernels = try_nvrtc(text->str, false, &error);
    assert_no_error(error);
    if (kernels)
        g_assert_cmpuint(kernels->len, ==, G_N_ELEMENTS(sources) + 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/device/ranges", test_ranges);
    g_test_add_func("/device/barrier", test_barrier);
    g_test_add_func("/device/barrier-without-local", test_barrier_without_local);
    g_test_add_func("/device/awkward-names", test_awkward_names);
    g_test_add_func("/device/reserved-names", test_reserved_names);
    g_test_add_func("/device/errors", test_errors);
    g_test_add_func("/nvrtc/compiles", test_nvrtc_compiles);
    g_test_add_func("/nvrtc/errors", test_nvrtc_errors);
    return run_device_tests();
}
