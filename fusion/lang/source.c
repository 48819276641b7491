#include "fusion/lang/source.h"

#include <string.h>

/* A long line is shown this many characters to each side of the caret. */
enum { EXCERPT_REACH = 100 };

static const char *find_line(const char *text, int line) {
    for (const char *end; line > 1 && (end = strchr(text, '\n')); line--)
        text = end + 1;
    return text;
}

static bool ends_line(char c) {
    return c == '\0' || c == '\n';
}

static void append_excerpt(GString *message, const char *line, int column) {
    g_autoptr(GString) margin = g_string_new(NULL);
    int first = MAX(1, column - EXCERPT_REACH), at = 1;
    g_string_append(message, first > 1 ? "\n    ..." : "\n    ");
    g_string_append(margin, first > 1 ? "\n       " : "\n    ");
    for (; !ends_line(*line) && at <= column + EXCERPT_REACH; line = g_utf8_next_char(line), at++) {
        if (at < first)
            continue;
        gunichar c = g_utf8_get_char(line);
        g_string_append_unichar(message, c != '\t' && g_unichar_iscntrl(c) ? '?' : c);
        if (at < column)
            g_string_append_c(margin, c == '\t' ? '\t' : ' ');
    }
    g_string_append_printf(message, "%s%s^", ends_line(*line) ? "" : "...", margin->str);
}

bool fb_fail_at_list(FbError **error, const FbSource *source, FbPlace place, const char *format,
                     va_list arguments) {
    if (!error || *error)
        return false;
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s:%d:%d: error: ", source->name, place.line, place.column);
    g_string_append_vprintf(message, format, arguments);
    append_excerpt(message, find_line(source->text, place.line), place.column);
    fb_fail(error, FB_ERROR_WORKLOAD, "%s", message->str);
    (*error)->line = place.line;
    (*error)->column = place.column;
    return false;
}

bool fb_fail_at(FbError **error, const FbSource *source, FbPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fb_fail_at_list(error, source, place, format, arguments);
    va_end(arguments);
    return false;
}
