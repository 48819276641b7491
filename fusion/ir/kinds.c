/* The one table of node kinds, and what follows from the attributes that it lists. */
#include "fusion/ir/ir.h"

#include <string.h>

#define ATTRIBUTE(type, field)                                                                               \
    { #field, FB_ATTRIBUTE_##type, offsetof(FbNode, field) }

const FbNodeKindInfo fb_node_kinds[FB_NODE_KIND_COUNT] = {
    [FB_NODE_PRIMITIVE] = {"primitive", FB_IS_ARITHMETIC, {{0}}},
    [FB_NODE_CONVERT] = {"convert", FB_IS_ARITHMETIC, {{0}}},
    [FB_NODE_BITCAST] = {"bitcast", FB_IS_ARITHMETIC, {{0}}},
    [FB_NODE_TABLE] = {"table", FB_IS_ARITHMETIC, {ATTRIBUTE(TABLE, table)}},
    [FB_NODE_INSIDE] = {"inside", FB_IS_ARITHMETIC, {{0}}},
    [FB_NODE_ASSUME] = {"assume",
                        FB_IS_ARITHMETIC,
                        {ATTRIBUTE(INT, margins.low), ATTRIBUTE(INT, margins.high)}},
    [FB_NODE_CHECK] = {"check", FB_HAS_EFFECT, {ATTRIBUTE(INT, fault)}},
    [FB_NODE_IF] =
        {"if", 0, {ATTRIBUTE(INT, case_count), ATTRIBUTE(FLAG, is_edge_rule), ATTRIBUTE(FLAG, is_hot_path)}},
    [FB_NODE_LOOP] = {"loop",
                      0,
                      {ATTRIBUTE(INT64, loop.step), ATTRIBUTE(FLAG, loop.is_written),
                       ATTRIBUTE(INT, loop.unroll)}},
    [FB_NODE_READ] = {"read", 0, {ATTRIBUTE(ACCESS, access)}},
    [FB_NODE_GATHER] = {"gather", 0, {ATTRIBUTE(FLAG, stays_inside)}},
    [FB_NODE_PEEK] = {"peek", 0, {ATTRIBUTE(INT, slot)}},
    [FB_NODE_PUT] = {"put", 0, {ATTRIBUTE(INT, slot)}},

    [FB_NODE_INPUT] = {"input", 0, {ATTRIBUTE(INT, input_column)}},
    [FB_NODE_OUTPUT] = {"output", FB_HAS_EFFECT, {ATTRIBUTE(INT, output_index)}},
    [FB_NODE_KEEP] = {"keep", 0, {{0}}},
    [FB_NODE_NO_ARRAY] = {"no_array", 0, {{0}}},
    [FB_NODE_ON_DEVICE] = {"on_device", 0, {{0}}},
    [FB_NODE_LAUNCH] = {"launch", FB_HAS_EFFECT, {{0}}},

    [FB_NODE_MAP] = {"map", FB_IS_OPERATION, {{0}}},
    [FB_NODE_REDUCE] = {"reduce",
                        FB_IS_OPERATION,
                        {ATTRIBUTE(INT, fold.axis), ATTRIBUTE(INT, fold.reduction)}},
    [FB_NODE_SCAN] = {"scan", FB_IS_OPERATION, {ATTRIBUTE(INT, fold.axis)}},
    [FB_NODE_SELECT] = {"select", FB_IS_OPERATION, {{0}}},
    [FB_NODE_ROW_SORT] = {"row_sort", FB_IS_OPERATION, {{0}}},
    [FB_NODE_CASE_SORT] = {"sort",
                           FB_IS_OPERATION,
                           {ATTRIBUTE(INT, case_sort.case_count), ATTRIBUTE(FLAG, case_sort.within_windows)}},
    [FB_NODE_UPDATE] = {"update",
                        FB_IS_OPERATION,
                        {ATTRIBUTE(FLAG, regroups), ATTRIBUTE(FLAG, joins_pieces)}},
    [FB_NODE_SCATTER] = {"scatter",
                         FB_IS_OPERATION,
                         {ATTRIBUTE(INT, fold.axis), ATTRIBUTE(INT, fold.reduction),
                          ATTRIBUTE(FLAG, skips_outside)}},
    [FB_NODE_STAGE] = {"stage", FB_IS_OPERATION | FB_HAS_EFFECT, {ATTRIBUTE(INT, stage.argument_count)}},

    [FB_NODE_ARGUMENT] = {"argument", 0, {ATTRIBUTE(HOST_VALUE, host_value)}},
    [FB_NODE_WORK_GROUP] = {"work_group", 0, {ATTRIBUTE(INT64, count)}},
    [FB_NODE_THREAD] = {"thread", 0, {ATTRIBUTE(INT64, count)}},
    [FB_NODE_LANE] = {"lane", 0, {ATTRIBUTE(INT64, count)}},
    [FB_NODE_SCRATCH] = {"scratch", 0, {ATTRIBUTE(INT64, count)}},
    [FB_NODE_LOAD] = {"load", 0, {ATTRIBUTE(INT, transfer.offset), ATTRIBUTE(FLAG, transfer.is_wide)}},
    [FB_NODE_STORE] = {"store",
                       FB_HAS_EFFECT,
                       {ATTRIBUTE(INT, transfer.offset), ATTRIBUTE(FLAG, transfer.is_wide),
                        ATTRIBUTE(FLAG, transfer.bypasses_cache)}},
    [FB_NODE_PACK] = {"pack", FB_HAS_EFFECT, {{0}}},
    [FB_NODE_ATOMIC] = {"atomic", FB_HAS_EFFECT, {ATTRIBUTE(INT, fold.reduction)}},
    [FB_NODE_PREFETCH] = {"prefetch", FB_HAS_EFFECT, {ATTRIBUTE(FLAG, transfer.is_distant)}},
    [FB_NODE_CELL] = {"cell", 0, {ATTRIBUTE(FLAG, for_each_lane)}},
    [FB_NODE_GET] = {"get", 0, {{0}}},
    [FB_NODE_SET] = {"set", FB_HAS_EFFECT, {{0}}},
    [FB_NODE_SWAP] = {"swap", 0, {ATTRIBUTE(INT, lane_bit)}},
    [FB_NODE_MIDDLE] = {"middle", 0, {ATTRIBUTE(INT, lane_bit)}},
    [FB_NODE_FIRST] = {"first", 0, {{0}}},
    [FB_NODE_VOTES] = {"votes", 0, {{0}}},
    [FB_NODE_SHUFFLE] = {"shuffle", 0, {ATTRIBUTE(INT, shuffle)}},
    [FB_NODE_BARRIER] = {"barrier", FB_HAS_EFFECT, {ATTRIBUTE(FLAG, orders_memory)}},
    [FB_NODE_PUBLISH] = {"publish", FB_HAS_EFFECT, {{0}}},
    [FB_NODE_AWAIT] = {"await", FB_HAS_EFFECT, {ATTRIBUTE(FLAG, clears_slot)}},
    [FB_NODE_TICKET] = {"ticket", FB_HAS_EFFECT, {{0}}},
    [FB_NODE_TALLY] = {"tally", 0, {ATTRIBUTE(INT, counter)}},
};

const char *fb_node_name(const FbNode *node) {
    return node->kind == FB_NODE_PRIMITIVE ? fb_primitives[node->primitive].spelling
                                           : fb_node_kinds[node->kind].name;
}

long long fb_attribute_number(const FbNode *node, const FbAttribute *attribute) {
    const void *at = (const char *)node + attribute->offset;
    return attribute->type == FB_ATTRIBUTE_FLAG    ? *(const bool *)at
           : attribute->type == FB_ATTRIBUTE_INT   ? *(const int *)at
           : attribute->type == FB_ATTRIBUTE_INT64 ? *(const int64_t *)at
                                                   : 0;
}

static bool same_attribute(const FbNode *a, const FbNode *b, const FbAttribute *attribute) {
    switch (attribute->type) {
    case FB_ATTRIBUTE_TABLE:
        return a->table.count == b->table.count &&
               memcmp(a->table.numbers, b->table.numbers, sizeof(FbNumber) * (size_t)a->table.count) == 0;
    case FB_ATTRIBUTE_ACCESS:
        return memcmp(a->access, b->access, offsetof(FbAccess, may_leave) + sizeof(bool)) == 0;
    case FB_ATTRIBUTE_HOST_VALUE:
        return a->host_value == b->host_value;
    default:
        return fb_attribute_number(a, attribute) == fb_attribute_number(b, attribute);
    }
}

bool fb_same_attributes(const FbNode *first, const FbNode *second) {
    for (const FbAttribute *attribute = fb_node_kinds[first->kind].attributes; attribute->name; attribute++)
        if (!same_attribute(first, second, attribute))
            return false;
    return true;
}

unsigned fb_hash_attributes(const FbNode *node) {
    unsigned hash = 0;
    for (const FbAttribute *attribute = fb_node_kinds[node->kind].attributes; attribute->name; attribute++) {
        hash = hash * 31 + (unsigned)fb_attribute_number(node, attribute);
        for (int axis = 0; attribute->type == FB_ATTRIBUTE_ACCESS && axis < node->rank; axis++)
            hash = hash * 1009 + (unsigned)node->access->offset[axis];
        hash += attribute->type == FB_ATTRIBUTE_HOST_VALUE ? (unsigned)node->host_value->id : 0;
    }
    return hash;
}
