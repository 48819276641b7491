subdir('backends')
subdir('lang')
subdir('harness')
subdir('fusion')
subdir('math')

# The full matrix is opt-in: meson test --setup all --suite matrix
add_test_setup('default', exclude_suites: 'matrix', is_default: true)
add_test_setup('all')
