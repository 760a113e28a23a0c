name: Each resource of each pod set is taken from a rack without hosts, and comes back whole
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
system: kueue
covers: [placed-usage, leaf-room, domain-leaves, partial-admission, workload, job]
description: Each gauge asks for more than there is and takes what it can get, so its count is the room that was left.
pods: false
cluster:
  levels: [block, rack, host]
  node: {cpu: 4, memory: 4Gi, example.com/gpu: 2, pods: 6}
  nodes: {b1/r1/a: {}, b1/r1/b: {used: {cpu: 1}}, b2/r1/c: {}}
kueue: {topology: [block, rack]}
steps:
  - submit:
      workload: mixed
      required: rack
      podSets:
        a: {pods: 3, resources: {cpu: 1, example.com/gpu: 1}}
        b: {pods: 2, resources: {cpu: 500m, memory: 2500Mi}}
    expect: {mixed: {in: {block: b1}}}
  - submit: {job: cpus, pods: 20, minPods: 1, preferred: rack}
    expect: {cpus: {domains: {block: {b1: 3, b2: 4}}}}
  - submit: {job: gpus, pods: 20, minPods: 1, preferred: rack, resources: {example.com/gpu: 1}}
    expect: {gpus: {domains: {block: {b1: 1, b2: 2}}}}
  - submit: {job: slots, pods: 20, minPods: 1, preferred: rack, resources: {memory: 1Mi}}
    expect: {slots: {domains: {block: {b1: 2}}}}
  - finish: mixed
  - delete: cpus
  - submit: {job: memory, pods: 20, minPods: 1, preferred: rack, resources: {memory: 2Gi}}
    expect: {memory: {domains: {block: {b1: 3, b2: 2}}}}
  - delete: gpus
  - submit: {job: again, pods: 20, minPods: 1, required: block, resources: {cpu: 1, example.com/gpu: 1}}
    expect: {again: {domains: {block: {b1: 4}}}}
