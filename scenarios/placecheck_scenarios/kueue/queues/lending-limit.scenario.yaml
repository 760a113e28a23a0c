name: A queue keeps for itself what its lending limit holds back
system: kueue
covers: [quota, job]
cluster: {levels: {rack: 1, host: 2}}
kueue:
  queues: {a: {cohort: lab, quota: {cpu: 1}}, b: {cohort: lab, quota: {cpu: 4}, lend: {cpu: 1}}}
steps:
  - submit: {job: greedy, pods: 3, required: rack}
    expect: {greedy: {state: pending, because: quota}}
  - submit: {job: modest, pods: 2, required: rack}
  - submit: {job: owner, pods: 3, required: rack, queue: b}
    expect: {modest: admitted, owner: admitted}
