name: A job preempts once a queue outside its cohort has freed the rest of the room
cluster: {levels: {host: 1}, node: {cpu: 4}}
kueue: {queues: {main: {preempt: LowerPriority}, other: {}}}
steps:
  - submit: {job: low, pods: 2, queue: main}
  - submit: {job: o, pods: 2, queue: other}
  - submit: {job: high, pods: 4, priority: 1, queue: main}
  - finish: o
