name: A job preempts beside one of another queue that cannot use the room
cluster: {levels: {host: 1}, node: {cpu: 4}}
kueue: {queues: {main: {cohort: lab}, other: {cohort: lab, preempt: LowerPriority}}}
steps:
  - submit: {job: stays, pods: 1, queue: main}
  - submit: {job: ends, pods: 2, queue: main}
  - submit: {job: low, pods: 1, queue: other}
  - submit: {job: big, pods: 4, queue: main, priority: 2}
  - submit: {job: small, pods: 3, priority: 1, queue: other}
  - finish: ends
