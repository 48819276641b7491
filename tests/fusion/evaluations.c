/* A kernel is compared as a whole, with each operation weighed by its arithmetic, as the price does. */
#include "tests/fusion/evaluations.h"

#include "fusion/api/objects.h"

/* So few evaluations are the ends of one row, or one warp's idle threads. */
enum { NEGLIGIBLE_EVALUATIONS = 2048 };

void count_evaluations(FbInstance *instance) {
    instance->counts_evaluations = true;
}

/* The model can only guess at extents that a run decides. */
static bool has_constant_extents(const FbLayout *layout) {
    for (int i = 0; i < layout->parts.count; i++) {
        const FbNode *node = layout->parts.at[i].vertex->node;
        for (int axis = 0; !layout->parts.at[i].is_filtered && axis < node->rank; axis++)
            if (!fb_is_constant(node->operands.at[axis]))
                return false;
    }
    return true;
}

/* It also guesses how often a block's branches and loops gather, and how many elements a select passes or a
 * scatter skips. */
static bool depends_on_data(const FbKernelSchedule *schedule, const FbPart *part) {
    for (int i = 0; i < part->copies.count; i++)
        if (part->copies.at[i].guarded.axes)
            return true;
    const FbLayout *layout = schedule->layout;
    if (layout->kind != FB_LAYOUT_SCATTER || !fb_may_skip_updates(layout))
        return part->is_filtered;
    /* These compute a value only once its update has a slot. */
    return schedule->target->is_gpu ? g_str_equal(schedule->form->name, "scatter") : fb_scatters_rows(layout);
}

static void compare(EvaluationCheck *check, const FbLaunch *launch, const uint32_t *tallies, double calls) {
    const FbKernelSchedule *schedule = launch->schedule;
    double counted = 0, modelled = 0, negligible = 0;
    g_autoptr(GString) parts = g_string_new(NULL);
    for (int i = 0; i < schedule->layout->parts.count; i++) {
        const FbPart *part = &schedule->layout->parts.at[i];
        /* A count goes with the values that a block yields, and an update's yields none. */
        bool is_counted = !depends_on_data(schedule, part) && part->vertex->node->kind != FB_NODE_UPDATE;
        double weight = is_counted ? part->vertex->work.cost + 1 : 0,
               own = tallies[launch->first_tally + i] / calls;
        check->uncountable += !is_counted;
        counted += weight * own;
        modelled += weight * schedule->work.evaluations[i];
        negligible = MAX(negligible, weight * NEGLIGIBLE_EVALUATIONS);
        g_string_append_printf(parts, "; operation %d: %.0f, not %.0f", part->vertex->node->id, own,
                               schedule->work.evaluations[i]);
    }
    if (MAX(counted, modelled) <= negligible || !counted)
        return;
    double ratio = counted / modelled;
    check->least = check->kernels ? MIN(check->least, ratio) : ratio;
    check->greatest = check->kernels++ ? MAX(check->greatest, ratio) : ratio;
    if (!check->problem && (ratio > 2 || ratio < 0.5))
        check->problem =
            g_strdup_printf("%s does %.2f times the modelled work%s", launch->code->name, ratio, parts->str);
}

EvaluationCheck check_evaluations(FbExecutable *executable) {
    EvaluationCheck check = {0};
    const FbProgramCode *code = executable->translation->code;
    if (!fb_executable_prepare(executable, NULL))
        return check;
    g_autoptr(GArray) records = executable->machine->records =
        g_array_new(false, false, sizeof(FbLaunchRecord));
    g_autofree uint32_t *tallies = g_new0(uint32_t, code->tally_count + 1);
    bool has_run = fb_executable_run(executable, NULL, NULL) &&
                   fb_machine_read_tallies(executable->machine, tallies, NULL);
    executable->machine->records = NULL;
    for (int i = 0; has_run && i < code->launches.count; i++) {
        const FbLaunch *launch = code->launches.at[i];
        double calls = 0;
        for (guint k = 0; k < records->len; k++)
            calls += g_array_index(records, FbLaunchRecord, k).launch == launch;
        bool is_first = !i || code->launches.at[i - 1]->schedule != launch->schedule;
        if (calls && is_first && has_constant_extents(launch->schedule->layout))
            compare(&check, launch, tallies, calls);
    }
    return check;
}
