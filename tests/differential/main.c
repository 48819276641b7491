/* Runs random programs under random settings against the reference interpreter, or replays saved failures. */
#include "tests/differential/draft.h"
#include "tests/differential/generator/generate.h"
#include "tests/differential/setting.h"
#include "tests/differential/shrink.h"
#include "tests/differential/trial.h"
#include "tests/expectations.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static struct {
    int first, count, runs, plans, shrink, seconds;
    char *folder;
    gboolean prints;
} options = {.first = 1, .count = 100, .runs = 2, .plans = 8, .shrink = 300, .seconds = 120};

static const GOptionEntry entries[] = {
    {"first", 0, 0, G_OPTION_ARG_INT, &options.first, "The first seed (1)", "SEED"},
    {"count", 0, 0, G_OPTION_ARG_INT, &options.count, "How many seeds (100)", "N"},
    {"runs", 0, 0, G_OPTION_ARG_INT, &options.runs, "Settings under which each program runs (2)", "N"},
    {"plans", 0, 0, G_OPTION_ARG_INT, &options.plans, "Further settings, only translated (8)", "N"},
    {"shrink", 0, 0, G_OPTION_ARG_INT, &options.shrink, "Trials to spend on shrinking a failure (300)", "N"},
    {"seconds", 0, 0, G_OPTION_ARG_INT, &options.seconds, "After which a trial is a hang (120)", "S"},
    {"folder", 0, 0, G_OPTION_ARG_FILENAME, &options.folder, "Where failures are saved (.)", "PATH"},
    {"print", 0, 0, G_OPTION_ARG_NONE, &options.prints, "Print the programs, and run nothing", NULL},
    {0},
};

typedef struct {
    int programs, runs, translations, skipped, failures;
} Tally;

static json_t *try_and_count(Worker *worker, Tally *tally, const char *name, const char *program,
                             const json_t *setting, bool runs) {
    json_t *verdict = worker_try(worker, program, setting, runs);
    *(json_object_get(verdict, "skipped") ? &tally->skipped
      : runs                              ? &tally->runs
                                          : &tally->translations) += 1;
    if (failure_of(verdict)) {
        g_autofree char *json = json_dumps(setting, 0);
        printf("%s: %s under %s\n  %s\n", name, failure_of(verdict), json,
               json_string_value(json_object_get(verdict, "detail")));
        tally->failures++;
    }
    return verdict;
}

static void save(Worker *worker, Failure *failure, int seed) {
    g_autofree char *file = shrink(worker, failure, options.shrink);
    g_autofree char *path = g_strdup_printf("%s/seed_%d.fuse", options.folder ? options.folder : ".", seed);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, file, -1, &error))
        printf("  saved as %s\n", path);
    else
        printf("  %s\n%s", error->message, file);
}

static void try_seed(Worker *worker, Tally *tally, int seed) {
    g_autofree char *draft = generate_draft(seed), *program = draft_render(draft);
    g_autofree char *name = g_strdup_printf("seed %d", seed);
    tally->programs++;
    if (options.prints)
        printf("# %s\n%s\n", name, program);
    for (int number = 0, before = tally->failures;
         !options.prints && number < options.runs + options.plans && tally->failures == before; number++) {
        Failure trial = {g_strdup(draft), random_setting(seed, number), .runs = number < options.runs};
        trial.verdict = try_and_count(worker, tally, name, program, trial.setting, trial.runs);
        if (failure_of(trial.verdict))
            save(worker, &trial, seed);
        failure_clear(&trial);
    }
}

static void replay(Worker *worker, Tally *tally, const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GPtrArray) paths = fb_find_programs(path);
        for (guint i = 0; i < paths->len; i++)
            replay(worker, tally, paths->pdata[i]);
        return;
    }
    g_autofree char *file = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) settings = g_file_get_contents(path, &file, NULL, &error) ? settings_in(file) : NULL;
    if (!settings) {
        fprintf(stderr, "%s: %s\n", path,
                error ? error->message : "a `# setting` is a JSON object with \"options\"");
        exit(EXIT_USAGE);
    }
    tally->programs += json_array_size(settings) > 0;
    FB_EACH_JSON (setting, settings)
        json_decref(try_and_count(worker, tally, path, file, setting.at, true));
}

int main(int argc, char **argv) {
    g_autoptr(GOptionContext) context = g_option_context_new("[FILE|FOLDER...]");
    g_option_context_set_summary(context,
                                 "Tests a range of seeds on $FUSEBENCH_TEST_DEVICE, or else OpenCL.\n"
                                 "Given programs, it runs each under its `# setting` comments instead.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return EXIT_USAGE;
    }
    /* Measured rates would make plans differ from one run to the next. */
    g_setenv("FUSEBENCH_CALIBRATE", "0", true);
    setvbuf(stdout, NULL, _IOLBF, 0);
    Worker worker = {.trial = run_trial, .seconds = options.seconds};
    Tally tally = {0};
    for (int i = 1; i < argc; i++)
        replay(&worker, &tally, argv[i]);
    for (int i = 0; argc == 1 && i < options.count; i++)
        try_seed(&worker, &tally, options.first + i);
    worker_stop(&worker);
    if (options.prints)
        return EXIT_SUCCESS;
    printf("%d programs: %d runs, %d further translations, %d trials skipped, %d failures\n", tally.programs,
           tally.runs, tally.translations, tally.skipped, tally.failures);
    return tally.failures || !(tally.runs + tally.translations) ? EXIT_FAILURE : EXIT_SUCCESS;
}
