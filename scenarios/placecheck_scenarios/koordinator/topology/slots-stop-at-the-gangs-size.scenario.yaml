name: A node offers no more slots than the gang has pods, so the tighter of two large nodes is not preferred
system: koordinator
covers: [candidate-order]
cluster:
  levels: {host: 2}
  nodes: {h1: {cpu: 16}, h2: {cpu: 2}}
steps:
  - submit: {job: a, pods: 2, required: host}
    heuristic: {a: {nodes: {h1: 2}}}
