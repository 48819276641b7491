harness_dependencies = [fusebench, jansson, dependency('libpng', include_type: 'system'),
  dependency('benchmark', include_type: 'system')]

harness_lib = static_library('harness',
  'cli/bench.c',
  'cli/devices.c',
  'cli/explain.c',
  'cli/list.c',
  'cli/options.c',
  'cli/plot.c',
  'cli/run.c',
  'cli/worker.c',
  'common/catalog.c',
  'common/files.c',
  'common/progress.c',
  'common/table.c',
  'common/text.c',
  'data/array_file.c',
  'data/array_text.c',
  'data/image.c',
  'data/npy.c',
  'measure/configuration.c',
  'measure/contest.c',
  'measure/outputs.c',
  'measure/series.c',
  'measure/statistics.c',
  'measure/streaming.c',
  'measure/subject.c',
  'measure/supervisor.c',
  'measure/sweep.c',
  'measure/timing_loop.cpp',
  'results/case.c',
  'results/comparison.c',
  'results/figures.c',
  'results/results.c',
  'results/summary.c',
  dependencies: harness_dependencies)
harness = declare_dependency(link_with: harness_lib, dependencies: harness_dependencies)

fusebench_program = executable('fusebench', 'main.c', dependencies: [whole_library, harness], install: true,
  link_args: '-Wl,--export-dynamic-symbol=fb_*') # For strategy plug-ins.

# The program finds these in ../share/fusebench, so the build folder gets links there. They are relative,
# so that a checkout can move together with its build.
shipped = meson.project_build_root() / 'share' / 'fusebench'
run_command('mkdir', '-p', shipped, check: true)
foreach folder : ['workloads', 'plots']
  run_command('ln', '-sfnr', meson.project_source_root() / folder, shipped / folder, check: true)
endforeach
