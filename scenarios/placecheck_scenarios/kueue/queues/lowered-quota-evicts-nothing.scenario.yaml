name: Lowering a quota leaves what is admitted alone
system: kueue
covers: [quota, job]
cluster: {levels: {rack: 1, host: 2}}
kueue: {queues: {main: {quota: {cpu: 4}}}}
steps:
  - submit: {job: train, pods: 4, required: rack}
  - editQueue: {main: {quota: {cpu: 1}}}
    expect: {train: {evicted: false, unchanged: true}}
