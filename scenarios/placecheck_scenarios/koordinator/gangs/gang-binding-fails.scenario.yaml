name: A gang of which one binding fails is bound whole, in its rack
system: koordinator
covers: [failed-write]
cluster: {levels: {rack: 2, host: 3}, node: {cpu: 1}}
steps:
  - failWrites: {kind: Pod, subresource: binding, times: 1}
  - submit: {job: train, pods: 3, required: rack}
    expect: {train: {within: rack, bound: 3}}
