name: A TrainJob lies within one block, with its ranks in order
system: [kueue, koordinator]
covers: [portable-required, trainjob]
cluster:
  levels: {block: 2, rack: 2, host: 2}
  node: {nvidia.com/gpu: 8}
  nodes: {b1-r1-h1: {used: {nvidia.com/gpu: 4}}}
steps:
  - submit: {trainjob: llm, numNodes: 8, resources: {nvidia.com/gpu: 4}, required: block}
    expect:
      llm: {in: {block: b2}, ranks: ordered}
