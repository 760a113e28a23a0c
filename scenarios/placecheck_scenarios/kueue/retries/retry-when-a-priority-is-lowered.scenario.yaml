name: A job that waits preempts another once the priority of that one's Workload is lowered
system: kueue
covers: [retries, preemption, job]
pods: false
cluster:
  levels: {host: 1}
  node: {cpu: 1}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: first}
  - submit: {job: second}
    expect: {second: pending}
  - editWorkload: {job: first, priority: -1}
    expect: {second: admitted}
