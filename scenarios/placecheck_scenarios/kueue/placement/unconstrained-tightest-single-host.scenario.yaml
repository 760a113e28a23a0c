name: An unconstrained job first looks for the tightest host that holds it whole
system: kueue
covers: [unconstrained, least-free-capacity, job]
cluster:
  levels: [host]
  nodes: {a: {cpu: 1}, b: {cpu: 2}, c: {cpu: 3}, d: {cpu: 4}}
steps:
  - submit: {job: train, pods: 3, unconstrained: true}
    heuristic: {train: {nodes: {c: 3}}}
