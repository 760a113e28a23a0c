name: A flavor in which nobody can be preempted does not outrank one that can be borrowed
source: https://github.com/kubernetes-sigs/kueue/pull/13616
system: kueue
covers: [flavor-choice, preemption, job]
pods: false
cluster:
  levels: [rack, host]
  node: {cpu: 2}
  nodes: {r1/a: {labels: {pool: a}}, r2/b: {labels: {pool: b}}}
kueue:
  flavors: {a: {nodes: {pool: a}}, b: {nodes: {pool: b}}}
  queues:
    main:
      cohort: lab
      quota: {a: {cpu: 1}, b: {cpu: 0}}
      preempt: LowerPriority
      spec: {flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor, preference: PreemptionOverBorrowing}}
    lender: {cohort: lab, quota: {a: {cpu: 0}, b: {cpu: 1}}}
steps:
  - submit: {job: borrower, required: rack, queue: lender}
    expect: {borrower: {flavor: a}}
  - submit: {job: train, required: rack}
    expect: {train: {flavor: b}, borrower: {evicted: false}}
