name: A Job with more parallelism than completions stays charged for the pods that still run
source: https://github.com/kubernetes-sigs/kueue/pull/16132
system: kueue
covers: [quota, job]
cluster:
  levels: {rack: 1, host: 1}
steps:
  - submit: {job: train, pods: 3, required: rack, manifest: {spec: {parallelism: 5}}}
  # The rule `pods-charged` asks for the quota of both.
  - finish: train/main/0
    expect: {train: {bound: 2}}
