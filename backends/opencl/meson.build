# The OpenCL backend's sources.
backend_sources += [
  files('backend.c', 'kernels.c', 'launch_list.c', 'memory.c', 'platform.c', 'pocl.c', 'pocl_cores.c',
    'queue.c', 'signals.c', 'status.c', 'subgroups.c'),
  embed_text.process('launch_list.cl'),
]
backend_dependencies += dependency('OpenCL', include_type: 'system')
