name: A job that finished while the scheduler was stopped gives its room to one that waits
system: kueue
covers: [restart, placed-usage]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: first, pods: 2, resources: {cpu: 1}, required: rack}
  - submit: {job: second, pods: 2, resources: {cpu: 1}, required: rack}
  - stop: scheduler
  - finish: first
    expect: {second: pending}
  - start: scheduler
    expect: {first: finished, second: {nodes: {r1-h1: 1, r1-h2: 1}}}
