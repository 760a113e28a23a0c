name: A Job's pod is killed, its next indexes start, and it finishes
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: train, pods: 2, required: rack, manifest: {spec: {completions: 5}}}
    expect: {train: {bound: 2, ranks: ordered}}
  - kill: train/main/1
    expect: {train: {bound: 2, ranks: ordered, unchanged: true}}
  - finish: train/main/0
    expect: {train: {bound: 2}}
  - finish: train
    expect: {train: finished}
  - submit: {job: plain, pods: 2, indexed: false, required: rack}
    expect: {plain: {bound: 2}}
