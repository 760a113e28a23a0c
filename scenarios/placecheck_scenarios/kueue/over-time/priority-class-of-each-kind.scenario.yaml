name: A job takes the priority of its pods' PriorityClass, unless it names a class of Kueue's
system: kueue
covers: [queue-order, job, mpijob, jobset, pytorchjob]
pods: false
cluster: {levels: {host: 1}}
manifests:
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 10}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 20}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 15, globalDefault: true}
steps:
  - submit: {job: job, spec: &low {priorityClassName: low}}
    expect: {job: {priority: 10}}
  - submit: {job: own, spec: *low, priority: 5}
    expect: {own: {priority: 5}}
  - submit: {mpijob: mpi, workers: 1, spec: *low, launcher: &high {spec: {priorityClassName: high}}}
    expect: {mpi: {priority: 20}}
  - submit: {pytorchjob: torch, workers: 1, spec: *low, master: *high}
    expect: {torch: {priority: 20}}
  - submit: {jobset: set, jobs: {first: {}, second: *high}}
    expect: {set: {priority: 20}}
  - submit: {job: classless}
    expect: {classless: {priority: 15}}
  - submit: {mpijob: mpi-2, workers: 1, launcher: *high, manifest: &policy {spec: {runPolicy: {schedulingPolicy: {priorityClass: low}}}}}
    expect: {mpi-2: {priority: 10}}
  - submit: {pytorchjob: torch-2, workers: 1, master: *high, manifest: *policy}
    expect: {torch-2: {priority: 10}}
  - submit: {mpijob: mpi-3, workers: 1, spec: *low, launcher: {spec: {priorityClassName: ""}}}
    expect: {mpi-3: {priority: 10}}
