/* The CPU schedule's float functions, against libm's doubles, at each vector width. */
#include "tests/backends/fixture.h"

#include "lanes.cl.h"
#include "vector_math.cl.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { INPUT_COUNT = 1 << 18 };

static double reciprocal_root(double x) {
    return 1 / sqrt(x);
}

/* This and the next mirror their `call` in the table. */
static double scaled(double x, double y) {
    return ldexp(x, (int)fmin(fmax(y, -1e9), 1e9));
}

static double product_error(double x, double y) {
    return fmaf(x, y, -((float)x * (float)y));
}

typedef struct {
    const char *name;
    double ulps; /* OpenCL 1.2's bound; 0 asks for the nearest float. */
    double (*unary)(double);
    double (*binary)(double, double);
    const char *call; /* If not just the name and the arguments. */
} Function;

static const Function functions[] = {
    {"fabs", 0, .unary = fabs},
    {"floor", 0, .unary = floor},
    {"ceil", 0, .unary = ceil},
    {"round", 0, .unary = round},
    {"trunc", 0, .unary = trunc},
    {"sqrt", 0, .unary = sqrt},
    {"rsqrt", 2, .unary = reciprocal_root},
    {"cbrt", 2, .unary = cbrt},
    {"exp", 3, .unary = exp},
    {"exp2", 3, .unary = exp2},
    {"expm1", 3, .unary = expm1},
    {"log1p", 2, .unary = log1p},
    {"log", 3, .unary = log},
    {"log2", 3, .unary = log2},
    {"log10", 3, .unary = log10},
    {"sin", 4, .unary = sin},
    {"cos", 4, .unary = cos},
    {"tan", 5, .unary = tan},
    {"asin", 4, .unary = asin},
    {"acos", 4, .unary = acos},
    {"atan", 5, .unary = atan},
    {"sinh", 4, .unary = sinh},
    {"cosh", 4, .unary = cosh},
    {"tanh", 5, .unary = tanh},
    {"asinh", 4, .unary = asinh},
    {"acosh", 4, .unary = acosh},
    {"atanh", 5, .unary = atanh},
    {"erf", 16, .unary = erf},
    {"erfc", 16, .unary = erfc},
    {"tgamma", 16, .unary = tgamma},
    {"lgamma", 16, .unary = lgamma}, /* OpenCL sets no bound. */
    {"pow", 16, .binary = pow},
    {"atan2", 6, .binary = atan2},
    {"hypot", 4, .binary = hypot},
    {"fmod", 0, .binary = fmod},
    {"ldexp", 0, .binary = scaled, .call = "fb_ldexp(x, FB_VECTOR(convert_int)(fmin(fmax(y, -1e9f), 1e9f)))"},
    {"fma", 0, .binary = product_error, .call = "fb_fma(x, y, -(x * y))"},
};

/* ---- Inputs ---- */

/* Each also comes negated, and with both its neighbours. */
static const float landmarks[] = {
    0,   FLT_TRUE_MIN, FLT_MIN, 1e-20f,  0.5f,    M_SQRT1_2, 1,         M_SQRT2,  1.5f,     M_PI_2, 2,   2.5f,
    3,   M_PI,         4,       10,      35.04f,  87.33f,    88.72284f, 89.4f,    103.972f, 126,    128, 149,
    150, 0x1p18f,      0x1p23f, 0x1p24f, 0x1p31f, 1e20f,     FLT_MAX,   INFINITY, NAN};
enum { SPECIAL_COUNT = 6 * G_N_ELEMENTS(landmarks) };

static float special(size_t index) {
    float value = landmarks[index / 6];
    if (index % 3)
        value = nextafterf(value, index % 3 == 1 ? INFINITY : 0);
    return index % 2 ? -value : value;
}

static float any_float(GRand *random) {
    union {
        uint32_t bits;
        float value;
    } number = {g_rand_int(random)};
    return isnan(number.value) ? NAN : number.value;
}

static float moderate_float(GRand *random) {
    double fraction = g_rand_double_range(random, -1, 1);
    return ldexp(fraction, g_rand_int_range(random, -3, 9));
}

/* Kinds of input come in runs, so that whole vectors stay off the rare paths. */
static void draw_pair(GRand *random, size_t index, float *x, float *y) {
    switch (index / 64 % 6) {
    case 0:
        *x = any_float(random);
        *y = any_float(random);
        break;
    case 1:
        *x = moderate_float(random);
        *y = moderate_float(random);
        break;
    case 2: /* Magnitudes alike. */
        *x = any_float(random);
        *y = *x * moderate_float(random);
        break;
    case 3: /* Powers over the whole range, where the logarithm's error counts most. */
        *x = fabsf(moderate_float(random));
        *y = g_rand_double_range(random, -152, 130) / log2f(*x);
        break;
    case 4:
        *x = any_float(random);
        *y = roundf(moderate_float(random));
        break;
    default: /* Where reducing an angle cancels most. */
        *x = M_PI_2 * round(exp2(g_rand_double_range(random, 0, 20)));
        *y = moderate_float(random);
    }
}

typedef struct {
    float x[INPUT_COUNT], y[INPUT_COUNT];
} Inputs;

static Inputs inputs, shuffled;
static int origins[INPUT_COUNT]; /* Of each shuffled input. */

static void make_inputs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (i < SPECIAL_COUNT * SPECIAL_COUNT) {
            inputs.x[i] = special(i % SPECIAL_COUNT);
            inputs.y[i] = special(i / SPECIAL_COUNT);
        } else {
            draw_pair(random, i, &inputs.x[i], &inputs.y[i]);
        }
        int other = g_rand_int_range(random, 0, i + 1);
        origins[i] = origins[other];
        origins[other] = i;
    }
    for (int i = 0; i < INPUT_COUNT; i++) {
        shuffled.x[i] = inputs.x[origins[i]];
        shuffled.y[i] = inputs.y[origins[i]];
    }
}

/* ---- Running ---- */

/* One kernel for all functions, since each kernel is slow to build. */
static FbProgram *compile_functions(int width, const char *preamble) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "\n%s\n#define FB_WIDTH %d\n%s\n%s\n"
                    "FB_KERNEL(1) void apply(__global const FB_VECTOR(float) *inputs,\n"
                    "                        __global FB_VECTOR(float) *results, int function) {\n"
                    "    volatile int chosen = function;\n"
                    "    size_t i = get_global_id(0);\n"
                    "    FB_VECTOR(float) x = inputs[i], y = inputs[get_global_size(0) + i];\n",
                    preamble, width, lanes_cl, vector_math_cl);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        const Function *function = &functions[i];
        g_autofree char *call = g_strdup_printf("fb_%s(%s)", function->name, function->unary ? "x" : "x, y");
        /* PoCL 7 aborts on a switch here, and LLVM makes none of a volatile. */
        g_string_append_printf(text, "    if (chosen == %zu) results[i] = %s;\n", i,
                               function->call ? function->call : call);
    }
    g_string_append(text, "}\n");
    return compile(text->str, false);
}

static float *apply(FbKernel *kernel, int width, const Function *function, const Inputs *values) {
    float *results = g_new(float, INPUT_COUNT);
    FbArgument arguments[] = {{.buffer = new_buffer(sizeof *values, values)},
                              {.buffer = new_buffer(sizeof values->x, NULL)},
                              {.type = FB_I32, .number.i = function - functions}};
    FbRange range = {1, {INPUT_COUNT / width}, {1}};
    ASSERT_OK(fb_kernel_launch, kernel, arguments, G_N_ELEMENTS(arguments), &range);
    ASSERT_OK(fb_buffer_read, arguments[1].buffer, 0, sizeof values->x, results);
    fb_buffer_free(arguments[0].buffer);
    fb_buffer_free(arguments[1].buffer);
    return results;
}

/* ---- Checking ---- */

static bool same_float(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* 0 for the nearest float. Zeros, infinities, NaNs and signs must be exact. */
static double ulps_off(float got, double wanted) {
    if (same_float(got, wanted))
        return 0;
    if (isnan(got) || !isfinite(wanted) || wanted == 0 || !signbit(got) != !signbit(wanted))
        return INFINITY;
    double size = isinf(got) ? 0x1p128 : fabsf(got);
    return fabs(size - fabs(wanted)) / ldexp(1, CLAMP(ilogb(wanted), -126, 127) - 23);
}

static void check_accuracy(const Function *function, const float *results) {
    for (int i = 0; i < INPUT_COUNT; i++) {
        double x = inputs.x[i], y = inputs.y[i];
        double wanted = function->unary ? function->unary(x) : function->binary(x, y);
        if (ulps_off(results[i], wanted) > function->ulps) {
            g_test_message("%s with x = %a, y = %a gave %a, not %a", function->name, x, y, results[i],
                           wanted);
            g_test_fail();
            return;
        }
    }
}

static void check_lane_independence(const Function *function, const float *results, const float *reshuffled) {
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (!same_float(reshuffled[i], results[origins[i]])) {
            g_test_message("%s with x = %a, y = %a gave %a, but %a among other neighbours", function->name,
                           shuffled.x[i], shuffled.y[i], results[origins[i]], reshuffled[i]);
            g_test_fail();
            return;
        }
    }
}

static void check_functions(int width, const char *preamble) {
    FbProgram *program = compile_functions(width, preamble);
    FbKernel *kernel = new_kernel(program, "apply");
    for (const Function *function = functions; function < functions + G_N_ELEMENTS(functions); function++) {
        g_autofree float *results = apply(kernel, width, function, &inputs);
        g_autofree float *reshuffled = apply(kernel, width, function, &shuffled);
        check_accuracy(function, results);
        check_lane_independence(function, results, reshuffled);
    }
    fb_kernel_free(kernel);
    fb_program_free(program);
}

static void test_width(gconstpointer width) {
    check_functions(GPOINTER_TO_INT(width), "");
}

static void test_with_a_narrow_divider(void) {
    check_functions(16, "#define FB_NARROW_DIVIDER");
}

static void test_without_fma(void) {
    check_functions(4, "#undef __FMA__");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    make_inputs();
    g_test_add_data_func("/math/width-4", GINT_TO_POINTER(4), test_width);
    g_test_add_data_func("/math/width-8", GINT_TO_POINTER(8), test_width);
    g_test_add_data_func("/math/width-16", GINT_TO_POINTER(16), test_width);
    g_test_add_func("/math/narrow-divider", test_with_a_narrow_divider);
    g_test_add_func("/math/without-fma", test_without_fma);
    return run_device_tests();
}
