name: A preempted pod of a Deployment is made anew, and waits for its turn
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/deployment.md
system: kueue
covers: [deployment]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {deployment: web, replicas: 2, priority: 1}
  - submit: {job: urgent, priority: 2}
    expect: {urgent: {bound: 1}, "web-0, web-1": {exactly: {admitted: 1, pending: 1}}}
    heuristic: {web-1: {evicted: Preempted}}
  - finish: urgent
    expect: {web-0: {bound: 1}, web-1: {bound: 1}}
