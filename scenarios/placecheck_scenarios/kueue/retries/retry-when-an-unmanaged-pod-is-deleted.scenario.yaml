name: A job that waits is tried again when an unmanaged pod is deleted
system: kueue
covers: [retries, unmanaged-usage, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 1, used: {cpu: 1}}}
steps:
  - submit: {job: train}
    expect: {train: pending}
  - remove: Pod/used-h1
    expect: {train: admitted}
