/* A draft is a program's text with marked spans, each of which may become something simpler. Spans nest. The
 * generator marks only changes that keep a comparison sound, so the shrinker needs no grammar. */
#ifndef FB_TEST_DRAFT_H
#define FB_TEST_DRAFT_H

#include <glib.h>
#include <stdbool.h>

/* A span is OPEN key BODY text {OR simpler} CLOSE. A span within it that has the same key may replace it. The
 * empty key marks whole lines, and matches no other. */
#define SPAN_OPEN "\001"
#define SPAN_BODY "\002"
#define SPAN_OR "\003"
#define SPAN_CLOSE "\004"

/* The program that the draft stands for. */
char *draft_render(const char *draft);

/* The drafts that simplify the span that opens at `span`. Every other line keeps its number. */
GPtrArray *draft_simplify(const char *draft, const char *span);

/* What follows the innermost span that holds `inside`. */
const char *draft_past_span(const char *inside);

static inline bool draft_span_is_lines(const char *span) {
    return span[1] == *SPAN_BODY;
}

#endif
