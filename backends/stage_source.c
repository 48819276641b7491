/* The text of a stage's kernel. dialect/stage_open.cl has the part that never varies. */
#include "backends/stage_source.h"

#include "backends/build_log.h"

#include <string.h>

#include "stage_close.cl.h"
#include "stage_open.cl.h"

/* Both dialects' words, so that a stage that one device accepts is not refused by the next. */
static const char reserved_pattern[] =
    "^(?:d[012]|(?:fb_|FB_|__|_[A-Z]).*|defined|get_(?:work_dim|num_groups|group_id|(?:global|local)_(?:id|"
    "size))"
    /* C */
    "|auto|break|case|const|continue|default|do|else|enum|extern|for|goto|if|inline|register|restrict|return"
    "|signed|sizeof|static|struct|switch|typedef|typeof|union|unsigned|void|volatile|while|asm|size_t"
    /* OpenCL C */
    "|(?:u?char|u?short|u?int|u?long|half|float|double)(?:[23468]|16)?|bool|true|false|kernel|global|local"
    "|constant|private|generic|read_only|write_only|read_write|pipe|vec_step|image[123]d\\w*_t"
    /* Its macros */
    "|NAN|INFINITY|NULL|MAXFLOAT|HUGE_VALF?|CHAR_BIT|(?:[SU]?CHAR|U?SHRT|U?INT|U?LONG)_M(?:IN|AX)"
    "|(?:FLT|DBL|CLK?|cl_khr)_\\w+|M_(?:E|LOG2E|LOG10E|LN2|LN10|(?:[12]_)?PI(?:_[24])?|\\w*SQRT\\w+?)(?:_F)?"
    /* C++ */
    "|alignas|alignof|and|and_eq|bitand|bitor|catch|char(?:8|16|32)_t|class|compl|const_cast|constexpr|"
    "decltype"
    "|delete|dynamic_cast|explicit|export|friend|mutable|namespace|new|noexcept|not|not_eq|nullptr|operator"
    "|or|or_eq|protected|public|reinterpret_cast|static_assert|static_cast|template|this|thread_local|throw"
    "|try|typeid|typename|using|virtual|wchar_t|xor|xor_eq)$";

#define GENERATED_LINE "#line 1 \"generated\"\n"
#define OUTSIDE_COMMENTS "(?://[^\\n]*|/\\*(?s:.*?)\\*/)(*SKIP)(*FAIL)|"

static GRegex *body_pattern(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

bool fb_stage_has_barrier(const FbStageSource *stage) {
    return strstr(stage->body, "barrier") &&
           g_regex_match_simple(OUTSIDE_COMMENTS "\\bbarrier\\s*\\(", stage->body, G_REGEX_RAW, 0);
}

static bool check_name(const FbStageSource *stage, size_t index, FbError **error) {
    const char *name = stage->parameters[index].name;
    if (!g_regex_match_simple("^[A-Za-z_]\\w*\\z", name, G_REGEX_RAW, 0))
        return fb_fail(error, FB_ERROR_USAGE, "the name of stage parameter %zu is not an identifier",
                       index + 1);
    if (g_regex_match_simple(reserved_pattern, name, 0, 0))
        return fb_fail(error, FB_ERROR_USAGE,
                       "a stage cannot take or give '%s', a name that kernel code reserves: rename it", name);
    for (size_t earlier = 0; earlier < index; earlier++)
        if (g_str_equal(name, stage->parameters[earlier].name))
            return fb_fail(error, FB_ERROR_USAGE, "the stage has two parameters named '%s'", name);
    return true;
}

bool fb_stage_check(const FbStageSource *stage, FbError **error) {
    if (stage->rank < 1 || stage->rank > 3)
        return fb_fail(error, FB_ERROR_USAGE, "a stage's range has 1 to 3 extents, not %d", stage->rank);
    for (size_t i = 0; i < stage->parameter_count; i++)
        if (!check_name(stage, i, error))
            return false;
    return true;
}

static void append_signature(GString *text, const FbStageSource *stage, const char *kernel_name) {
    g_string_append_printf(text, "__kernel void %s(", kernel_name);
    for (size_t i = 0; i < stage->parameter_count; i++) {
        const FbStageParameter *parameter = &stage->parameters[i];
        bool is_array = parameter->access != FB_STAGE_VALUE;
        g_string_append_printf(text, "%s%s%s %s%s%s, ", is_array ? "__global " : "",
                               parameter->access == FB_STAGE_READ ? "const " : "",
                               fb_scalar_kernel_name(parameter->type), is_array ? "*" : "",
                               parameter->access == FB_STAGE_VARIABLE ? "fb_address_of_" : "",
                               parameter->name);
    }
    g_string_append(text, "uint fb_extent0, uint fb_extent1, uint fb_extent2, uint fb_middle_size) {\n");
}

static void name_variables(GString *text, const FbStageSource *stage, bool define) {
    for (size_t i = 0; i < stage->parameter_count; i++) {
        const char *name = stage->parameters[i].name;
        if (stage->parameters[i].access != FB_STAGE_VARIABLE)
            continue;
        g_string_append_printf(text, "#undef %s\n", name);
        if (define)
            g_string_append_printf(text, "#define %s (*fb_address_of_%s)\n", name, name);
    }
}

static void append_body(GString *text, const FbStageSource *stage) {
    /* CUDA would take `__local float *p` for a pointer that the whole group shares. */
    g_autoptr(GRegex) local_pointer = body_pattern(OUTSIDE_COMMENTS "\\b(?:__)?local\\b(?=[\\w \\t]*\\*)");
    g_autofree char *body =
        g_regex_replace_literal(local_pointer, stage->body, -1, 0, "FB_LOCAL_POINTER", 0, NULL);
    fb_append_line_directive(text, stage->file, stage->first_line);
    g_string_append_printf(text, "%s\n}\n", g_strchomp(body));
}

/* So that they do not reach the kernels that follow. */
static void undefine_body_macros(GString *text, const FbStageSource *stage) {
    g_autoptr(GRegex) definition = body_pattern(OUTSIDE_COMMENTS "^[ \\t]*#[ \\t]*define[ \\t]+(\\w+)");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(definition, stage->body, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(text, "#undef %s\n", name);
    }
}

char *fb_stage_kernel_text(const FbStageSource *stage, const char *kernel_name) {
    GString *text = g_string_new(NULL);
    g_autoptr(FbError) error = NULL;
    fb_append_line_directive(text, stage->file, stage->first_line);
    if (!fb_stage_check(stage, &error)) {
        g_string_append_printf(text, "#error %s\n" GENERATED_LINE, error->message);
        return g_string_free(text, false);
    }
    append_signature(text, stage, kernel_name);
    g_string_append_printf(text, GENERATED_LINE "#define FB_LAST %d\n#define FB_HAS_BARRIER %d\n%s",
                           stage->rank - 1, fb_stage_has_barrier(stage), stage_open_cl);
    name_variables(text, stage, true);
    append_body(text, stage);
    g_string_append_printf(text, GENERATED_LINE "%s", stage_close_cl);
    name_variables(text, stage, false);
    undefine_body_macros(text, stage);
    return g_string_free(text, false);
}
