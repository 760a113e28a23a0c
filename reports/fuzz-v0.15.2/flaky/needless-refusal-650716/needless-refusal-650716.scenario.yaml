version: 1
name: 'needless-refusal: it waits although it fits in flavor tas'
pods: false
cluster:
  levels: [rack, host]
  nodes:
    r10/n3: {example.com/f: 1}
    r10/r10: {}
    r1/n7: {nvidia.com/gpu: 1, example.com/f: 1}
steps:
- submit:
    workload: j4
    podSets:
      leader: {}
      workers: {}
    resources: {example.com/f: 1}
