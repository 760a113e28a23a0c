name: Under runLauncherAsNode a TrainJob's launcher and nodes form one run of ranks
source: https://github.com/kubernetes-sigs/kueue/issues/8471
system: kueue
covers: [several-pod-sets, rank-order, trainjob]
cluster:
  levels: [rack, host]
  node: {cpu: 1}
  nodes: {r1/a: {}, r1/b: {}, r1/c: {}, r2/d: {}, r2/e: {}}
steps:
  - submit: {trainjob: train, runtime: mpi, numNodes: 5, runLauncherAsNode: true, preferred: rack}
    expect: {train: {ranks: ordered}}
