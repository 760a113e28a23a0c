name: A job that waits gets the room that another job's preemption leaves over
system: kueue
covers: [retries, preemption, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 2}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: victim, pods: 2, priority: 1}
  - submit: {job: waits, priority: 1}
    expect: {waits: pending}
  - submit: {job: urgent, priority: 2}
    expect: {victim: {state: pending, evicted: Preempted}, urgent: admitted, waits: admitted}
