name: Small jobs pack into one rack, and so leave a whole one for a large job
system: kueue
covers: [placed-usage, best-fit, trainjob]
cluster:
  levels: {rack: 2, host: 2}
  node: {nvidia.com/gpu: 4}
steps:
  - submit: {trainjob: small-1, resources: {nvidia.com/gpu: 2}, required: rack}
  - submit: {trainjob: small-2, resources: {nvidia.com/gpu: 4}, required: rack}
  - submit: {trainjob: large, numNodes: 2, resources: {nvidia.com/gpu: 4}, required: rack}
    heuristic: {large/node: {in: {rack: r2}}}
