name: A Job can have its completions follow the pods that it is admitted with, each time anew
system: kueue
covers: [partial-admission, rank-order, deactivation, job]
cluster: {levels: [rack, host], nodes: {r1/a: {cpu: 2}}}
steps:
  - submit:
      job: train
      pods: 4
      minPods: 2
      required: rack
      manifest: {metadata: {annotations: {kueue.x-k8s.io/job-completions-equal-parallelism: "true"}}}
    expect: {train: {count: 2, bound: 2}}
  - editWorkload: {job: train, active: false}
  - addNode: {r1/b: {cpu: 1}}
  - editWorkload: {job: train, active: true}
    expect: {train: {count: 3, bound: 3, ranks: ordered}}
  # With four completions, another index would take its place.
  - finish: train/main/0
    expect: {train: {bound: 2}}
