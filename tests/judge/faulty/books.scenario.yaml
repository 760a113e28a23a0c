name: A pod that succeeds leaves the books
cluster: {levels: {host: 1}}
steps:
  - submit: {job: train, pods: 2}
  - wait: 2
  - finish: train/main/0
