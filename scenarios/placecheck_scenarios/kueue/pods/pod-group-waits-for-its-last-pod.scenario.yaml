name: A pod group that is short of a pod holds nothing, and starts in rank order once that has come
system: kueue
covers: [late-pod, podgroup, rank-order]
cluster:
  levels: {rack: 1, host: 3}
  node: {cpu: 1}
steps:
  - submit: {podgroup: train, pods: 3, required: rack, unmade: [main/1]}
    expect: {train: pending}
  - submit: {job: other, pods: 3}
    expect: {other: {bound: 3}}
  - finish: other
  - makePods: train
    expect: {train: {bound: 3, ranks: ordered}}
