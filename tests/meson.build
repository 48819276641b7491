# What all the test suites share, and the list of them.
subdir('backends')
subdir('lang')
subdir('harness')
subdir('fusion')
subdir('stablehlo')
subdir('strategies')
subdir('differential')
subdir('math')
subdir('library')
subdir('python')
subdir('install')
subdir('scripts')
subdir('docs')
subdir('fuzz')

# The full matrix is opt-in: meson test --setup all --suite matrix
# So are the builds from a tarball and from a clone: --suite packaging
# Both take the cost model's typical rates, so that plans do not depend on the machine's load.
setup_env = {'FUSEBENCH_CALIBRATE': '0'}
if get_option('b_sanitize') != 'none'
  # A report must not pass for an expected exit status of 1, and GLib's own allocator would hide leaks.
  # Up to GCC 13, the leak check now and then crashes on the thread-local storage of an opened library.
  setup_env += backend_test_env + {'ASAN_OPTIONS': 'exitcode=99:intercept_tls_get_addr=0',
    'UBSAN_OPTIONS': 'exitcode=99:print_stacktrace=1', 'G_SLICE': 'always-malloc'}
endif
# Meson has glibc scribble on all new memory, which makes PoCL's compiler take 70% longer. The sanitizers scribble too.
quick_env = setup_env + {'MALLOC_PERTURB_': '0'}
add_test_setup('default', exclude_suites: ['slow', 'matrix', 'packaging'], env: quick_env, is_default: true)
add_test_setup('ci', exclude_suites: ['matrix', 'packaging'], env: quick_env)
add_test_setup('all', env: setup_env)
