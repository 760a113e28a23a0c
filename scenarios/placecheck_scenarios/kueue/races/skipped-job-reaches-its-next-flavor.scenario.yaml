name: A job that is passed over in every cycle still reaches its second flavor
source: https://github.com/kubernetes-sigs/kueue/pull/13956
description: >-
  The head of a strict queue is tried in every cycle, and each time keeps the quota of the first flavor for itself. The
  borrower fits there when it is nominated, and no longer when its turn comes.
system: kueue
covers: [one-cycle, blocked-preemptor]
cluster:
  levels: {rack: 2, host: 1}
  node: {cpu: 4}
  nodes: {r1-*: {labels: {pool: owned}}, r2-*: {labels: {pool: spot}}}
kueue:
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
  queues:
    owner: {cohort: lab, strict: true, flavors: [owned], quota: {cpu: 4}}
    guest: {cohort: lab, quota: {cpu: 0}}
    lender: {cohort: lab, flavors: [spot], quota: {cpu: 4}}
steps:
  - submit: {job: early, required: host, queue: guest}
    expect: {early: {flavor: owned}}
  - submit: {job: large, pods: 4, required: host, queue: owner}
  - submit: {job: late, required: host, queue: guest}
    expect: {large: pending, late: {flavor: spot}}
