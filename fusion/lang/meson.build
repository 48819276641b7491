lang = declare_dependency(link_with: static_library('lang', 'arena.c', dependencies: fusion_base),
  dependencies: fusion_base)
