name: A job of any kind whose pods are all ready keeps running, and has its own time to recover
system: kueue
covers: [pods-ready-timeout, job, mpijob, jobset, pytorchjob, trainjob, podgroup]
cluster: {levels: {host: 1}}
kueue: {config: {waitForPodsReady: {timeout: 20s, recoveryTimeout: 10s}}}
steps:
  - submit: {job: job, pods: 2}
  - readyPods: job
  - submit: {mpijob: mpi, workers: 1}
  - readyPods: mpi
  - submit: {pytorchjob: torch, workers: 1}
  - readyPods: torch
  - submit: {jobset: set, jobs: {done: {}, work: {replicas: 2}}}
  - finish: set/done
  - readyPods: set
  - submit: {trainjob: train, numNodes: 2}
  - readyPods: train
  - submit: {podgroup: group, pods: 2}
  - readyPods: group
  - extraPod: group
  - submit: {job: half-ready, pods: 2}
  - readyPods: half-ready/main/0
  - wait: 21
    expect:
      half-ready: {state: pending, evicted: PodsReadyTimeout}
      job: &runs {state: admitted, conditions: {Evicted: false}}
      mpi: *runs
      torch: *runs
      set: *runs
      train: *runs
      group: *runs
  - failPods: group/main/0
    expect: {group: *runs}
  - readyPods: group
  - failPods: job/main/0
    expect: {job: *runs}
  - wait: 11
    expect: {job: {state: pending, evicted: PodsReadyTimeout}, group: *runs}
