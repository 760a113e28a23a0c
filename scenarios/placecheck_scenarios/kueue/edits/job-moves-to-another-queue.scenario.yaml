name: A job can move to another queue while it waits, and not while it runs
system: kueue
covers: [edited-job, immutable-fields, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
kueue:
  queues: {small: {quota: {cpu: 1}}, large: {quota: {cpu: 2}}}
steps:
  - submit: {job: train, pods: 2, required: rack, queue: small}
    expect: {train: {state: pending, because: quota}}
  - editJob: {job: train, suspend: false}
    expect: {train: pending}
  - editJob: {job: train, queue: large}
    expect: {train: {bound: 2}}
  - editJob: {job: train, queue: small}
    refused: queue-name
    expect: {train: {unchanged: true}}
