name: A queue borrows from its cohort up to its borrowing limit
system: kueue
covers: [quota, trainjob]
cluster: {levels: {rack: 1, host: 2}}
kueue:
  queues: {a: {cohort: lab, quota: {cpu: 2}, borrow: {cpu: 2}}, b: {cohort: lab, quota: {cpu: 8}}}
steps:
  - submit: {trainjob: five, numNodes: 5, required: rack}
    expect: {five: {state: pending, because: quota}}
  - submit: {trainjob: four, numNodes: 4, required: rack}
    expect: {four: admitted}
