harness_testing = declare_dependency(
  link_with: static_library('harness_testing', 'testing.c', dependencies: harness), dependencies: harness)

foreach name : ['statistics']
  test(name, executable('test_' + name, 'test_@0@.c'.format(name), dependencies: harness_testing),
    suite: 'harness', timeout: 120)
endforeach
