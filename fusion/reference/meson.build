reference = declare_dependency(dependencies: lang)
