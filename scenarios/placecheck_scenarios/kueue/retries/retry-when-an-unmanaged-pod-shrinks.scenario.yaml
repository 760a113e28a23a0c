name: A job that waits is tried again when an unmanaged pod shrinks
source: https://github.com/kubernetes-sigs/kueue/pull/13764
system: kueue
covers: [retries, unmanaged-usage, job]
pods: false
cluster: {levels: {host: 1}, node: {cpu: 2, used: {cpu: 2}}}
steps:
  - submit: {job: train}
    expect: {train: pending}
  - resizePod: {pod: used-h1, resources: {cpu: 1}}
    expect: {train: admitted}
