name: Of hosts that hold equally many slices, the one with least room is taken
system: kueue
covers: [slices, best-fit, job]
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 5}, r1/b: {cpu: 4}}
steps:
  - submit: {job: train, pods: 4, required: rack, slices: {host: 2}}
    heuristic: {train: {nodes: {b: 4}}}
