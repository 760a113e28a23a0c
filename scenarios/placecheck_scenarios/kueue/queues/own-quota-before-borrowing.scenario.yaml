name: A queue can be set to try its next flavor before it borrows
system: kueue
covers: [flavor-choice, quota, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {labels: {pool: owned}}, r2/b: {labels: {pool: spot}}}
kueue:
  flavors: {owned: {nodes: {pool: owned}}, spot: {nodes: {pool: spot}}}
  queues:
    eager: {cohort: lab, quota: {owned: {cpu: 1}}}
    patient: {cohort: lab, quota: {owned: {cpu: 1}}, spec: {flavorFungibility: {whenCanBorrow: TryNextFlavor}}}
    lender: {cohort: lab, quota: {cpu: 8}}
steps:
  - submit: {job: first, pods: 2, required: rack, queue: eager}
  - submit: {job: second, pods: 2, required: rack, queue: patient}
    expect: {first: {flavor: owned}, second: {flavor: spot}}
