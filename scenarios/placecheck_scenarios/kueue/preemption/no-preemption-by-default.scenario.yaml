name: Priority alone preempts nothing
system: kueue
covers: [preemption, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
steps:
  - submit: {job: low, required: rack}
  - submit: {job: high, required: rack, priority: 9}
    expect: {low: {evicted: false}, high: {state: pending, because: room}}
