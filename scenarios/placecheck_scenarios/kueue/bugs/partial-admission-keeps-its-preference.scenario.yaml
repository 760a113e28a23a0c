name: A job that is admitted in part goes to the host that it prefers, as it would if it were smaller
system: kueue
covers: [preferred-affinity, partial-admission, job]
pods: false
cluster:
  levels: [host]
  nodes: {a: {cpu: 2}, b: {cpu: 2, labels: {disk: fast}}}
kueue: {gates: {TASRespectNodeAffinityPreferred: true}}
steps:
  - submit: {job: train, pods: 3, minPods: 2, required: host, prefers: [{labels: {disk: fast}}]}
    expect: {train: {nodes: {b: 2}}}
