name: A job preempts the one whose bound pod holds its host port and its quota
source: https://github.com/kubernetes-sigs/kueue/pull/15436
system: kueue
covers: [bound-ports, preemption, job]
needs: [host-ports]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  queues: {main: {quota: {cpu: 1}, preempt: LowerPriority}}
steps:
  - submit: {job: low, required: host, hostPort: 8080, priority: 1}
    expect: {low: {bound: 1}}
  - submit: {job: high, required: host, hostPort: 8080, priority: 2}
    expect: {high: admitted}
