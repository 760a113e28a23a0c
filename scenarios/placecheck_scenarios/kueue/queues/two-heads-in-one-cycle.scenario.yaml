name: Heads of two queues that want the same rack end up in a rack each
system: kueue
covers: [order-across-queues, trainjob]
cluster:
  levels: {rack: 2, host: 1}
  node: {cpu: 2}
kueue: {queues: {a: {cohort: lab}, b: {cohort: lab}}}
steps:
  - submit: {job: blocker, pods: 4, preferred: rack}
  - submit: {trainjob: low, numNodes: 2, required: rack, queue: a}
  - submit: {trainjob: high, numNodes: 2, required: rack, queue: b, priority: 1}
  - finish: blocker
    expect: {low: {bound: 2}, high: {bound: 2}}
    heuristic: {high: {in: {rack: r1}}}
