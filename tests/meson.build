subdir('backends')
subdir('lang')
subdir('harness')
subdir('fusion')
