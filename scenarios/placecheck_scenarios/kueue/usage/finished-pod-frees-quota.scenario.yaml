name: A pod that has finished gives its quota back while its job goes on
system: kueue
covers: [placed-usage, quota, job]
cluster: {levels: {rack: 1, host: 1}}
kueue: {queues: {main: {quota: {cpu: 3}}}}
steps:
  - submit: {job: first, pods: 3, required: rack}
  - submit: {job: second, required: rack}
    expect: {second: {state: pending, because: quota}}
  - finish: first/main/0
    expect: {first: {unchanged: true}, second: admitted}
