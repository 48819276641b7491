strategy_sources = files('auto.c', 'registry.c', 'vertical.c')
strategy_dependencies = [dependency('dl')]
