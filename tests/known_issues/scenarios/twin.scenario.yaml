name: A job that waits is told why, also once the priority of its twin has changed
cluster:
  levels: [host]
steps:
- submit:
    job: j0
    pods: 2
    resources: {cpu: 3}
    unconstrained: true
    priority: 1
- submit:
    job: j1
    pods: 2
    resources: {cpu: 3}
    priority: 1
    unconstrained: true
- editJob: {job: j0, priority: 0}
pods: false
