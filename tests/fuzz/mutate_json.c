/* Changes one value of a JSON document, since a changed byte mostly tests the JSON library. */
#include "tests/fuzz/fuzz.h"

#include "harness/common/json.h"

#include <string.h>

static const char *const awkward_values[] = {"null",
                                             "true",
                                             "false",
                                             "[]",
                                             "{}",
                                             "[[]]",
                                             "\"\"",
                                             "\"all\"",
                                             "\"a/b/c\"",
                                             "\"\\\"<\\\\\\n\\u00e9\"",
                                             "0",
                                             "-1",
                                             "0.5",
                                             "1e-9",
                                             "1e-320",
                                             "1e12",
                                             "1e308",
                                             "-1e308",
                                             "64",
                                             "16777216",
                                             "2147483648",
                                             "9223372036854775807",
                                             "-9223372036854775808"};

/* An element of an array, or with `key` a member of an object. */
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Slot;

static void find_slots(json_t *parent, GArray *slots) {
    const char *key;
    json_t *member;
    json_object_foreach(parent, key, member) {
        g_array_append_vals(slots, &(Slot){parent, member, key, 0}, 1);
        find_slots(member, slots);
    }
    EACH_ITEM (item, parent) {
        g_array_append_vals(slots, &(Slot){parent, item, NULL, item_index}, 1);
        find_slots(item, slots);
    }
}

/* Takes the value. */
static void put(const Slot *slot, const char *key, json_t *value) {
    if (slot->key)
        json_object_set_new(slot->parent, key ? key : slot->key, value);
    else
        json_array_set_new(slot->parent, slot->index, value);
}

static void change(const GArray *slots, GRand *random) {
    const Slot *slot = &g_array_index(slots, Slot, g_rand_int(random) % slots->len);
    const Slot *other = &g_array_index(slots, Slot, g_rand_int(random) % slots->len);
    switch (g_rand_int(random) % 6) {
    case 0:
        put(slot, NULL,
            json_loads(awkward_values[g_rand_int(random) % G_N_ELEMENTS(awkward_values)], JSON_DECODE_ANY,
                       NULL));
        break;
    case 1:
        put(slot, NULL, json_integer(g_rand_int(random) % 20));
        break;
    case 2:
        put(slot, NULL, json_deep_copy(other->value));
        break;
    case 3:
        put(slot, other->key, json_deep_copy(other->value));
        break;
    case 4:
        json_array_append_new(slot->parent, json_deep_copy(slot->value));
        break;
    default:
        if (slot->key)
            json_object_del(slot->parent, slot->key);
        else
            json_array_remove(slot->parent, slot->index);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    g_autoptr(json_t) root = seed % 4 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    find_slots(root, slots);
    if (!slots->len)
        return LLVMFuzzerMutate(data, size, max_size);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    change(slots, random);
    return MIN(json_dumpb(root, (char *)data, max_size, JSON_COMPACT), max_size);
}
