/* Starting a schedule, and choosing its numbers under a plan's pins. */
#include "fusion/schedule/schedule.h"

#include "fusion/schedule/memory.h"

static const struct {
    const char *name;
    bool is_power;
} knobs[FB_KNOB_COUNT] = {
#define X(name, is_power) {#name, is_power},
    FB_KNOBS(X)
#undef X
};

const char *fb_knob_name(FbKnob knob) {
    return knobs[knob].name;
}

FbKernelSchedule *fb_schedule_new(FbArena *arena, const FbLayout *layout, const FbTarget *target,
                                  const FbPins *pins) {
    FbKernelSchedule *s = FB_NEW(arena, FbKernelSchedule, 1);
    *s = (FbKernelSchedule){.layout = layout,
                            .target = target,
                            .pins = pins,
                            .arena = arena,
                            .threads = 1,
                            .team = 1,
                            .lanes = 1,
                            .turns = 1,
                            .rows = 1,
                            .chunk_rows = 1,
                            .segments = 1,
                            .streams = 1,
                            .first_walked = MAX(layout->rank - 1, 0),
                            .nest = fb_plain_nest(layout),
                            .launches = 1,
                            .work_groups = 1,
                            .bytes = layout->loaded_bytes + layout->stored_bytes};
    return s;
}

FbKernelSchedule *fb_add_join(FbKernelSchedule *s, int rank) {
    static const FbPins none;
    FbLayout *layout = fb_arena_copy(s->arena, s->layout, sizeof *layout);
    layout->collapsible = rank == layout->rank ? layout->collapsible : 1;
    layout->rank = rank;
    layout->levels.at = FB_NEW(s->arena, FbLevel, 1);
    layout->levels.count = 1;
    layout->sources.count = layout->loads.count = 0;
    s->join = fb_schedule_new(s->arena, layout, s->target, &none);
    s->join->segments = s->segments;
    s->launches++;
    return s->join;
}

/* It sees them as reductions that were split, over a domain of one row. */
FbKernelSchedule *fb_add_column_join(FbKernelSchedule *s) {
    FbKernelSchedule *join = fb_add_join(s, 1);
    FbLayout *layout = fb_arena_copy(s->arena, join->layout, sizeof *layout);
    layout->extents[0] = layout->extents[1];
    layout->folds_columns = false;
    layout->parts.at =
        fb_arena_copy(s->arena, layout->parts.at, sizeof(FbPart) * (size_t)layout->parts.count);
    for (FbPart *part = layout->parts.at; part < layout->parts.at + layout->parts.count; part++) {
        part->is_root = part->can_split = part->folds_column;
        part->folds_row = part->folds_column = false;
    }
    join->layout = layout;
    join->nest = fb_plain_nest(layout);
    join->segments = (int)s->work_groups;
    s->bytes += 2 * s->work_groups * (double)fb_column_total_bytes(s);
    return join;
}

int fb_power_at_most(double number) {
    int power = 1;
    while (power < 1 << 30 && 2.0 * power <= number)
        power *= 2;
    return power;
}

int fb_power_at_least(double number) {
    int power = fb_power_at_most(number);
    return power < number && power < 1 << 30 ? 2 * power : power;
}

int fb_choose_knob(FbKernelSchedule *s, FbKnob knob, double wanted, double least, double greatest) {
    const FbKnobs *pinned = &s->pins->knobs;
    double value =
        MAX(least, fb_knob_is_set(pinned, knob) ? MIN(pinned->values[knob], MAX(greatest, wanted)) : wanted);
    fb_set_knob(&s->chosen, knob, knobs[knob].is_power ? fb_power_at_most(value) : (int)value);
    return s->chosen.values[knob];
}

void fb_choose_chunk(FbKernelSchedule *s, double wanted, int unit, double greatest) {
    s->chunk =
        fb_round_up(fb_choose_knob(s, FB_KNOB_chunk, wanted, 1, MIN(greatest, FB_LONGEST_CHUNK)), unit);
    fb_set_knob(&s->chosen, FB_KNOB_chunk, s->chunk);
}

bool fb_is_split(const FbKernelSchedule *s, const FbPart *part) {
    const FbNode *node = part->vertex->node;
    if (part->folds_row)
        return part->uses.count;
    return part->can_split &&
           (s->target->is_gpu || fb_estimate(node->operands.at[node->fold.axis]) > FB_LONGEST_WHOLE_AXIS);
}

bool fb_can_split_rows(const FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbPart *part = &layout->parts.at[i];
        FbValue *const *extents;
        if ((part->folds_row && part->level) || part->folds_column ||
            (part->is_root && fb_root_shape(layout, part, &extents) == layout->rank))
            return false;
    }
    return true;
}

int fb_most_segments(const FbLayout *layout, int rank, int wanted) {
    double most = INT32_MAX;
    for (int axis = 0; axis < rank; axis++)
        most /= (double)MAX(layout->extents[axis]->greatest, 1);
    return (int)CLAMP(most, 1, wanted);
}
