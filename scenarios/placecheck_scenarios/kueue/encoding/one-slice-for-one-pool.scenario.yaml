name: The nodes of one pool are stored in one slice, with their common prefix once
system: kueue
covers: [encoding, trainjob]
pods: false
cluster:
  levels: {rack: 8, host: 16}
  names: gke
  node: {cpu: 1}
steps:
  - submit: {trainjob: train, numNodes: 128, preferred: rack}
    heuristic: {train/node: {stored: {slices: 1, maxBytes: 1200}}}
