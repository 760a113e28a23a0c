name: A job that ends before Kueue hears of its admission gives its room to the next
system: kueue
covers: [late-watch, placed-usage, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}}
steps:
  - submit: {job: first, pods: 2, required: rack, priority: 9}
  - submit: {job: second, pods: 2, required: rack, priority: 1}
  - holdWatch: Workload
  # Kueue admits the first, and has only its own memory to keep the second out.
  - addNode: r1/b
  - delete: first
  - releaseWatch: Workload
    expect: {second: {nodes: {a: 1, b: 1}}}
