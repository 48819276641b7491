/* Loads an element of an array in memory, unless the kernel's form has it in hand already. */
#include "fusion/kernel/loads.h"

#include "fusion/ir/facts.h"
#include "fusion/ir/linear.h"
#include "fusion/kernel/prefetch.h"

struct FbProvidedLoad {
    const FbNode *read;
    FbPosition at; /* In the array. */
    const FbRegion *scope;
    FbValue *value;
    const FbProvidedLoad *earlier;
};

static int64_t least_count(const FbNode *read, int first_axis) {
    int64_t count = 1;
    for (int axis = first_axis; axis < read->rank; axis++)
        count = MIN(count * MAX(read->operands.at[axis]->least, 0), INT32_MAX);
    return count;
}

/* The last axes whose indices are constants make a record, all of which the emitter may load. */
static void note_record(const FbKernelBuilder *k, FbTransfer *transfer, const FbNode *read,
                        const FbPosition *at) {
    int64_t record = 1, field = 0;
    int axis = MAX(read->rank, 1) - 1;
    for (; axis > 0 && at->index[axis] && fb_is_constant(at->index[axis]) &&
           fb_is_constant(read->operands.at[axis]) && record <= FB_LONGEST_RECORD;
         axis--) {
        field += record * at->index[axis]->number.i;
        record *= read->operands.at[axis]->number.i;
    }
    if (record <= FB_LONGEST_RECORD && field >= 0 && field < record) {
        transfer->record = (int)record;
        transfer->field = (int)field;
        transfer->array_length = least_count(read, 0);
        transfer->row_length = least_count(read, axis);
        transfer->fetches_ahead = fb_loads_give_hints(k, read, (int)record);
    }
}

/* The blocks on the way to a load may spell its indices in another way than the form that has provided it. */
static FbValue *find_provided(const FbKernelBuilder *k, const FbNode *read, const FbPosition *at) {
    for (const FbProvidedLoad *known = k->provided_loads; known; known = known->earlier) {
        bool is_same =
            fb_read_same_array(known->read, read) && fb_region_contains(known->scope, k->b->region);
        for (int axis = 0; is_same && axis < read->rank; axis++)
            is_same = fb_is_same_index(known->at.index[axis], at->index[axis]);
        if (is_same)
            return known->value;
    }
    return NULL;
}

FbValue *fb_load_element(FbKernelBuilder *k, const FbNode *read, const FbPosition *at) {
    FbValue *provided = find_provided(k, read, at);
    if (provided)
        return provided;
    FbValue *value =
        fb_load(k, fb_import(k, fb_operand(read, 0)), fb_address(k, at, read->operands.at, read->rank));
    if (k->lanes > 1 && fb_is_from(value, FB_NODE_LOAD))
        note_record(k, &value->node->transfer, read, at);
    return value;
}

static bool place_load(FbKernelBuilder *k, const FbLoad *load, const FbPosition *at, FbPosition *in_array) {
    *in_array = (FbPosition){0};
    for (int axis = 0; axis < load->read->rank; axis++) {
        FbProgression index = fb_progression_of(load->use.at[axis]);
        if (!index.is_known)
            return false;
        FbValue *steps =
            index.step ? fb_with(k->b, at->index[index.axis], FB_MUL, index.step) : fb_int(k->b, 0);
        fb_set_index(in_array, axis, fb_with(k->b, steps, FB_ADD, index.start));
    }
    return true;
}

/* Whether the block's own test, if it has one, lets it load there. */
static FbValue *passes_guard(FbKernelBuilder *k, const FbLoad *load, const FbPosition *in_array) {
    FbValue *inside = fb_bool(k->b, true);
    for (int axis = 0; axis < load->read->rank; axis++)
        if (fb_progression_of(load->use.at[axis]).is_guarded) {
            FbValue *extent = fb_import(k, load->read->operands.at[axis]);
            inside = fb_binary(k->b, inside, FB_AND, fb_inside(k->b, in_array->index[axis], extent));
        }
    return inside;
}

FbValue *fb_load_for(FbKernelBuilder *k, const FbLoad *load, const FbPosition *at) {
    FbPosition in_array;
    if (!place_load(k, load, at, &in_array))
        return NULL;
    FbValue *inside = passes_guard(k, load, &in_array), *blank = fb_blank(k, load->read->results.at[0]);
    if (fb_is_number(inside, false))
        return blank;
    FbBranch branch = fb_if(k->b, inside);
    FbValue *value = fb_load_element(k, load->read, &in_array);
    return fb_merge(k->b, &branch, fb_just(k, value), fb_just(k, blank)).at[0];
}

void fb_provide_load(FbKernelBuilder *k, const FbLoad *load, const FbPosition *at, FbValue *value) {
    FbProvidedLoad *known = FB_KERNEL_NEW(k, FbProvidedLoad, 1);
    *known =
        (FbProvidedLoad){load->read, .scope = k->b->region, .value = value, .earlier = k->provided_loads};
    if (place_load(k, load, at, &known->at))
        k->provided_loads = known;
}

/* One that no block comes to ask for, as where an edge rule moves it, is pruned. */
void fb_preload(FbKernelBuilder *k, int level, const FbPosition *at, int count) {
    for (int i = 0; i < count; i++)
        for (int which = 0; which < k->layout->loads.count; which++) {
            const FbLoad *load = &k->layout->loads.at[which];
            FbPosition in_array;
            if (load->use.level == level && place_load(k, load, &at[i], &in_array) &&
                fb_is_number(passes_guard(k, load, &in_array), true))
                fb_load_element(k, load->read, &in_array);
        }
}
