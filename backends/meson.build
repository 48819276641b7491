backends_include = include_directories('..', 'include')

support_lib = static_library('support', 'error.c', 'scalar.c',
  include_directories: backends_include, dependencies: glib)
support = declare_dependency(link_with: support_lib, include_directories: backends_include, dependencies: glib)

backends = declare_dependency(dependencies: support)
