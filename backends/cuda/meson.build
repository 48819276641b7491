backend_sources += files('absent.c')
