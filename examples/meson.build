# Against the shared library, as a user would build them.
examples = {}
foreach name : ['own_strategy', 'program', 'stage', 'workload']
  examples += {name: executable(name, name + '.c', dependencies: libfusebench)}
endforeach
