/* The parser's token handling, and the forms that several parts of the grammar use. */
#include "fusion/lang/parser.h"

void fb_parser_advance(FbParser *parser) {
    parser->previous = parser->token;
    parser->token = parser->ahead;
    parser->ahead = fb_lexer_next(&parser->lexer);
}

bool fb_parser_accept(FbParser *parser, const char *spelling) {
    if (!fb_token_is(&parser->token, spelling))
        return false;
    fb_parser_advance(parser);
    return true;
}

static const char *describe(FbParser *parser, const FbToken *token) {
    switch (token->kind) {
    case FB_TOKEN_END:
        return "the end of the file";
    case FB_TOKEN_LINE_END:
        return "the end of the line";
    case FB_TOKEN_NUMBER:
        return "a number";
    case FB_TOKEN_TEXT:
        return "quoted text";
    default:
        return fb_arena_printf(parser->lexer.file->arena, "%s`%s`",
                               token->name && token->name->is_reserved ? "the keyword " : "",
                               token->spelling);
    }
}

void fb_parser_expected(FbParser *parser, const char *what) {
    FbLexer *lexer = &parser->lexer;
    if (parser->token.kind == FB_TOKEN_END && lexer->open_count)
        fb_lexer_fail(lexer, lexer->open[lexer->open_count - 1].place, "this `%c` is never closed",
                      lexer->open[lexer->open_count - 1].bracket);
    fb_lexer_fail(lexer, parser->token.place, "expected %s, found %s", what,
                  describe(parser, &parser->token));
}

void fb_parser_expect(FbParser *parser, const char *spelling) {
    if (!fb_parser_accept(parser, spelling))
        fb_parser_expected(parser, fb_arena_printf(parser->lexer.file->arena, "`%s`", spelling));
}

FbSyntax *fb_parser_node(FbParser *parser, FbSyntaxKind kind) {
    FbSyntaxFile *file = parser->lexer.file;
    FbSyntax *node = FB_NEW(file->arena, FbSyntax, 1);
    node->kind = kind;
    node->place = parser->token.place;
    node->item = file->items.count;
    node->has_effects = kind == FB_SYNTAX_ASSIGN || kind == FB_SYNTAX_BREAK || kind == FB_SYNTAX_STAGE;
    return node;
}

FbSyntax *fb_parser_named_node(FbParser *parser, FbSyntaxKind kind) {
    if (!fb_token_is_name(&parser->token))
        fb_parser_expected(parser, "a name");
    FbSyntax *node = fb_parser_node(parser, kind);
    node->name = parser->token.name;
    fb_parser_advance(parser);
    return node;
}

FbSyntax *fb_parser_add(FbParser *parser, FbSyntax *parent, FbSyntax *child) {
    if (child->depth >= FB_MAX_TREE_DEPTH)
        fb_lexer_refuse_nesting(&parser->lexer, parent->place);
    parent->depth = (uint16_t)MAX(parent->depth, child->depth + 1);
    parent->has_effects |= child->has_effects && parent->kind != FB_SYNTAX_BLOCK;
    FB_PUSH(parser->lexer.file->arena, parent->children, child);
    return parent;
}

FbSyntax *fb_parse_sequence(FbParser *parser, FbSyntax *parent, FbParse *child, const char *closer,
                            bool may_be_empty) {
    FbPlace opened = parser->previous.place;
    if (may_be_empty && fb_parser_accept(parser, closer))
        return parent;
    for (;;) {
        fb_parser_add(parser, parent, child(parser));
        bool has_comma = fb_parser_accept(parser, ",");
        if (fb_parser_accept(parser, closer))
            return parent;
        if (!has_comma)
            fb_parser_expected(parser, fb_arena_printf(parser->lexer.file->arena,
                                                       "`,` or the `%s` that closes line %d, column %d",
                                                       closer, opened.line, opened.column));
    }
}

bool fb_parser_closes_brace(FbParser *parser, FbPlace opened) {
    if (parser->token.kind == FB_TOKEN_END)
        fb_lexer_fail(&parser->lexer, opened, "this `{` is never closed");
    return fb_parser_accept(parser, "}");
}

FbSyntax *fb_parse_name(FbParser *parser) {
    return fb_parser_named_node(parser, FB_SYNTAX_NAME);
}

static FbSyntax *parse_name_or_tuple(FbParser *parser, FbParse *part, const char *what) {
    if (fb_token_is_name(&parser->token))
        return fb_parse_name(parser);
    FbSyntax *tuple = fb_parser_node(parser, FB_SYNTAX_TUPLE);
    if (!fb_parser_accept(parser, "("))
        fb_parser_expected(parser, what);
    if (fb_parse_sequence(parser, tuple, part, ")", false)->children.count < 2)
        fb_lexer_fail(&parser->lexer, tuple->place, "a tuple has at least two parts; drop the brackets");
    return tuple;
}

FbSyntax *fb_parse_pattern(FbParser *parser) {
    return parse_name_or_tuple(parser, fb_parse_pattern, "a name or a tuple of names");
}

FbSyntax *fb_parse_type(FbParser *parser) {
    return parse_name_or_tuple(parser, fb_parse_type, "a type");
}
