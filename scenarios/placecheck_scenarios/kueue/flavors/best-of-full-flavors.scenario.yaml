name: When every flavor is full, a job reclaims before it preempts at home, and takes the first of equal flavors
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#flavorfungibility
system: kueue
covers: [flavor-choice, preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors:
    a: {topology: false, nodes: {pool: a}}
    b: {topology: false, nodes: {pool: b}}
    c: {topology: false, nodes: {pool: c}}
    d: {topology: false, nodes: {pool: d}}
  queues:
    main: {cohort: lab, quota: {cpu: 1}, preempt: LowerPriority, reclaim: Any}
    guest: {cohort: lab, quota: {cpu: 0}}
steps:
  - submit: {job: safe, priority: 9, nodeSelector: {pool: a}}
  - submit: {job: in-b, priority: 2, nodeSelector: {pool: b}}
  - submit: {job: in-c, priority: 1, nodeSelector: {pool: c}}
  - submit: {job: borrower, priority: 3, queue: guest, nodeSelector: {pool: d}}
  - submit: {job: first, priority: 5}
    heuristic: {first: {flavor: d}, borrower: {evicted: Preempted}, in-b: {evicted: false}}
  - submit: {job: second, priority: 5}
    expect: {second: {flavor: b}, in-b: {evicted: Preempted}, in-c: {evicted: false}, safe: {evicted: false}}
