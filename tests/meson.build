subdir('backends')
subdir('lang')
subdir('harness')
subdir('fusion')
subdir('strategies')
subdir('math')
subdir('library')
subdir('install')

# The full matrix is opt-in: meson test --setup all --suite matrix
# So are the builds from a tarball and from a clone: --suite packaging
add_test_setup('default', exclude_suites: ['matrix', 'packaging'], is_default: true)
add_test_setup('all')
