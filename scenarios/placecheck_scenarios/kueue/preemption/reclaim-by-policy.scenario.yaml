name: An owner takes from borrowers before its own queue, as far as its policy allows and they still borrow
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#candidates
system: kueue
covers: [preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {plain: {topology: false}}
  queues:
    owner: {cohort: lab, quota: {cpu: 4}, preempt: LowerPriority, reclaim: LowerPriority}
    guest: {cohort: lab, quota: {cpu: 1}}
    visitor: {cohort: lab, quota: {cpu: 0}}
    modest: {cohort: lab, quota: {cpu: 1}}
steps:
  - submit: {job: within, queue: modest}
  - submit: {job: own, priority: 1}
  - submit: {job: guest-2, queue: guest, priority: 2}
  - submit: {job: guest-3, queue: guest, priority: 3}
  - submit: {job: visitor-4, queue: visitor, priority: 4}
  - submit: {job: visitor-5, queue: visitor, priority: 5}
  # Once one of its jobs has gone, the guest no longer borrows.
  - submit: {job: pair, pods: 2, priority: 5}
    expect:
      pair: admitted
      guest-2: {evicted: Preempted}
      visitor-4: {evicted: Preempted}
      guest-3: {evicted: false}
      own: {evicted: false}
      within: {evicted: false}
  - submit: {job: single, priority: 5}
    expect: {single: admitted, own: {state: pending, evicted: Preempted}, visitor-5: {evicted: false}}
  - editQueue: {owner: {reclaim: Any}}
    expect: {own: admitted, visitor-5: {evicted: Preempted}, guest-3: {evicted: false}, within: {evicted: false}}
