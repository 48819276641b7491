# In a folder of their own, so that no other program's search path leads to them.
mock_dependencies = [support.partial_dependency(includes: true), glib, cuda_headers]
mock_driver = shared_library('cuda', 'mock_driver.c', soversion: '1', dependencies: mock_dependencies)
mock_cupti = shared_library('cupti', 'mock_cupti.c', soversion: '13', link_with: mock_driver,
  dependencies: mock_dependencies)
# An RPATH, unlike a RUNPATH, wins over a real driver on LD_LIBRARY_PATH.
cuda_mocks = declare_dependency(link_with: [mock_driver, mock_cupti], link_args: '-Wl,--disable-new-dtags',
  dependencies: cuda_headers)
