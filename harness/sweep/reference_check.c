/* Checking a contest's entrants against the reference interpreter. */
#include "harness/measure/outputs.h"
#include "harness/sweep/entrant.h"

#define CHECK_PRESET "test"
#define AT_PRESET "reference at the " CHECK_PRESET " preset"

/* Twice, since a warm run finds buffers that the first one left behind. */
static void check_executable(Entrant *entrant, FbExecutable *executable, const Subject *subject,
                             const GArray *want) {
    for (int run = 0; run < 2 && !entrant->failure; run++) {
        g_autoptr(FbError) error = NULL;
        g_autoptr(GArray) got =
            fb_executable_run(executable, NULL, &error) ? outputs_read(subject, executable, &error) : NULL;
        g_autofree char *mismatch = got ? outputs_differ_from_reference(subject, got, want) : NULL;
        if (!got || mismatch)
            entrant_drop_out(entrant, got ? "wrong" : "error", got ? mismatch : error->message);
    }
    fb_executable_release_memory(executable);
}

/* A strategy may choose otherwise at another size, so it is the measured plan that is checked. */
static void check_at_preset(Entrant *entrant, const Subject *small, const GArray *want) {
    g_autoptr(FbError) error = NULL;
    g_autoptr(FbExecutable) executable = plan_follow(entrant->plan, small->instance, &entrant->options, NULL);
    entrant->reference_check =
        executable ? AT_PRESET : AT_PRESET ", planned afresh since the measured plan is not legal there";
    if (!executable)
        executable = fb_executable_new(small->instance, &entrant->options, &error);
    if (executable)
        check_executable(entrant, executable, small, want);
    else
        entrant_drop_out(entrant, "error", error->message);
}

static bool check_at(Contest *contest, const Subject *subject, FbError **error) {
    contest_announce(contest, NULL, "running the reference interpreter");
    g_autoptr(GArray) want = outputs_of_reference(subject, error);
    for (guint i = 0; want && i < contest->count; i++) {
        Entrant *entrant = &contest->entrants[i];
        if (!entrant_is_working(entrant))
            continue;
        contest_announce(contest, entrant, "checking");
        if (subject == contest->subject) {
            entrant->reference_check = "reference at the measured size";
            check_executable(entrant, entrant->executable, subject, want);
        } else {
            check_at_preset(entrant, subject, want);
        }
    }
    return want != NULL;
}

bool contest_check(Contest *contest, FbError **error) {
    const Setup *setup = &contest->job->setup;
    if (fb_instance_has_stages(contest->subject->instance)) {
        json_object_set_new(contest->fields, "unchecked",
                            json_string("the reference interpreter cannot run this workload's stages"));
        return true;
    }
    if (workload_has_preset(contest->subject->workload, CHECK_PRESET)) {
        g_autoptr(FbError) failure = NULL;
        g_autoptr(Subject) small =
            subject_new(&(Setup){.path = setup->path, .preset = CHECK_PRESET}, contest->device, &failure);
        if (small && check_at(contest, small, &failure))
            return true;
        /* An input that only a file can fill rules the preset out. */
        if (!setup->inputs || !*setup->inputs)
            return fb_fail(error, failure->status, "%s", failure->message);
    }
    return check_at(contest, contest->subject, error);
}
