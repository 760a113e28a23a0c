name: Heads of one cycle fill a host exactly, and the one that is left over finds room elsewhere
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
system: kueue
covers: [order-across-queues, placed-usage, job]
pods: false
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 4}, r2/b: {cpu: 5}}}
kueue: {queues: {a: {cohort: lab}, b: {cohort: lab}, c: {cohort: lab}, d: {cohort: lab}}}
steps:
  - submit: {job: blocker, pods: 9, preferred: rack}
  - submit: {job: fourth, pods: 3, required: rack, queue: d, priority: 1}
  - submit: {job: third, pods: 3, required: rack, queue: c, priority: 2}
  - submit: {job: second, pods: 2, required: rack, queue: b, priority: 3}
  - submit: {job: first, pods: 2, required: rack, queue: a, priority: 4}
  - finish: blocker
    expect: {first: admitted, second: admitted, third: admitted, fourth: pending}
    heuristic: {first: {nodes: {a: 2}}, second: {nodes: {a: 2}}, third: {nodes: {b: 3}}}
