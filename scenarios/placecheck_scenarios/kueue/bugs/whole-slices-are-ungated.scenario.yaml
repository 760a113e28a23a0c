name: The pods of whole slices are ungated even if some pods are left over
source: https://github.com/kubernetes-sigs/kueue/issues/13223
system: kueue
covers: [slices, gating, job]
cluster:
  levels: {rack: 1, host: 1}
  node: {cpu: 8}
steps:
  - submit: {job: train, pods: 5, required: rack, slices: {host: 2}}
    heuristic: {train: {gated: 1}}
