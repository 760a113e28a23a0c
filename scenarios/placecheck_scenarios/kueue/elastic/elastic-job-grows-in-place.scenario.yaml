name: An elastic Job that grows keeps its pods, and only the new ones are placed
covers: [elastic, job]
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 1}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit: {job: train, pods: 2, elastic: true, unconstrained: true}
  - resize: {job: train, to: 3}
    expect: {train: {count: 3, evicted: false, bound: 3}}
    heuristic: {train: {ranks: [r1-h1, r1-h2, r1-h3]}}
