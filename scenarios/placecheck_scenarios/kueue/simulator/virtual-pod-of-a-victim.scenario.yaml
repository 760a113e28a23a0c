name: A simulated preemption frees the victim's host port, and a spared job gets its own back
source: https://github.com/kubernetes-sigs/kueue/pull/15720
system: kueue
covers: [virtual-pods, preemption, job]
needs: [virtual-pods]
pods: false
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 2}, r1/b: {cpu: 2}}
kueue:
  gates: {SchedulerLibraryIntegration: true}
  queues: {main: {preempt: LowerPriority}}
steps:
  - submit: {job: spared, required: host, hostPort: 8080, priority: 1, nodeSelector: {host: a}}
  - submit: {job: victim, required: host, hostPort: 8080, priority: 2, nodeSelector: {host: b}, resources: {cpu: 2}}
  - submit: {job: urgent, required: host, hostPort: 8080, priority: 3, resources: {cpu: 2}, nodeSelector: {host: b}}
    expect: {urgent: {nodes: {b: 1}}, spared: {evicted: false}}
  - submit: {job: late, required: host, hostPort: 8080, priority: 1}
    expect: {late: pending}
