name: A RayService and a RayJob give way to each other by priority, and come back
source: https://kueue.sigs.k8s.io/docs/tasks/run/rayservices/
system: kueue
covers: [rayservice, rayjob, preemption, groups]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 2}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {rayjob: tune, workers: 3, required: rack}
    expect: {tune: {within: rack, bound: 5}}
  - submit: {rayservice: chat, workers: 2, required: rack, group: true, priority: 1}
    expect: {chat: {within: rack, bound: 3}, tune: {state: pending, evicted: Preempted}}
  - submit: {rayjob: urgent, workers: 3, required: rack, priority: 2}
    expect: {urgent: {bound: 5}, chat: {state: pending, evicted: Preempted}}
  - failJob: urgent
    expect: {urgent: {conditions: {Finished: Failed}}, chat: {bound: 3}, tune: pending}
  - delete: chat
    expect: {tune: {within: rack, bound: 5}}
