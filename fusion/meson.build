fusion_base = declare_dependency(include_directories: 'include', dependencies: [support, libm])

subdir('lang')
subdir('reference')

fusebench = declare_dependency(dependencies: [fusion_base, lang, reference, backends])
