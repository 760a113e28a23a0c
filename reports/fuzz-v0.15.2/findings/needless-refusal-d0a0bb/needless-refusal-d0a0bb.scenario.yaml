version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [rack, host]
  nodes:
    r10/n3: {nvidia.com/gpu: 6}
    r1/r10: {}
steps:
- submit:
    workload: j0
    podSets:
      workers: {}
    resources: {nvidia.com/gpu: 1}
