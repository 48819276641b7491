/* Finds a stencil's reach, by trying each offset's formula at every value of the counters in it. */
#include "fusion/lang/typer.h"

#include <stdlib.h>

typedef enum { NUMBER, COUNTER, CONVERT, PRIMITIVE, PICK } FormulaKind;

struct FbFormula {
    FormulaKind kind;
    int id; /* Greater than those of its operands. */
    int visit, operand_count;
    FbFormula **operands; /* For a pick: the index, then the choices. */
    FbPrimitive primitive;
    FbScalar from, to;
    uint64_t first, trips; /* A counter's range. */
    FbNumber value;        /* At the counters' present values. */
    bool fails;            /* In place of the value: the block would fault before it reads. */
};

typedef FB_LIST(FbFormula *) Formulas;

static FbFormula *add(FbTyper *typer, FbFormula formula) {
    formula.id = typer->formula_count++;
    return fb_arena_copy(typer->scratch, &formula, sizeof formula);
}

static bool have_formulas(const FbTerm *terms, int count) {
    for (int i = 0; i < count; i++)
        if (terms[i].kind != FB_TERM_NUMBER && !terms[i].formula)
            return false;
    return true;
}

static FbFormula *formula_of(FbTyper *typer, FbTerm term) {
    return term.formula ? term.formula
                        : add(typer, (FbFormula){NUMBER, .value = term.number, .fails = term.error != NULL});
}

static FbFormula *combine(FbTyper *typer, FbFormula formula, FbTerm first, const FbTerm *rest,
                          int rest_count) {
    if (!typer->stencil || !have_formulas(&first, 1) || !have_formulas(rest, rest_count))
        return NULL;
    formula.operand_count = 1 + rest_count;
    formula.operands = FB_NEW(typer->scratch, FbFormula *, formula.operand_count);
    formula.operands[0] = formula_of(typer, first);
    for (int i = 0; i < rest_count; i++)
        formula.operands[1 + i] = formula_of(typer, rest[i]);
    return add(typer, formula);
}

FbFormula *fb_formula_counter(FbTyper *typer, FbTerm begin, FbTerm end) {
    if (!typer->stencil || begin.kind != FB_TERM_NUMBER || end.kind != FB_TERM_NUMBER)
        return NULL;
    FbTerm runs = fb_numbers_fold(typer, begin.place, FB_LT, (FbTerm[]){begin, end}, FB_BOOL);
    return add(typer, (FbFormula){COUNTER, .first = begin.number.u,
                                  .trips = runs.number.u ? end.number.u - begin.number.u : 0});
}

FbFormula *fb_formula_convert(FbTyper *typer, FbTerm operand, FbScalar type) {
    return combine(typer, (FbFormula){CONVERT, .from = operand.type->scalar, .to = type}, operand, NULL, 0);
}

FbFormula *fb_formula_primitive(FbTyper *typer, FbPrimitive primitive, const FbTerm *operands) {
    FbFormula formula = {PRIMITIVE, .primitive = primitive,
                         .from = operands[primitive == FB_WHERE ? 2 : 0].type->scalar};
    return combine(typer, formula, operands[0], operands + 1, fb_primitives[primitive].arity - 1);
}

FbFormula *fb_formula_pick(FbTyper *typer, FbTerm index, const FbTerm *choices, int count) {
    return combine(typer, (FbFormula){.kind = PICK}, index, choices, count);
}

static void update(FbFormula *formula) {
    FbFormula **operands = formula->operands;
    if (formula->kind == PICK) {
        uint64_t index = operands[0]->value.u;
        formula->fails =
            operands[0]->fails || index >= (uint64_t)formula->operand_count - 1 || operands[1 + index]->fails;
        if (!formula->fails)
            formula->value = operands[1 + index]->value;
    } else if (formula->kind == CONVERT) {
        formula->fails = operands[0]->fails;
        formula->value = fb_number_convert(formula->from, formula->to, operands[0]->value);
    } else if (formula->kind == PRIMITIVE) {
        FbNumber values[3] = {{0}};
        formula->fails = false;
        for (int i = 0; i < formula->operand_count; i++) {
            values[i] = operands[i]->value;
            formula->fails |= operands[i]->fails;
        }
        formula->fails =
            formula->fails || !fb_primitive_apply(formula->primitive, formula->from, values, &formula->value);
    }
}

static int compare_ids(const void *a, const void *b) {
    return (*(FbFormula *const *)a)->id - (*(FbFormula *const *)b)->id;
}

/* Everything that `root` follows from, and `root`, each after its operands. */
static Formulas collect(FbTyper *typer, FbFormula *root) {
    Formulas found = {0};
    int visit = root->visit = ++typer->formula_visit;
    FB_PUSH(typer->scratch, found, root);
    for (int next = 0; next < found.count; next++) {
        const FbFormula *formula = found.at[next];
        for (int i = 0; i < formula->operand_count; i++) {
            FbFormula *operand = formula->operands[i];
            if (operand->visit != visit)
                FB_PUSH(typer->scratch, found, operand);
            operand->visit = visit;
        }
    }
    qsort(found.at, (size_t)found.count, sizeof(FbFormula *), compare_ids);
    return found;
}

/* Moves on to the next combination of the counters' values. Returns false after the last. */
static bool advance(Formulas counters) {
    FB_EACH (FbFormula, counter, counters) {
        if (++counter->value.u - counter->first < counter->trips)
            return true;
        counter->value.u = counter->first;
    }
    return false;
}

static void include_offset(FbTyper *typer, FbTerm offset, FbNumber value, int axis) {
    if (fb_is_signed(offset.type->scalar) ? value.i < INT32_MIN || value.i > INT32_MAX : value.u > INT32_MAX)
        fb_typer_fail(typer, offset.place, "a stencil offset must fit in i32");
    typer->stencil->least[axis] = MIN(typer->stencil->least[axis], value.i);
    typer->stencil->greatest[axis] = MAX(typer->stencil->greatest[axis], value.i);
}

static void include_all(FbTyper *typer, FbTerm offset, int axis) {
    enum { STEPS_TO_COLLECT = 8 };
    Formulas formulas = collect(typer, offset.formula), counters = {0};
    double combinations = 1;
    FB_EACH (FbFormula, formula, formulas) {
        if (formula->kind == COUNTER) {
            formula->value.u = formula->first;
            combinations = MIN(combinations * (double)formula->trips, FB_MAX_EVALUATION_STEPS);
            FB_PUSH(typer->scratch, counters, formula);
        }
    }
    typer->steps_left -= ((int64_t)combinations + STEPS_TO_COLLECT) * formulas.count;
    if (typer->steps_left < 0)
        fb_typer_fail(
            typer, offset.place,
            "finding every value of the stencil offsets is past the limit of %d steps; for so wide a "
            "window, index the array inside a `map`",
            FB_MAX_EVALUATION_STEPS);
    for (bool more = combinations > 0; more; more = advance(counters)) {
        FB_EACH (FbFormula, formula, formulas)
            update(formula);
        if (!offset.formula->fails)
            include_offset(typer, offset, offset.formula->value, axis);
    }
}

FbTerm fb_typer_reach(FbTyper *typer, FbTerm offset, int axis) {
    if (offset.formula)
        include_all(typer, offset, axis);
    else if (offset.kind != FB_TERM_NUMBER)
        fb_typer_fail(
            typer, offset.place,
            "a stencil offset must follow from constants and from the counters of the block's own `for` "
            "loops with constant bounds; for other reads, index the array itself");
    else if (!offset.error)
        include_offset(typer, offset, offset.number, axis);
    return fb_term_cast(typer, offset, FB_I32);
}
