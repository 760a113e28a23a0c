name: A RayService loses its pods to a preemptor, and gets them back
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 4}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {rayservice: chat, workers: 2, required: rack}
    expect: {chat: {bound: 3}}
  - submit: {raycluster: urgent, workers: 3, priority: 1}
    expect: {urgent: {bound: 4}, chat: pending}
  - delete: urgent
    expect: {chat: {bound: 3}}
  - delete: chat
