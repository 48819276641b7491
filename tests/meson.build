subdir('backends')
subdir('lang')
subdir('harness')
subdir('fusion')
subdir('strategies')
subdir('differential')
subdir('math')
subdir('library')
subdir('install')
subdir('docs')
subdir('fuzz')

# The full matrix is opt-in: meson test --setup all --suite matrix
# So are the builds from a tarball and from a clone: --suite packaging
# Both take the cost model's typical rates, so that plans do not depend on the machine's load.
typical_rates = {'FUSEBENCH_CALIBRATE': '0'}
add_test_setup('default', exclude_suites: ['matrix', 'packaging'], env: typical_rates, is_default: true)
add_test_setup('all', env: typical_rates)
