name: A JobSet that starts all over keeps its places and its ranks, though a tighter rack has come free
system: kueue
covers: [job-restart, jobset, sub-groups]
cluster:
  levels: {rack: 1, host: 5}
  node: {cpu: 1}
steps:
  - submit: {jobset: train, jobs: {main: {replicas: 2, pods: 2}}, required: rack, maxRestarts: 1}
  - addNode: {r2/tight: {cpu: 4}}
  - restartJob: train
    expect: {train: {evicted: false, unchanged: true, bound: 4, ranks: ordered}}
