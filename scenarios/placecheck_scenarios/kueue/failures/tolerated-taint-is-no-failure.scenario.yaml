name: A taint that the job tolerates is no failure
system: kueue
covers: [taint-failure, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack, tolerations: busy}
  - addNode: r1/r1-h3
  - taint: {r1-h2: "busy:NoExecute"}
  - drain: r1-h2
    expect: {train: {unchanged: true, bound: 2}}
