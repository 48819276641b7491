/* Copies code through a builder, so that it folds anew where it lands. */
#ifndef FB_CLONE_H
#define FB_CLONE_H

#include "fusion/ir/builder.h"

typedef struct FbCloner FbCloner;
struct FbCloner {
    FbBuilder *builder;
    FbValue **copies; /* By the original value's id. */
    /* Optional. Returns true if it has dealt with the node and bound its results. */
    bool (*replace)(FbCloner *cloner, const FbNode *node);
    /* Optional. Stands in for the host values that a block uses. */
    FbValue *(*import)(FbCloner *cloner, FbValue *host_value);
    void *data;
};

FbValue *fb_copy_of(FbCloner *cloner, FbValue *original);
FbValues fb_copies_of(FbCloner *cloner, FbValue *const *originals, int count);
void fb_bind(FbCloner *cloner, const FbValues *originals, FbValue *const *copies);

/* Builds the region's nodes in place, with `arguments` for its params, and returns its yields. */
FbValues fb_inline(FbCloner *cloner, const FbRegion *region, FbValue *const *arguments);
/* What happens to a node that `replace` declines. */
void fb_clone_node(FbCloner *cloner, const FbNode *node);
/* Copies an affine read that stays inside its array, where `own` stands for its operation's indices. */
FbValue *fb_read_at(FbCloner *cloner, const FbNode *read, FbValue *const *own);
/* The indices of that element; for a gather, the copies of its own. */
void fb_indices_of_read(FbCloner *cloner, const FbNode *read, FbValue *const *own, FbValue **indices);
/* A `replace` that does so for every read. The cloner's `data` has the indices. */
bool fb_move_read(FbCloner *cloner, const FbNode *node);

/* The original must outlive the copy, which shares what its nodes' attributes point at. */
FbFunction *fb_clone_function(const FbFunction *original, bool (*replace)(FbCloner *, const FbNode *),
                              void *data);

#endif
