name: A job that awaits provisioning holds quota but no room, and after its second pass each of them once
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#provisioning-admissioncheck-support
system: kueue
covers: [second-pass, placed-usage, quota, job]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 4}}
kueue:
  checks: {autoscaler: provisioning}
  queues: {main: {checks: autoscaler, quota: {cpu: 3}}, other: {}}
steps:
  - submit: {job: train, pods: 3, required: rack}
    expect: {train: {state: reserved, placed: false}}
  - submit: {job: over-quota, required: rack}
    expect: {over-quota: {state: pending, because: quota}}
  - submit: {job: meanwhile, pods: 4, required: rack, queue: other}
    expect: {meanwhile: admitted}
  - finish: meanwhile
  - answerCheck: train
    expect: {train: {nodes: {a: 3}}, over-quota: pending}
  - submit: {job: rest, pods: 4, minPods: 1, required: rack, queue: other}
    expect: {rest: {count: 1}}
  - finish: train
    expect: {over-quota: reserved}
