name: Each resource group gets the first flavor in which all its resources fit, beside the job's earlier pod sets
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#resource-groups
description: >-
  Older releases refuse a request for zero of a resource that the queue does not cover
  (https://github.com/kubernetes-sigs/kueue/pull/8241).
system: kueue
needs: [{since: v0.16.0}]
covers: [flavor-choice, quota, workload, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {small: {topology: false}, large: {topology: false}, old: {topology: false}, new: {topology: false}}
  queues:
    main:
      groups: [{flavors: [small, large], resources: [cpu, memory]}, {flavors: [old, new], resources: [example.com/gpu]}]
      quota:
        small: {cpu: 4, memory: 4Gi}
        large: {cpu: 9, memory: 9Gi}
        old: {example.com/gpu: 1}
        new: {example.com/gpu: 2}
      preempt: LowerPriority
steps:
  - submit: {job: memory, resources: {cpu: 1, memory: 5Gi}}
    expect: {memory: {flavor: large}}
  - submit: {job: cpu, resources: {cpu: 5, memory: 1Gi, example.com/uncovered: 0}}
    expect: {cpu: {flavor: large}}
  - submit: {workload: sets, podSets: {a: {pods: 2}, b: {pods: 1}, c: {pods: 2}, d: {pods: 1}}}
    expect: {sets/a: {flavor: small}, sets/b: {flavor: small}, sets/c: {flavor: large}, sets/d: {flavor: small}}
  - finish: sets
  - submit: {job: gpus, pods: 2, resources: {cpu: 1, example.com/gpu: 1}, priority: 2}
    expect: {ClusterQueue/main: {usage: {small: {cpu: 2}, large: {cpu: 6, memory: 6Gi}, new: {example.com/gpu: 2}}}}
  - submit: {job: gpu, resources: {cpu: 3, example.com/gpu: 1}, priority: 1}
    expect: {ClusterQueue/main: {usage: {small: {cpu: 2}, large: {cpu: 9}, old: {example.com/gpu: 1}}}}
  # Only GPUs are short, so only who holds one can be a victim.
  - submit: {job: urgent, resources: {cpu: 1, example.com/gpu: 1}, priority: 9}
    expect: {urgent: admitted, gpu: {evicted: Preempted}, gpus: {evicted: false}, cpu: {evicted: false}}
