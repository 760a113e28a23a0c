name: A pod that has finished keeps its room while its pod set goes on
system: kueue
covers: [placed-usage, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: first, pods: 2, required: rack}
  - finish: first/main/0
  - submit: {job: second, required: rack}
    heuristic: {second: {state: pending, because: room}}
