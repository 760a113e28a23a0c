name: A job that fits on one host is placed there
system: SYSTEM
cluster:
  levels: {host: 2}  # The nodes h1 and h2.
  node: {cpu: 2}
steps:
  - submit: {job: train, pods: 2, required: host}
    expect:  # What every correct build does.
      train: {within: host}
