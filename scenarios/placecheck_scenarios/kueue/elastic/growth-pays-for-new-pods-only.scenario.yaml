name: An elastic job needs quota only for the pods that it adds, preempts only for those, and keeps its flavor
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/elastic_workload.md#lifecycle
system: kueue
covers: [elastic, quota, preemption, flavor-choice, job]
cluster: {levels: {host: 1}}
kueue:
  gates: {ElasticJobsViaWorkloadSlices: true}
  flavors: {owned: {topology: false, nodes: {host: h1}}, spot: {topology: false}}
  queues: {main: {quota: {owned: {cpu: 6}}, preempt: LowerPriority}}
steps:
  - submit: {job: p1, priority: 1}
  - submit: {job: p2, priority: 2}
  - submit: {job: train, pods: 2, elastic: true, priority: 5}
  - resize: {job: train, to: 4}
    expect: {train: {count: 4, flavor: owned}, p1: {evicted: false}, ClusterQueue/main: {usage: {owned: {cpu: 6}}}}
  - resize: {job: train, to: 5}
    expect: {train: {count: 5, flavor: owned}, p1: {evicted: Preempted}, p2: {evicted: false}}
  - resize: {job: train, to: 7}
    expect: {train: {count: 5, flavor: owned}, p2: {evicted: false}, ClusterQueue/main: {usage: {owned: {cpu: 6}}}}
