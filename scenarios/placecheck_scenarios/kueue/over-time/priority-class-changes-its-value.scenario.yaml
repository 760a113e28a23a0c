name: A new value of a priority class reaches the jobs that have the class, whether they wait or run
system: kueue
covers: [preemption, queue-order, retries, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 1}}
manifests:
  - &gold {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: gold}, value: 1}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold}, value: 5}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: namesake, spec: {priorityClassName: gold}}
  - submit: {job: member, manifest: {metadata: {labels: {kueue.x-k8s.io/priority-class: gold}}}}
    expect: {member: {state: pending, priority: 1}}
  - apply: {<<: *gold, value: 9}
    expect: {member: {state: admitted, priority: 9}, namesake: {evicted: Preempted, priority: 5}}
  - apply: {<<: *gold, value: 2}
    expect: {member: {evicted: Preempted, priority: 2}, namesake: admitted}
