#include "harness/measure/timing_loop.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <sstream>

namespace {

// Collects the report in memory, and drops the library's remarks about how it was built.
class Report : public benchmark::JSONReporter {
  public:
    Report() {
        SetOutputStream(&json);
        SetErrorStream(&remarks);
    }

    char *copy() const {
        return strdup(json.str().c_str());
    }

  private:
    std::ostringstream json, remarks;
};

} // namespace

char *timing_loop_run(TakeSample take, void *context, int count) {
    bool failed = false;
    auto block = [&](benchmark::State &state) {
        // Leaving the loop early aborts, so after a failure it runs out idle.
        while (state.KeepRunning()) {
            double milliseconds = 0;
            failed = failed || !take(context, &milliseconds);
            state.SetIterationTime(milliseconds / 1000);
        }
    };
    benchmark::RegisterBenchmark("block", block)
        ->UseManualTime()
        ->Iterations(count)
        ->Repetitions(1)
        ->Unit(benchmark::kMillisecond);

    Report report;
    benchmark::RunSpecifiedBenchmarks(&report, "block");
    benchmark::ClearRegisteredBenchmarks();
    return failed ? nullptr : report.copy();
}

char *timing_loop_context(void) {
    Report report;
    report.ReportContext(benchmark::BenchmarkReporter::Context());
    report.Finalize();
    return report.copy();
}
