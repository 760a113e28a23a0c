name: Behind a StrictFIFO head, jobs move up as their priority is raised, and as those ahead are deleted or deactivated
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#queueing-strategy
system: kueue
covers: [queue-order, edited-job, job]
pods: false
cluster: {levels: {host: 1}}
kueue: {queues: {main: {strict: true, quota: {cpu: 3}}}}
steps:
  - submit: {job: first, pods: 4, priority: 5}
  - submit: {job: second, pods: 4, priority: 4}
  - submit: {job: third, priority: 2}
  - submit: {job: fourth, priority: 1}
  - editWorkload: {job: fourth, priority: 9}
    expect: {fourth: admitted, third: pending}
  - delete: first
    expect: {third: pending}
  - editWorkload: {job: second, active: false}
    expect: {third: admitted}
