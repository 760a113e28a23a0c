name: When a pod succeeds, the Job's next index takes its slot
system: kueue
covers: [greedy-ungating, gating, job]
cluster:
  levels: {rack: 1, host: 2}
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 2, required: rack, manifest: {spec: {completions: 4}}}
  - finish: train/main/0
    expect: {train: {gated: 0, bound: 2, unchanged: true}}
