# Tests of the translator: conformance programs, forms and the cost model's counts.
fusion_support = declare_dependency(
  link_with: static_library('fusion_support', 'support.c', 'evaluations.c', dependencies: [fusebench, expectations]),
  dependencies: [fusebench, expectations])

root = meson.project_source_root()
# One kernel cache for all, on which the fuse_cache_key cases must not be mistaken for each other.
fusion_env = backend_test_env + {
  'FUSEBENCH_CACHE_DIR': meson.project_build_root() / 'kernel-cache',
  'FUSEBENCH_WORKLOADS': root / 'workloads',
}

launch_lists = executable('test_launch_lists', 'test_launch_lists.c', dependencies: fusion_support)
foreach threads : ['1', '5']
  test('launch lists, @0@ at work'.format(threads), launch_lists, suite: 'fusion', protocol: 'tap', timeout: 900,
    env: fusion_env + {'POCL_MAX_PTHREAD_COUNT': threads})
endforeach

foreach name : ['bytes', 'calibration', 'toggles']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: fusion_support),
    suite: 'fusion', env: fusion_env, protocol: 'tap', timeout: 900)
endforeach

test('imported workloads, planned', executable('test_imported', 'test_imported.c', dependencies: [fusion_support, jansson]),
  suite: 'fusion', env: fusion_env, protocol: 'tap', timeout: 900)

scatters = executable('test_scatters', 'test_scatters.c', dependencies: [fusion_support, jansson])
test('scatters', scatters, suite: 'fusion', env: fusion_env, protocol: 'tap', timeout: 900)
test('scatters on a GPU', scatters,
  suite: ['fusion', 'gpu'], env: fusion_env + {'FUSEBENCH_TEST_DEVICE': 'cuda'}, timeout: 900)

# Its time goes to NVRTC, in which sanitizers see nothing.
test('GPU kernels', executable('test_gpu_kernels', 'test_gpu_kernels.c', dependencies: fusion_support),
  args: root / 'tests/cases', suite: ['fusion', 'nvrtc'], env: fusion_env, protocol: 'tap', timeout: 900)

gpu_forms = executable('test_gpu_forms', 'test_gpu_forms.c', dependencies: [fusion_support, jansson])
test('GPU forms', gpu_forms, suite: 'matrix', env: fusion_env, protocol: 'tap', timeout: 3600)
test('GPU forms on a GPU', gpu_forms,
  suite: ['fusion', 'gpu'], env: fusion_env + {'FUSEBENCH_TEST_DEVICE': 'cuda'}, timeout: 1800)

evaluations = executable('test_evaluations', 'test_evaluations.c', dependencies: fusion_support)
test('evaluations', evaluations, args: 'auto,on,on', suite: 'fusion', env: fusion_env, protocol: 'tap', timeout: 1800)
test('evaluations under other strategies', evaluations, args: 'greedy,on,on+score,on,on+auto,on,on,gpu',
  suite: 'matrix', env: fusion_env, protocol: 'tap', timeout: 3600)

conformance = executable('conformance', 'conformance.c', dependencies: fusion_support, export_dynamic: true)
programs = {
  'cases': [root / 'tests/cases'],
  'own programs': [root / 'tests/fusion/programs', root / 'tests/lang/programs'],
  'workloads': [root / 'workloads'],
}
chosen_few = files(
  '../cases/fuse_diamond_cycle.fuse', '../cases/host_swaps_and_aliases.fuse',
  '../cases/reorder_changing_tags.fuse', '../cases/reorder_output_order.fuse',
  '../cases/reorder_rare_and_absent_cases.fuse', '../cases/reuse_transposed_reads.fuse',
  '../cases/stage_updates_var.fuse', 'programs/long_axes.fuse', '../../workloads/divergence/traffic.fuse')

test('chosen few, values between', conformance, args: ['vertical,index,pool+none,index,on,gpu', chosen_few],
  suite: 'fusion', env: fusion_env, protocol: 'tap', timeout: 900)

# The system's Python has the system's NumPy, but need not be the first on the path.
has_numpy = run_command('python3', '-c', 'import numpy', check: false).returncode() == 0
python = find_program(has_numpy ? 'python3' : '/usr/bin/python3', 'python3')
against_numpy = files('../lang/test_against_numpy.py')
numpy_env = fusion_env + {'FUSEBENCH': fusebench_program.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
test('against NumPy', python, args: [against_numpy, '--device reference'],
  suite: 'lang', env: numpy_env, depends: fusebench_program, timeout: 300)
test('against NumPy, on a device', python, args: [against_numpy, '--fusion none+--fusion auto'],
  suite: 'matrix', env: numpy_env, depends: fusebench_program, timeout: 1800)

# Oclgrind is preloaded, which a sanitizer does not allow.
if has_oclgrind and get_option('b_sanitize') == 'none'
  test('GPU schedule under Oclgrind', find_program('under-oclgrind'),
    args: [conformance, 'auto,index,on,gpu', files(
      '../cases/array_guarded_lanes.fuse', '../cases/fuse_square_reductions.fuse',
      '../cases/reduce_keeps_order.fuse', '../cases/reduce_scan_rows.fuse',
      '../cases/reorder_output_order.fuse', '../cases/select_then_map.fuse',
      '../cases/stencil_chain_wrap_keep_clamp.fuse', 'programs/aligned_rows.fuse',
      'programs/short_last_axis.fuse', '../../workloads/loops/jacobi2d.fuse', '../../workloads/sorting/routing.fuse',
      '../../workloads/reductions/softmax.fuse', '../../workloads/stencils/harris.fuse')],
    suite: 'fusion', env: fusion_env, timeout: 900)
endif

# Our own programs aim at fused kernels. PoCL is slow to compile them unfused, or with a GPU's barriers.
other_suites = {'own programs, all off': 'matrix', 'own programs, GPU schedule': 'slow'}
foreach name, paths : programs
  test(name + ' on a GPU', conformance, args: ['none,off,off+auto,on,on', paths],
    suite: ['fusion', 'gpu'], env: fusion_env + {'FUSEBENCH_TEST_DEVICE': 'cuda'}, timeout: 1800)
  foreach label, settings : {'all off': 'none,off,off', 'all on': 'auto,on,on', 'GPU schedule': 'auto,on,on,gpu'}
    title = '@0@, @1@'.format(name, label)
    test(title, conformance, args: [settings, paths],
      suite: other_suites.get(title, 'fusion'), env: fusion_env, protocol: 'tap', timeout: 1800, priority: 1)
  endforeach
  foreach strategy : ['none', 'vertical', 'auto']
    test('@0@, @1@'.format(name, strategy), conformance, args: [strategy + ',off/index/on,off/pool/on', paths],
      suite: 'matrix', env: fusion_env, protocol: 'tap', timeout: 7200)
  endforeach
endforeach

# The imported workloads have so many kernels that a device takes minutes to compile them.
imported = ['--mlir', root / 'workloads']
foreach setting : ['none,off,off', 'vertical,index,pool', 'auto,on,on', 'auto,on,on,gpu']
  test('imported workloads, ' + setting, conformance, args: [setting, imported],
    suite: 'matrix', env: fusion_env, protocol: 'tap', timeout: 7200)
endforeach
test('imported workloads on a GPU', conformance, args: ['none,off,off+auto,on,on', imported],
  suite: ['fusion', 'gpu'], env: fusion_env + {'FUSEBENCH_TEST_DEVICE': 'cuda'}, timeout: 1800)

if has_emulator
  test('imported workloads on the emulator', conformance, args: ['auto,on,on', imported],
    env: fusion_env + emulator_env, protocol: 'tap', kwargs: on_emulator + {'suite': 'matrix', 'timeout': 7200})
  # The pattern, its replacement, the symptom, and a workload whose kernels have the place.
  foreach fault, row : {
    'a missing barrier': ['(?m)^ +FB_BARRIER$', '', 'race', 'elementwise/transpose'],
    'a wrong shuffle lane': ['(FB_SHUFFLE_UP\\(v[0-9]+), 1\\)', '\\1, 2)', 'elements differ', 'loops/jacobi2d'],
    'a read out of bounds': ['(= \\*\\(a1 \\+ v[0-9]+ \\+) 0\\)', '\\1 4096)', 'out of bounds', 'elementwise/triad'],
  }
    test(fault + ' in a generated kernel', plant_fault,
      args: [row[0], row[1], row[2], conformance, 'auto,on,on', root / 'workloads' / row[3] + '.fuse'],
      env: fusion_env + emulator_env, kwargs: on_emulator)
  endforeach
  test('against NumPy, on the emulator', python, args: [against_numpy, '--device cuda'],
    env: numpy_env + emulator_env, kwargs: on_emulator)
  test('evaluations on the emulator', evaluations, args: 'auto,on,on',
    env: fusion_env + emulator_env, protocol: 'tap', kwargs: on_emulator)
  test('scatters on the emulator', scatters, args: ['-p', '/scatters'],
    env: fusion_env + emulator_env, protocol: 'tap', kwargs: on_emulator)
  test('GPU forms on the emulator', gpu_forms, env: fusion_env + emulator_env, protocol: 'tap', kwargs: on_emulator)
  foreach name, paths : programs
    test(name + ' on the emulator', conformance,
      args: [name == 'own programs' ? 'auto,on,on' : 'none,off,off+auto,on,on', paths],
      env: fusion_env + emulator_env, protocol: 'tap', kwargs: on_emulator)
  endforeach
endif

narrow_floats = find_program('../lang/test_narrow_floats.py')
narrow_env = fusion_env + {'FUSEBENCH': fusebench_program.full_path()}
test('narrow floats', narrow_floats, args: '--device reference+--device opencl+--device opencl --schedule gpu',
  suite: 'fusion', env: narrow_env, depends: fusebench_program, timeout: 900)
if has_emulator
  test('narrow floats on the emulator', narrow_floats, args: '--device cuda',
    env: narrow_env + emulator_env, kwargs: on_emulator + {'depends': [emulator_libraries, fusebench_program]})
endif
