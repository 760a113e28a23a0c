name: An elastic Job that grows keeps its places, and only the new pods are placed
system: kueue
covers: [elastic, job]
# With pods, the outcome would depend on a race in Kueue: see the known issue kueue-late-elastic-pod.
pods: false
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 1}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
    expect: {train: {count: 3, evicted: false}}
    heuristic: {train: {nodes: {r1-h1: 1, r1-h2: 1, r1-h3: 1}}}
