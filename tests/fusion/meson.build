fusion_support = declare_dependency(
  link_with: static_library('fusion_support', 'support.c', dependencies: [fusebench, expectations]),
  dependencies: [fusebench, expectations])

conformance = executable('conformance', 'conformance.c', dependencies: fusion_support)
