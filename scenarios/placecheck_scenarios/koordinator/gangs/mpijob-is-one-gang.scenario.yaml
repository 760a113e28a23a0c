name: The launcher of an MPIJob is not bound while its workers do not fit
system: koordinator
covers: [all-or-nothing, mpijob]
cluster:
  levels: {host: 2}
  node: {cpu: 8, nvidia.com/gpu: 1}
steps:
  - submit: {mpijob: pi, workers: 3, resources: {nvidia.com/gpu: 1}}
    expect: {pi: {state: pending, bound: 0}}
  - addNode: h3
    expect: {pi: {bound: 4}, pi/worker: {spans: {host: 3}}}
