name: A job waits until the terminating pods of its predecessor are gone
source: https://github.com/kubernetes-sigs/kueue/issues/10076
system: kueue
covers: [placed-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1}
steps:
  - submit: {job: first, required: rack}
  - delete: {job: first, linger: true}
  - submit: {job: second, required: rack}
    expect: {second: pending}
