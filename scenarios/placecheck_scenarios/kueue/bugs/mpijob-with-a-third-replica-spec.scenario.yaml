name: An MPIJob whose launcher is a worker keeps rank order, whatever other replica specs it has
source: https://github.com/kubernetes-sigs/kueue/pull/14421
system: kueue
covers: [index-offset, mpijob]
cluster:
  levels: {rack: 2, host: 4}
  node: {cpu: 1}
steps:
  - submit:
      mpijob: pi
      workers: 7
      runLauncherAsWorker: true
      preferred: rack
      manifest: {spec: {mpiReplicaSpecs: {Unused: {replicas: 0, template: {spec: {containers: [{name: c, image: pause}]}}}}}}
    expect: {pi/worker: {ranks: ordered, bound: 7}}
