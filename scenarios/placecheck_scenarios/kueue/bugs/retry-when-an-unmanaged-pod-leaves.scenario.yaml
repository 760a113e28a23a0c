name: A job that waits is tried again when an unmanaged pod ends
source: https://github.com/kubernetes-sigs/kueue/issues/8709
system: kueue
covers: [unmanaged-usage, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 1, used: {cpu: 1}}
steps:
  - submit: {job: train, required: rack}
    expect: {train: pending}
  - stopPod: used-r1-h1
    expect: {train: admitted}
