name: A slice must hold from one pod to all of them
system: kueue
covers: [validation, slices, trainjob]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {trainjob: none, numNodes: 2, slices: {host: 0}}
    expect: {none: rejected}
  - submit: {trainjob: more, numNodes: 2, slices: {host: 3}}
    expect: {more: rejected}
  - submit: {trainjob: all, numNodes: 2, slices: {host: 2}}
    expect: {all: admitted}
