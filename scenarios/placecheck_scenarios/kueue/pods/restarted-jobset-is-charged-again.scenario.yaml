name: A JobSet that starts all over is charged again for the Jobs that had succeeded
system: kueue
source: https://github.com/kubernetes-sigs/kueue/issues/14609
description: The rule pods-charged judges this. With the fault, five pods run on a quota of three.
covers: [job-restart, jobset, quota]
cluster: {levels: {host: 1}}
kueue: {queues: {main: {quota: {cpu: 3}}}}
steps:
  - submit: {jobset: train, jobs: {early: {replicas: 2}, late: {}}, maxRestarts: 1}
  - finish: train/early
  - restartJob: train
  - submit: {job: extra, pods: 2}
