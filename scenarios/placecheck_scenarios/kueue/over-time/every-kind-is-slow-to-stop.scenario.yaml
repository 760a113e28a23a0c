name: An evicted job of any kind keeps its quota until the last pod of its last pod set has stopped
system: kueue
covers: [slow-eviction, quota, mpijob, jobset, pytorchjob, trainjob]
cluster: {levels: {host: 1}}
steps:
  - submit: {mpijob: mpi, workers: 1, launcher: {resources: {cpu: 1}}}
  - submit: {pytorchjob: torch, workers: 1}
  - submit: {jobset: set, jobs: {head: {}, work: {}}}
  - submit: {trainjob: train, numNodes: 2}
  - lingerPods: mpi/worker
  - lingerPods: torch/worker
  - lingerPods: set/work
  - lingerPods: train/node/1
  - editQueue: {main: {stop: HoldAndDrain}}
    expect:
      mpi: &stopping {conditions: {Evicted: ClusterQueueStopped, QuotaReserved: true}}
      torch: *stopping
      set: *stopping
      train: *stopping
      ClusterQueue/main: {usage: {cpu: 8}}
  - drain: h1
    expect: {mpi: pending, torch: pending, set: pending, train: pending, ClusterQueue/main: {usage: {cpu: 0}}}
