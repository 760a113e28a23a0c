name: A job that is preempted leaves no booking behind, and asks again when it comes back
system: kueue+autoscaler
covers: [chain-booking, job]
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {quota: {cpu: 4}, preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 4, priority: 1}
  - submit: {job: high, pods: 2, priority: 100, required: rack}
  # A check that came before the room was seen to be free is made again.
  - advance: 300
    expect: {low: pending, high: {bound: 2}}
  - delete: high
  - advance: 300
    expect: {low: {bound: 4}}
