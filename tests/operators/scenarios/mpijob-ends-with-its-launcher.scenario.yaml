name: An MPIJob has finished when its launcher has, and its workers stay
cluster: {levels: {rack: 1, host: 3}, node: {cpu: 1, nvidia.com/gpu: 1}}
steps:
  - submit:
      mpijob: pi
      workers: 2
      resources: {nvidia.com/gpu: 1}
      required: rack
      tolerations: [{key: reserved, operator: Exists}]
      affinity: {host: [r1-h2, r1-h3]}
    expect: {pi: {bound: 3}, pi/worker: {ranks: ordered}}
  - finish: pi/launcher
    expect: {pi: finished}
