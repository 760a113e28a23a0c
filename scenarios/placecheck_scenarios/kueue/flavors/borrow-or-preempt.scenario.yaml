name: A queue's fungibility says whether it preempts in one flavor or borrows in the next, and may change
source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#flavorfungibility
description: >-
  Older releases have the two values of `preference` swapped (https://github.com/kubernetes-sigs/kueue/pull/9464).
system: kueue
needs: [{since: v0.16.2}]
covers: [flavor-choice, preemption, quota, job]
pods: false
cluster: {levels: {host: 1}}
kueue:
  flavors: {owned: {topology: false}, spot: {topology: false}, near: {topology: false}}
  cohorts: {lab: {parent: company}}
  queues:
    main: {cohort: lab, quota: {owned: {cpu: 3}, spot: {cpu: 0}, near: {cpu: 0}}, preempt: LowerPriority}
    cousin: {cohort: company, flavors: spot, quota: {cpu: 9}}
    sibling: {cohort: lab, flavors: near, quota: {cpu: 1}}
steps:
  - submit: {job: p1, priority: 1}
  - submit: {job: p2, priority: 2}
  - submit: {job: p3, priority: 3}
  - submit: {job: by-default, priority: 9}
    expect: {by-default: {flavor: spot}, p1: {evicted: false}}
  - editQueue: {main: {spec: {flavorFungibility: {whenCanPreempt: MayStopSearch}}}}
  - submit: {job: stops, priority: 9}
    expect: {stops: {flavor: owned}, p1: {evicted: Preempted, flavor: spot}}
  # Where it has nobody to preempt, the search goes on.
  - submit: {job: lowest}
    expect: {lowest: {flavor: spot}}
  - editQueue: {main: {spec: {flavorFungibility: {whenCanPreempt: TryNextFlavor, whenCanBorrow: TryNextFlavor}}}}
  - submit: {job: tries-all, priority: 9}
    expect: {p2: {evicted: false}}
    heuristic: {tries-all: {flavor: near}}
  - editQueue: {main: {spec: {flavorFungibility: {preference: PreemptionOverBorrowing}}}}
  - submit: {job: preempts, priority: 9}
    expect: {preempts: {flavor: owned}, p2: {evicted: Preempted, flavor: spot}}
  - submit: {job: no-victims}
    expect: {no-victims: {flavor: spot}}
  - editQueue: {main: {spec: {flavorFungibility: {preference: BorrowingOverPreemption}}}}
  - submit: {job: borrows, priority: 9}
    expect: {borrows: {flavor: spot}, p3: {evicted: false}}
