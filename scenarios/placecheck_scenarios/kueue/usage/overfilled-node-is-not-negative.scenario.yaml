name: An overfilled node does not take away from the room of its rack
system: kueue
covers: [leaf-room, unmanaged-usage, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 1, used: {cpu: 4}}, r1/b: {cpu: 2}}
steps:
  - submit: {job: train, pods: 2, required: rack}
    expect: {train: {nodes: {b: 2}}}
