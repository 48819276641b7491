# Plug-ins link with nothing: the program that loads them has the library's functions.
plugin_headers = fusion_base.partial_dependency(includes: true)
plugins = {}
foreach name, recipe : {
  'thrifty': ['../../examples/strategy/thrifty.c', []],
  'later': ['broken_plugin.c', []],
  'nameless': ['broken_plugin.c', '-DNO_ENTRY_POINT'],
  'seams2': ['seams.c', '-DSTEPS=2'],
  'seams3': ['seams.c', '-DSTEPS=3'],
}
  plugins += {name: shared_module(name, recipe[0], c_args: recipe[1], name_prefix: '',
    dependencies: [plugin_headers, jansson])}
endforeach

strategies_env = fusion_env + (has_cbc ? {'FUSEBENCH_HAS_CBC': '1'} : {}) + {
  'THRIFTY_PLUGIN': plugins['thrifty'].full_path(),
  'LATER_PLUGIN': plugins['later'].full_path(),
  'NAMELESS_PLUGIN': plugins['nameless'].full_path(),
  'SEAMS_PLUGIN': plugins['seams3'].full_path(),
}
planning = static_library('planning', 'planning.c', dependencies: [fusion_support, jansson])

foreach name : ['methods', 'rules', 'index_maps', 'interface', 'plan_files', 'schedules', 'repetition', 'explain', 'difference', 'search',
    'parameters', 'scripts', 'awkward_shapes']
  # The search's tests delete saved plans, so they have a cache to themselves.
  own_cache = name == 'search' ? {'FUSEBENCH_CACHE_DIR': meson.current_build_dir() / 'search-cache'} : {}
  test(name, executable('test_' + name, 'test_' + name + '.c', link_with: planning, export_dynamic: true,
      dependencies: [fusion_support, jansson]),
    depends: [plugins['thrifty'], plugins['later'], plugins['nameless']],
    suite: 'strategies', env: strategies_env + own_cache, protocol: 'tap', timeout: 900)
endforeach

test('command line', find_program('test_command_line.sh'),
  args: [fusebench_program, files('../../examples/strategy/pairs.py')],
  depends: [plugins['thrifty'], plugins['seams3']], suite: 'strategies', env: strategies_env, timeout: 900)

published = ['views', 'greedy', 'dominator', 'priority', 'score', 'mincut'] + (has_cbc ? ['optimal'] : [])
test('published, a few programs', conformance,
  args: ['/'.join(published) + ',on,on', files('../cases/fuse_diamond_cycle.fuse',
    '../cases/fuse_output_also_consumed.fuse', '../cases/error_gather_from_fused_producer.fuse',
    '../cases/select_then_map.fuse', '../../workloads/reductions/softmax.fuse')],
  suite: 'strategies', env: strategies_env, protocol: 'tap', timeout: 900)

# These run in the plug-ins' folder, because a slash in a setting separates values.
test('seams, a few programs', conformance,
  args: ['seams3.so,on,on,cpu/gpu', files('../cases/stencil_chain_fill_mirror_wrap.fuse',
    '../cases/stencil_chain_wrap_keep_clamp.fuse', '../../workloads/loops/jacobi2d.fuse',
    '../../workloads/stencils/unsharp.fuse')],
  depends: plugins['seams3'], workdir: meson.current_build_dir(),
  suite: 'strategies', env: strategies_env, protocol: 'tap', timeout: 900)

foreach strategy : published
  test('imported workloads, ' + strategy, conformance, args: [strategy + ',on,on', imported],
    suite: 'matrix', env: strategies_env, protocol: 'tap', timeout: 7200)
endforeach

foreach name, paths : programs
  test(name + ', seams', conformance, args: ['seams2.so/seams3.so,on,on,cpu/gpu', paths],
    depends: [plugins['seams2'], plugins['seams3']], workdir: meson.current_build_dir(),
    suite: 'matrix', env: strategies_env, protocol: 'tap', timeout: 7200)
  foreach strategy : published + ['search']
    test('@0@, @1@'.format(name, strategy), conformance, args: [strategy + ',on,on,cpu/gpu', paths],
      suite: 'matrix', env: strategies_env + (strategy == 'search' ? {'FUSEBENCH_SEARCH_SECONDS': '3'} : {}),
      protocol: 'tap', timeout: 7200)
  endforeach
endforeach
