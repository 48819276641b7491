# Tests that keep the manual true.
docs_env = backend_test_env + {
  'FUSEBENCH_BUILD': meson.project_build_root(),
  'FUSEBENCH_CACHE_DIR': meson.project_build_root() / 'kernel-cache',
  'FUSEBENCH_PYTHON': python.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

test('includes', find_program('test_includes.py'), suite: 'docs', env: docs_env)
test('openings', find_program('test_openings.py'), suite: 'docs', env: docs_env)
test('references', find_program('test_references.py'), suite: 'docs', env: docs_env, depends: fusebench_program)

# The examples are compiled with plain `cc`, which cannot link with a sanitized library.
if get_option('b_sanitize') == 'none'
  test('examples', find_program('test_examples.py'), suite: 'docs', env: docs_env, timeout: 900, priority: 1,
    depends: [fusebench_program, shared_lib, python_library, conformance])
endif
