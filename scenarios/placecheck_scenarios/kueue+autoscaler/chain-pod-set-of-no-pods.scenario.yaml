name: A pod set of no pods does not hold up the request for the others
source: https://github.com/kubernetes-sigs/kueue/pull/13975
system: kueue+autoscaler
covers: [chain-verdict, zero-count, workload]
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 2}}
steps:
  - submit: {workload: train, required: rack, podSets: {some: {pods: 2}, none: {pods: 0, resources: {cpu: 2}}}}
    expect: {train/some: {bound: 2}}
