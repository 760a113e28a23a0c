name: Each kind of job gets its flavor's labels and tolerations as it starts, and loses them as it stops
description: >-
  Each flavor tolerates only its own taint. A job that kept the first flavor's labels could not start in the second, and
  one that kept its tolerations would take `trap`, the tightest fit there.
system: kueue
covers: [gating, flavor-choice, node-filters, job, mpijob, jobset, pytorchjob, trainjob]
cluster:
  levels: [rack, host]
  nodes:
    r1/a-head: {labels: {pool: owned, role: head}, taints: owned}
    r1/a-work: {labels: {pool: owned, role: work}, taints: owned}
    r2/b-head: {labels: {pool: spot, role: head}, taints: spot}
    r2/b-work: {labels: {pool: spot, role: work}, taints: spot}
    r3/trap: {cpu: 2, labels: {pool: spot, role: work}, taints: owned}
kueue:
  flavors:
    owned: {nodes: {pool: owned}, tolerations: owned}
    spot: {nodes: {pool: spot}, tolerations: spot}
steps:
  - submit: {job: job, pods: 2, required: host, nodeSelector: &work {role: work}}
  - submit: {mpijob: mpi, workers: 2, required: host, nodeSelector: *work, launcher: &head {nodeSelector: {role: head}}}
  - submit: {pytorchjob: torch, workers: 2, required: host, nodeSelector: *work, master: *head}
  - submit: {jobset: set, jobs: {head: *head, work: {pods: 2}}, required: host, nodeSelector: *work}
  - submit: {trainjob: train, runtime: mpi, numNodes: 2, required: host, nodeSelector: *work, launcher: *head}
    expect: &owned
      job: {nodes: {a-work: 2}, bound: 2}
      mpi: &a {nodes: {a-head: 1, a-work: 2}, bound: 3}
      torch: *a
      set: *a
      train: *a
  - editQueue: {main: {stop: HoldAndDrain}}
    expect:
      job: &stopped {state: pending, conditions: {Evicted: ClusterQueueStopped}}
      mpi: *stopped
      torch: *stopped
      set: *stopped
      train: *stopped
      ClusterQueue/main: {usage: {cpu: 0}}
  - editQueue: {main: {stop: null, flavors: [spot, owned]}}
    expect:
      job: {nodes: {b-work: 2}, bound: 2}
      mpi: &b {nodes: {b-head: 1, b-work: 2}, bound: 3}
      torch: *b
      set: *b
      train: *b
  - editQueue: {main: {stop: HoldAndDrain}}
  - editQueue: {main: {stop: null, flavors: [owned, spot]}}
    expect: *owned
