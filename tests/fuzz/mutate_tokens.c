/* Changes one word, number or line of a program, so that many inputs get past the parser and the typer. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

static const char *const awkward_numbers[] = {"0",
                                              "1",
                                              "2",
                                              "3",
                                              "-1",
                                              "17",
                                              "64",
                                              "255",
                                              "65536",
                                              "46341",
                                              "1073741824",
                                              "2147483647",
                                              "-2147483648",
                                              "4294967296",
                                              "9223372036854775807",
                                              "18446744073709551615",
                                              "0.5",
                                              "1e38",
                                              "1e308",
                                              "inf",
                                              "nan"};

static const char *const token_patterns[] = {"\\b[A-Za-z_]\\w*", "\\b\\d[\\w.]*", "[-+*/%<>&|^!=]+", ".+\n",
                                             "\\w+\\([^()]*\\)|\\w+\\[[^][]*\\]|\\b\\w+\\b"};
enum { NUMBERS = 1, KINDS = G_N_ELEMENTS(token_patterns) };

typedef struct {
    int start, end;
} Span;

static GArray *find_tokens(const GString *text, unsigned kind) {
    static GRegex *regexes[KINDS];
    if (!regexes[kind])
        regexes[kind] = g_regex_new(token_patterns[kind], G_REGEX_RAW, 0, NULL);
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regexes[kind], text->str, 0, &match);
    for (Span span; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &span.start, &span.end);
        g_array_append_val(spans, span);
    }
    return spans;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    unsigned kind = g_rand_int(random) % (KINDS + 2);
    g_autoptr(GArray) spans = kind < KINDS ? find_tokens(text, kind) : NULL;
    if (!spans || !spans->len)
        return LLVMFuzzerMutate(data, size, max_size);
    Span to = g_array_index(spans, Span, g_rand_int(random) % spans->len);
    Span from = g_array_index(spans, Span, g_rand_int(random) % spans->len);
    g_autofree char *token =
        kind == NUMBERS ? g_strdup(awkward_numbers[g_rand_int(random) % G_N_ELEMENTS(awkward_numbers)])
                        : g_strndup(text->str + from.start, from.end - from.start);
    /* A line is as often added as put in another's place. */
    if (!g_str_has_suffix(token, "\n") || g_rand_boolean(random))
        g_string_erase(text, to.start, to.end - to.start);
    g_string_insert(text, to.start, token);
    memcpy(data, text->str, MIN(text->len, max_size));
    return MIN(text->len, max_size);
}
