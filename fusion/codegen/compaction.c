/* Select on a CPU, where scattering lanes is slow. A tile's flags become a list of the elements that pass;
 * those are then gathered from the cache and stored side by side. */
#include "fusion/codegen/kernel.h"

enum { TILE = 4096 };

typedef struct {
    FbValue *flags, *list, *first_index;
    void (*store)(FbKernelBuilder *k, FbValues yields, FbValue *index);
} Compaction;

static void store_flags(FbKernelBuilder *k, const FbPosition *at, FbValue *offset, FbValue *active,
                        void *data) {
    const Compaction *compaction = data;
    FbBranch branch = fb_if(k->b, active);
    fb_store(k, compaction->flags, offset,
             (FbValue *[]){fb_convert(k->b, fb_evaluate(k, k->layout->pivot, at).at[0], FB_I32)}, 1);
    fb_end_if(k->b, &branch);
}

/* Without a branch: every position is written, and the next overwrites one that fails. Returns the count. */
static FbValue *list_passed(FbKernelBuilder *k, const Compaction *compaction, const FbSpan *tile) {
    FbBuilder *b = k->b;
    FbValue *zero = fb_int(b, 0);
    FbValues params = fb_loop(b, zero, tile->length, 1, fb_values(b, &zero, 1))->regions[0]->params;
    FbValue *count = fb_binary(b, params.at[1], FB_ADD, fb_reload(k, compaction->flags, params.at[0]));
    fb_store(k, compaction->list, params.at[1],
             (FbValue *[]){fb_binary(b, tile->begin, FB_ADD, params.at[0])}, 1);
    return fb_end_loop(b, fb_bool(b, true), fb_values(b, &count, 1)).at[0];
}

static void store_listed(FbKernelBuilder *k, const FbPosition *slot, FbValue *offset, FbValue *active,
                         void *data) {
    const Compaction *compaction = data;
    FbBuilder *b = k->b;
    FbBranch branch = fb_if(b, active);
    FbValue *position = fb_reload(k, compaction->list, slot->index[0]);
    FbPosition at = {0};
    fb_place_along(k, &at, fb_assume(b, position, fb_product(b, k->extents, k->layout->rank), 0, 0));
    FbValues yields = fb_evaluate(k, k->layout->pivot, &at);
    k->along = NULL;
    compaction->store(k, yields, fb_binary(b, compaction->first_index, FB_ADD, offset));
    fb_end_if(b, &branch);
}

void fb_compact_span(FbKernelBuilder *k, const FbSpan *span, FbValue *first_index,
                     void (*store)(FbKernelBuilder *k, FbValues yields, FbValue *index)) {
    FbBuilder *b = k->b;
    Compaction compaction = {fb_scratch(k, FB_I32, TILE), fb_scratch(k, FB_I32, TILE), NULL, store};
    FbValues params =
        fb_loop(b, fb_int(b, 0), span->length, TILE, fb_values(b, &first_index, 1))->regions[0]->params;
    FbSpan tile = *span;
    tile.begin = fb_binary(b, span->begin, FB_ADD, params.at[0]);
    tile.length = fb_with(b, fb_binary(b, span->length, FB_SUB, params.at[0]), FB_MIN, TILE);
    fb_walk(k, &tile, store_flags, &compaction);
    FbValue *count = list_passed(k, &compaction, &tile);
    compaction.first_index = params.at[1];
    FbSpan listed = {.begin = fb_int(b, 0), .length = count, .longest = fb_int(b, TILE), .is_plain = true};
    fb_walk(k, &listed, store_listed, &compaction);
    fb_end_loop(b, fb_bool(b, true),
                fb_values(b, (FbValue *[]){fb_binary(b, params.at[1], FB_ADD, count)}, 1));
}
