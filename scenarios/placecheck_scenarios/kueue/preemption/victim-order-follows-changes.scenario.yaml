name: A victim is chosen by the priority that it has now, and by its last admission
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#candidates
system: kueue
covers: [preemption, edited-job]
pods: false
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1}}
kueue: {queues: {main: {}}}
steps:
  - submit: {job: first, required: host, priority: 1}
  - submit: {job: second, required: host, priority: 1}
  - submit: {job: third, required: host, priority: 1}
  - editWorkload: {job: first, active: false}
  - editWorkload: {job: first, active: true}
    expect: {first: admitted}
  - submit: {job: high, required: host, priority: 5}
    expect: {high: pending}
  - editQueue: {main: {preempt: LowerPriority}}
    expect: {high: admitted, first: {evicted: Preempted}, second: {evicted: false}, third: {evicted: false}}
  - editWorkload: {job: third, priority: 2}
  - submit: {job: higher, required: host, priority: 6}
    expect: {higher: admitted, second: {evicted: Preempted}, third: {evicted: false}}
  - editQueue: {main: {preempt: null}}
  - submit: {job: highest, required: host, priority: 7}
    expect: {highest: pending, third: {evicted: false}}
