/* Compilers differ in how they read escapes in a file name and in how they print a place, so a name travels
 * through them percent-encoded, behind a mark. */
#include "backends/build_log.h"

#define MARK "user:"

/* PoCL writes "error: FILE:1:2: text", Clang "FILE:1:2: error: text" and NVRTC "FILE(1): error: text". */
static const char diagnostic_pattern[] =
    "^(?:(?:fatal )?error: )?" MARK "(?<file>[\\w%.~/-]*)[:(](?<line>\\d+)(?::(?<column>\\d+)|\\))"
    "(?: <Spelling=[^>\\n]*>)?: (?!note|warning|remark)(?:(?:fatal |catastrophic )?error: )?(?<text>.*)$";

void fb_append_line_directive(GString *source, const char *file, int line) {
    g_string_append_printf(source, "#line %d \"" MARK, MAX(line, 1));
    g_string_append_uri_escaped(source, file, "/", false);
    g_string_append(source, "\"\n");
}

static int fetch_number(const GMatchInfo *match, const char *name) {
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return MAX((int)g_ascii_strtoll(digits, NULL, 10), 1);
}

static void append_diagnostic(GString *message, const GMatchInfo *match) {
    g_autofree char *encoded = g_match_info_fetch_named(match, "file");
    g_autofree char *file = g_uri_unescape_string(encoded, NULL);
    g_autofree char *text = g_match_info_fetch_named(match, "text");
    g_string_append_printf(message, "%s%s:%d:%d: error: %s", message->len ? "\n" : "", file ? file : encoded,
                           fetch_number(match, "line"), fetch_number(match, "column"), text);
}

bool fb_fail_build(FbError **error, const char *log) {
    if (!error || *error)
        return false;
    g_autofree char *text = g_strchomp(g_utf8_make_valid(log, -1));
    g_autoptr(GRegex) diagnostic = g_regex_new(diagnostic_pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(diagnostic, text, 0, &match))
        return fb_fail(error, FB_ERROR_BUILD, "the device's compiler refused the kernels:\n%s", text);

    int line = fetch_number(match, "line");
    int column = fetch_number(match, "column");
    g_autoptr(GString) message = g_string_new(NULL);
    do
        append_diagnostic(message, match);
    while (g_match_info_next(match, NULL));
    fb_fail(error, FB_ERROR_BUILD, "%s", message->str);
    (*error)->line = line;
    (*error)->column = column;
    return false;
}
