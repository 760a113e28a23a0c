name: A job is admitted once Kueue hears of the node that it has waited for
system: kueue
covers: [late-watch, retries, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}}
steps:
  - submit: {job: train, pods: 2, required: rack}
  - holdWatch: Node
  - addNode: r1/b
  - releaseWatch: Node
    expect: {train: {nodes: {a: 1, b: 1}}}
