/* Counts a file as it would be with every function inlined, so that one too large is refused unbuilt. */
#include "fusion/lang/bounds.h"
#include "fusion/lang/syntax.h"

/* In floating point, where doubling again and again cannot wrap. */
typedef struct {
    double operations, nodes;
} Size;

static void add(Size *total, Size size) {
    total->operations += size.operations;
    total->nodes += size.nodes;
}

/* `sizes` has one for each earlier item. */
static Size measure_callee(const Size *sizes, const FbSyntax *use) {
    const FbSyntax *function = use->name->declared[FB_DECLARED_FUNCTION];
    if (function && function->kind == FB_SYNTAX_FUNCTION && function->item < use->item)
        return sizes[function->item];
    return (Size){fb_builtin_is_elementwise(&use->name->builtin) ? 1 : 0, 0};
}

/* The function whose name stands for this node's block, if any. */
static const FbSyntax *block_name(const FbSyntax *syntax) {
    if (syntax->kind != FB_SYNTAX_INPUT &&
        (syntax->kind != FB_SYNTAX_CALL || !fb_builtin_takes_block(&syntax->name->builtin)))
        return NULL;
    const FbSyntax *last = NULL;
    FB_EACH (FbSyntax, argument, syntax->children)
        if (argument->kind != FB_SYNTAX_NAMED)
            last = argument;
    return last && last->kind == FB_SYNTAX_NAME ? last : NULL;
}

static Size measure(const Size *sizes, const FbSyntax *syntax) {
    FbSyntaxKind kind = syntax->kind;
    Size size = {kind == FB_SYNTAX_UNARY || kind == FB_SYNTAX_BINARY || kind == FB_SYNTAX_LOGICAL ? 1 : 0, 1};
    if (kind == FB_SYNTAX_CALL)
        add(&size, measure_callee(sizes, syntax));
    const FbSyntax *block = block_name(syntax);
    if (block)
        add(&size, measure_callee(sizes, block));
    FB_EACH (FbSyntax, child, syntax->children)
        add(&size, measure(sizes, child));
    return size;
}

bool fb_syntax_measure(FbSyntaxFile *file, FbError **error) {
    Size *sizes = FB_NEW(file->arena, Size, file->items.count), total = {0, 0};
    FB_EACH (FbSyntax, item, file->items) {
        sizes[item->item] = measure(sizes, item);
        if (item->kind != FB_SYNTAX_FUNCTION)
            add(&total, sizes[item->item]);
        if (total.operations > FB_MAX_SCALAR_OPERATIONS || total.nodes > FB_MAX_INLINED_SYNTAX)
            return fb_fail_at(
                error, &file->source, item->place,
                "once functions are inlined, the program is past the limit of %d scalar operations "
                "and %d array operations; use a loop for repeated work",
                FB_MAX_SCALAR_OPERATIONS, FB_MAX_ARRAY_OPERATIONS);
    }
    file->inlined_size = (int64_t)total.nodes;
    return true;
}
