name: Hostnames that start in several ways are stored in one slice for each
system: kueue
covers: [encoding, job]
needs: [prefix-encoding]
pods: false
cluster:
  levels: {rack: 3, host: 128}
  names: eks
  node: {cpu: 1}
steps:
  - submit: {job: train, pods: 384, preferred: rack}
    heuristic: {train: {stored: {slices: 3, maxBytes: 2700}}}
