name: The Jobs of an AppWrapper are admitted, preempted and finished together
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/appwrappers.md
system: kueue
covers: [appwrapper, rank-order]
cluster: {levels: {rack: 2, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {appwrapper: both, components: [{pods: 3}, {pods: 2}], required: rack}
    expect: {both/both-0: {within: rack, ranks: ordered}, both/both-1: {within: rack, ranks: ordered}, both: {bound: 5}}
  - submit: {appwrapper: urgent, pods: 2, priority: 1}
    expect: {urgent: {bound: 2}, both: {state: pending, evicted: Preempted}}
  - finish: urgent
    expect: {urgent: finished, both: {bound: 5}}
