/* Programs at the limits work, and programs past them are refused. */
#include "tests/lang/run.h"

#include <string.h>

static const char preamble[] = "input a: i32[2] = |i| i + 1\nlet k = a[0]\n";

/* `start`, then `middle` that many times with $ as its number from 1 and ? as the one before, then `end`. */
static char *repeat(const char *start, const char *middle, int count, const char *end) {
    GString *text = g_string_new(start);
    for (int i = 1; i <= count; i++)
        for (const char *c = middle; *c; c++)
            if (*c == '$' || *c == '?')
                g_string_append_printf(text, "%d", i - (*c == '?'));
            else
                g_string_append_c(text, *c);
    return g_string_free(g_string_append(text, end), false);
}

static char *nest(const char *start, const char *opener, const char *core, const char *closer, int depth) {
    g_autofree char *first_half = repeat(start, opener, depth, core);
    return repeat(first_half, closer, depth, "");
}

/* These two free the text. */
static void assert_gives(char *text, const char *value) {
    g_autofree char *program = g_strconcat(preamble, text, "\n# expect x = ", value, NULL);
    assert_program(program);
    g_free(text);
}

static void assert_refused(char *text, const char *message) {
    g_autofree char *program = g_strconcat(preamble, text, NULL);
    g_autoptr(FbError) error = error_of(program);
    assert_says(error, message);
    g_free(text);
}

static void test_nesting(void) {
    static const char *const forms[][2] = {
        {"(", ")"}, {"1 * (0 + ", ")"}, {"abs(", ")"},
        {"-", ""},  {"a[-1 + ", "]"},   {"if k > 0 { ", " } else { 0 }"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        assert_gives(nest("output x = ", forms[i][0], "k", forms[i][1], 200), "1");
        assert_refused(nest("output x = ", forms[i][0], "k", forms[i][1], 201), "more than 200 deep");
        assert_refused(nest("output x = ", forms[i][0], "k", forms[i][1], 100000), "more than 200 deep");
    }
    assert_refused(nest("output x = ", "if ", "true", " { true } else { false }", 100000),
                   "more than 200 deep");
    assert_refused(repeat("output x = k", ".0", 100000, ""), "more than 200 deep");
    assert_refused(nest("let ", "(_, ", "_", ")", 100000), "more than 200 deep");
}

static void test_long_chains(void) {
    assert_gives(repeat("output x = k", " + k", 99999, ""), "100000");
    assert_gives(repeat("output x = map(a, |v| v", " + v", 9999, ")"), "[10000, 20000]");
    assert_gives(repeat("output x = k > 0", " && k < $ + 1", 20000, ""), "true");
    assert_gives(repeat("let v0 = k\n", "let v$ = v? + 1\n", 100000, "output x = v100000"), "100001");
    assert_gives(repeat("fn first() { k }\n", "let k = k + first()\n", 50000, "output x = k"), "50001");
}

static void test_else_if_chains(void) {
    assert_gives(repeat("output x = new([4], |i| { let j = i * 2000 - 1\n", "if j <= $ { 2 * $ } else ", 5000,
                        "{ -1 } })"),
                 "[2, 3998, 7998, -1]");
    assert_gives(repeat("var x = a\nfor i in 0..99 { ",
                        "if 40 / (41 - $) + i == 41 { x = x * $; break } else ", 40, "{ break } }\noutput x"),
                 "[1, 2]");
    assert_gives(repeat("output x = ", "if 40 / (41 - $) == 40 * k { a * $ } else ", 50, "{ a }"),
                 "[40, 80]");
}

static void test_call_chains(void) {
    assert_gives(repeat("fn g0(v) { v }\n", "fn g$(v) { g?(v) + 1 }\n", 200, "output x = g200(k)"), "201");
    assert_refused(repeat("fn g0(v) { v }\n", "fn g$(v) { g?(v) + 1 }\n", 50000, "output x = g50000(k)"),
                   "more than 200 deep");
}

static void test_inlining(void) {
    static const char doubling[] = "fn g$(v) { g?(g?(v)) }\n", past[] = "2000000 scalar operations";
    assert_gives(repeat("fn g0(v) { v + 1 }\n", doubling, 16, "output x = g16(k)"), "65537");
    assert_gives(repeat("fn g0(v) { v + 1 }\n", doubling, 2000, "output x = k"), "1");
    assert_refused(repeat("fn g0(v) { v + 1 }\n", doubling, 21, "output x = g21(k)"), past);
    assert_refused(repeat("fn g0(v) { v + 1 }\n", doubling, 2000, "output x = map(a, g2000)"), past);
    assert_refused(repeat("fn g0(v) { v }\n", doubling, 60, "input b: i32[1] = g60"), past);
    assert_refused(repeat("fn g0(v) { v + 1 }\n", doubling, 15, "output x = g15(a)"),
                   "20000 array operations");
}

static void test_array_operations(void) {
    assert_gives(repeat("output x = a", " + a", 20000, ""), "[20001, 40002]");
    assert_gives(repeat("", "let a = map(a, |v| v + 1)\n", 20000, "output x = a"), "[20001, 20002]");
    assert_refused(repeat("output x = a", " + a", 20001, ""), "20000 array operations");
    assert_refused(repeat("output x = a", "+a", 100000, ""), "20000 array operations");
}

static void test_types(void) {
    assert_refused(repeat("", "let k = (k, k)\n", 60, ""), "past the limit of 16384 numbers");
    assert_refused(repeat("", "let a = zip(a, a)\n", 60, ""), "past the limit of 16384 numbers");
    assert_refused(repeat("type T0 = C0\n", "type T$ = C$(a: T?, b: T?)\n", 60, ""),
                   "past the limit of 16384 numbers");
    assert_refused(repeat("", "let k = (k, 1)\n", 5000, ""), "more than 200 deep");
    assert_refused(repeat("type T = C0", " | C$", 256, ""), "at most 256 cases");
    assert_gives(repeat("type T = C0", " | C$", 255,
                        "\noutput x = map(new([1], |_| C255), |c| match c { C255 => 1, _ => 0 })"),
                 "[1]");
    assert_gives(repeat("output x = [0", ", $", 255, "][k * 255]"), "255");
    assert_refused(repeat("output x = [0", ", $", 256, "][0]"), "at most 256 numbers");
    g_autofree char *wide = repeat("", "let k = (k, k)\n", 14, "");
    assert_refused(repeat(wide, "var v$ = k\n", 1000, ""), "written out number by number");
}

static void test_evaluation(void) {
    static const char stencil[] = "output x = stencil(a, edge: clamp, |w| { var t = 0\n";
    assert_gives(g_strconcat(stencil, "for d in -50000..50000 { t += w[d] }; t })", NULL),
                 "[149999, 150000]");
    assert_refused(g_strconcat(stencil, "for d in 0..2000000000 { t += w[d] }; t })", NULL),
                   "stencil offsets is past");
    g_autofree char *loops = repeat(stencil, "for d$ in 0..2 {\n", 100, "t += w[0"),
                    *offset = repeat(loops, " + d$", 100, "]");
    assert_refused(repeat(offset, "}", 100, "; t })"), "stencil offsets is past");
    assert_refused(g_strdup("fn f() { var p = 1; while p > 0 {}; p }\nparam n = f()"), "past the limit");
}

static void test_elements(void) {
    static const char past[] = "past the limit of 2147483647 elements";
    assert_refused(g_strdup("input b: u8[65536, 32768] = |y, x| 0"), past);
    assert_refused(g_strdup("output x = new([2147483648], |i| i)"), past);
    assert_refused(g_strdup("output x = new([1 << 30, 1 << 30, k << 30], |z, y, x| 0)"), past);
    assert_refused(g_strdup("output x = sum(new([1 << 20, 0, 1 << 20], |z, y, x| 0), axis: 1)"), past);
    assert_gives(g_strdup("output x = size(new([1 << 30, 1 << 30, 1 << 30, 0], |a, b, c, d| 0))"), "0");

    g_autofree char *text =
        repeat("let v = f64(0)\n", "let v = (v, v)\n", 13, "let b = new([2147483647], |_| v)");
    g_autoptr(FbError) error = error_of(text);
    g_assert_cmpint(error->status, ==, FB_ERROR_MEMORY);
    g_assert_cmpint(error->line, ==, 15);
}

static void test_source_size(void) {
    g_autofree char *text = g_strnfill((4 << 20) + 1, '#');
    g_autoptr(FbError) error = error_of(text);
    assert_says(error, "4 MiB");
    fb_workload_free(must_load(text + 1));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/nesting", test_nesting);
    g_test_add_func("/limits/long-chains", test_long_chains);
    g_test_add_func("/limits/else-if-chains", test_else_if_chains);
    g_test_add_func("/limits/call-chains", test_call_chains);
    g_test_add_func("/limits/inlining", test_inlining);
    g_test_add_func("/limits/array-operations", test_array_operations);
    g_test_add_func("/limits/types", test_types);
    g_test_add_func("/limits/evaluation", test_evaluation);
    g_test_add_func("/limits/elements", test_elements);
    g_test_add_func("/limits/source-size", test_source_size);
    return g_test_run();
}
