reference_sources = files('check.c', 'evaluate.c', 'layout.c', 'operations.c', 'reductions.c', 'reference.c',
  'storage.c')

reference = declare_dependency(link_with: static_library('reference', reference_sources, dependencies: lang),
  dependencies: lang)
