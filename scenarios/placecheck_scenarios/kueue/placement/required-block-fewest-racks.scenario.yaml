name: Inside a required block, a job takes few racks
system: kueue
covers: [required, best-fit, trainjob]
cluster:
  levels: {block: 2, rack: 3, host: 2}
  node: {nvidia.com/gpu: 8}
steps:
  - submit: {trainjob: train, numNodes: 4, resources: {nvidia.com/gpu: 8}, required: block}
    expect: {train/node: {within: block, ranks: ordered}}
    heuristic: {train/node: {spans: {rack: 2}}}
