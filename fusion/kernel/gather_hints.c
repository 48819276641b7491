/* Hints for rows that an array of indices picks, as in an embedding. No prefetcher can guess the next one, so
 * each turn of the loop over the indices looks up a later index, and asks for that row. Rows that come in
 * order get hints too if indices pick their columns, since the prefetcher seems not to follow gathers. */
#include "fusion/kernel/gather_hints.h"

#include "fusion/ir/linear.h"

enum {
    DISTANCE_BYTES = 8192,
    LEAST_ROWS_AHEAD = 2,
    MOST_ROWS_AHEAD = 32,
    SMALLEST_ARRAY_BYTES = 1 << 20,
    DEEPEST_INDEX_RULE = 8,
    MOST_HINTS = 8,
    FARTHEST = 1 << 30 /* Of an offset, so that a row's length can be added to it. */
};

typedef struct {
    FbRegion *body;           /* Of the loop that steps through the rows. */
    const FbNode *index_load; /* NULL for rows in order, which the loop counts. */
    int64_t index_step;       /* For each unit of the loop's counter. */
    FbValue *array;
    int64_t pitch;
    FbLinear start;      /* The part of a position that is the same throughout a turn, without the row's. */
    int64_t first, last; /* The elements beyond that, which a turn reads. */
} GatheredRows;

typedef struct {
    GatheredRows at[MOST_HINTS];
    int count;
    double walked_length;
    double smallest_bytes; /* Of an array that is worth hints. */
} Found;

/* Looks through the rules that keep an index inside its array, since those leave most indices as they are. */
static const FbNode *load_behind(const FbValue *index, int depth) {
    const FbNode *node = index->node;
    if (!node || depth > DEEPEST_INDEX_RULE || fb_is_float(index->type))
        return NULL;
    if (node->kind == FB_NODE_LOAD)
        return node->transfer.array_length > 1 ? node : NULL;
    if (node->kind == FB_NODE_ASSUME || node->kind == FB_NODE_CONVERT)
        return load_behind(fb_operand(node, 0), depth + 1);
    bool picks = node->kind == FB_NODE_PRIMITIVE &&
                 (node->primitive == FB_MIN || node->primitive == FB_MAX || node->primitive == FB_WHERE);
    const FbNode *load = NULL;
    for (int i = 0; !load && node->kind == FB_NODE_IF && i < 2; i++)
        load = load_behind(node->regions[i]->yields.at[index->position], depth + 1);
    for (int i = node->operands.count - 1; !load && picks && i >= 0; i--)
        load = load_behind(node->operands.at[i], depth + 1);
    return load;
}

static FbLinear position_of(const FbNode *load) {
    return fb_linear_of(fb_operand(load, 1));
}

static bool is_fixed_in(const FbRegion *body, const FbValue *value) {
    return fb_region_contains(value->region, body) && !fb_is_from(value, FB_NODE_LANE);
}

/* The term that the innermost loop's counter makes, of those that step by so much; NULL if there is none. */
static const FbLinearTerm *innermost_counter(const FbLinear *position, int64_t least_step) {
    const FbLinearTerm *found = NULL;
    for (const FbLinearTerm *term = position->terms; term < position->terms + position->count; term++)
        if (term->divisor == 1 && ABS(term->factor) >= least_step && fb_is_counter(term->value) &&
            (!found || fb_region_contains(found->value->region, term->value->region)))
            found = term;
    return found;
}

static bool is_loaded_once_a_turn(const FbRegion *body, const FbNode *load) {
    FbLinear position = position_of(load);
    for (const FbLinearTerm *term = position.terms; term < position.terms + position.count; term++)
        if (!is_fixed_in(body, term->value))
            return false;
    return true;
}

/* The loop that moves the index's place. All lanes must share the index. */
static bool find_loop(GatheredRows *rows) {
    FbLinear position = position_of(rows->index_load);
    const FbLinearTerm *counter = position.is_overfull ? NULL : innermost_counter(&position, 1);
    if (!counter)
        return false;
    rows->body = counter->value->region;
    rows->index_step = counter->factor;
    return is_loaded_once_a_turn(rows->body, rows->index_load);
}

static void split_position(GatheredRows *rows, const FbLinear *position, const FbLinearTerm *row) {
    double first = (double)position->constant, last = first;
    for (const FbLinearTerm *term = position->terms; term < position->terms + position->count; term++) {
        if (term == row)
            continue;
        if (is_fixed_in(rows->body, term->value) && (rows->index_load || !load_behind(term->value, 0))) {
            rows->start.terms[rows->start.count++] = *term;
            continue;
        }
        /* Whatever else is known of it, it stays within a row. */
        double factor = (double)term->factor / (double)term->divisor, pitch = (double)rows->pitch;
        double low = factor * (double)MAX(term->value->least, 0),
               high = factor * (double)term->value->greatest;
        first += CLAMP(MIN(low, high), -pitch, pitch);
        last += CLAMP(MAX(low, high), -pitch, pitch);
    }
    rows->first = (int64_t)CLAMP(first, -FARTHEST, FARTHEST);
    rows->last = (int64_t)CLAMP(last, rows->first, FARTHEST);
}

static bool are_same_rows(const GatheredRows *first, const GatheredRows *second) {
    if (first->body != second->body || first->array != second->array)
        return false;
    if (!first->index_load || !second->index_load)
        return first->index_load == second->index_load;
    return fb_operand(first->index_load, 0) == fb_operand(second->index_load, 0) &&
           fb_is_same_index(fb_operand(first->index_load, 1), fb_operand(second->index_load, 1));
}

static void add_rows(Found *found, const GatheredRows *rows) {
    for (GatheredRows *known = found->at; known < found->at + found->count; known++)
        if (are_same_rows(known, rows)) {
            known->first = MIN(known->first, rows->first);
            known->last = MAX(known->last, rows->last);
            return;
        }
    if (found->count < MOST_HINTS)
        found->at[found->count++] = *rows;
}

static bool note_picked_rows(Found *found, FbValue *array, const FbLinear *position) {
    for (const FbLinearTerm *term = position->terms; term < position->terms + position->count; term++) {
        GatheredRows rows = {
            .index_load = load_behind(term->value, 0), .array = array, .pitch = term->factor};
        if (rows.index_load && term->divisor == 1 && rows.pitch > 1 && find_loop(&rows)) {
            split_position(&rows, position, term);
            add_rows(found, &rows);
            return true;
        }
    }
    return false;
}

/* A row is worth fetching whole if the walk picks enough of it to touch most lines. */
static void note_picked_columns(Found *found, FbValue *array, const FbLinear *position) {
    int64_t line = FB_CACHE_LINE_BYTES / (int64_t)fb_scalar_size(array->type);
    const FbLinearTerm *row = innermost_counter(position, line);
    if (!row || row->factor < 0 || (double)row->factor > found->walked_length * (double)line)
        return;
    bool picks = false;
    for (const FbLinearTerm *term = position->terms; term < position->terms + position->count; term++) {
        const FbNode *column = term->factor == 1 ? load_behind(term->value, 0) : NULL;
        picks |= column && !is_loaded_once_a_turn(row->value->region, column);
    }
    if (!picks)
        return;
    GatheredRows rows = {.body = row->value->region, .array = array, .pitch = row->factor};
    split_position(&rows, position, row);
    add_rows(found, &rows);
}

static bool note_load(FbNode *load, void *data) {
    Found *found = data;
    if (load->kind != FB_NODE_LOAD)
        return false;
    FbValue *array = fb_operand(load, 0);
    if ((double)load->transfer.array_length * (double)fb_scalar_size(array->type) < found->smallest_bytes)
        return false;
    FbLinear position = position_of(load);
    if (!position.is_overfull && !note_picked_rows(found, array, &position))
        note_picked_columns(found, array, &position);
    return false;
}

static FbValue *later_index(FbKernelBuilder *k, const GatheredRows *rows, int64_t rows_ahead) {
    FbBuilder *b = k->b;
    if (!rows->index_load)
        return fb_with(b, rows->body->params.at[0], FB_ADD, rows_ahead);
    int64_t distance = rows->index_step * MAX(rows_ahead, rows->body->owner->loop.step);
    FbLinear position = position_of(rows->index_load);
    FbValue *place =
        fb_with(b, fb_wrapping_value(b, &position), FB_ADD, CLAMP(distance, -INT32_MAX, INT32_MAX));
    place = fb_with(b, fb_with(b, place, FB_MAX, 0), FB_MIN, rows->index_load->transfer.array_length - 1);
    return fb_convert(b, fb_load(k, fb_operand(rows->index_load, 0), place), FB_I32);
}

/* After a page of a longer row, the processor's own prefetcher has found it. */
static void hint(FbKernelBuilder *k, const GatheredRows *rows) {
    FbBuilder *b = k->b;
    int64_t size = (int64_t)fb_scalar_size(rows->array->type), line = FB_CACHE_LINE_BYTES / size;
    int64_t length = MIN(MIN(rows->last - rows->first + 1, rows->pitch), FB_PAGE_BYTES / size);
    FbValue *row =
        later_index(k, rows, CLAMP(DISTANCE_BYTES / (length * size), LEAST_ROWS_AHEAD, MOST_ROWS_AHEAD));
    FbValue *start =
        fb_binary(b, fb_wrapping_value(b, &rows->start), FB_ADD, fb_with(b, row, FB_MUL, rows->pitch));
    /* A row that starts within a line may reach into one more. */
    int64_t end = rows->first + length + (rows->pitch % line ? line - 1 : 0);
    FbValue *distance = fb_for(b, fb_int(b, rows->first), fb_int(b, end), line);
    fb_effect(k, FB_NODE_PREFETCH, (FbValue *[]){rows->array, start, distance}, 3);
    fb_end_for(b);
}

void fb_hint_gathered_rows(FbKernelBuilder *k) {
    if (!k->schedule->ahead || k->schedule->target->is_gpu)
        return;
    Found found = {.walked_length = k->layout->rank ? fb_row_length(k->layout) : 1,
                   .smallest_bytes = MIN(SMALLEST_ARRAY_BYTES, k->schedule->target->rates.cache_bytes / 4)};
    FbBuilder *own = k->b;
    fb_find_node(own->function->body, note_load, &found);
    for (const GatheredRows *rows = found.at; rows < found.at + found.count; rows++) {
        /* The kernel's own builder would offer values that are computed after the loop. */
        FbBuilder at_end_of_turn = fb_builder_start(own->function, rows->body);
        k->b = &at_end_of_turn;
        hint(k, rows);
        fb_leave(&at_end_of_turn);
        fb_builder_finish(&at_end_of_turn);
    }
    k->b = own;
}
