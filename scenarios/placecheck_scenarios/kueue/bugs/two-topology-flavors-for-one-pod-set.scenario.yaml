name: A pod set whose resources come from two flavors with a topology waits
source: https://github.com/kubernetes-sigs/kueue/issues/8945
system: kueue
covers: [one-flavor, job]
cluster: {levels: {rack: 1, host: 1}}
kueue:
  flavors: {a: {}, b: {}}
  queues: {main: {groups: [{flavors: a, resources: [cpu]}, {flavors: b, resources: [memory]}]}}
steps:
  - submit: {job: train, resources: {cpu: 1, memory: 1Gi}, required: rack}
    expect: {train: {state: pending, because: flavor}}
