test('vector math',
  executable('test_vector_math', 'test_vector_math.c',
    embed_text.process('../../fusion/codegen/lanes.cl', '../../fusion/codegen/vector_math.cl'),
    dependencies: backend_fixture),
  suite: 'math', env: backend_test_env, timeout: 180)
