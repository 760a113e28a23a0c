name: A JobSet gives back the quota of a child Job that has finished
system: kueue
covers: [jobset, quota]
cluster: {levels: {rack: 1, host: 1}}
kueue: {queues: {main: {quota: {cpu: 3}}}}
steps:
  - submit: {jobset: first, jobs: {prepare: {pods: 2}, train: {}}, required: rack}
  - submit: {job: second, pods: 2, required: rack}
    expect: {second: {state: pending, because: quota}}
  - finish: first/prepare
    expect: {second: admitted}
