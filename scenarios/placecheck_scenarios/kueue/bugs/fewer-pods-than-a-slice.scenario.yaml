name: A Workload with fewer pods than one slice is placed, or else refused
source: https://github.com/kubernetes-sigs/kueue/issues/15277
system: kueue
covers: [slices, workload]
pods: false
cluster: {levels: {rack: 1, host: 1}}
steps:
  - submit: {workload: train, podSets: {main: {pods: 1}}, slices: {host: 2}}
    expect: {train: {state: [admitted, rejected, pending]}}
