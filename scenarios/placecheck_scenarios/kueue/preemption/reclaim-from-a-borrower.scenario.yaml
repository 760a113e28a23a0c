name: A queue takes back what another has borrowed, whatever the priorities
system: kueue
covers: [preemption, quota, trainjob]
cluster: {levels: {rack: 1, host: 2}}
kueue:
  queues: {owner: {cohort: lab, quota: {cpu: 2}, reclaim: Any}, guest: {cohort: lab, quota: {cpu: 1}}}
steps:
  - submit: {trainjob: borrower, numNodes: 3, required: rack, queue: guest, priority: 9}
  - submit: {trainjob: rightful, numNodes: 2, required: rack}
    expect: {borrower: {state: pending, evicted: Preempted}, rightful: admitted}
