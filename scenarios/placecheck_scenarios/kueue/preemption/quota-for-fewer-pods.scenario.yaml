name: Preemption counts the pods that a victim still holds, and those that the preemptor will get
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#dynamic-reclaim
system: kueue
covers: [preemption, partial-admission, quota, job]
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues: {main: {quota: {cpu: 14, pods: 9}, preempt: LowerPriority}}
steps:
  - submit: {job: shrinks, pods: 3, resources: {cpu: 2}, priority: 1}
  - submit: {job: safe, pods: 2, resources: {cpu: 2}, priority: 9}
  - finish: shrinks/main/0
  - submit: {job: partial, pods: 9, minPods: 5, priority: 1}
    expect: {partial: {count: 5}, ClusterQueue/main: {usage: {cpu: 13, pods: 9}}}
  - submit: {job: urgent, pods: 9, minPods: 2, resources: {cpu: 3}, priority: 5}
    expect: {urgent: {count: 3}, shrinks: {evicted: Preempted}, partial: {evicted: Preempted}}
  - delete: partial
  - finish: urgent
    expect: {shrinks: {count: 2}, ClusterQueue/main: {usage: {cpu: 8, pods: 4}}}
