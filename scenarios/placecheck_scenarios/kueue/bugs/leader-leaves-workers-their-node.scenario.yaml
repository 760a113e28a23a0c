name: A leader goes where it costs the workers nothing
source: https://github.com/kubernetes-sigs/kueue/issues/7446
system: kueue
covers: [groups, workload]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r1/b: {cpu: 4}, r1/c: {cpu: 3}}
steps:
  - submit: {workload: train, required: rack, group: true, podSets: {leader: {}, workers: {pods: 4, resources: {cpu: 2}}}}
    expect: {train/leader: {nodes: {c: 1}}, train/workers: {nodes: {a: 1, b: 2, c: 1}}}
