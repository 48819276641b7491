/* A stage's range as a launch. dialect/stage_open.cl turns it back. */
#include "backends/backend.h"
#include "backends/stage_source.h"

#include <inttypes.h>
#include <string.h>

enum { PREFERRED_GROUP_SIZE = 256, GEOMETRY_ARGUMENTS = 4 };

/* Axes past the rank are 1. */
typedef struct {
    int rank;
    int64_t extents[3], local[3];
} Shape;

static bool check_extents(const Shape *shape, FbError **error) {
    for (int d = 0; d < 3; d++)
        if (shape->extents[d] < 0 || shape->extents[d] > INT32_MAX)
            return fb_fail(error, FB_ERROR_USAGE, "a stage's range must be from 0 to %d, not %" PRId64,
                           INT32_MAX, shape->extents[d]);
    return true;
}

static bool check_local(const Shape *shape, size_t limit, bool must_divide, FbError **error) {
    double items = 1;
    for (int d = 0; d < 3; d++) {
        if (shape->local[d] < 1)
            return fb_fail(error, FB_ERROR_USAGE, "a stage's local size must be at least 1, not %" PRId64,
                           shape->local[d]);
        if (must_divide && shape->extents[d] % shape->local[d])
            return fb_fail(error, FB_ERROR_USAGE,
                           "the stage has a barrier, so its local size %" PRId64
                           " must divide its range %" PRId64,
                           shape->local[d], shape->extents[d]);
        items *= (double)shape->local[d];
    }
    if (items > (double)limit)
        return fb_fail(error, FB_ERROR_USAGE,
                       "the stage's local size makes groups of %.0f items, and this device allows %zu", items,
                       limit);
    return true;
}

/* Powers of two, filling the last axis first. */
static void choose_local(Shape *shape, size_t limit, bool must_divide) {
    int64_t room = (int64_t)MIN(limit, PREFERRED_GROUP_SIZE);
    for (int d = shape->rank - 1; d >= 0; d--) {
        int64_t size = 1;
        while (2 * size <= room && size < shape->extents[d] &&
               !(must_divide && shape->extents[d] % (2 * size)))
            size *= 2;
        shape->local[d] = size;
        room /= size;
    }
}

static bool fold_into_row(const Shape *shape, FbRange *range, FbError **error) {
    int64_t groups = 1;
    for (int d = 0; d < 3; d++) {
        groups *= (shape->extents[d] - 1) / shape->local[d] + 1;
        if (groups > INT32_MAX)
            return fb_fail(error, FB_ERROR_USAGE, "the stage's range makes more than %d groups", INT32_MAX);
    }
    size_t width = (size_t)shape->local[shape->rank - 1];
    size_t height = (size_t)(shape->local[0] * shape->local[1] * shape->local[2]) / width;
    *range = (FbRange){.rank = 2, .global = {(size_t)groups * width, height}, .local = {width, height}};
    return true;
}

static bool launch_shape(const FbStageSource *stage, FbKernel *kernel, const FbArgument *arguments,
                         const Shape *shape, FbError **error) {
    FbRange range;
    if (!fold_into_row(shape, &range, error))
        return false;
    size_t count = stage->parameter_count;
    g_autofree FbArgument *all = g_new(FbArgument, count + GEOMETRY_ARGUMENTS);
    for (size_t i = 0; i < count; i++)
        all[i] = arguments[i];
    int64_t geometry[GEOMETRY_ARGUMENTS] = {shape->extents[0], shape->extents[1], shape->extents[2],
                                            shape->local[1]};
    for (size_t i = 0; i < GEOMETRY_ARGUMENTS; i++)
        all[count + i] = (FbArgument){.type = FB_U32, .number.i = geometry[i]};
    return fb_kernel_launch(kernel, all, count + GEOMETRY_ARGUMENTS, &range, error);
}

static bool read_shape(const FbStageSource *stage, const int64_t *range, const int64_t *local, size_t limit,
                       Shape *shape, FbError **error) {
    *shape = (Shape){.rank = stage->rank, .extents = {1, 1, 1}, .local = {1, 1, 1}};
    if (stage->rank < 1 || stage->rank > 3)
        return fb_stage_check(stage, error);
    memcpy(shape->extents, range, (size_t)stage->rank * sizeof *range);
    if (local)
        memcpy(shape->local, local, (size_t)stage->rank * sizeof *local);
    bool must_divide = fb_stage_has_barrier(stage);
    if (!check_extents(shape, error) || !check_local(shape, limit, must_divide, error))
        return false;
    if (!local)
        choose_local(shape, limit, must_divide);
    return true;
}

bool fb_stage_check_range(const FbStageSource *stage, const int64_t *range, const int64_t *local,
                          size_t group_limit, FbError **error) {
    Shape shape;
    return read_shape(stage, range, local, group_limit, &shape, error);
}

bool fb_stage_launch(const FbStageSource *stage, FbKernel *kernel, const FbArgument *arguments,
                     const int64_t *range, const int64_t *local, FbError **error) {
    Shape shape;
    if (!read_shape(stage, range, local, kernel->max_group_size, &shape, error))
        return false;
    bool is_empty = !shape.extents[0] || !shape.extents[1] || !shape.extents[2];
    return is_empty || launch_shape(stage, kernel, arguments, &shape, error);
}
