name: An admitted job takes its room even before it has pods
system: kueue
covers: [placed-usage, trainjob]
pods: false
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 1}
steps:
  - submit: {trainjob: first, numNodes: 2, required: rack}
  - submit: {trainjob: second, numNodes: 2, required: rack}
    expect: {second/node: {within: rack}}
  - submit: {trainjob: third, numNodes: 1, required: rack}
    expect: {third: {state: pending, because: room}}
