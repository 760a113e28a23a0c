name: Every kind of job
cluster:
  levels: {rack: 2, host: 1}
steps:
  - submit: {mpijob: mpi, workers: 2, runLauncherAsWorker: true, required: rack, launcher: {resources: {cpu: 2}}}
    expect: {mpi/worker: {within: rack, count: 2}}
  - submit:
      trainjob: deep
      runtime: mpi
      numNodes: 2
      runLauncherAsNode: true
      preferred: rack
      resourcesPerNode: {cpu: 2}
      initializers: {dataset: {resources: {cpu: 1}}}
      patches: {node: {nodeSelector: {rack: r1}}}
    expect: {deep/node: {in: {rack: r1}}}
  - submit: {jobset: set, required: rack, jobs: {a: {replicas: 2, pods: 1, slices: {host: 1}}}}
  - submit: {lws: serve, size: 2, replicas: 1, leader: {}, required: rack, group: true}
    expect: {serve-0: admitted}
  - submit: {pytorchjob: torch, workers: 1, master: {unconstrained: true}, priority: 5}
  - submit: {podgroup: group, roles: {a: {pods: 2}}, required: host}
  - submit: {pod: alone, namespace: team}
  - submit: {workload: bare, podSets: {a: {pods: 2, minPods: 1, preferred: host}}}
    expect: {bare: {state: [admitted], placed: true}}
