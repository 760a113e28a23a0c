name: A taint that the job tolerates is no failure
system: kueue
covers: [taint-failure, job]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack, tolerations: busy}
  - taint: {r1-h2: "busy:NoExecute"}
  - kill: train/main/1
    expect: {train: {unchanged: true, bound: 2}}
