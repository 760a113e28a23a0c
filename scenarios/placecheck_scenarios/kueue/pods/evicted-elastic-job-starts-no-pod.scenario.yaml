name: A pod that arrives while its elastic job is being evicted stays gated
system: kueue
source: https://github.com/kubernetes-sigs/kueue/pull/13914
covers: [slow-eviction, late-pod, elastic, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true, ElasticJobsViaWorkloadSlicesWithTAS: true}
  queues: {main: {preempt: LowerPriority}}
steps:
  - submit: {job: low, pods: 2, elastic: true, unconstrained: true, unmade: [main/1]}
  - lingerPods: low
  - submit: {job: high, pods: 2, priority: 1}
    expect: {low: {evicted: Preempted}}
  - makePods: low
    expect: {low: {gated: 1}, high: pending}
