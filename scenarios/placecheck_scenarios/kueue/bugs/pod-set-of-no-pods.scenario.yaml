name: A pod set of no pods needs no place, and does not block the others
source: https://github.com/kubernetes-sigs/kueue/issues/10478
system: kueue
covers: [zero-count, workload]
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {workload: train, required: rack, podSets: {some: {pods: 1}, none: {pods: 0}}}
    expect: {train/some: {bound: 1}, train/none: {placed: false}}
