name: Each kind of job gives all back when it succeeds, when it fails and when it is deleted
system: kueue
covers: [placed-usage, quota, job, mpijob, jobset, pytorchjob, trainjob, podgroup, lws]
cluster: {levels: {host: 1}, node: {cpu: 14}}
steps:
  - submit: &job {job: job, pods: 2}
  - submit: &mpi {mpijob: mpi, workers: 1, launcher: {resources: {cpu: 1}}}
  - submit: &torch {pytorchjob: torch, workers: 1}
  - submit: &set {jobset: set, jobs: {work: {replicas: 2}}}
  - submit: &train {trainjob: train, numNodes: 2}
  - submit: &group {podgroup: group, pods: 2}
  - submit: &pod {pod: pod, resources: {cpu: 2}}
    expect: {ClusterQueue/main: {usage: {cpu: 14}}}
  - finish: job
    expect: {job: &succeeded {conditions: {Finished: Succeeded}}}
  - finish: mpi
    expect: {mpi: *succeeded}
  - finish: torch
    expect: {torch: *succeeded}
  - finish: set
    expect: {set: *succeeded}
  - finish: train
    expect: {train: *succeeded}
  - finish: group
    expect: {group: *succeeded}
  - finish: pod
    expect: {pod: *succeeded, ClusterQueue/main: {usage: {cpu: 0}}}
  - submit: {<<: *job, job: job-2}
  - submit: {<<: *mpi, mpijob: mpi-2}
  - submit: {<<: *torch, pytorchjob: torch-2}
  - submit: {<<: *set, jobset: set-2}
  - submit: {<<: *train, trainjob: train-2}
  - submit: {<<: *group, podgroup: group-2}
  - submit: {<<: *pod, pod: pod-2}
    expect: {pod-2: {bound: 1}}
  - failJob: job-2
    expect: {job-2: &failed {conditions: {Finished: Failed}}}
  - failJob: mpi-2
    expect: {mpi-2: *failed}
  - failJob: torch-2
    expect: {torch-2: *failed}
  - failJob: set-2
    expect: {set-2: *failed}
  - failJob: train-2
    expect: {train-2: *failed}
  - failPods: pod-2
    expect: {pod-2: *failed}
  - delete: group-2
  - submit: {lws: serve, size: 7, replicas: 2}
    expect: {serve-0: {bound: 7}, serve-1: {bound: 7}}
  - delete: serve
    expect: {ClusterQueue/main: {usage: {cpu: 0}}}
