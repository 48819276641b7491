#include "harness/measure/contest.h"

#include "harness/measure/configuration.h"
#include "harness/measure/outputs.h"
#include "harness/measure/streaming.h"
#include "harness/results/case.h"

#define CHECK_PRESET "test"

typedef struct Entrant {
    FbOptions options;
    FbExecutable *executable;
    const struct Entrant *twin; /* An entrant with the same plan, which does the work for both. */
    const char *failure;        /* A case's status, once it has dropped out. */
    char *message;
    Series *series;
    json_t *profile;
} Entrant;

typedef struct {
    const Job *job;
    FILE *channel;
    FbDevice *device;
    Subject *subject;
    Streaming *streaming;
    /* The job's configurations, then the all-off one if they lack it: it is needed to check the others. */
    Entrant *entrants;
    guint count;
    Entrant *all_off;
    json_t *fields, *checks;
} Contest;

static void send_message(Contest *contest, json_t *message) {
    json_dumpf(message, contest->channel, JSON_COMPACT);
    fputc('\n', contest->channel);
    fflush(contest->channel);
    json_decref(message);
}

static void announce(Contest *contest, const Entrant *entrant, const char *activity) {
    g_autofree char *label = entrant ? configuration_label(&entrant->options) : NULL;
    g_autofree char *step = g_strjoin(" ", activity, label, NULL);
    json_t *message = json_pack("{s:o}", "step", json_text(step));
    if (entrant && entrant != contest->all_off)
        json_object_set_new(message, "suspect", json_integer(entrant - contest->entrants));
    send_message(contest, message);
}

static void drop_out(Entrant *entrant, const char *status, const char *message) {
    if (entrant->failure)
        return;
    entrant->failure = status;
    entrant->message = g_strdup(message);
}

static bool is_working(const Entrant *entrant) {
    return !entrant->failure && !entrant->twin;
}

/* ---- Planning ---- */

static void plan_entrant(Contest *contest, Entrant *entrant, const Subject *subject) {
    announce(contest, entrant, "planning");
    g_autoptr(FbError) error = NULL;
    entrant->executable = fb_executable_new(subject->instance, &entrant->options, &error);
    if (!entrant->executable) {
        drop_out(entrant, "error", error->message);
        return;
    }
    for (const Entrant *other = contest->entrants; other < entrant && !entrant->twin; other++)
        if (is_working(other) && g_str_equal(fb_executable_fingerprint(other->executable),
                                             fb_executable_fingerprint(entrant->executable)))
            entrant->twin = other;
}

static void plan_entrants(Contest *contest, const Subject *subject) {
    for (guint i = 0; i < contest->count; i++)
        if (!contest->entrants[i].failure)
            plan_entrant(contest, &contest->entrants[i], subject);
}

static void share_failures_with_twins(Contest *contest) {
    for (guint i = 0; i < contest->count; i++) {
        const Entrant *twin = contest->entrants[i].twin;
        if (twin && twin->failure)
            drop_out(&contest->entrants[i], twin->failure, twin->message);
    }
}

static void forget_plans(Contest *contest) {
    for (guint i = 0; i < contest->count; i++) {
        g_clear_pointer(&contest->entrants[i].executable, fb_executable_free);
        contest->entrants[i].twin = NULL;
    }
}

/* ---- The check against the reference interpreter ---- */

/* Twice, since a warm run finds buffers that the first one left behind. */
static void check_entrant(Entrant *entrant, const Subject *subject, const GArray *want) {
    for (int run = 0; run < 2 && !entrant->failure; run++) {
        g_autoptr(FbError) error = NULL;
        g_autoptr(GArray) got = fb_executable_run(entrant->executable, NULL, &error)
                                    ? outputs_read(subject, entrant->executable, &error)
                                    : NULL;
        g_autofree char *mismatch = got ? outputs_differ_from_reference(subject, got, want) : NULL;
        if (!got || mismatch)
            drop_out(entrant, got ? "wrong" : "error", got ? mismatch : error->message);
    }
    fb_executable_release_memory(entrant->executable);
}

static bool check_at(Contest *contest, const Subject *subject, const char *description, FbError **error) {
    announce(contest, NULL, "running the reference interpreter");
    g_autoptr(GArray) want = outputs_of_reference(subject, error);
    if (!want)
        return false;
    plan_entrants(contest, subject);
    for (guint i = 0; i < contest->count; i++) {
        if (!is_working(&contest->entrants[i]))
            continue;
        announce(contest, &contest->entrants[i], "checking");
        check_entrant(&contest->entrants[i], subject, want);
    }
    share_failures_with_twins(contest);
    forget_plans(contest);
    json_array_append_new(contest->checks, json_string(description));
    return true;
}

static bool check_against_reference(Contest *contest, FbError **error) {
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
        if (small && check_at(contest, small, "reference at the " CHECK_PRESET " preset", &failure))
            return true;
        /* An input that only a file can fill rules the preset out. */
        if (!setup->inputs || !*setup->inputs)
            return fb_fail(error, failure->status, "%s", failure->message);
    }
    return check_at(contest, contest->subject, "reference at the measured size", error);
}

/* ---- Timing ---- */

/* Compiles, warms up, profiles, takes a block, and checks what its last sample computed. */
static bool take_first_block(Contest *contest, Entrant *entrant, const GArray *want, FbError **error) {
    FbExecutable *executable = entrant->executable;
    announce(contest, entrant, "warming up");
    if (!fb_executable_run(executable, NULL, error))
        return false;
    announce(contest, entrant, "profiling");
    const FbProfile *profile = fb_executable_profile(executable, error);
    if (!profile)
        return false;
    entrant->profile = case_profile_fields(profile, contest->device);
    entrant->series = series_new(series_block_size(profile->stats.wall_ms));
    entrant->series->stats = profile->stats;

    announce(contest, entrant, "timing");
    if (!series_add_block(entrant->series, executable, contest->device, error))
        return false;

    announce(contest, entrant, "checking");
    g_autoptr(GTimer) download = g_timer_new();
    g_autoptr(GArray) got = outputs_read(contest->subject, executable, error);
    if (!got)
        return false;
    json_object_set_new(json_object_get(entrant->profile, "phases_ms"), "download",
                        json_real(1000 * g_timer_elapsed(download, NULL)));
    g_autofree char *mismatch = outputs_differ_from_all_off(contest->subject, &entrant->options, got, want);
    if (mismatch)
        drop_out(entrant, "wrong", mismatch);
    return true;
}

static bool take_next_block(Contest *contest, Entrant *entrant, FbError **error) {
    g_autofree char *activity =
        g_strdup_printf("timing block %zu of", json_array_size(entrant->series->rows) + 1);
    announce(contest, entrant, activity);
    return series_warm_up(entrant->series, entrant->executable, error) &&
           series_add_block(entrant->series, entrant->executable, contest->device, error);
}

static bool is_due(const Contest *contest, const Entrant *entrant) {
    return is_working(entrant) &&
           (!entrant->series || series_may_continue(entrant->series, &contest->job->rule));
}

/* One that is precise goes on while the others do, so that all of them see the same stretch of time. */
static bool needs_round(const Contest *contest) {
    for (guint i = 0; i < contest->job->configurations->len; i++) {
        const Entrant *entrant = &contest->entrants[i];
        if (is_due(contest, entrant) &&
            (!entrant->series || !series_is_precise(entrant->series, &contest->job->rule)))
            return true;
    }
    return false;
}

static guint *shuffled_indices(guint count, GRand *random) {
    guint *order = g_new0(guint, count);
    for (guint i = 0; i < count; i++) {
        guint other = g_rand_int_range(random, 0, (gint32)i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

static bool take_round(Contest *contest, GRand *random, const GArray *want, FbError **error) {
    guint count = contest->job->configurations->len;
    g_autofree guint *order = shuffled_indices(count, random);
    for (guint i = 0; i < count; i++) {
        Entrant *entrant = &contest->entrants[order[i]];
        if (!is_due(contest, entrant))
            continue;
        announce(contest, NULL, "measuring the streaming rate");
        if (!streaming_sample(contest->streaming, error))
            return false;
        g_autoptr(FbError) failure = NULL;
        if (!(entrant->series ? take_next_block(contest, entrant, &failure)
                              : take_first_block(contest, entrant, want, &failure)))
            drop_out(entrant, "error", failure->message);
        fb_executable_release_memory(entrant->executable);
    }
    return true;
}

static GArray *run_all_off(Contest *contest, FbError **error) {
    Entrant *all_off = contest->all_off;
    if (!all_off->failure) {
        announce(contest, all_off, "running");
        g_autoptr(FbError) failure = NULL;
        GArray *outputs = fb_executable_run(all_off->executable, NULL, &failure)
                              ? outputs_read(contest->subject, all_off->executable, &failure)
                              : NULL;
        fb_executable_release_memory(all_off->executable);
        if (outputs)
            return outputs;
        drop_out(all_off, "error", failure->message);
    }
    share_failures_with_twins(contest);
    fb_fail(error, FB_ERROR_WORKLOAD, "nothing to check against, since " ALL_OFF_LABEL " failed: %s",
            all_off->message);
    return NULL;
}

static bool time_entrants(Contest *contest, FbError **error) {
    plan_entrants(contest, contest->subject);
    g_autoptr(GArray) want = run_all_off(contest, error);
    if (!want)
        return false;
    g_autoptr(GRand) random = g_rand_new_with_seed(contest->job->seed);
    while (needs_round(contest))
        if (!take_round(contest, random, want, error))
            return false;
    share_failures_with_twins(contest);
    json_array_append_new(contest->checks, json_string(ALL_OFF_LABEL " at the measured size"));
    return true;
}

/* ---- The whole contest ---- */

static bool compete(Contest *contest, FbError **error) {
    announce(contest, NULL, "loading");
    if (!setup_open_device(contest->job->setup.device, &contest->device, error))
        return false;
    contest->streaming = streaming_new(contest->device);
    contest->subject = subject_new(&contest->job->setup, contest->device, error);
    if (!contest->subject)
        return false;
    json_object_update_new(contest->fields, case_subject_fields(contest->subject));
    send_message(contest, json_pack("{s:O}", "fields", contest->fields));
    return check_against_reference(contest, error) && time_entrants(contest, error);
}

static json_t *entrant_case(const Contest *contest, const Entrant *entrant) {
    json_t *record = case_new(&contest->job->setup, &entrant->options);
    json_object_update(record, contest->fields);
    if (contest->streaming)
        json_object_set_new(record, "bandwidth_gbs", json_finite(streaming_rate(contest->streaming)));
    if (entrant->failure) {
        case_set_failure(record, entrant->failure, entrant->message);
        return record;
    }
    const Entrant *measured = entrant->twin ? entrant->twin : entrant;
    case_set_series(record, measured->series);
    json_object_update(record, measured->profile);
    json_object_set_new(record, "stopped_by",
                        json_string(series_stop_reason(measured->series, &contest->job->rule)));
    json_object_set_new(record, "fingerprint", json_text(fb_executable_fingerprint(entrant->executable)));
    json_object_set(record, "checks", contest->checks);
    return record;
}

static void enter_configurations(Contest *contest) {
    g_autoptr(GArray) configurations = g_array_copy(contest->job->configurations);
    FbOptions all_off = configuration_all_off(&g_array_index(configurations, FbOptions, 0));
    guint all_off_index = configurations_add(configurations, &all_off);
    contest->count = configurations->len;
    contest->entrants = g_new0(Entrant, contest->count);
    contest->all_off = &contest->entrants[all_off_index];
    for (guint i = 0; i < contest->count; i++)
        contest->entrants[i].options = g_array_index(configurations, FbOptions, i);
}

static void clear_contest(Contest *contest) {
    forget_plans(contest);
    for (guint i = 0; i < contest->count; i++) {
        g_free(contest->entrants[i].message);
        g_clear_pointer(&contest->entrants[i].series, series_free);
        json_decref(contest->entrants[i].profile);
    }
    g_free(contest->entrants);
    json_decref(contest->fields);
    json_decref(contest->checks);
    g_clear_pointer(&contest->subject, subject_free);
    g_clear_pointer(&contest->streaming, streaming_free);
    g_clear_pointer(&contest->device, fb_device_close);
}

void contest_run(const Job *job, FILE *channel) {
    Contest contest = {.job = job, .channel = channel, .fields = json_object(), .checks = json_array()};
    enter_configurations(&contest);
    g_autoptr(FbError) error = NULL;
    if (!compete(&contest, &error))
        for (guint i = 0; i < contest.count; i++)
            drop_out(&contest.entrants[i], "error", error->message);

    json_t *cases = json_array();
    for (guint i = 0; i < job->configurations->len; i++)
        json_array_append_new(cases, entrant_case(&contest, &contest.entrants[i]));
    send_message(&contest, json_pack("{s:o}", "cases", cases));
    clear_contest(&contest);
}
