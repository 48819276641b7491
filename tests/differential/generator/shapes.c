/* Extents that meet the seams of vectors, tiles and work-groups. */
#include "tests/differential/generator/generator.h"

#include <string.h>

static const int lengths[] = {1,    2,    3,    4,    5,    6,     7,     8,     9,    11,   12,
                              13,   15,   16,   17,   20,   23,    31,    32,    33,   37,   47,
                              48,   63,   64,   65,   96,   100,   127,   128,   129,  255,  256,
                              257,  511,  512,  513,  521,  1023,  1024,  1025,  1100, 2053, 4095,
                              4096, 4097, 4200, 8191, 8209, 16384, 16411, 33000, 70001};

static int length_within(Generator *g, int most, bool is_long) {
    int count = 0;
    while (count < (int)G_N_ELEMENTS(lengths) && lengths[count] <= most)
        count++;
    return lengths[between(g, is_long ? MAX(0, count - 10) : 0, MAX(count, 1) - 1)];
}

Extent fixed_extent(Generator *g, int length) {
    return (Extent){TEXT(g, "%d", length), length, length == 0};
}

static Extent declare_extent(Generator *g, int length) {
    Text name = fresh_name(g, "n"), simpler = "";
    for (int shorter = 1; shorter < length; shorter = 3 * shorter + (shorter > 1) * 2)
        simpler = TEXT(g, "%s" SPAN_OR "%d", simpler, shorter);
    begin_optional_lines(g);
    write_line(g,
               TEXT(g, "param %s = " SPAN_OPEN "extent" SPAN_BODY "%d%s" SPAN_CLOSE, name, length, simpler));
    end_optional_lines(g);
    return (Extent){name, length, length == 0};
}

Shape declare_shape(Generator *g) {
    Shape shape = {.rank = ONE_OF(g, int, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6)};
    int room = ONE_OF(g, int, 60, 600, 600, 3000, 3000, 3000, 9000, 9000, 20000, 75000);
    for (int axis = shape.rank - 1; axis >= 0; axis--) {
        bool is_last = axis == shape.rank - 1, is_short = is_last && axis && chance(g, 20);
        if (!is_last && shape.axes[axis + 1].most <= room && chance(g, 20)) {
            shape.axes[axis] = shape.axes[axis + 1];
        } else {
            int most = MAX(room >> (axis + axis / 2 + (axis > 0)), MIN(room, 3));
            bool is_long = chance(g, axis ? 35 : 60);
            int length = chance(g, 2) ? 0 : is_short ? between(g, 1, 4) : length_within(g, most, is_long);
            shape.axes[axis] = declare_extent(g, length);
        }
        room /= MAX(shape.axes[axis].most, 1);
    }
    return shape;
}

Shape measured_shape(Generator *g, Text array, int most) {
    return (Shape){1, {{TEXT(g, "size(%s, 0)", array), most, true}}};
}

int most_elements(const Shape *shape) {
    int64_t count = 1;
    for (int axis = 0; axis < shape->rank; axis++)
        count = MIN(count * MAX(shape->axes[axis].most, 1), INT32_MAX);
    return (int)count;
}

bool same_shape(const Shape *first, const Shape *second) {
    bool same = first->rank == second->rank;
    for (int axis = 0; same && axis < first->rank; axis++)
        same = strcmp(first->axes[axis].text, second->axes[axis].text) == 0;
    return same;
}

Shape without_axis(Shape shape, int axis) {
    for (shape.rank--; axis < shape.rank; axis++)
        shape.axes[axis] = shape.axes[axis + 1];
    return shape;
}

Text extent_list(Generator *g, const Shape *shape) {
    Text list = "";
    for (int axis = 0; axis < shape->rank; axis++)
        list = comma(g, list, shape->axes[axis].text);
    return list;
}
