lang_sources = files('arena.c', 'primitives.c', 'source.c')

lang = declare_dependency(link_with: static_library('lang', lang_sources, dependencies: fusion_base),
  dependencies: fusion_base)
