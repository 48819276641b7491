/* Measures the cost model's rates once for each device, with the translator's own kernels, and keeps them in
 * the kernel cache. Plans get them in coarse steps, so that noise does not choose between plans. */
#include "fusion/api/objects.h"

#include "backends/cache.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "calibration.fuse.h"

enum { STREAM_LINE = 11, BUSY_LINE = 12, TINY_LINE = 13, SIZES_LINE = 17 };
enum { STREAMED_ARRAYS = 3, BUSY_OPERATIONS = 104, SIZES = 8, ROUNDS_A_SIZE = 4, RUNS = 3, MOST_TRIES = 4 };

static const char launches_fuse[] = "var tiny = new([8], |i| i)\n"
                                    "for _ in 0..1024 { tiny = tiny + 1 }\n"
                                    "output tiny\n";

/* With less, the arrays could not be far larger than the cache. Simulators have less. */
#define LEAST_MEMORY_BYTES (UINT64_C(1) << 30)

typedef struct {
    double elements, busy_elements;
    double stream_ms, busy_ms, launch_ms, size_ms[SIZES]; /* The best seen of each. */
    double cores;                                         /* The most that a run kept at work. */
} Times;

static double cpu_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void keep_least(double *least, double ms) {
    *least = *least > 0 ? MIN(*least, ms) : ms;
}

static void note_launches(Times *times, const FbProfile *profile) {
    int sized = 0, tiny = 0;
    double first_tiny_ms = 0, last_tiny_ms = 0;
    for (size_t i = 0; i < profile->launch_count; i++) {
        const FbLaunchProfile *launch = &profile->launches[i];
        int line = profile->kernels[launch->kernel].lines[0];
        double ms = launch->end_ms - launch->start_ms;
        if (line == STREAM_LINE)
            keep_least(&times->stream_ms, ms);
        if (line == BUSY_LINE)
            keep_least(&times->busy_ms, ms);
        if (line == SIZES_LINE)
            keep_least(&times->size_ms[sized++ / ROUNDS_A_SIZE], ms);
        if (line == TINY_LINE) {
            first_tiny_ms = tiny++ ? first_tiny_ms : launch->start_ms;
            last_tiny_ms = launch->start_ms;
        }
    }
    keep_least(&times->launch_ms, (last_tiny_ms - first_tiny_ms) / MAX(1, tiny - 1));
}

static bool set_param(FbWorkload *workload, const char *name, double value, FbError **error) {
    g_autofree char *text = g_strdup_printf("%d", (int)value);
    return fb_workload_set_param(workload, name, text, error);
}

static bool profile_once(FbExecutable *executable, Times *times, FbError **error) {
    double start_ms = cpu_ms();
    const FbProfile *profile = fb_executable_profile(executable, error);
    if (!profile)
        return false;
    times->cores = MAX(times->cores, (cpu_ms() - start_ms) / profile->stats.wall_ms);
    note_launches(times, profile);
    return true;
}

static bool time_launches_once(FbExecutable *executable, Times *times, FbError **error) {
    FbRunStats stats;
    if (!fb_executable_run(executable, &stats, error))
        return false;
    keep_least(&times->launch_ms, stats.wall_ms / (double)stats.launches);
    return true;
}

static bool run_unfused(const FbWorkload *workload, FbDevice *device, const FbRates *typical,
                        bool (*run_once)(FbExecutable *, Times *, FbError **), Times *times,
                        FbError **error) {
    FbInstance *instance = fb_instance_new(workload, device, error);
    if (instance)
        instance->rates = *typical;
    FbExecutable *executable =
        instance ? fb_executable_new(instance, &(FbOptions){.fusion = "none"}, error) : NULL;
    bool ok = executable && fb_executable_prepare(executable, error);
    for (int run = 0; run < RUNS && ok; run++)
        ok = run_once(executable, times, error);
    fb_executable_free(executable);
    fb_instance_free(instance);
    return ok;
}

/* Samples may follow in this process, so the tracer stays out. */
static bool take_times(FbDevice *device, const FbRates *typical, Times *times, FbError **error) {
    FbWorkload *workload =
        fb_workload_load_string("calibration", calibration_fuse, strlen(calibration_fuse), error);
    fb_device_bar_tracer(device, true);
    bool ok = workload && set_param(workload, "n", times->elements, error) &&
              set_param(workload, "small", times->busy_elements, error) &&
              set_param(workload, "sizes", SIZES, error) &&
              run_unfused(workload, device, typical, profile_once, times, error);
    fb_device_bar_tracer(device, false);
    fb_workload_free(workload);
    return ok;
}

/* The events that stand in for CUPTI cost more than a launch, and rule out graphs. And the times within a
 * launch list leave out the host's share. */
static bool time_launches_untraced(FbDevice *device, const FbRates *typical, Times *times, FbError **error) {
    FbWorkload *workload =
        fb_workload_load_string("calibration", launches_fuse, strlen(launches_fuse), error);
    times->launch_ms = 0;
    bool ok = workload && run_unfused(workload, device, typical, time_launches_once, times, error);
    fb_workload_free(workload);
    return ok;
}

/* Nearer by ratio: a core's own cache can be so fast that the shared one lies under half of the way up. */
int fb_first_cached_size(const double *rates_by_size, int count) {
    double best = 0;
    for (int size = 0; size < count; size++)
        best = MAX(best, rates_by_size[size]);
    int size = 0;
    while (rates_by_size[size] * rates_by_size[size] < best * rates_by_size[0])
        size++;
    return size;
}

static void find_cache(const Times *times, FbRates *rates) {
    double by_size[SIZES], best = 0;
    for (int size = 0; size < SIZES; size++) {
        by_size[size] = 2 * sizeof(float) * (times->elements / (1 << size)) / times->size_ms[size];
        best = MAX(best, by_size[size]);
    }
    int size = fb_first_cached_size(by_size, SIZES);
    /* Smaller arrays fit a faster cache. And most kernels, unlike these, must first fetch what they
     * overwrite. */
    rates->cache_bytes_per_ms = MAX(by_size[size] * 2 / 3, rates->memory_bytes_per_ms);
    /* Where no step stands out from the noise, the device's own word is better. */
    if (best > 1.3 * by_size[0])
        rates->cache_bytes = 2 * sizeof(float) * times->elements / (1 << size);
}

static bool measure(FbDevice *device, FbRates *rates, bool *was_busy, FbError **error) {
    const FbDeviceInfo *info = fb_device_info(device);
    double bytes = MIN(MAX(4.0 * (double)info->cache_bytes, 128 << 20), (double)info->memory_bytes / 32);
    Times times = {.elements = (double)(int)(MIN(bytes, 1 << 30) / sizeof(float) / 4096) * 4096,
                   .busy_elements = info->compute_units * (info->is_gpu ? 1 << 17 : 1 << 18)};
    if (!take_times(device, rates, &times, error) ||
        ((fb_device_tracer_lingers(device) || fb_device_runs_lists(device)) &&
         !time_launches_untraced(device, rates, &times, error)))
        return false;
    rates->memory_bytes_per_ms = STREAMED_ARRAYS * sizeof(float) * times.elements / times.stream_ms;
    rates->operations_per_ms = BUSY_OPERATIONS * times.busy_elements / times.busy_ms;
    rates->launch_ms = times.launch_ms;
    find_cache(&times, rates);
    *was_busy = !info->is_gpu && times.cores < 0.7 * info->compute_units;
    return true;
}

static bool is_within(double ratio, double factor) {
    return ratio > 1 / factor && ratio < factor;
}

/* The nearest of `typical` times a power of `step`. */
static double nearest_step(double measured, double typical, double step) {
    return typical * pow(step, round(log(measured / typical) / log(step)));
}

/* As it is printed, so that giving the printed rates back gives the same plans. */
static double to_digits(double rate, const char *format) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, rate), NULL);
}

/* Which plan wins depends on the rates' proportions, and many programs have two that nearly tie. So only the
 * memory's rate, which sets the scale, and the cost of a launch are taken as measured. Other programs take a
 * CPU's cores and caches, and can halve any of its rates, so it gets wider steps than a GPU. */
FbRates fb_steady_rates(FbRates measured_rates, FbRates typical_rates, bool is_gpu) {
    FbModel measured = fb_model_of_rates(measured_rates), typical = fb_model_of_rates(typical_rates);
    double memory = to_digits(measured.memory_gbs, "%.2g"), scale = memory / typical.memory_gbs;
    double step = is_gpu ? 2 : 4, cache_ratio = measured.cache_bytes / typical.cache_bytes;
    double cache = MAX(memory, nearest_step(measured.cache_gbs, scale * typical.cache_gbs, step));
    /* A CPU with fast memory lies half a step below the typical one, whose plans still suit it far better. */
    double operations = scale * typical.giga_operations;
    if (is_gpu || !is_within(measured.giga_operations / operations, 0.75 * step))
        operations = nearest_step(measured.giga_operations, operations, step);
    bool is_near_own_word = is_within(cache_ratio, 1.5 * step);
    return fb_rates_of_model((FbModel){memory, to_digits(cache, "%.6g"),
                                       is_near_own_word ? typical.cache_bytes : measured.cache_bytes,
                                       to_digits(operations, "%.6g"), to_digits(measured.launch_us, "%.2g")});
}

/* What the cache holds. Rates that were taken on a busy machine are measured again, a few times at most. */
typedef struct {
    FbRates rates;
    int64_t tries_left;
} Calibration;

static bool keeps_typical_rates(const FbDeviceInfo *info) {
    return g_strcmp0(g_getenv("FUSEBENCH_CALIBRATE"), "0") == 0 || info->memory_bytes < LEAST_MEMORY_BYTES;
}

static char *key_for(const FbDeviceInfo *info) {
    g_autofree char *units = g_strdup_printf("%d", info->compute_units);
    return fb_cache_key(
        (const char *[]){calibration_fuse, launches_fuse, FB_VERSION, info->name, info->driver, units, NULL});
}

static Calibration load_calibration(const FbDeviceInfo *info) {
    g_autofree char *folder = fb_cache_folder(), *key = key_for(info);
    g_autoptr(GBytes) stored = fb_cache_load(folder, key);
    Calibration known = {.tries_left = MOST_TRIES};
    if (stored && g_bytes_get_size(stored) == sizeof known)
        memcpy(&known, g_bytes_get_data(stored, NULL), sizeof known);
    return known;
}

bool fb_calibration_is_due(const FbDevice *device) {
    const FbDeviceInfo *info = fb_device_info(device);
    return !keeps_typical_rates(info) && load_calibration(info).tries_left;
}

bool fb_calibrate(FbDevice *device, FbRates *rates, FbError **error) {
    const FbDeviceInfo *info = fb_device_info(device);
    if (keeps_typical_rates(info))
        return true;
    FbRates typical = *rates;
    Calibration known = load_calibration(info);
    if (known.tries_left) {
        bool was_busy;
        if (!measure(device, rates, &was_busy, error))
            return false;
        known.tries_left = was_busy ? known.tries_left - 1 : 0;
        double operations_per_ms = MAX(rates->operations_per_ms, known.rates.operations_per_ms);
        if (rates->memory_bytes_per_ms > known.rates.memory_bytes_per_ms)
            known.rates = *rates;
        known.rates.operations_per_ms = operations_per_ms;
        g_autofree char *folder = fb_cache_folder(), *key = key_for(info);
        g_autoptr(GBytes) measured = g_bytes_new(&known, sizeof known);
        fb_cache_store(folder, key, measured);
    }
    *rates = fb_steady_rates(known.rates, typical, info->is_gpu);
    return true;
}
