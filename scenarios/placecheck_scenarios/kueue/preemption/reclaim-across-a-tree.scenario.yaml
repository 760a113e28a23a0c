name: A queue reclaims its cohort's quota from another branch, but not from a sibling or a branch within its own quota
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cohort.md
system: kueue
covers: [preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  cohorts:
    research: {parent: company, quota: {cpu: 3}}
    product: {parent: company, quota: {cpu: 1}}
    sales: {parent: company, quota: {cpu: 1}}
  queues:
    vision: {cohort: research, quota: {cpu: 1}, lend: {cpu: 0}, reclaim: Any}
    speech: {cohort: research, quota: {cpu: 0}}
    serving: {cohort: product, quota: {cpu: 0}}
    demos: {cohort: sales, quota: {cpu: 0}}
    guest: {cohort: company, quota: {cpu: 0}}
steps:
  - submit: {job: sibling, queue: speech, priority: 1}
  - submit: {job: demo, queue: demos, priority: 2}
  - submit: {job: serve-3, queue: serving, priority: 3}
  - submit: {job: serve-4, queue: serving, priority: 4}
  - submit: {job: visit, queue: guest, priority: 5}
  - submit: {job: four, pods: 4, priority: 9}
    expect: {four: pending, sibling: {evicted: false}, serve-3: {evicted: false}, visit: {evicted: false}}
  - submit: {job: three, pods: 3}
    expect:
      three: admitted
      serve-3: {evicted: Preempted}
      visit: {evicted: Preempted}
      serve-4: {evicted: false}
      demo: {evicted: false}
      sibling: {evicted: false}
  - editQueue: {vision: {spec: {preemption: {borrowWithinCohort: {policy: LowerPriority}}}}}
  - submit: {job: one, priority: 8}
    expect: {one: admitted, sibling: {evicted: Preempted}, demo: {evicted: false}, serve-4: {evicted: false}}
