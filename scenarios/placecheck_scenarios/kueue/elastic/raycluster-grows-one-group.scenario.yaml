name: An elastic RayCluster grows by whole replicas, and may name no level
system: kueue
covers: [elastic, raycluster]
# With pods, the outcome would depend on a race in Kueue: see the known issue kueue-late-elastic-pod.
pods: false
cluster:
  levels: {rack: 1, host: 4}
  node: {cpu: 4}
kueue: {gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}}
steps:
  - submit:
      raycluster: lab
      elastic: true
      unconstrained: true
      workerGroups: {first: {workers: 0, numOfHosts: 2}, second: {workers: 1}}
    expect: {lab: {count: 2}}
  - resize: {job: lab, to: 1}
    expect: {lab/first: {count: 2}, lab: {count: 4, evicted: false}}
  - resize: {job: lab, to: 2}
    expect: {lab/first: {count: 4}, lab/head: {unchanged: true}, lab/second: {unchanged: true}}
  - submit: {raycluster: close, elastic: true, required: rack}
    expect: {close: {state: [pending, rejected]}}
