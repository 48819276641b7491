/* Making terms, taking them apart, and turning them into nodes. */
#include "fusion/lang/typer.h"

/* A deeper expression goes into a let, so that a long chain of operators makes a shallow tree. */
enum { DEEPEST_EXPRESSION = 32 };

FbTerm *fb_terms_new(FbTyper *typer, FbPlace place, int count) {
    fb_typer_spend(typer, place, count);
    return FB_NEW(typer->scratch, FbTerm, count);
}

FbTerm fb_term_nothing(FbPlace place) {
    return (FbTerm){FB_TERM_NOTHING, .is_pinned = true, .place = place, .type = fb_type_nothing()};
}

FbTerm fb_term_number(FbPlace place, FbScalar type, FbNumber number) {
    return (FbTerm){FB_TERM_NUMBER, .is_pinned = true, .place = place, .type = fb_type_scalar(type),
                    .number = number};
}

FbTerm fb_term_literal(FbPlace place, FbLiteral literal) {
    FbScalar type = literal.type == FB_I64 ? FB_I32 : literal.type == FB_F64 ? FB_F32 : literal.type;
    FbTerm term = fb_term_number(place, type, literal.number);
    term.is_constant = type != FB_U64;
    return term;
}

FbScalar fb_term_storage(FbTerm term) {
    FbScalar type = term.type->scalar;
    return !term.is_constant || type == FB_BOOL ? type : type == FB_I32 ? FB_I64 : FB_F64;
}

FbTerm fb_term_parts(FbPlace place, const FbType *type, const FbTerm *parts) {
    FbTerm term = {FB_TERM_PARTS, .is_pinned = true, .place = place, .type = type, .parts = parts};
    for (int i = 0; i < type->count; i++)
        term.is_pinned &= parts[i].is_pinned;
    return term;
}

FbTerm fb_term_tuple(FbTyper *typer, FbPlace place, const FbTerm *parts, int count) {
    const FbType **types = FB_NEW(typer->scratch, const FbType *, count);
    for (int i = 0; i < count; i++)
        types[i] = parts[i].type;
    FbType form = {FB_TYPE_TUPLE, .count = count, .parts = types};
    return fb_term_parts(place, fb_typer_intern(typer, place, form), parts);
}

static FbTerm wrap_node(FbExpr *node) {
    return (FbTerm){FB_TERM_NODE, .place = node->place, .type = node->type, .node = node};
}

FbTerm fb_term_of(FbTyper *typer, FbExpr *node) {
    if (node->type != fb_type_nothing())
        return node->depth > DEEPEST_EXPRESSION ? fb_term_pin(typer, wrap_node(node), NULL) : wrap_node(node);
    fb_typer_emit(typer, node);
    return fb_term_nothing(node->place);
}

FbTerm fb_term_variable(FbTyper *typer, FbPlace place, FbVariable *variable) {
    FbTerm term = wrap_node(fb_typer_node(typer, FB_EXPR_VARIABLE, place, variable->type, NULL, 0));
    term.node->variable = variable;
    term.is_pinned = true;
    return term;
}

/* A pinned node is a variable or an input, perhaps under parts and fields. */
static FbExpr *copy_pinned(FbTyper *typer, const FbExpr *node, FbPlace place) {
    fb_typer_spend(typer, place, 1);
    FbExpr *copy = fb_arena_copy(typer->tree->arena, node, sizeof *node);
    copy->place = place;
    if (node->operand_count) {
        copy->operands = FB_NEW(typer->tree->arena, FbExpr *, 1);
        copy->operands[0] = copy_pinned(typer, node->operands[0], place);
    }
    return copy;
}

/* Code that raises the error, and has the term's type. */
static FbExpr *raise_deferred(FbTyper *typer, FbTerm term) {
    const FbDeferredError *error = term.error;
    FbTerm zero = fb_term_number(error->place, FB_I32, (FbNumber){0}), operands[] = {zero, zero};
    if (error->list_length) {
        FbTerm *items = fb_terms_new(typer, error->place, error->list_length);
        for (int i = 0; i < error->list_length; i++)
            items[i] = zero;
        FbType form = {FB_TYPE_LIST, .element = zero.type, .count = error->list_length};
        operands[0] = fb_term_parts(error->place, fb_typer_intern(typer, error->place, form), items);
        operands[1] = fb_term_number(error->place, error->index.type, error->index.number);
    } else {
        operands[0].number.i = 1;
    }
    FbExprKind kind = error->list_length ? FB_EXPR_ITEM : FB_EXPR_PRIMITIVE;
    FbTerm failing = wrap_node(fb_typer_node(typer, kind, error->place, zero.type, operands, 2));
    failing.node->primitive = FB_DIV;
    return term.type == zero.type
               ? failing.node
               : fb_typer_node(typer, FB_EXPR_CONVERT, error->place, term.type, &failing, 1);
}

static FbExpr *number_node(FbTyper *typer, FbTerm term) {
    if (term.error)
        return raise_deferred(typer, term);
    FbExpr *node = fb_typer_node(typer, FB_EXPR_CONSTANT, term.place, term.type, NULL, 0);
    node->number = fb_term_assign(typer, term, term.type, "a constant").number;
    return node;
}

FbExpr *fb_term_node(FbTyper *typer, FbTerm term) {
    fb_typer_require_value(typer, term);
    if (term.kind == FB_TERM_NUMBER)
        return number_node(typer, term);
    if (term.kind == FB_TERM_NODE)
        return term.is_pinned ? copy_pinned(typer, term.node, term.place) : term.node;
    FbExprKind kind = term.type->kind == FB_TYPE_LIST ? FB_EXPR_LIST : FB_EXPR_TUPLE;
    return fb_typer_node(typer, kind, term.place, term.type, term.parts, term.type->count);
}

FbTerm fb_term_pin(FbTyper *typer, FbTerm term, const char *name) {
    if (term.is_pinned)
        return term;
    if (term.kind == FB_TERM_PARTS) {
        FbTerm *parts = fb_terms_new(typer, term.place, term.type->count);
        for (int i = 0; i < term.type->count; i++)
            parts[i] = fb_term_pin(typer, term.parts[i], name);
        return fb_term_parts(term.place, term.type, parts);
    }
    if (typer->in_block && term.type->holds_arrays) { /* It is the host's, and cannot change meanwhile. */
        term.is_pinned = true;
        return term;
    }
    FbVariable *variable = fb_typer_variable(typer, name ? name : "value", term.type);
    fb_typer_store(typer, FB_EXPR_LET, variable, term);
    FbTerm pinned = fb_term_variable(typer, term.place, variable);
    pinned.formula = term.formula;
    return pinned;
}

FbTerm fb_term_part(FbTyper *typer, FbTerm term, int index) {
    const FbType *type = term.type;
    if (term.kind == FB_TERM_PARTS) {
        FbTerm part = term.parts[index];
        part.place = term.is_pinned ? term.place : part.place;
        return part;
    }
    if (type->kind == FB_TYPE_LIST) {
        FbTerm operands[] = {term, fb_term_number(term.place, FB_I32, (FbNumber){.i = index})};
        return fb_term_of(typer, fb_typer_node(typer, FB_EXPR_ITEM, term.place, type->element, operands, 2));
    }
    const FbType *part =
        type->kind == FB_TYPE_TUPLE
            ? type->parts[index]
            : fb_typer_array_type(typer, term.place, type->element->parts[index], type->rank);
    FbExpr *node = fb_typer_node(typer, FB_EXPR_PART, term.place, part, &term, 1);
    node->index = index;
    return fb_term_of(typer, node);
}
