name: A job that is resumed by hand, loses its Workload or is resized runs only with a Workload that matches it
system: kueue
covers: [edited-job, quota, job, jobset, mpijob, pytorchjob]
cluster: {levels: {host: 1}}
kueue: {queues: {main: {quota: {cpu: 7}}}}
steps:
  - submit: {mpijob: mpi, workers: 1, launcher: {resources: {cpu: 1}}}
  - submit: {pytorchjob: torch, workers: 1}
  - submit: {jobset: set, jobs: {work: {replicas: 2}}}
  - submit: {job: job, pods: 8}
  - editJob: {job: job, suspend: false}
    expect: {job: pending}
  - editJob: {job: set, suspend: true}
    expect: {set: {bound: 2}}
  - deleteWorkload: set
    expect: {set: {bound: 2}, ClusterQueue/main: {usage: {cpu: 6}}}
  - resize: {job: torch, to: 2}
    expect: {torch: {bound: 3}, ClusterQueue/main: {usage: {cpu: 7}}}
  - resize: {job: mpi, to: 2}
    expect: {mpi: {state: pending, because: quota}, ClusterQueue/main: {usage: {cpu: 5}}}
  - resize: {job: job, to: 2}
    expect: {job: {bound: 2}, ClusterQueue/main: {usage: {cpu: 7}}}
