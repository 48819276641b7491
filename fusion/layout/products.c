/* Recognises contractions, however they are written: as a built-in, as a map and a sum, or as a loop in a
 * block. */
#include "fusion/layout/layout_steps.h"

#include <math.h>

enum {
    FEWEST_ROWS = 4, /* With fewer rows or columns, too few loads are shared to pay for a tile. */
    FEWEST_COLUMNS = 8,
    MOST_VISITS = 64,
    LARGEST_WINDOW = 16,
};

/* Of a block's indices: those that a value depends on, and those along which it reads memory in order. */
typedef struct {
    unsigned needed, contiguous;
} Dependence;

static bool is_primitive(const FbValue *value, FbPrimitive primitive) {
    return fb_is_from(value, FB_NODE_PRIMITIVE) && value->node->primitive == primitive;
}

FbPart *fb_inlined_map(const FbLayout *layout, const FbNode *read) {
    const FbNode *maker =
        read && read->kind == FB_NODE_READ && !fb_is_reshaped(read) ? fb_operand(read, 0)->node : NULL;
    return maker && maker->kind == FB_NODE_MAP ? (FbPart *)fb_part_of(layout, maker) : NULL;
}

/* The group's map that a gather reads, in that map's own shape; or NULL. */
static const FbPart *gathered_map(const FbLayout *layout, const FbNode *gather) {
    const FbNode *maker = fb_operand(gather, 0)->node;
    bool is_map = maker && maker->kind == FB_NODE_MAP && maker->rank == gather->rank &&
                  fb_same_extents(maker->operands.at, gather->operands.at, gather->rank);
    return is_map ? fb_part_of(layout, maker) : NULL;
}

FbValue *fb_element_behind(const FbPart *map, const FbNode *read) {
    return map->vertex->node->regions[0]->yields.at[fb_operand(read, 0)->position];
}

static unsigned through_access(const FbNode *read, unsigned axes) {
    unsigned indices = 0;
    for (int axis = 0; axis < read->rank; axis++)
        indices |= axes >> axis & 1 && read->access->axis[axis] >= 0 ? 1U << read->access->axis[axis] : 0;
    return indices;
}

/* What is broadcast over the other is a small part of the loads, so its order in memory does not count. */
static Dependence together(Dependence first, Dependence second) {
    unsigned needed = first.needed | second.needed;
    unsigned contiguous =
        (first.needed == needed ? first.contiguous : 0) | (second.needed == needed ? second.contiguous : 0);
    return (Dependence){needed, contiguous ? contiguous : first.contiguous | second.contiguous};
}

/* It looks into the group's maps, since one that only broadcasts has indices that it does not need. */
static Dependence dependence_of(const FbLayout *layout, const FbValue *value, int *visits_left) {
    const FbNode *node = value->node;
    Dependence own = {.needed = value->indices};
    if (!node || !value->indices || --*visits_left < 0)
        return own;
    const FbPart *map = fb_inlined_map(layout, node);
    if (map) {
        Dependence inner = dependence_of(layout, fb_element_behind(map, node), visits_left);
        return (Dependence){through_access(node, inner.needed), through_access(node, inner.contiguous)};
    }
    if (node->kind == FB_NODE_GATHER && (map = gathered_map(layout, node))) {
        unsigned axes = dependence_of(layout, fb_element_behind(map, node), visits_left).contiguous;
        for (int axis = 0; axis < node->rank; axis++)
            own.contiguous |= axes >> axis & 1 ? fb_operand(node, 1 + axis)->indices : 0;
        return own;
    }
    if (node->kind == FB_NODE_READ || node->kind == FB_NODE_GATHER) {
        if (node->rank > 1)
            own.contiguous = node->kind == FB_NODE_READ ? through_access(node, 1U << (node->rank - 1))
                                                        : fb_operand(node, node->rank)->indices;
        return own;
    }
    for (int arm = 0; node->kind == FB_NODE_IF && arm < 2; arm++)
        own.contiguous |=
            dependence_of(layout, node->regions[arm]->yields.at[value->position], visits_left).contiguous;
    own.needed = node->regions[0] ? own.needed : 0;
    for (int i = 0; !node->regions[0] && i < node->operands.count; i++) {
        own = together(own, dependence_of(layout, node->operands.at[i], visits_left));
    }
    return own;
}

static bool find_summed_factors(const FbLayout *layout, FbProduct *product) {
    const FbNode *sum = product->part->vertex->node;
    if (!fb_reduces_axis(sum) || sum->fold.reduction != FB_REDUCE_SUM)
        return false;
    FbValue *term = sum->regions[0]->yields.at[0];
    for (const FbPart *map; (map = fb_inlined_map(layout, term->node)) &&
                            fb_reads_same_element(term->node, product->multiplier->vertex->node);) {
        term = fb_element_behind(map, term->node);
        product->multiplier = map;
    }
    product->depth = fb_estimate(sum->operands.at[sum->fold.axis]);
    for (int side = 0; side < 2 && is_primitive(term, FB_MUL); side++)
        product->factors[side] = term->node->operands.at[side];
    return product->factors[0];
}

static bool is_counted_loop(const FbNode *loop) {
    return loop && loop->kind == FB_NODE_LOOP && loop->loop.step == 1 && loop->results.count == 1 &&
           fb_is_constant(fb_operand(loop, 0)) && fb_is_constant(fb_operand(loop, 1)) &&
           fb_operand(loop, 0)->type == FB_I32 && fb_is_number(loop->regions[0]->yields.at[0], true);
}

/* for .. { for .. { total = fma(a, b, total) } }, or total += a * b */
static bool find_looped_factors(FbProduct *product) {
    const FbVertex *map = product->part->vertex;
    if (map->node->kind != FB_NODE_MAP || map->node->results.count != 1 || map->work.may_fault ||
        map->node->stencil)
        return false;
    const FbRegion *region = map->node->regions[0];
    const FbValue *next = region->yields.at[0], *total = NULL;
    for (product->depth = 1; is_counted_loop(next->node) && product->loop_count < FB_MOST_PRODUCT_LOOPS;
         next = region->yields.at[1]) {
        const FbNode *loop = product->loops[product->loop_count++] = next->node;
        if (loop->parent != region ||
            (total ? fb_operand(loop, 2) != total : !fb_is_constant(fb_operand(loop, 2))))
            return false;
        region = loop->regions[0];
        total = region->params.at[1];
        product->depth *= fb_loop_trips(loop);
    }
    const FbNode *multiplication = NULL;
    if (total && is_primitive(next, FB_FMA) && next->node->operands.at[2] == total)
        multiplication = next->node;
    for (int side = 0; total && is_primitive(next, FB_ADD) && side < 2; side++)
        if (next->node->operands.at[side] == total && is_primitive(next->node->operands.at[!side], FB_MUL))
            multiplication = next->node->operands.at[!side]->node;
    product->rounds_terms = multiplication && multiplication->primitive == FB_MUL;
    for (int side = 0; multiplication && side < 2; side++)
        product->factors[side] = multiplication->operands.at[side];
    return multiplication && product->depth <= INT32_MAX;
}

/* From the indices of a sum's block to the axes of its result. */
static unsigned without_index(unsigned indices, int index) {
    indices &= (1U << FB_MAX_RANK) - 1;
    return (indices & ((1U << index) - 1)) | (indices >> (index + 1) << index);
}

static bool find_sides(const FbLayout *layout, FbProduct *product) {
    const FbVertex *vertex = product->part->vertex;
    int summed = product->loop_count ? FB_MAX_RANK : vertex->node->fold.axis;
    unsigned depth = product->loop_count ? FB_COUNTED : 1U << summed, last = 1U << (vertex->result_rank - 1);
    Dependence sides[2];
    for (int side = 0; side < 2; side++) {
        sides[side] = dependence_of(layout, product->factors[side], &(int){MOST_VISITS});
        if (!(sides[side].needed & depth) || sides[side].needed & FB_CARRIED)
            return false;
    }
    bool is_swapped = without_index(sides[0].needed, summed) & last;
    FbValue *factors[] = {product->factors[is_swapped], product->factors[!is_swapped]};
    for (int side = 0; side < 2; side++) {
        Dependence own = sides[side ^ is_swapped];
        product->factors[side] = factors[side];
        product->axes[side] =
            without_index(own.needed, summed) & ~without_index(sides[!side ^ is_swapped].needed, summed);
        product->runs_along_depth[side] =
            own.contiguous & depth && !(without_index(own.contiguous, summed) & product->axes[side]);
        product->is_gathered[side] =
            own.contiguous && product->axes[side] && !product->runs_along_depth[side] &&
            !(without_index(own.contiguous, summed) >> g_bit_nth_msf(product->axes[side], -1) & 1);
    }
    return product->axes[FB_COLUMN_FACTOR] & last && product->axes[FB_ROW_FACTOR];
}

/* By how much the value has divided `index`; 0 if it is no quotient of that. */
static double divisor_of(const FbValue *value, const FbValue *index) {
    if (!is_primitive(value, FB_DIV) || !fb_is_constant(fb_operand(value->node, 1)))
        return value == index;
    return divisor_of(fb_operand(value->node, 0), index) * (double)fb_operand(value->node, 1)->number.i;
}

/* The largest small number that the factors divide a term's index by. */
static int find_window(const FbProduct *product) {
    double window = 1;
    for (int i = product->loop_count - 1;
         i > 0 && window * fb_loop_trips(product->loops[i]) <= LARGEST_WINDOW; i--)
        window *= fb_loop_trips(product->loops[i]);
    if (product->loop_count)
        return (int)window;
    const FbRegion *block = product->multiplier->vertex->node->regions[0];
    const FbNode *sum = product->part->vertex->node;
    const FbValue *index = block->params.at[sum->fold.axis];
    FB_EACH (FbNode, node, block->nodes) {
        double divisor = node->kind == FB_NODE_PRIMITIVE ? divisor_of(node->results.at[0], index) : 0;
        if (divisor > window && divisor <= LARGEST_WINDOW &&
            fb_is_constant(sum->operands.at[sum->fold.axis]) && !fmod(product->depth, divisor))
            window = divisor;
    }
    return (int)window;
}

double fb_count_along(const FbProduct *product, unsigned axes) {
    const FbVertex *vertex = product->part->vertex;
    double count = 1;
    for (int axis = 0; axis < vertex->result_rank; axis++)
        count *= axes >> axis & 1 ? fb_estimate(vertex->result_extents[axis]) : 1;
    return count;
}

/* Lanes across the rows would have to gather sums that are too long for a record, and too short for lanes of
 * their own. */
static int shortest_tiled_row(const FbProduct *product) {
    if (product->runs_along_depth[FB_ROW_FACTOR] && product->depth > FB_LONGEST_RECORD_AXIS &&
        product->depth <= FB_LONGEST_WHOLE_AXIS)
        return 1;
    return fb_count_along(product, product->axes[FB_COLUMN_FACTOR]) >= 4 * FEWEST_COLUMNS ? FB_MOST_PLANES + 1
                                                                                          : FEWEST_COLUMNS;
}

bool fb_find_product(const FbLayout *layout, FbPart *part, FbProduct *product) {
    *product = (FbProduct){.part = part, .multiplier = part};
    const FbVertex *vertex = part->vertex;
    if (vertex->result_rank < 2 || !(find_summed_factors(layout, product) || find_looped_factors(product)))
        return false;
    product->window = find_window(product);
    return product->depth > FB_MOST_PLANES && fb_scalar_size(product->factors[0]->type) >= 4 &&
           find_sides(layout, product) &&
           fb_count_along(product, product->axes[FB_ROW_FACTOR]) >= FEWEST_ROWS &&
           fb_estimate(vertex->result_extents[vertex->result_rank - 1]) >= shortest_tiled_row(product);
}

const FbProduct *fb_product_of(const FbLayout *layout, const FbPart *part) {
    for (int i = 0; i < layout->product_count; i++)
        if (layout->products[i].part == part)
            return &layout->products[i];
    return NULL;
}
